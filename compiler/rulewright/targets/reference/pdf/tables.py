"""Choosing the widths of a table's columns from what is in them."""

import re
from collections.abc import Sequence
from math import sqrt
from typing import Any

from .nodes import Node, words_of

LETTERS_IN_A_COLUMN = 62
"""Roughly how many letters of a table's type fit across one of the page's two columns."""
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
    """Give each table in a passage the `widths` of its columns."""
    for node in _elements(nodes):
        if node["tag"] == "table":
            rows = [row for group in _elements(node["children"]) for row in group["children"]]
            head, *body = ([cell["children"] for cell in row["children"]] for row in rows)
            node["widths"] = [
                _width(words_of(heading), [row[index] for row in body])
                for index, heading in enumerate(head)
            ]
        else:
            with_table_widths(node["children"])
    return nodes


def _elements(nodes: list[Node]) -> list[dict[str, Any]]:
    return [each for each in nodes if isinstance(each, dict)]


def _width(heading: str, cells: Sequence[list[Node]]) -> float:
    """In letters: room for the longest word, and more where the cells are long."""
    lines = [line for cell in cells for line in _lines(cell)]
    longest_word = max(len(word) for line in (heading, *lines) for word in _GAP.split(line))
    longest_line = max(map(len, lines), default=0)
    return _PADDING + max(1.1 * longest_word, min(longest_line, 3.6 * sqrt(longest_line)))


def _lines(cell: list[Node]) -> list[str]:
    if len(cell) == 1 and isinstance(cell[0], dict) and cell[0]["tag"] in ("strip", "stack"):
        items = _elements(cell[0]["children"])
        if cell[0]["tag"] == "strip":
            return ["x" * _LETTERS_IN_A_BAND * len(items)]
        # Lines of neighbouring cells belong together, so none of them may wrap.
        return [words_of([item]).replace(" ", "x") for item in items]
    return [words_of(cell)]
