"""The ruleset as one `.rules.yaml` file.

It is written here rather than by ruamel.yaml, which takes minutes over a large pack and leaves
words such as `no` unquoted, for YAML 1.1 readers to take as false.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from ...model.entries import Entry
from ...model.ruleset import Ruleset, RuleTest
from ...model.values import Prose, Value
from ...runtime import types
from ...runtime.values import FrozenMap, Span
from ...syntax.yaml.rules import FORMAT
from .definitions import event_data, procedure_data
from .flattening import Flattened
from .literals import Writer, fits_a_block, indented
from .selection import parameter_type, selected

_PLAIN = re.compile(r"(?:[^\W\d_]|\d+\+\d+[A-Z])[\w .()/'+-]*(?<! )")
_TYPED_WORDS = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_WIDTH = 80


class _Text(str):
    """Text that would be read as a number, a span or the like if it were not marked."""


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    flattened = Flattened(ruleset)
    entries = selected(ruleset, kind)
    yield flattened.heading(".rules.yaml", kind)
    yield f"format: {FORMAT}\nentries:{'' if entries else ' []'}\n"
    for entry in entries:
        yield indented(_item(_entry(entry, flattened))) + "\n"
    for section, items in _definitions(flattened).items() if kind is None else ():
        if items:
            yield block_yaml({section: items}) + "\n"
    if tests := [_test(test, flattened.writer) for test in flattened.tests(kind)]:
        yield block_yaml({"tests": tests}) + "\n"


def block_yaml(data: Mapping[Any, Any]) -> str:
    """Dicts, lists, strings, numbers and booleans as YAML that versions 1.1 and 1.2 read alike."""
    return "\n".join(f"{scalar(key)}:{_after_colon(value)}" for key, value in data.items())


def scalar(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Decimal):
        return f"{Decimal(value):f}"
    if not isinstance(value, str):
        return "null"
    if isinstance(value, _Text):
        return f"!!str {scalar(value[:])}"
    composed = unicodedata.is_normalized("NFC", value)
    if composed and _PLAIN.fullmatch(value) and value.lower() not in _TYPED_WORDS:
        return value
    return f'"{"".join(_escaped(each, composed) for each in value)}"'


def _escaped(character: str, composed: bool) -> str:
    if character.isprintable() and (composed or character.isascii()):
        return _ESCAPES.get(character, character)
    code = ord(character)
    return _ESCAPES.get(character) or (f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}")


def _after_colon(value: object) -> str:
    if isinstance(value, dict):
        return "\n" + indented(block_yaml(value)) if value else " {}"
    if isinstance(value, list):
        if not any(isinstance(item, dict | list) for item in value):
            line = ", ".join(map(scalar, value))
            if len(line) <= _WIDTH and "\\n" not in line:
                return f" [{line}]"
        return "\n" + indented("\n".join(map(_item, value)))
    if type(value) is str and fits_a_block(value):
        return " |-\n" + indented(value)
    return " " + scalar(value)


def _item(value: object) -> str:
    if isinstance(value, dict) and value:
        return "-" + indented(block_yaml(value))[1:]
    return "-" + _after_colon(value)


def _entry(entry: Entry, flattened: Flattened) -> dict[str, Any]:
    members = flattened.ruleset.kinds[entry.kind].all_fields
    parts = {
        "parameters": {
            each.name: _parameter(parameter_type(each.type)) for each in entry.parameters
        },
        "fields": {
            name: _plain(value, flattened.writer_for(entry), _is_mixed(members[name].type))
            for name, value in flattened.fields_of(entry)
        },
        "effects": [flattened.effect_text(effect) for effect in entry.effects],
    }
    head = {"kind": entry.kind, "id": flattened.id_of(entry.key), "name": entry.name}
    return head | {name: part for name, part in parts.items() if part}


def _definitions(flattened: Flattened) -> dict[str, list[dict[str, Any]]]:
    ruleset, text_of = flattened.ruleset, flattened.text_of
    plain = partial(_plain, writer=flattened.writer)
    events = [event_data(each, text_of(each)) for each in ruleset.events.values()]
    procedures = [
        procedure_data(each, text_of(each), flattened.play_of(each).statements or "#", plain)
        for each in ruleset.procedures.values()
    ]
    for data in (*events, *procedures):
        for slots in (part for part in data.values() if isinstance(part, dict)):
            for slot in slots.values():
                slot["type"] = _parameter(slot["type"])
    sections = {"events": events, "procedures": procedures}
    return {
        name: [{key: part for key, part in data.items() if part} for data in items]
        for name, items in sections.items()
    }


def _parameter(type: str) -> str | list[str]:
    return [type[1:-1]] if type.startswith("[") else type


def _test(test: RuleTest, writer: Writer) -> dict[str, Any]:
    expect = {each.output: _plain(each.value, writer) for each in test.expect}
    return {
        "name": test.name,
        "run": test.procedure,
        "given": {name: _plain(value, writer) for name, value in test.given.items()},
        "dice": {die: list(faces) for die, faces in test.dice.items()},
    } | ({"refused": True} if test.refused else {"expect": expect})


def _is_mixed(type: types.Type) -> bool:
    """Whether text stands anywhere in it as the alternative to a value that a string can spell."""
    return any(
        isinstance(part, types.OneOf)
        and sum(not isinstance(option, types.Record | types.MapOf) for option in part.options) > 1
        for part in types.parts(type)
    )


def _plain(value: Value | None, writer: Writer, is_mixed: bool = False) -> object:
    if isinstance(value, int | Decimal):
        return value
    if isinstance(value, tuple):
        return [_plain(item, writer, is_mixed) for item in value]
    if isinstance(value, FrozenMap):
        return {_key(key, writer): _plain(item, writer, is_mixed) for key, item in value.items()}
    text = "none" if value is None else writer.unquoted(value)
    is_doubtful = is_mixed and isinstance(value, str | Prose) and re.search(r"\d|true|false", text)
    return _Text(text) if is_doubtful else text


def _key(key: Value, writer: Writer) -> object:
    return str(key) if isinstance(key, Span) else _plain(key, writer)
