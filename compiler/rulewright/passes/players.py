"""The players' edition: a ruleset without the entries that are for the GM alone."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import Any, TypeVar

from ..diagnostics import Diagnostic, Related, error, warning
from ..model.entries import Earlier, Entry
from ..model.kinds import Kind
from ..model.procedures import Definition
from ..model.quoting import NO_VALUE
from ..model.ruleset import Ruleset, RuleTest
from ..model.system import System
from ..model.values import Conditional, Key, Link, Placeholder, Prose, ProsePart, Value, keys_in
from ..runtime.values import FrozenMap
from ..source import Place

D = TypeVar("D", bound=Definition)

_FIRST_WORD = re.compile(r"\w+")
_REVEAL = "or give that entry `gm_only: false`"


def is_gm_only(kind: Kind, written: object) -> bool:
    """A kind's own field of this name may hold anything, and whatever it holds is kept secret."""
    if written is None:
        return bool(kind.schema.get("x-gm-only"))
    return written is not False and written not in ("", ())


def links_to_secrets(ruleset: Ruleset) -> list[Diagnostic]:
    """Warn of links to entries marked `gm_only`. Other secrets are checked by `--players`."""
    marked = {
        key
        for key, entry in ruleset.entries.items()
        if entry.fields.get("gm_only") is True
        and "gm_only" not in ruleset.kinds[key.kind].fields
        and is_own_secret(ruleset, key)
    }
    if not marked:
        return []
    edition = _Edition(ruleset)
    return [
        edition.link_warning(key, place)
        for entry in edition.visible
        for name, value in entry.fields.items()
        for key in sorted(marked.intersection(keys_in(tuple(_prose_in(value)))))
        if (place := entry.place_of(name))
    ]


def for_players(
    ruleset: Ruleset, system: System, removed_secrets: Set[Key]
) -> tuple[Ruleset, list[Diagnostic]]:
    """`system` is the ruleset's, without what its packs declare.

    Links to secrets are blanked. Any other use of one is an error, since to drop it would change
    a visible entry's figures.
    """
    edition = _Edition(ruleset)
    entries = {entry.key: edition.entry(entry) for entry in edition.visible}
    for procedure in ruleset.procedures.values():
        defaults = tuple(slot.default for slot in (*procedure.inputs, *procedure.outputs))
        edition.refuse({*procedure.code.uses, *keys_in(defaults)}, procedure.name, procedure.place)
    for pack in ruleset.packs:
        edition.report_names(pack.description, pack.place)
    shown = replace(
        ruleset,
        system=system,
        entries=entries,
        qualified=ruleset.qualified - edition.secrets,
        removed=tuple(each for each in ruleset.removed if each.key not in removed_secrets),
        tests=tuple(filter(edition.may_keep, ruleset.tests)),
        events={name: edition.definition(each) for name, each in ruleset.events.items()},
        procedures={name: edition.definition(each) for name, each in ruleset.procedures.items()},
    )
    return shown.with_declarations_in_system(), edition.diagnostics


def blanking(ruleset: Ruleset) -> Callable[[Any], Any]:
    """Gives a value as the players' edition has it, without links to secrets or their figures."""
    return _Edition(ruleset).blanked


def is_own_secret(ruleset: Ruleset, key: Key) -> bool:
    """Whether it is the GM's own secret.

    A bundled pack's secrets are published already, and a ranking only sets up `balance`.
    """
    is_bundled = any(pack.official and pack.name == key.pack for pack in ruleset.packs)
    return not is_bundled and key.kind != "ranking"


