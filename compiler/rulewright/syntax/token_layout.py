"""Lays tokens out in the one canonical way, with the comments that stand between them.

Only two things of the author's layout survive: comments, and blank lines between members.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .tokens import Token
from .tree import Integer, SpanLiteral, Text, Word

WIDTH = 100
INDENT = "  "
_BEFORE_COMMENT = "   "
# A table of numbers or spans with more rows than this has a line for each.
_INLINE_ROWS = 3

_OPENERS = frozenset({"LPAR", "LSQB", "LBRACE", "BLOCK"})
_CLOSERS = frozenset({"RPAR", "RSQB", "RBRACE"})
_VALUES = frozenset({"WORD", "LITERAL", "UP", "DOWN", "DOTS_AFTER"}) | _OPENERS
_JOINED_TO_NEXT = frozenset({"QUALIFIER", "DOTS", "DOTS_BEFORE"})
_JOINED_TO_LAST = frozenset({"COMMA", "COLON", "DOTS", "DOTS_AFTER"})
_BREAK_BEFORE = frozenset({"AND", "OR", "FOR", "IF", "THEN", "ELSE", "OTHERWISE", "PLUS", "MINUS"})
_COMMENT_OR_BREAK = re.compile(r"#[^\n]*+|\n")
_BLANK = ""


class _Row:
    """A declaration, member or statement, or an item between commas."""

    __slots__ = ("above", "comment", "pieces")

    def __init__(self) -> None:
        self.above: list[str] = []
        """Comments on lines of their own, and blank lines."""
        self.pieces: list[_Piece] = []
        self.comment = ""


@dataclass(eq=False, repr=False)
class _Piece:
    """A token, or a pair of brackets with the rows between them."""

    token: Token
    text: str
    spaced: bool
    comments: list[str]
    """Those before it in the middle of a row, where they force a line break."""
    rows: list[_Row] | None = None
    closer: str = ""
    comment: str = ""
    """After an opening bracket."""
    expanded: bool = False


def lay_out(text: str, tokens: Iterable[Token], start: int, end: int) -> str:
    """`text[start:end]`, whose tokens these are. An END follows each declaration."""
    rows = _Reader(text, iter(tokens), start, end).rows(None)
    for index, row in enumerate(rows):
        for piece in row.pieces:
            piece.expanded = piece.token.type in ("LBRACE", "BLOCK")
        if index and row.above[:1] != [_BLANK] and not _are_removals(rows[index - 1], row):
            row.above.insert(0, _BLANK)
    return "\n".join(_lines(rows, "", ""))


def _are_removals(*rows: _Row) -> bool:
    return all(row.pieces and row.pieces[0].token.type == "REMOVE" for row in rows)


class _Reader:
    """Gathers tokens into rows and brackets, and gives each comment to one of them."""

    def __init__(self, text: str, tokens: Iterator[Token], start: int, end: int) -> None:
        self.text = text
        self.tokens = tokens
        self.position = start
        self.last = Token("$END", end, end)

    def rows(self, bracket: _Piece | None) -> list[_Row]:
        listed = bracket is not None and bracket.text != "{"
        rows: list[_Row] = []
        row = _Row()
        while True:
            token = next(self.tokens, self.last)
            closes = token.type in _CLOSERS or token is self.last
            if row.pieces and (closes or token.type == ("COMMA" if listed else "END")):
                rows.append(row if listed else _without_trailing_comma(row))
                row = _Row()
                if not closes:
                    continue
            gap = self.text[self.position : token.start]
            self.position = token.end
            if not row.pieces:
                _place_comments(gap, rows[-1] if rows else bracket, row)
            if closes:
                return _trimmed([*rows, row])
            row.pieces.append(self._piece(token, row.pieces, gap))
            if token.type == "LITERAL":
                _close_up_fraction(row.pieces)

    def _piece(self, token: Token, before: list[_Piece], gap: str) -> _Piece:
        has_comments = before and "#" in gap
        comments = (
            [each for each in _comments_and_breaks(gap) if each != "\n"] if has_comments else []
        )
        spaced = bool(before) and _is_spaced(before, token, gap)
        piece = _Piece(token, _spelling(self.text, token), spaced, comments)
        if token.type in _OPENERS:
            piece.rows = self.rows(piece)
            piece.closer = self.text[self.position - 1]
            piece.expanded = token.type == "BLOCK" or _is_long_table(piece.rows)
        return piece


def _comments_and_breaks(gap: str) -> list[str]:
    return [found.rstrip(" \t") for found in _COMMENT_OR_BREAK.findall(gap)]


def _place_comments(gap: str, before: _Row | _Piece | None, row: _Row) -> None:
    previous = "" if before else "\n"
    for found in _comments_and_breaks(gap):
        if found != "\n":
            if before and not previous:
                before.comment = found
            else:
                row.above.append(found)
        elif previous == "\n" and row.above[-1:] != [_BLANK]:
            row.above.append(_BLANK)
        previous = found


def _trimmed(rows: list[_Row]) -> list[_Row]:
    """Without blank lines at either end. The last row holds only the comments before the end."""
    if rows[0].above[:1] == [_BLANK]:
        del rows[0].above[0]
    if rows[-1].above[-1:] == [_BLANK]:
        rows[-1].above.pop()
    return rows if rows[-1].above else rows[:-1]


def _without_trailing_comma(row: _Row) -> _Row:
    """The comma after a lone item stays, since it is what makes a list."""
    commas = [piece for piece in row.pieces if piece.token.type == "COMMA"]
    if len(commas) > 1 and commas[-1] is row.pieces[-1]:
        row.pieces.pop()
    return row


def _close_up_fraction(pieces: list[_Piece]) -> None:
    """`1/2`, but `x / 2`."""
    last = pieces[-3:]
    if len(last) == 3 and last[1].text == "/" and last[0].text.isdigit() and last[2].text.isdigit():
        last[1].spaced = last[2].spaced = False


def _is_long_table(rows: list[_Row]) -> bool:
    firsts = [row.pieces[0].token for row in rows if row.pieces]
    return len(firsts) > _INLINE_ROWS and all(
        first.type == "KEY" and isinstance(first.node[0], Integer | SpanLiteral) for first in firsts
    )


def _spelling(text: str, token: Token) -> str:
    written = text[token.start : token.end]
    if token.type == "KEY":
        key, operator = token.node
        name = key.text if isinstance(key, Word) else text[key.start : key.end]
        return f"{name}:" if operator == ":" else f"{name} {operator}"
    if token.type in ("SCALAR", "LABEL"):
        return "".join(written.split())
    if token.type == "PHRASE":
        return " ".join(written.split())
    if written.startswith('"""') and isinstance(token.node, Text):
        return f'"""\n{token.node.value}\n"""' if token.node.value else '""'
    return written


