"""Writing values so that the parser reads them back unchanged."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal

from ...model.values import DiceValue, Key, Prose, Ref, Value
from ...runtime.dice import spell_dice
from ...runtime.values import Span

_BARE_WORDS = re.compile(r"[A-Za-z][A-Za-z_]*( [A-Za-z][A-Za-z_]*)*")
_JOINERS = "\u200c\u200d"
_KEYWORDS = frozenset({"true", "false", "none", "on", "remove", "extends"})


class Writer:
    """Writes values of the language.

    `name_of` gives the words that refer to an entry, and `is_name` says whether words are a name.
    """

    def __init__(
        self,
        name_of: Callable[[Key], str],
        id_of: Callable[[Key], str] = lambda key: key.id,
        prose_of: Callable[[Prose], str] = lambda prose: prose.written,
        is_name: Callable[[str], bool] = lambda words: False,
    ) -> None:
        self.name_of = name_of
        self.id_of = id_of
        self.prose_of = prose_of
        self.is_name = is_name

    def value(self, value: Value) -> str:
        """On one line, with a list in brackets."""
        match value:
            case Ref():
                return self.reference(value)
            case bool():
                return "true" if value else "false"
            case int():
                return str(value)
            case Decimal():
                return f"{value:f}"
            case str():
                return quoted(value)
            case Prose():
                return quoted(self.prose_of(value))
            case DiceValue(flat, count, die):
                return spell_dice(flat, count, self.id_of(die))
            case Span(low, high):
                return f"{'' if low is None else low}..{'' if high is None else high}"
            case tuple():
                return f"[{self.items(value)}]"
        rows = "; ".join(f"{self.key(key)}: {self.value(item)}" for key, item in value.items())
        return f"{{ {rows} }}" if rows else "{}"

    def items(self, values: Sequence[Value]) -> str:
        return ", ".join(map(self.value, values))

    def key(self, key: Value) -> str:
        return str(key) if isinstance(key, int | Span) else words(self.unquoted(key))

    def unquoted(self, value: Value) -> str:
        """For a YAML string or a spreadsheet's cell, where text and names need no quotes."""
        if isinstance(value, Ref) and not value.args:
            return self.name_of(value.key)
        if isinstance(value, Prose):
            return self.prose_of(value)
        return value if isinstance(value, str) else self.value(value)

    def reference(self, ref: Ref) -> str:
        name = words(self.name_of(ref.key))
        if not ref.args:
            return name
        first = ref.args[0] if len(ref.args) == 1 else None
        rating = self.items(first if isinstance(first, tuple) and first else ref.args)
        is_bare = type(first) is int and first >= 0 and name[0] != '"'
        usual = f"{name} {rating}" if is_bare else f"{name} ({rating})"
        # Another entry may be called `Dodge 2`. Only `"Dodge"(2)` is then sure to be the rated one.
        return f"{quoted(self.name_of(ref.key))}({rating})" if self.is_name(usual) else usual


def words(text: str) -> str:
    """A name or key, in quotes unless it is safe without."""
    is_bare = _BARE_WORDS.fullmatch(text) and text.partition(" ")[0].lower() not in _KEYWORDS
    return text if is_bare else quoted(text)


def quoted(text: str) -> str:
    """A string literal. What reading a file would tidy away, or a terminal obey, is escaped."""
    literal = json.dumps(text, ensure_ascii=not unicodedata.is_normalized("NFC", text))
    if literal.isprintable():
        return literal
    return "".join(
        each if each.isprintable() or each in _JOINERS else json.dumps(each)[1:-1]
        for each in literal
    )


def fits_a_block(text: str) -> bool:
    """Whether text of several lines survives being indented, and dedented again."""
    lines = text.split("\n")
    return (
        len(lines) > 1
        and text == text.strip()
        and '"""' not in text
        and all(line.isprintable() and line == line.rstrip() for line in lines)
        and unicodedata.is_normalized("NFC", text)
    )


def text_literal(text: str) -> str:
    """The value of a text field, as a block if it has several lines."""
    return '"""\n' + indented(f'{text}\n"""') if fits_a_block(text) else quoted(text)


def indented(text: str, margin: str = "  ") -> str:
    return "\n".join(line and margin + line for line in text.split("\n"))
