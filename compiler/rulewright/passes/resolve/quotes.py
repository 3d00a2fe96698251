"""Reading `{entry.field}` and the conditions of `{if …}` in prose."""

import re
from collections.abc import Mapping, Sequence

from ...diagnostics import error
from ...model.values import Conditional, Key, Quote, Ref, Value
from ...names.scope import Declared
from ...runtime import types
from ...runtime.spelling import closest, listing
from ...source import Place
from ...syntax import tree
from .prose_reader import Reader

_WORD = r"[a-z][a-z0-9_]{0,99}+"
_HEAD = rf"(?>{_WORD}:(?!:))?+(?>{_WORD}::)?+{_WORD}"
STEP = r"(?>\.[A-Za-z0-9_]{1,100}+)"
PATH = rf"{_HEAD}{STEP}{{0,8}}+"
QUOTE = rf"\+{PATH}|{_HEAD}{STEP}{{1,8}}+"
CONDITION = rf"{PATH}(?> *+(?:[=!<>]=|[<>]) *+[^{{}}\n]{{1,200}}+)?+"

_PATH = re.compile(rf"\+?(?:(?P<kind>\w+):(?!:))?(?:(?P<pack>\w+)::)?(?P<id>\w+)(?P<steps>{STEP}*)")
_COMPARISON = re.compile(r" *([=!<>]=|[<>]) *(.+?) *$")
_NUMBERS = (types.INT, types.DECIMAL)
_NOT_QUOTED = ("abstract", "printed")


def read_quote(reader: Reader, written: str, place: Place) -> Quote | None:
    """`written` is what stands between the braces. None after reporting what is wrong."""
    found = _read_path(reader, written, place)
    if found is None:
        return None
    quote, type = found
    if quote.signed and type not in _NUMBERS:
        message = f"`+` shows the sign of a number, but this is {types.describe(type)}"
        reader.finder.report(error("wrong-type", message, place, "leave out the `+`"))
        return None
    return quote


def read_condition(reader: Reader, written: str, place: Place) -> Conditional | None:
    """A conditional passage whose branches are still empty."""
    comparison = _COMPARISON.search(written)
    path = written[: comparison.start()] if comparison else written
    found = _read_path(reader, path, within(place, written, 0, len(path)))
    if found is None:
        return None
    subject, type = found
    if comparison is None:
        return Conditional(written, subject)
    is_number = type in _NUMBERS
    can_equal = isinstance(type, types.Choice | types.Reference | types.Scalar)
    if not (is_number or (can_equal and type != types.PROSE and comparison[1] in ("==", "!="))):
        message = f"`{comparison[1]}` cannot compare `{path}`, which is {types.describe(type)}"
        reader.finder.report(error("wrong-type", message, place))
        return None
    at = within(place, written, *comparison.span(2))
    text = comparison[2].strip('"') if type == types.TEXT else comparison[2]
    value = reader.read(tree.Untyped(text, at.start, at.end), type)
    return None if value is None else Conditional(written, subject, comparison[1], value)


def _read_path(reader: Reader, written: str, place: Place) -> tuple[Quote, types.Type] | None:
    path = _PATH.fullmatch(written)
    assert path is not None
    words = [
        tree.Word(word[0], *within(place, written, *word.span())[1:])
        for word in re.compile(r"\w+").finditer(written, path.start("id"))
    ]
    start = _start(reader, path, words)
    if start is None:
        return None
    entry, kind = start
    type: types.Type = types.reference(kind)
    steps: list[Value] = []
    for word in words[1:] if entry else words:
        step = _step(reader, word, type)
        if step is None:
            return None
        steps.append(step[0])
        type = types.present(step[1])
    signed, is_choice = written.startswith("+"), isinstance(type, types.Choice)
    return Quote(f"{{{written}}}", entry, tuple(steps), signed, is_choice), type


def _start(
    reader: Reader, path: re.Match[str], words: Sequence[tree.Word]
) -> tuple[Key | None, str] | None:
    """The entry that a path starts at, which is None for the prose's own, and its kind."""
    finder, name, place = reader.finder, path["id"], reader.finder.at(words[0])
    if _is_own(reader, path) and reader.owner:
        if all(parameter.name != name for parameter in reader.owner.parameters):
            return None, reader.owner.key.kind
        message = f"`{name}` is a parameter, which has no value until the entry is rated"
        finder.report(error("unknown-placeholder", message, place, f"write just `{{{name}}}`"))
        return None
    if len(words) == 1:
        report_unknown_placeholder(reader, name, place)
        return None
    found = _entries_called(reader, path)
    found = [each for each in found if words[1].text in _fields(reader, each.key.kind)] or found
    kinds = (path["kind"],) if path["kind"] else ()
    entry = finder.choose(found, (kinds, name, path["pack"]), place, by_id=not found)
    return (entry.key, entry.key.kind) if entry else None


def report_unknown_placeholder(reader: Reader, name: str, place: Place) -> None:
    match = closest(name, reader.placeholders())
    hint = f"did you mean `{match}`?" if match else "write `{{` and `}}` for plain braces"
    message = f"`{name}` is neither a parameter nor a field of this entry"
    reader.finder.report(error("unknown-placeholder", message, place, hint, replacement=match))


def _is_own(reader: Reader, path: re.Match[str]) -> bool:
    return not path["kind"] and not path["pack"] and path["id"] in reader.placeholders()


def _entries_called(reader: Reader, path: re.Match[str]) -> list[Declared]:
    """By id only, so that a new display name never changes what a quote means."""
    kinds = (path["kind"],) if path["kind"] else ()
    found = reader.finder.candidates(kinds, path["id"], path["pack"])
    return [each for each in found if path["id"] in (each.key.id, *each.formerly)]


def _fields(reader: Reader, kind: str) -> Mapping[str, types.Member]:
    members = reader.kinds[kind].all_fields if kind in reader.kinds else {}
    return {name: member for name, member in members.items() if name not in _NOT_QUOTED}


def _step(reader: Reader, word: tree.Word, type: types.Type) -> tuple[Value, types.Type] | None:
    """A field, a member or a table's key, and the type of what is there."""
    if isinstance(type, types.MapOf):
        wanted = types.INT if type.key == types.SPAN else type.key
        if isinstance(wanted, types.Reference):
            wanted = types.Reference(wanted.kinds, False)
        key: Ref | int | str | None = reader.read(tree.Untyped(*word), wanted)
        return None if key is None else (key, type.value)
    members: dict[str, types.Member] = {}
    if isinstance(type, types.Record):
        members = {member.name: member for member in type.members}
    elif isinstance(type, types.Reference):
        members = {n: m for kind in type.kinds for n, m in _fields(reader, kind).items()}
    if word.text in members:
        return word.text, members[word.text].type
    match = closest(word.text, members)
    hint = f"did you mean `{match}`?" if match else members and f"it has {listing(members, 'and')}"
    what = "this record" if isinstance(type, types.Record) else types.describe(type)
    message = f"{what} has no field called `{word.text}`"
    place = reader.finder.at(word)
    reader.finder.report(error("unknown-field", message, place, hint or None, replacement=match))
    return None


def within(place: Place, written: str, start: int, end: int) -> Place:
    """A part of what is written, or the whole place if escapes have changed its spelling."""
    if place.text != written:
        return place
    return Place(place.source, place.start + start, place.start + end)
