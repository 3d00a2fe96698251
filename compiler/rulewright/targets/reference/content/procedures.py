"""Declared procedures and events as templates see them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.language import Label, Language
from ....model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ....model.values import Ref
from ....runtime import types
from .chart_view import ChanceTable
from .values import spell_span, yes_or_no
from .writer import DASH, Writer

PROCEDURES = "order-of-play"
_MOST_LINKS = 24
_SCALARS: Mapping[types.Type, str] = {
    types.INT: Label("A whole number"),
    types.DECIMAL: Label("A decimal"),
    types.BOOL: Label("Yes or no"),
    types.TEXT: Label("Text"),
    types.DICE: Label("Dice"),
    types.SPAN: Label("A span"),
}


class SlotTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Markup]]


class DefinitionView(NamedTuple):
    name: str
    anchor: str
    text: Markup
    slots: Sequence[SlotTable]
    related: Sequence[tuple[str, Sequence[Markup]]]
    """Lists of links, each with its label."""
    odds: Sequence[ChanceTable] = ()
    code: Markup = Markup()


def procedure_views(
    writer: Writer, odds: Mapping[str, Sequence[ChanceTable]]
) -> list[DefinitionView]:
    """Those in `odds`, which holds all that this reference shows."""
    return [
        _procedure(writer, writer.ruleset.procedures[id], tables) for id, tables in odds.items()
    ]


def event_views(writer: Writer) -> list[DefinitionView]:
    ruleset = writer.ruleset
    shown = (
        e
        for e in ruleset.events.values()
        if not writer.site.build.own or e.pack == ruleset.pack.name
    )
    return [_event(writer, event) for event in shown]


def slot_words(language: Language, owner: str, name: str) -> str:
    """The name of an input, output, fact or role as words. `owner` is as in `procedure/attack`."""
    return language.text(name.replace("_", " "), f"{owner}/{name}")


def _slot_name(writer: Writer, owner: str, name: str) -> Markup:
    """As it is typed, after its translation if it has one."""
    words = slot_words(writer.language, owner, name)
    return writer.text(name if words == name.replace("_", " ") else f"{words} ({name})")


def _procedure(
    writer: Writer, procedure: DeclaredProcedure, odds: Sequence[ChanceTable]
) -> DefinitionView:
    language, owner = writer.language, f"procedure/{procedure.id}"

    def default(slot: Slot, otherwise: str) -> Markup:
        if isinstance(slot.default, bool):
            return writer.text(yes_or_no(language, slot.default))
        if slot.default is None:
            return writer.text(otherwise)
        spelt = writer.ruleset.spell(slot.default) or language.label("None")
        return writer.link(slot.default) if isinstance(slot.default, Ref) else writer.text(spelt)

    inputs = [(slot, default(slot, language.label("Must be given"))) for slot in procedure.inputs]
    outputs = [(slot, default(slot, DASH)) for slot in procedure.outputs]
    events = [writer.text(writer.ruleset.events[name].name) for name in procedure.code.fires]
    return DefinitionView(
        procedure.name,
        procedure.id,
        writer.passage(procedure.text, procedure.as_entry, 3),
        [
            *_table(writer, owner, language.label("Inputs"), language.label("Default"), inputs),
            *_table(writer, owner, language.label("Outputs"), language.label("Default"), outputs),
        ],
        [(language.label("Events"), events)] if events else [],
        odds,
        Markup(writer.notation.code(procedure.play)),
    )


def _event(writer: Writer, event: DeclaredEvent) -> DefinitionView:
    language, owner = writer.language, f"event/{event.id}"
    facts = [(fact, writer.text(yes_or_no(language, fact.changeable))) for fact in event.facts]
    rules = [
        writer.link(Ref(entry.key))
        for entry in writer.site.entries()
        if any(effect.event == event.id for effect in entry.effects)
    ]
    if (more := len(rules) - _MOST_LINKS) > 0:
        rules[_MOST_LINKS:] = [
            writer.text(language.plural("and {count} more", "and {count} more", more))
        ]
    roles = [_slot_name(writer, owner, role) for role in event.roles]
    related = [(language.label("Roles"), roles), (language.label("Rules"), rules)]
    return DefinitionView(
        event.name,
        f"event-{event.id}",
        writer.passage(event.text, event.as_entry, 4),
        _table(
            writer, owner, language.label("Facts"), language.label("Rules can change it"), facts
        ),
        [(label, links) for label, links in related if links],
    )


def _table(
    writer: Writer, owner: str, title: str, heading: str, slots: Iterable[tuple[Slot, Markup]]
) -> list[SlotTable]:
    rows = [
        [
            _slot_name(writer, owner, slot.name),
            writer.text(_values(writer, slot)),
            cell,
            writer.text(slot.description),
        ]
        for slot, cell in slots
    ]
    width = 4 if any(row[3] for row in rows) else 3
    language = writer.language
    headings = [
        language.label("Name"),
        language.label("Values"),
        heading,
        language.label("Meaning"),
    ]
    return [SlotTable(title, headings[:width], [row[:width] for row in rows])] if rows else []


def _values(writer: Writer, slot: Slot) -> str:
    return spell_span(slot.span, writer.language) if slot.span else type_words(writer, slot.type)


def type_words(writer: Writer, type: types.Type) -> str:
    """What a value of this type is, for a reader."""
    language = writer.language
    item = type.item if isinstance(type, types.ListOf) else type
    if isinstance(item, types.Reference) and item.kinds:
        words = " / ".join(writer.ruleset.kinds[kind].title for kind in item.kinds)
    else:
        words = language.text(_SCALARS.get(item) or types.describe(item).capitalize())
    return words if item is type else language.label("{item} (any number)", item=words)
