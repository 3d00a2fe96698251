"""The meaning of single tokens: numbers, dice, spans, strings, keys and bare words."""

import re
import unicodedata
from decimal import Decimal

from ..runtime.limits import INTEGER_DIGITS
from .tokens import INTEGER, LETTER, QUOTED, SPAN, WORD, Mistake, PastLimit
from .tree import (
    Boolean,
    DiceLiteral,
    Integer,
    Number,
    Phrase,
    SpanLiteral,
    Text,
    Word,
)

Scalar = Integer | Number | Boolean | DiceLiteral | SpanLiteral

_SCALAR = re.compile(
    rf"(?P<integer>{INTEGER})|(?P<decimal>{INTEGER}\.[0-9]++)|(?P<span>{SPAN})"
    rf"|(?:(?P<before>{INTEGER})[ \t]*+\+[ \t]*+|\+)?(?P<size>[0-9]++|(?=[dD]%))"
    r"(?P<die>[dD]%|[^\W\d_]\w*+)"
    r"(?:[ \t]*+(?P<after>[-+][ \t]*+[0-9]++))?"
)
_WORDS = re.compile(rf"(?={LETTER}){WORD}(?>[ \t]++{WORD})*+")
_NUMBER_AFTER_SPACE = re.compile(r"(?<=[ \t])[-+.0-9]")
# `Burning 1 + 2d6 + 1` is the longest run of parts that one argument can be.
_ARGUMENT_PARTS = 5
_MISSPELT_SPAN = re.compile(r"[0-9]++-[0-9]++")
_QUOTED = re.compile(QUOTED)
_ESCAPE = re.compile(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}|(.))')
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_OPENS_BLOCK = re.compile(r"[ \t]*+[\w.]++[ \t]*+:[ \t]*+")


def whole_number(digits: str, start: int, end: int) -> int:
    if len(digits) > INTEGER_DIGITS:
        _limit_digits(digits, start, end)
    return int(digits)


def _limit_digits(written: str, start: int, end: int) -> None:
    if len(written.lstrip("+-").replace(".", "")) > INTEGER_DIGITS:
        raise PastLimit(
            f"this number has more than {INTEGER_DIGITS} digits",
            start,
            end,
            "if it is a label and not an amount, put it in quotes",
        )


def scalar(written: str, start: int) -> Scalar | None:
    """The number, truth value, dice or span that the text spells, if it spells one."""
    end = start + len(written)
    match = _SCALAR.fullmatch(written)
    if match is None:
        return Boolean(written == "true", start, end) if written in ("true", "false") else None
    if match["integer"]:
        return Integer(whole_number(written, start, end), start, end)
    if match["decimal"]:
        _limit_digits(written, start, end)
        return Number(Decimal(written), start, end)
    if match["span"]:
        low, high = (whole_number(n, start, end) if n else None for n in written.split(".."))
        return SpanLiteral(low, high, start, end)
    flat = whole_number(match["before"], start, end) if match["before"] else 0
    if match["after"]:
        flat += whole_number("".join(match["after"].split()), start, end)
    size = whole_number(match["size"] or "1", start, end)
    return DiceLiteral(flat, size, match["die"].replace("%", "100"), start, end)


def bare_value(written: str, start: int) -> Scalar | Phrase | None:
    """What text without quotes, commas or brackets means, if it is a value at all."""
    if found := scalar(written, start):
        return found
    end = start + len(written)
    numbers = [match.start() for match in _NUMBER_AFTER_SPACE.finditer(written)]
    for split in numbers[-_ARGUMENT_PARTS:]:
        name = written[:split].rstrip()
        if are_words(name) and (argument := scalar(written[split:], start + split)):
            whole = _single_spaced(written)
            return Phrase(
                None, _single_spaced(name), (argument,), whole, start, start + len(name), start, end
            )
    if not are_words(written):
        return None
    name = _single_spaced(written)
    return Phrase(None, name, (), name, start, end, start, end)


def _single_spaced(words: str) -> str:
    return " ".join(words.split())


