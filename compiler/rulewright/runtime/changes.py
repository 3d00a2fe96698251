"""What a compiled effect yields: changes, actions and requests."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from .entries import Entry
from .values import FrozenMap


class Set(NamedTuple):
    path: str
    value: object


class Add(NamedTuple):
    path: str
    amount: Any


class Scale(NamedTuple):
    path: str
    factor: Fraction | int
    rounded: Literal["up", "down"] = "down"


class Cap(NamedTuple):
    path: str
    most: int


class Floor(NamedTuple):
    path: str
    least: int


class Grant(NamedTuple):
    entries: tuple[Entry, ...]
    role: str


class Suppress(NamedTuple):
    entries: tuple[Entry, ...]
    role: str


class Note(NamedTuple):
    """Words for whoever runs the game."""

    text: str


class Do(NamedTuple):
    """One of the system's verbs: `apply rattled to target for 1 round`."""

    verb: str
    subject: Any = None
    clauses: Mapping[str, Any] = FrozenMap()


class Ask(NamedTuple):
    """A request whose answer the effect needs before it can go on."""

    request: str
    arguments: Mapping[str, Any]


Change: TypeAlias = Set | Add | Scale | Cap | Floor
Yielded: TypeAlias = Change | Grant | Suppress | Note | Do | Ask
Effect: TypeAlias = Generator[Yielded, Any, None]
