"""Values and prose as phrases of an edition, with every reference a link."""

import re
from collections.abc import Sequence
from decimal import Decimal
from hashlib import sha256
from math import sqrt
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from ....model.entries import Entry
from ....model.kinds import Kind
from ....model.quoting import Parameter, Quoted, filled
from ....model.values import DiceValue, Link, Placeholder, Prose, Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap, Span
from . import prose
from .fields import Field, title_of
from .notation import Band, Notation, Slots
from .site import Site

_EMPTY, _DASH = Markup(), Markup("—")
_LONGEST_SUMMARY = 140


class Writer:
    def __init__(self, site: Site, notation: Notation) -> None:
        self.site = site
        self.ruleset = site.ruleset
        self.notation = notation
        self.previews: dict[str, Ref] = {}
        """What each link written so far shows on hover, by the name in its markup."""
        self._links: dict[tuple[Ref, str | None], str] = {}
        self._gists: dict[Ref, Markup] = {}

    def link(self, ref: Ref, words: str | None = None) -> Markup:
        """Only the words, if the entry is not in this reference."""
        return Markup(self._link(ref, words))

    def href(self, entry: Entry) -> Markup:
        return Markup(self.site.addresses[entry.key].href(self.notation.suffix))

    def page(self, stem: str) -> Markup:
        return Markup(stem + self.notation.suffix)

    def value(self, value: "Value | None", field: Field, entry: Entry) -> Markup:
        """Any value on one line."""
        return _DASH if value is None else Markup(self._value(value, field, entry))

    def blocks(self, blocks: Sequence[prose.Node], entry: Entry | None, level: int) -> Markup:
        return Markup(self.notation.blocks(blocks, self.slots(entry), level))

    def parse(self, text: Prose | None, entry: Entry) -> Sequence[prose.Node]:
        return prose.parse(tuple(filled(self.ruleset.entries, text, entry))) if text else ()

    def passage(self, text: Prose | None, entry: Entry, level: int) -> Markup:
        return self.blocks(self.parse(text, entry), entry, level) if text else _EMPTY

    def description(self, markdown: str) -> Markup:
        """A pack's or a kind's, which has no links or placeholders."""
        return self.blocks(prose.parse((markdown,)), None, 2)

    def kind_description(self, kind: Kind) -> Markup:
        """A system's kind is described to readers in a sentence, and then to authors."""
        return self.description(kind.description if kind.pack else first_sentence(kind.description))

    def summary(self, entry: Entry) -> str:
        """The first sentence of its text, plain."""
        text = None if self.site.is_borrowed(entry) else entry.prose() or entry.prose("at_table")
        words = prose.plain(prose.gist(self.parse(text, entry)), self.slots(entry).plain)
        return shorten(first_sentence(words), _LONGEST_SUMMARY, placeholder=" …")

    def gist(self, ref: Ref) -> Markup:
        """What a rule says at its rating, on one line."""
        if ref not in self._gists:
            entry = self.ruleset[ref]
            text = entry.prose() or entry.prose("at_table")
            shown = text is not None and not self.site.is_borrowed(entry)
            parts = prose.gist(self.parse(text, entry)) if shown else ()
            self._gists[ref] = Markup(self.notation.line(parts, self.slots(entry, ref.args)))
        return self._gists[ref]

    def slots(self, entry: Entry | None, args: tuple[Value, ...] = ()) -> Slots:
        def plain(slot: prose.Slot) -> str:
            if isinstance(slot, Link):
                return slot.words or self.ruleset.spell(slot.ref)
            if isinstance(slot, Quoted):
                return self.ruleset.spell_quoted(slot)
            if isinstance(slot, Parameter):
                return stand_ins(self.ruleset[slot.entry])[slot.name]
            filling = _filling(slot, entry, args)
            if isinstance(filling, Span):
                return spell_span(filling)
            if entry and not args and slot.name in (letters := stand_ins(entry)):
                return letters[slot.name]
            return self.ruleset.fill(slot, entry, args) if entry else slot.name

        def marked_up(slot: prose.Slot) -> str:
            if isinstance(slot, Link):
                return self._link(slot.ref, slot.words)
            if isinstance(slot, Parameter):
                return self.notation.text(plain(slot))
            filling = slot.value if isinstance(slot, Quoted) else _filling(slot, entry, args)
            refs = filling if isinstance(filling, tuple) else (filling,)
            if refs and all(isinstance(ref, Ref) for ref in refs):
                *rest, last = (self._link(ref) for ref in refs if isinstance(ref, Ref))
                return f"{_listed(rest)} and {last}" if rest else last
            return self.notation.text(plain(slot))

        return Slots(marked_up, plain)

    def _link(self, ref: Ref, words: str | None = None) -> str:
        if (ref, words) not in self._links:
            markup = self.notation.text(words or self.ruleset.spell(ref))
            address = self.site.addresses.get(ref.key)
            if address is not None:
                preview = sha256(repr(ref).encode()).hexdigest()[:12]
                self.previews[preview] = ref
                markup = self.notation.link(markup, address.href(self.notation.suffix), preview)
            self._links[ref, words] = markup
        return self._links[ref, words]

    def _value(self, value: Value, field: Field, entry: Entry) -> str:
        if isinstance(value, Ref):
            return self._link(value)
        if isinstance(value, DiceValue):
            return self._link(Ref(value.die), str(value))
        if isinstance(value, Prose):
            return self.notation.line(prose.gist(self.parse(value, entry)), self.slots(entry))
        field = field.holding(value)
        if isinstance(value, tuple):
            items = field.items()
            return _listed([self._value(item, items, entry) for item in value])
        if isinstance(value, FrozenMap):
            return self._table(value, field, entry)
        return self.notation.text(spell_scalar(value, field))

    def _table(self, table: FrozenMap[Any, Value], field: Field, entry: Entry) -> str:
        if is_strip(table, field):
            return self.notation.strip([_band(span, table[span]) for span in table])
        if field.members():
            rows = [
                (self.notation.text(member.label), self._value(value, member, entry))
                for member in field.members()
                if (value := member.of(table)) is not None
            ]
        else:
            keys, items = field.keys(), field.items()
            rows = [
                (self._value(key, keys, entry), self._value(value, items, entry))
                for key, value in table.items()
            ]
        return _listed([f"{key}: {value}" for key, value in rows])


