"""Records for the search script, as plain text."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

from ....model.entries import Entry
from ..content.blocks import Grid, Passage, Rules
from ..content.entry_view import EntryView
from ..content.listing import searched_aliases
from ..content.writer import Writer

_BLOCK_TAG = re.compile(r"</?(?:p|li|t[dh]|h[1-6]|br|pre)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")
_NARROW = 4
# An invisible character before the X of "adds X damage" lets the script fill in a rating.
_VARIABLE = "\N{WORD JOINER}"


class Record(NamedTuple):
    """search-engine.js reads these by position."""

    name: str
    kind: str
    href: str
    aliases: str = ""
    figures: str = ""
    text: str = ""
    mark: str = ""
    """Says that homebrew added or changed it."""


def record(name: str, kind: str, href: str, html: str = "", mark: str = "") -> Record:
    return Record(name, kind, str(href), text=_words(html), mark=mark)


def entry_record(writer: Writer, entry: Entry, view: EntryView) -> Record:
    passages = [block.text for block in view.blocks if isinstance(block, Passage)]
    # A rule that brings others, as Unforgiving brings Vicious, makes the entry findable by them.
    brought = [
        f"{label}: {value}"
        for block in view.blocks
        if isinstance(block, Rules)
        for label, value in block.facts
        if label and " data-rule=" in value
    ]
    return Record(
        view.name,
        view.kind,
        str(writer.href(entry)),
        ", ".join(searched_aliases(writer.site, entry)),
        " · ".join(_figures(view, writer.language.label("heading|Roll"))),
        _words(" ".join((view.text, view.at_table, *passages, *brought, view.ruling))),
        view.mark,
    )


def _figures(view: EntryView, roll_heading: str) -> Iterator[str]:
    yield from map(_words, view.subtitle)
    for label, value in view.facts:
        if 'class="strip"' not in value:  # Without its boxes a strip is a jumble of numbers.
            yield f"{label} {_words(value)}"
    for block in view.blocks:
        if isinstance(block, Rules):
            yield _listed(label or value for label, value in block.facts)
        elif isinstance(block, Grid):
            after_roll = len(block.headings) > 1 and block.headings[0].label == roll_heading
            names = [row[1 if after_roll else 0] for row in block.rows]
            # Without its columns, a wider table would be a jumble too.
            cells = [cell for row in block.rows for cell in row if len(row) <= _NARROW]
            yield _listed([*names, *(cell for cell in cells if cell.startswith("<a "))])
    yield from view.tags


def _listed(cells: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(map(_words, cells)))


def _words(html: str) -> str:
    text = _BLOCK_TAG.sub(" ", str(html).replace("<var>", _VARIABLE))
    return " ".join(unescape(_TAG.sub("", text)).split())
