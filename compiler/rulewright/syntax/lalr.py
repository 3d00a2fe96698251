"""lark's parser for grammar.lark.

Working out its tables takes longer than parsing a small pack, so they are kept in grammar.json.
The user's cache cannot stand in for that: it is empty on a first run, which pays the most.
`python -m rulewright.syntax.lalr` writes that file. It is ignored if it was made from another
grammar or by another release of lark.
"""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lark
from lark.grammar import Rule
from lark.lexer import Lexer, TerminalDef

from . import builder

_GRAMMAR = Path(__file__).with_name("grammar.lark")
_TABLES = Path(__file__).with_name("grammar.json")


class _NoLexer(Lexer):
    """Tokens are fed to the parser one by one, so lark need not prepare a lexer of its own."""

    def __init__(self, configuration: object) -> None: ...

    def lex(self, *_: object) -> Iterator[Any]:
        return iter(())


def lalr_parser() -> lark.Lark:
    return saved_parser() or new_parser()


def new_parser() -> lark.Lark:
    """From the grammar. `strict` makes any conflict in it an error."""
    return lark.Lark(
        _GRAMMAR.read_text("utf-8"),
        parser="lalr",
        lexer=_NoLexer,
        start=["declaration", "lone_value"],
        transformer=builder,
        keep_all_tokens=True,
        strict=True,
    )


def saved_parser() -> lark.Lark | None:
    saved = json.loads(_TABLES.read_bytes(), object_hook=_with_numbered_keys)
    if saved["from"] != {"grammar": grammar_checksum(), "lark": lark.__version__}:
        return None
    saved["data"]["options"] |= {"lexer": _NoLexer, "transformer": builder}
    saved["data"]["parser"]["lexer_conf"]["lexer_type"] = _NoLexer
    return lark.Lark.load(saved)


def grammar_checksum() -> int:
    return zlib.crc32(_GRAMMAR.read_text("utf-8").encode())


def _with_numbered_keys(mapping: dict[str, Any]) -> dict[Any, Any]:
    """lark numbers its states, rules and tokens, and JSON's keys can only be text."""
    if next(iter(mapping), "").isdigit():
        return dict(zip(map(int, mapping), mapping.values(), strict=True))
    return mapping


def _save() -> None:
    data, memo = new_parser().memo_serialize([TerminalDef, Rule])
    origin = {"grammar": grammar_checksum(), "lark": lark.__version__}
    tables = {"from": origin, "data": data, "memo": memo}
    # The lexer and the builder cannot be saved, and are put back on loading.
    text = json.dumps(tables, separators=(",", ":"), default=lambda _: None)
    _TABLES.write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    _save()
