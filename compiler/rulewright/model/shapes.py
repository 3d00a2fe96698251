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
    alike = [option for option in options if _has_shape(value, option)]
    if len(alike) > 1:
        return next((option for option in alike if has_type(value, option)), alike[0])
    return alike[0] if alike else types.ANY


def has_type(value: Any, wanted: types.Type) -> bool:
    """Whether the value is of this type, down to its items, rows and members."""
    wanted = types.present(wanted)
    if isinstance(wanted, types.OneOf):
        return any(has_type(value, option) for option in wanted.options)
    if not _has_shape(value, wanted):
        return wanted == types.ANY
    match wanted:
        case types.ListOf(item):
            return all(has_type(each, item) for each in value)
        case types.MapOf(key, row):
            return all(has_type(k, key) and has_type(v, row) for k, v in value.items())
        case types.Record(_, members):
            return all(
                has_type(value[m.name], m.type) if m.name in value else not m.required
                for m in members
            )
    return True


def _has_shape(value: Any, wanted: types.Type) -> bool:
    """Like `has_type`, but without looking at what the value holds."""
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
        case types.ListOf(item) if isinstance(value, tuple) and holds_records(item):
            return tuple(with_defaults(each, item) for each in value)
        case types.MapOf(_, row) if isinstance(value, FrozenMap) and holds_records(row):
            return FrozenMap((key, with_defaults(each, row)) for key, each in value.items())
        case types.Record(_, members) if isinstance(value, FrozenMap):
            given = ((member, value.get(member.name, member.default)) for member in members)
            return FrozenMap((m.name, with_defaults(v, m.type)) for m, v in given if v is not None)
    return value


def holds_records(wanted: types.Type) -> bool:
    return any(isinstance(part, types.Record) for part in types.parts(wanted))