def stand_ins(entry: Entry) -> dict[str, str]:
    """A letter for each parameter, as rulebooks write an unknown rating."""
    names = [parameter.name for parameter in entry.parameters]
    spare = (letter for letter in "XYZWVUTS" if letter.lower() not in names)
    return {name: name.upper() if len(name) == 1 else next(spare, title_of(name)) for name in names}


def _listed(phrases: Sequence[str]) -> str:
    return ("; " if any(", " in phrase for phrase in phrases) else ", ").join(phrases)


def _filling(slot: Placeholder, entry: Entry | None, args: tuple[Value, ...]) -> "Value | None":
    names = [parameter.name for parameter in entry.parameters] if entry else []
    if slot.name in names:
        return args[names.index(slot.name)] if args else None
    return entry.fields.get(slot.name) if entry else None


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\w\w[.!?])\s+(?=[A-Z`])", text, maxsplit=1)[0]


def spell_modifier(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def spell_scalar(value: object, field: Field) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Span):
        return spell_span(value)
    if isinstance(field.type, types.Choice):
        return title_of(str(value))
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def spell_span(span: Span) -> str:
    low, high = (
        None if end is None else str(end).replace("-", "−") for end in (span.min, span.max)
    )
    if low is None:
        return "Any" if high is None else f"{high} or less"
    if high is None:
        return f"{low}+"
    return low if low == high else f"{low} to {high}" if "−" in low else f"{low}–{high}"


def is_strip(table: FrozenMap[Any, Value], field: Field) -> bool:
    """Touching bands of modifiers, as ranges have."""
    return field.schema.get("x-bands") == "touching" and all(
        isinstance(span, Span) and type(value) is int for span, value in table.items()
    )


def _band(span: Span, modifier: Any) -> Band:
    # Near bands are short and matter most, so the scale is the square root of the distance.
    start = max(span.min or 0, 0)
    width = 1.0 if span.max is None else sqrt(max(span.max, 0)) - sqrt(start)
    tone = (
        "good" if modifier > 0 else "even" if modifier == 0 else "poor" if modifier > -4 else "bad"
    )
    return Band(spell_span(span), spell_modifier(modifier), width, tone)
