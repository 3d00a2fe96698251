"""A position in a text, with the brackets that are open there."""

import re

from ..runtime.limits import NESTING
from .tokens import SYMBOLS, PastLimit, Token, new_node
from .tree import Word

_STRAY = re.compile(r"\w++|.|", re.DOTALL)


class Cursor:
    """Each method that returns a token also moves past it."""

    __slots__ = ("brackets", "in_play", "position", "text", "whole_fields")

    def __init__(self, text: str, position: int = 0, *, whole_fields: bool = True) -> None:
        self.whole_fields = whole_fields
        """Whether simple fields may be one FIELDS token, which is much the quicker way."""
        self.text = text
        self.position = position
        self.in_play = False
        """Whether it is inside a procedure's `play`, which has more keywords than an effect."""
        self.brackets: list[int] = []

    def skip(self, gap: re.Pattern[str]) -> str:
        """Moves past the gap and returns the next character, or nothing at the end of the text."""
        if match := gap.match(self.text, self.position):
            self.position = match.end()
        return self.text[self.position : self.position + 1]

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def take(self, type: str, end: int, node: object = None) -> Token:
        token = Token(type, self.position, end, node)
        self.position = end
        return token

    def word(self, type: str, written: str) -> Token:
        start = self.position
        end = self.position = start + len(written)
        return Token(type, start, end, new_node(Word, (written, start, end)))

    def symbol(self, written: str) -> Token:
        return self.word(SYMBOLS[written], written)

    def open(self, type: str) -> Token:
        if len(self.brackets) >= NESTING:
            raise PastLimit(
                f"brackets are nested more than {NESTING} deep",
                self.position,
                self.position + 1,
                "move the inner part to an entry or a `let` of its own",
            )
        self.brackets.append(self.position)
        return self.take(type, self.position + 1, self.text)

    def close(self) -> Token:
        """The parser checks that the brackets match; after a wrong one, the bracket stays open."""
        closer = self.text[self.position]
        if self.brackets and self.text[self.brackets[-1]] + closer in ("()", "[]", "{}"):
            self.brackets.pop()
        return self.take(SYMBOLS[closer], self.position + 1)

    def too_long(self, message: str) -> PastLimit:
        return PastLimit(message, self.position, self.position + 1, "split it into several")

    def end(self) -> Token:
        return Token("END", self.position, self.position)

    def unknown(self) -> Token:
        """A token that no rule accepts, so that the parser stops here and says what it expected."""
        match = self.sees(_STRAY)
        return self.take("UNKNOWN", match.end() if match else self.position)
