"""The four selections. They throw no dice and read none, and drop any flat bonus."""

from collections.abc import Sequence
from operator import attrgetter

from ..values import Span
from .values import (
    Face,
    Matching,
    Part,
    Ranked,
    Step,
    Thrown,
    Unread,
    known_faces,
    known_size,
    leaves,
    ranked,
)


def highest(roll: Thrown, size: int) -> Thrown:
    return _ranked(roll, size, True)


def lowest(roll: Thrown, size: int) -> Thrown:
    return _ranked(roll, size, False)


def showing(roll: Thrown, faces: Sequence[Span]) -> Thrown:
    return _matching(roll, faces, True)


def without(roll: Thrown, faces: Sequence[Span]) -> Thrown:
    return _matching(roll, faces, False)


def worths_of(part: Part, faces: Sequence[Span], match: bool = True) -> frozenset[int]:
    """The possible worths of its dice that are among the faces. With no `match`, the others."""
    possible = {worth for leaf in leaves((part,)) for worth in leaf.die.faces}
    return frozenset(w for w in possible if any(w in span for span in faces) == match)


def _ranked(roll: Thrown, size: int, highest: bool) -> Thrown:
    if size <= 0:
        return Thrown(())
    if (faces := known_faces(roll.parts)) is not None:
        return Thrown(ranked(faces, size, highest, attrgetter("worth")))
    whole = known_size(roll.parts)
    takes_all = whole is not None and whole <= size
    return Thrown(roll.parts if takes_all else (Ranked(roll.parts, size, highest),))


def _matching(roll: Thrown, faces: Sequence[Span], match: bool) -> Thrown:
    parts: list[Part] = []
    for part in roll.parts:
        if isinstance(part, Face):
            parts += [part] if any(part.worth in span for span in faces) == match else []
        elif worths := worths_of(part, faces, match):
            if isinstance(part, Unread):
                parts.append(part._replace(steps=(*part.steps, Step("keep", worths))))
            else:
                parts.append(Matching((part,), worths))
    return Thrown(tuple(parts))
