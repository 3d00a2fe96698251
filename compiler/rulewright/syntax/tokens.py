"""What the scanner hands to the parser, and the patterns that the scanner's parts share."""

import re
from collections.abc import Sequence
from typing import Any


class Token:
    """`type` is a terminal of grammar.lark, or `UNKNOWN` or `UNQUOTED`, which no rule accepts.

    `node` is what the token means. For an opening bracket it is the whole source text, since the
    node that it starts may keep its own wording. For `on` and `play`, see `effect_scanner`.
    """

    __slots__ = ("end", "node", "start", "type")

    def __init__(self, type: str, start: int, end: int, node: Any = None) -> None:
        self.type = type
        self.start = start
        self.end = end
        self.node = node


class Mistake(Exception):
    """A syntax error whose cause is known where it is found."""

    def __init__(
        self,
        message: str,
        start: int,
        end: int,
        hint: str | None = None,
        replacement: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.end = end
        self.hint = hint
        self.replacement = replacement


class PastLimit(Mistake):
    """Input that is well formed, but too deep or too long."""


SYMBOLS = {
    "(": "LPAR",
    ")": "RPAR",
    "[": "LSQB",
    "]": "RSQB",
    "{": "LBRACE",
    "}": "RBRACE",
    ",": "COMMA",
    ":": "COLON",
    ".": "DOT",
    "=": "EQUAL",
    "+": "PLUS",
    "-": "MINUS",
    "*": "TIMES",
    "/": "TIMES",
    "+=": "ADJUST",
    "-=": "ADJUST",
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), "COMPARE"),
}

# Anything beyond ASCII passes for a letter here, since `\w` leaves out the marks of many
# alphabets; `literals.first_symbol` makes the final check. Every repetition is possessive,
# which keeps time and memory linear on any input.
LETTER = r"[^\x00-@\[-^`{-\x7f]"
ALPHANUMERIC = r"[^\x00-/:-@\[-^`{-\x7f]"
WORD = rf"{ALPHANUMERIC}++(?>[-']{ALPHANUMERIC}++|')*+"
INTEGER = r"[-+]?+[0-9]++"
SPAN = rf"(?:{INTEGER}\.\.(?>{INTEGER})?+|\.\.{INTEGER})"
QUOTED = r'"(?>[^"\\\n]++|\\.)*+"'
KEY_WORDS = rf"{WORD}(?>(?:\.|::|[ \t]++){WORD})*+"
OPERATOR = r"(?::(?!:)|[-+]=)"
KEY = rf"({SPAN}|[dD]%|{KEY_WORDS}|{INTEGER}|{QUOTED})[ \t]*+({OPERATOR})"

INLINE_GAP = re.compile(r"[ \t]*+(?>#[^\n]*+)?+")
GAP = re.compile(r"(?>[ \t\n]++|#[^\n]*+)*+")
SEPARATORS = re.compile(r"(?>[ \t\n;]++|#[^\n]*+)*+")


_SHARED_OFFSETS = 2**16
_offsets: list[int] = []

new_node = tuple.__new__
"""`new_node(Word, (text, start, end))` is `Word(text, start, end)` in half the time."""


def offsets(text: str) -> Sequence[int]:
    """`offsets(text)[n]` is `n`, but as an object that all files of a usual size share.

    Otherwise a quarter of a tree's memory would go on its offsets.
    """
    if len(text) >= _SHARED_OFFSETS:
        return range(len(text) + 1)
    if (known := len(_offsets)) <= len(text):
        # Unlike appending, this comes out right even if two threads do it at once.
        _offsets[known : len(text) + 1] = range(known, len(text) + 1)
    return _offsets


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    """Where the text goes on after whatever the pattern matches here."""
    match = pattern.match(text, position)
    return match.end() if match else position
