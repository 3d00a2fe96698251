"""Resolving `define event` and `define procedure`: their text, defaults and `play`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...code.check.context import Vocabulary
from ...code.compile import compile_play
from ...diagnostics import error
from ...model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ...model.values import Prose
from ...names.finder import Finder
from ...runtime import types
from ...syntax import tree
from .values import ValueReader

_FIELDS = {"text": types.Member("text", types.PROSE)}


def read_event(
    vocabulary: Vocabulary, finder: Finder, node: tree.EventDefinition
) -> DeclaredEvent | None:
    """None if its signature is in error, which has been reported."""
    event = vocabulary.declared.events.get(node.id.text)
    if event is None or event.place != finder.at(node.id):
        return None
    return replace(event, text=_text(_reader(vocabulary, finder), node.fields, "an event"))


def read_procedure(
    vocabulary: Vocabulary, finder: Finder, node: tree.ProcedureDefinition
) -> DeclaredProcedure | None:
    """None if its signature is in error, which has been reported."""
    procedure = vocabulary.declared.procedures.get(node.id.text)
    if procedure is None or procedure.place != finder.at(node.id):
        return None
    reader = _reader(vocabulary, finder)
    return replace(
        procedure,
        text=_text(reader, node.fields, "a procedure"),
        inputs=tuple(_with_defaults(reader, procedure.inputs, node, "input")),
        outputs=tuple(_with_defaults(reader, procedure.outputs, node, "output")),
        play=node.play.text,
        code=compile_play(vocabulary, finder, procedure, node.play),
    )


def _reader(vocabulary: Vocabulary, finder: Finder) -> ValueReader:
    reader = ValueReader(finder)
    reader.kinds = vocabulary.kinds
    reader.placeholders = lambda: ("name",)
    return reader


def _text(reader: ValueReader, fields: Sequence[tree.Field], owner: str) -> Prose | None:
    lines = [line for line in fields if reader.member(line.key, _FIELDS, owner)]
    for line in lines[1:]:
        reader.duplicate(line.key, lines[0].key)
    if lines and lines[0].operator != ":":
        message = f"`{lines[0].operator}` works on lists and tables, and this is text"
        reader.finder.report(error("not-a-list", message, reader.finder.at(lines[0].key)))
    text: Prose | None = reader.read(lines[0].value, types.PROSE) if lines else None
    return text


def _with_defaults(
    reader: ValueReader, slots: Sequence[Slot], node: tree.ProcedureDefinition, keyword: str
) -> Iterator[Slot]:
    written = (each.default for each in node.slots if each.keyword == keyword)
    for slot, default in zip(slots, written, strict=True):
        if default is None:
            yield slot._replace(default=() if slot.optional else None)
            continue
        value = reader.read(default, slot.type)
        if slot.span and value is not None and value not in slot.span:
            message = f"the default of `{slot.name}` is not in {slot.span}"
            reader.finder.report(error("invalid-value", message, reader.finder.at(default)))
        yield slot._replace(default=value)
