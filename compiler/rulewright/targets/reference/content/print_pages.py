"""What goes on the GM screen, on cards and in the book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.layout import Panel
from ....model.values import Ref
from .blocks import Block, Fact, Grid, Rules, entries_grid
from .entry_view import body_of, heading_of
from .fields import Field, columns_of
from .site import Shelf, Site
from .writer import Writer

MOST_IN_PRINT = 1000
"""Entries of one kind in the book, or on cards."""
MOST_ON_A_PANEL = 80
_PANEL_COLUMNS = 3


class Card(NamedTuple):
    name: str
    subtitle: Sequence[Markup]
    facts: Sequence[Fact]
    blocks: Sequence[Block]
    text: Markup
    pack: str


def printable_entries(site: Site, shelf: Shelf, most: int = MOST_IN_PRINT) -> Sequence[Entry]:
    """All of them, unless they are too many: then the official ones."""
    if len(shelf.entries) <= most:
        return shelf.entries
    return [entry for entry in shelf.entries if site.packs[entry.pack].official]


def decks(site: Site) -> dict[Shelf, Sequence[Entry]]:
    shelves = [shelf for section in site.sections.values() for shelf in section]
    chosen = [s for s in shelves if site.layout(s.kind.name).cards or s in site.unplaced]
    return {s: entries for s in chosen if (entries := _whole(site, printable_entries(site, s)))}


def card_of(writer: Writer, entry: Entry) -> Card:
    text = writer.passage(entry.prose() or entry.prose("at_table"), entry, 4)
    return Card(heading_of(entry), *body_of(writer, entry), text, writer.site.publisher(entry.pack))


def screen_plan(site: Site) -> Mapping[str, Sequence[tuple[Panel, Sequence[Entry]]]]:
    """Each page's heading, and its panels with their entries."""
    pages: dict[str, list[Panel]] = {}
    for layout in site.build.layouts:
        for title, panels in layout.screen.items():
            pages.setdefault(title, []).extend(panels)
    for shelf in site.unplaced:
        columns = [column.path[0] for column in shelf.columns[:_PANEL_COLUMNS]]
        panel = Panel(shelf.kind.name, (*dict.fromkeys(columns), "text"))
        pages.setdefault(site.publisher(shelf.kind.pack or site.ruleset.pack.name), []).append(
            panel
        )
    plan = {title: list(_filled(site, panels)) for title, panels in pages.items()}
    return {title: panels for title, panels in plan.items() if panels}


def panel_blocks(writer: Writer, panel: Panel, entries: Sequence[Entry]) -> Iterator[Block]:
    title = writer.ruleset.kinds[panel.kind].plural_title
    columns = columns_of(writer.site.named(panel.kind, panel.fields), entries)
    figures = [column for column in columns if column.name != "text"]
    if panel.apart:
        for entry in entries:
            _, facts, blocks = body_of(writer, entry, panel.fields)
            if facts:
                yield Rules(entry.name, facts)
            yield from (_titled(block, entry, alone=len(entries) == 1) for block in blocks)
    elif len(figures) < len(columns) or not columns:
        yield Rules(title, [_run_in(writer, entry, figures) for entry in entries])
    else:
        grid = entries_grid(writer, title, [Ref(entry.key) for entry in entries], columns)
        rows = [[_name(writer, e), *row[1:]] for e, row in zip(entries, grid.rows, strict=True)]
        yield Grid(title, grid.headings, rows)


def _run_in(writer: Writer, entry: Entry, fields: Sequence[Field]) -> Fact:
    """`Name (Minor, Cost 2): text`, which takes half the room of a table's row."""
    figures = []
    for field in fields:
        value = field.of(entry.fields)
        if value is not None and value is not False:
            label, words = writer.notation.text(field.label), writer.value(value, field, entry)
            figures.append(
                label if value is True else f"{label} {words}" if field.is_numeric else words
            )
    aside = Markup(f" ({', '.join(figures)})" if figures else "")
    return Fact(_name(writer, entry) + aside, writer.gist(Ref(entry.key)))


def _name(writer: Writer, entry: Entry) -> Markup:
    return writer.link(Ref(entry.key), heading_of(entry))


def _titled(block: Block, entry: Entry, alone: bool) -> Block:
    return block if alone else replace(block, title=f"{entry.name}: {block.title}")


def _filled(site: Site, panels: Sequence[Panel]) -> Iterator[tuple[Panel, Sequence[Entry]]]:
    for panel in panels:
        shelf = site.shelves.get(panel.kind)
        if entries := shelf and _whole(site, printable_entries(site, shelf, MOST_ON_A_PANEL)):
            yield panel, entries


def _whole(site: Site, entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if not site.is_borrowed(entry)]
