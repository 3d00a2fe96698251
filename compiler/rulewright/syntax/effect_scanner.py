"""Splits effects and formulas into the tokens of grammar.lark.

A word is a keyword only where that keyword could stand: `to` after a value starts a clause, while
`to` where a value is due is a name.
"""

import re
from collections.abc import Iterator

from ..runtime.limits import LIST_ITEMS
from . import literals
from .cursor import Cursor
from .tokens import GAP, INLINE_GAP, SEPARATORS, SYMBOLS, Token

_NAME = r"[^\W\d]\w*+"
_WORD = re.compile(_NAME)
_LABEL = re.compile(rf"({_NAME})[ \t]*+:(?!:)")
_DOTTED_LABEL = re.compile(rf"({_NAME}(?>\.{_NAME})*+)[ \t]*+:(?!:)")
_PERCENTILE = re.compile(r"[0-9]*+[dD]%")
_QUALIFIER = re.compile(rf"({_NAME}(?>-\w++){{0,8}}+)::")
_NUMBER = re.compile(
    r"-?+[0-9]++\.\.(?>-?+[0-9]++)?+|\.\.-?+[0-9]++|[0-9]++(?>\.[0-9]++|[^\W\d_]\w*+)?+"
)
_NUMBER_BEFORE_DOTS = re.compile(r"-?+[0-9]++(?=\.\.[^\W\d]|\.\.\()")
_DOTS = re.compile(r"\.\.(?=(-?[\w(])?)")
_OPERATOR = re.compile(r"[-+=!<>]=|[-+*/<>=.,]")
_ASSIGNMENT = re.compile(rf"{_NAME}[ \t]*+(?:\.(?!\.)|[-+]?+=)")
_GAP_BEFORE_BRACE = re.compile(rf"{GAP.pattern}(?=\{{)")
_LONGEST = 5 * LIST_ITEMS

_STATEMENTS = frozenset({"let", "if", "repeat", "for", "scale", "cap", "floor"})
_PLAY_STATEMENTS = frozenset({"fire", "report"})
_CLAUSES = {
    **dict.fromkeys(("to", "from", "with", "against"), "PREPOSITION"),
    **{word: word.upper() for word in ("for", "by", "as")},
}
_OPERATORS = ("and", "or", "has", "in", "not", "otherwise", "rounded")
_JOINTS = ("if", "then", "else", "at", "named", "when")
_AFTER_VALUE = _CLAUSES | {word: word.upper() for word in _OPERATORS + _JOINTS}
_BEFORE_VALUE = {"if": "IF", "not": "NOT"}
_KEYWORDS_AFTER: dict[str, dict[str, str]] = {
    **dict.fromkeys(("WORD", "LITERAL", "RPAR", "RSQB", "RBRACE", "UP", "DOWN"), _AFTER_VALUE),
    "DOTS_AFTER": _AFTER_VALUE,
    **{type: {} for type in ("DOT", "QUALIFIER", "LET", "ON", "NAMED", "FIRE", "REPORT")},
    "ROUNDED": {"up": "UP", "down": "DOWN"},
    "VERB": _CLAUSES | _BEFORE_VALUE,
}


def effect(cursor: Cursor) -> Iterator[Token]:
    return _recorded(cursor, "on", expression(cursor, "ON"))


def play(cursor: Cursor) -> Iterator[Token]:
    return _recorded(cursor, "play", _play_block(cursor))


def _recorded(cursor: Cursor, keyword: str, rest: Iterator[Token]) -> Iterator[Token]:
    """The keyword's node is the text and the tokens that follow, so that they can be laid out."""
    following: list[Token] = []
    yield cursor.take(keyword.upper(), cursor.position + len(keyword), (cursor.text, following))
    for token in rest:
        following.append(token)
        yield token


def _play_block(cursor: Cursor) -> Iterator[Token]:
    if cursor.skip(GAP) != "{":
        yield cursor.unknown()
    cursor.in_play = True
    yield from _block(cursor)
    cursor.in_play = False


