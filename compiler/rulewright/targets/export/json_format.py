"""The export that schemas/export.schema.json describes, one entry to a line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from json.encoder import encode_basestring as _string
from typing import Any

from ...model.entries import Entry
from ...model.packs import Pack
from ...model.procedures import Definition
from ...model.ruleset import Ruleset
from ...model.values import Prose, Value, to_json
from .definitions import event_data, procedure_data
from .selection import parameter_type, selected

FORMAT = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    packs = ",\n    ".join(exact_json(_pack(pack)) for pack in ruleset.packs)
    yield f'{{\n  "format": {FORMAT},\n  "packs": [\n    {packs}\n  ],\n  "entries": ['
    separator = "\n    "
    known: dict[tuple[str, int], str] = {}
    for entry in selected(ruleset, kind):
        yield separator + _entry(entry, known)
        separator = ",\n    "
    yield "\n  ]"
    for section, items in _definitions(ruleset).items() if kind is None else ():
        if lines := ",\n    ".join(map(exact_json, items)):
            yield f',\n  "{section}": [\n    {lines}\n  ]'
    yield "\n}\n"


def _definitions(ruleset: Ruleset) -> dict[str, list[dict[str, Any]]]:
    def text(definition: Definition) -> str:
        return definition.text.written if definition.text else ""

    return {
        "events": [event_data(e, text(e)) | {"pack": e.pack} for e in ruleset.events.values()],
        "procedures": [
            procedure_data(each, text(each), each.statements, to_json) | {"pack": each.pack}
            for each in ruleset.procedures.values()
        ],
    }


def exact_json(data: Any) -> str:
    """JSON on one line, in which a `Decimal` is a number with all its digits."""
    return _printable(_json(data))


def _json(data: Any) -> str:
    try:
        return _encode(data)
    except TypeError:
        # The fast encoder cannot write a number except through a float.
        return _with_decimals(data)


def _printable(text: str) -> str:
    if text.isascii() and "\x7f" not in text:
        return text
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _with_decimals(data: Any) -> str:
    if isinstance(data, Decimal):
        return f"{data:f}"
    if isinstance(data, dict):
        members = (f"{_encode(key)}: {_with_decimals(item)}" for key, item in data.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(_with_decimals, data))}]"
    return _encode(data)


def _pack(pack: Pack) -> dict[str, Any]:
    return {
        "name": pack.name,
        "version": pack.version,
        "title": pack.title,
        "system": pack.system,
        "requires": sorted(pack.requires),
    }


def _entry(entry: Entry, known: dict[tuple[str, int], str]) -> str:
    """Equal values are mostly one object, so `known` keeps each field's text by its identity."""
    pack, kind, own_id = entry.key
    fields = ", ".join(
        [
            known.get((name, id(value))) or _field(name, value, known)
            for name, value in entry.fields.items()
            if name != "aliases"
        ]
    )
    aliases = _json(to_json(entry.fields["aliases"])) if "aliases" in entry.fields else "[]"
    text = (
        f'"kind": {_string(kind)}, "id": {_string(own_id)}, "pack": {_string(pack)}, '
        f'"name": {_string(entry.name)}, "aliases": {aliases}, "fields": {{{fields}}}'
    )
    if entry.parameters:
        parameters = [{"name": p.name, "type": parameter_type(p.type)} for p in entry.parameters]
        text += f', "parameters": {_json(parameters)}'
    if entry.effects:
        text += f', "effects": {_json([effect.text for effect in entry.effects])}'
    return _printable(f"{{{text}}}")


def _field(name: str, value: Value, known: dict[tuple[str, int], str]) -> str:
    if isinstance(value, Prose):
        return f"{_string(name)}: {_string(value.written)}"
    text = known[name, id(value)] = f"{_string(name)}: {_json(to_json(value))}"
    return text
