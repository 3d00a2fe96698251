"""Runs the LALR tables in grammar.json, which `grammar_tables.py` has lark work out.

lark can run its tables too, but importing it would add a tenth to the time of a `check` after an
edit.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from . import builder
from .tokens import Token

TABLES = Path(__file__).with_name("grammar.json")
LAST_TOKEN = "$END"

_State: TypeAlias = dict[str, int]
"""For each symbol that may come next: the state to go to, or `~n` to complete rule `n`."""
_Rule: TypeAlias = tuple[str, int, Callable[[builder.Parts], Any] | None, list[int], list[int]]
"""Its symbol, its length and its builder. Then the positions of its absent optional parts, and
those of the parts that are lists to be spread out. With no builder, its one part is its node.
"""


class RefusedError(Exception):
    """No rule accepts the latest token."""

    def __init__(self, expected: set[str]) -> None:
        self.expected = expected


def run(start: str, tokens: Iterable[Token]) -> Any:
    """The node of the rule `start`. The tokens must end with a `LAST_TOKEN`."""
    states, rules, starts = _tables()
    first, accepting = starts[start]
    state = states[first]
    stack, values = [state], list[Any]()
    for token in tokens:
        type = token.type
        while (action := state.get(type)) is not None and action < 0:
            symbol, length, build, absent, lists = rules[~action]
            if build is None:
                stack.pop()
            else:
                kept = len(values) - length
                parts = values[kept:]
                del values[kept:], stack[kept + 1 :]
                for position in absent:
                    parts.insert(position, None)
                for position in lists:
                    parts[position : position + 1] = parts[position]
                values.append(build(parts))
            following = stack[-1][symbol]
            if following == accepting and type == LAST_TOKEN:
                return values[-1]
            stack.append(state := states[following])
        if action is None:
            raise RefusedError({symbol for symbol in state if symbol.isupper()})
        stack.append(state := states[action])
        values.append(token)
    raise AssertionError(f"the tokens did not end with {LAST_TOKEN}")


@cache
def _tables() -> tuple[list[_State], list[_Rule], dict[str, list[int]]]:
    saved = json.loads(TABLES.read_bytes())
    rules: list[_Rule] = [
        (symbol, length, name and getattr(builder, name), absent, lists)
        for symbol, length, name, absent, lists in saved["rules"]
    ]
    return saved["states"], rules, saved["starts"]
