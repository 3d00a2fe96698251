"""Exact odds: every way through a stage, with integer weights.

A stage is replayed once for each combination of the answers it gets from the table. Its results
are merged and remembered by (stage, arguments), so a procedure costs the sum of its stages'
states and not their product. A stage that hands over to itself with equal arguments, having
reported nothing, rolls again: only its other endings count.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator
from fractions import Fraction
from math import comb, lcm
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from . import limits
from .dice import Die
from .entries import Entry
from .memory import forget, remembered
from .optimisation import optimising
from .pool_sums import pool_sums
from .table import Pool, Scores, Table, Then
from .work import RESULTS, SUMS_PER_STATE, Work, with_work

__all__ = ["Explorer", "Term", "Weighed", "forget", "sum_of_terms", "weigh", "weigh_stage"]

R = TypeVar("R")

WARNING = "(warning)"
"""A warning travels as a report of this name, so that a remembered stage gives it again."""

_BILLED_TOGETHER = 256
"""How many plays of a stage are counted as work at once."""

Term: TypeAlias = tuple[dict[Any, int], dict[tuple[str, Any], int], int, int]
"""Results, reports, a weight for them all, and the total that they are then out of."""
# The weights of a stage's own results, of its reports, and of its handovers.
_Endings: TypeAlias = tuple[dict[Any, int], dict[Any, int], dict[Any, int]]
# The next stage, the weight of reaching it, and the total that the weight is out of.
_Handover: TypeAlias = tuple[Then[Any], int, int]


class Weighed(NamedTuple, Generic[R]):
    """What a stage can return and report, each with its weight out of `total`."""

    results: dict[R, int]
    reports: dict[tuple[str, Any], int]
    total: int

    def mean(self, output: str) -> Fraction:
        """The expected value of an output, taking it as 0 where it is not reported."""
        reported = (value * n for (name, value), n in self.reports.items() if name == output)
        return Fraction(sum(reported), self.total)


def weigh(start: Then[R], table: Table | None = None) -> Weighed[R]:
    """Every outcome of `stage.then(…)`. Inside a question, it counts towards that one's limit."""
    return with_work(lambda work: weigh_stage(work, start.function, start.args))


def weigh_stage(
    work: Work, function: Callable[..., R | Then[R]], args: tuple[Any, ...]
) -> Weighed[R]:
    key = (function, args)
    known: Weighed[R] | None = RESULTS.get(key)
    if known is None:
        known = RESULTS[key] = Explorer(work).explore(function, args)
    return known


