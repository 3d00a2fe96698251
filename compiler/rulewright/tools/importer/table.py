"""What every reader gives, whatever the file's format."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from ...diagnostics import Diagnostic
from ...source import Place

Recogniser: TypeAlias = Callable[[str], bool]
"""Whether a column header means something for the kind being imported."""


class Cell(NamedTuple):
    text: str
    place: Place
    stored_as: Literal["text", "number", "date"] = "text"
    """A number that the file stores as one has no doubtful separators."""
    items: tuple["Cell", ...] | None = None
    """If the file stores it as a list."""


class Row(NamedTuple):
    number: int
    place: Place
    cells: Mapping[int, Cell]
    """By the index of their header. Empty cells are absent."""
    unit: Literal["row", "item", "line"] = "row"
    sheet: str = ""
    """Its table's name, if the file has several."""
    fault: Diagnostic | None = None
    """Why its cells cannot be trusted."""

    @property
    def is_garbled(self) -> bool:
        return self.fault is not None and self.fault.severity == "error"


class Table(NamedTuple):
    name: str
    headers: tuple[Cell, ...]
    rows: tuple[Row, ...]
    skipped: tuple[tuple[str, Row], ...] = ()
    """Rows that hold no data, such as a title, each after the reason."""


class UnreadableFileError(Exception):
    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(diagnostics[0].message)
        self.diagnostics = diagnostics
