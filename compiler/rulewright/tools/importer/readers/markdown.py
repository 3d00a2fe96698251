"""Markdown's pipe tables, each named by the heading above it, with Homebrewery's additions."""

import re
from collections.abc import Sequence
from html import unescape

from ....diagnostics import warning
from ....source import Place, Source
from ..notes import shortened
from ..table import Recogniser, SourceCell, SourceRow, SourceTable
from .grid import cell_of, joined_headers, recognised_headers, tables_in

_RULE = re.compile(r"(?=.*\|)(?=.*-)(?>[ \t|:+-]|\d{1,3}%)++")
_CELL = re.compile(r"((?>\\.|[^|\\])*+\\?)(\||$)")
_ADORNED = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]++)\1")
_EMPHASIS = re.compile(
    r"(?<![\w\\*])(\*{1,3}|_{1,2}|==)(?=\w)((?>(?!\1)[^*\n])++)(?<=\S)\1(?![\w*])"
)
_LINK = re.compile(r"(?<!\\)\[([^\[\]]++)\]\(([^()\s]*+)\)")
# Homebrewery's styled text: `{{color:red,bold words}}`.
_STYLED = re.compile(r"\{\{[^\s{}]*+ ([^{}]*+)\}\}")
# Obsidian's links: `[[Page]]` and `[[Page#Heading|words]]`.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]")
_FOOTNOTE = re.compile(r"\[\^\w++\]")
# A table may stand in a block quote, as it does in a callout.
_QUOTE_MARKS = re.compile(r"^(?> *+>)++", re.MULTILINE)
_STRUCK_OUT = re.compile(r"~~([^~]++)~~")
_ESCAPE_HINT = r"write a bar within a cell as `\|`"


def read_markdown(
    source: Source, recognises: Recogniser, is_prose: Recogniser
) -> list[SourceTable]:
    source = Source(source.path, _QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), source.text))
    lines = list(re.finditer(r"^.*$", source.text, re.MULTILINE))
    grids: list[tuple[str, list[SourceRow]]] = []
    waiting: list[SourceRow] = []
    heading, inside = "", False
    for number, line in enumerate(lines, 1):
        if "|" not in line[0]:
            heading = line[0].strip("# ") if line[0].lstrip().startswith("#") else heading
            _continue(grids, waiting)
            inside = False
        elif _RULE.fullmatch(line[0]):
            if waiting:
                header = _header(waiting, recognises)
                grids.append((heading or f"table {len(grids) + 1}", header))
                heading, waiting, inside = "", [], True
        else:
            (grids[-1][1] if inside else waiting).append(_row(source, line, number))
    _continue(grids, waiting)
    return [
        _without_markup(table, is_prose)
        for name, grid in grids
        for table in tables_in(name, _with_row_spans(grid), recognises, escape_hint=_ESCAPE_HINT)
    ]


def _continue(grids: Sequence[tuple[str, list[SourceRow]]], waiting: list[SourceRow]) -> None:
    """Rows that a blank line or a page break has separated from their table still belong to it."""
    if grids:
        grid = grids[-1][1]
        # Where the bars at the edges are left out, only the number of cells tells a row from prose.
        width = None if _has_edge(grid[-1]) else len(grid[-1].cells)
        grid.extend(row for row in waiting if _has_edge(row) or len(row.cells) == width)
    waiting.clear()


def _has_edge(row: SourceRow) -> bool:
    return row.place.text.lstrip().startswith("|")


def _header(rows: list[SourceRow], recognises: Recogniser) -> list[SourceRow]:
    """All the rows above the rule are the header. One with a single cell is only a title."""
    *titles, header = rows
    while titles and sum(bool(cell.text) for cell in titles[-1].cells.values()) > 1:
        joined = joined_headers(titles[-1], header, recognises)
        known = [recognised_headers(row.cells.values(), recognises) for row in (joined, header)]
        if known[0] < known[1]:
            break
        header = joined
        titles.pop()
    return [*titles, header]


def _with_row_spans(grid: list[SourceRow]) -> list[SourceRow]:
    """A cell that ends in `^` is more of the one above it, and all their rows share the text."""
    rows: list[SourceRow] = []
    spans: list[dict[int, list[SourceCell]]] = []
    for row in grid:
        above = spans[-1] if spans else {}
        joins = {i for i, cell in row.cells.items() if i in above and cell.text[-2:].strip() == "^"}
        for index in joins:
            above[index].append(row.cells[index]._replace(text=row.cells[index].text[:-1].strip()))
        if joins != row.cells.keys():
            rows.append(row)
            spans.append({i: above[i] if i in joins else [c] for i, c in row.cells.items()})
    pieces = {id(each): each for cells in spans for each in cells.values()}
    joined = {
        key: each[0]._replace(text=" ".join(cell.text for cell in each if cell.text))
        for key, each in pieces.items()
    }
    return [
        row._replace(cells={index: joined[id(each)] for index, each in cells.items()})
        for row, cells in zip(rows, spans, strict=True)
    ]


def _row(source: Source, line: re.Match[str], number: int) -> SourceRow:
    start, end = line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
    start += source.text.startswith("|", start)
    cells = []
    while start < end and (match := _CELL.match(source.text, start, end)):
        cells.append(cell_of(_plain(match[1].strip()), Place(source, *match.span(1))))
        start = match.end()
    place, fault = Place(source, *line.span()), None
    if struck := _STRUCK_OUT.search(line[0]):
        message = f"imported `{shortened(struck[1])}`, though it is struck out"
        fault = warning("import-row", message, place, "if it no longer applies, delete it")
    return SourceRow(number, place, dict(enumerate(cells)), "line", fault=fault)


def _plain(text: str) -> str:
    """A cell that is all bold, italic, code or a link is just its words."""
    text = _STRUCK_OUT.sub(r"\1", _STYLED.sub(r"\1", text))
    if link := _LINK.fullmatch(text):
        text = link[1]
    if adorned := _ADORNED.fullmatch(text):
        text = adorned[2]
    return unescape(re.sub(r"\\([|\[\]*_])", r"\1", re.sub(r"<br ?/?>", "\n", text)))


def _without_markup(table: SourceTable, is_prose: Recogniser) -> SourceTable:
    """Links and emphasis within a cell give their words. Prose is Markdown, and keeps them."""
    prose = {index for index, header in enumerate(table.headers) if is_prose(header.text)}

    def words(link: re.Match[str]) -> str:
        # `Blast [C](2)` is no link.
        return link[1] if re.search(r"[#/.:]", link[2]) or not link[2] else link[0]

    def bare(text: str) -> str:
        # `[[1, 2]]` is a list of lists.
        text = _WIKI_LINK.sub(lambda link: link[1] if link[1][0].isalpha() else link[0], text)
        return _EMPHASIS.sub(r"\2", _LINK.sub(words, _FOOTNOTE.sub("", text)))

    def plain(row: SourceRow) -> SourceRow:
        cells = {
            i: c if i in prose else c._replace(text=bare(c.text)) for i, c in row.cells.items()
        }
        return row._replace(cells=cells)

    return table._replace(rows=tuple(map(plain, table.rows)))
