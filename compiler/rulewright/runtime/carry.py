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

from .changes import Add
from .exact import Explorer, Term, Weighed, sum_of_terms, weigh_stage
from .outcome import Adjustment
from .table import Table, Then, stage
from .work import RESULTS, Work

Operand: TypeAlias = Adjustment | int
"""A change to the carried number. A plain number is added to it."""
_Numbers: TypeAlias = dict[int, int]
"""The weight of each value of the carried number."""
_Arrivals: TypeAlias = list[tuple[Weighed[Any], _Numbers]]
"""Stages that were weighed, each with the numbers that it was reached with."""
_Reached: TypeAlias = dict[tuple[Then[Any], Any, bool], _Numbers]
"""The numbers that go on to each `Carry.onward`, by its detail and whether it reads them."""


class Carry(NamedTuple):
    """A change to the carried number, which starts at 0, and the stage that comes after it."""

    source: Then[Any]
    """A stage that returns a pair: a detail for `onward`, and an `Operand`."""
    onward: Then[Any]
    """The next stage. It may return another `Carry`."""
    reads: bool
    """Whether `onward` needs the number. If not, an optimising table gives it None."""
    also_added: int = 0
    """This counts as one more addition in the source's change."""
    at_least_zero: bool = False

    def changed(self, number: int, change: Operand) -> int:
        if isinstance(change, int):
            number += change + self.also_added
        else:
            number = change.including(Add("", self.also_added)).apply(number)
        return 0 if number < 0 and self.at_least_zero else number


def onward(function: Callable[..., Any], *args: Any) -> Then[Any]:
    """For `Carry.onward`: a function of the table, these arguments, the detail and the number."""
    return Then(function, args)


@stage
def carrying(table: Table, start: Then[Any]) -> Any:
    """Play a stage, and each `Carry` that follows from it, to a result that is not a `Carry`."""
    if isinstance(table, Explorer) and table.optimising:
        work = table.work
        return table.all_of(_pushed(work, [(weigh_stage(work, *start), {0: 1})], 1, []))
    return _one_by_one.then(start, 0)


@stage
def carrying_with(table: Table, start: Then[Any], bonus: int, without: Then[Any]) -> Any:
    """`carrying`, for plays that differ only in a bonus, so that they share their work.

    `start` must be the play `without`, with the bonus in `also_added` of its first carry that is
    `at_least_zero`.
    """
    if isinstance(table, Explorer) and table.optimising:
        work = table.work
        if sums := _summed(work, without):
            reached = {key: _plus(numbers, bonus) for key, numbers in sums.reached.items()}
            return table.all_of(_pushed(work, _arrivals(work, reached), sums.total, [*sums.terms]))
    return carrying.then(start)


@stage
def _one_by_one(table: Table, step: Then[Any], number: int) -> Any:
    carry = table.run(step.function, step.args)
    if type(carry) is not Carry:
        return carry
    outcome: Any = table.run(carry.source.function, carry.source.args)
    detail, change = outcome
    number = carry.changed(number, change)
    later = onward(carry.onward.function, *carry.onward.args, detail, number)
    return _one_by_one.then(later, number)


class Drawn(NamedTuple):
    """The outcomes of a source, with the changes of each detail together."""

    groups: list[tuple[Any, list[tuple[Any, int]]]]
    reports: dict[tuple[str, Any], int]
    total: int
    most_added: int | None
    """None if some change does more than add."""


def drawn(work: Work, source: Then[Any]) -> Drawn:
    known: Drawn | None = RESULTS.get((drawn, source))
    if known is None:
        results, reports, total = weigh_stage(work, source.function, source.args)
        groups: dict[Any, list[tuple[Any, int]]] = {}
        for (detail, change), weight in results.items():
            groups.setdefault(detail, []).append((change, weight))
        changes = [change for _, change in results]
        most = None if Adjustment in map(type, changes) else max(changes)
        work.spend(2 * len(results))
        known = RESULTS[drawn, source] = Drawn(list(groups.items()), reports, total, most)
    return known


