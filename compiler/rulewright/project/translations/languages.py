"""From catalogues to the `Language` of a build, with whatever is wrong in them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from ...diagnostics import Diagnostic, Related, error, in_reading_order, warning
from ...model.language import ENGLISH, Language, MessageKey, Plural
from ...model.ruleset import Ruleset
from ...model.values import Prose
from ...model.wording import Message, messages_for, with_translated_names
from ...runtime.values import FrozenMap
from ...source import Place
from ..folders import TRANSLATIONS
from ..loading import Project
from ..packs.reading import whole_file
from .catalogues import Catalogue, catalogues_for, catalogues_of_packs

if TYPE_CHECKING:
    from .po_file import PoEntry, PoFile


class _Found(NamedTuple):
    catalogue: Catalogue
    file: PoFile
    number: int

    @property
    def entry(self) -> PoEntry:
        return self.file.entries[self.number]

    @property
    def place(self) -> Place:
        return self.file.place(self.number)


class Translation(NamedTuple):
    language: Language
    """It leaves out each translation that has an error."""
    diagnostics: tuple[Diagnostic, ...] = ()
    fuzzy: frozenset[MessageKey] = frozenset()
    is_model_translated: bool = False
    """Whether a catalogue in use says that a model wrote it."""
    found: Mapping[MessageKey, _Found] = FrozenMap()
    """Where each translation is written."""


_LOADED: WeakKeyDictionary[Project, dict[str, Translation]] = WeakKeyDictionary()


def translation_of(project: Project, code: str | None = None) -> Translation:
    """For a pack that compiled, in this language or else in its own."""
    code = code or project.ruleset.pack.language
    loaded = _LOADED.setdefault(project, {})
    if code not in loaded:
        loaded[code] = (
            _for_players(project, project.whole, code) if project.whole else _load(project, code)
        )
    return loaded[code]


def languages_of(project: Project) -> list[str]:
    """Those that the pack, or one that it requires, has a catalogue for."""
    return sorted({each.code for each in catalogues_of_packs(project) if each.code})


def with_every_name(project: Project) -> Ruleset:
    """The ruleset, in which each entry also answers to its name in each translation."""
    # A name needs none of the checks that prose does, and they would slow every question down.
    found = {code: _read(_of_packs(project, code), [])[0] for code in languages_of(project)}
    languages = (
        Language(code, {key: _one_text(each.entry) for key, each in entries.items()})
        for code, entries in found.items()
    )
    return with_translated_names(project.ruleset, *languages)


def translation_problems(project: Project) -> Iterator[Diagnostic]:
    """What is wrong in any of the packs' catalogues."""
    first: dict[tuple[str, str], Catalogue] = {}
    for each in catalogues_of_packs(project):
        if each.code is None:
            message = f"`{each.path.name}` is not read, because its name is not a language's code"
            hint = f"name it as in `{TRANSLATIONS}/es.po` or `{TRANSLATIONS}/pt_BR.po`"
            yield warning("ignored-file", message, whole_file(each.path), hint)
        elif (other := first.setdefault((each.pack, each.code), each)) is not each:
            message = f"two catalogues are for the language `{each.code}`"
            related = [Related("the other one", whole_file(other.path))]
            yield error("invalid-catalogue", message, whole_file(each.path), "keep one", related)
    for code in languages_of(project) if project.ok else ():
        problems: list[Diagnostic] = []
        _checked(project, code, _read(_of_packs(project, code), problems)[0], problems)
        yield from in_reading_order(problems)


def _of_packs(project: Project, code: str) -> list[Catalogue]:
    return [each for each in catalogues_for(project, code) if each.pack]


def _read(
    catalogues: Sequence[Catalogue], problems: list[Diagnostic]
) -> tuple[dict[MessageKey, _Found], set[MessageKey]]:
    """The translations that can be used, and the keys of those that are fuzzy."""
    from .po_file import FUZZY

    found: dict[MessageKey, _Found] = {}
    fuzzy: set[MessageKey] = set()
    for catalogue in catalogues:
        file = catalogue.read()
        if isinstance(file, Diagnostic):
            problems.append(file)
            continue
        for index, entry in enumerate(file.entries):
            if entry.is_usable:
                found[entry.key] = _Found(catalogue, file, index)
            elif FUZZY in entry.flags and entry.has_translation and not entry.is_obsolete:
                fuzzy.add(entry.key)
    return found, fuzzy


