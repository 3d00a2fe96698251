"""Pieces of Python text."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from ...model.values import Key

INDENT = "    "
# No literal can hold a NUL, since `repr` escapes it.
_TOKEN = re.compile("\0([^\0 ]*) ([^\0 ]+) ([^\0 ]+)\0")


class Precedence(IntEnum):
    """How tightly a piece of Python holds together."""

    CONDITIONAL = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    SUM = 6
    PRODUCT = 7
    UNARY = 8
    ATOM = 9


class Piece(NamedTuple):
    """A Python expression."""

    code: str
    precedence: Precedence = Precedence.ATOM
    opposite: "Piece | None" = None
    """The plainest way to say the reverse, if that is not `not …`."""

    def negated(self) -> "Piece":
        reverse = self.opposite or Piece(f"not {self.within(Precedence.ATOM)}", Precedence.NOT)
        return reverse._replace(opposite=self._replace(opposite=None))

    def within(self, precedence: int) -> str:
        """The code, in parentheses if it would otherwise come apart."""
        return self.code if self.precedence >= precedence else f"({self.code})"


def entry_token(key: Key) -> str:
    """Stands for an entry until it is known what the entry is called where the code will run."""
    return f"\0{key.pack} {key.kind} {key.id}\0"


def link(code: str, name_of: Callable[[Key], str]) -> str:
    """The code with each `entry_token` replaced."""
    return _TOKEN.sub(lambda match: name_of(Key(*match.groups())), code)


def string_literal(text: str) -> str:
    literal = repr(text)
    return f'"{literal[1:-1]}"' if '"' not in text else literal


def tuple_literal(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def dict_literal(pairs: Iterable[tuple[str, str]]) -> str:
    return f"{{{', '.join(f'{string_literal(key)}: {value}' for key, value in pairs)}}}"


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line for line in lines]
