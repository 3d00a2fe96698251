"""Has lark work out the LALR tables of grammar.lark, in the form that `lalr.py` runs.

`python -m rulewright.syntax.grammar_tables` writes them to grammar.json. Only a developer runs
this module, and nothing else needs lark.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lark
from lark.grammar import Rule
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from . import builder
from .lalr import TABLES

_GRAMMAR = Path(__file__).with_name("grammar.lark")
_STARTS = ("declaration", "lone_value")


class _NoLexer(Lexer):
    """Tokens come from the scanner, so lark need not prepare a lexer of its own."""

    def __init__(self, configuration: object) -> None: ...

    def lex(self, *_: object) -> Iterator[Any]:
        return iter(())


def lark_parser() -> lark.Lark:
    """`strict` makes any conflict in the grammar an error."""
    return lark.Lark(
        _GRAMMAR.read_text("utf-8"),
        parser="lalr",
        lexer=_NoLexer,
        start=list(_STARTS),
        transformer=builder,
        keep_all_tokens=True,
        strict=True,
    )


def tables_text() -> str:
    parser = lark_parser()
    table = parser.parse_interactive(start=_STARTS[0]).parser_state.parse_conf.parse_table
    rules = {rule: number for number, rule in enumerate(sorted(parser.rules, key=str))}
    # lark's numbers differ from run to run, so states are numbered as they are reached.
    reached = [table.start_states[start] for start in _STARTS]
    states: list[dict[str, int]] = []
    while len(states) < len(reached):
        actions = {}
        for symbol, (action, target) in sorted(table.states[reached[len(states)]].items()):
            if action is Shift and target not in reached:
                reached.append(target)
            actions[symbol] = reached.index(target) if action is Shift else ~rules[target]
        states.append(actions)
    starts = {
        start: [reached.index(table.start_states[start]), reached.index(table.end_states[start])]
        for start in _STARTS
    }
    tables = {"starts": starts, "rules": [*map(_saved_rule, rules)], "states": states}
    return json.dumps(tables, separators=(",", ":")) + "\n"


def _saved_rule(rule: Rule) -> tuple[str, int, str | None, list[int], list[int]]:
    symbol, options = rule.origin.name, rule.options
    absent = [position for position, is_absent in enumerate(options.empty_indices) if is_absent]
    parts = [part.name for part in rule.expansion]
    for position in absent:
        parts.insert(position, "")
    # The last comes first, so that spreading one out does not move the others.
    lists = [position for position, part in enumerate(parts) if part.startswith("_")][::-1]
    name: str | None = rule.alias or symbol
    if symbol.startswith("_"):
        name = builder.inlined.__name__
    elif options.expand1 and not rule.alias:
        assert len(parts) == 1 and not lists, f"{rule} needs a `-> builder`"
        name = None
    return symbol, len(rule.expansion), name, absent, lists


if __name__ == "__main__":
    TABLES.write_text(tables_text(), "utf-8")
