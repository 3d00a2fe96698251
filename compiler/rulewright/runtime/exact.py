"""Exact odds: every way through a stage, with integer weights.

A stage is replayed once for each combination of the answers it gets from the table. Its results
are merged and remembered by (stage, arguments), so a procedure costs the sum of its stages'
states and not their product. A stage that hands over to itself with equal arguments, having
reported nothing, rolls again: only its other endings count.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from operator import add
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from . import limits
from .dice import Die
from .entries import Entry
from .errors import TooLargeError
from .table import Pool, Scores, Table, Then

R = TypeVar("R")

# Adding two weights costs about this fraction of replaying a stage.
_SUMS_PER_STATE = 25
_BILLED_TOGETHER = 256
_REMEMBERED_STAGES = 200_000

# Results, reports, a weight for them all, and the total that they are then out of.
_Term: TypeAlias = tuple[dict[Any, int], dict[tuple[str, Any], int], int, int]
# The weights of a stage's own results, of its reports, and of its handovers.
_Endings: TypeAlias = tuple[dict[Any, int], dict[Any, int], dict[Any, int]]


class Weighed(NamedTuple, Generic[R]):
    """What a stage can return and report, each with its weight out of `total`."""

    results: dict[R, int]
    reports: dict[tuple[str, Any], int]
    total: int

    def mean(self, output: str) -> Fraction:
        """The expected value of an output, taking it as 0 where it is not reported."""
        reported = (value * n for (name, value), n in self.reports.items() if name == output)
        return Fraction(sum(reported), self.total)


_remembered: dict[Hashable, Weighed[Any]] = {}


def forget() -> None:
    """Drop all remembered stages."""
    _remembered.clear()


def weigh(start: Then[R], table: Table | None = None) -> Weighed[R]:
    """Every outcome of `stage.then(…)`.

    A policy that looks ahead passes the table at which it sits, so that its work counts towards
    that question's limit.
    """
    if isinstance(table, _Explorer):
        return table.budget.weigh(start.function, start.args)
    return weigh_once(lambda explorer: start)


def weigh_once(play: Callable[[Table], R | Then[R]]) -> Weighed[R]:
    """Every outcome of a whole question, which is itself not remembered."""
    if len(_remembered) > _REMEMBERED_STAGES:
        forget()
    try:
        return _Explorer(_Budget()).explore(play, ())
    except RecursionError:
        raise TooLargeError(
            "this question has no end: a step can repeat for ever", "give it a horizon"
        ) from None


class _Budget:
    """The work that one question has done."""

    def __init__(self) -> None:
        self._spent = 0
        self.largest: tuple[int, str, str] = (0, "", "")

    def weigh(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> Weighed[R]:
        known = _remembered.get((function, args))
        if known is None:
            self.spend(_SUMS_PER_STATE // 2)
            known = _remembered[function, args] = _Explorer(self).explore(function, args)
        return known

    def spend(self, sums: int) -> None:
        self._spent += sums
        if self._spent > limits.ODDS_STATES * _SUMS_PER_STATE:
            count, symbol, purpose = self.largest
            raise TooLargeError(
                f"this question needs more than {limits.ODDS_STATES:,} states to answer exactly",
                f"use fewer dice: the largest pool is the {purpose} roll's {count}{symbol}"
                if count
                else None,
            )

    def pool(self, size: int, scores: Scores) -> Weighed[tuple[int, ...]]:
        """The sums of `size` dice, each of which scores one of `scores`."""
        known = _remembered.get((size, scores))
        if known is None:
            sums: dict[tuple[int, ...], int] = {}
            if size == 0:
                sums[(0,) * len(scores[0])] = 1
            else:
                fewer, faces = self.pool(size - 1, scores).results, Counter(scores)
                self.spend(3 * len(fewer) * len(faces))
                for score, ways in faces.items():
                    for before, weight in fewer.items():
                        after = tuple(map(add, before, score))
                        sums[after] = sums.get(after, 0) + weight * ways
            known = _remembered[size, scores] = Weighed(sums, {}, len(scores) ** size)
        return known


class _Explorer(Table):
    """Walks one stage's tree of answers, depth first, by replaying it."""

    def __init__(self, budget: _Budget) -> None:
        self.budget = budget
        self._answers: list[Any] = []
        # For each answer: the ones not yet tried, the weight before it, the total after it.
        self._untried: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self._replay: Iterator[Any] = iter(())
        self._weight = self._total = 1
        self._reported: list[tuple[str, Any]] = []
        self._terms: list[_Term] = []

    def explore(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> Weighed[R]:
        result = function(self, *args)
        repeated = len(set(self._reported)) < len(self._reported)
        if not (self._answers or repeated or type(result) is Then):
            self.budget.spend(_SUMS_PER_STATE)
            return Weighed({cast(R, result): 1}, dict.fromkeys(self._reported, 1), 1)
        retried = False
        for total, (results, reports, handed_over) in self._walk(function, args, result).items():
            if results or reports:
                self._terms.append((results, reports, 1, total))
            retried |= handed_over.pop((function, args), None) is not None
            for (later, later_args), weight in handed_over.items():
                rest = self.budget.weigh(later, later_args)
                self._terms.append((rest.results, rest.reports, weight, total * rest.total))
        weighed = self._sum_of_terms()
        if retried and not weighed.results:
            raise RecursionError
        return weighed._replace(total=sum(weighed.results.values())) if retried else weighed

    def _walk(
        self, function: Callable[..., Any], args: tuple[Any, ...], result: Any
    ) -> dict[int, _Endings]:
        """Every way through, from the first one's result, by the total of its weights."""
        by_total: dict[int, _Endings] = {}
        reported, unbilled = self._reported, 0
        while True:
            endings = by_total.get(self._total)
            if endings is None:
                endings = by_total[self._total] = ({}, {}, {})
            ends, weight = endings[2 if type(result) is Then else 0], self._weight
            ends[result] = ends.get(result, 0) + weight
            if reported:
                for report in reported:
                    endings[1][report] = endings[1].get(report, 0) + weight
                reported.clear()
            unbilled += 1
            more = self._advance()
            if unbilled == _BILLED_TOGETHER or not more:
                self.budget.spend(unbilled * _SUMS_PER_STATE)
                unbilled = 0
            if not more:
                return by_total
            result = function(self, *args)

    def _sum_of_terms(self) -> Weighed[Any]:
        terms = self._terms
        if len(terms) == 1 and terms[0][2] == 1:
            return Weighed(terms[0][0], terms[0][1], terms[0][3])
        common = lcm(*{term[3] for term in terms})
        results: dict[Any, int] = {}
        reports: dict[tuple[str, Any], int] = {}
        sums = 0
        for term_results, term_reports, weight, total in terms:
            factor = weight * (common // total)
            sums += len(term_results) + len(term_reports)
            for result, ways in term_results.items():
                results[result] = results.get(result, 0) + ways * factor
            for report, ways in term_reports.items():
                reports[report] = reports.get(report, 0) + ways * factor
        self.budget.spend(sums)
        return Weighed(results, reports, common)

    def _advance(self) -> bool:
        """Move to the next combination of answers, if there is one."""
        while self._untried:
            untried, before, self._total = self._untried[-1]
            for answer, weight in untried:
                self._answers[-1] = answer
                self._weight = before * weight
                self._replay = iter(self._answers)
                return True
            self._untried.pop()
            self._answers.pop()
        return False

    def _branch(self, options: Weighed[R]) -> R:
        if options.reports:
            self._terms.append(({}, options.reports, self._weight, self._total * options.total))
        untried = iter(options.results.items())
        answer, weight = next(untried)
        self._total *= options.total
        self._untried.append((untried, self._weight, self._total))
        self._answers.append(answer)
        self._weight *= weight
        return answer

    def run(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> R:
        result: R
        # An iterator that has run out stays so, even when `_branch` adds to its list.
        for result in self._replay:
            return result
        return self._branch(self.budget.weigh(function, args))

    def tally(self, pool: Pool, scores: Scores) -> tuple[int, ...]:
        if not pool.size:
            return (0,) * len(scores[0])
        for answer in self._replay:
            sums: tuple[int, ...] = answer
            return sums
        if len(pool.possible) < len(scores):
            scores = tuple(scores[position - 1] for position in pool.possible)
        return self._branch(self.budget.pool(pool.size, scores))

    def split(self, pool: Pool, positions: Collection[int]) -> tuple[Pool, Pool]:
        for answer in self._replay:
            parts: tuple[Pool, Pool] = answer
            return parts
        inside = tuple(p for p in pool.possible if p in positions)
        outside = tuple(p for p in pool.possible if p not in positions)
        size = pool.size
        ways = {
            (Pool(n, inside), Pool(size - n, outside)): weight
            for n in range(size + 1)
            if (weight := comb(size, n) * len(inside) ** n * len(outside) ** (size - n))
        }
        return self._branch(Weighed(ways, {}, len(pool.possible) ** size))

    def report(self, output: str, value: Hashable) -> None:
        self._reported.append((output, value))

    def note(self, text: str, rule: Entry | None = None) -> None:
        pass

    def section(self, title: str) -> None:
        pass

    def _throw(self, die: Die, count: int, purpose: str) -> Pool:
        if count > self.budget.largest[0]:
            self.budget.largest = (count, die.symbol, purpose)
        return _unread(count, len(die.faces))


@lru_cache(maxsize=1024)
def _unread(count: int, faces: int) -> Pool:
    return Pool(count, tuple(range(1, faces + 1)))
