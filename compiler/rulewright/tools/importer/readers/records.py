"""JSON and YAML: lists of records, records by name, or lists of rows."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ....diagnostics import error, has_errors
from ....source import Source
from ....syntax.yaml.data_file import DataFile, DataPath
from ....syntax.yaml.reader import read_data
from ..columns import Columns
from ..mapping import VARIANTS, endings
from ..notes import Notes, shortened
from ..table import SourceCell, SourceRow, SourceTable, UnreadableFileError
from . import foundry
from .grid import cell_of, tables_in
from .json_text import read_json
from .nested import members, value_cell

# JSON has no comments, but files that people edit do. Only those that start a line are known.
_COMMENT = re.compile(r"^[ \t]*+(?://.*|/\*(?>(?!/\*|\*/)[\s\S])*+\*/)", re.MULTILINE)
# YAML's comments may stand above records. A Markdown heading looks the same, but no record follows.
_HASH_COMMENTS = re.compile(r'\A(?>\s*+#.*+)++(?=\s*+(?:\[\s*+)?\{\s*+")')
_JSON = re.compile(r'\s*(\[\s*[\[{"\]]|\{\s*["}])')
_NEXT_LINE = re.compile(r"(?<=\})(?=[ \t]*+\n\s*+\{)")


def looks_like_json(text: str) -> bool:
    return _JSON.match(_without_comments(text)) is not None


def _without_comments(text: str) -> str:
    for pattern in (_COMMENT, _HASH_COMMENTS):
        text = pattern.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return text


def read_records(
    source: Source, columns: Columns, notes: Notes, *, is_json: bool
) -> list[SourceTable]:
    if is_json:
        source = Source(source.path, _without_comments(source.text))
    file = (read_json(source) if is_json else None) or _read_as_yaml(source, is_json)
    tables = list(_tables(file, file.data, (), columns, notes))
    if not tables and file.data:
        hint = "it should be a list with a record for each entry"
        raise UnreadableFileError(
            error("import-file", "this file has no table", file.place(), hint)
        )
    return tables


def _read_as_yaml(source: Source, is_json: bool) -> DataFile:
    """YAML is more lenient than JSON, and its reader says what is wrong."""
    file, problems = read_data(source)
    if file is None and is_json and _NEXT_LINE.search(source.text):
        # JSON Lines: a record on each line.
        file, problems = read_data(Source(source.path, f"[{_NEXT_LINE.sub(',', source.text)}]"))
    if file is None or has_errors(problems):
        raise UnreadableFileError(*problems)
    return file


def _tables(
    file: DataFile, data: Any, path: DataPath, columns: Columns, notes: Notes
) -> Iterator[SourceTable]:
    name = ".".join(map(str, path))
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        items = [((*path, at), item) for at, item in enumerate(data)]
        yield from _TableBuilder(file, columns, notes).tables(name, items)
    elif isinstance(data, list) and data and all(isinstance(item, list) for item in data):
        yield from tables_in(name, list(_grid(file, data, path)), columns.recognises)
    elif isinstance(data, dict) and _is_record(file, data, columns):
        yield from _TableBuilder(file, columns, notes).tables(name, [(path, data)])
    elif isinstance(data, dict) and _holds_named_records(file, data, columns):
        items = [((*path, key), item) for key, item in data.items()]
        yield from _TableBuilder(file, columns, notes, keyed=True).tables(name, items)
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from _tables(file, item, (*path, key), columns, notes)
    elif path and data not in (None, []):
        notes.decided(f"left out `{shortened(name)}`, which is not a table")


def _is_record(file: DataFile, data: Any, columns: Columns) -> bool:
    """Whether it is one entry, rather than something that holds entries."""
    if not isinstance(data, dict):
        return False
    if foundry.is_document(data):
        return True
    plain = {key: item for key, item in data.items() if not _holds_records(item)}
    fields = {target.field for key in plain if (target := columns.target(key))}
    if "name" in fields and not isinstance(data.get("name", {}), dict):
        fields |= _fields_in(file, plain, columns)
    return bool(fields & set(columns.kind.fields)) and (len(plain) == len(data) or len(fields) > 2)


def _holds_named_records(file: DataFile, data: dict[str, Any], columns: Columns) -> bool:
    """Whether its keys name entries. Each entry may keep its fields under one key, like `stats`."""
    if any(_is_record(file, item, columns) for item in data.values()):
        return True
    inner = [
        tuple(key for key, each in item.items() if _is_record(file, each, columns))
        for item in data.values()
        if isinstance(item, dict)
    ]
    is_shared = len(set(inner)) == 1 == len(inner[0]) if inner else False
    return is_shared and (len(inner) > 1 or inner[0][0] in ("data", "system", "stats"))


def _holds_records(data: Any) -> bool:
    return isinstance(data, list) and any(isinstance(item, dict) for item in data)


def _fields_in(file: DataFile, record: dict[str, Any], columns: Columns, key: str = "") -> set[str]:
    headers = (header.text for header, _ in members(file, record, (), columns, key and f"{key}."))
    return {target.field for header in headers if (target := columns.target(header))}


def _variant_keys(file: DataFile, records: list[dict[str, Any]], columns: Columns) -> list[str]:
    """The keys whose lists hold entries, such as the loadouts of a unit.

    Unless the mapping names the key, those records must give a field that the outer ones need.
    """
    keys = dict.fromkeys(key for each in records for key in each if _holds_records(each[key]))
    targets = {key: columns.target(key) for key in keys}
    if named := [key for key, target in targets.items() if target and target.special == VARIANTS]:
        return named
    # A key such as `weapons` is a header for names when the kind is `weapon`.
    free = [key for key, target in targets.items() if not target or target.field == "name"]
    missing = set(columns.required if free else ())
    for record in records:
        if missing:
            outer = {key: item for key, item in record.items() if key not in keys}
            missing -= _fields_in(file, outer, columns)
    return [
        key
        for key in free
        if missing
        and any(
            missing & _fields_in(file, item, columns, key)
            for record in records
            if _holds_records(record.get(key))
            for item in record[key]
            if isinstance(item, dict)
        )
    ]


class _TableBuilder:
    """Makes a row of each record, or of each record that is nested in it."""

    def __init__(
        self, file: DataFile, columns: Columns, notes: Notes, *, keyed: bool = False
    ) -> None:
        self._file = file
        self._columns = columns
        self._notes = notes
        self._keyed = keyed
        """Whether each record stands under a key, which names it unless it names itself."""
        self._headers: dict[str, tuple[int, SourceCell]] = {}
        self._variant_keys: list[str] = []
        self._is_foundry = False

    def tables(self, name: str, items: list[tuple[DataPath, Any]]) -> Iterator[SourceTable]:
        file = self._file
        records = [record for _, record in items if isinstance(record, dict)]
        self._variant_keys = _variant_keys(file, records, self._columns)
        lists = (record.get(key) for record in records for key in self._variant_keys)
        nested = [item for each in lists if isinstance(each, list) for item in each]
        self._is_foundry = any(map(foundry.is_stored, records + nested))
        outdated = foundry.outdated(items) if self._is_foundry else set()
        rows: list[SourceRow] = []
        skipped = []
        for number, (path, record) in enumerate(items, 1):
            if path in outdated:
                shown = record.get("name", record["_id"])
                reason = "which a later line replaces or deletes"
            elif foundry.is_folder(record):
                shown, reason = record["name"], "which stands for a folder"
            elif not isinstance(record, dict):
                shown, reason = record, "which is not a record"
            else:
                rows += self._rows(number, path, record)
                continue
            row = SourceRow(number, file.place(path), {0: value_cell(file, shown, path)}, "item")
            skipped.append((reason, row))
        for key in self._variant_keys:
            self._notes.decided(f"made an entry of each record under `{shortened(key)}`")
        if self._headers:
            headers = tuple(cell for _, cell in self._headers.values())
            keys = tuple(self._variant_keys)
            is_typed = any(map(foundry.is_document, records))
            yield SourceTable(name, headers, tuple(rows), tuple(skipped), keys, is_typed)

    def _own(self, record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
        """A record without Foundry's own keys, unless the mapping asks for them."""
        if not self._is_foundry:
            return record
        decisions = self._columns.decisions
        self._notes.decided("left out Foundry VTT's own keys, such as `_id`, `img` and `flags`")
        return {
            key: value
            for key, value in record.items()
            if key not in foundry.BOOKKEEPING
            or decisions.reaches_below(prefix + key)
            or any(
                decisions.get("columns", words) or words in decisions.only()
                for words in endings(prefix + key)
            )
        }

    def _rows(self, number: int, path: DataPath, record: dict[str, Any]) -> Iterator[SourceRow]:
        file, columns = self._file, self._columns
        is_stored_by_id = self._keyed and self._is_foundry and record.get("_id") == path[-1]
        record = self._own(record)
        outer = {key: item for key, item in record.items() if key not in self._variant_keys}
        found = list(members(file, outer, path, columns))
        if self._keyed and not is_stored_by_id:
            matches = (columns.match(header.text) for header, _ in found)
            is_named = any(m and m.target.field == "name" and m.by != "last words" for m in matches)
            name = cell_of(str(path[-1]), file.place(path, key=True))
            found.append((name._replace(text="id" if is_named else "name"), name))
        cells = self._cells(found)
        variants = [
            (key, (*path, key, index), item)
            for key in self._variant_keys
            if isinstance(record.get(key), list)
            for index, item in enumerate(record[key])
        ]
        for count, (key, at, item) in enumerate(variants, 1):
            inner = self._own(item, f"{key}.") if isinstance(item, dict) else {"name": item}
            own = self._cells(members(file, inner, at, columns, f"{key}."))
            inherited = frozenset(cells)
            yield SourceRow(
                number, file.place(at), cells | own, "item", inherited=inherited, variant=count
            )
        if cells and not variants:
            yield SourceRow(number, file.place(path), cells, "item")

    def _cells(self, found: Iterable[tuple[SourceCell, SourceCell]]) -> dict[int, SourceCell]:
        cells: dict[int, SourceCell] = {}
        for header, cell in found:
            index, _ = self._headers.setdefault(header.text, (len(self._headers), header))
            if cell.text:
                cells.setdefault(index, cell)
        return cells


def _grid(file: DataFile, data: list[list[Any]], path: DataPath) -> Iterator[SourceRow]:
    for at, row in enumerate(data):
        cells = {
            index: value_cell(file, item, (*path, at, index)) for index, item in enumerate(row)
        }
        yield SourceRow(at + 1, file.place((*path, at)), cells)
