"""The types of the language, shared by fields, parameters, effects and procedures."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias, dataclass_transform

from .spelling import listing, with_article


@dataclass_transform(frozen_default=True)
class _Value:
    """Acts as a frozen dataclass. Real ones would add a tenth to a warm command's time."""

    def __init_subclass__(cls) -> None:
        setattr(cls, "__match_args__", tuple(cls.__annotations__))  # noqa: B010

    def __init__(self, *values: Any, **named: Any) -> None:
        names = type(self).__annotations__
        vars(self).update(zip(names, values, strict=False), **named)
        vars(self)["_parts"] = tuple([getattr(self, name) for name in names])

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a type cannot be changed")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self)["_parts"] == vars(other)["_parts"]

    def __hash__(self) -> int:
        return hash(vars(self)["_parts"])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self)['_parts']))})"


class Scalar(_Value):
    name: str
    description: str


class Choice(_Value):
    """One of a few fixed words; a `str` in Python."""

    options: tuple[str, ...]


class Reference(_Value):
    """An entry of one of these kinds, or of any kind if none is named."""

    kinds: tuple[str, ...]
    rated: bool = True
    """False where an entry is named without its arguments."""


class ListOf(_Value):
    item: Type


class MapOf(_Value):
    """A record whose keys are data: text, integers, spans (a table of bands) or references."""

    key: Type
    value: Type


class Member(NamedTuple):
    name: str
    type: Type
    description: str = ""
    required: bool = True
    default: object = None
    """As the schema's JSON gives it."""


class Record(_Value):
    """Named members, read as attributes in Python. `name` is its class's name."""

    name: str
    members: tuple[Member, ...]

    def member(self, name: str) -> Member | None:
        return next((member for member in self.members if member.name == name), None)


class OneOf(_Value):
    options: tuple[Type, ...]


class Maybe(_Value):
    """May be absent; `None` in Python."""

    inner: Type


Type: TypeAlias = Scalar | Choice | Reference | ListOf | MapOf | Record | OneOf | Maybe

INT = Scalar("int", "a whole number")
DECIMAL = Scalar("decimal", "a decimal number")
BOOL = Scalar("bool", "`true` or `false`")
TEXT = Scalar("text", "text")
PROSE = Scalar("prose", "text")
DICE = Scalar("dice", "dice")
SPAN = Scalar("span", "a span")
FRACTION = Scalar("fraction", "an unrounded fraction")
PARTY = Scalar("party", "one of the event's roles")
DURATION = Scalar("duration", "a duration")
ANY = Scalar("any", "any value")


def reference(*kinds: str, rated: bool = True) -> Reference:
    return Reference(kinds, rated)


def choice(*options: str) -> Choice:
    return Choice(options)


def present(type: Type) -> Type:
    """The type of a value that is known not to be absent."""
    return type.inner if isinstance(type, Maybe) else type


def parts(type: Type) -> Iterator[Type]:
    """Every type within this one, innermost first, and then itself."""
    match type:
        case ListOf(inner) | Maybe(inner):
            yield from parts(inner)
        case MapOf(key, value):
            yield from (*parts(key), *parts(value))
        case OneOf(options):
            yield from (part for option in options for part in parts(option))
        case Record(_, members):
            yield from (part for member in members for part in parts(member.type))
    yield type


def describe(type: Type) -> str:
    """The type as a message names it: "a list, each item a quality"."""
    match type:
        case Scalar():
            return type.description
        case Choice(options):
            return listing(options)
        case Reference(kinds):
            return " or ".join(map(with_article, kinds)) or "an entry"
        case ListOf(item):
            return f"a list, each item {describe(item)}"
        case MapOf(key, value):
            return f"a table from {describe(key)} to {describe(value)}"
        case Record(_, members):
            return f"a record with {listing((member.name for member in members), 'and')}"
        case OneOf(options):
            return " or ".join(map(describe, options))
        case Maybe(inner):
            return f"{describe(inner)} or nothing"
