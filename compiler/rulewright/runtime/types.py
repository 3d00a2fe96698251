"""The types of the language, shared by fields, parameters, effects and procedures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .spelling import listing, with_article


@dataclass(frozen=True, slots=True)
class Scalar:
    name: str
    description: str


@dataclass(frozen=True, slots=True)
class Choice:
    """One of a few fixed words; a `str` in Python."""

    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reference:
    """An entry of one of these kinds, or of any kind if none is named."""

    kinds: tuple[str, ...]
    rated: bool = True
    """False where an entry is named without its arguments."""


@dataclass(frozen=True, slots=True)
class ListOf:
    item: Type


@dataclass(frozen=True, slots=True)
class MapOf:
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


@dataclass(frozen=True, slots=True)
class Record:
    """Named members, read as attributes in Python. `name` is its class's name."""

    name: str
    members: tuple[Member, ...]

    def member(self, name: str) -> Member | None:
        return next((member for member in self.members if member.name == name), None)


@dataclass(frozen=True, slots=True)
class OneOf:
    options: tuple[Type, ...]


@dataclass(frozen=True, slots=True)
class Maybe:
    """May be absent; `None` in Python."""

    inner: Type


Type: TypeAlias = Scalar | Choice | Reference | ListOf | MapOf | Record | OneOf | Maybe

INT = Scalar("int", "a whole number")
DECIMAL = Scalar("decimal", "a number")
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
