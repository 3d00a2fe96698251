"""The joint odds of several readings of the same dice, by the quickest method that is exact."""

from collections.abc import Sequence
from math import comb
from typing import Any

from ..work import Work
from . import by_die, by_worth
from .values import SUMS, Face, Reading, Unread, measured

# Several sums travel as the digits of one number in this base, which no sum can reach.
_BASE = 2**96


def joint_weights(
    work: Work, readings: Sequence[Reading], optimising: bool
) -> dict[tuple[Any, ...], int]:
    """A weight for each possible row of answers."""
    if optimising and all(map(_is_a_sum, readings)):
        return _sums(work, readings)
    quick = by_worth.joint_weights(work, readings) if optimising else None
    return quick or by_die.joint_weights(work, readings)


def _is_a_sum(reading: Reading) -> bool:
    """Whether each die adds to the answer whatever the others show."""
    is_flat = all(isinstance(part, Face | Unread) for part in reading.parts)
    return is_flat and reading.measure in SUMS


def _sums(work: Work, readings: Sequence[Reading]) -> dict[tuple[Any, ...], int]:
    def score(column: int, faces: Sequence[Face]) -> int:
        number: Any = measured(readings[column].measure, faces)
        return int(number * _BASE**column)

    start, sources = 0, dict[int, list[tuple[int, Unread]]]()
    for column, reading in enumerate(readings):
        for part in reading.parts:
            if isinstance(part, Unread):
                sources.setdefault(part.id, []).append((column, part))
            elif isinstance(part, Face):
                start += score(column, [part])
    sums = {start: 1}
    for uses in sources.values():
        _, die, size, _ = uses[0][1]
        scores: dict[int, int] = {}
        for rows, weight in by_die.one_die(work, die, [part.steps for _, part in uses]).items():
            pairs = zip(uses, rows, strict=True)
            each = sum(score(column, [Face(die, p) for p in row]) for (column, _), row in pairs)
            scores[each] = scores.get(each, 0) + weight
        if len(scores) == 2:
            (a, ways_a), (b, ways_b) = scores.items()
            scores = {
                a * n + b * (size - n): comb(size, n) * ways_a**n * ways_b ** (size - n)
                for n in range(size + 1)
            }
            size = 1
        for _ in range(size):
            sums = added(work, sums, scores)
    return {_digits(number, len(readings)): weight for number, weight in sums.items()}


def added(work: Work, sums: dict[int, int], scores: dict[int, int]) -> dict[int, int]:
    """The weights of the sum of two independent numbers."""
    work.spend(len(sums) * len(scores))
    result: dict[int, int] = {}
    for score, ways in scores.items():
        for before, weight in sums.items():
            result[before + score] = result.get(before + score, 0) + weight * ways
    return result


def _digits(number: int, count: int) -> tuple[int, ...]:
    """The sums that are packed into a number in `_BASE`. They may be negative."""
    digits = []
    for _ in range(count):
        number, digit = divmod(number + _BASE // 2, _BASE)
        digits.append(digit - _BASE // 2)
    return tuple(digits)
