"""A table for asking what rules would do, which keeps no trace and has no dice."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, NoReturn

from rulewright.runtime import Die, Entry, Pool, RuleError, Table, optimising


class _SilentTable(Table):
    @property
    def optimising(self) -> bool:  # type: ignore[override]
        return optimising()

    def note(self, text: str, rule: Entry | None = None) -> None:
        pass

    def section(self, title: str) -> None:
        pass

    def report(self, output: str, value: Hashable) -> None:
        pass

    def _throw(self, die: Die, count: int, purpose: str) -> NoReturn:
        raise RuleError(f"{purpose} rolls dice in an event that must give a fixed answer")

    def split(self, pool: Pool, positions: Collection[int]) -> NoReturn:
        raise AssertionError("no pool can be thrown here")

    def tally(self, pool: Pool, scores: object) -> NoReturn:
        raise AssertionError("no pool can be thrown here")

    def run(self, function: Callable[..., Any], args: tuple[Any, ...]) -> NoReturn:
        raise AssertionError("no stage is played here")


SILENT = _SilentTable()