def expression(cursor: Cursor, previous: str = "EQUAL") -> Iterator[Token]:
    """Up to the end of the statement or field, with any blocks and records on the way."""
    depth = len(cursor.brackets)
    takes_facts = previous == "FIRE"
    for _ in range(_LONGEST):
        inside = len(cursor.brackets) > depth
        character = cursor.skip(GAP if inside else INLINE_GAP)
        if character == "\n" and (_ends_value(previous) or previous == "ELSE"):
            character = cursor.skip(_GAP_BEFORE_BRACE)
        if not inside and character in "\n;}":
            return
        if character == "{":
            is_block = _ends_value(previous) or (previous == "ELSE" and not _is_record(cursor))
            yield from _block(cursor) if is_block and not takes_facts else _record(cursor)
            previous = "RBRACE"
        else:
            token = _token(cursor, character, previous)
            yield token
            previous = token.type
    raise cursor.too_long(f"this expression has more than {_LONGEST:,} parts")


def _ends_value(type: str) -> bool:
    return _KEYWORDS_AFTER.get(type) is _AFTER_VALUE


def _is_record(cursor: Cursor) -> bool:
    ahead = Cursor(cursor.text, cursor.position + 1)
    ahead.skip(SEPARATORS)
    return ahead.sees(_LABEL) is not None


def _block(cursor: Cursor) -> Iterator[Token]:
    yield cursor.open("BLOCK")
    while cursor.skip(SEPARATORS) != "}":
        word = cursor.sees(_WORD)
        if word is None:
            first = cursor.unknown()
        elif cursor.sees(_ASSIGNMENT):
            first = cursor.word("WORD", word[0])
        elif (
            word[0] in _STATEMENTS
            or word[0] == "else"
            or (cursor.in_play and word[0] in _PLAY_STATEMENTS)
        ):
            first = cursor.word(word[0].upper(), word[0])
        else:
            first = cursor.word("VERB", word[0])
        yield first
        yield from expression(cursor, first.type)
        yield cursor.end()
    yield cursor.close()


def _record(cursor: Cursor) -> Iterator[Token]:
    yield cursor.open("LBRACE")
    while cursor.skip(SEPARATORS) != "}":
        label = _label_ahead(cursor)
        yield _label(cursor, label) if label else cursor.unknown()
        yield from expression(cursor)
        yield cursor.end()
    yield cursor.close()


def _label_ahead(cursor: Cursor) -> re.Match[str] | None:
    return cursor.sees(_DOTTED_LABEL if cursor.in_play else _LABEL)


def _label(cursor: Cursor, match: re.Match[str]) -> Token:
    token = cursor.word("LABEL", match[1])
    token.end = cursor.position = match.end()
    return token


def _token(cursor: Cursor, character: str, previous: str) -> Token:
    if character in ("(", "["):
        return cursor.open(SYMBOLS[character])
    if character in (")", "]"):
        return cursor.close()
    if character == '"':
        text = literals.string(cursor.text, cursor.position)
        return cursor.take("LITERAL", text.end, text)
    if percentile := cursor.sees(_PERCENTILE):
        dice = literals.scalar(percentile[0], percentile.start())
        return cursor.take("LITERAL", percentile.end(), dice)
    if word := cursor.sees(_WORD):
        return _word(cursor, word[0], previous)
    number = cursor.sees(_NUMBER_BEFORE_DOTS) or cursor.sees(_NUMBER)
    if dots := cursor.sees(_DOTS):
        if _ends_value(previous) and not cursor.text[cursor.position - 1].isspace():
            return cursor.take("DOTS" if dots[1] else "DOTS_AFTER", dots.end())
        if dots[1] and not number:
            return cursor.take("DOTS_BEFORE", dots.end())
    if number and not (character == "-" and _ends_value(previous)):
        return cursor.take("LITERAL", number.end(), literals.scalar(number[0], number.start()))
    if operator := cursor.sees(_OPERATOR):
        return cursor.symbol(operator[0])
    return cursor.unknown()


def _word(cursor: Cursor, word: str, previous: str) -> Token:
    if previous in ("LPAR", "COMMA") and (label := _label_ahead(cursor)):
        return _label(cursor, label)
    keywords = _KEYWORDS_AFTER.get(previous, _BEFORE_VALUE)
    if word in keywords:
        return cursor.word(keywords[word], word)
    if keywords and word in ("true", "false"):
        truth = literals.scalar(word, cursor.position)
        return cursor.take("LITERAL", cursor.position + len(word), truth)
    if qualifier := cursor.sees(_QUALIFIER):
        return cursor.take("QUALIFIER", qualifier.end(), qualifier[1])
    return cursor.word("WORD", word)
