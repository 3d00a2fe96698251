"""Values and prose in the markup of one format, with every reference as a link."""

import re
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from ....model.entries import Entry
from ....model.kinds import Kind
from ....model.language import Label, Language, pieces
from ....model.quoting import Parameter, Quoted
from ....model.values import DiceValue, Link, Prose, Ref, Value
from ....runtime.values import FrozenMap
from . import filling, prose
from .fields import Field
from .notation import Notation, Slots
from .site import Site
from .values import (
    band_of,
    is_strip,
    spell_scalar,
)

DASH = Markup("—")
_LONGEST_SUMMARY = 140
_AND = Label("{first} and {last}")


class Writer:
    def __init__(self, site: Site, notation: Notation) -> None:
        self.site = site
        self.ruleset = site.ruleset
        self.language = site.language
        self.notation = notation
        self.slots = Slots(self._marked_up, self._plain)
        self.previews: dict[str, Ref] = {}
        """What each link written so far shows on hover, by the name in its markup."""

    @cached_property
    def for_source(self) -> "Writer":
        """A writer of the same site, untranslated."""
        return Writer(self.site.untranslated, self.notation)

    def link(self, ref: Ref, words: str | None = None) -> Markup:
        """A link, or only its words if the entry is not in this reference."""
        return self.site.reads.once((ref, words), lambda: self._link(ref, words))

    def href(self, entry: Entry) -> Markup:
        address = self.site.address(entry.key)
        assert address is not None
        return Markup(address.href(self.notation.suffix))

    def page(self, stem: str) -> Markup:
        return Markup(stem + self.notation.suffix)

    def text(self, text: str) -> Markup:
        return Markup(self.notation.text(text))

    def value(self, value: "Value | None", field: Field, entry: Entry) -> Markup:
        """Any value, in a form that fits a table's cell."""
        if value is None:
            return DASH
        if field.stacked and isinstance(value, tuple):
            items = (item if item or item == 0 else None for item in value)
            lines = [self.value(item, field.items(), entry) for item in items]
            return Markup(self.notation.stack(lines)) if lines[1:] else lines[0]
        return Markup(self._value(value, field, entry))

    def parse(self, text: Prose | None, entry: Entry) -> Sequence[prose.Node]:
        return filling.blocks_of(self.site, text, entry) if text else ()

    def blocks(self, blocks: Sequence[prose.Node], level: int) -> Markup:
        return Markup(self.notation.blocks(blocks, self.slots, level))

    def passage(self, text: Prose | None, entry: Entry, level: int) -> Markup:
        return self.blocks(self.parse(text, entry), level)

    def description(self, markdown: str) -> Markup:
        """The description of a pack or a kind, which has no links or placeholders."""
        return self.blocks(prose.parse((markdown,)), 2)

    def kind_description(self, kind: Kind) -> Markup:
        return self.description(described(kind, self.language))

    def summary(self, entry: Entry) -> str:
        """The first sentence of its text, without markup."""
        words = prose.plain(self._opening(entry, ()), self._plain)
        return shorten(first_sentence(words), _LONGEST_SUMMARY, placeholder=" …")

    def excerpt(self, ref: Ref, longest: int = prose.EXCERPT_LENGTH) -> Markup:
        """What a rule says at its rating, on one line."""

        def write() -> Markup:
            opening = self._opening(self.ruleset[ref], ref.args, longest)
            return Markup(self.notation.line(opening, self.slots))

        return self.site.reads.once(("excerpt", ref, longest), write)

    def _opening(
        self, entry: Entry, args: Sequence[Value], longest: int = prose.EXCERPT_LENGTH
    ) -> Sequence[prose.Part]:
        text = entry.prose() or entry.prose("at_table")
        if text is None or self.site.shows_changes_only(entry):
            return ()
        return prose.excerpt(filling.blocks_of(self.site, text, entry, args), longest)

    def _plain(self, slot: prose.Slot) -> str:
        return filling.plain(self.site, slot)

    def _marked_up(self, slot: prose.Slot) -> str:
        match slot:
            case Link():
                return self.link(slot.ref, slot.words)
            case Parameter():
                return self.notation.variable(self._plain(slot))
            case prose.Cell():
                return self.value(*slot)
            case Quoted(Ref() as ref):
                return self.link(ref)
            case Quoted(tuple() as items) if items and all(isinstance(i, Ref) for i in items):
                *rest, last = (self.link(item) for item in items if isinstance(item, Ref))
                return self._label(_AND, first=Markup(_listed(rest)), last=last) if rest else last
            case Quoted(FrozenMap() as table) if field := filling.field_of(self.site, slot):
                return self._value(table, field, self.ruleset[slot.entry])
        return self.notation.text(self._plain(slot))

    def _label(self, label: Label, **values: Markup) -> str:
        parts = pieces(self.language.pattern(label.source), values)
        return "".join(p if isinstance(p, Markup) else self.notation.text(str(p)) for p in parts)

    def _link(self, ref: Ref, words: str | None) -> Markup:
        markup = self.notation.text(words or self.ruleset.spell(ref))
        if address := self.site.address(ref.key):
            preview = sha256(repr(ref).encode()).hexdigest()[:12]
            self.previews[preview] = ref
            markup = self.notation.link(markup, address.href(self.notation.suffix), preview)
        return Markup(markup)

    def _value(self, value: Value, field: Field, entry: Entry) -> str:
        if isinstance(value, Ref):
            return self.link(value)
        if isinstance(value, DiceValue):
            return self.link(Ref(value.die), str(value))
        if isinstance(value, Prose):
            return self.notation.line(prose.excerpt(self.parse(value, entry)), self.slots)
        field = field.holding(value)
        if isinstance(value, tuple):
            items = field.items()
            return _listed([self._value(item, items, entry) for item in value])
        if isinstance(value, FrozenMap):
            return self._table(value, field, entry)
        return self.notation.text(spell_scalar(value, field))

    def _table(self, table: FrozenMap[Any, Value], field: Field, entry: Entry) -> str:
        if is_strip(table, field):
            return self.notation.strip(
                [band_of(span, table[span], self.language) for span in table]
            )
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


def described(kind: Kind, language: Language) -> str:
    """A system describes a kind to readers in its first sentence. The rest is for authors."""
    text = kind.description if kind.pack else first_sentence(kind.description)
    return language.text(text, f"kind/{kind.name}/description")


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\w\w[.!?])\s+(?=[A-Z`¿¡À-ÞΑ-ΩА-Я])", text, maxsplit=1)[0]


def _listed(phrases: Sequence[str]) -> str:
    return ("; " if any(", " in phrase for phrase in phrases) else ", ").join(phrases)
