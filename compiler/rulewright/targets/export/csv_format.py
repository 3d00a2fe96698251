"""The ruleset as a table for a spreadsheet: a row for each entry, a column for each field."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.shapes import option_for
from ...model.values import Key, Prose, Value
from ...runtime import types
from ...runtime.values import Span
from ...terminal_text import printable
from .literals import Writer
from .selection import parameter_list, selected
from .spellings import Spellings

_IDENTITY = ("kind", "id", "pack", "name")
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    spellings = Spellings(ruleset)

    @cache
    def name_of(key: Key) -> str:
        needs_id = key in ruleset.qualified or spellings.id_is_clearer(key)
        return ruleset.label(key) if needs_id else ruleset[key].name

    entries = selected(ruleset, kind)
    writer = Writer(name_of, is_name=spellings.is_name)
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
        members = ruleset.kinds[entry.kind].all_fields
        cells = [
            _cell(entry.fields[field], members[field], writer) if field in entry.fields else ""
            for field in fields
        ]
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
    """The text of a cell, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def cell_as_text(cell: str) -> str:
    """The text of a cell, without the quotes that `_cell` gave it."""
    with suppress(ValueError):
        if cell.startswith('"') and _needs_quotes(text := str(json.loads(cell))):
            return text
    return cell


def _needs_quotes(text: str) -> bool:
    """Whether reading a cell would change this text."""
    is_plain = text.replace("\n", "").isprintable() and unicodedata.is_normalized("NFC", text)
    return not text or text != text.strip() or not is_plain or cell_as_text(text) != text


def _cell(value: Value, member: types.Member, writer: Writer) -> str:
    type = types.present(member.type)
    if isinstance(value, tuple) and isinstance(type, types.ListOf):
        # An empty cell would stand for the default.
        items = ", ".join(_item(item, type.item, writer) for item in value)
        return items or ("[]" if member.default else "")
    if _is_ambiguous(value, type):
        return writer.value(value)
    text = str(value) if isinstance(value, Span) else writer.unquoted(value)
    if isinstance(value, tuple):
        return ", ".join(_item(item, types.ANY, writer) for item in value)
    return writer.value(value) if isinstance(value, str | Prose) and _needs_quotes(text) else text


def _item(value: Value, type: types.Type, writer: Writer) -> str:
    text = writer.unquoted(value)
    is_plain = not re.search(r'[,;•"()\[\]{}\n]', text) and not _needs_quotes(text)
    return text if is_plain and not _is_ambiguous(value, type) else writer.value(value)


def _is_ambiguous(value: Value, type: types.Type) -> bool:
    """Whether its short form could be read as another of a union's types: `3` for `"3"`."""
    if not isinstance(type, types.OneOf):
        return False
    if isinstance(value, str | Prose):
        text = value if isinstance(value, str) else value.written
        simple = [option for option in type.options if not isinstance(option, types.Record)]
        is_choice = isinstance(option_for(value, type), types.Choice)
        return not is_choice and (len(simple) > 1 or _needs_quotes(text) or text[0] in '"{')
    return isinstance(value, Span | tuple)
