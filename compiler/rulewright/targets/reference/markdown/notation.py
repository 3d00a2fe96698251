"""Phrases and prose as Markdown that any git host shows alike."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from ..content.notation import Band, Slots, printable
from ..content.prose import Node, Part, plain

# What could open markup anywhere; an underscore outside a word; an entity; a `!` that a link
# may follow; and what would start a list or underline a heading at the head of a line.
_MARKUP = re.compile(
    r"[\\`*\[\]|~#${}]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w*(?:;|$))|!$|^[-+=](?=[-=\s]|$)"
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)](?:\s|$))")
_ADDRESS_LETTER = r"[^\s<>|`\\{}\"()\[\]]"
# Punctuation at the end belongs to the sentence, and brackets count only in pairs.
_ADDRESS = re.compile(
    rf"(\b(?:https?://|www\.)(?:{_ADDRESS_LETTER}|\({_ADDRESS_LETTER}*+\))+(?<![.,:;!?'*_~]))"
)
_AUTOLINK = re.compile(r"<(http[^<>]*)>")
_EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}
_ALIGNMENT = {"": "---", "left": ":--", "right": "--:", "center": ":-:"}


class MarkdownNotation:
    suffix = ".md"
    home = "README.md"

    def text(self, text: str) -> str:
        """A git host would link a bare address with our escapes in it, so it is linked here."""
        pieces = enumerate(_ADDRESS.split(printable(text)))
        return "".join(_autolink(each) if index % 2 else _escaped(each) for index, each in pieces)

    def code(self, text: str) -> str:
        fence = _backticks_for(text, 3)
        return f"{fence}\n{printable(text)}\n{fence}"

    def link(self, words: str, address: str, preview: str) -> str:
        words = _AUTOLINK.sub(lambda found: _escaped(found[1]), words)
        return f"[{words}]({address})"

    def strip(self, bands: Sequence[Band]) -> str:
        return " · ".join(f"{self.text(band.span)}: **{band.value}**" for band in bands)

    def stack(self, lines: Sequence[str]) -> str:
        return "<br>".join(lines)

    def variable(self, letter: str) -> str:
        return self.text(letter)

    def line(self, parts: Sequence[Part], slots: Slots) -> str:
        return "".join(
            self.text(part)
            if isinstance(part, str)
            else self._phrase(part, slots)
            if isinstance(part, Node)
            else slots.marked_up(part)
            for part in parts
        ).strip()

    def blocks(self, blocks: Sequence[Node], slots: Slots, level: int) -> str:
        return "\n\n".join(self._block(block, slots, level) for block in blocks)

    def _phrase(self, node: Node, slots: Slots) -> str:
        words = plain(node.children, slots.plain)
        match node.tag:
            case "br":
                return "<br>"
            case "a":
                return f"[{_escaped(words)}]({quote(node.detail, safe='%/:?#@&=+,;~')})"
            case "code":
                # A backtick or a pipe could end the span early, and let what follows out of it.
                if re.search(r"[`|<\[\n]|\{[{%]", words):
                    return f"<code>{_escaped(words)}</code>"
                return f"`{printable(words)}`"
        return _EMPHASIS[node.tag] + self.line(node.children, slots) + _EMPHASIS[node.tag]

    def _block(self, node: Node, slots: Slots, level: int) -> str:
        match node.tag:
            case "h":
                marks = "#" * min(level + int(node.detail), 6)
                return f"{marks} {self.line(node.children, slots)}"
            case "hr":
                return "***"
            case "pre":
                return self.code(plain(node.children, slots.plain))
            case "blockquote":
                return _indent(self.blocks(_nodes(node), slots, level), "> ", "> ")
            case "ul" | "ol":
                return self._list(node, slots, level)
            case "table":
                return self._table(node, slots)
        return self.line(node.children, slots)

    def _list(self, node: Node, slots: Slots, level: int) -> str:
        items = []
        for number, item in enumerate(_nodes(node), int(node.detail or 1)):
            marker = "- " if node.tag == "ul" else f"{number}. "
            text = ""
            for block in _nodes(item):
                # A blank line before an inner list would space the whole list out.
                gap = "\n" if block.tag in ("ul", "ol") and not block.detail else "\n\n"
                text += gap * bool(text) + self._block(block, slots, level)
            items.append(_indent(text, marker, " " * len(marker)))
        return "\n".join(items)

    def _table(self, node: Node, slots: Slots) -> str:
        rows = [_nodes(row) for group in _nodes(node) for row in _nodes(group)]
        lines = [[self.line(cell.children, slots) for cell in row] for row in rows]
        lines.insert(1, [_ALIGNMENT[cell.detail] for cell in rows[0]])
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(text: str) -> str:
    text = printable(text).replace("\n", " ").replace("\t", " ")
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _autolink(address: str) -> str:
    return f"<{address}>" if "://" in address[:8] else f"<http://{address}>"


def _nodes(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Node)]


def _indent(text: str, first: str, rest: str) -> str:
    lines = enumerate(text.split("\n"))
    return "\n".join(((rest if index else first) + line).rstrip() for index, line in lines)


def _backticks_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
