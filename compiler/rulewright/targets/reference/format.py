"""The pages that the HTML and Markdown formats both have."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from ...model.entries import Entry
from ...model.targets import Build
from .charts import Odds
from .content import home, print_pages
from .content.chapters import parts_of
from .content.entry_view import EntryView, entry_view
from .content.listing import headings_of, row_of
from .content.notation import Notation
from .content.procedures import PROCEDURES, DefinitionView, event_views, procedure_views
from .content.site import KindPages, Page, Site
from .content.writer import Writer
from .page_cache import PageCache
from .procedure_odds import procedure_tables
from .templating import Templates

ODDS, SCREEN = "odds-tables", "gm-screen"


class PageLink(NamedTuple):
    title: str
    href: Markup
    summary: str = ""


class Format:
    def __init__(self, build: Build, notation: Notation) -> None:
        self.site = Site(build)
        self.language = build.language
        self.writer = Writer(self.site, notation)
        self.templates = Templates(build.templates, notation.text, build.remember, build.language)
        self.odds = Odds(self.site)
        self.suffix = notation.suffix
        self._screen_plan = print_pages.screen_plan(self.site)

    def aids(self) -> list[PageLink]:
        """The pages for use at the table, such as the GM screen."""
        aids, language = [], self.language
        if self.procedures:
            summary = language.label("Each procedure, with its inputs, its outputs and its odds.")
            aids.append(
                PageLink(language.label("Procedures"), self.writer.page(PROCEDURES), summary)
            )
        if self._screen_plan:
            summary = language.label("The tables of play, on a few landscape pages.")
            aids.append(PageLink(language.label("GM screen"), self.writer.page(SCREEN), summary))
        if self.odds.tables:
            summary = language.label("Exact chances, worked out from these rules.")
            aids.append(PageLink(language.label("Odds"), self.writer.page(ODDS), summary))
        return aids

    def page(self, template: str, href: str, title: str, **values: object) -> str:
        return self.render(template, **self._everywhere, href=href, title=title, **values)

    def render(self, template: str, **values: object) -> Markup:
        return self.templates.render(f"{template}{self.suffix}.j2", values)

    def remember(self, name: object, entries: Sequence[Entry], make: Callable[[], str]) -> str:
        """`make()`, or its result from an earlier build. `name` holds its other inputs."""
        return self._cache.remember((name, [*map(self.odds.key_of, entries)]), entries, make)

    def view(self, entry: Entry) -> EntryView:
        return entry_view(self.writer, entry, self.odds.of(entry))

    def article(self, entry: Entry, view: EntryView) -> Markup:
        special = f"entry-{entry.kind}"
        exists = f"{special}{self.suffix}.j2" in self.templates
        return self.render(special if exists else "entry", entry=view)

    def front_pages(self) -> Iterator[tuple[str, str]]:
        """Home, the procedures, the odds and the GM screen."""
        writer, ruleset = self.writer, self.site.ruleset
        yield (
            writer.notation.home,
            self.page(
                "home",
                writer.notation.home,
                ruleset.pack.title,
                introduction=writer.description(ruleset.pack.description),
                summaries=home.summaries(writer),
                sizes={writer.page(s.stem): len(s.entries) for s in self.site.kind_pages.values()},
                homebrew=list(home.homebrew(writer)),
                automation=home.automation_counts(writer),
                automation_phrases=home.automation_phrases(writer),
                requires=[*dict.fromkeys(self.site.publisher(p.name) for p in ruleset.packs)][:-1],
            ),
        )
        if self.procedures:
            href, events = PROCEDURES + self.suffix, event_views(writer)
            yield (
                href,
                self.page(
                    "procedures",
                    href,
                    self.language.label("Procedures"),
                    procedures=self.procedures,
                    events=events,
                ),
            )
        if self.odds.tables:
            href = ODDS + self.suffix
            yield (
                href,
                self.page("odds", href, self.language.label("Odds"), tables=self.odds.tables),
            )
        if self._screen_plan:
            panels = [panel for page in self._screen_plan.values() for panel in page]
            entries = [entry for _, shown in panels for entry in shown]
            sizes = [(panel, len(shown)) for panel, shown in panels]
            details = (SCREEN, list(self._screen_plan), sizes, self.odds.tables)
            yield SCREEN + self.suffix, self.remember(details, entries, self._screen)

    def chapter_page(self, page: Page) -> str:
        chapter = page.entries[0]
        index = self.site.chapters.index(page)
        return self.page(
            "chapter",
            page.stem + self.suffix,
            chapter.name,
            entry=self.view(chapter),
            parts=parts_of(self.writer, chapter),
            other_language=self.site.other_language(chapter),
            **_neighbours(self._chapters, index),
        )

    def kind_page(
        self, group: KindPages, page: Page | None, views: Sequence[EntryView], **values: object
    ) -> str:
        """One page of entries or, without one, the page that lists a large kind's pages."""
        entries = page.entries if page else ()
        return self.page(
            "kind",
            (page or group).stem + self.suffix,
            group.kind.plural_title,
            kind=group.kind.title,
            description=self.writer.kind_description(group.kind),
            headings=headings_of(group, self.language),
            rows=[row_of(self.writer, group, entry) for entry in entries],
            articles=[self.article(e, view) for e, view in zip(entries, views, strict=True)],
            **self.position(group, page),
            **values,
        )

    def position(self, group: KindPages, page: Page | None) -> dict[str, object]:
        """The links from a page to the other pages of its kind."""
        if page is None:
            return {"parts": [*map(self._part, group.pages)], "whole": None, **_neighbours([], 0)}
        if not group.is_split:
            return {"parts": [], "whole": None, **_neighbours([], 0)}
        index = [each.stem for each in group.pages].index(page.stem)
        near = [*map(self._part, group.pages[max(index - 1, 0) : index + 2])]
        whole = PageLink(self._part(page).title, self.writer.page(group.stem))
        return {"parts": [], "whole": whole, **_neighbours(near, min(index, 1))}

    def page_details(self, group: KindPages, page: Page) -> object:
        return (
            page.stem,
            [column.name for column in group.columns],
            headings_of(group, self.language),
            self.position(group, page),
        )

    def _part(self, page: Page) -> PageLink:
        title = self.language.label(
            "{first} to {last}", first=page.entries[0].name, last=page.entries[-1].name
        )
        return PageLink(title, self.writer.page(page.stem))

    def _screen(self) -> str:
        sheets = {
            title: [
                block
                for panel, entries in panels
                for block in print_pages.panel_blocks(self.writer, panel, entries)
            ]
            for title, panels in self._screen_plan.items()
        }
        notes = {
            title: print_pages.homebrew_note(self.site, (e for _, shown in panels for e in shown))
            for title, panels in self._screen_plan.items()
        }
        tables = [table for table in self.odds.tables if table.on_screen]
        href = SCREEN + self.suffix
        return self.page(
            "screen",
            href,
            self.language.label("GM screen"),
            sheets=sheets,
            notes=notes,
            tables=tables,
        )

    @cached_property
    def procedures(self) -> list[DefinitionView]:
        return procedure_views(self.writer, procedure_tables(self.site.source_build))

    @cached_property
    def _cache(self) -> PageCache:
        return PageCache(self.site, (self.suffix, self.templates.digest, self._everywhere))

    @cached_property
    def _chapters(self) -> list[PageLink]:
        return [
            PageLink(page.entries[0].name, self.writer.page(page.stem))
            for page in self.site.chapters
        ]

    @cached_property
    def _everywhere(self) -> dict[str, object]:
        pack = self.site.ruleset.pack
        sections = {
            title: [PageLink(s.kind.plural_title, self.writer.page(s.stem)) for s in groups]
            for title, groups in self.site.sections.items()
        }
        return {
            "pack": {"name": pack.name, "title": pack.title, "version": pack.version},
            "own": self.site.build.own,
            "chapters": self._chapters,
            "sections": sections,
            "aids": self.aids(),
        }


def _neighbours(pages: Sequence[PageLink], index: int) -> dict[str, PageLink | None]:
    return {
        "previous": pages[index - 1] if index else None,
        "next": pages[index + 1] if index + 1 < len(pages) else None,
    }
