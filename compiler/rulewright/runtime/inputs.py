"""Checking a procedure's inputs and reading them by their types."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from . import limits, types
from .dice import Dice, standard_die, standard_sides
from .entries import Entry, spell
from .errors import InputError, UnknownEntryError
from .memory import remembered
from .rulebook import Index, Rulebook
from .spelling import did_you_mean, fold, listing
from .values import Bands, FrozenMap, Span

_TOO_LARGE = 10**limits.INTEGER_DIGITS
_MOST_KINDS_NAMED = 5
_INTEGER = r"[+-]?[0-9]{1,18}"
_DICE = rf"(?:({_INTEGER})\+|\+)?([0-9]{{1,18}})([^\W\d]\w*)([+-][0-9]{{1,18}})?"


class _RatingError(InputError):
    """The entry exists, but was named with the wrong arguments."""


class Input(NamedTuple):
    """One input of a procedure. Without a default it is required, unless its type is `Maybe`."""

    name: str
    type: types.Type
    description: str
    default: Any = None
    minimum: int | None = None
    maximum: int | None = None

    @property
    def required(self) -> bool:
        return self.default is None and not isinstance(self.type, types.Maybe)


def read_inputs(
    procedure: str, declared: Sequence[Input], given: Mapping[str, Any], rules: Rulebook
) -> dict[str, Any]:
    """Every declared input's value. `None` counts as not given."""
    values = {each.name: each.default for each in declared}
    for name in given:
        if name not in values:
            raise InputError(
                f"`{procedure}` has no input called `{name}`",
                did_you_mean(str(name), values) or f"it takes {listing(values, 'and')}",
            )
    for each in declared:
        value = given.get(each.name)
        if value is not None:
            values[each.name] = read_input(each, value, rules)
        elif each.default is None and type(each.type) is not types.Maybe:
            raise InputError(f"`{procedure}` needs the input `{each.name}`", each.description)
    return values


def read_input(declared: Input, given: object, rules: Rulebook) -> Any:
    try:
        value = read_value(declared.type, given, rules)
    except InputError as error:
        raise type(error)(f"`{declared.name}`: {error.message}", error.hint) from None
    if type(value) in (int, Decimal):
        if declared.minimum is not None and value < declared.minimum:
            raise InputError(f"`{declared.name}` must be at least {declared.minimum}, not {value}")
        if declared.maximum is not None and value > declared.maximum:
            raise InputError(f"`{declared.name}` must be at most {declared.maximum}, not {value}")
    return value


def read_value(wanted: types.Type, value: object, rules: Rulebook) -> Any:
    """A Python value, or text as a person would type it, as a value of the wanted type."""
    while isinstance(wanted, types.Maybe):
        if value is None:
            return None
        wanted = wanted.inner
    if wanted is types.INT and type(value) is int and abs(value) < _TOO_LARGE:
        return value
    match wanted:
        case types.OneOf(options):
            return _read_one_of(options, value, rules)
        case types.ListOf(item):
            return _read_list(item, value, rules)
        case types.Reference(kinds, rated):
            if isinstance(value, str):
                entry, arguments = _read_reference(kinds or rules.kinds, value.strip(), rules)
                return _rated(entry, arguments, rules) if rated or arguments else entry
            if isinstance(value, Entry) and (not kinds or value.kind in kinds):
                _require_own(value, rules)
                return _rated(value, value.args, rules) if rated else value
        case types.Choice(options):
            for option in options:
                if isinstance(value, str) and fold(value) == fold(option):
                    return option
        case types.Scalar():
            scalar = _read_scalar(wanted, value, rules)
            if scalar is not None:
                return scalar
        case types.MapOf():
            table = _read_table(wanted, value, rules)
            if table is not None:
                return table
        case _:
            return value
    raise InputError(f"expected {types.describe(wanted)}, not `{spell(value)}`")


def _require_own(entry: Entry, rules: Rulebook) -> None:
    """Each generated package has its own copy of every entry, and only those play by its rules."""
    package = entry.__class__.__module__.rpartition(".")[0]
    if entry.pack and package != rules.package:
        raise InputError(
            f"{entry.name} comes from the package `{package}`",
            f"take it from `{rules.package}`, or give its name",
        )


def _read_scalar(wanted: types.Scalar, value: object, rules: Rulebook) -> object:
    text = value.strip() if isinstance(value, str) else ""
    match wanted.name:
        case "int":
            number = int(text) if re.fullmatch(_INTEGER, text) else value
            fits = type(number) is int and abs(number) < _TOO_LARGE
            return number if fits else None
        case "decimal":
            digits = text or str(value)
            return Decimal(digits) if re.fullmatch(rf"{_INTEGER}(\.\d{{1,18}})?", digits) else None
        case "bool":
            return value if type(value) is bool else {"true": True, "false": False}.get(fold(text))
        case "dice":
            return value if isinstance(value, Dice) else _read_dice(text, rules)
        case "span":
            return value if isinstance(value, Span) else _read_span(text or str(value))
        case "text" | "prose":
            return str(value) if type(value) in (str, int) else None
    return value


def _read_dice(text: str, rules: Rulebook) -> Dice | None:
    if re.search(r"[0-9] +[0-9]", text):
        return None  # Without its space, `2d6 1` would be read as `2d61`.
    written = "1d%" if text in ("d%", "D%") else text.replace(" ", "")
    match = re.fullmatch(_DICE, re.sub(r"(?<=[0-9][dD])%(?![0-9])", "100", written))
    if match is None:
        return None
    before, count, name, after = match.groups()
    sides = standard_sides(name)
    die = rules.index("die").find(name) or (standard_die(sides) if sides else None)
    return Dice(int(before or 0) + int(after or 0), int(count), die or rules.get("die", name))


