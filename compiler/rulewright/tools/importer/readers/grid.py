"""Finding the tables in a grid of cells that may also hold titles, gaps and repeated headers."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ....diagnostics import error, warning
from ....runtime.spelling import closest
from ....source import Place
from ....syntax.decoding import clean
from ....targets.export.csv_format import without_apostrophe
from ..table import Recogniser, SourceCell, SourceRow, SourceTable
from ..wording import loose

_HEADER_WITHIN = 50
_CONTROLS = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]|[\xad\u200e\u200f]"
)
# What PDF viewers copy for a hyphen at the end of a line.
_PDF_HYPHEN = re.compile("[\x02\ufffe]\\s*")
_BREAKS = re.compile("[\x0b\x0c\x85\u2028\u2029]")


def cell_of(
    text: str, place: Place, stored_as: Literal["text", "number", "date"] = "text"
) -> SourceCell:
    """A cell without its invisible parts: colour codes, padding, a formula's apostrophe."""
    if not (text.isascii() and text.isprintable()):
        text = _PDF_HYPHEN.sub("-", text)
        text = clean(_CONTROLS.sub("", _BREAKS.sub("\n", text)))
    text = text.strip()
    # `="3-5"` is how some programs keep a spreadsheet from making a date of it.
    if len(text) > 2 and text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        text = text[2:-1]
    return SourceCell(without_apostrophe(text), place, stored_as)


def recognised_headers(cells: Iterable[SourceCell], recognises: Recogniser) -> int:
    return len({cell.text for cell in cells if 0 < len(cell.text) < 100 and recognises(cell.text)})


class _HeaderRows(NamedTuple):
    """A header, and the indexes of the first and the last row that it is written in."""

    joined: SourceRow
    first: int
    last: int


def tables_in(
    name: str, grid: Sequence[SourceRow], recognises: Recogniser, *, escape_hint: str | None = None
) -> list[SourceTable]:
    """The grid's table, and one more wherever the header returns with other columns.

    The grid's rows hold their empty cells too. If separators divide them, `escape_hint` says how to
    write one within a cell, and each row must have as many cells as the header.
    """
    rows = [row for row in grid if any(cell.text for cell in row.cells.values())]
    if not rows:
        return []
    header = _header_at(rows, _first_header(rows[:_HEADER_WITHIN], recognises), recognises)
    skipped = [("which is above the header", _filled(row)) for row in rows[: header.first]]
    data: list[SourceRow] = []
    tables = []
    for index, row in enumerate(rows):
        if index <= header.last:
            continue
        alike = [each for each in rows[header.first : header.last + 1] if _is_like(row, each)]
        if not alike:
            data.append(row)
        elif any(_repeats(row, each, recognises) for each in alike):
            skipped.append(("which repeats the header", _filled(row)))
        else:
            earlier, header = header.joined, _header_at(rows, index, recognises)
            data = [each for each in data if each is not rows[header.first]]
            tables.append(_table(name, earlier, data, skipped, escape_hint))
            header = header._replace(joined=_with_first_of(earlier, header.joined, recognises))
            data, skipped = [], []
    return [*tables, _table(name, header.joined, data, skipped, escape_hint)]


def _first_header(rows: Sequence[SourceRow], recognises: Recogniser) -> int:
    scores = [_known(row, recognises) for row in rows]
    if max(scores) < 2:
        # No header is known, so take the first row that is at least half as full as any.
        counts = [len(_filled(row).cells) for row in rows]
        scores = [2 * count > max(counts) for count in counts]
    best = rows[scores.index(max(scores))]
    return next(index for index, row in enumerate(rows) if _is_like(row, best))


def _header_at(rows: Sequence[SourceRow], index: int, recognises: Recogniser) -> _HeaderRows:
    """That row, joined with the one above or below it if more of its columns are then known."""
    alone = max(_known(rows[index], recognises), 1)
    for first in (index - 1, index):
        if 0 <= first < len(rows) - 1 and not any(
            cell.text.isdigit() for cell in rows[first + 1].cells.values()
        ):
            joined = joined_headers(rows[first], rows[first + 1], recognises)
            if _known(joined, recognises) > alone:
                return _HeaderRows(joined, first, first + 1)
    return _HeaderRows(rows[index], index, index)


