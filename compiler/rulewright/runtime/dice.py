"""Dice as the rules write them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, NamedTuple

from . import limits
from .entries import Entry, entry_class
from .errors import RuleError

_STANDARD = re.compile(r"[dD]([1-9][0-9]{0,3})")


@entry_class
class Die(Entry):
    """`faces` holds each face's worth; `effect_on` the positions, from 1, that show an Effect."""

    kind: ClassVar[str] = "die"

    faces: tuple[int, ...]
    effect_on: tuple[int, ...] = ()
    notations: tuple[str, ...] = ()

    @property
    def symbol(self) -> str:
        return die_symbol(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return super().__reduce__() if self.pack else (standard_die, (len(self.faces),))


class Roll(NamedTuple):
    total: int
    effects: int


@dataclass(frozen=True, slots=True)
class Dice:
    """A flat number plus some dice of one sort: `1+5CD`."""

    flat: int
    count: int
    die: Die

    def __add__(self, other: Dice | int) -> Dice:
        if isinstance(other, int):
            return Dice(self.flat + other, self.count, self.die)
        if self.die != other.die:
            raise RuleError(
                f"cannot add {self} and {other}: they are different dice",
                "a list holds dice of several sorts, as in `roll([1d8, 1d6])`",
            )
        return Dice(self.flat + other.flat, self.count + other.count, self.die)

    def __radd__(self, other: int) -> Dice:
        return self + other

    def __mul__(self, times: int) -> Dice:
        return Dice(self.flat * times, self.count * times, self.die)

    def __rmul__(self, times: int) -> Dice:
        return self * times

    def __neg__(self) -> Dice:
        return self * -1

    def __sub__(self, other: Dice | int) -> Dice:
        return self + -other

    def __str__(self) -> str:
        return spell_dice(self.flat, self.count, self.die.id)


def standard_sides(name: str) -> int | None:
    """20 for `d20`: such a die needs no entry."""
    match = _STANDARD.fullmatch(name)
    return int(match[1]) if match and int(match[1]) <= limits.DIE_FACES else None


@cache
def standard_die(sides: int) -> Die:
    return Die(id=f"d{sides}", pack="", name=f"d{sides}", faces=tuple(range(1, sides + 1)))


def die_symbol(id: str) -> str:
    return id if standard_sides(id) else id.upper()


def spell_face(die: Die, position: int) -> str:
    """`4`, `1+Effect` or `Effect`."""
    worth = die.faces[position - 1]
    if position not in die.effect_on:
        return str(worth)
    return f"{worth}+Effect" if worth else "Effect"


def spell_dice(flat: int, count: int, die: str) -> str:
    """Numbered dice put the flat part last (`2d6+1`) and special dice first (`1+5CD`)."""
    pool = f"{count}{die_symbol(die)}"
    if not flat:
        return pool
    return f"{pool}{flat:+}" if standard_sides(die) or flat < 0 else f"{flat}+{pool}"
