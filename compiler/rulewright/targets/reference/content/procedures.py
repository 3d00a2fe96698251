"""Declared procedures and events as templates see them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ....model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ....model.values import Ref
from ....runtime import types
from .chart_view import ChanceTable
from .values import spell_span
from .writer import DASH, Writer

PROCEDURES = "order-of-play"
_MOST_LINKS = 24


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


def _procedure(
    writer: Writer, procedure: DeclaredProcedure, odds: Sequence[ChanceTable]
) -> DefinitionView:
    def default(slot: Slot, otherwise: str) -> Markup:
        if isinstance(slot.default, bool):
            return Markup("Yes" if slot.default else "No")
        spelt = otherwise if slot.default is None else writer.ruleset.spell(slot.default) or "None"
        return writer.link(slot.default) if isinstance(slot.default, Ref) else writer.text(spelt)

    inputs = [(slot, default(slot, "Must be given")) for slot in procedure.inputs]
    outputs = [(slot, default(slot, DASH)) for slot in procedure.outputs]
    events = [writer.text(writer.ruleset.events[name].name) for name in procedure.code.fires]
    return DefinitionView(
        procedure.name,
        procedure.id,
        writer.passage(procedure.text, procedure.as_entry, 3),
        [
            *_table(writer, "Inputs", "Default", inputs),
            *_table(writer, "Outputs", "Default", outputs),
        ],
        [("Events", events)] if events else [],
        odds,
        Markup(writer.notation.code(procedure.play)),
    )


def _event(writer: Writer, event: DeclaredEvent) -> DefinitionView:
    facts = [(fact, Markup("Yes" if fact.changeable else "No")) for fact in event.facts]
    rules = [
        writer.link(Ref(entry.key))
        for entry in writer.site.entries()
        if any(effect.event == event.id for effect in entry.effects)
    ]
    more = [writer.text(f"and {len(rules) - _MOST_LINKS} more")] * (len(rules) > _MOST_LINKS)
    related = [("Roles", [*map(writer.text, event.roles)]), ("Rules", rules[:_MOST_LINKS] + more)]
    return DefinitionView(
        event.name,
        f"event-{event.id}",
        writer.passage(event.text, event.as_entry, 4),
        _table(writer, "Facts", "Rules can change it", facts),
        [(label, links) for label, links in related if links],
    )


def _table(
    writer: Writer, title: str, heading: str, slots: Iterable[tuple[Slot, Markup]]
) -> list[SlotTable]:
    rows = [
        [writer.text(slot.name), writer.text(_values(slot)), cell, writer.text(slot.description)]
        for slot, cell in slots
    ]
    width = 4 if any(row[3] for row in rows) else 3
    headings = ["Name", "Values", heading, "Meaning"][:width]
    return [SlotTable(title, headings, [row[:width] for row in rows])] if rows else []


def _values(slot: Slot) -> str:
    if slot.span:
        return spell_span(slot.span)
    words = types.describe(slot.type).replace("`true` or `false`", "yes or no")
    return words[0].upper() + words[1:]
