"""The nodes of single tokens, which values and expressions share."""

from decimal import Decimal
from typing import NamedTuple


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Integer(NamedTuple):
    value: int
    start: int
    end: int


class Number(NamedTuple):
    value: Decimal
    start: int
    end: int


class Boolean(NamedTuple):
    value: bool
    start: int
    end: int


class Text(NamedTuple):
    """A string, unescaped and dedented. Where a reference is wanted it is a name."""

    value: str
    start: int
    end: int


class DiceLiteral(NamedTuple):
    flat: int
    size: int
    die: str
    start: int
    end: int


class SpanLiteral(NamedTuple):
    min: int | None
    max: int | None
    start: int
    end: int