def _read_span(text: str) -> Span | None:
    if re.fullmatch(_INTEGER, text):
        return Span(int(text), int(text))
    span = read_range(text)
    if span and span.min is not None and span.max is not None and span.min > span.max:
        raise InputError(f"the span `{span}` is empty", f"write `{span.max}..{span.min}`")
    return span


def read_range(text: str) -> Span | None:
    """A span that is written with its dots: `3..5`, `..2`, `6..`."""
    match = re.fullmatch(rf"({_INTEGER})?\.\.({_INTEGER})?", text)
    return Span(*(int(end) if end else None for end in match.groups())) if match else None


def _read_one_of(options: Sequence[types.Type], value: object, rules: Rulebook) -> Any:
    telling: list[InputError] = []
    for option in options:
        # Wording an error takes far longer than reading a value.
        if (
            isinstance(value, Entry)
            and isinstance(option, types.Scalar | types.Choice)
            and option != types.ANY
        ):
            continue
        try:
            return read_value(option, value, rules)
        except (UnknownEntryError, _RatingError) as error:
            telling.append(error)
        except InputError:
            continue
    if telling:
        # An entry that was found says most, and then a suggestion from the earliest option.
        raise max(telling, key=lambda error: (isinstance(error, _RatingError), bool(error.hint)))
    described = types.describe(types.OneOf(tuple(options)))
    raise InputError(f"expected {described}, not `{spell(value)}`")


def _read_list(item: types.Type, value: object, rules: Rulebook) -> tuple[Any, ...]:
    kinds = item.kinds if isinstance(item, types.Reference) else ()

    def is_name(text: str) -> bool:
        return any(rules.index(kind).find(text) for kind in kinds)

    if isinstance(value, str) and not is_name(text := value.strip()):
        value = _split(text[1:-1] if text[:1] + text[-1:] == "[]" else text)
    items: list[object] = []
    for each in value if isinstance(value, list | tuple) else [value]:
        # Books join entries with a plus: `AP+EXP`.
        joined = kinds and isinstance(each, str) and "+" in each and not is_name(each)
        items += _split(str(each), "+") if joined else [each]
    return tuple(read_value(item, each, rules) for each in items)


def _read_table(wanted: types.MapOf, value: object, rules: Rulebook) -> FrozenMap[Any, Any] | None:
    if isinstance(value, str) and value.strip()[:1] + value.strip()[-1:] == "{}":
        rows = [
            re.fullmatch(r"(.+?)(?<!:):(?!:)(.+)", row) for row in _split(value.strip()[1:-1], ";")
        ]
        value = {row[1].strip(): row[2].strip() for row in rows if row} if all(rows) else None
    if not isinstance(value, Mapping):
        return None
    of = wanted.key
    of = types.Reference(of.kinds, rated=False) if isinstance(of, types.Reference) else of
    table = {read_value(of, k, rules): read_value(wanted.value, v, rules) for k, v in value.items()}
    if len(table) < len(value):
        raise InputError("two of its keys mean the same")
    return Bands(table) if of == types.SPAN else FrozenMap(table)


def _split(text: str, separator: str = ",") -> list[str]:
    """The items of a list, parted at separators that are outside quotes and brackets."""
    parts, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if depth > limits.NESTING:
            raise InputError(f"brackets are nested more than {limits.NESTING} deep")
        if piece == separator and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _read_reference(kinds: Sequence[str], text: str, rules: Rulebook) -> tuple[Entry, list[str]]:
    readings: list[tuple[str, list[str]]] = [(text, [])]
    match = re.fullmatch(r'("[^"]*"|[^(]+?) ?\((.*)\)|(.+) ([+-]?[0-9.]\S*)', text)
    if match:
        readings.append((match[1] or match[3], _split(match[2] or match[4] or "")))
    # A name with its accents as typed wins, in whichever kind it is.
    for find, (name, arguments) in product((Index.find, Index.find_loosely), readings):
        found = [e for kind in kinds if (e := find(rules.index(kind), name.replace('"', "")))]
        found = rules.own_among(found)
        if len(found) > 1:
            raise InputError(f"`{name}` could be {listing(entry.kind for entry in found)}")
        if found:
            return found[0], arguments
    what = " or ".join(kinds).replace("_", " ") if len(kinds) <= _MOST_KINDS_NAMED else "entry"
    raise UnknownEntryError(
        f"there is no {what} called `{text}`",
        _suggestion(tuple(kinds), readings[-1][0], rules),
    )


@remembered
def _suggestion(kinds: tuple[str, ...], name: str, rules: Rulebook) -> str | None:
    """Remembered, since an input of several types may ask for one at every roll."""
    names = [entry.name for kind in kinds for entry in rules.all(kind)]
    few = f"there are only {listing(names, 'and')}" if 1 < len(names) <= 8 else None
    aliases = (alias for kind in kinds for entry in rules.all(kind) for alias in entry.aliases)
    return did_you_mean(name, names) or did_you_mean(name, aliases) or few


def _rated(entry: Entry, arguments: Sequence[object], rules: Rulebook) -> Entry:
    wanted = [parameter.type for parameter in entry.parameters]
    if len(wanted) == 1 and isinstance(wanted[0], types.ListOf) and len(arguments) > 1:
        arguments = [arguments]
    if len(arguments) != len(wanted):
        needs = " and ".join(map(types.describe, wanted)) or "no rating"
        hint = (
            f"write the rating after it, as in `{entry.name} 2`" if wanted == [types.INT] else None
        )
        raise _RatingError(f"{entry.name} takes {needs}", hint)
    if not wanted:
        return entry
    return entry(*(read_value(t, a, rules) for t, a in zip(wanted, arguments, strict=True)))
