"""Filling in the values that prose quotes, and choosing between its conditional passages."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from ..runtime.values import FrozenMap, Span
from .entries import Entry
from .values import Conditional, Key, Link, Placeholder, Prose, ProsePart, Quote, Ref, Value

NO_VALUE = "—"
COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Quoted(NamedTuple):
    """A value that prose shows, and where it was found."""

    value: Value
    entry: Key
    path: tuple[Value, ...]
    """A field of that entry, and then members or keys within the field."""
    signed: bool = False
    is_choice: bool = False


class Parameter(NamedTuple):
    """A parameter in text that is quoted from a rated entry, where it has no value."""

    entry: Key
    name: str


class FilledLink(NamedTuple):
    """A link whose words show values."""

    ref: Ref
    parts: tuple["Filled", ...]


Filled: TypeAlias = str | Placeholder | Link | FilledLink | Quoted | Parameter


def look_up(entries: Mapping[Key, Entry], quote: Quote, owner: Entry) -> Quoted | None:
    """Follow a quote's path from its entry. None if some step has no value."""
    key = quote.entry or owner.key
    value: Value | None = Ref(key)
    path: tuple[Value, ...] = ()
    for step in quote.path:
        if isinstance(value, Ref):
            entry = entries.get(value.key)
            if entry is None:
                return None
            key, path = entry.key, (step,)
            value = entry.name if step == "name" else entry.fields.get(str(step))
        elif isinstance(value, FrozenMap):
            row = step if step in value else _span_holding(value, step)
            value, path = value.get(row), (*path, step)
        else:
            return None
    return None if value is None else Quoted(value, key, path, quote.signed, quote.is_choice)


def chosen(
    entries: Mapping[Key, Entry], parts: Sequence[ProsePart], owner: Entry
) -> Iterator[str | Placeholder | Link | Quote]:
    """The parts that apply, with each conditional passage replaced by one of its branches."""
    for part in parts:
        if isinstance(part, Conditional):
            branch = part.then if _holds(entries, part, owner) else part.otherwise
            yield from chosen(entries, branch, owner)
        else:
            yield part


def filled(entries: Mapping[Key, Entry], prose: Prose, owner: Entry) -> Iterator[Filled]:
    """The parts that apply, with each quote's value. The owner's placeholders stay as they are."""
    return _filled(entries, prose.parts, owner)


def _filled(
    entries: Mapping[Key, Entry], parts: Sequence[ProsePart], owner: Entry
) -> Iterator[Filled]:
    for part in chosen(entries, parts, owner):
        if isinstance(part, Link) and part.parts:
            yield FilledLink(part.ref, tuple(_filled(entries, part.parts, owner)))
        elif not isinstance(part, Quote):
            yield part
        elif (found := look_up(entries, part, owner)) is None:
            yield NO_VALUE
        elif isinstance(found.value, Prose):
            yield from _included(entries, found.value.parts, entries[found.entry])
        else:
            yield found


def _included(
    entries: Mapping[Key, Entry], parts: Sequence[ProsePart], owner: Entry
) -> Iterator[Filled]:
    """Another entry's text, whose placeholders refer to that entry."""
    for part in chosen(entries, parts, owner):
        if isinstance(part, Link) and part.parts:
            yield FilledLink(part.ref, tuple(_included(entries, part.parts, owner)))
            continue
        if isinstance(part, Placeholder):
            if any(parameter.name == part.name for parameter in owner.parameters):
                yield Parameter(owner.key, part.name)
                continue
            part = Quote(f"{{{part.name}}}", None, (part.name,))
        yield (look_up(entries, part, owner) or NO_VALUE) if isinstance(part, Quote) else part


def _holds(entries: Mapping[Key, Entry], passage: Conditional, owner: Entry) -> bool:
    found = look_up(entries, passage.subject, owner)
    value = found.value if found else None
    if passage.comparison is None:
        return bool(value.written.strip() if isinstance(value, Prose) else value)
    if passage.comparison not in ("==", "!=") and not isinstance(value, int | Decimal):
        return False
    return COMPARISONS[passage.comparison](value, passage.value)


def _span_holding(table: FrozenMap[Any, Value], step: Value) -> Span | None:
    spans = (key for key in table if isinstance(key, Span))
    return next((span for span in spans if isinstance(step, int) and step in span), None)
