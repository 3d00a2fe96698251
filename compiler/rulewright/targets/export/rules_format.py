"""The ruleset as one `.rules` file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from ...model.entries import Entry
from ...model.procedures import DeclaredEvent, DeclaredProcedure, Definition, Slot
from ...model.ruleset import Ruleset, RuleTest
from ...model.values import Prose, Value
from ...runtime import types
from ...runtime.values import FrozenMap
from ...source import Source
from ...syntax.formatter import format_source
from .flattening import Flattened
from .literals import Writer, indented, quoted, text_literal, words
from .selection import parameter_list, selected

_WIDTH = 100
_ONE_STRING = re.compile(r' *\w+: "(?>[^"\\]|\\.)*+"')


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    flattened = Flattened(ruleset)
    yield flattened.heading(".rules", kind)
    for entry in selected(ruleset, kind):
        yield "\n" + _tidied(_entry(entry, flattened))
    for event in ruleset.events.values() if kind is None else ():
        yield "\n" + _event(event, flattened)
    for procedure in ruleset.procedures.values() if kind is None else ():
        yield "\n" + _procedure(procedure, flattened)
    for test in flattened.tests(kind):
        yield "\n" + _tidied(_test(test, flattened.writer))


def block(head: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"{head} {{\n{indented(body)}\n}}" if body else f"{head} {{}}"


def field_line(name: str, value: Value, type: types.Type, writer: Writer) -> str:
    """`name: value`, over several lines if one would be too long."""
    if isinstance(value, str) and isinstance(type, types.Choice):
        return f"{name}: {words(value)}"
    if isinstance(value, str | Prose):
        return f"{name}: {text_literal(writer.unquoted(value))}"
    if isinstance(value, tuple) and _needs_no_brackets(value, type):
        return f"{name}: {writer.items(value)}"
    line = f"{name}: {writer.value(value)}"
    if isinstance(value, FrozenMap) and len(line) > _WIDTH - 2:
        rows = (field_line(writer.key(key), item, types.ANY, writer) for key, item in value.items())
        return block(f"{name}:", rows)
    return line


def _tidied(text: str) -> str:
    """Only records and long lists can need the formatter, which is slow in bulk."""
    lines = (line for line in text.split("\n") if len(line) > _WIDTH)
    if ": {" not in text and all(_ONE_STRING.fullmatch(line) for line in lines):
        return text
    return format_source(Source("export", text))


def _needs_no_brackets(items: tuple[Value, ...], type: types.Type) -> bool:
    if len(items) == 1:
        return isinstance(type, types.ListOf) and not isinstance(items[0], tuple)
    return bool(items)


def _entry(entry: Entry, flattened: Flattened) -> str:
    members = flattened.ruleset.kinds[entry.kind].all_fields
    parameters = f"({parameter_list(entry)})" if entry.parameters else ""
    head = f"{entry.kind} {flattened.id_of(entry.key)}{parameters} {quoted(entry.name)}"
    lines = [
        field_line(name, value, members[name].type, flattened.writer_for(entry))
        for name, value in flattened.fields_of(entry)
    ]
    return block(head, [*lines, *map(flattened.effect_text, entry.effects)]) + "\n"


def _event(event: DeclaredEvent, flattened: Flattened) -> str:
    facts = (_slot("changes" if f.changeable else "reads", f, flattened) for f in event.facts)
    lines = [*_text(event, flattened), f"role {', '.join(event.roles)}", *facts]
    return block(f"define event {event.id}", lines) + "\n"


def _procedure(procedure: DeclaredProcedure, flattened: Flattened) -> str:
    lines = [
        *_text(procedure, flattened),
        *(_slot("input", slot, flattened) for slot in procedure.inputs),
        *(_slot("output", slot, flattened) for slot in procedure.outputs),
        flattened.play_of(procedure).play,
    ]
    return block(f"define procedure {procedure.id} {quoted(procedure.name)}", lines) + "\n"


def _text(definition: Definition, flattened: Flattened) -> list[str]:
    return [f"text: {text_literal(flattened.text_of(definition))}"] if definition.text else []


def _slot(keyword: str, slot: Slot, flattened: Flattened) -> str:
    default = "" if slot.default is None else f" = {flattened.writer.value(slot.default)}"
    description = slot.description and f" {quoted(slot.description)}"
    return f"{keyword} {slot.name}: {slot.written_type}{default}{description}"


def _test(test: RuleTest, writer: Writer) -> str:
    def record(name: str, values: Mapping[str, Value | None]) -> str:
        rows = [
            f"{key}: {'none' if value is None else writer.value(value)}"
            for key, value in values.items()
        ]
        return block(f"{name}:", rows)

    lines = [
        f"run: {test.procedure}",
        record("given", test.given),
        record("dice", test.dice),
        "refused: true"
        if test.refused
        else record("expect", {each.output: each.value for each in test.expect}),
    ]
    return block(f"test {quoted(test.name)}", lines) + "\n"
