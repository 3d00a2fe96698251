"""A translation for the players' edition, which gives away no more than its source does."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace

from ..diagnostics import Diagnostic, warning
from ..model.language import Language, MessageKey
from ..model.ruleset import Ruleset
from ..model.values import Conditional, Key, Link, Prose, ProsePart
from ..model.wording import messages_in, translated
from ..source import Place
from .players import blanking, is_own_secret, text_in


def for_players(
    language: Language, whole: Ruleset, edition: Ruleset, place_of: Callable[[MessageKey], Place]
) -> tuple[Language, list[Diagnostic]]:
    """`language` was read for the whole ruleset. The result has no secret entry's words."""
    blanked, problems = blanking(whole), []
    names = _secret_names(whole, translated(whole, language), edition)
    shown = {message.key for message in messages_in(edition)}
    of_entries = {message.key: message for message in messages_in(whole)}
    kept = {key: each for key, each in language.messages.items() if key not in of_entries}
    for key, message in of_entries.items():
        translation, source = language.messages.get(key), blanked(message.source)
        shown_as = (key[0], source.written if isinstance(source, Prose) else str(source))
        if shown_as not in shown or not isinstance(translation, str | Prose):
            continue
        if isinstance(translation, Prose) and isinstance(message.source, Prose):
            # A translator may spell a name out for the sake of grammar, where the source hides it.
            worded = {
                p.ref.key for p in message.source.every_part() if isinstance(p, Link) and p.words
            }
            parts = _without_words(translation.parts, worded | edition.entries.keys())
            translation = blanked(Prose(translation.written, parts))
        given_away = sorted({*_named(translation, names)} - {*_named(source, names)})
        if not given_away:
            kept[shown_as] = translation
        for secret in given_away:
            said = f"this translation names `{whole[secret].name}`, which is GM-only"
            hint = "reword it; until then the players' edition shows its source"
            problems.append(warning("secret-named", said, place_of(key), hint))
    return replace(language, messages=kept), problems


def _secret_names(whole: Ruleset, translation: Ruleset, edition: Ruleset) -> dict[str, Key]:
    """In both languages, without those that a visible entry has too."""
    versions = (whole, translation)
    visible = {each[key].name for key in edition.entries for each in versions}
    secrets = (
        key for key in whole.entries if key not in edition.entries and is_own_secret(whole, key)
    )
    return {e[key].name: key for key in secrets for e in versions if e[key].name not in visible}


def _named(value: str | Prose, names: Mapping[str, Key]) -> Iterator[Key]:
    texts = [*text_in(value)]
    return (key for name, key in names.items() if any(name in text for text in texts))


def _without_words(parts: tuple[ProsePart, ...], allowed: Set[Key]) -> tuple[ProsePart, ...]:
    def bare(part: ProsePart) -> ProsePart:
        if isinstance(part, Conditional):
            then, otherwise = (_without_words(p, allowed) for p in (part.then, part.otherwise))
            return replace(part, then=then, otherwise=otherwise)
        return Link(part.ref) if isinstance(part, Link) and part.ref.key not in allowed else part

    return tuple(map(bare, parts))
