"""Procedures, their odds and their rolls as JSON."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .. import types
from ..distribution import Distribution
from ..entries import spell
from ..inputs import Input
from ..procedures import Played, Procedure
from ..results import json_step, json_value
from .requests import Json


def json_procedure(procedure: Procedure) -> Json:
    return {
        "name": procedure.name,
        "description": procedure.description,
        "has_odds": procedure.has_odds,
        "inputs": list(map(json_input, procedure.inputs)),
        "outputs": [
            {
                "name": output.name,
                "description": output.description,
                "type": json_type(output.type),
                "in_odds": output.in_odds,
            }
            for output in procedure.outputs
        ],
    }


def json_input(declared: Input) -> Json:
    return {
        "name": declared.name,
        "description": declared.description,
        "type": json_type(declared.type),
        "required": declared.required,
        "default": None if declared.default is None else spell(declared.default),
        "minimum": declared.minimum,
        "maximum": declared.maximum,
    }


def json_type(type: types.Type) -> Json:
    match type:
        case types.Maybe(inner):
            return json_type(inner)
        case types.Scalar(name):
            return {"is": name}
        case types.Choice(options):
            return {"is": "choice", "words": list(options)}
        case types.Reference(kinds, rated):
            return {"is": "entry", "kinds": list(kinds), "rated": rated}
        case types.ListOf(item):
            return {"is": "list", "item": json_type(item)}
        case types.MapOf(key, value):
            return {"is": "table", "key": json_type(key), "value": json_type(value)}
        case types.OneOf(options):
            return {"is": "one_of", "options": list(map(json_type, options))}
        case types.Record(_, members):
            return {"is": "record", "members": {m.name: json_type(m.type) for m in members}}


def json_odds(procedure: Procedure, odds: Mapping[str, Distribution[Any]]) -> Json:
    defaults = {output.name: [output.default] for output in procedure.outputs}
    return {
        "outputs": {name: _distribution(each) for name, each in odds.items()},
        "at_default": [name for name, each in odds.items() if list(each) == defaults[name]],
    }


def _distribution(distribution: Distribution[Any]) -> Json:
    chances = [(value, chance) for value, chance in distribution.items() if chance]
    rows: list[Json] = [
        {"value": json_value(value), "text": spell(value) or "none", "chance": str(chance)}
        for value, chance in chances
    ]
    if not all(type(value) in (int, Decimal) for value, _ in chances):
        return {"values": rows}
    remaining = Fraction(1)
    for row, (_, chance) in zip(rows, chances, strict=True):
        row["at_least"] = str(remaining)
        remaining -= chance
    return {"values": rows, "mean": str(distribution.mean())}


def json_roll(procedure: Procedure, played: Played) -> Json:
    outputs = played.outputs
    return {
        "outputs": {name: json_value(value) for name, value in outputs.items()},
        "texts": {name: spell(value) or "none" for name, value in outputs.items()},
        "at_default": [o.name for o in procedure.outputs if outputs[o.name] == o.default],
        "trace": list(map(json_step, played.trace)),
    }


def json_supplied(supplied: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, str]:
    """What sheets supply for the inputs that were left out, as one would type it."""
    unsaid = {name: value for name, value in supplied.items() if given.get(name) is None}
    return {name: spell(value) for name, value in unsaid.items() if value not in (None, ())}
