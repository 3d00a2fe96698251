"""What a roll is made of.

With real dice it is a row of `Face`s. For odds nothing is decided until it is read, so a roll is a
description of how its dice come about.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from ..dice import Die, spell_face

T = TypeVar("T")


class Face(NamedTuple):
    """A die whose face is known."""

    die: Die
    position: int

    @property
    def worth(self) -> int:
        return self.die.faces[self.position - 1]

    def __str__(self) -> str:
        return spell_face(self.die, self.position)


class Step(NamedTuple):
    """Something that is done to each die on its own."""

    action: Literal["keep", "reroll", "explode"]
    worths: frozenset[int]
    id: int = 0
    """Tells one throw of new dice from another. Keeping throws none, and has 0."""
    limit: int = 0


class Unread(NamedTuple):
    """Dice of one sort. All with the same `id` start from the very same dice."""

    id: int
    die: Die
    size: int
    steps: tuple[Step, ...] = ()


class Ranked(NamedTuple):
    """The highest or lowest of some dice."""

    parts: Parts
    size: int
    highest: bool


class Matching(NamedTuple):
    """Those of some ranked dice that have one of these worths."""

    parts: Parts
    worths: frozenset[int]


Part: TypeAlias = Face | Unread | Ranked | Matching
Parts: TypeAlias = tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Thrown:
    """A roll. Read it through a `Tray`."""

    parts: Parts
    flat: int = 0

    def __add__(self, other: Thrown) -> Thrown:
        return Thrown(self.parts + other.parts, self.flat + other.flat)


Measure: TypeAlias = Literal["total", "effects", "count", "largest_set", "faces", "tally"]
"""`tally` is how many dice of one sort have each worth, packed into a number by `tally_of`."""

SUMS: tuple[Measure, ...] = ("total", "effects", "count")
"""The measures to which each die adds, whatever the others show."""
_TALLY_BITS = 32


class Reading(NamedTuple):
    """A question about some dice."""

    measure: Measure
    parts: Parts


def leaves(parts: Parts) -> Iterator[Face | Unread]:
    for part in parts:
        if isinstance(part, Face | Unread):
            yield part
        else:
            yield from leaves(part.parts)


def unread_in(parts: Parts) -> Iterator[Unread]:
    return (leaf for leaf in leaves(parts) if isinstance(leaf, Unread))


def known_faces(parts: Parts) -> list[Face] | None:
    """The faces, if all are known."""
    faces = [part for part in parts if isinstance(part, Face)]
    return faces if len(faces) == len(parts) else None


def known_size(parts: Parts) -> int | None:
    """How many dice there are, if that does not depend on what they show."""
    size = 0
    for part in parts:
        if isinstance(part, Face):
            size += 1
        elif isinstance(part, Unread) and all(step.action == "reroll" for step in part.steps):
            size += part.size
        elif isinstance(part, Ranked) and (inner := known_size(part.parts)) is not None:
            size += min(inner, part.size)
        else:
            return None
    return size


def ranked(dice: Sequence[T], size: int, highest: bool, worth: Callable[[T], int]) -> tuple[T, ...]:
    """The highest or lowest dice, in their own order. Among equals, the earlier are taken."""
    order = sorted(range(len(dice)), key=lambda index: worth(dice[index]), reverse=highest)
    return tuple(dice[index] for index in sorted(order[:size]))


def measured(measure: Measure, faces: Iterable[Face]) -> int | tuple[Face, ...]:
    match measure:
        case "total":
            return sum(face.worth for face in faces)
        case "effects":
            return sum(face.position in face.die.effect_on for face in faces)
        case "count":
            return sum(1 for _ in faces)
        case "tally":
            return sum(tally_of(face.die, face.worth) for face in faces)
        case "largest_set":
            return max(Counter(face.worth for face in faces).values(), default=0)
    return tuple(faces)


def tally_of(die: Die, worth: int) -> int:
    return 1 << _TALLY_BITS * die.faces.index(worth)


def faces_in(die: Die, tally: int) -> Iterator[Face]:
    for position in range(1, len(die.faces) + 1):
        tally, count = divmod(tally, 1 << _TALLY_BITS)
        yield from [Face(die, position)] * count
