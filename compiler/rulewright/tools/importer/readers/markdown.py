"""Markdown's pipe tables, each named by the heading above it."""

import re
from html import unescape

from ....source import Place, Source
from ..table import Recogniser, Row, Table
from .grid import cell_of, table_in

_RULE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:+-]++")
_CELL = re.compile(r"((?:\\.|[^|\\])*+\\?)(\||$)")
_ADORNED = re.compile(r"(\*\*|__|\*|_|`)([^*_`]++)\1|\[([^\[\]]++)\]\([^()]*+\)")


def read_markdown(source: Source, recognises: Recogniser) -> list[Table]:
    lines = list(re.finditer(r"^.*$", source.text, re.MULTILINE))
    starts = {at - 1 for at, line in enumerate(lines) if at and _RULE.fullmatch(line[0])}
    grids: list[tuple[str, list[Row]]] = []
    heading, inside = "", False
    for at, line in enumerate(lines):
        if line[0].startswith("#") and "|" not in line[0]:
            heading = line[0].strip("# ")
        elif at in starts and "|" in line[0] and not inside:
            grids.append((heading or f"table {len(grids) + 1}", []))
            heading, inside = "", True
        # A row that a blank line has parted from its table still belongs to it.
        inside = "|" in line[0] and (inside or (bool(grids) and line[0].lstrip().startswith("|")))
        if inside and not _RULE.fullmatch(line[0]):
            grids[-1][1].append(_row(source, line, at + 1))
    return [each for name, grid in grids for each in table_in(name, grid, recognises, ragged=False)]


def _row(source: Source, line: re.Match[str], number: int) -> Row:
    start, end = line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
    start += source.text.startswith("|", start)
    cells = []
    while start < end and (match := _CELL.match(source.text, start, end)):
        cells.append(cell_of(_plain(match[1].strip()), Place(source, *match.span(1))))
        start = match.end()
    return Row(number, Place(source, *line.span()), dict(enumerate(cells)), "line")


def _plain(text: str) -> str:
    """A cell that is all bold, italic, code or a link is just its words."""
    if adorned := _ADORNED.fullmatch(text):
        text = adorned[2] or adorned[3]
    return unescape(re.sub(r"\\([|\[\]*_])", r"\1", re.sub(r"<br ?/?>", "\n", text)))
