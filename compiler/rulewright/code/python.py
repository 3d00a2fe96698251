"""Pieces of Python, each with the type of its value."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from ..model.values import Key
from ..runtime import types

UNKNOWN = types.Scalar("unknown", "a value in error")
"""The type of what was already reported. It fits everywhere, so that nothing follows on."""
NOTHING = types.Scalar("nothing", "nothing")
"""The item type of `[]`."""

# No literal can hold a NUL, since `repr` escapes it.
_TOKEN = re.compile("\0([^\0 ]*) ([^\0 ]+) ([^\0 ]+)\0")


class Binding(IntEnum):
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


class Typed(NamedTuple):
    type: types.Type
    code: str
    binding: Binding = Binding.ATOM
    bare_entry: Key | None = None
    """Set if it names an entry without arguments, and so matches any rating."""
    opposite: str | None = None
    """For a comparison, the comparison that says the reverse."""

    def negated(self) -> "Typed":
        if self.opposite:
            return Typed(self.type, self.opposite, Binding.COMPARISON, opposite=self.code)
        if self.binding == Binding.NOT:
            return Typed(self.type, self.code.removeprefix("not "))
        return Typed(self.type, f"not {self.within(Binding.ATOM)}", Binding.NOT)

    def within(self, binding: int) -> str:
        """The code, in parentheses if it would otherwise come apart."""
        return self.code if self.binding >= binding else f"({self.code})"


FAILED = Typed(UNKNOWN, "None")


def entry_token(key: Key) -> str:
    """Stands for an entry until it is known what the entry is called where the code will run."""
    return f"\0{key.pack} {key.kind} {key.id}\0"


def link(code: str, name_of: Callable[[Key], str]) -> str:
    return _TOKEN.sub(lambda match: name_of(Key(*match.groups())), code)


def string_literal(text: str) -> str:
    literal = repr(text)
    return f'"{literal[1:-1]}"' if '"' not in text else literal


def tuple_literal(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"