def _pushed(work: Work, arrivals: _Arrivals, total: int, terms: list[Term]) -> Weighed[Any]:
    """Push the weights forward one step at a time, merging the ways that meet."""
    while True:
        waiting, total = _sorted_out(arrivals, total, terms)
        if not waiting:
            return sum_of_terms(work, terms)
        reached, total = _carried(work, waiting, total, terms)
        arrivals = _arrivals(work, reached)


class _Sums(NamedTuple):
    """A play up to the first stages that read the number, which has not yet been raised to 0."""

    reached: _Reached
    total: int
    terms: list[Term]


def _summed(work: Work, start: Then[Any]) -> _Sums | None:
    key = (_summed, start)
    if key not in RESULTS:
        RESULTS[key] = _sum_up(work, start)
    sums: _Sums | None = RESULTS[key]
    return sums


def _sum_up(work: Work, start: Then[Any]) -> _Sums | None:
    """None unless the number, when it is first read, is the sum of its changes or else 0.

    That holds if every change only adds, and if the number never rises after a step that keeps it
    from going below 0.
    """
    terms: list[Term] = []
    arrivals, total, was_kept = [(weigh_stage(work, *start), {0: 1})], 1, False
    while True:
        waiting, total = _sorted_out(arrivals, total, terms)
        reads = any(carry.reads for carry in waiting)
        for carry in waiting:
            most = drawn(work, carry.source).most_added
            if most is None or (was_kept and most + carry.also_added > 0):
                return None
            if reads and not (carry.reads and carry.at_least_zero):
                return None
        was_kept = was_kept or any(carry.at_least_zero for carry in waiting)
        reached, total = _carried(work, waiting, total, terms, below_zero=True)
        if reads or not waiting:
            return _Sums(reached, total, terms)
        arrivals = _arrivals(work, reached)


def _plus(numbers: _Numbers, bonus: int) -> _Numbers:
    raised = {number + bonus: weight for number, weight in numbers.items() if number > -bonus}
    if len(raised) < len(numbers):
        raised[0] = sum(weight for number, weight in numbers.items() if number <= -bonus)
    return raised


def _sorted_out(
    arrivals: _Arrivals, total: int, terms: list[Term]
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
    work: Work,
    waiting: dict[Carry, _Numbers],
    total: int,
    terms: list[Term],
    *,
    below_zero: bool = False,
) -> tuple[_Reached, int]:
    """Change the numbers. With `below_zero`, `at_least_zero` is left to the caller."""
    sources = [drawn(work, carry.source) for carry in waiting]
    common = lcm(*{source.total for source in sources})
    reached: _Reached = {}
    for (carry, numbers), source in zip(waiting.items(), sources, strict=True):
        scale, stops = common // source.total, carry.at_least_zero and not below_zero
        if source.reports:
            terms.append(({}, source.reports, sum(numbers.values()), total * source.total))
        for detail, changes in source.groups:
            changed = reached.setdefault((carry.onward, detail, carry.reads), {})
            work.spend(4 + len(changes) * len(numbers))
            if source.most_added is None:
                for change, ways in changes:
                    for before, weight in numbers.items():
                        after = carry.changed(before, change)
                        changed[after] = changed.get(after, 0) + weight * ways * scale
                continue
            # `Carry.changed` is written out for additions, since most of the time is spent here.
            for before, weight in numbers.items():
                before, weight = before + carry.also_added, weight * scale
                for added, ways in changes:
                    after = before + added
                    if after < 0 and stops:
                        after = 0
                    changed[after] = changed.get(after, 0) + weight * ways
    return reached, total * common


def _arrivals(work: Work, reached: _Reached) -> _Arrivals:
    """Weigh the stages that the numbers go on to."""
    arrivals: _Arrivals = []
    for ((function, args), detail, reads), numbers in reached.items():
        if reads:
            for number, weight in numbers.items():
                weighed = weigh_stage(work, function, (*args, detail, number))
                arrivals.append((weighed, {number: weight}))
        else:
            arrivals.append((weigh_stage(work, function, (*args, detail, None)), numbers))
    work.spend(4 * len(arrivals))
    return arrivals
