"""The reference as Markdown files."""

import re
from collections.abc import Iterator
from functools import partial

from ....model.targets import Build
from ..content.site import KindPages, Page
from ..format import Format
from .notation import MarkdownNotation

_FENCED_OR_GAP = re.compile(r"^(`{3,})\n.*?\n\1$|\n{3,}", re.MULTILINE | re.DOTALL)


class MarkdownFormat(Format):
    def __init__(self, build: Build) -> None:
        super().__init__(build, MarkdownNotation())

    def files(self) -> Iterator[tuple[str, str]]:
        yield from self.front_pages()
        for page in self.site.chapters:
            text = self.remember(page.stem, page.entries, partial(self.chapter_page, page))
            yield page.stem + self.suffix, text
        for group in self.site.kind_pages.values():
            if group.is_split:
                yield group.stem + self.suffix, self.kind_page(group, None, ())
            for page in group.pages:
                make = partial(self._entries_page, group, page)
                text = self.remember(self.page_details(group, page), page.entries, make)
                yield page.stem + self.suffix, text

    def page(self, template: str, href: str, title: str, **values: object) -> str:
        """With one blank line between paragraphs, however many the template left."""
        text = str(super().page(template, href, title, **values))
        return (
            _FENCED_OR_GAP.sub(lambda found: found[0] if found[1] else "\n\n", text).strip() + "\n"
        )

    def _entries_page(self, group: KindPages, page: Page) -> str:
        return self.kind_page(group, page, [*map(self.view, page.entries)])
