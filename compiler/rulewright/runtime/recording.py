"""Playing a procedure so that its outputs come back together, as its result.

Odds normally keep each output apart and forget it at once. A caller that reads two outputs needs
their joint odds, so here the wanted ones travel with each stage's result.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeAlias, TypeVar

from .dice import Die
from .entries import Entry
from .table import Pool, Scores, Table, Then

R = TypeVar("R")
Reports: TypeAlias = frozenset[tuple[str, Any]]


def plain(table: Table) -> Table:
    """The table itself, for a stage that reports nothing."""
    return table.inner if type(table) is _Recording else table


def recorded(
    table: Table, wanted: frozenset[str], function: Callable[..., Any], args: tuple[Any, ...]
) -> tuple[Any, Reports] | Then[Any]:
    """A stage that plays another, and gives its result together with the wanted reports."""
    recording = _Recording(table, wanted)
    result = function(recording, *args)
    if type(result) is not Then:
        return result, recording.reports
    if recording.reports:
        return Then(_after, (recording.reports, wanted, *result))
    return Then(recorded, (wanted, *result))


def _after(table: Table, earlier: Reports, *rest: Any) -> tuple[Any, Reports]:
    ended: Any = table.run(recorded, rest)
    return ended[0], earlier | ended[1]


class _Recording(Table):
    def __init__(self, inner: Table, wanted: frozenset[str]) -> None:
        self.inner = inner
        self.reports: Reports = frozenset()
        self.tracing, self.optimising = inner.tracing, inner.optimising
        self._wanted = wanted

    def report(self, output: str, value: Hashable) -> None:
        if output in self._wanted:
            self.reports |= {(output, value)}

    def run(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> R:
        ended: Any = self.inner.run(recorded, (self._wanted, function, args))
        result: R = ended[0]
        if ended[1]:
            self.reports |= ended[1]
        return result

    def split(self, pool: Pool, positions: Collection[int]) -> tuple[Pool, Pool]:
        return self.inner.split(pool, positions)

    def tally(self, pool: Pool, scores: Scores) -> tuple[int, ...]:
        return self.inner.tally(pool, scores)

    def note(self, text: str, rule: Entry | None = None) -> None:
        self.inner.note(text, rule)

    def section(self, title: str) -> None:
        self.inner.section(title)

    def warn(self, message: str, hint: str | None = None) -> None:
        self.inner.warn(message, hint)

    def count_steps(self, steps: int) -> None:
        self.inner.count_steps(steps)

    def _throw(self, die: Die, count: int, purpose: str) -> Pool:
        return self.inner.throw(die, count, purpose)
