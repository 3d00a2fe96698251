"""Finding the table in a grid of cells that may also hold titles, gaps and repeated headers."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from ....diagnostics import error, warning
from ....source import Place
from ....syntax.decoding import clean
from ....targets.export.csv_format import without_apostrophe
from ..table import Cell, Recogniser, Row, SourceTable
from ..wording import loose

_HEADER_WITHIN = 50
_CONTROLS = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]|[\xad\u200e\u200f]"
)
# What PDF viewers copy for a hyphen at the end of a line.
_PDF_HYPHEN = re.compile("[\x02\ufffe]\\s*")
_BREAKS = re.compile("[\x0b\x0c\x85\u2028\u2029]")


def cell_of(text: str, place: Place, stored_as: Literal["text", "number", "date"] = "text") -> Cell:
    """A cell without its invisible parts: colour codes, padding, a formula's apostrophe."""
    if not (text.isascii() and text.isprintable()):
        text = _PDF_HYPHEN.sub("-", text)
        text = clean(_CONTROLS.sub("", _BREAKS.sub("\n", text)))
    text = text.strip()
    # `="3-5"` is how some programs keep a spreadsheet from making a date of it.
    if len(text) > 2 and text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        text = text[2:-1]
    return Cell(without_apostrophe(text), place, stored_as)


def recognised_headers(cells: Iterable[Cell], recognises: Recogniser) -> int:
    return len({cell.text for cell in cells if 0 < len(cell.text) < 100 and recognises(cell.text)})


def table_in(
    name: str, grid: Sequence[Row], recognises: Recogniser, *, ragged: bool = True
) -> list[SourceTable]:
    """The grid's table, if it has one. Its rows hold their empty cells too.

    Unless it is `ragged`, a row with fewer cells than the header has lost a separator.
    """
    rows = [row for row in grid if any(cell.text for cell in row.cells.values())]
    if not rows:
        return []
    top = rows[:_HEADER_WITHIN]
    scores = [recognised_headers(row.cells.values(), recognises) for row in top]
    if max(scores) < 2:
        # No header is known, so take the first row that is at least half as full as any.
        counts = [len(_filled(row).cells) for row in top]
        scores = [2 * count > max(counts) for count in counts]
    start = scores.index(max(scores))
    header, last = rows[start], start
    for first in (start - 1, start):
        if 0 <= first < len(rows) - 1 and not any(
            c.text.isdigit() for c in rows[first + 1].cells.values()
        ):
            joined = joined_headers(rows[first], rows[first + 1], recognises)
            if _known(joined, recognises) > max(_known(header, recognises), 1):
                header, start, last = joined, first, first + 1
                break
    width = max(_filled(header).cells) + 1
    spellings = [_spelling(row) for row in rows[start : last + 1]]
    skipped = [("which is above the header", _filled(row)) for row in rows[:start]]
    data = []
    for row in rows[last + 1 :]:
        filled = _filled(row)
        if any(_repeats(_spelling(row), each) for each in spellings):
            skipped.append(("which repeats the header", filled))
        else:
            data.append(filled if ragged or row.fault else _counted(row, width, len(header.cells)))
    columns = max([width, *(max(row.cells) + 1 for row in data)])
    headers = (_header(header, index) for index in range(columns))
    return [SourceTable(name, tuple(headers), tuple(data), tuple(skipped))]


def joined_headers(upper: Row, lower: Row, recognises: Recogniser) -> Row:
    """One header from two: `Soak`, spanning `Head` and `Torso`, gives `Soak Head`, `Soak Torso`."""
    cells, above = {}, ""
    for index in sorted({*upper.cells, *lower.cells}):
        top, bottom = (row.cells.get(index, Cell("", row.place)) for row in (upper, lower))
        above = top.text or above
        if bottom.text in ("", "^", top.text):
            cells[index] = top
        else:
            both = f"{above} {bottom.text}".strip()
            stands_alone = not recognises(both) and recognises(bottom.text)
            cells[index] = bottom if stands_alone else bottom._replace(text=both)
    return lower._replace(cells=cells)


def _known(row: Row, recognises: Recogniser) -> int:
    return recognised_headers(row.cells.values(), recognises)


def _spelling(row: Row) -> list[str]:
    return [loose(cell.text) for cell in row.cells.values() if cell.text]


def _repeats(row: list[str], header: list[str]) -> bool:
    """A repeated header may have a cell or two that were scanned or typed differently."""
    same = sum(cell == other for cell, other in zip(row, header, strict=False))
    return row == header or same > max(2, 2 * len(header) // 3)


def _header(row: Row, index: int) -> Cell:
    cell = row.cells.get(index, Cell("", row.place))
    return cell._replace(text=" ".join(cell.text.split()) or f"column {index + 1}")


def _filled(row: Row) -> Row:
    return row._replace(cells={index: cell for index, cell in row.cells.items() if cell.text})


def _counted(row: Row, named: int, all_columns: int) -> Row:
    filled = _filled(row)
    if len(row.cells) > all_columns and max(filled.cells) >= named:
        message = "there are more cells than the header has"
        hint = "put quotes around a value that holds the separator"
        return filled._replace(fault=error("import-row", message, row.place, hint))
    if 1 < len(row.cells) < named:
        message = "there are fewer cells than the header has; took the last ones as empty"
        hint = "check that the row is whole, and that no separator is missing"
        return filled._replace(fault=warning("import-row", message, row.place, hint))
    return filled