def are_words(written: str) -> bool:
    """Whether the text may stand without quotes."""
    return _WORDS.fullmatch(written) is not None and first_symbol(written) is None


def first_symbol(written: str) -> int | None:
    """The index of the first character beyond ASCII that no alphabet uses within words."""
    if written.isascii():
        return None
    for index, character in enumerate(written):
        if character.isascii() or unicodedata.category(character)[0] in "LMN":
            continue
        if not index or character not in "’·・\u200c\u200d":
            return index
    return None


def key(written: str, start: int) -> Word | Integer | SpanLiteral | Text | None:
    if written[0] == '"':
        return _quoted(written, start)
    if written in ("d%", "D%"):
        return Word("d100", start, start + len(written))
    found = scalar(written, start)
    if isinstance(found, Integer | SpanLiteral):
        return found
    if first_symbol(written) is not None or _MISSPELT_SPAN.fullmatch(written):
        return None
    return Word(_single_spaced(written), start, start + len(written))


def string(text: str, start: int) -> Text:
    """The string whose opening quote stands at `start`."""
    if text.startswith('"""', start):
        return _block(text, start)
    if match := _QUOTED.match(text, start):
        return _quoted(match[0], start)
    line_end = text.find("\n", start)
    rest = text[start:] if line_end < 0 else text[start:line_end]
    if (curly := max(rest.rfind("”"), rest.rfind("“"))) >= 0:
        at = start + curly
        message = "this text is closed with a curly quote"
        raise Mistake(message, at, at + 1, 'use a straight quote: `"`', '"')
    raise Mistake(
        "this text has no closing quote",
        start,
        start + len(rest),
        'end it with `"` on the same line, or put `"""` around text of several lines',
    )


def _quoted(written: str, start: int) -> Text:
    end = start + len(written)
    if "\\" not in written:
        return Text(written[1:-1], start, end)
    for escape in _ESCAPE.finditer(written):
        if escape[1]:
            raise Mistake(
                f"`{escape[0]}` is not an escape",
                start + escape.start(),
                start + escape.end(),
                'write `\\\\` for a backslash, `\\"` for a quote and `\\n` for a new line',
                f"\\{escape[0]}",
            )
    import json

    value = json.loads(written, strict=False)
    if found := _NOT_TEXT.search(value):
        message = f"`\\u{ord(found[0]):04x}` is not a character that text can hold"
        raise Mistake(message, start, end, "remove the escape, or type the character itself")
    return Text(unicodedata.normalize("NFC", value), start, end)


def _block(text: str, start: int) -> Text:
    close = text.find('"""', start + 3)
    if close < 0 or _opens_another_block(text, start, close):
        hint = 'end it with `"""` on a line of its own'
        raise Mistake('this text has no closing `"""`', start, start + 3, hint)
    # The text may itself end with a quote or two.
    close += text.startswith('"', close + 3) + text.startswith('""', close + 3)
    first, _, rest = text[start + 3 : close].partition("\n")
    return Text(f"{first.strip()}\n{_dedented(rest)}".strip("\n"), start, close + 3)


def _opens_another_block(text: str, start: int, quotes: int) -> bool:
    line = text.rfind("\n", start, quotes) + 1
    return line > 0 and _OPENS_BLOCK.fullmatch(text, line, quotes) is not None


def _dedented(lines: str) -> str:
    """Without the margin that all lines share and without trailing space. A tab is four columns."""
    trimmed = [line.rstrip(" \t") for line in lines.split("\n")]
    rows = [*map(_spaces_for_tabs, trimmed)] if "\t" in lines else trimmed
    # `textwrap.dedent` would do this too, but it is slow to import.
    margin = min((len(row) - len(row.lstrip(" ")) for row in rows if row), default=0)
    return "\n".join(row[margin:] for row in rows)


def _spaces_for_tabs(line: str) -> str:
    words = line.lstrip(" \t")
    return line[: len(line) - len(words)].expandtabs(4) + words
