"""MediaWiki's tables, from a page's source. Each is named by its caption or by the heading."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from ....source import Place, Source
from ..table import Recogniser, SourceCell, SourceRow, SourceTable
from .grid import cell_of, tables_in

_TABLE = re.compile(r"^\{\|.*+((?>\n(?![ \t]*\|\}|\{\|).*+)*+)", re.MULTILINE)
_HEADING = re.compile(r"^=++([^=\n]++)=++[ \t]*$", re.MULTILINE)
_CAPTION = re.compile(r"^\|\+(?:.*\|)?(.*)", re.MULTILINE)
# A new row, a caption or a cell. Its text runs to the next of these.
_PIECE = re.compile(r"(\n[ \t]*+(?:\|[-+]|[|!])|\|\||!!)((?>(?!\n[ \t]*+[|!]|\|\||!!)[\s\S])*+)")
_ATTRIBUTES = re.compile(r"\s*+\w++ ?=[^|\[{\n]*+\|")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_NOT_TEXT = re.compile(
    r"<ref[^<>]*/>|<ref[^<>]*+>[^<]*+</ref>|\[\[(?:File|Image):[^\[\]]*+\]\]|'{2,5}"
)
_MOST_SPANNED = 100


class _WrittenCell(NamedTuple):
    cell: SourceCell
    rows: int
    columns: int


def read_wikitext(source: Source, recognises: Recogniser) -> list[SourceTable]:
    tables: list[SourceTable] = []
    after = 0
    for number, table in enumerate(_TABLE.finditer(source.text), 1):
        names = _CAPTION.findall(table[1]) or _HEADING.findall(source.text, after, table.start())
        name = _plain(names[-1]).strip() if names else f"table {number}"
        tables += tables_in(name, list(_grid(Place(source, *table.span(1)))), recognises)
        after = table.end()
    return tables


def _grid(table: Place) -> Iterator[SourceRow]:
    """A cell that spans rows fills each of them. One that spans columns fills the first."""
    from_above: dict[int, dict[int, SourceCell]] = {}
    for at, written in enumerate(filter(None, _written_rows(table))):
        cells, index = from_above.pop(at, {}), 0
        for cell, rows, columns in written:
            while index in cells:
                index += 1
            spanned = {index + step: cell._replace(text="") for step in range(columns)}
            spanned[index] = cell
            cells |= spanned
            for below in range(at + 1, at + rows):
                from_above.setdefault(below, {}).update(spanned)
        place = written[0].cell.place._replace(end=written[-1].cell.place.end)
        yield SourceRow(
            place.source.position(place.start)[0], place, dict(sorted(cells.items())), "line"
        )


def _written_rows(table: Place) -> list[list[_WrittenCell]]:
    source, start, end = table
    rows: list[list[_WrittenCell]] = [[]]
    for piece in _PIECE.finditer(source.text, start, end):
        if piece[1].endswith("-"):
            rows.append([])
        elif not piece[1].endswith("+"):
            attributes = found[0] if (found := _ATTRIBUTES.match(piece[2])) else ""
            cell = cell_of(_plain(piece[2][len(attributes) :]), Place(source, *piece.span(2)))
            rows[-1].append(_WrittenCell(cell, _span("row", attributes), _span("col", attributes)))
    return rows


def _span(direction: str, attributes: str) -> int:
    found = re.search(rf"{direction}span ?= ?[\"']?([1-9]\d{{0,3}})", attributes)
    return min(int(found[1]), _MOST_SPANNED) if found else 1


def _plain(text: str) -> str:
    """Without footnotes, pictures and emphasis. A link gives its words."""
    return unescape(re.sub(r"<br ?/?>", "\n", _LINK.sub(r"\1", _NOT_TEXT.sub("", text))))
