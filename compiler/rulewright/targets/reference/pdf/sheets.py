"""A kind's sheets or cards as data for `templates/pdf/sheets.typ`."""

from collections.abc import Iterator
from typing import Any

from ..content.sheets import Cell, PartView, SheetView, sheet_sets, sheet_views
from ..content.site import Site
from ..content.writer import Writer
from ..html.notation import HtmlNotation
from .nodes import Node, breakable, nodes_of


def sheet_files(site: Site) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each file's name, and its data."""
    writer = Writer(site, HtmlNotation())
    for each in sheet_sets(site):
        sheets = [*map(_sheet, sheet_views(writer, each))]
        about = {"paper": site.build.paper, "title": each.title, "size": each.sheet.size}
        yield f"{each.stem}.pdf", about | {"sheets": sheets}


def _sheet(view: SheetView) -> dict[str, Any]:
    return {
        "name": breakable(view.name),
        "subtitle": [*map(_nodes, view.subtitle)],
        "origin": breakable(view.mark or view.pack),
        "bands": [[[*map(_part, column)] for column in band] for band in view.bands],
    }


def _part(part: PartView) -> dict[str, Any]:
    return part._asdict() | {"rows": [[*map(_cell, row)] for row in part.rows]}


def _cell(cell: Cell) -> dict[str, Any]:
    return {"text": _nodes(cell.text), "boxes": cell.boxes}


def _nodes(phrase: str) -> list[Node]:
    """A sheet is used without the book, so its links are plain words."""
    return nodes_of(phrase, lambda href: None)