def _table(
    name: str,
    header: SourceRow,
    rows: Sequence[SourceRow],
    skipped: Sequence[tuple[str, SourceRow]],
    escape_hint: str | None,
) -> SourceTable:
    width = max(_filled(header).cells) + 1
    data = [
        _counted(row, width, len(header.cells), escape_hint)
        if escape_hint and not row.fault
        else _filled(row)
        for row in rows
    ]
    columns = max([width, *(max(row.cells) + 1 for row in data)])
    headers = (_header(header, index) for index in range(columns))
    return _in_one_column(SourceTable(name, tuple(headers), tuple(data), tuple(skipped)))


def _in_one_column(table: SourceTable) -> SourceTable:
    """A long table may be set side by side with itself: `d6, Item, d6, Item`."""
    used = {index for row in table.rows for index in row.cells}
    indexes = [i for i, h in enumerate(table.headers) if i in used or h.text != _untitled(i)]
    words = [loose(table.headers[index].text) for index in indexes]
    width = len(set(words))
    if not 1 < width < len(words) or words != words[:width] * (len(words) // width):
        return table
    rows = []
    for start in range(0, len(indexes), width):
        part = list(enumerate(indexes[start : start + width]))
        for row in table.rows:
            if cells := {at: row.cells[index] for at, index in part if index in row.cells}:
                rows.append(row._replace(cells=cells))
    headers = tuple(table.headers[index] for index in indexes[:width])
    return table._replace(headers=headers, rows=tuple(rows))


def joined_headers(upper: SourceRow, lower: SourceRow, recognises: Recogniser) -> SourceRow:
    """One header from two: `Soak`, spanning `Head` and `Torso`, gives `Soak Head`, `Soak Torso`."""
    cells, above = {}, ""
    for index in sorted({*upper.cells, *lower.cells}):
        top, bottom = (row.cells.get(index, SourceCell("", row.place)) for row in (upper, lower))
        above = top.text or above
        if bottom.text in ("", "^", top.text):
            cells[index] = top
        else:
            both = f"{above} {bottom.text}".strip()
            stands_alone = not recognises(both) and recognises(bottom.text)
            cells[index] = bottom if stands_alone else bottom._replace(text=both)
    return lower._replace(cells=cells)


def _known(row: SourceRow, recognises: Recogniser) -> int:
    return recognised_headers(row.cells.values(), recognises)


def _spelling(row: SourceRow) -> list[str]:
    return [loose(cell.text) for cell in row.cells.values() if cell.text]


def _is_like(row: SourceRow, header: SourceRow) -> bool:
    """Whether the row is a header too, since it has many of this one's words."""
    words, known = _spelling(row), _spelling(header)
    shared = {word for word in {*words} & {*known} if re.search(r"[^\W\d]", word)}
    return words == known or len(shared) >= max(2, min(3, len(known) - 1), len(words) // 2)


def _repeats(row: SourceRow, header: SourceRow, recognises: Recogniser) -> bool:
    """Whether it names the same columns. A word may have been scanned or typed differently."""
    for index, cell in _with_first_of(header, _filled(row), recognises).cells.items():
        before = header.cells[index].text if index in header.cells else ""
        is_misspelt = not recognises(cell.text) and closest(cell.text, [before])
        if loose(cell.text) != loose(before) and not is_misspelt:
            return False
    return True


def _with_first_of(earlier: SourceRow, header: SourceRow, recognises: Recogniser) -> SourceRow:
    """A section's title, such as `Pistols`, may stand in place of its first header."""
    index, first = min(_filled(earlier).cells.items())
    if index in header.cells and not recognises(header.cells[index].text):
        return header._replace(cells={**header.cells, index: first})
    return header


def _header(row: SourceRow, index: int) -> SourceCell:
    cell = row.cells.get(index, SourceCell("", row.place))
    return cell._replace(text=" ".join(cell.text.split()) or _untitled(index))


def _untitled(index: int) -> str:
    return f"column {index + 1}"


def _filled(row: SourceRow) -> SourceRow:
    return row._replace(cells={index: cell for index, cell in row.cells.items() if cell.text})


def _counted(row: SourceRow, named: int, all_columns: int, escape_hint: str) -> SourceRow:
    filled = _filled(row)
    if len(row.cells) > all_columns and max(filled.cells) >= named:
        message = "there are more cells than the header has"
        return filled._replace(fault=error("import-row", message, row.place, escape_hint))
    if 1 < len(row.cells) < named:
        message = "there are fewer cells than the header has; took the last ones as empty"
        hint = "check that the row is whole, and that no separator is missing"
        return filled._replace(fault=warning("import-row", message, row.place, hint))
    return filled
