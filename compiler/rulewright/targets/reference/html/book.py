"""Binding pages into one book, where anchors must differ and links must stay inside.

A pack's text cannot match these patterns, since its quotation marks are escaped.
"""

import re
from urllib.parse import unquote

from markupsafe import Markup

from ..content.site import Site

_ID = re.compile(r' id="([^"]+)"')
_ENTRY_LINK = re.compile(r'<a href="([\w-]+)\.html(?:#([^"]+))?"( data-rule| class="name")')


def book_anchor(html: str, stem: str) -> Markup:
    """Put the page's name before each of its anchors."""
    # Given `Markup`, Python 3.11's `re.sub` would escape the quotation marks that it puts back.
    return Markup(re.sub(' id="| href="#', rf"\g<0>{stem}.", str(html)))


def bind(html: str, site: Site) -> str:
    """Turn each link to an entry that the book holds into a link within the book."""
    anchors = set(_ID.findall(html))
    kinds = {page.stem: shelf.stem for shelf in site.shelves.values() for page in shelf.pages}

    def inward(link: re.Match[str]) -> str:
        stem, anchor, rest = link.groups()
        target = f"{kinds.get(stem, stem)}.{anchor}" if anchor else f"book-{stem}"
        return f'<a href="#{target}"{rest}' if unquote(target) in anchors else link[0]

    return _ENTRY_LINK.sub(inward, html)
