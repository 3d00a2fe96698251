"""The reference as a static site: the shared pages, with search, previews, cards and the book."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.targets import Build
from ....model.values import Ref
from ..content import print_pages
from ..content.blocks import Fact
from ..content.chapters import parts_of
from ..content.entry_view import heading_of
from ..content.listing import filters_of, headings_of, row_data, row_of
from ..content.site import Page, Shelf
from ..format import Destination, Edition
from . import search_index
from .book import bind, book_anchor
from .notation import HtmlNotation

CARDS, BOOK = "cut-out-cards", "whole-book"
_PREVIEWED = re.compile(r' data-rule="([0-9a-f]+)"')


class Rendered(NamedTuple):
    """A page and its share of the scripts' data, each a list's items as JSON."""

    search: str
    rows: str
    previews: str
    html: str


class HtmlEdition(Edition):
    def __init__(self, build: Build) -> None:
        super().__init__(build, HtmlNotation())
        self._decks = print_pages.decks(self.site)
        self._previews: dict[str, str] = {}

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        yield from self.front_pages()
        pages = [search_index.record(aid.title, "Page", aid.href) for aid in self.aids()]
        search = []
        for page in self.site.chapters:
            rendered = self._remembered(page.stem, page, partial(self._chapter, page))
            search.append(rendered.search)
            yield page.stem + self.suffix, rendered.html
        for shelf in self.site.shelves.values():
            href = shelf.stem + self.suffix
            pages.append(search_index.record(shelf.kind.plural_title, "Page", href))
            yield from self._shelf_files(shelf, search)
        yield from self._print_pages()
        yield "assets/search-index.js", _script("searchIndex", [*search, _items(pages)])
        yield from self.templates.assets().items()

    def aids(self) -> list[Destination]:
        page = self.writer.page
        cards = Destination("Cards", page(CARDS), "To cut out, with their rules spelt out.")
        book = Destination("Whole book", page(BOOK), "Every chapter and entry, ready to print.")
        return [*super().aids(), *([cards] if self._decks else []), book]

    def page(self, template: str, href: str, title: str, **values: object) -> str:
        """With the previews that its links need."""
        html = str(super().page(template, href, title, **values))
        script = f'<script type="application/json" id="rule-previews">[{self._previews_in(html)}]'
        before, end, after = html.rpartition("</body>")
        return f"{before}{script}</script>\n{end}{after}" if end else f"{html}{script}</script>\n"

    def placing(self, shelf: Shelf, page: Page | None) -> dict[str, object]:
        script = Markup(_rows_script(shelf)) if page is None else None
        return super().placing(shelf, page) | {"filters": filters_of(shelf), "rows_script": script}

    def _shelf_files(self, shelf: Shelf, search: list[str]) -> Iterator[tuple[str, str]]:
        rows, previews = [], []
        for page in shelf.pages:
            make = partial(self._entries, shelf, page)
            rendered = self._remembered(self.page_details(shelf, page), page, make)
            search.append(rendered.search)
            rows.append(rendered.rows)
            previews += rendered.previews.split(",\n")
            yield page.stem + self.suffix, rendered.html
        if shelf.is_split:
            yield shelf.stem + self.suffix, self.kind_page(shelf, None, (), data=None)
            yield (
                _rows_script(shelf),
                _script("rows", rows) + _script("previews", dict.fromkeys(previews)),
            )

    def _remembered(self, details: object, page: Page, make: "partial[Rendered]") -> Rendered:
        text = self.remember(details, page.entries, lambda: "\0".join(make()))
        return Rendered(*text.split("\0", len(Rendered._fields) - 1))

    def _chapter(self, page: Page) -> Rendered:
        chapter, href = page.entries[0], page.stem + self.suffix
        parts = parts_of(self.writer, chapter)
        opening = "".join(part.text for part in parts if not part.heading)
        records = [search_index.record(chapter.name, "Chapter", href, opening)] + [
            search_index.record(part.heading, chapter.name, f"{href}#{part.anchor}", part.text)
            for part in parts
            if part.heading
        ]
        return Rendered(_items(records), "", "", self.chapter_page(page))

    def _entries(self, shelf: Shelf, page: Page) -> Rendered:
        views = [*map(self.view, page.entries)]
        hrefs = map(self.writer.href, page.entries)
        search = _items(map(search_index.entry_record, views, hrefs))
        data = [row_data(self.site, shelf, entry) for entry in page.entries]
        if not shelf.is_split:
            html = self.kind_page(shelf, page, views, data=Markup(f"[{_items(data)}]"))
            return Rendered(search, "", "", html)
        rows = [row_of(self.writer, shelf, entry) for entry in page.entries]
        table = str(self.render("rows", rows=rows, headings=headings_of(shelf)))
        for each, row in zip(data, re.findall(r"<tr\b.*?</tr>", table, re.DOTALL), strict=False):
            each["html"] = row
        html = self.kind_page(shelf, page, views, data=None)
        return Rendered(search, _items(data), self._previews_in(table), html)

    def _previews_in(self, html: str) -> str:
        names = [
            name for name in sorted(set(_PREVIEWED.findall(html))) if name in self.writer.previews
        ]
        for name in names:
            if name not in self._previews:
                self._previews[name] = _items([(name, self._preview(self.writer.previews[name]))])
        return ",\n".join(self._previews[name] for name in names)

    def _preview(self, ref: Ref) -> Markup:
        site, writer = self.site, self.writer
        entry = site.ruleset[ref]
        shown = [] if site.is_borrowed(entry) else [entry]
        return self.render(
            "preview",
            name=site.ruleset.spell(ref) if ref.args else heading_of(entry),
            kind=site.ruleset.kinds[entry.kind].title,
            href=writer.href(entry),
            facts=[
                Fact(column.label, writer.value(column.of(entry.fields), column, entry))
                for column in site.columns(entry.kind, shown)
            ],
            text=writer.gist(ref),
        )

    def _print_pages(self) -> Iterator[tuple[str, str]]:
        if self._decks:
            entries = [entry for deck in self._decks.values() for entry in deck]
            sizes = [len(shelf.entries) > len(deck) for shelf, deck in self._decks.items()]
            yield CARDS + self.suffix, self.remember((CARDS, sizes), entries, self._cards)
        bound = [page.entries[0] for page in self.site.chapters]
        bound += [entry for entries in self._in_print.values() for entry in entries]
        shapes = [
            ([c.name for c in s.columns], s.has_summaries, len(s.entries) > len(e))
            for s, e in self._in_print.items()
        ]
        details = (BOOK, shapes, self.site.ruleset.pack.description, self.odds.tables)
        yield BOOK + self.suffix, self.remember(details, bound, self._book)

    def _cards(self) -> str:
        decks = [
            {
                "title": shelf.kind.plural_title,
                "kind": shelf.kind.title,
                "is_partial": len(shelf.entries) > print_pages.MOST_IN_PRINT,
                "cards": [print_pages.card_of(self.writer, entry) for entry in entries],
            }
            for shelf, entries in self._decks.items()
        ]
        return self.page("cards", CARDS + self.suffix, "Cards", decks=decks)

    @cached_property
    def _in_print(self) -> dict[Shelf, Sequence[Entry]]:
        return {s: print_pages.printable_entries(self.site, s) for s in self.site.shelves.values()}

    def _book(self) -> str:
        rules = [self._book_chapter(page) for page in self.site.chapters]
        volumes = ([("Rules", rules)] if rules else []) + [
            (title, [self._book_kind(shelf) for shelf in shelves])
            for title, shelves in self.site.sections.items()
        ]
        html = self.page(
            "book",
            BOOK + self.suffix,
            "Whole book",
            introduction=self.writer.description(self.site.ruleset.pack.description),
            volumes=volumes,
            tables=self.odds.tables,
        )
        return bind(html, self.site)

    def _book_chapter(self, page: Page) -> dict[str, object]:
        chapter = page.entries[0]
        text = self.render("chapter-text", parts=parts_of(self.writer, chapter))
        return {"title": chapter.name, "anchor": page.stem, "text": book_anchor(text, page.stem)}

    def _book_kind(self, shelf: Shelf) -> dict[str, object]:
        entries = self._in_print[shelf]
        text = self.render(
            "book-kind",
            kind=shelf.kind.title,
            description=self.writer.kind_description(shelf.kind),
            is_partial=len(entries) < len(shelf.entries),
            headings=headings_of(shelf),
            rows=[row_of(self.writer, shelf, entry) for entry in entries],
            articles=[self.article(entry, self.view(entry)) for entry in entries],
        )
        title = shelf.kind.plural_title
        return {"title": title, "anchor": shelf.stem, "text": book_anchor(text, shelf.stem)}


def _rows_script(shelf: Shelf) -> str:
    return f"assets/rows-of-{shelf.stem}.js"


def _items(items: Iterable[object]) -> str:
    """JSON in which nothing can end the script that holds it."""
    lines = (json.dumps(item, separators=(",", ":")) for item in items)
    return ",\n".join(lines).replace("<", "\\u003c")


def _script(name: str, items: Iterable[str]) -> str:
    return f"Rulewright.{name} = [\n" + ",\n".join(filter(None, items)) + "\n];\n"
