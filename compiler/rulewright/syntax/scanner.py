"""Splits declarations and values into the tokens of grammar.lark.

The scanner only tells tokens apart by where they stand. The parser checks their order, and stops
asking for more at the first token that is out of place.
"""

import re
from collections.abc import Iterator

from ..runtime.limits import LIST_ITEMS
from . import effect_scanner, fast_path, literals
from .cursor import Cursor
from .tokens import GAP, INLINE_GAP, KEY, SEPARATORS, SPAN, SYMBOLS, WORD, Token
from .tree import Phrase, Word

_HEADING_WORD = re.compile(rf"{WORD}(?>\.{WORD})*+")
_PLAIN_HEADING = re.compile(r"([a-z_]++) ([a-z_0-9]++) ")
_KEYWORD = re.compile(r'(?:patch|remove)(?=[ \t])|(?:test|check)(?=\s*+")')
# A kind may be called `define`, but then no third word except `extends` can follow.
_DEFINE = re.compile(r"define[ \t]++(event|procedure)[ \t]++(?!extends\b)(?=\w)")
_PART = re.compile(r"(?:input|output|reads|changes|role|play)\b")
_PART_TOKENS = {"input": "SLOT", "output": "SLOT", "reads": "FACT", "changes": "FACT"}
_SPAN = re.compile(SPAN)
_KEY = re.compile(KEY)
_QUALIFIER = re.compile(rf"({WORD})::")
_BARE = re.compile(r'[^\s,;()\[\]{}"#]++(?>[ \t]++[^\s,;()\[\]{}"#]++)*+')
_EFFECT = re.compile(r"on[ \t]")
_DROP = re.compile(r"remove[ \t]++effect\b")


def declaration(cursor: Cursor) -> Iterator[Token]:
    if define := cursor.sees(_DEFINE):
        yield from _event_or_procedure(cursor, define[1])
        return
    keyword = cursor.sees(_KEYWORD)
    if keyword is None:
        yield from _heading(cursor)
    else:
        yield cursor.word(keyword[0].upper(), keyword[0])
        if keyword[0] in ("patch", "remove"):
            yield _word(cursor)
        if keyword[0] == "remove":
            yield from value(cursor, stop="{")
            yield cursor.end() if cursor.skip(INLINE_GAP) in "\n;" else cursor.unknown()
            return
        cursor.skip(GAP)
        yield from value(cursor, stop="{")
    if cursor.skip(GAP) == "{":
        yield from _members(cursor)
    else:
        yield cursor.unknown()


def lone_value(cursor: Cursor) -> Iterator[Token]:
    yield from field_value(cursor)
    if cursor.skip(GAP):
        yield cursor.unknown()


def _event_or_procedure(cursor: Cursor, sort: str) -> Iterator[Token]:
    yield cursor.word("DEFINE", "define")
    cursor.skip(INLINE_GAP)
    yield cursor.word(sort.upper(), sort)
    yield _word(cursor)
    if cursor.skip(GAP) == '"':
        yield _string(cursor)
    yield cursor.open("LBRACE") if cursor.skip(GAP) == "{" else cursor.unknown()
    while cursor.skip(SEPARATORS) != "}":
        if (match := cursor.sees(_KEY)) and match[1].isidentifier() and not cursor.sees(_PART):
            yield cursor.take("KEY", match.end(), (Word(match[1], *match.span(1)), match[2]))
            yield from field_value(cursor)
        elif (part := cursor.sees(_PART)) is None:
            yield cursor.unknown()
        elif part[0] == "play":
            yield from effect_scanner.play(cursor)
        else:
            yield cursor.word(_PART_TOKENS.get(part[0], "ROLE"), part[0])
            yield from _slot(cursor)
        yield cursor.end() if cursor.skip(INLINE_GAP) in "\n;}" else cursor.unknown()
    yield cursor.close()


def _slot(cursor: Cursor) -> Iterator[Token]:
    """The rest of a line such as `input push: bool = false "…"`."""
    while (character := cursor.skip(INLINE_GAP)) not in "\n;}":
        if character == '"':
            text = literals.string(cursor.text, cursor.position)
            yield cursor.take("DESCRIPTION", text.end, text)
        elif character == "=":
            yield cursor.symbol("=")
            if cursor.skip(INLINE_GAP) == '"':
                yield _string(cursor)
            yield from value(cursor, stop='"')
        elif character in (":", ","):
            yield cursor.symbol(character)
        elif character in ("[", "]"):
            yield cursor.open("LSQB") if character == "[" else cursor.close()
        elif span := cursor.sees(_SPAN):
            yield cursor.take("SPAN", span.end(), literals.scalar(span[0], span.start()))
        else:
            yield _word(cursor)


