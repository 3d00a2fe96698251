"""Records for the search script: name, kind, address, aliases, figures and text, all plain."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from ..content.blocks import Grid, Passage, Rules
from ..content.entry_view import EntryView

_BLOCK_TAG = re.compile(r"</?(?:p|li|t[dh]|h[1-6]|br|pre)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")


def record(name: str, kind: str, href: str, text: str = "") -> list[str]:
    """`text` is HTML."""
    return [name, kind, str(href), "", "", _words(text)]


def entry_record(view: EntryView, href: str) -> list[str]:
    passages = [block.text for block in view.blocks if isinstance(block, Passage)]
    return [
        view.name,
        view.kind,
        str(href),
        ", ".join(view.aliases),
        " · ".join(_figures(view)),
        _words(" ".join((view.text, view.at_table, *passages, view.ruling))),
    ]


def _figures(view: EntryView) -> Iterator[str]:
    yield from map(_words, view.subtitle)
    for label, value in view.facts:
        if 'class="strip"' not in value:  # Without its boxes a strip is a jumble of numbers.
            yield f"{label} {_words(value)}"
    for block in view.blocks:
        if isinstance(block, Rules):
            yield _listed(label or value for label, value in block.facts)
        elif isinstance(block, Grid):
            yield _listed(row[block.headings[0].label == "Roll"] for row in block.rows)
    yield from view.tags


def _listed(cells: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(map(_words, cells)))


def _words(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", _BLOCK_TAG.sub(" ", html))).split())