def _is_spaced(before: list[_Piece], token: Token, gap: str) -> bool:
    previous = before[-1].token.type
    if previous in _JOINED_TO_NEXT or token.type in _JOINED_TO_LAST:
        return False
    if "DOT" in (previous, token.type):
        return previous == "LITERAL"
    if previous in ("PLUS", "MINUS"):
        is_sign = len(before) < 2 or before[-2].token.type not in _VALUES
        # A sign that touched a span would become part of it.
        return not is_sign or isinstance(token.node, SpanLiteral)
    if token.type == "LPAR" and previous in ("PHRASE", "STRING"):
        # `Rifle (Heavy)` may be a name, so the space stays as it was written.
        return bool(gap)
    return not (token.type in ("LPAR", "LSQB") and previous in _VALUES)


def _flat(piece: _Piece) -> str | None:
    """The piece on one line, if nothing in it needs a line of its own."""
    if piece.rows is None:
        return None if "\n" in piece.text else piece.text
    if piece.comment or (piece.expanded and piece.rows):
        return None
    rows = []
    for row in piece.rows:
        line = _flat_run(row.pieces)
        if line is None or row.comment or any(row.above):
            return None
        rows.append(line)
    if piece.text == "{" and rows:
        return f"{{ {'; '.join(rows)} }}"
    return f"{piece.text}{', '.join(rows)}{piece.closer}"


def _flat_run(pieces: list[_Piece]) -> str | None:
    parts = []
    for piece in pieces:
        flat = _flat(piece)
        if flat is None or piece.comments:
            return None
        parts.append(" " * piece.spaced + flat)
    return "".join(parts)


def _lines(rows: list[_Row], margin: str, bracket: str) -> list[str]:
    listed = bracket in ("(", "[")
    comma = "," if listed and sum(1 for row in rows if row.pieces) > 1 else ""
    lines: list[str] = []
    for row in rows:
        lines += [comment and margin + comment for comment in row.above]
        if row.pieces:
            lines += _row_lines(row.pieces, margin, listed)
            lines[-1] += comma + (row.comment and _BEFORE_COMMENT + row.comment)
    return lines


def _row_lines(pieces: list[_Piece], margin: str, listed: bool) -> list[str]:
    lines = [margin]
    line_margin = margin
    for run in _runs(pieces, listed):
        flat = _flat_run(run)
        if run[0] is not pieces[0] and flat and len(lines[-1]) + len(flat) > WIDTH:
            line_margin = margin if listed else margin + INDENT
            lines.append(line_margin)
        for index, piece in enumerate(run):
            if piece.comments:
                line_margin = margin + INDENT
                lines[-1] += _BEFORE_COMMENT + piece.comments[0]
                lines += [line_margin + comment for comment in [*piece.comments[1:], ""]]
            if piece.spaced and lines[-1].strip():
                lines[-1] += " "
            _write(piece, lines, line_margin, run[index + 1 :] if piece.rows else [])
    return lines


def _runs(pieces: list[_Piece], listed: bool) -> Iterator[list[_Piece]]:
    """Splits a row where the language allows a line break."""
    start = 0
    for index in range(1, len(pieces)):
        previous, type = pieces[index - 1].token.type, pieces[index].token.type
        if previous == "COMMA" or (listed and type in _BREAK_BEFORE and previous in _VALUES):
            yield pieces[start:index]
            start = index
    yield pieces[start:]


def _write(piece: _Piece, lines: list[str], margin: str, rest: list[_Piece]) -> None:
    if not piece.rows and not piece.comment:
        first, *more = (piece.text + piece.closer).split("\n")
        lines[-1] += first
        lines += [line and margin + INDENT + line for line in more]
        return
    flat = _flat(piece)
    if flat is not None and (len(lines[-1]) + len(flat) + _tail(rest) <= WIDTH or _is_tiny(piece)):
        lines[-1] += flat
        return
    lines[-1] += piece.text + (piece.comment and _BEFORE_COMMENT + piece.comment)
    lines += _lines(piece.rows or [], margin + INDENT, piece.text)
    lines.append(margin + piece.closer)


def _tail(rest: list[_Piece]) -> int:
    """The width of what must follow on the same line: up to the next opening bracket."""
    width = 0
    for piece in rest:
        width += piece.spaced + len(piece.text)
        if piece.rows is not None:
            break
    return width


def _is_tiny(piece: _Piece) -> bool:
    """Whether it is too short to break over lines, as `f(x)` and `table[key]` are."""
    rows = piece.rows or []
    if piece.text == "{" or len(rows) > 1:
        return False
    return all(inner.rows is None and not inner.spaced for inner in rows[0].pieces)
