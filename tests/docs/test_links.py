"""Links between the pages of the manual lead somewhere."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from support import REPOSITORY


@cache
def tokens(page: Path):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page: Path) -> Iterator[str]:
    for token in tokens(page):
        for child in token.children or ():
            if target := child.attrGet("href") or child.attrGet("src"):
                yield str(target)


def anchors(page: Path) -> set[str]:
    headings = (b.content for a, b in pairwise(tokens(page)) if a.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_broken(page: Path, link: str) -> bool:
    parts = urlsplit(link)
    if parts.scheme:
        return False
    target = page.parent / unquote(parts.path) if parts.path else page
    if not target.exists():
        return True
    return bool(parts.fragment) and unquote(parts.fragment) not in anchors(target)


def test_no_link_is_broken():
    patterns = ("README.md", "docs/**/*.md", "plugins/README.md", "plugins/*/README.md")
    pages = sorted(page for pattern in patterns for page in REPOSITORY.glob(pattern))
    broken = [
        f"{page.relative_to(REPOSITORY)}: {link}"
        for page in pages
        for link in links(page)
        if is_broken(page, link)
    ]
    assert not broken, "\n".join(broken)
