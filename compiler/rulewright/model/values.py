"""The values of fields, once resolved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from ..runtime.dice import spell_dice
from ..runtime.values import FrozenMap, Span


class Key(NamedTuple):
    """An entry's identity."""

    pack: str
    kind: str
    id: str

    @property
    def qualified_id(self) -> str:
        """`infinity_beta::vicious`."""
        return f"{self.pack.replace('-', '_')}::{self.id}"


@dataclass(frozen=True, slots=True)
class Ref:
    """An entry that a value names, with its arguments: `Vicious 1`."""

    key: Key
    args: tuple[Value, ...] = ()


@dataclass(frozen=True, slots=True)
class DiceValue:
    """A number plus some dice of one sort: `1+5CD`."""

    flat: int
    count: int
    die: Key
    """Its pack is empty for a numbered die that has no entry."""

    @property
    def sides(self) -> int:
        """Of a numbered die."""
        return int(self.die.id[1:])

    def __str__(self) -> str:
        return spell_dice(self.flat, self.count, self.die.id)


@dataclass(frozen=True, slots=True)
class Placeholder:
    """`{x}`: a parameter or a field of the entry."""

    name: str


@dataclass(frozen=True, slots=True)
class Link:
    """`[[Staggered]]`, `[[Vicious 1]]`, or with its own words `[[Staggered|staggers]]`."""

    ref: Ref
    words: str | None = None
    parts: tuple[str | Placeholder | Quote, ...] = ()
    """The words in pieces, if they show any value."""


@dataclass(frozen=True, slots=True)
class Quote:
    """`{numbers.harm_threshold}`: a value of any entry, as it is after every patch."""

    written: str
    entry: Key | None
    """None for the entry that has the prose."""
    path: tuple[Value, ...]
    """A field, and then members, keys of a table, or fields of the entries that it leads to."""
    signed: bool = False
    is_choice: bool = False
    is_in_link: bool = False


@dataclass(frozen=True, slots=True)
class Conditional:
    """`{if numbers.ties == cancel}…{else}…{end}`."""

    written: str
    """The condition."""
    subject: Quote
    comparison: str | None = None
    value: Value | None = None
    then: tuple[ProsePart, ...] = ()
    otherwise: tuple[ProsePart, ...] = ()


ProsePart: TypeAlias = str | Placeholder | Link | Quote | Conditional


@dataclass(frozen=True, slots=True)
class Prose:
    """Markdown. In the strings among `parts`, doubled braces are already single."""

    written: str
    parts: tuple[ProsePart, ...]

    def every_part(self) -> Iterator[ProsePart]:
        """In the order written, with links' words and both branches of each conditional passage."""
        waiting = list(reversed(self.parts))
        while waiting:
            yield (part := waiting.pop())
            if isinstance(part, Conditional):
                waiting += reversed(part.then + part.otherwise)
            elif isinstance(part, Link):
                waiting += reversed(part.parts)


Value: TypeAlias = (
    "int | Decimal | bool | str | Prose | DiceValue | Span | Ref | tuple[Value, ...]"
    " | FrozenMap[Any, Value]"
)
"""Records and tables are both `FrozenMap`s; a table's keys are `str`, `int`, `Span` or `Ref`."""


def keys_in(value: object) -> Iterator[Key]:
    """Every entry that a value names, through arguments, dice, table keys and prose."""
    if isinstance(value, tuple):
        for item in value:
            if type(item) is Ref:
                yield item.key
                item = item.args
            if item and type(item) not in (int, str):
                yield from keys_in(item)
    elif isinstance(value, Ref):
        yield value.key
        yield from keys_in(value.args)
    elif isinstance(value, DiceValue):
        if value.die.pack:
            yield value.die
    elif isinstance(value, Prose):
        yield from keys_in(value.parts)
    elif isinstance(value, Link):
        yield from keys_in((value.ref, value.parts))
    elif isinstance(value, Quote):
        yield from [value.entry] if value.entry else []
        yield from keys_in(value.path)
    elif isinstance(value, Conditional):
        yield from keys_in((value.subject, value.value, value.then, value.otherwise))
    elif isinstance(value, FrozenMap):
        yield from keys_in(tuple(value.items()))


def to_json(value: Value) -> Any:
    """The exported form, which is also what schemas validate. Decimals stay `Decimal`."""
    if isinstance(value, int | str | Decimal):
        return value
    if isinstance(value, Ref):
        pack, kind, id = value.key
        return {"kind": kind, "pack": pack, "id": id, "args": to_json(value.args)}
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Prose):
        return value.written
    if isinstance(value, DiceValue):
        return {"flat": value.flat, "count": value.count, "die": value.die.id}
    if isinstance(value, Span):
        return {"min": value.min, "max": value.max}
    return {json_key(key, value): to_json(item) for key, item in value.items()}


def json_key(key: object, table: FrozenMap[Any, Value]) -> str:
    """A table's key in JSON. An entry gives its id, qualified if the table has two of that id."""
    if not isinstance(key, Ref):
        return str(key)
    twins = {other.key for other in table if other.key.id == key.key.id}
    name = f"{key.key.pack}::{key.key.id}" if len(twins) > 1 else key.key.id
    args = (json_key(arg, FrozenMap()) for arg in key.args)
    return f"{name}({', '.join(args)})" if key.args else name
