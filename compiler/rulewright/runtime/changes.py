"""What a compiled effect yields: changes, actions and requests."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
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


ANY_KIND = "*"


class Brings(NamedTuple):
    """Every entry that an effect might hand to one verb or request, as its subject or a clause."""

    verb: str
    """`grant`, `suppress`, or the name of one of the system's verbs or requests."""
    entries: tuple[Entry, ...] = ()
    """Those that the effect names. Their arguments may be left out."""
    arguments: tuple[int, ...] = ()
    """The positions of those arguments of the effect's own entry that it passes on."""
    kinds: tuple[str, ...] = ()
    """Where the entry is found only during play, its possible kinds, or `ANY_KIND`."""
    words: tuple[str, ...] = ()
    """The values that its operands may have, where those are one of a few fixed words."""


class Handler(NamedTuple):
    """One `on` block. `run` takes its entry's arguments, then the value of each of `reads`."""

    event: str
    role: str
    run: Callable[..., Effect]
    reads: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    requests: tuple[str, ...] = ()
    settles: bool = False
    """Whether it grants or suppresses."""
    brings: tuple[Brings, ...] | None = None
    """None in a package from release 1.0, whose effects may therefore bring in anything."""
    looks_for: tuple[Entry, ...] | None = None
    """If it reads `ROLE.rules` only to find some named entries, those entries."""
