"""Carrying one number through stages that mostly do not look at it.

Damage, say, is rolled, added to and soaked, while most rules read something else. If the number
were an argument, each stage would be played again for each of its values. A stage can instead
return a `Carry`, which says how the number changes and where play goes on. Odds then play the stage
once, and apply the change to all values in a tight loop.
"""

from __future__ import annotations

from collections.abc import Callable
from math import lcm
from typing import Any, NamedTuple, TypeAlias

from .exact import Explorer, Term, Weighed, sum_of_terms, weigh_stage
from .table import Table, Then, stage
from .work import RESULTS, Work

_Numbers: TypeAlias = dict[int, int]
"""The weight of each value of the carried number."""


class Carry(NamedTuple):
    """A change to the carried number, which starts at 0, and the stage that comes after it."""

    source: Then[Any]
    """A stage that returns a pair: a detail for `onward`, and an operand for `combine`."""
    combine: Callable[[int, Any], int]
    """Makes the new number from the old one and the operand."""
    onward: Then[Any]
    """The next stage. It may return another `Carry`."""
    reads: bool
    """Whether `onward` needs the number. If not, an optimising table gives it None."""


def onward(function: Callable[..., Any], *args: Any) -> Then[Any]:
    """For `Carry.onward`: a function of the table, these arguments, the detail and the number."""
    return Then(function, args)


@stage
def carrying(table: Table, start: Then[Any]) -> Any:
    """Play a stage, and each `Carry` that follows from it, to a result that is not a `Carry`."""
    if isinstance(table, Explorer) and table.optimising:
        return table.all_of(_pushed(table.work, start))
    return _one_by_one.then(start, 0)


@stage
def _one_by_one(table: Table, step: Then[Any], number: int) -> Any:
    carry = table.run(step.function, step.args)
    if type(carry) is not Carry:
        return carry
    detail, operand = table.run(carry.source.function, carry.source.args)
    number = carry.combine(number, operand)
    later = onward(carry.onward.function, *carry.onward.args, detail, number)
    return _one_by_one.then(later, number)


class Drawn(NamedTuple):
    """The outcomes of a source, with the operands of each detail together."""

    groups: list[tuple[Any, list[tuple[Any, int]]]]
    reports: dict[tuple[str, Any], int]
    total: int


def drawn(work: Work, source: Then[Any]) -> Drawn:
    known: Drawn | None = RESULTS.get((drawn, source))
    if known is None:
        results, reports, total = weigh_stage(work, source.function, source.args)
        groups: dict[Any, list[tuple[Any, int]]] = {}
        for (detail, operand), weight in results.items():
            groups.setdefault(detail, []).append((operand, weight))
        work.spend(2 * len(results))
        known = RESULTS[drawn, source] = Drawn(list(groups.items()), reports, total)
    return known


def _pushed(work: Work, start: Then[Any]) -> Weighed[Any]:
    """Push the weights forward one step at a time, merging the ways that meet."""
    terms: list[Term] = []
    arrivals, total = [(weigh_stage(work, start.function, start.args), {0: 1})], 1
    while arrivals:
        waiting, total = _sorted_out(arrivals, total, terms)
        arrivals, total = _carried(work, waiting, total, terms)
    return sum_of_terms(work, terms)


def _sorted_out(
    arrivals: list[tuple[Weighed[Any], _Numbers]], total: int, terms: list[Term]
) -> tuple[dict[Carry, _Numbers], int]:
    """Add what is reported or finished to `terms`, and gather the numbers that each carry gets."""
    common = lcm(*{weighed.total for weighed, _ in arrivals})
    waiting: dict[Carry, _Numbers] = {}
    for (results, reports, out_of), numbers in arrivals:
        finished = results
        for result, ways in results.items():
            if type(result) is not Carry:
                continue
            if finished is results:
                finished = {r: n for r, n in results.items() if type(r) is not Carry}
            factor = ways * (common // out_of)
            merged = waiting.get(result)
            if merged is None and factor == 1 and len(results) == 1:
                waiting[result] = numbers
                continue
            if merged is None:
                merged = waiting[result] = {}
            for number, weight in numbers.items():
                merged[number] = merged.get(number, 0) + weight * factor
        if finished or reports:
            terms.append((finished, reports, sum(numbers.values()), total * out_of))
    return waiting, total * common


def _carried(
    work: Work, waiting: dict[Carry, _Numbers], total: int, terms: list[Term]
) -> tuple[list[tuple[Weighed[Any], _Numbers]], int]:
    """Change the numbers, and weigh the stages that they go on to."""
    sources = [drawn(work, carry.source) for carry in waiting]
    common = lcm(*{source.total for source in sources})
    reached: dict[tuple[Then[Any], Any, bool], _Numbers] = {}
    for ((_, combine, later, reads), numbers), source in zip(waiting.items(), sources, strict=True):
        scale = common // source.total
        if source.reports:
            terms.append(({}, source.reports, sum(numbers.values()), total * source.total))
        for detail, operands in source.groups:
            changed = reached.setdefault((later, detail, reads), {})
            work.spend(4 + len(operands) * len(numbers))
            for before, weight in numbers.items():
                weight *= scale
                for operand, ways in operands:
                    after = combine(before, operand)
                    changed[after] = changed.get(after, 0) + weight * ways
    arrivals = []
    for ((function, args), detail, reads), numbers in reached.items():
        if reads:
            for number, weight in numbers.items():
                weighed = weigh_stage(work, function, (*args, detail, number))
                arrivals.append((weighed, {number: weight}))
        else:
            arrivals.append((weigh_stage(work, function, (*args, detail, None)), numbers))
    work.spend(4 * len(arrivals))
    return arrivals, total * common
