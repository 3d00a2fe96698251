"""Reading a translation as its source was read, and checking that it says the same things."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..diagnostics import Diagnostic, error, has_errors, warning
from ..model.language import PLACEHOLDER, Plural
from ..model.ruleset import Ruleset
from ..model.values import Conditional, Key, Link, Placeholder, Prose, Quote, keys_in
from ..model.wording import Message
from ..names.finder import Finder
from ..names.scope import Declared, Scope
from ..runtime.spelling import fold, listing
from ..source import Place, Source
from ..syntax import tree
from ..syntax.decoding import clean
from .pipeline import Compilation
from .resolve.prose import MARKUP, read_prose
from .resolve.values import ValueReader

_HEADING = re.compile(r"^ {0,3}(#{1,6}) ", re.MULTILINE)
_LOCAL_ADDRESS = re.compile(r"(?<!\])\]\((?![a-zA-Z]++:)([^\s)]++)")
_NUMBER = re.compile(r"[0-9]+(?:[.,'’\xa0\u202f][0-9]+)*")


def label_problems(
    sources: Sequence[str], translation: str | Plural, place: Place
) -> Iterator[Diagnostic]:
    """`sources` are the label, and its plural if it has one."""
    wanted = {found[0] for source in sources for found in PLACEHOLDER.finditer(source)}
    forms, rule = translation if isinstance(translation, Plural) else ((translation,), "00")
    for number in sorted(set(rule)):
        given = {found[0] for found in PLACEHOLDER.finditer(forms[int(number)])}
        # A form that stands for just one count may spell it out.
        if rule.count(number) == 1:
            given |= wanted & {"{count}"}
        if problem := _placeholder_problem(wanted, given, place):
            yield problem
            return


class ProseReader:
    """Reads translated prose. A link in it may also use a translated name."""

    def __init__(self, compilation: Compilation, names: Mapping[Key, str]) -> None:
        self._ruleset, self._index = compilation.ruleset, compilation.index
        self._by_name: dict[str, list[Declared]] = {}
        for key, name in names.items():
            declared = replace(self._index.declared[key], aliases=(name,))
            self._by_name.setdefault(fold(name), []).append(declared)

    def read(
        self, message: Message, text: str, place: Place
    ) -> tuple[Prose | None, list[Diagnostic]]:
        """None if there is an error."""
        finder = _Finder(self._index.scopes[message.pack], place.source, self._by_name)
        reader = ValueReader(finder)
        reader.kinds = self._ruleset.kinds
        owner = reader.owner = message.owner and self._index.declared[message.owner]
        parameters = [each.name for each in owner.parameters] if owner else []
        fields = reader.kinds[owner.key.kind].fields if owner else ()
        reader.placeholders = lambda: [*parameters, *fields, "name"]
        text = MARKUP.sub(_with_plain_spaces, text)
        prose = read_prose(reader, tree.Text(text, place.start, place.end))
        problems = finder.diagnostics
        if prose and isinstance(message.source, Prose):
            problems += _differences(self._ruleset, message.source, prose, place)
            if message.owner and message.owner.kind == "chapter":
                problems += _heading_problems(message.source.written, text, place)
        return None if has_errors(problems) else prose, problems


def name_problems(
    ruleset: Ruleset, names: Mapping[Key, str], places: Mapping[Key, Place]
) -> Iterator[Diagnostic]:
    """A warning for each translated name that, typed as an input, would mean another entry."""
    kinds = {key.kind for key in names}
    meanings = {
        (entry.kind, fold(name)): entry
        for kind in kinds
        for entry in ruleset.of_kind(kind)
        for name in (entry.id, entry.name, *entry.aliases)
    }
    for key, name in names.items():
        entry = ruleset[key]
        other = meanings.setdefault((key.kind, fold(name)), entry)
        if fold(other.name) != fold(entry.name):
            taken, own = ruleset.label(other.key), ruleset.label(key)
            message = f"`{name}` also names `{taken}`, so as an input it does not find `{own}`"
            yield warning("translation-differs", message, places[key], "choose another name")


class _Finder(Finder):
    def __init__(
        self, scope: Scope, source: Source, translated: Mapping[str, list[Declared]]
    ) -> None:
        super().__init__(scope, source)
        self._translated = translated

    def candidates(
        self, kinds: tuple[str, ...], name: str, pack: str | None = None
    ) -> list[Declared]:
        return super().candidates(kinds, name, pack) or [
            each
            for each in self._translated.get(fold(name), ())
            if not pack and (not kinds or each.key.kind in kinds) and self.scope.sees(each.key.pack)
        ]


def _with_plain_spaces(markup: re.Match[str]) -> str:
    """A catalogue keeps its no-break spaces, which editors put before a rating or a sign too."""
    code, bar, words = markup[0].partition("|")
    return clean(code) + bar + words


def _differences(
    ruleset: Ruleset, source: Prose, prose: Prose, place: Place
) -> Iterator[Diagnostic]:
    if problem := _placeholder_problem({*_placeholders(source)}, {*_placeholders(prose)}, place):
        yield problem
    for key in sorted({*keys_in(prose)} - {*keys_in(source)} - ruleset.entries.keys()):
        message = f"this names `{key.id}`, which has been removed"
        yield error("removed-but-used", message, place)
    yield from _link_problems(ruleset, source, prose, place)
    yield from _number_problems(source, prose, place)


def _link_problems(
    ruleset: Ruleset, source: Prose, prose: Prose, place: Place
) -> Iterator[Diagnostic]:
    written, linked = (
        {p.ref for p in each.every_part() if isinstance(p, Link)} for each in (source, prose)
    )
    for ref in sorted(linked - written, key=repr):
        others = sorted(ruleset.spell(each) for each in written - linked if each.key == ref.key)
        if ref.args and others:
            message = (
                f"this links to `{ruleset.spell(ref)}`, but its source to {listing(others, 'and')}"
            )
            yield warning("translation-differs", message, place)
    kept = {ref.key for ref in linked}
    if lost := sorted(ruleset.spell(ref) for ref in written if ref.key not in kept):
        message = f"this does not link to {listing(lost)}, but its source does"
        yield warning("translation-differs", message, place, "keep each link between `[[` and `]]`")
    # A web address may well differ, since it may lead to a page in the new language.
    if new := {*_LOCAL_ADDRESS.findall(prose.written)} - {*_LOCAL_ADDRESS.findall(source.written)}:
        message = f"this links to {listing(sorted(new), 'and')}, but its source does not"
        yield warning("translation-differs", message, place, "keep the addresses of the source")


def _number_problems(source: Prose, prose: Prose, place: Place) -> Iterator[Diagnostic]:
    """Either language may spell a number out, so only one that is swapped for another counts."""
    wanted, given = _numbers(source), _numbers(prose)
    lost = [number for digits, number in wanted.items() if digits not in given]
    new = [number for digits, number in given.items() if digits not in wanted]
    if lost and new:
        message = f"this has {listing(new, 'and')}, but its source has {listing(lost, 'and')}"
        yield warning("translation-differs", message, place, "keep the numbers of the source")


def _numbers(prose: Prose) -> dict[str, str]:
    """Those that are typed out, by their digits, since languages part digits differently."""
    text = " ".join(part for part in prose.every_part() if isinstance(part, str))
    return {re.sub("[^0-9]", "", number): number for number in _NUMBER.findall(text)}


def _heading_problems(source: str, text: str, place: Place) -> Iterator[Diagnostic]:
    if _HEADING.findall(source) != _HEADING.findall(text):
        message = (
            "this chapter's headings do not match those of its source, so its anchors may differ"
        )
        hint = "keep each heading, with the same number of `#`"
        yield warning("translation-differs", message, place, hint)


def _placeholders(prose: Prose) -> Iterator[str]:
    for part in prose.every_part():
        if isinstance(part, Placeholder):
            yield f"{{{part.name}}}"
        elif isinstance(part, Quote):
            yield part.written
        elif isinstance(part, Conditional):
            yield f"{{if {' '.join(part.written.split())}}}"
            yield from ["{else}"] * bool(part.otherwise)


def _placeholder_problem(wanted: set[str], given: set[str], place: Place) -> Diagnostic | None:
    faults = [f"leaves out {listing(sorted(wanted - given), 'and')}"] * bool(wanted - given)
    faults += [f"adds {listing(sorted(given - wanted), 'and')}"] * bool(given - wanted)
    if not faults:
        return None
    hint = "keep what stands in braces exactly as the source has it"
    return error("translation-placeholder", f"this translation {' and '.join(faults)}", place, hint)
