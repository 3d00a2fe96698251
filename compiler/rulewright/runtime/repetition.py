"""Playing one stage several times over, while some outputs add up."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import lcm
from operator import add
from typing import Any, TypeAlias

from .exact import Explorer, Weighed, weigh_stage
from .table import Table, Then, stage
from .work import Work

Sums: TypeAlias = tuple[tuple[str, Callable[[int], Hashable]], ...]
"""Outputs, each with the function that makes its value from the sum of its amounts."""
_Totals: TypeAlias = list[dict[int, int]]
"""For each output, the weight of each of its totals."""


@stage
def repeating(table: Table, step: Then[Any], state: Any, times: int, outputs: Sums) -> Any:
    """The state after `times` steps. Each output is reported from the sum of its amounts.

    `step` gets a state as one more argument. It returns the next state and a tuple with an amount
    for each output, and reports nothing itself. As the sums are no part of the state, odds follow
    each of them alone instead of every combination.
    """
    if isinstance(table, Explorer) and table.optimising:
        return table.all_of(_pushed(table.work, step, state, times, outputs))
    return _one_by_one.then(step, state, times, outputs, (0,) * len(outputs))


@stage
def _one_by_one(
    table: Table,
    step: Then[Any],
    state: Any,
    times: int,
    outputs: Sums,
    sums: tuple[int, ...],
) -> Any:
    if times:
        state, amounts = table.run(step.function, (*step.args, state))
        return _one_by_one.then(step, state, times - 1, outputs, tuple(map(add, sums, amounts)))
    for (name, value_of), amount in zip(outputs, sums, strict=True):
        table.report(name, value_of(amount))
    return state


def _pushed(work: Work, step: Then[Any], state: Any, times: int, outputs: Sums) -> Weighed[Any]:
    # States are numbered, since they may be slow to hash.
    states, numbers = [state], {state: 0}
    moves: dict[int, tuple[int, dict[int, _Totals]]] = {}

    def moves_from(number: int) -> tuple[int, dict[int, _Totals]]:
        results, reports, total = weigh_stage(work, step.function, (*step.args, states[number]))
        assert not reports, "a repeated step reports through its amounts"
        found: dict[int, _Totals] = {}
        for (after, amounts), weight in results.items():
            if (index := numbers.setdefault(after, len(states))) == len(states):
                states.append(after)
            # The last column always gets 0, so it holds the state's own weight.
            columns = found.setdefault(index, [{} for _ in range(len(outputs) + 1)])
            for column, amount in zip(columns, (*amounts, 0), strict=True):
                column[amount] = column.get(amount, 0) + weight
        return total, found

    current, total = {0: [{0: 1} for _ in range(len(outputs) + 1)]}, 1
    for _ in range(times):
        moves |= {number: moves_from(number) for number in current if number not in moves}
        common = lcm(*{moves[number][0] for number in current})
        following: dict[int, _Totals] = {}
        for number, totals in current.items():
            out_of, found = moves[number]
            for after, amounts in found.items():
                if after not in following:
                    following[after] = [{} for _ in totals]
                work.spend(_add_products(following[after], totals, amounts, common // out_of))
        current, total = following, total * common
    reports: dict[tuple[str, Any], int] = {}
    for totals in current.values():
        for (name, value_of), column in zip(outputs, totals, strict=False):
            for amount, weight in column.items():
                report = (name, value_of(amount))
                reports[report] = reports.get(report, 0) + weight
    return Weighed({states[n]: totals[-1][0] for n, totals in current.items()}, reports, total)


def _add_products(into: _Totals, totals: _Totals, amounts: _Totals, scale: int) -> int:
    """Returns the number of sums that it took."""
    sums = 0
    for column, before, added in zip(into, totals, amounts, strict=True):
        sums += len(before) * len(added)
        for amount, ways in added.items():
            ways *= scale
            for earlier, weight in before.items():
                column[earlier + amount] = column.get(earlier + amount, 0) + weight * ways
    return sums