def _load(project: Project, code: str) -> Translation:
    catalogues = catalogues_for(project, code)
    if code == ENGLISH.code and not catalogues:
        return Translation(ENGLISH)
    from .locales import decimal_sign

    problems: list[Diagnostic] = []
    if not catalogues and not Language(code).is_like(project.ruleset.pack.language):
        message = f"`{project.ruleset.pack.name}` has no translation into `{code}`"
        hint = f"in the pack's folder, start one with `rulewright translate --language {code}`"
        problems.append(error("missing-translation", message, None, hint))
    found, fuzzy = _read(catalogues, problems)
    messages = _checked(project, code, found, problems)
    files = {id(each.file): each.file for each in found.values()}.values()
    return Translation(
        Language(code, messages, decimal_sign(code)),
        in_reading_order(problems),
        frozenset(fuzzy),
        any("model" in file.field("X-Translated-By") for file in files),
        found,
    )


def _for_players(edition: Project, whole: Project, code: str) -> Translation:
    from ...passes.secret_translations import for_players

    full = translation_of(whole, code)
    if not full.language.messages:
        return full
    language, problems = for_players(
        full.language, whole.ruleset, edition.ruleset, lambda key: full.found[key].place
    )
    diagnostics = in_reading_order((*full.diagnostics, *problems))
    return full._replace(language=language, diagnostics=diagnostics)


def _checked(
    project: Project, code: str, found: Mapping[MessageKey, _Found], problems: list[Diagnostic]
) -> dict[MessageKey, str | Prose | Plural]:
    from ...passes.translations import ProseReader, label_problems, name_problems

    assert project.compilation is not None
    ruleset = project.ruleset
    sources = {each.key: each for each in messages_for(ruleset, found.keys())}
    named = {
        key: found[name]
        for key, entry in ruleset.entries.items()
        if (name := ("/".join((*key, "name")), entry.name)) in found
    }
    names = {key: _one_text(each.entry) for key, each in named.items()}
    problems += name_problems(ruleset, names, {key: each.place for key, each in named.items()})
    problems += _out_of_date(project, code, [*sources.values()], found)
    reader = ProseReader(project.compilation, names)
    messages: dict[MessageKey, str | Prose | Plural | None] = {}
    for key, each in found.items():
        entry = each.entry
        if key in sources and isinstance(sources[key].source, Prose):
            messages[key], more = reader.read(sources[key], entry.forms[0], each.place)
        elif "/" in entry.context:
            messages[key], more = _one_text(entry), []
        else:
            label = _plural(each, code) if entry.plural else _one_text(entry)
            if label is None:
                problems.append(_missing_form(each.place))
                continue
            more = [*label_problems((entry.source, entry.plural), label, each.place)]
            messages[key] = None if more else label
        problems += more
    return {key: value for key, value in messages.items() if value is not None}


def _one_text(entry: PoEntry) -> str:
    """What was written on one line stays on one, as a name in a table's cell must."""
    text = entry.forms[0]
    return text if "\n" in entry.source else " ".join(text.strip().splitlines())


def _plural(found: _Found, code: str) -> Plural | None:
    """None while one of its forms is missing."""
    from .po_file import plural_forms, plural_rule

    if not (written := plural_forms(found.file)):
        from .locales import usual_plural_forms

        written = usual_plural_forms(code)
    rule = plural_rule(written) or "0" * 200
    forms = tuple(" ".join(form.strip().splitlines()) for form in found.entry.forms)
    is_whole = all(int(number) < len(forms) and forms[int(number)] for number in set(rule))
    return Plural(forms, rule) if is_whole else None


def _missing_form(place: Place) -> Diagnostic:
    message = "one of this translation's plural forms is empty, so it is not used"
    return warning("translation-differs", message, place, "fill in each `msgstr[…]`")


def _out_of_date(
    project: Project, code: str, sources: Sequence[Message], found: Mapping[MessageKey, _Found]
) -> Iterator[Diagnostic]:
    """Warn of the pack's own translations whose source has changed.

    A required pack's are left out, since a patch is meant to change that pack's text.
    """
    contexts, keys = {each.context for each in sources}, {each.key for each in sources}
    stale = [
        each
        for key, each in found.items()
        if each.catalogue.pack == project.ruleset.pack.name
        and key[0] in contexts
        and key not in keys
    ]
    if stale:
        others = f", and that of {len(stale) - 1:,} more," * (len(stale) > 1)
        message = f"the source of this translation{others} has changed, so it is not used"
        command = f"`rulewright translate --language {code}`"
        hint = f"in the pack's folder, run {command} and review what it marks as fuzzy"
        yield warning("stale-translation", message, stale[0].place, hint)
