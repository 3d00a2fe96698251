"""What every reader gives, whatever the file's format."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from ...diagnostics import Diagnostic
from ...source import Place

Recogniser: TypeAlias = Callable[[str], bool]
"""Whether a column header means something for the kind being imported."""


class SourceCell(NamedTuple):
    text: str
    place: Place
    stored_as: Literal["text", "number", "date", "flags"] = "text"
    """A stored number has no doubtful separators. Flags are names that are each on or off."""
    items: tuple["SourceCell", ...] | None = None
    """If the file stores it as a list."""


class SourceRow(NamedTuple):
    number: int
    place: Place
    cells: Mapping[int, SourceCell]
    """By the index of their header. Empty cells are absent."""
    unit: Literal["row", "item", "line"] = "row"
    sheet: str = ""
    """Its table's name, if the file has several."""
    fault: Diagnostic | None = None
    """Why its cells cannot be trusted."""
    inherited: frozenset[int] = frozenset()
    """For a record nested in another, the cells that come from the outer one."""
    variant: int = 0
    """Its number among the records nested in that one."""

    @property
    def is_garbled(self) -> bool:
        return self.fault is not None and self.fault.severity == "error"


class SourceTable(NamedTuple):
    name: str
    headers: tuple[SourceCell, ...]
    rows: tuple[SourceRow, ...]
    skipped: tuple[tuple[str, SourceRow], ...] = ()
    """Rows that hold no data, such as a title, each after the reason."""
    variant_keys: tuple[str, ...] = ()
    """The keys under which records are nested. They start the headers of those records."""
    has_typed_rows: bool = False
    """Whether the format says that rows with different `type`s are different kinds of thing."""

    def own_key(self, header: str) -> str:
        """A nested record's header, as that record itself has it."""
        key = next((key for key in self.variant_keys if header.startswith(f"{key}.")), None)
        return header if key is None else header[len(key) + 1 :]


class UnreadableFileError(Exception):
    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(diagnostics[0].message)
        self.diagnostics = diagnostics
