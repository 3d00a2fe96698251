"""The expected values of two outputs, for a policy that compares its choices.

A search needs only these means, which cost far less than whole distributions. They are kept as
integers over a shared denominator, since `Fraction` reduces after every operation.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import lcm
from typing import Any, Protocol, TypeAlias

from .carry import Carry, drawn
from .exact import weigh_stage
from .table import Then
from .work import RESULTS, current_work

_Combine: TypeAlias = Callable[[int, Any], int]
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


class WorthByNumber(Protocol):
    """What the rest of play is worth for each value of the carried number."""

    def __getitem__(self, number: int, /) -> Worth: ...


def worth_before(carry: Carry, outputs: Outputs) -> WorthByNumber:
    """Its keys are the number before the carry changes it. Use it only inside `with_work`."""
    known: WorthByNumber | None = RESULTS.get((carry, outputs))
    if known is None:
        source = drawn(current_work(), carry.source)
        ways = [(_onward(carry, detail, outputs), operands) for detail, operands in source.groups]
        if source.total == 1 and not source.reports:
            known = _Certain(ways[0][0], carry.changed, ways[0][1][0][0])
        else:
            known = _Carried(ways, carry.changed, _reported(source.reports, outputs), source.total)
        RESULTS[carry, outputs] = known
    return known


def _onward(carry: Carry, detail: Any, outputs: Outputs) -> WorthByNumber:
    key = (carry.onward, detail, carry.reads, outputs)
    known: WorthByNumber | None = RESULTS.get(key)
    if known is None:
        function, args = carry.onward
        if carry.reads:
            known = _Read(Then(function, (*args, detail)), outputs)
        else:
            known = _played(function, (*args, detail, None), outputs)
        RESULTS[key] = known
    return known


def _played(function: Callable[..., Any], args: tuple[Any, ...], outputs: Outputs) -> WorthByNumber:
    results, reports, total = weigh_stage(current_work(), function, args)
    carried = [(worth_before(r, outputs), n) for r, n in results.items() if type(r) is Carry]
    if not reports and len(carried) == len(results) == 1:
        return carried[0][0]
    return _Mixed(carried, _reported(reports, outputs), total)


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
        ways: list[tuple[WorthByNumber, int]],
        reported: list[tuple[Worth, int]],
        total: int,
    ) -> None:
        self._ways, self._reported, self._total = ways, reported, total

    def __missing__(self, number: int) -> Worth:
        current_work().spend(4 + 2 * len(self._ways))
        worths = [(table[number], weight) for table, weight in self._ways]
        worth = self[number] = mean(worths + self._reported, self._total)
        return worth


class _Certain:
    """A `Carry` with only one outcome."""

    __slots__ = ("_combine", "_operand", "_table")

    def __init__(self, table: WorthByNumber, combine: _Combine, operand: Any) -> None:
        self._table, self._combine, self._operand = table, combine, operand

    def __getitem__(self, number: int) -> Worth:
        return self._table[self._combine(number, self._operand)]


class _Carried(dict[int, Worth]):
    """A `Carry` with several outcomes."""

    __slots__ = ("_combine", "_reported", "_total", "_ways")

    def __init__(
        self,
        ways: list[tuple[WorthByNumber, list[tuple[Any, int]]]],
        combine: _Combine,
        reported: list[tuple[Worth, int]],
        total: int,
    ) -> None:
        self._ways, self._combine, self._reported, self._total = ways, combine, reported, total

    def __missing__(self, number: int) -> Worth:
        combine = self._combine
        worths = [
            (table[combine(number, operand)], weight)
            for table, operands in self._ways
            for operand, weight in operands
        ]
        current_work().spend(4 + len(worths))
        worth = self[number] = mean(worths + self._reported, self._total)
        return worth


class _Read(dict[int, Worth]):
    """A stage that takes the number as its last argument."""

    __slots__ = ("_outputs", "_step")

    def __init__(self, step: Then[Any], outputs: Outputs) -> None:
        self._step, self._outputs = step, outputs

    def __missing__(self, number: int) -> Worth:
        function, args = self._step
        worth = self[number] = _played(function, (*args, number), self._outputs)[number]
        return worth
