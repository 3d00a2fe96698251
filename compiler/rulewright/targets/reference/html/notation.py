"""Phrases and prose as HTML."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from ..content.notation import Band, Slots, printable
from ..content.prose import Node, Part, plain


class HtmlNotation:
    suffix = ".html"
    home = "index.html"

    @staticmethod
    @lru_cache(maxsize=4096, typed=True)
    def text(text: str) -> str:
        return escape(printable(text))

    def code(self, text: str) -> str:
        return f"<pre><code>{self.text(text)}</code></pre>"

    def link(self, words: str, address: str, preview: str) -> str:
        return f'<a href="{address}" data-rule="{preview}">{words}</a>'

    def strip(self, bands: Sequence[Band]) -> str:
        spans = " ".join(
            f'<span class="band {band.tone}" style="--width:{band.width:.1f}">'
            f"<small>{self.text(band.span)}</small> <b>{band.value}</b></span>"
            for band in bands
        )
        return f'<span class="strip">{spans}</span>'

    def stack(self, lines: Sequence[str]) -> str:
        spans = " ".join(f"<span>{line}</span>" for line in lines)
        return f'<span class="stack">{spans}</span>'

    def variable(self, letter: str) -> str:
        return f"<var>{self.text(letter)}</var>"

    def line(self, parts: Sequence[Part], slots: Slots) -> str:
        return self._parts(parts, slots, 0)

    def blocks(self, blocks: Sequence[Node], slots: Slots, level: int) -> str:
        return "\n".join(self._node(block, slots, level) for block in blocks)

    def _parts(self, parts: Sequence[Part], slots: Slots, level: int) -> str:
        return "".join(
            self.text(part)
            if isinstance(part, str)
            else self._node(part, slots, level)
            if isinstance(part, Node)
            else slots.marked_up(part)
            for part in parts
        )

    def _node(self, node: Node, slots: Slots, level: int) -> str:
        tag, children, detail = node
        match tag:
            case "br" | "hr":
                return f"<{tag}>"
            case "pre":
                return self.code(plain(children, slots.plain))
            case "a":
                words = self.text(plain(children, slots.plain))
                return f'<a href="{self.text(detail)}" rel="noreferrer nofollow">{words}</a>'
        inside = self._parts(children, slots, level)
        match tag:
            case "h":
                tag = f"h{min(level + int(detail), 6)}"
            case "table":
                return f'<div class="scroller"><table>{inside}</table></div>'
            case "ol" if detail:
                return f'<ol start="{detail}">{inside}</ol>'
            case "th" | "td":
                tag = tag if inside else "td"
                if detail:
                    return f'<{tag} class="{detail}">{inside}</{tag}>'
        return f"<{tag}>{inside}</{tag}>"
