"""Joining pages into one book, where anchors must differ and links must stay inside.

A pack's text cannot match these patterns, since its quotation marks are escaped.
"""

import re
from urllib.parse import quote, unquote

from markupsafe import Markup

from ..content.addresses import Address
from ..content.site import Site

_ID = re.compile(r' id="([^"]+)"')
_ENTRY_LINK = re.compile(r'<a href="([\w-]+)\.html(?:#([^"]+))?"( data-rule| class="name")')


def with_unique_anchors(html: str, stem: str) -> Markup:
    """Put the page's name before each of its anchors."""
    # Given `Markup`, Python 3.11's `re.sub` would escape the quotation marks that it puts back.
    return Markup(re.sub(' id="| href="#', rf"\g<0>{stem}.", str(html)))


def anchor_in_book(address: Address) -> str:
    return f"{address.stem}.{quote(address.anchor)}" if address.anchor else f"book-{address.stem}"


def with_inner_links(html: str, site: Site) -> str:
    """Turn each link to an entry that the book holds into a link within the book."""
    anchors = set(_ID.findall(html))
    stems = {page.stem: group.stem for group in site.kind_pages.values() for page in group.pages}

    def relink(link: re.Match[str]) -> str:
        stem, anchor, rest = link.groups()
        target = anchor_in_book(Address(stems.get(stem, stem), unquote(anchor or "")))
        return f'<a href="#{target}"{rest}' if unquote(target) in anchors else link[0]

    return _ENTRY_LINK.sub(relink, html)