class _Edition:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.diagnostics: list[Diagnostic] = []
        self.secrets = {
            key
            for key, entry in ruleset.entries.items()
            if is_gm_only(ruleset.kinds[key.kind], entry.fields.get("gm_only"))
        }
        self.visible = [entry for key, entry in ruleset.entries.items() if key not in self.secrets]
        self._bundled_files = {
            source.path
            for pack in ruleset.packs
            if pack.official
            for source in (pack.place.source, *(each.source for each in pack.documents))
        }
        shown_names = {entry.name for entry in self.visible}
        self._by_first_word: dict[str, list[Entry]] = {}
        for entry in (ruleset[key] for key in sorted(self.secrets) if is_own_secret(ruleset, key)):
            if entry.name not in shown_names and (first := _FIRST_WORD.search(entry.name)):
                self._by_first_word.setdefault(first[0], []).append(entry)

    def entry(self, entry: Entry) -> Entry:
        self.report_names(entry.name, entry.place)
        fields = {}
        for name, value in entry.fields.items():
            if self._uses_secret(value) or self._named_in(value):
                value = self._checked(value, entry.name, entry.place_of(name))
            fields[name] = value
        for effect in entry.effects:
            if not self.refuse(effect.code.uses, entry.name, effect.place):
                self.report_names(effect.text, effect.place)
        return replace(
            entry,
            fields=fields,
            parent=None if entry.parent in self.secrets else entry.parent,
            earlier=tuple(map(self._earlier, entry.earlier)),
        )

    def definition(self, definition: D) -> D:
        if definition.text is None:
            return definition
        text = self._checked(definition.text, definition.name, definition.place)
        assert isinstance(text, Prose)
        return replace(definition, text=text)

    def may_keep(self, test: RuleTest) -> bool:
        values = (*test.given.values(), *(expectation.value for expectation in test.expect))
        return not self._uses_secret(values)

    def refuse(self, keys: Iterable[Key], user: str, place: Place) -> bool:
        used = sorted(self.secrets.intersection(keys))
        for key in used:
            message = f"{user} is in the players' edition, but needs {self._about(key)}"
            hint = f"give it `gm_only: true` too, {_REVEAL}"
            self.diagnostics.append(error("secret-in-use", message, place, hint, self._at(key)))
        return bool(used)

    def link_warning(self, key: Key, place: Place) -> Diagnostic:
        message = f"this text is for the players, but refers to {self._about(key)}"
        hint = f"their edition shows a link's own words or a dash; reword it, {_REVEAL}"
        return warning("secret-link", message, place, hint, self._at(key))

    def report_names(self, value: Value, place: Place) -> None:
        """Bundled text has a secret's name only by chance, and a GM cannot reword it."""
        if place.source.path in self._bundled_files:
            return
        for key in self._named_in(value):
            message = f"these words stay in the players' edition, and name {self._about(key)}"
            hint = f"reword them, {_REVEAL}"
            self.diagnostics.append(warning("secret-named", message, place, hint, self._at(key)))

    def _checked(self, value: Value, user: str, place: Place) -> Value:
        for key in sorted(self.secrets.intersection(keys_in(tuple(_prose_in(value))))):
            self.diagnostics.append(self.link_warning(key, place))
        value = self.blanked(value)
        self.refuse(keys_in(value), user, place)
        self.report_names(value, place)
        return value

    def _earlier(self, earlier: Earlier) -> Earlier:
        """The reference says what a patch changed, unless the old value was a formula's."""
        is_secret = earlier.value is not None and (
            self._uses_secret(earlier.value) or self._named_in(earlier.value)
        )
        return earlier._replace(value=None, is_formula=True) if is_secret else earlier

    def _uses_secret(self, value: object) -> bool:
        return not self.secrets.isdisjoint(keys_in(value))

    def _named_in(self, value: Value) -> list[Key]:
        found = (
            secret.key
            for text in text_in(value)
            for word in self._by_first_word.keys() & _FIRST_WORD.findall(text)
            for secret in self._by_first_word[word]
            if secret.name in text
        )
        return sorted(set(found))

    def blanked(self, value: Value) -> Value:
        if isinstance(value, Prose) and self._uses_secret(value):
            parts = self._parts(value.parts)
            return Prose("".join(map(self._written, parts)), parts)
        if isinstance(value, FrozenMap):
            return FrozenMap({key: self.blanked(item) for key, item in value.items()})
        return tuple(map(self.blanked, value)) if type(value) is tuple else value

    def _parts(self, parts: tuple[ProsePart, ...]) -> tuple[ProsePart, ...]:
        def blanked(part: ProsePart) -> Iterable[ProsePart]:
            if not self._uses_secret(part):
                return [part]
            if isinstance(part, Conditional) and not self._uses_secret((part.subject, part.value)):
                then, otherwise = self._parts(part.then), self._parts(part.otherwise)
                return [replace(part, then=then, otherwise=otherwise)]
            if isinstance(part, Link) and part.parts:
                inner = tuple(NO_VALUE if self._uses_secret(p) else p for p in part.parts)
                words = "".join(map(self._written, inner))
                return inner if self._uses_secret(part.ref) else [Link(part.ref, words, inner)]
            return [(isinstance(part, Link) and part.words) or NO_VALUE]

        return tuple(each for part in parts for each in blanked(part))

    def _written(self, part: ProsePart) -> str:
        match part:
            case str():
                return part
            case Placeholder(name):
                return f"{{{name}}}"
            case Link(ref, words):
                return words or self._ruleset.spell(ref)
            case Conditional():
                then, otherwise = (
                    "".join(map(self._written, p)) for p in (part.then, part.otherwise)
                )
                return f"{{if {part.written}}}{then}{{else}}{otherwise}{{end}}"
        return part.written

    def _about(self, key: Key) -> str:
        return f"the {key.kind.replace('_', ' ')} `{self._ruleset[key].name}`, which is GM-only"

    def _at(self, key: Key) -> list[Related]:
        return [Related("the secret", self._ruleset[key].place)]


def _within(value: object) -> Iterator[object]:
    if isinstance(value, Mapping):
        value = tuple(value.items())
    if type(value) is tuple:
        for item in value:
            yield from _within(item)
    else:
        yield value


def _prose_in(value: Value) -> Iterator[Prose]:
    return (each for each in _within(value) if isinstance(each, Prose))


def text_in(value: Value) -> Iterator[str]:
    """The plain words in a value, with their lines joined."""
    for each in _within(value):
        for part in each.every_part() if isinstance(each, Prose) else (each,):
            words = part.words if isinstance(part, Link) else part
            if isinstance(words, str):
                yield " ".join(words.split())
