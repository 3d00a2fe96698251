"""The language that a build is in, and the labels that Rulewright and plugins put on its pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from ..frozen import Frozen
from ..runtime.values import FrozenMap
from .values import Prose

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")
_SENSE = re.compile(r"([a-z][a-z ]*)\|(.+)", re.DOTALL)
_CODE = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?")

MessageKey: TypeAlias = tuple[str, str]
"""A context, which is empty for most labels, and the source text."""


class Plural(NamedTuple):
    """The forms of a label that holds a count."""

    forms: tuple[str, ...]
    rule: str
    """The number of the form for each count from 0 to 199. Larger counts repeat from 100."""

    def form(self, count: int) -> str:
        count = abs(count)
        return self.forms[int(self.rule[count if count < 200 else 100 + count % 100])]


def language_code(written: str) -> str | None:
    """`pt_br` as `pt-BR`. None unless it is a language, perhaps with a script and a region."""
    found = _CODE.fullmatch(written.lower().replace("_", "-"))
    if found is None:
        return None
    language, script, region = found.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def broadest_first(code: str) -> list[str]:
    """`pt` and `pt-BR`."""
    return list(accumulate(code.split("-"), lambda broader, part: f"{broader}-{part}"))


def key_of(label: str) -> MessageKey:
    """A label may start with its sense, as in `button|Roll`, to be translated by itself."""
    found = "|" in label and _SENSE.fullmatch(label)
    return (found[1], found[2]) if found else ("", label)


class Label(str):
    """English text that the reference translates when it shows it.

    The first argument must be a literal, so that `rulewright translate` finds it. Each `{name}`
    in it is filled with that keyword's value: text, a number, an entry or another label. With
    `plural`, the value of `count` chooses between the two.
    """

    source: str
    plural: str
    values: Mapping[str, object]

    def __new__(cls, source: str, plural: str = "", /, **values: object) -> Label:
        english = plural if plural and values["count"] != 1 else key_of(source)[1]
        self = super().__new__(cls, "".join(map(str, pieces(english, values))))
        self.source, self.plural, self.values = source, plural, values
        return self


def pieces(pattern: str, values: Mapping[str, object]) -> Iterator[object]:
    """Its text and its placeholders' values, in order. Nothing else in it has a meaning."""
    for index, piece in enumerate(PLACEHOLDER.split(pattern)):
        yield values.get(piece, f"{{{piece}}}") if index % 2 else piece


class Language(Frozen):
    """A language with its translations. Text that has none stays as it was written."""

    code: str = "en"
    """As in HTML: `es`, `pt-BR`."""
    messages: Mapping[MessageKey, str | Prose | Plural] = FrozenMap()
    """It holds the words of every entry, secret ones too, so never write it out whole."""
    decimal_sign: str = "."

    def label(self, source: str, /, **values: object) -> str:
        return self._filled(self.pattern(source), values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The label for a count, which fills `{count}`."""
        return self._filled(self.pattern(one, many, count), {"count": count, **values})

    def pattern(self, source: str, plural: str = "", count: int = 1) -> str:
        """A label whose placeholders are still to be filled."""
        key = key_of(source)
        found = self.messages.get(key)
        if isinstance(found, Plural):
            return found.form(count)
        if isinstance(found, str) and not plural:
            return found
        return plural if plural and count != 1 else key[1]

    def text(self, text: str, context: str = "") -> str:
        """A `Label`, or words that come from data, such as a heading in a plugin's layout."""
        if isinstance(text, Label):
            count = text.values.get("count")
            pattern = self.pattern(text.source, text.plural, count if type(count) is int else 1)
            return self._filled(pattern, text.values)
        found = self.messages.get((context, text))
        return found if isinstance(found, str) else text

    def is_like(self, code: str) -> bool:
        """Whether its readers need no translation of that language, as for `es-MX` and `es`."""
        return code in broadest_first(self.code)

    def number(self, number: object) -> str:
        """A number, or one that is already spelt out, with this language's decimal sign."""
        return str(number).replace(".", self.decimal_sign)

    def spell(self, value: object) -> str:
        """A placeholder's value."""
        if isinstance(value, Label):
            return self.text(value)
        return self.number(value) if isinstance(value, float | Decimal) else str(value)

    @cached_property
    def digest(self) -> str:
        """Changes when any translation does."""
        return sha256(repr((self.code, [*self.messages.items()])).encode()).hexdigest()

    def _filled(self, pattern: str, values: Mapping[str, object]) -> str:
        return "".join(map(self.spell, pieces(pattern, values))) if values else pattern


ENGLISH = Language()
