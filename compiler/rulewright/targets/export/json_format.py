"""The export that schemas/export.schema.json describes, one entry to a line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ...model.entries import Entry
from ...model.packs import Pack
from ...model.ruleset import Ruleset
from ...model.values import to_json
from .selection import parameter_type, selected

FORMAT = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def render(ruleset: Ruleset, kind: str | None = None) -> Iterator[str]:
    packs = ",\n    ".join(exact_json(_pack(pack)) for pack in ruleset.packs)
    yield f'{{\n  "format": {FORMAT},\n  "packs": [\n    {packs}\n  ],\n  "entries": ['
    separator = "\n    "
    for entry in selected(ruleset, kind):
        yield separator + exact_json(_entry(entry))
        separator = ",\n    "
    yield "\n  ]\n}\n"


def exact_json(data: Any) -> str:
    """JSON on one line, in which a `Decimal` is a number with all its digits."""
    try:
        text = _encode(data)
    except TypeError:
        # The fast encoder cannot write a number except through a float.
        text = _with_decimals(data)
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


def _entry(entry: Entry) -> dict[str, Any]:
    pack, kind, id = entry.key
    fields = {name: to_json(value) for name, value in entry.fields.items()}
    exported = {
        "kind": kind,
        "id": id,
        "pack": pack,
        "name": entry.name,
        "aliases": fields.pop("aliases", []),
        "fields": fields,
    }
    if entry.parameters:
        exported["parameters"] = [
            {"name": parameter.name, "type": parameter_type(parameter.type)}
            for parameter in entry.parameters
        ]
    if entry.effects:
        exported["effects"] = [effect.text for effect in entry.effects]
    return exported
