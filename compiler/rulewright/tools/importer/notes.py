"""The record of everything that an import could not read, or had to decide."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from ...diagnostics import Diagnostic
from .table import SourceCell, SourceRow


@dataclass
class Questions:
    """What a mapping file could settle, each with a suggestion if there is one."""

    columns: dict[str, str | None] = field(default_factory=dict)
    values: dict[str, dict[str, str | None]] = field(default_factory=dict)
    numbers: dict[str, str | None] = field(default_factory=dict)
    defaults: dict[str, str | None] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.columns or self.values or self.numbers or self.defaults)


class Notes:
    """Collects messages. Each is given once, with all the rows that it concerns."""

    def __init__(self) -> None:
        self.questions = Questions()
        self.unknown_cells: dict[str, list[SourceCell]] = {}
        """The cells of each column that fills no field, by its header."""
        self.row_names: set[str] = set()
        self.type_headers: set[str] = set()
        """The columns that served to tell the kind's rows from others."""
        self._problems: dict[tuple[str, str], tuple[Diagnostic, list[SourceRow]]] = {}
        self._decisions: dict[str, list[SourceRow]] = {}

    def report(self, problem: Diagnostic, *rows: SourceRow) -> None:
        self._problems.setdefault((problem.code, problem.message), (problem, []))[1].extend(rows)

    def decided(self, decision: str, *rows: SourceRow) -> None:
        self._decisions.setdefault(decision, []).extend(rows)

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(
            problem._replace(message=_about(rows, problem.message))
            for problem, rows in self._problems.values()
        )

    def decisions(self) -> tuple[str, ...]:
        return tuple(_about(rows, decision) for decision, rows in self._decisions.items())


def row_numbers(rows: Iterable[SourceRow]) -> str:
    """`rows 2, 5-9`, or `row 3 of Melee`."""
    groups: dict[tuple[str, str], set[int]] = {}
    for row in rows:
        groups.setdefault((row.unit, row.sheet), set()).add(row.number)
    return " and ".join(
        f"{unit}{'s' * (len(numbers) > 1)} {_runs(numbers)}{sheet and f' of {sheet}'}"
        for (unit, sheet), numbers in groups.items()
    )


def shortened(text: str, most: int = 60) -> str:
    """Someone's text, fit to quote in a message."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def _about(rows: list[SourceRow], message: str) -> str:
    return f"{row_numbers(rows)}: {message}" if rows else message


def _runs(numbers: set[int]) -> str:
    parts = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts.append(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run))
    return ", ".join(parts)