def sum_of_terms(work: Work, terms: list[Term]) -> Weighed[Any]:
    if len(terms) == 1 and terms[0][2] == 1:
        return Weighed(terms[0][0], terms[0][1], terms[0][3])
    common = lcm(*{term[3] for term in terms})
    results: dict[Any, int] = {}
    reports: dict[tuple[str, Any], int] = {}
    sums = 0
    for term_results, term_reports, weight, total in terms:
        factor = weight if total == common else weight * (common // total)
        sums += len(term_results) + len(term_reports)
        for result, ways in term_results.items():
            results[result] = results.get(result, 0) + ways * factor
        if not reports:
            reports = {report: ways * factor for report, ways in term_reports.items()}
            continue
        for report, ways in term_reports.items():
            reports[report] = reports.get(report, 0) + ways * factor
    work.spend(sums)
    return Weighed(results, reports, common)


class _Everything(NamedTuple):
    """Stands for all of a stage's results at once."""

    weighed: Weighed[Any]


class Explorer(Table):
    """Walks one stage's tree of answers, depth first, by replaying it."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.optimising = optimising()
        self._answers: list[Any] = []
        # For each answer: the ones not yet tried, the weight before it, the total after it.
        self._untried: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self._replay: Iterator[Any] = _NO_ANSWERS
        self._weight = self._total = 1
        self._reported: list[tuple[str, Any]] = []
        self._terms: list[Term] = []
        self._handovers: list[_Handover] = []
        self._retried = False

    def all_of(self, weighed: Weighed[R]) -> R:
        """For a stage that has worked out all of its results. It must return this at once."""
        return cast(R, _Everything(weighed))

    def explore(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> Weighed[R]:
        """Weigh a stage, and all that it hands over to.

        This does not recurse, since a long procedure would fill Python's stack.
        """
        if weighed := self._begin(function, args):
            return weighed
        waiting: list[tuple[Explorer, _Handover]] = []
        current = self
        while True:
            if current._handovers:
                handover = current._handovers.pop()
                weighed = RESULTS.get(handover[0])
                if weighed is None:
                    following = Explorer(self.work)
                    weighed = following._begin(*handover[0])
                    if weighed is None:
                        waiting.append((current, handover))
                        if len(waiting) > limits.ROLL_STEPS:
                            raise RecursionError
                        current = following
                        continue
                    RESULTS[handover[0]] = weighed
            elif waiting:
                weighed = current._finish()
                current, handover = waiting.pop()
                RESULTS[handover[0]] = weighed
            else:
                return current._finish()
            _, weight, total = handover
            current._terms.append((weighed.results, weighed.reports, weight, total * weighed.total))

    def _begin(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Weighed[Any] | None:
        """Play the stage every way. Gives None if `_finish` is needed, after any handovers."""
        result = function(self, *args)
        if not self._answers and (weighed := self._without_dice(result)):
            return weighed
        for total, (results, reports, handed_over) in self._walk(function, args, result).items():
            if results or reports:
                self._terms.append((results, reports, 1, total))
            if handed_over:
                self._retried |= handed_over.pop((function, args), None) is not None
                self._handovers += [(later, weight, total) for later, weight in handed_over.items()]
        self._handovers.reverse()
        return None

    def _finish(self) -> Weighed[Any]:
        weighed = sum_of_terms(self.work, self._terms)
        if not self._retried:
            return weighed
        if not weighed.results:
            raise RecursionError
        return weighed._replace(total=sum(weighed.results.values()))

    def _without_dice(self, result: Any) -> Weighed[Any] | None:
        """The outcome of a stage that was played once, in the cases that need no arithmetic."""
        reports = dict.fromkeys(self._reported, 1)
        if type(result) is Then or len(reports) < len(self._reported):
            return None
        self.work.spend(SUMS_PER_STATE)
        if type(result) is _Everything:
            return None if reports else result.weighed
        return Weighed({result: 1}, reports, 1)

    def _walk(
        self, function: Callable[..., Any], args: tuple[Any, ...], result: Any
    ) -> dict[int, _Endings]:
        """Every way through, from the first one's result, by the total of its weights."""
        by_total: dict[int, _Endings] = {}
        reported, unbilled = self._reported, 0
        while True:
            endings, weight = by_total.get(self._total), self._weight
            if endings is None:
                endings = by_total[self._total] = ({}, {}, {})
            if type(result) is _Everything:
                results, reports, total = result.weighed
                self._terms.append((results, reports, weight, self._total * total))
            else:
                ends = endings[2 if type(result) is Then else 0]
                ends[result] = ends.get(result, 0) + weight
            if reported:
                for report in reported:
                    endings[1][report] = endings[1].get(report, 0) + weight
                reported.clear()
            unbilled += 1
            more = self._advance()
            if unbilled == _BILLED_TOGETHER or not more:
                self.work.spend(unbilled * SUMS_PER_STATE)
                unbilled = 0
            if not more:
                return by_total
            result = function(self, *args)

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
        return self._branch(weigh_stage(self.work, function, args))

    def tally(self, pool: Pool, scores: Scores) -> tuple[int, ...]:
        if not pool.size:
            return (0,) * len(scores[0])
        for answer in self._replay:
            sums: tuple[int, ...] = answer
            return sums
        ways, total = pool_sums(self.work, pool, scores)
        return self._branch(Weighed(ways, {}, total))

    def end_with(self, pool: Pool, scores: Scores, result: Callable[[tuple[int, ...]], R]) -> R:
        if not self.optimising:
            return super().end_with(pool, scores, result)
        ways, total = pool_sums(self.work, pool, scores)
        self.work.spend(4 * len(ways))
        results: dict[R, int] = {}
        for sums, weight in ways.items():
            each = result(sums)
            results[each] = results.get(each, 0) + weight
        return self.all_of(Weighed(results, {}, total))

    def split(self, pool: Pool, positions: Collection[int]) -> tuple[Pool, Pool]:
        for answer in self._replay:
            parts: tuple[Pool, Pool] = answer
            return parts
        inside = tuple([p for p in pool.possible if p in positions])
        return self._branch(_splits(pool, inside))

    def report(self, output: str, value: Hashable) -> None:
        self._reported.append((output, value))

    def note(self, text: str, rule: Entry | None = None) -> None:
        pass

    def section(self, title: str) -> None:
        pass

    def warn(self, message: str, hint: str | None = None) -> None:
        self.report(WARNING, (message, hint))

    def count_steps(self, steps: int) -> None:
        self.work.spend(steps * SUMS_PER_STATE // 2)

    def _throw(self, die: Die, count: int, purpose: str) -> Pool:
        if count > self.work.largest_pool[0]:
            self.work.largest_pool = (count, die.symbol, purpose)
        return _unread(count, len(die.faces))


_NO_ANSWERS: Iterator[Any] = iter(())


@remembered
def _splits(pool: Pool, inside: tuple[int, ...]) -> Weighed[tuple[Pool, Pool]]:
    """Each way to divide a pool into the dice that show one of these positions, and the rest."""
    outside = tuple([p for p in pool.possible if p not in inside])
    size = pool.size
    ways = {
        (Pool(n, inside), Pool(size - n, outside)): weight
        for n in range(size + 1)
        if (weight := comb(size, n) * len(inside) ** n * len(outside) ** (size - n))
    }
    return Weighed(ways, {}, len(pool.possible) ** size)


@remembered
def _unread(count: int, faces: int) -> Pool:
    return Pool(count, tuple(range(1, faces + 1)))
