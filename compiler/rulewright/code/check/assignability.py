"""Whether a value of one type will do where another is wanted."""

from ...runtime import types
from ..tree import NOTHING, UNKNOWN, Expression, ListValue, operation

NUMBERS = (types.INT, types.DECIMAL, types.FRACTION)


def fits(actual: types.Type, wanted: types.Type) -> bool:
    """True if the value can be used as it is."""
    if actual in (wanted, UNKNOWN, NOTHING) or wanted in (types.ANY, UNKNOWN):
        return True
    match actual, wanted:
        case types.OneOf(options), _:
            return all(fits(option, wanted) for option in options)
        case _, types.Maybe(inner):
            return fits(types.present(actual), inner)
        case _, types.OneOf(options):
            return any(fits(actual, option) for option in options)
        case types.Reference(given), types.Reference(allowed):
            return not allowed or (bool(given) and set(given) <= set(allowed))
        case types.Choice(given), types.Choice(allowed):
            return set(given) <= set(allowed)
        case types.ListOf(given), types.ListOf(allowed):
            return fits(given, allowed)
        case types.MapOf(), types.MapOf():
            return fits(actual.key, wanted.key) and fits(actual.value, wanted.value)
        case types.Record(), types.Record():
            return _record_fits(actual, wanted)
        case ((types.Choice() | types.TEXT | types.PROSE), (types.TEXT | types.PROSE)):
            return True
    return False


def converted(value: Expression, wanted: types.Type) -> Expression | None:
    """The value as the wanted type, if it fits or can be widened to it."""
    if fits(value.type, wanted):
        return value
    match wanted:
        case types.Maybe(inner):
            return converted(value, inner)
        case types.OneOf(options):
            return next((c for each in options if (c := converted(value, each))), None)
        case types.ListOf(types.SPAN) if value.type == types.ListOf(types.INT):
            return operation(wanted, "to_spans", value)
        case types.ListOf(item) if one := converted(value, item):
            return ListValue(types.ListOf(one.type), (one,))
        case types.DECIMAL if value.type == types.INT:
            return operation(wanted, "to_decimal", value)
        case types.SPAN if value.type == types.INT:
            return operation(wanted, "to_span", value)
        case types.FRACTION if value.type == types.INT:
            return value
        case types.FRACTION if value.type == types.DECIMAL:
            return operation(wanted, "to_fraction", value)
    return None


def common(left: types.Type, right: types.Type) -> types.Type | None:
    """A type that both fit."""
    if fits(left, right):
        return right
    if fits(right, left):
        return left
    match left, right:
        case types.Reference(one), types.Reference(other):
            return types.Reference(tuple(sorted({*one, *other})))
        case types.Choice(), types.Choice():
            return types.TEXT
        case types.ListOf(one), types.ListOf(other) if item := common(one, other):
            return types.ListOf(item)
    return None


def comparable(left: types.Type, right: types.Type) -> bool:
    """Whether two values could ever be equal."""
    left, right = types.present(left), types.present(right)
    match left, right:
        case types.OneOf(options), _:
            return any(comparable(option, right) for option in options)
        case _, types.OneOf():
            return comparable(right, left)
        case types.Reference(one), types.Reference(other):
            return not one or not other or bool(set(one) & set(other))
    return (left in NUMBERS and right in NUMBERS) or common(left, right) is not None


def readable(member: types.Member) -> types.Type:
    """A field's type as code sees it: absent lists and tables are empty, all else may be None."""
    always = member.required or member.default is not None
    if always or isinstance(member.type, types.ListOf | types.MapOf | types.Maybe):
        return member.type
    return types.Maybe(member.type)


def options_of(wanted: types.Type | None) -> list[types.Type]:
    """What a single word or literal could be, where this type is wanted."""
    match wanted:
        case None:
            return []
        case types.Maybe(inner) | types.ListOf(inner):
            return options_of(inner)
        case types.OneOf(options):
            return [each for option in options for each in options_of(option)]
    return [wanted]


def _record_fits(actual: types.Record, wanted: types.Record) -> bool:
    return all(
        (target := wanted.member(member.name)) and fits(member.type, readable(target))
        for member in actual.members
    ) and all(actual.member(member.name) for member in wanted.members if member.required)
