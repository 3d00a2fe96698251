"""What goes on the GM screen, on cards and in the book."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.layout import Panel
from ....model.values import Ref
from .addresses import anchor_of
from .blocks import Block, Fact, Grid, Rules, entries_grid, for_narrow_column
from .changes import mark_of
from .entry_view import body_of
from .fields import Field, columns_of
from .site import KindPages, Site
from .values import heading_of
from .writer import Writer

MOST_IN_PRINT = 1000
"""Entries of one kind in the book, or on cards."""
MOST_ON_A_PANEL = 80
_PANEL_COLUMNS = _CARD_COLUMNS = 3
HOMEBREW_SIGN = "†"


class Card(NamedTuple):
    id: str
    name: str
    subtitle: Sequence[Markup]
    facts: Sequence[Fact]
    blocks: Sequence[Block]
    text: Markup
    pack: str
    mark: str


def printable_entries(site: Site, group: KindPages, most: int = MOST_IN_PRINT) -> Sequence[Entry]:
    """All of them, unless they are too many: then the official ones."""
    if len(group.entries) <= most:
        return group.entries
    return [entry for entry in group.entries if site.packs[entry.pack].official]


def decks(site: Site) -> dict[KindPages, Sequence[Entry]]:
    groups = [group for section in site.sections.values() for group in section]
    chosen = [s for s in groups if site.layout(s.kind.name).cards or s in site.unplaced]
    return {
        s: entries for s in chosen if (entries := _shown_in_full(site, printable_entries(site, s)))
    }


def card_of(writer: Writer, entry: Entry) -> Card:
    text = writer.passage(entry.prose() or entry.prose("at_table"), entry, 4)
    subtitle, facts, blocks = body_of(writer, entry)
    return Card(
        f"{entry.kind}.{anchor_of(writer.ruleset, entry.key)}",
        heading_of(entry),
        subtitle,
        facts,
        for_narrow_column(writer, blocks, _CARD_COLUMNS),
        text,
        writer.site.publisher(entry.pack),
        mark_of(writer.site, entry),
    )


def screen_plan(site: Site) -> Mapping[str, Sequence[tuple[Panel, Sequence[Entry]]]]:
    """Each page's heading, and its panels with their entries."""
    pages: dict[str, list[Panel]] = {}
    for layout in site.build.layouts:
        for title, panels in layout.screen.items():
            pages.setdefault(site.language.text(title), []).extend(panels)
    for group in site.unplaced:
        columns = [column.path[0] for column in group.columns[:_PANEL_COLUMNS]]
        panel = Panel(group.kind.name, (*dict.fromkeys(columns), "text"))
        pages.setdefault(site.publisher(group.kind.pack or site.ruleset.pack.name), []).append(
            panel
        )
    plan = {title: list(_with_entries(site, panels)) for title, panels in pages.items()}
    return {title: panels for title, panels in plan.items() if panels}


def panel_blocks(writer: Writer, panel: Panel, entries: Sequence[Entry]) -> Iterator[Block]:
    title = writer.ruleset.kinds[panel.kind].plural_title
    columns = columns_of(writer.site.named(panel.kind, panel.fields), entries)
    figures = [column for column in columns if column.name != "text"]
    if panel.apart:
        for entry in entries:
            _, facts, blocks = body_of(writer, entry, panel.fields)
            if facts:
                yield Rules(entry.name + _sign(writer.site, entry), facts)
            for block in blocks:
                heading = block.title if len(entries) == 1 else f"{entry.name}: {block.title}"
                yield replace(block, title=heading + _sign(writer.site, entry))
    elif len(figures) < len(columns) or not columns:
        yield Rules(title, [_one_line(writer, entry, figures) for entry in entries])
    else:
        grid = entries_grid(writer, title, [Ref(entry.key) for entry in entries], columns)
        rows = [[_name(writer, e), *row[1:]] for e, row in zip(entries, grid.rows, strict=True)]
        yield Grid(title, grid.headings, rows)


def _one_line(writer: Writer, entry: Entry, fields: Sequence[Field]) -> Fact:
    """`Name (Minor, Cost 2): text`, which takes half the room of a table's row."""
    figures = []
    for field in fields:
        value = field.of_entry(entry)
        if value is not None and value is not False:
            label, words = writer.notation.text(field.label), writer.value(value, field, entry)
            # A system's layout chooses fields whose words explain themselves, such as "Minor".
            is_clear = not field.is_numeric and not field.kind.pack
            figures.append(label if value is True else words if is_clear else f"{label} {words}")
    aside = Markup(f" ({', '.join(figures)})" if figures else "")
    return Fact(_name(writer, entry) + aside, writer.excerpt(Ref(entry.key)))


def _name(writer: Writer, entry: Entry) -> Markup:
    return Markup(f"{writer.link(Ref(entry.key), heading_of(entry))}{_sign(writer.site, entry)}")


def _sign(site: Site, entry: Entry) -> str:
    return f"\N{NO-BREAK SPACE}{HOMEBREW_SIGN}" if mark_of(site, entry) else ""


def homebrew_note(site: Site, entries: Iterable[Entry]) -> str:
    """What the sign beside some of these entries means. It is empty if none has the sign."""
    packs = (pack for entry in entries for pack in (entry.pack, *site.changers(entry)))
    titles = [site.publisher(pack) for pack in dict.fromkeys(packs) if site.is_homebrew(pack)]
    note = site.language.label("Added or changed by {packs}", packs=", ".join(titles))
    return f"{HOMEBREW_SIGN} {note}" if titles else ""


def _with_entries(site: Site, panels: Sequence[Panel]) -> Iterator[tuple[Panel, Sequence[Entry]]]:
    for panel in panels:
        group = site.kind_pages.get(panel.kind)
        if entries := group and _shown_in_full(
            site, printable_entries(site, group, MOST_ON_A_PANEL)
        ):
            yield panel, entries


def _shown_in_full(site: Site, entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if not site.shows_changes_only(entry)]
