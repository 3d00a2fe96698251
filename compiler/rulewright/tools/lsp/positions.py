"""Between offsets in a compiled source and positions in the text that the editor shows.

Both have the same lines. Within a line they differ where decoding composed an accent or dropped an
invisible character, and the editor counts in the code units that it negotiated.
"""

import re
from bisect import bisect_right

from lsprotocol import types as lsp

from ...source import Source
from ...syntax.decoding import clean

_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, source: Source, shown: str, encoding: str) -> None:
        self._source = source
        self._lines = _LINE_END.split(shown)
        self._codec, self._unit = _CODECS[encoding]

    def offset(self, position: lsp.Position) -> int:
        if position.line >= len(self._lines):
            return len(self._source.text)
        units = self._encoded(self._lines[position.line])[: position.character * self._unit]
        before = clean(units.decode(self._codec, "ignore"))
        return self._source.offset(position.line + 1, len(before) + 1)

    def position(self, offset: int) -> lsp.Position:
        number, column = self._source.position(offset)
        line = self._lines[min(number, len(self._lines)) - 1]
        length = column - 1
        if not line.isascii():
            lengths = range(len(line) + 1)
            length = bisect_right(lengths, length, key=lambda n: len(clean(line[:n]))) - 1
        return lsp.Position(number - 1, len(self._encoded(line[:length])) // self._unit)

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def everything(self) -> lsp.Range:
        return lsp.Range(lsp.Position(0, 0), self.position(len(self._source.text)))

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "replace")
