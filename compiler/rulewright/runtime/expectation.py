"""The expected values of two outputs, for a policy that compares its choices.

A search needs only these means, which cost far less than whole distributions. They are kept as
integers over a shared denominator, since `Fraction` reduces after every operation.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import lcm
from typing import Any, TypeAlias

from .carry import Carry, drawn
from .exact import Weighed, weigh_stage
from .table import Then
from .work import RESULTS, current_work

Outputs: TypeAlias = tuple[str, str]
Worth: TypeAlias = tuple[int, int, int]
"""The numerators of both means, and their denominator. The first counts before the second."""


def compare(left: Worth, right: Worth) -> int:
    """A number that is above 0 if `left` is worth more, and 0 if they are worth the same."""
    if left[2] == right[2]:
        return left[0] - right[0] or left[1] - right[1]
    return left[0] * right[2] - right[0] * left[2] or left[1] * right[2] - right[1] * left[2]


def mean(worths: Iterable[tuple[Worth, int]], total: int) -> Worth:
    """Each worth comes with its weight out of `total`."""
    first = second = 0
    common = 1
    for (one, other, denominator), weight in worths:
        if denominator != common:
            wider = lcm(common, denominator)
            first, second = first * (wider // common), second * (wider // common)
            weight, common = weight * (wider // denominator), wider
        first += one * weight
        second += other * weight
    return first, second, common * total


def worth_by_number(step: Then[Any], outputs: Outputs) -> dict[int, Worth]:
    """What a stage, and all that it carries on to, is worth for each value of the number.

    The table fills as it is read. Use it only inside `with_work`.
    """
    return _after(weigh_stage(current_work(), step.function, step.args), outputs)


def _after(weighed: Weighed[Any], outputs: Outputs) -> dict[int, Worth]:
    results, reports, total = weighed
    carried = [(_before(r, outputs), n) for r, n in results.items() if type(r) is Carry]
    if not reports and len(carried) == len(results) == 1:
        return carried[0][0]
    return _Mixed(carried, _reported(reports, outputs), total)


def _before(carry: Carry, outputs: Outputs) -> dict[int, Worth]:
    known: dict[int, Worth] | None = RESULTS.get((_Carried, carry, outputs))
    if known is None:
        known = RESULTS[_Carried, carry, outputs] = _Carried(carry, outputs)
    return known


def _onward(carry: Carry, detail: Any, outputs: Outputs) -> dict[int, Worth]:
    step = Then(carry.onward.function, (*carry.onward.args, detail))
    if not carry.reads:
        return worth_by_number(Then(step.function, (*step.args, None)), outputs)
    known: dict[int, Worth] | None = RESULTS.get((_Read, step, outputs))
    if known is None:
        known = RESULTS[_Read, step, outputs] = _Read(step, outputs)
    return known


def _reported(reports: dict[tuple[str, Any], int], outputs: Outputs) -> list[tuple[Worth, int]]:
    if not reports:
        return []
    sums = [sum(v * n for (name, v), n in reports.items() if name == each) for each in outputs]
    return [((sums[0], sums[1], 1), 1)]


class _Mixed(dict[int, Worth]):
    """A stage that reports something, or that can go on in several ways."""

    __slots__ = ("_reported", "_total", "_ways")

    def __init__(
        self,
        ways: list[tuple[dict[int, Worth], int]],
        reported: list[tuple[Worth, int]],
        total: int,
    ) -> None:
        self._ways, self._reported, self._total = ways, reported, total

    def __missing__(self, number: int) -> Worth:
        current_work().spend(4 + 2 * len(self._ways))
        worths = [(table[number], weight) for table, weight in self._ways]
        worth = self[number] = mean(worths + self._reported, self._total)
        return worth


class _Carried(dict[int, Worth]):
    """A `Carry`, by the number before it is changed."""

    __slots__ = ("_combine", "_reported", "_total", "_ways")

    def __init__(self, carry: Carry, outputs: Outputs) -> None:
        groups, reports, self._total = drawn(current_work(), carry.source)
        self._combine = carry.combine
        self._reported = _reported(reports, outputs)
        self._ways = [(_onward(carry, detail, outputs), operands) for detail, operands in groups]

    def __missing__(self, number: int) -> Worth:
        combine = self._combine
        worths = [
            (table[combine(number, operand)], weight)
            for table, operands in self._ways
            for operand, weight in operands
        ]
        current_work().spend(4 + len(worths))
        if self._total == 1 and not self._reported:
            worth = self[number] = worths[0][0]
        else:
            worth = self[number] = mean(worths + self._reported, self._total)
        return worth


class _Read(dict[int, Worth]):
    """A stage that takes the number as its last argument."""

    __slots__ = ("_outputs", "_step")

    def __init__(self, step: Then[Any], outputs: Outputs) -> None:
        self._step, self._outputs = step, outputs

    def __missing__(self, number: int) -> Worth:
        step = Then(self._step.function, (*self._step.args, number))
        worth = self[number] = worth_by_number(step, self._outputs)[number]
        return worth
