"""What is known at the token where the parser stopped."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from ..recovery import line_start
from ..tokens import Mistake, Token

_PAIRS = {"LPAR": "RPAR", "LSQB": "RSQB", "LBRACE": "RBRACE", "BLOCK": "RBRACE"}
Area = Literal["heading", "fields", "effect", "definition"]
_SHOWN = 40
_LOOK_AHEAD = 2000


@dataclass(frozen=True)
class ParserStop:
    text: str
    token: Token
    expected: Collection[str]
    accepted: Sequence[Token]
    """The declaration's tokens before this one."""
    row: Sequence[Token]
    """The tokens of the heading, field or statement being read, without those in inner braces."""
    unclosed: Sequence[Token]
    braces: Sequence[tuple[Token, Token]]
    """The pairs that were closed."""
    area: Area

    @staticmethod
    def after(
        text: str, tokens: Sequence[Token], expected: Collection[str], *, lone: bool
    ) -> "ParserStop":
        *accepted, last = tokens
        rows: list[list[Token]] = [[]]
        unclosed: list[Token] = []
        braces = []
        for token in accepted:
            if token.type in ("END", "FIELDS"):
                rows[-1] = []
                continue
            if token.type == "RBRACE":
                rows.pop()
                braces.append((unclosed[-1], token))
            rows[-1].append(token)
            if token.type in _PAIRS.values():
                unclosed.pop()
            elif token.type in _PAIRS:
                unclosed.append(token)
                rows += [[]] if _PAIRS[token.type] == "RBRACE" else []
        open_types = {token.type for row in rows for token in row}
        area: Area = "fields" if lone or len(rows) > 1 else "heading"
        if "DEFINE" in open_types and "KEY" not in open_types:
            area = "effect" if "BLOCK" in open_types else "definition"
        elif not open_types.isdisjoint(("ON", "EQUAL")):
            area = "effect"
        return ParserStop(text, last, expected, accepted, rows[-1], unclosed, braces, area)

    @property
    def written(self) -> str:
        return self.of(self.token)

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(token.type for token in self.row)

    @property
    def previous(self) -> str:
        """The type of the row's last token."""
        return self.row[-1].type if self.row else ""

    @property
    def line(self) -> int:
        return line_start(self.text, self.token.start)

    @property
    def at_line_end(self) -> bool:
        return self.token.type in ("END", "$END") or self.written in ("", "\n")

    @property
    def on_new_line(self) -> bool:
        return bool(self.accepted) and self.accepted[-1].end <= self.line > 0

    def of(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def sees(self, pattern: str, start: int | None = None) -> re.Match[str] | None:
        """Match the text that comes next. Only a little is read, so a huge line is not slow."""
        start = self.token.start if start is None else start
        return re.compile(pattern).match(self.text, start, start + _LOOK_AHEAD)

    def here(self, message: str, hint: str | None = None, fix: str | None = None) -> Mistake:
        return at(self.token, message, hint, fix)

    def missing(self, message: str, hint: str | None = None, insert: str | None = None) -> Mistake:
        """Marks the last thing that made sense, after which something should have come."""
        if not self.row:
            return self.here(message, hint)
        last = self.row[-1]
        return at(last, message, hint, insert and self.of(last) + insert)


def at(
    where: Token | re.Match[str], message: str, hint: str | None = None, fix: str | None = None
) -> Mistake:
    start, end = (where.start, where.end) if isinstance(where, Token) else where.span()
    return Mistake(message, start, end, hint, fix)


def shown(written: str) -> str:
    """Source text as a message quotes it: short, on one line, and visible."""
    if len(written) == 1 and not written.isprintable():
        name = unicodedata.name(written, "").lower()
        return f"the invisible character U+{ord(written):04X}{name and f' ({name})'}"
    line = " ".join(written[: 4 * _SHOWN].split())
    return f"`{line if len(line) <= _SHOWN else line[:_SHOWN] + '…'}`"