def _heading(cursor: Cursor) -> Iterator[Token]:
    if plain := cursor.sees(_PLAIN_HEADING):
        cursor.position = plain.end()
        for group in (1, 2):
            start, end = plain.span(group)
            yield Token("WORD", start, end, Word(plain[group], start, end))
    else:
        yield _word(cursor)
        yield _word(cursor)
    while (character := cursor.skip(GAP)) != "{":
        if character == '"':
            yield _string(cursor)
        elif character in ("(", "["):
            yield cursor.open(SYMBOLS[character])
        elif character in (")", "]"):
            yield cursor.close()
        elif character in (",", ":"):
            yield cursor.symbol(character)
        elif (word := _word(cursor)).node and word.node.text == "extends" and not cursor.brackets:
            yield Token("EXTENDS", word.start, word.end)
            yield from value(cursor, stop="{")
            return
        else:
            yield word


def _word(cursor: Cursor) -> Token:
    cursor.skip(INLINE_GAP)
    match = cursor.sees(_HEADING_WORD)
    if match is None or literals.first_symbol(match[0]) is not None:
        return cursor.unknown()
    return cursor.word("WORD", match[0])


def _string(cursor: Cursor) -> Token:
    node = literals.string(cursor.text, cursor.position)
    return cursor.take("STRING", node.end, node)


def _members(cursor: Cursor) -> Iterator[Token]:
    """From a `{` to its `}`."""
    yield cursor.open("LBRACE")
    while True:
        if cursor.whole_fields and (fields := _simple_fields(cursor)):
            yield fields
        if cursor.skip(SEPARATORS) == "}":
            break
        if (match := cursor.sees(_KEY)) and (key := literals.key(match[1], match.start())):
            yield cursor.take("KEY", match.end(), (key, match[2]))
            yield from field_value(cursor)
        elif cursor.sees(_EFFECT):
            yield from effect_scanner.effect(cursor)
        elif cursor.sees(_DROP):
            yield cursor.word("REMOVE", "remove")
            cursor.skip(INLINE_GAP)
            yield cursor.word("EFFECT", "effect")
            yield _word(cursor)
        else:
            yield cursor.unknown()
        yield cursor.end() if cursor.skip(INLINE_GAP) in "\n;}" else cursor.unknown()
    yield cursor.close()


def _simple_fields(cursor: Cursor) -> Token | None:
    fields, end = fast_path.fields(cursor.text, cursor.position)
    return cursor.take("FIELDS", end, fields) if fields else None


def field_value(cursor: Cursor) -> Iterator[Token]:
    _continue_on_next_line(cursor)
    if cursor.skip(INLINE_GAP) == "=":
        yield cursor.symbol("=")
        yield from effect_scanner.expression(cursor)
    else:
        yield from value(cursor)


def _continue_on_next_line(cursor: Cursor) -> None:
    """After a key or a comma the value may go on below, unless something else starts there."""
    if cursor.skip(INLINE_GAP) != "\n":
        return
    line_end = cursor.position
    if cursor.skip(GAP) in "};" or any(map(cursor.sees, (_KEY, _EFFECT, _DROP))):
        cursor.position = line_end


def value(cursor: Cursor, stop: str = "") -> Iterator[Token]:
    """Up to the end of the field, or to `stop`."""
    depth = len(cursor.brackets)
    commas = 0
    while True:
        inside = len(cursor.brackets) > depth
        character = cursor.skip(GAP if inside else INLINE_GAP)
        if not inside and (character in "\n;}" or character == stop):
            return
        if character == '"':
            yield _string(cursor)
        elif character == ",":
            commas += 1
            if commas > LIST_ITEMS:
                raise cursor.too_long(f"this value has more than {LIST_ITEMS:,} items")
            yield cursor.symbol(",")
            _continue_on_next_line(cursor)
        elif character == "{":
            yield from _members(cursor)
        elif character in ("(", "["):
            yield cursor.open(SYMBOLS[character])
        elif character in (")", "]"):
            yield cursor.close()
        else:
            yield _bare(cursor)


def _bare(cursor: Cursor) -> Token:
    if qualifier := cursor.sees(_QUALIFIER):
        return cursor.take("QUALIFIER", qualifier.end(), qualifier[1])
    match = cursor.sees(_BARE)
    if match is None:
        return cursor.unknown()
    node = literals.bare_value(match[0], match.start())
    if node is None:
        return cursor.take("UNQUOTED", match.end())
    return cursor.take("PHRASE" if isinstance(node, Phrase) else "SCALAR", node.end, node)
