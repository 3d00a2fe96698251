"""Matching resolved values with their types: choosing a union's option, filling in defaults."""

from decimal import Decimal
from typing import Any

from ..runtime import types
from ..runtime.values import FrozenMap, Span
from .values import DiceValue, Prose, Ref

_PYTHON_TYPES: dict[types.Type, type] = {
    types.INT: int,
    types.DECIMAL: Decimal,
    types.BOOL: bool,
    types.TEXT: str,
    types.PROSE: Prose,
    types.DICE: DiceValue,
    types.SPAN: Span,
}


def option_for(value: Any, wanted: types.Type) -> types.Type:
    """Which of a union's options a value is; any other type stands for itself."""
    wanted = types.present(wanted)
    if not isinstance(wanted, types.OneOf):
        return wanted
    options = (option_for(value, option) for option in wanted.options)
    return next((option for option in options if _has_shape(value, option)), types.ANY)


def _has_shape(value: Any, wanted: types.Type) -> bool:
    match wanted:
        case types.Reference(kinds):
            return isinstance(value, Ref) and (not kinds or value.key.kind in kinds)
        case types.Choice(options):
            return value in options
        case types.ListOf():
            return isinstance(value, tuple)
        case types.MapOf():
            return isinstance(value, FrozenMap)
        case types.Record():
            return isinstance(value, FrozenMap) and all(map(wanted.member, value))
    return type(value) is _PYTHON_TYPES.get(wanted)


def with_defaults(value: Any, wanted: types.Type) -> Any:
    """With the defaults of every record in it filled in, and their members in order."""
    match option_for(value, wanted):
        case types.ListOf(item) if holds_records(item):
            return tuple(with_defaults(each, item) for each in value)
        case types.MapOf(_, row) if holds_records(row):
            return FrozenMap((key, with_defaults(each, row)) for key, each in value.items())
        case types.Record(_, members):
            given = ((member, value.get(member.name, member.default)) for member in members)
            return FrozenMap((m.name, with_defaults(v, m.type)) for m, v in given if v is not None)
    return value


def holds_records(wanted: types.Type) -> bool:
    return any(isinstance(part, types.Record) for part in types.parts(wanted))
