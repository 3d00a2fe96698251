"""Roll tables pasted from a book: `1–3 A cracked lens.`, wrapped anywhere."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ....diagnostics import warning
from ....runtime.values import Span
from ....source import Place, Source
from ..columns import DIE_HEADER, Columns
from ..notes import Notes, shortened
from ..numbers import read_span
from ..parts import has_bands
from ..table import SourceCell, SourceRow, SourceTable
from ..wording import DASHES, Unreadable
from .grid import cell_of
from .pasted import unwrapped_lines

_ROLL = re.compile(
    rf"\s*+(\d{{1,4}}"
    rf"(?:(?: ?[{DASHES}] ?| to )\d{{1,4}}|(?>, \d{{1,4}})++|\+| or (?:less|more|lower|higher))?)"
    rf"(?:[.:)]?\s++(?:[{DASHES}]\s++)?|$)"
)
# A roll that starts a further column. A result does not start in lower case, as `4 credits` does.
_LATER_ROLL = re.compile(
    rf"(?<=\S)([ \t]++)(\d{{1,4}}(?: ?[{DASHES}] ?\d{{1,4}})?)[ \t]++(?=[^\sa-z])"
)
_ABBREVIATION = r"\b(?:[A-Z]|Dr|Mrs?|Ms|St|Mt|Lt|Sgt|Cpl|Capt|Col|Gen|Prof|Mk)\."
_NAME_AND_TEXT = re.compile(
    rf"((?>{_ABBREVIATION}|[^.:\t]){{1,60}}?)(?:[.:]\s+|\t+| [–—] )(\S.*)", re.DOTALL
)


@dataclass
class _RollTable:
    title: SourceCell | None
    rolls: list[SourceCell] = field(default_factory=list)
    results: list[Place] = field(default_factory=list)
    skipped: list[Place] = field(default_factory=list)
    last: int | None = None

    def is_next(self, span: Span) -> bool:
        """On a d66 table, 21 follows 16."""
        if self.last is None:
            return True
        may_skip = self.last % 10 == 6 and self.rolls[0].text.startswith("11")
        return span.min == self.last + 1 or (may_skip and span.min == self.last + 5)

    def add(self, roll: Place, result: Place, span: Span) -> None:
        self.rolls.append(cell_of(roll.text, roll))
        self.results.append(result)
        self.last = span.max


def read_roll_tables(source: Source, columns: Columns, notes: Notes) -> list[SourceTable]:
    """Each result is an entry if the kind has a span. If it has bands, each table is an entry."""
    banded = [name for name, member in columns.kind.fields.items() if has_bands(member.type)]
    if columns.roll_field is None and len(banded) != 1:
        return []
    lines = [Place(source, *m.span()) for m in re.finditer(r"^.*$", source.text, re.MULTILINE)]
    has_header = any(_is_header(line.text) for line in lines)
    if not has_header and columns.required.isdisjoint([columns.roll_field, *banded]):
        return []
    tables = _split(lines, notes)
    if not any(len(table.rolls) > 1 for table in tables):
        return []
    for place in (place for table in tables for place in table.skipped):
        notes.decided(f"left out `{shortened(place.text)}`, which is not a roll", _row(place, {}))
    tables = [_with_later_columns(table, notes) for table in tables if table.rolls]
    if columns.roll_field is not None:
        return [_entries(table, columns.roll_field, n) for n, table in enumerate(tables, 1)]
    return [_one_entry(table, banded[0]) for table in tables]


def _is_header(line: str) -> bool:
    die = DIE_HEADER.match(line.strip())
    rest = line.strip()[die.end() :] if die else "."
    # `2d6 credits.` is the end of a wrapped result.
    return not rest or bool(re.fullmatch(r"\s+[^\W\da-z][^.]*", rest))


def _split(lines: list[Place], notes: Notes) -> list[_RollTable]:
    tables, is_open = [_RollTable(None)], False
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        table, text = tables[-1], line.text.strip()
        is_title = bool(following and _is_header(following.text) and not text.endswith("."))
        roll = _ROLL.match(line.source.text, line.start, line.end)
        span = _span(roll[1]) if roll else None
        if not text:
            is_open = False
        elif roll and span and (not is_open or table.is_next(span)):
            if not table.is_next(span):
                message = f"read `{shortened(text)}` as a roll, though it is not the next one"
                hint = "if it is a page number or other text, delete it"
                notes.report(warning("import-guess", message, line, hint), _row(line, {}))
            table.add(Place(line.source, *roll.span(1)), line._replace(start=roll.end()), span)
            is_open = True
        elif is_title or _is_header(text):
            if is_title or table.rolls:
                tables.append(_RollTable(cell_of(text, line) if is_title else None))
            is_open = False
        elif is_open:
            table.results[-1] = table.results[-1]._replace(end=line.end)
            if span:
                message = f"read `{shortened(text)}` as more of the result above it"
                hint = "its number is not the next roll; if it is a roll, put a blank line above it"
                notes.report(warning("import-guess", message, line, hint), _row(line, {}))
        else:
            table.skipped.append(line)
    return tables


def _with_later_columns(table: _RollTable, notes: Notes) -> _RollTable:
    """In a table that is printed in several columns, a line holds a result from each."""
    start = 0
    while table.last is not None:
        wider = replace(table, rolls=list(table.rolls), results=list(table.results))
        gaps = [_split_result(wider, index) for index in range(start, len(table.results))]
        if not gaps[0] or sum(map(bool, gaps)) < 2:
            break
        roll = wider.rolls[len(table.rolls)]
        message, row = f"read `{roll.text}` as the start of another column", _row(roll.place, {})
        if " " in gaps:
            hint = "if it is part of the result before it, import the table as CSV"
            notes.report(warning("import-guess", message, roll.place, hint), row)
        else:
            notes.decided(message, row)
        start, table = len(table.results), wider
    return table


def _split_result(table: _RollTable, index: int) -> str:
    """If this result holds the table's next roll, split it there, and return the gap before it."""
    source, start, end = table.results[index]
    for roll in _LATER_ROLL.finditer(source.text, start, end):
        if (span := _span(roll[2])) and table.is_next(span):
            table.results[index] = Place(source, start, roll.start())
            table.add(Place(source, *roll.span(2)), Place(source, roll.end(), end), span)
            return roll[1]
    return ""


