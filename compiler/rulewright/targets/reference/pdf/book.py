"""Everything in the book as data for `templates/pdf/book.typ`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from ....model.entries import Entry
from ....model.targets import Build
from ..charts import Odds
from ..content.addresses import Address
from ..content.blocks import Block, Fact, Grid, Heading, Passage, as_lines
from ..content.book import Section, Term, index_of, parts_of_book, terms_of
from ..content.changes import short_mark_of
from ..content.chapters import parts_of
from ..content.chart_view import ChanceTable
from ..content.entry_view import entry_view
from ..content.listing import headings_of, row_of
from ..content.procedures import PROCEDURES, DefinitionView, procedure_views
from ..content.site import KindPages, Site
from ..content.writer import Writer
from ..html.notation import HtmlNotation
from ..procedure_odds import procedure_tables
from .nodes import Node, breakable, nodes_of
from .sheets import sheet_files
from .tables import table_of, with_table_widths
from .typesetting import missing_letters, require_typst, typeset, typst_labels

Data: TypeAlias = dict[str, Any]
_FEWEST_IN_A_TABLE = 4


def files(build: Build) -> Iterator[tuple[str, bytes]]:
    require_typst()
    data = _Book(build).data()
    if missing := missing_letters((data, typst_labels(build.language))):
        build.warn(missing)
    yield "book.pdf", typeset("book.typ", data, build.language, build.templates, build.warn)
    for name, sheets in sheet_files(Site(build)):
        yield name, typeset("sheets.typ", sheets, build.language, build.templates, build.warn)


class _Book:
    def __init__(self, build: Build) -> None:
        self._site = site = Site(build)
        self._language = site.language
        self._writer = Writer(site, HtmlNotation())
        self._odds = Odds(site)
        self._parts = parts_of_book(site)
        self._terms: list[Term] = []
        self._labels: dict[str, str] = {
            self._writer.href(entry): _label(Address(section.stem, address.anchor))
            for _, sections in self._parts
            for section in sections
            for entry in section.entries
            if (address := site.address(entry.key))
        }

    def data(self) -> Data:
        site, pack = self._site, self._site.ruleset.pack
        language = self._language
        parts = [
            {"title": breakable(title), "sections": [*map(self._section, sections)]}
            for title, sections in self._parts
        ]
        procedures = procedure_views(self._writer, procedure_tables(site.source_build))
        if procedures:
            parts.append(
                {
                    "title": language.label("Procedures"),
                    "sections": [*map(self._procedure, procedures)],
                }
            )
        return {
            "paper": site.build.paper,
            "title": breakable(pack.title),
            "version": pack.version,
            "subtitle": language.label("Additions and changes")
            if site.build.own
            else language.label("Rules reference"),
            "introduction": self._nodes(self._writer.description(pack.description)),
            "homebrew": [*map(breakable, site.homebrew_titles())],
            "parts": parts,
            "odds": [*map(self._chances, self._odds.tables)],
            "index": [
                (
                    letter,
                    [(breakable(t.name), breakable(t.detail), _label(t.address)) for t in terms],
                )
                for letter, terms in index_of(self._terms, language)
            ],
        }

    def _section(self, section: Section) -> Data:
        self._terms += terms_of(self._site, section)
        common = {"title": breakable(section.title), "label": _label(Address(section.stem))}
        if section.group is None:
            return common | self._chapter(section)
        group, entries = section.group, section.entries
        return common | {
            "description": self._nodes(self._writer.kind_description(group.kind)),
            "is_partial": len(entries) < len(group.entries),
            "table": self._listing(group, entries),
            "entries": [*map(self._entry, entries)],
        }

    def _chapter(self, section: Section) -> Data:
        chapter, parts = section.entries[0], []
        cited = {self._label_of(chapter)}
        for part in parts_of(self._writer, chapter):
            address = Address(section.stem, part.anchor)
            self._terms += [Term(part.heading, section.title, address)] * bool(part.heading)
            text = _with_page_numbers(self._nodes(part.text), cited)
            parts.append(
                {"heading": breakable(part.heading), "label": _label(address), "text": text}
            )
        return {"chapter": self._entry(chapter), "parts": parts}

    def _procedure(self, view: DefinitionView) -> Data:
        address = Address(PROCEDURES, view.anchor)
        self._terms.append(Term(view.name, self._language.label("Procedure"), address))
        grids = [Grid(each.title, [*map(Heading, each.headings)], each.rows) for each in view.slots]
        return {
            "title": breakable(view.name),
            "label": _label(address),
            "text": _with_page_numbers(self._nodes(view.text), set()),
            "blocks": [self._block(grid, set()) for grid in grids],
            "odds": [*map(self._chances, view.odds)],
        }

    def _listing(self, group: KindPages, entries: Sequence[Entry]) -> Data | None:
        """The kind's table, with the page of each entry."""
        if len(group.columns) < 2 or len(entries) < _FEWEST_IN_A_TABLE:
            return None
        columns, rows = headings_of(group, self._language)[: len(group.columns)], []
        for entry in entries:
            row = row_of(self._writer, group, entry)
            mark = short_mark_of(self._site, entry)
            name: list[Node] = [breakable(row.name)]
            name += [" ", {"tag": "mark", "children": [mark]}] if mark else []
            page: Node = {"tag": "page", "label": self._label_of(entry), "children": []}
            rows.append([name, *map(self._nodes, row.cells[: len(columns)]), [page]])
        labels = [group.kind.title, *(each.label for each in columns), self._language.label("Page")]
        centred = [False, *(each.numeric for each in columns), True]
        return table_of([*map(breakable, labels)], centred, rows)

    def _entry(self, entry: Entry) -> Data:
        view = entry_view(self._writer, entry, self._odds.of(entry))
        cited = {self._label_of(entry)}
        language, text = self._language, self._writer.text
        notes = [
            (language.label("note|At the table"), view.at_table, False),
            (language.label("Ruling"), view.ruling, False),
            *(
                (language.label("Changed by {pack}", pack=each.pack), text(each.what), True)
                for each in view.changes
            ),
        ]
        return {
            "name": breakable(view.name),
            "label": self._label_of(entry),
            "subtitle": [*map(self._nodes, (*view.subtitle, *view.tags))],
            "aliases": breakable(", ".join(view.aliases)),
            "mark": breakable(view.mark),
            "facts": self._facts(view.facts),
            "text": _with_page_numbers(self._nodes(view.text), cited),
            "blocks": [self._block(block, cited) for block in view.blocks],
            "notes": [
                (breakable(title), self._nodes(body), is_change)
                for title, body, is_change in notes
                if body
            ],
            "charts": [chart._asdict() for chart in view.odds.charts],
            "source": breakable(view.source),
            "language": (view.other_language or language.code).partition("-")[0],
        }

    def _chances(self, table: ChanceTable) -> Data:
        """A column of the page has room for `3+`, but not for `3 or more`."""
        shorter = {
            self._language.label("{number} or more", number=number): f"{number}+"
            for column in table.columns
            for number in re.findall("-?[0-9]+", column)
        }
        return table._replace(columns=[shorter.get(c, c) for c in table.columns])._asdict()

    def _block(self, block: Block, cited: set[str]) -> Data:
        common = {"shape": block.shape, "title": self._nodes(block.title)}
        if isinstance(block, Passage):
            return common | {"text": _with_page_numbers(self._nodes(block.text), cited)}
        if isinstance(block, Grid):
            table = table_of(
                [breakable(each.label) for each in block.headings],
                [each.numeric for each in block.headings],
                [[*map(self._nodes, row)] for row in block.rows],
            )
            if table["is_wide"] and len(block.headings) > 3:
                return self._block(as_lines(self._writer, block), cited)
            return common | {"table": table}
        facts = self._facts(block.facts)
        if block.shape == "rules":
            facts = [(_with_page_numbers(label, cited), value) for label, value in facts]
        return common | {"facts": facts}

    def _facts(self, facts: Sequence[Fact]) -> list[tuple[list[Node], list[Node]]]:
        return [(self._nodes(label), self._nodes(value)) for label, value in facts]

    def _nodes(self, phrase: str) -> list[Node]:
        return with_table_widths(nodes_of(phrase, self._labels.get))

    def _label_of(self, entry: Entry) -> str:
        return self._labels[self._writer.href(entry)]


def _label(address: Address) -> str:
    return f"{address.stem}.{address.anchor}"


def _with_page_numbers(nodes: list[Node], cited: set[str]) -> list[Node]:
    """Give the page of each rule where it is first named. Tables have no room for that."""
    for node in nodes:
        if isinstance(node, dict) and node["tag"] == "rule":
            node["with_page"] = node["label"] not in cited
            cited.add(node["label"])
        elif isinstance(node, dict) and node["tag"] != "table":
            _with_page_numbers(node["children"], cited)
    return nodes
