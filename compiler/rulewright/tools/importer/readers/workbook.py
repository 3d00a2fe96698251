"""Excel workbooks. Messages show a sheet as lines of cells, with the sheet's own row numbers."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from html import unescape
from typing import Any, Literal, NamedTuple

from ....diagnostics import Diagnostic, error, warning
from ....runtime.limits import SOURCE_BYTES
from ....source import Place, Source
from ..notes import Notes, shortened
from ..numbers import MONTHS
from ..table import Recogniser, SourceRow, SourceTable, UnreadableFileError
from .grid import cell_of, tables_in

_UNPACKED_BYTES = 4 * SOURCE_BYTES
_MERGED = re.compile(r'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_HIDDEN_ROW = re.compile(r'<row (?=[^<>]*hidden="(?:1|true)")[^<>]*?\br="(\d+)"')
_CALCULATE_ON_LOAD = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
# openpyxl's read-only sheets give the styles of shared text, but not of text within the cell.
_INLINE_TEXT = re.compile(r'<c r="([A-Z]{1,3})(\d+)"[^<>]*+><is>((?>[^<]++|<(?!/is>|is>))*+)')
_STRUCK_RUN = re.compile(
    r'<strike(?: val="(?:1|true)")? ?/>(?:<[^<>]*/>){0,20}</rPr><t[^<>]*>([^<]*)'
)
_FORMAT_TEXT = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_SAVE_AGAIN = "open it in a spreadsheet, and save it as .xlsx or CSV without a password"


class _Stored(NamedTuple):
    text: str
    stored_as: Literal["text", "number", "date"] = "text"
    is_uncomputed: bool = False
    struck_out: str = ""
    """The part of the text that is struck out."""


class _Sheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: dict[int, dict[int, _Stored]]
    hidden_rows: set[int]


def read_workbook(
    path: str, data: bytes, recognises: Recogniser, notes: Notes
) -> list[SourceTable]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            sheets = list(_sheets(path, data))
    except UnreadableFileError:
        raise
    # openpyxl has no exception of its own: damage surfaces from zip, zlib, XML or its own code.
    except Exception:
        message = "this is not an .xlsx workbook, or it is damaged or locked"
        raise _refusal(path, message, _SAVE_AGAIN) from None
    tables = []
    for sheet in sheets:
        grid = list(_grid(f"{path} [{sheet.name}]", sheet))
        if sheet.is_hidden and grid:
            message, hint = f"left out the hidden sheet `{sheet.name}`", "to read it, unhide it"
            notes.report(warning("import-file", message, grid[0].place, hint))
        else:
            tables += tables_in(sheet.name, grid, recognises)
    return tables


def _sheets(path: str, data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
            message = f"this workbook unpacks to more than {_UNPACKED_BYTES // 2**20} MB"
            raise _refusal(path, message, "copy the table to a new workbook")
        layouts = _layouts(archive)
        books = (name for name in archive.namelist() if name.endswith("/workbook.xml"))
        awaits_calculation = any(_CALCULATE_ON_LOAD.search(archive.read(name)) for name in books)
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, rich_text=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
        yield _sheet(sheet, twin, layouts, awaits_calculation)


def _layouts(archive: zipfile.ZipFile) -> dict[str, bytes]:
    return {name: archive.read(name) for name in archive.namelist() if "worksheets/" in name}


def _sheet(sheet: Any, twin: Any, layouts: dict[str, bytes], awaits_calculation: bool) -> _Sheet:
    from openpyxl.utils import range_boundaries

    # Some programs record the sheet's size wrongly, which would cut rows off.
    sheet.reset_dimensions()
    twin.reset_dimensions()
    rows: dict[int, dict[int, _Stored]] = {}
    for number, (cells, written) in enumerate(zip(sheet.rows, twin.rows, strict=True), 1):
        for index, (cell, formula) in enumerate(zip(cells, written, strict=True)):
            is_missing = cell.value is None and cell.data_type not in ("s", "str")
            # A program that cannot calculate saves 0, and asks the spreadsheet to do it.
            if formula.data_type == "f" and (
                is_missing or (awaits_calculation and cell.value == 0)
            ):
                rows.setdefault(number, {})[index] = _Stored(str(formula.value), is_uncomputed=True)
            elif cell.value is not None:
                rows.setdefault(number, {})[index] = _stored(cell)
    # Read-only sheets keep neither merged cells nor hidden rows, but bound the memory used.
    layout = layouts.get(sheet._worksheet_path, b"").decode(errors="replace")
    for merged in _MERGED.findall(layout):
        left, top, _, bottom = (end or 0 for end in range_boundaries(merged))
        if (shared := rows.get(top, {}).get(left - 1)) is not None:
            for number in filter(rows.__contains__, range(top + 1, min(bottom, max(rows)) + 1)):
                rows[number][left - 1] = shared
    for column, number, inline in _INLINE_TEXT.findall(layout) if "<strike" in layout else ():
        stored = rows.get(int(number), {})
        index = (range_boundaries(f"{column}{number}")[0] or 1) - 1
        if index in stored and (runs := _STRUCK_RUN.findall(inline)):
            stored[index] = stored[index]._replace(struck_out=unescape(" ".join(runs)))
    hidden = set(map(int, _HIDDEN_ROW.findall(layout)))
    return _Sheet(sheet.title, sheet.sheet_state != "visible", rows, hidden)


def _stored(cell: Any) -> _Stored:
    value = cell.value
    struck_out = str(value) if cell.font and cell.font.strike else ""
    if isinstance(value, list):  # Text whose parts have their own fonts.
        runs = (run for run in value if not isinstance(run, str) and run.font.strike)
        struck_out = " ".join(run.text for run in runs) or struck_out
    if isinstance(value, datetime.date):
        # A format such as `mmm-yy` shows that `1-40` was typed, and taken for January 1940.
        has_day = "d" in cell.number_format.lower() or value.day > 1
        text = f"{value:%Y-%m-%d}" if has_day else f"{MONTHS[value.month - 1].title()}-{value:%y}"
        return _Stored(text, "date")
    if isinstance(value, datetime.time | datetime.timedelta):
        return _Stored(str(value), "date")
    if type(value) in (int, float):
        # Spreadsheets keep 15 digits; any more are the noise of binary fractions.
        number = Decimal(f"{value:.15g}")
        codes = _FORMAT_TEXT.sub("", cell.number_format)
        text = f"{number * 100:f}%" if "%" in codes else f"{number:f}"
        # Percentile tables are formatted to show 0 as `00`.
        text = "00" if codes == "00" and not number else text
        return _Stored(text, "number", struck_out=struck_out)
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value))
    return _Stored(text, struck_out=struck_out)


def _grid(path: str, sheet: _Sheet) -> Iterator[SourceRow]:
    lines: list[str] = []
    spans: dict[tuple[int, int], tuple[int, int]] = {}
    for number, cells in sheet.rows.items():
        lines += [""] * (number - len(lines))
        for index in sorted(cells):
            start = len(lines[-1]) + 3 * bool(lines[-1])
            lines[-1] += " | " * bool(lines[-1]) + " ".join(cells[index].text.split())
            spans[number, index] = start, len(lines[-1])
    source = Source(path, "\n".join(lines))
    for number, cells in sheet.rows.items():
        start = source.offset(number, 1)
        places = {
            i: Place(source, *(start + end for end in spans[number, i])) for i in sorted(cells)
        }
        place = Place(source, start, start + len(lines[number - 1]))
        found = {i: cell_of(cells[i].text, at, cells[i].stored_as) for i, at in places.items()}
        yield SourceRow(number, place, found, fault=_fault(sheet, number, place))


def _fault(sheet: _Sheet, number: int, place: Place) -> Diagnostic | None:
    cells = sheet.rows[number].values()
    if formula := next((cell.text for cell in cells if cell.is_uncomputed), None):
        message = f"the formula `{shortened(formula)}` was never calculated"
        hint = "open the workbook in a spreadsheet, recalculate it and save it"
        return error("import-row", message, place, hint)
    hint = "to leave it out, `ignore` it under `rows` in a mapping file"
    if number in sheet.hidden_rows:
        return warning("import-row", "imported though it is hidden", place, hint)
    if struck_out := [cell.struck_out.strip(" ,;") for cell in cells if cell.struck_out.strip()]:
        message = f"imported `{shortened(' '.join(struck_out))}`, though it is struck out"
        hint = "if it no longer applies, delete it, or correct the row in a mapping file"
        return warning("import-row", message, place, hint)
    return None


def _refusal(path: str, message: str, hint: str) -> UnreadableFileError:
    return UnreadableFileError(error("import-file", message, Place(Source(path, "")), hint))
