"""From a file's bytes to tables. The content decides the format, with the name as a tie-break."""

import re
from pathlib import PurePath

from ....diagnostics import error
from ....source import Place, Source
from ..columns import Columns
from ..notes import Notes
from ..table import SourceTable, UnreadableFileError
from .delimited import read_delimited
from .encoding import read_text
from .grid import recognised_headers
from .markdown import read_markdown
from .pasted import read_pasted
from .records import looks_like_json, read_records
from .roll_tables import read_roll_tables
from .wikitext import read_wikitext
from .workbook import read_workbook

_COMMENT = re.compile(r"<!--(?>(?!<!--|-->).)*+-->", re.DOTALL)
_YAML = re.compile(
    r"(?>\s*#.*\n)*+\s*(---|%YAML|[\w ]+:\s*\n\s*(- |\w[\w ]*:)|- [\w ]+:.*\n  +\w.*:)"
)


def read_tables(
    path: str, data: bytes, encoding: str | None, columns: Columns, notes: Notes
) -> list[SourceTable]:
    tables = _read(path, data, encoding, columns, notes)
    if len(tables) < 2:
        return tables
    return [
        table._replace(
            rows=tuple(row._replace(sheet=table.name) for row in table.rows),
            skipped=tuple((why, row._replace(sheet=table.name)) for why, row in table.skipped),
        )
        for table in tables
    ]


def _read(
    path: str, data: bytes, encoding: str | None, columns: Columns, notes: Notes
) -> list[SourceTable]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(path, data, columns.recognises, notes)
    source = read_text(path, data, encoding, notes)
    suffix = PurePath(path).suffix.lower()
    if not source.text.strip():
        raise UnreadableFileError(error("import-file", "this file is empty", Place(source)))
    if re.match(r"\s*<(!doctype|html|table|\?xml)", source.text, re.IGNORECASE):
        message, hint = "this file is HTML or XML", "open it in a spreadsheet, and save it as CSV"
        raise UnreadableFileError(error("import-file", message, Place(source), hint))
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(source.text):
        return read_records(source, columns, notes, is_json=True)
    if suffix in (".yaml", ".yml"):
        return read_records(source, columns, notes, is_json=False)
    # Markdown is tried before YAML, since it may start with YAML as its front matter.
    tables = _marked_up(source, columns, notes)
    if not tables and suffix not in (".csv", ".tsv") and _YAML.match(source.text):
        return read_records(source, columns, notes, is_json=False)
    return tables or _lines(source, suffix, columns, notes)


def _marked_up(source: Source, columns: Columns, notes: Notes) -> list[SourceTable]:
    """The tables of a wiki page or of Markdown. What an HTML comment hides is not part of them."""
    shown = Source(source.path, _COMMENT.sub(lambda c: re.sub(r".", " ", c[0]), source.text))
    tables = read_wikitext(shown, columns.recognises)
    tables = tables or read_markdown(shown, columns.recognises, columns.is_prose)
    for comment in _COMMENT.finditer(source.text) if tables else ():
        if "|" in comment[0]:
            notes.decided(f"left out the comment on line {source.position(comment.start())[0]}")
    return tables


def _lines(source: Source, suffix: str, columns: Columns, notes: Notes) -> list[SourceTable]:
    tables = read_delimited(source, columns.recognises)
    known = max(
        (recognised_headers(each.headers, columns.recognises) for each in tables), default=0
    )
    if known < 2 and suffix not in (".csv", ".tsv"):
        return read_roll_tables(source, columns, notes) or read_pasted(source, columns) or tables
    return tables
