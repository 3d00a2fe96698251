"""Source text, and places in it."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from .frozen import Frozen


class Source(Frozen):
    """A decoded file whose lines end in `\\n`. `path` is as messages show it."""

    path: str
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        start = self._line_starts[min(max(line, 1), len(self._line_starts)) - 1]
        return min(start + column - 1, len(self.text))

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]

    def __repr__(self) -> str:
        return f"Source({self.path!r})"


class Place(NamedTuple):
    """The characters from `start` up to `end`."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def within_lines(self) -> "Place":
        """The place to show. No line follows a file's last line end, so it stops before that."""
        text = self.source.text
        if self.end < len(text) and self.start < len(text):
            return self
        last = len(text.rstrip("\n"))
        return Place(self.source, min(self.start, last), min(self.end, last))

    def position(self) -> tuple[int, int]:
        """The line and column to show, both from 1."""
        return self.source.position(self.within_lines().start)

    def __str__(self) -> str:
        line, column = self.position()
        return f"{self.source.path}:{line}:{column}"
