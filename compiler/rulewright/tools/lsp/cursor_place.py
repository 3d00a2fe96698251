"""Where the cursor stands, read from the text alone, since half-typed text has no tree."""

import re
from bisect import bisect_right
from typing import NamedTuple

from ...syntax.tokens import KEY, QUOTED
from ...syntax.tree import Document

_LANDMARK = re.compile(
    rf'(?P<closed>""".*?"""|(?!"""){QUOTED})|(?P<open>""".*+|"[^\n]*+)|#[^\n]*+|[][(){{}};\n]',
    re.DOTALL,
)
_FIELD = re.compile(rf"\s*+{KEY}\s*+(=)?")
_EFFECT = re.compile(r"\s*+on[ \t]")


class Level(NamedTuple):
    """A heading, field or statement as far as it goes, without comments and inner brackets."""

    bracket: str
    """The one that it stands in, if any."""
    text: str

    @property
    def field(self) -> re.Match[str] | None:
        """Its groups are the key, the operator and a formula's `=`."""
        return _FIELD.match(self.text) if self.bracket == "{" else None

    @property
    def opens_effect(self) -> bool:
        return self.bracket == "{" and not self.field and _EFFECT.match(self.text) is not None

    @property
    def opens_code(self) -> bool:
        return self.opens_effect or bool(self.field and self.field[3])


class CursorPlace(NamedTuple):
    levels: tuple[Level, ...]
    """From the declaration's heading inwards to the cursor."""
    declaration: str
    """Its text up to the cursor."""
    string: str | None = None
    """The unfinished string that the cursor is in, from its opening quote."""
    in_comment: bool = False

    @property
    def in_code(self) -> bool:
        return any(level.opens_code for level in self.levels)

    @property
    def in_heading(self) -> bool:
        return all(level.bracket != "{" for level in self.levels)


def cursor_at(document: Document, offset: int) -> CursorPlace:
    index = bisect_right(document.declarations, offset, key=lambda each: each.start)
    start = document.declarations[index - 1].start if index else 0
    text = document.source.text[start:offset]
    levels = [Level("", "")]
    position = 0
    for landmark in _LANDMARK.finditer(text):
        _extend(levels, text[position : landmark.start()])
        position = landmark.end()
        if position == len(text) and (landmark["open"] or landmark[0][0] == "#"):
            return CursorPlace(tuple(levels), text, landmark["open"], not landmark["open"])
        _pass(levels, landmark[0])
    _extend(levels, text[position:])
    return CursorPlace(tuple(levels), text)


def _extend(levels: list[Level], text: str) -> None:
    levels[-1] = Level(levels[-1].bracket, levels[-1].text + text)


def _pass(levels: list[Level], mark: str) -> None:
    bracket, text = levels[-1]
    if mark in ("(", "[", "{"):
        levels.append(Level(mark, ""))
    elif mark == "}":
        while len(levels) > 1 and levels.pop().bracket != "{":
            pass
        _extend(levels, "{}")
    elif mark in (")", "]"):
        if bracket in ("(", "["):
            levels.pop()
            _extend(levels, bracket + mark)
    elif mark in ("\n", ";"):
        goes_on = bracket in ("(", "[") or text.rstrip().endswith(",")
        levels[-1] = Level(bracket, f"{text} " if goes_on else "")
    elif mark[0] == '"':
        _extend(levels, mark)
