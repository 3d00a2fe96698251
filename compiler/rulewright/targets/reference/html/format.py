"""The reference as a static site: the shared pages, with search, previews, cards and the book."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.targets import Build
from ..content import print_pages
from ..content.blocks import Fact
from ..content.book import Section, Term, index_of, parts_of_book, terms_of
from ..content.changes import mark_of
from ..content.chapters import parts_of
from ..content.listing import filters_of, headings_of, row_data, row_of
from ..content.procedures import PROCEDURES
from ..content.sheets import SheetSet, sheet_sets, sheet_views
from ..content.site import KindPages, Page
from ..content.values import heading_of
from ..format import ODDS, Format, PageLink
from ..labels import label_script
from . import search_index
from .book import anchor_in_book, with_inner_links, with_unique_anchors
from .notation import HtmlNotation

CARDS, BOOK = "cut-out-cards", "whole-book"
_PREVIEWED = re.compile(r' data-rule="([0-9a-f]+)"')


class Rendered(NamedTuple):
    """A page or a piece of one, and its data for the scripts as the items of JSON lists."""

    search: str
    rows: str
    previews: str
    html: str


class _BookSection(NamedTuple):
    title: str
    anchor: str
    mark: str
    text: Markup


class HtmlFormat(Format):
    def __init__(self, build: Build) -> None:
        super().__init__(build, HtmlNotation())
        self._decks = print_pages.decks(self.site)
        self._sheet_sets = sheet_sets(self.site)

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        yield from self.front_pages()
        search = []
        for page in self.site.chapters:
            rendered = self._remembered(page.stem, page.entries, partial(self._chapter, page))
            search.append(rendered.search)
            yield page.stem + self.suffix, rendered.html
        for group in self.site.kind_pages.values():
            yield from self._kind_files(group, search)
        if self._decks:
            yield CARDS + self.suffix, self._cards()
        for each in self._sheet_sets:
            yield each.stem + self.suffix, self._sheets(each)
        yield BOOK + self.suffix, self._book()
        yield "assets/search-index.js", _script("searchIndex", [*search, _items(self._pages())])
        yield from self._assets().items()

    def aids(self) -> list[PageLink]:
        page, language = self.writer.page, self.language
        cards = PageLink(
            language.label("Cards"),
            page(CARDS),
            language.label("To cut out, with their rules spelt out."),
        )
        book = PageLink(
            language.label("Whole book"),
            page(BOOK),
            language.label("Every chapter and entry on one page."),
        )
        summary = language.label("To print, with boxes to tick and the rules spelt out.")
        sheets = [PageLink(each.title, page(each.stem), summary) for each in self._sheet_sets]
        return [*super().aids(), *sheets, *([cards] if self._decks else []), book]

    def page(self, template: str, href: str, title: str, **values: object) -> str:
        """With the previews that its links need."""
        html = str(super().page(template, href, title, **values))
        return _with_previews(html, self._previews_in(html))

    def position(self, group: KindPages, page: Page | None) -> dict[str, object]:
        script = Markup(_rows_script(group)) if page is None else None
        return super().position(group, page) | {
            "filters": filters_of(group, self.language),
            "rows_script": script,
        }

    def _assets(self) -> dict[str, bytes]:
        """The labels go in the first script, which a user's own `base` template loads too."""
        assets = self.templates.assets()
        scripts = (code.decode(errors="replace") for n, code in assets.items() if n.endswith(".js"))
        labels = label_script(self.language, scripts).encode()
        return assets | {"assets/site.js": labels + b"\n" + assets["assets/site.js"]}

    def _pages(self) -> Iterator[search_index.Record]:
        """Search records for whole pages, tables of odds and each sort of chart."""
        language = self.language
        page, odds = language.label("Page"), language.label("Odds")
        for aid in self.aids():
            yield search_index.Record(aid.title, page, aid.href, text=aid.summary)
        for each in self.procedures:
            href = f"{PROCEDURES}{self.suffix}#{each.anchor}"
            yield search_index.record(each.name, language.label("Procedure"), href, each.text)
        for number, table in enumerate(self.odds.tables, 1):
            href = f"{ODDS}{self.suffix}#table-{number}"
            yield search_index.Record(
                table.title, odds, href, text=f"{language.label('Chance')}. {table.note}"
            )
        for group in self.site.kind_pages.values():
            kind, href = group.kind, group.stem + self.suffix
            yield search_index.Record(kind.plural_title, page, href, kind.title)
            titles: dict[str, Entry] = {}
            for entry in group.entries:
                for chart in self.odds.of(entry).charts:
                    titles.setdefault(chart.title.partition(":")[0].rstrip(), entry)
            for title, entry in titles.items():
                text = language.label(
                    "A chart beside each of the {kinds}, such as {name}.",
                    kinds=kind.plural_title,
                    name=entry.name,
                )
                yield search_index.Record(title, odds, self.writer.href(entry), text=text)

    def _kind_files(self, group: KindPages, search: list[str]) -> Iterator[tuple[str, str]]:
        rows, previews = [], []
        for page in group.pages:
            make = partial(self._entries, group, page)
            rendered = self._remembered(self.page_details(group, page), page.entries, make)
            search.append(rendered.search)
            rows.append(rendered.rows)
            previews += rendered.previews.split(",\n")
            yield page.stem + self.suffix, rendered.html
        if group.is_split:
            yield group.stem + self.suffix, self.kind_page(group, None, (), data=None)
            yield (
                _rows_script(group),
                _script("rows", rows) + _script("previews", dict.fromkeys(previews)),
            )

    def _remembered(
        self, details: object, entries: Sequence[Entry], make: Callable[[], Rendered]
    ) -> Rendered:
        text = self.remember(details, entries, lambda: "\0".join(make()))
        return Rendered(*text.split("\0", len(Rendered._fields) - 1))

    def _chapter(self, page: Page) -> Rendered:
        chapter, href = page.entries[0], page.stem + self.suffix
        parts = parts_of(self.writer, chapter)
        mark = mark_of(self.site, chapter)
        opening = "".join(part.text for part in parts if not part.heading)
        whole = search_index.record(
            chapter.name, self.language.label("Chapter"), href, opening, mark
        )
        records = [whole._replace(aliases=", ".join(chapter.aliases))] + [
            search_index.record(
                part.heading, chapter.name, f"{href}#{part.anchor}", part.text, mark
            )
            for part in parts
            if part.heading
        ]
        return Rendered(_items(records), "", "", self.chapter_page(page))

    def _entries(self, group: KindPages, page: Page) -> Rendered:
        views = [*map(self.view, page.entries)]
        search = _items(map(partial(search_index.entry_record, self.writer), page.entries, views))
        data = [row_data(self.site, group, entry) for entry in page.entries]
        if not group.is_split:
            html = self.kind_page(group, page, views, data=Markup(f"[{_items(data)}]"))
            return Rendered(search, "", "", html)
        rows = [row_of(self.writer, group, entry) for entry in page.entries]
        table = str(self.render("rows", rows=rows, headings=headings_of(group, self.language)))
        for each, row in zip(data, re.findall(r"<tr\b.*?</tr>", table, re.DOTALL), strict=False):
            each["html"] = row
        html = self.kind_page(group, page, views, data=None)
        return Rendered(search, _items(data), self._previews_in(table), html)

    def _previews_in(self, html: str) -> str:
        names = [
            name for name in sorted(set(_PREVIEWED.findall(html))) if name in self.writer.previews
        ]
        return ",\n".join(self.site.reads.once(n, partial(self._preview, n)) for n in names)

    def _preview(self, name: str) -> str:
        site, writer, ref = self.site, self.writer, self.writer.previews[name]
        entry = site.ruleset[ref]
        shown = [] if site.shows_changes_only(entry) else [entry]
        html = self.render(
            "preview",
            name=site.ruleset.spell(ref) if ref.args else heading_of(entry),
            kind=site.ruleset.kinds[entry.kind].title,
            href=writer.href(entry),
            facts=[
                Fact(column.label, writer.value(column.of_entry(entry), column, entry))
                for column in site.columns(entry.kind, shown)
            ],
            text=writer.excerpt(ref),
            mark=mark_of(site, entry),
        )
        return _items([(name, html)])

    def _cards(self) -> str:
        decks = [
            self._remembered((CARDS, len(group.entries)), entries, partial(self._deck, group))
            for group, entries in self._decks.items()
        ]
        html = [Markup(deck.html) for deck in decks]
        return self._assembled("cards", CARDS, self.language.label("Cards"), decks, decks=html)

    def _deck(self, group: KindPages) -> Rendered:
        html = self.render(
            "deck",
            title=group.kind.plural_title,
            kind=group.kind.title,
            is_partial=len(group.entries) > print_pages.MOST_IN_PRINT,
            cards=[print_pages.card_of(self.writer, entry) for entry in self._decks[group]],
        )
        return Rendered("", "", self._previews_in(html), html)

    def _sheets(self, group: SheetSet) -> str:
        def sheets() -> Rendered:
            views = sheet_views(self.writer, group)
            html = "".join(self.render("sheet", sheet=view) for view in views)
            return Rendered("", "", self._previews_in(html), html)

        piece = self._remembered(group.stem, group.entries, sheets)
        about = {"size": group.sheet.size, "is_partial": group.is_partial}
        return self._assembled(
            "sheets", group.stem, group.title, [piece], sheets=Markup(piece.html), **about
        )

    def _book(self) -> str:
        parts, pieces = [], []
        terms: list[Term] = []
        for title, sections in parts_of_book(self.site):
            members = []
            for section in sections:
                group = section.group
                shape = group and (
                    headings_of(group, self.language),
                    len(group.entries) > len(section.entries),
                )
                details = (BOOK, section.stem, group and [c.name for c in group.columns], shape)
                piece = self._remembered(details, section.entries, partial(self._section, section))
                mark = "" if group else mark_of(self.site, section.entries[0])
                members.append(_BookSection(section.title, section.stem, mark, Markup(piece.html)))
                pieces.append(piece)
                terms += terms_of(self.site, section)
            parts.append((title, members))
        html = self._assembled(
            "book",
            BOOK,
            self.language.label("Whole book"),
            pieces,
            introduction=self.writer.description(self.site.ruleset.pack.description),
            homebrew=self.site.homebrew_titles(),
            volumes=parts,
            tables=self.odds.tables,
            index=[
                (letter, [(t.name, t.detail, anchor_in_book(t.address)) for t in listed])
                for letter, listed in index_of(terms, self.language)
            ],
        )
        return with_inner_links(html, self.site)

    def _section(self, section: Section) -> Rendered:
        group, entries = section.group, section.entries
        if group is None:
            html = self.render(
                "chapter-text",
                parts=parts_of(self.writer, entries[0]),
                other_language=self.site.other_language(entries[0]),
            )
        else:
            html = self.render(
                "book-kind",
                kind=group.kind.title,
                description=self.writer.kind_description(group.kind),
                is_partial=len(entries) < len(group.entries),
                headings=headings_of(group, self.language),
                rows=[row_of(self.writer, group, entry) for entry in entries],
                articles=[self.article(entry, self.view(entry)) for entry in entries],
            )
        return Rendered("", "", self._previews_in(html), with_unique_anchors(html, section.stem))

    def _assembled(
        self, template: str, stem: str, title: str, pieces: Sequence[Rendered], /, **values: object
    ) -> str:
        """A page made of remembered pieces, which bring their own previews."""
        html = super().page(template, stem + self.suffix, title, **values)
        previews = {line for piece in pieces for line in piece.previews.split(",\n") if line}
        return _with_previews(html, ",\n".join(sorted(previews)))


def _with_previews(html: str, previews: str) -> str:
    script = f'<script type="application/json" id="rule-previews">[{previews}]</script>\n'
    before, end, after = str(html).rpartition("</body>")
    return f"{before}{script}{end}{after}" if end else f"{after}{script}"


def _rows_script(group: KindPages) -> str:
    return f"assets/rows-of-{group.stem}.js"


def _items(items: Iterable[object]) -> str:
    """JSON in which nothing can end the script that holds it."""
    lines = (json.dumps(item, separators=(",", ":")) for item in items)
    return ",\n".join(lines).replace("<", "\\u003c")


def _script(name: str, items: Iterable[str]) -> str:
    return f"Rulewright.{name} = [\n" + ",\n".join(filter(None, items)) + "\n];\n"
