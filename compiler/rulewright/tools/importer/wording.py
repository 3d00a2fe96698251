"""Splitting and comparing the words of a cell."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from ...runtime.spelling import closest

DASHES = "-‐‑‒–—―−─━"
_RATED = re.compile(r"(.*?[^\W\d_][.\"]?) ?(?::? ?([+−-]?\d[^()\[\]]*)|[(\[](.*)[)\]])", re.DOTALL)
_PIECES = re.compile(r'(?<!\w)"(?>[^"\\]|\\.)*+"|.', re.DOTALL)


class Unreadable(Exception):
    """Text that is not a value of the wanted type."""

    def __init__(
        self,
        message: str,
        suggestion: str | None = None,
        *,
        word: str | None = None,
        settled_by: Literal["values", "numbers"] = "values",
        recognised: bool = False,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.suggestion = suggestion
        self.word = word
        """What a mapping file should list, if not the whole text."""
        self.settled_by = settled_by
        self.recognised = recognised
        """It is of this type, though faulty, so no other type should be tried."""


@lru_cache(maxsize=4096)
def loose(text: str) -> str:
    """Only the letters and digits: `One-handed` and `OneHanded` are the same."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalnum, letters)) or text.strip()


def squeezed(text: str) -> str:
    """Without case or spaces, but with its symbols: `<1` is not `1`."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_blank(text: str) -> bool:
    return not text.strip(DASHES + " \t\n")


def split_items(text: str, separators: str = ",;\n•") -> list[str]:
    """Split at separators that are outside brackets and quotes."""
    parts: list[list[str]] = [[]]
    depth = 0
    for piece in _PIECES.findall(text):
        depth = max(0, depth + (piece in "([{") - (piece in ")]}"))
        if piece in separators and not depth:
            parts.append([])
        else:
            parts[-1].append(piece)
    return [item for part in parts if (item := "".join(part).strip())]


def split_rating(text: str) -> tuple[str, str]:
    """`Pcng2` is `Pcng` and `2`, and `Blast [Close]` is `Blast` and `Close`."""
    match = _RATED.fullmatch(text) if len(text) < 500 else None
    return (match[1], (match[2] or match[3]).strip()) if match else (text, "")


def unwrapped(text: str, brackets: str) -> str:
    """Without the brackets that enclose all of it."""
    if len(text) < 2 or text[0] + text[-1] != brackets:
        return text
    depth = 0
    for character in text[:-1] if brackets[0] != brackets[1] else "":
        depth += (character == brackets[0]) - (character == brackets[1])
        if not depth:
            return text
    return text[1:-1].strip()


def unquoted(text: str) -> str:
    """The text within double quotes, with any escapes undone."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        try:
            return str(json.loads(text))
        except ValueError:
            return text[1:-1].strip()
    return text


def resembling(text: str, names: Iterable[str]) -> str | None:
    """The name that the text misspells or abbreviates; only ever offered, never assumed."""
    names, short = list(names), loose(text)
    started = [name for name in names if len(short) > 1 and loose(name).startswith(short)]
    if len(started) == 1:
        return started[0]
    if (near := closest(text, names)) or not 2 < len(short) < 12:
        return near
    spread = [name for name in names if _abbreviates(short, loose(name))]
    return spread[0] if len(spread) == 1 else None


def _abbreviates(short: str, name: str) -> bool:
    letters = iter(name)
    return short[0] == name[:1] and all(letter in letters for letter in short)
