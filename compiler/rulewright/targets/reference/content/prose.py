"""A pack's Markdown as a small tree that can hold nothing but text and safe formatting.

Every format is written from the tree, so no markup of a pack's own ever reaches a page.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ....model.entries import Entry
from ....model.quoting import Parameter, Quoted
from ....model.values import Link, Placeholder, Value
from .fields import Field

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class Node(NamedTuple):
    tag: str
    """As in HTML, but `h` for any heading."""
    children: tuple[Part, ...] = ()
    detail: str = ""
    """A link's address, a heading's depth from 0, a list's first number or a cell's alignment."""


class Cell(NamedTuple):
    """A value in a quoted table."""

    value: Value | None
    field: Field
    entry: Entry


Slot: TypeAlias = Link | Placeholder | Quoted | Parameter | Cell
Part: TypeAlias = Node | Slot | str

EXCERPT_LENGTH = 480

# The parser drops all that follows text nested more deeply, so such text is shown as typed.
_DEEPEST = 19

# Links and placeholders pass through the Markdown parser as numbers between two noncharacters,
# which it will not make from an entity.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_SLOT = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_ONE_LINE = re.compile(rf"(?:[^\W\d_]|{_OPEN})[^\n\r]*")
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\~]")
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)


def parse(parts: Sequence[str | Slot]) -> tuple[Node, ...]:
    slots: list[Slot] = []
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part.replace(_OPEN, "").replace(_CLOSE, "")
        else:
            text += f"{_OPEN}{len(slots)}{_CLOSE}"
            slots.append(part)
    text = text.strip()
    if not _ONE_LINE.fullmatch(text) or _INLINE_MARKUP.search(text):
        tokens = _tokens(text)
        if any(token.level >= _DEEPEST for token in tokens):
            return (Node("pre", tuple(_with_slots(text, slots))),)
        blocks = _tree(tokens, slots)
        return _rank_headings([block for block in blocks if isinstance(block, Node)])
    return (Node("p", tuple(_with_slots(text, slots))),)


def excerpt(blocks: Sequence[Node], longest: int = EXCERPT_LENGTH) -> tuple[Part, ...]:
    """The opening paragraphs and lists as one line, with an ellipsis if there is more."""
    line: list[Part] = []
    length = 0
    for block in blocks:
        length += len(plain(block.children, lambda slot: "x" * 8))
        introduced = bool(line) and str(line[-1]).endswith(":")
        too_long = bool(line) and length > longest and not introduced
        if block.tag not in ("p", "ul", "ol") or too_long:
            if line:
                return (*line, " …")
            continue
        line += [" "] * bool(line) + list(_as_one_line(block))
    return tuple(line)


def plain(parts: Sequence[Part], spell: Callable[[Slot], str]) -> str:
    """The words alone."""
    return "".join(_words(parts, spell))


def _words(parts: Sequence[Part], spell: Callable[[Slot], str]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Node):
            yield from _words(part.children, spell)
            if part.tag not in ("em", "strong", "s", "a", "code"):
                yield " "
        else:
            yield spell(part)


def _as_one_line(block: Node) -> Iterator[Part]:
    if block.tag == "p":
        yield from block.children
    elif block.tag in ("ul", "ol", "li"):
        for index, child in enumerate(block.children):
            if isinstance(child, Node):
                yield (" • " if index else "• ") if child.tag == "li" else " " * bool(index)
                yield from _as_one_line(child)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


@lru_cache(maxsize=2048)
def _tokens(text: str) -> Sequence[Token]:
    return _parser().parse(text)


def _tree(tokens: Sequence[Token], slots: Sequence[Slot]) -> tuple[Part, ...]:
    stack: list[tuple[Token | None, list[Part]]] = [(None, [])]
    for token in tokens:
        if token.nesting > 0:
            stack.append((token, []))
        elif token.nesting < 0:
            opening, children = stack.pop()
            stack[-1][1].extend(_branch(opening or token, tuple(children), len(stack)))
        else:
            stack[-1][1].extend(_leaf(token, slots))
    return tuple(stack[0][1])


def _branch(token: Token, children: tuple[Part, ...], depth: int) -> Sequence[Part]:
    if token.tag == "a":
        return _link(str(token.attrs["href"]), children)
    if token.type == "heading_open":
        if not children:
            return ()
        return [Node("h", children, token.tag[1]) if depth == 1 else Node("p", children)]
    if token.tag in ("em", "strong", "s") and depth > 8:
        return children
    detail = str(token.attrs.get("start", token.attrs.get("style", "")))
    return [Node(token.tag, children, detail.removeprefix("text-align:"))]


def _leaf(token: Token, slots: Sequence[Slot]) -> Sequence[Part]:
    match token.type:
        case "inline":
            return _tree(token.children or (), slots)
        case "image":
            # A page makes no request of its own, so a picture becomes a link to it.
            words = _tree(token.children or (), slots) or (str(token.attrs["src"]),)
            return _link(str(token.attrs["src"]), words)
        case "softbreak":
            return (" ",)
        case "hardbreak" | "hr":
            return (Node(token.tag),)
        case "code_inline":
            return (Node("code", tuple(_with_slots(token.content, slots))),)
        case "fence" | "code_block":
            return (Node("pre", tuple(_with_slots(token.content.rstrip("\n"), slots))),)
    return _with_slots(token.content, slots)


def _link(address: str, words: tuple[Part, ...]) -> Sequence[Part]:
    return [Node("a", words or (address,), address)] if _WEB_ADDRESS.fullmatch(address) else words


def _with_slots(text: str, slots: Sequence[Slot]) -> list[Part]:
    pieces = enumerate(_SLOT.split(text))
    return [slots[int(piece)] if index % 2 else piece for index, piece in pieces if piece]


def _rank_headings(blocks: Sequence[Node]) -> tuple[Node, ...]:
    """Number headings by how deeply they nest, so that no level is skipped."""
    ranked = []
    above: list[str] = []
    for block in blocks:
        if block.tag == "h":
            above = [level for level in above if level < block.detail] + [block.detail]
            block = block._replace(detail=str(len(above) - 1))
        ranked.append(block)
    return tuple(ranked)
