"""The ruleset as a table for a spreadsheet: a row for each entry, a column for each field."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import Key, Value
from ...runtime.values import Span
from ...terminal_text import printable
from .literals import Writer
from .selection import parameter_list, selected

_IDENTITY = ("kind", "id", "pack", "name")
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    def name_of(key: Key) -> str:
        return ruleset.label(key) if key in ruleset.qualified else ruleset[key].name

    entries = selected(ruleset, kind)
    writer = Writer(name_of)
    used = {(entry.kind, field) for entry in entries for field in entry.fields}
    fields = dict.fromkeys(
        field
        for each in ruleset.kinds.values()
        for field in each.all_fields
        if (each.name, field) in used
    )
    has_code = any(entry.parameters or entry.effects for entry in entries)
    extra = ("parameters", "effects") if has_code else ()
    headers = [f"fields.{field}" if field in _IDENTITY + extra else field for field in fields]

    def row(entry: Entry) -> list[str]:
        cells = [_cell(entry.fields.get(field, ""), writer) for field in fields]
        if has_code:
            cells += [parameter_list(entry), "\n".join(effect.text for effect in entry.effects)]
        return [entry.kind, entry.id, entry.pack, entry.name, *cells]

    yield from csv_lines([[*_IDENTITY, *headers, *extra]])
    yield from csv_lines(map(row, entries))


def csv_lines(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    """Rows in which no cell can run as a formula."""
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow(_as_text(printable(cell)) for cell in row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def without_apostrophe(cell: str) -> str:
    """The text of a cell, less the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _cell(value: Value, writer: Writer) -> str:
    if isinstance(value, tuple):
        return ", ".join(_item(item, writer) for item in value)
    return str(value) if isinstance(value, Span) else writer.unquoted(value)


def _item(value: Value, writer: Writer) -> str:
    text = writer.unquoted(value)
    return writer.value(value) if re.search(r'[,;"()\[\]\n]', text) else text
