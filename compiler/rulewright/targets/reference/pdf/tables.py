"""Choosing the widths of a table's columns from what is in them."""

import re
from collections.abc import Sequence
from math import sqrt
from typing import Any

from .nodes import Node, words_of

LETTERS_IN_A_COLUMN = 62
"""Roughly how many letters of a table's type fit across one of the page's two columns."""
_LETTERS_AT_MOST = 68
"""With more, the words of neighbouring cells would touch."""
_GAP = re.compile(r"[\s\u200b]")
_PADDING = 2.5
_LETTERS_IN_A_BAND = 6


def table_of(
    headings: Sequence[str], centred: Sequence[bool], rows: Sequence[Sequence[list[Node]]]
) -> dict[str, Any]:
    columns = [[row[index] for row in rows] for index in range(len(headings))]
    widths = [_width(heading, cells) for heading, cells in zip(headings, columns, strict=True)]
    return {
        "headings": headings,
        "centred": centred,
        "rows": rows,
        "widths": widths,
        "is_wide": sum(widths) > LETTERS_IN_A_COLUMN,
    }


def with_table_widths(nodes: list[Node]) -> list[Node]:
    """Give each table in a passage its columns' `widths`, or make it lines if it is too wide."""
    for node in _elements(nodes):
        if node["tag"] != "table":
            with_table_widths(node["children"])
            continue
        rows = [row for group in _elements(node["children"]) for row in group["children"]]
        head, *body = ([cell["children"] for cell in row["children"]] for row in rows)
        columns = [(words_of(each), [row[n] for row in body]) for n, each in enumerate(head)]
        least = [_PADDING + _longest_word(*column) for column in columns]
        spare = _LETTERS_AT_MOST - sum(least)
        if spare < 0 and body:
            node |= {"tag": "span", "children": [_as_line(head, row) for row in body]}
            continue
        # Only what a column wants beyond its longest word is given up.
        wanted = [_width(*column) - each for column, each in zip(columns, least, strict=True)]
        share = min(1, max(spare, 0) / max(sum(wanted), 1))
        node["widths"] = [each + share * more for each, more in zip(least, wanted, strict=True)]
    return nodes


def _as_line(head: Sequence[list[Node]], row: Sequence[list[Node]]) -> Node:
    line: list[Node] = [{"tag": "strong", "children": row[0]}]
    for heading, cell in zip(head[1:], row[1:], strict=True):
        if cell:
            line += [" · ", {"tag": "em", "children": heading}, " ", *cell]
    return {"tag": "row", "children": line}


def _longest_word(heading: str, cells: Sequence[list[Node]]) -> int:
    lines = [heading, *(line for cell in cells for line in _lines(cell))]
    return max(len(word) for line in lines for word in _GAP.split(line))


def _elements(nodes: list[Node]) -> list[dict[str, Any]]:
    return [each for each in nodes if isinstance(each, dict)]


def _width(heading: str, cells: Sequence[list[Node]]) -> float:
    """In letters: room for the longest word, and more where the cells are long."""
    longest_word = _longest_word(heading, cells)
    longest_line = max((len(line) for cell in cells for line in _lines(cell)), default=0)
    return _PADDING + max(1.1 * longest_word, min(longest_line, 3.6 * sqrt(longest_line)))


def _lines(cell: list[Node]) -> list[str]:
    if len(cell) == 1 and isinstance(cell[0], dict) and cell[0]["tag"] in ("strip", "stack"):
        items = _elements(cell[0]["children"])
        if cell[0]["tag"] == "strip":
            return ["x" * _LETTERS_IN_A_BAND * len(items)]
        # Lines of neighbouring cells belong together, so none of them may wrap.
        return [words_of([item]).replace(" ", "x") for item in items]
    return [words_of(cell)]