def _span(text: str) -> Span | None:
    with suppress(Unreadable):
        return read_span(text, lambda doubt: None)
    return None


def _entries(table: _RollTable, field: str, number: int) -> SourceTable:
    """`Name: more` and `Name. More` give the entry a name and a text."""
    rows = []
    for roll, place in zip(table.rolls, table.results, strict=True):
        parts = _NAME_AND_TEXT.fullmatch(place.text.strip())
        texts = (parts[1], parts[2]) if parts else (place.text.strip().removesuffix("."),)
        cells = [roll, *(cell_of(unwrapped_lines(text), place) for text in texts)]
        whole = roll.place._replace(end=place.end)
        rows.append(_row(whole, {i: cell for i, cell in enumerate(cells) if cell.text}))
    headers = tuple(SourceCell(name, table.rolls[0].place) for name in (field, "name", "text"))
    return SourceTable(table.title.text if table.title else f"table {number}", headers, tuple(rows))


def _one_entry(table: _RollTable, field: str) -> SourceTable:
    first = table.title or SourceCell("", table.rolls[0].place)
    headers = [
        SourceCell("name", first.place),
        *(r._replace(text=f"{field}.{r.text}") for r in table.rolls),
    ]
    cells = [first, *(cell_of(unwrapped_lines(place.text), place) for place in table.results)]
    row = _row(first.place, {index: cell for index, cell in enumerate(cells) if cell.text})
    return SourceTable(first.text, tuple(headers), (row,))


def _row(place: Place, cells: dict[int, SourceCell]) -> SourceRow:
    return SourceRow(place.source.position(place.start)[0], place, cells, "line")
