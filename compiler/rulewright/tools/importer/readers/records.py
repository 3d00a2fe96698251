"""JSON and YAML: lists of records, records by name, or lists of rows."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ....diagnostics import error, has_errors
from ....source import Source
from ....syntax.yaml.data_file import DataFile, DataPath
from ....syntax.yaml.reader import read_data
from ..columns import Columns
from ..notes import Notes, shortened
from ..table import Cell, Row, Table, UnreadableFileError
from .grid import cell_of, table_in

_COMMENT_LINE = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
_NEXT_LINE = re.compile(r"(?<=\})(?=[ \t]*+\n\s*+\{)")


def read_records(source: Source, columns: Columns, notes: Notes, *, is_json: bool) -> list[Table]:
    if is_json:
        source = Source(source.path, _COMMENT_LINE.sub("", source.text))
    file, problems = read_data(source)
    if file is None and is_json and _NEXT_LINE.search(source.text):
        # JSON Lines: a record on each line.
        file, _ = read_data(Source(source.path, f"[{_NEXT_LINE.sub(',', source.text)}]"))
        problems = problems if file is None else ()
    if file is None or has_errors(problems):
        raise UnreadableFileError(*problems)
    tables = list(_tables(file, file.data, (), columns, notes))
    if not tables and file.data:
        hint = "it should be a list with a record for each entry"
        raise UnreadableFileError(
            error("import-file", "this file has no table", file.place(), hint)
        )
    return tables


def _tables(
    file: DataFile, data: Any, path: DataPath, columns: Columns, notes: Notes
) -> Iterator[Table]:
    name = ".".join(map(str, path))
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        yield from _table(name, file, [((*path, at), item) for at, item in enumerate(data)])
    elif isinstance(data, list) and data and all(isinstance(item, list) for item in data):
        yield from table_in(name, list(_grid(file, data, path)), columns.recognises)
    elif isinstance(data, dict) and _is_record(data, columns):
        yield from _table(name, file, [(path, data)])
    elif isinstance(data, dict) and any(_is_record(item, columns) for item in data.values()):
        items = [((*path, key), item) for key, item in data.items()]
        yield from _table(name, file, items, columns)
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from _tables(file, item, (*path, key), columns, notes)
    elif path and data not in (None, []):
        notes.decided(f"left out `{shortened(name)}`, which is not a table")


def _is_record(data: Any, columns: Columns) -> bool:
    """Whether it is one entry, rather than something that holds entries."""
    if not isinstance(data, dict):
        return False
    targets = [columns.target(key) for key, item in data.items() if not _holds_records(item)]
    fields = {target.field for target in targets if target}
    return bool(fields & set(columns.kind.fields)) and not (
        any(map(_holds_records, data.values())) and len(fields) < 3
    )


def _holds_records(data: Any) -> bool:
    return isinstance(data, list) and any(isinstance(item, dict) for item in data)


def _table(
    name: str, file: DataFile, items: list[tuple[DataPath, Any]], keyed: Columns | None = None
) -> Iterator[Table]:
    """With `keyed`, each record stands under a key, which names it unless it names itself."""
    headers: dict[str, tuple[int, Cell]] = {}
    rows, skipped = [], []
    for number, (path, record) in enumerate(items, 1):
        place = file.place(path)
        if not isinstance(record, dict):
            row = Row(number, place, {0: _cell(file, record, path)}, "item")
            skipped.append(("which is not a record", row))
            continue
        members = list(_members(file, record, path, ""))
        if keyed is not None:
            targets = (keyed.target(header.text) for header, _ in members)
            role = "id" if any(each and each.field == "name" for each in targets) else "name"
            key = cell_of(str(path[-1]), file.place(path, key=True))
            members.append((key._replace(text=role), key))
        cells: dict[int, Cell] = {}
        for header, cell in members:
            index, _ = headers.setdefault(header.text, (len(headers), header))
            if cell.text:
                cells.setdefault(index, cell)
        if cells:
            rows.append(Row(number, place, cells, "item"))
    if headers:
        yield Table(name, tuple(cell for _, cell in headers.values()), tuple(rows), tuple(skipped))


def _members(
    file: DataFile, record: dict[str, Any], path: DataPath, prefix: str
) -> Iterator[tuple[Cell, Cell]]:
    """Headers and cells. A record within a record gives dotted headers."""
    for key, value in record.items():
        at = (*path, key)
        if isinstance(value, dict) and not _is_reference(value) and prefix in ("", "fields."):
            yield from _members(file, value, at, f"{prefix}{key}.")
        else:
            yield cell_of(prefix + key, file.place(at, key=True)), _cell(file, value, at)


def _grid(file: DataFile, data: list[list[Any]], path: DataPath) -> Iterator[Row]:
    for at, row in enumerate(data):
        cells = {index: _cell(file, item, (*path, at, index)) for index, item in enumerate(row)}
        yield Row(at + 1, file.place((*path, at)), cells)


def _cell(file: DataFile, value: Any, path: DataPath) -> Cell:
    place = file.place(path)
    if isinstance(value, list):
        items = tuple(_cell(file, item, (*path, index)) for index, item in enumerate(value))
        return Cell(", ".join(item.text for item in items), place, items=items)
    return cell_of(_text(value), place, "number" if type(value) in (int, Decimal) else "text")


def _text(value: Any) -> str:
    """A value as a cell would hold it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if not isinstance(value, dict):
        return "" if value is None else str(value).lower() if type(value) is bool else str(value)
    if set(value) == {"flat", "count", "die"}:
        return f"{value['flat']}+{value['count']}{value['die']}"
    if set(value) == {"min", "max"}:
        return f"{_text(value['min'])}..{_text(value['max'])}"
    if _is_reference(value):
        name, rating = value["id"], value["args"]
    elif "name" in value and len(value) <= 2:
        name, rating = value["name"], [item for key, item in value.items() if key != "name"]
    else:
        return f"{{{'; '.join(f'{key}: {_text(item)}' for key, item in value.items())}}}"
    arguments = ", ".join(filter(None, map(_text, rating)))
    return f"{_text(name)} ({arguments})" if arguments else _text(name)


def _is_reference(value: dict[str, Any]) -> bool:
    return set(value) == {"kind", "pack", "id", "args"} and isinstance(value["args"], list)
