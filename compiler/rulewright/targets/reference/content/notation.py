"""What differs between the formats below the level of templates: how a phrase is marked up."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from .prose import Node, Part, Slot

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


class Slots(NamedTuple):
    """How a piece of prose's links and placeholders are filled."""

    marked_up: Callable[[Slot], str]
    plain: Callable[[Slot], str]


class Band(NamedTuple):
    """One band of distances in a strip, such as 8–16 at +3."""

    span: str
    value: str
    width: float
    tone: str


class Notation(Protocol):
    """Each method gives finished markup. `text`, `code`, `strip` and `variable` take plain text."""

    suffix: str
    home: str

    def text(self, text: str) -> str: ...

    def code(self, text: str) -> str: ...

    def link(self, words: str, address: str, preview: str) -> str: ...

    def strip(self, bands: Sequence[Band]) -> str: ...

    def stack(self, lines: Sequence[str]) -> str:
        """Phrases one above the other, within a table's cell."""
        ...

    def variable(self, letter: str) -> str:
        """The letter that stands for an unknown rating."""
        ...

    def line(self, parts: Sequence[Part], slots: Slots) -> str: ...

    def blocks(self, blocks: Sequence[Node], slots: Slots, level: int) -> str:
        """`level` is that of the outermost headings."""
        ...


def printable(text: str) -> str:
    """The text without control characters, or those that would reverse the direction of a line."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)
