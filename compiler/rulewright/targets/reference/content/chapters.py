"""A chapter, cut at its main headings so that each part has an anchor."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from . import prose
from .writer import Writer


class ChapterPart(NamedTuple):
    heading: str
    """Empty for what stands before the first heading."""
    anchor: str
    text: Markup


def parts_of(writer: Writer, chapter: Entry) -> Sequence[ChapterPart]:
    groups = _groups(writer, chapter)
    # A translation keeps the anchors of its source, as long as it has as many headings.
    source = writer.site.source[chapter.key]
    named_by = groups if source is chapter else _groups(writer.for_source, source)
    parts: dict[str, ChapterPart] = {}
    for index, (heading, blocks) in enumerate(groups):
        name = named_by[index][0] if len(named_by) == len(groups) else heading
        anchor = "-".join(["on", *(re.findall(r"[^\W_]+", name.lower()) or ["start"])])
        while anchor in parts:
            anchor += "-again"
        if heading or blocks:
            parts[anchor] = ChapterPart(heading, anchor, writer.blocks(blocks, 2))
    return list(parts.values())


def _groups(writer: Writer, chapter: Entry) -> list[tuple[str, list[prose.Node]]]:
    text = chapter.prose() if "text" in writer.site.shown_fields(chapter) else None
    groups: list[tuple[str, list[prose.Node]]] = [("", [])]
    for block in writer.parse(text, chapter):
        if block.tag == "h" and block.detail == "0":
            groups.append((prose.plain(block.children, writer.slots.plain), []))
        else:
            groups[-1][1].append(block)
    return groups
