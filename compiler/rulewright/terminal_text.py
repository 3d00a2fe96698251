"""Text made safe for a terminal, and laid out in columns."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

# Control characters, lone surrogates, line separators and overrides of the text's direction.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BAR_CELLS = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"


def printable(text: str) -> str:
    """The text with control characters written as escapes. Line ends and tabs stay."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def columns(rows: Sequence[Sequence[str]], align: str = "") -> list[str]:
    """Rows of equal length as lines. `align` holds `>` for each column that is set flush right."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def pad(index: int, cell: str) -> str:
        space = " " * (widths[index] - width(cell))
        return space + cell if align[index : index + 1] == ">" else cell + space

    return ["  ".join(pad(*each) for each in enumerate(row)).rstrip() for row in cells]


def bar(share: "Fraction | float", cells: int = _BAR_CELLS) -> str:
    """A bar that is `cells` wide when the share is 1."""
    whole, eighths = divmod(round(share * cells * 8), 8)
    return "█" * whole + _EIGHTHS[eighths]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
