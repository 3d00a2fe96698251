"""The values that each input takes in a sweep."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...runtime import types
from ...runtime.entries import Entry, spell
from ...runtime.errors import InputError, TooLargeError
from ...runtime.inputs import Input, read_input, read_range
from ...runtime.procedures import Procedure
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import alphabetical, did_you_mean, listing
from ...runtime.values import Span

MOST_CELLS = 50_000
ALL = "all"

_ITEM = re.compile(r'(?:"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|[^,])+')


class Axis(NamedTuple):
    name: str
    values: tuple[Any, ...]


def input_called(name: str, procedure: Procedure) -> Input:
    inputs = {each.name: each for each in procedure.inputs}
    if name not in inputs:
        hint = did_you_mean(name, inputs) or f"it takes {listing(inputs, 'and')}"
        raise InputError(f"`{procedure.name}` has no input called `{name}`", hint)
    return inputs[name]


def read_axis(declared: Input, written: Sequence[object], rules: Rulebook) -> Axis:
    """Each of `written` is a value, `all`, a span, or several of these separated by commas."""
    values = [value for each in written for value in _values(declared, each, rules)]
    return Axis(declared.name, tuple(dict.fromkeys(values)))


def every_value(declared: Input, rules: Rulebook) -> list[Any]:
    values = _every(declared.type, declared, rules)
    if not values:
        hint = f"list its values, as in {declared.name}=0..5 or {declared.name}=1,3"
        raise InputError(f"`{declared.name}` has no values for `{ALL}` to stand for", hint)
    return values


def shown(value: object) -> str:
    return spell(value) or "none"


def as_json(value: object) -> object:
    """An entry is written as its id."""
    if isinstance(value, Entry):
        return f"{value.label}({spell(value.args)})" if value.args else value.label
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return value if isinstance(value, int | None) else str(value)


def _values(declared: Input, written: object, rules: Rulebook) -> list[Any]:
    if written is None:
        return [None]
    text = written.strip() if isinstance(written, str) else ""
    if text.lower() == ALL:
        return every_value(declared, rules)
    if (span := read_range(text)) and types.present(declared.type) != types.SPAN:
        return [read_input(declared, number, rules) for number in _numbers(declared, span, text)]
    items = _ITEM.findall(text)
    # A comma may also separate the items of one list, or stand within a name.
    if len(items) < 2 or isinstance(types.present(declared.type), types.ListOf):
        return [read_input(declared, written, rules)]
    with suppress(InputError):
        return [read_input(declared, written, rules)]
    return [value for item in items for value in _values(declared, item, rules)]


def _numbers(declared: Input, span: Span, written: str) -> range:
    low = declared.minimum if span.min is None else span.min
    high = declared.maximum if span.max is None else span.max
    if low is None or high is None:
        raise InputError(f"`{declared.name}={written}` has no end", "give both, as in 0..5")
    if low > high:
        raise InputError(f"`{declared.name}={written}` is empty", "put the lower number first")
    if high - low >= MOST_CELLS:
        message = f"`{declared.name}={written}` has {high - low + 1:,} values"
        raise TooLargeError(f"{message}, and a sweep holds {MOST_CELLS:,}", "narrow the span")
    return range(low, high + 1)


def _every(type: types.Type, declared: Input, rules: Rulebook) -> list[Any]:
    match types.present(type):
        case types.Reference(kinds):
            # An input that is named after one of its kinds stands for that kind.
            kinds = tuple(k for k in kinds if k == declared.name.rpartition(".")[2]) or kinds
            entries = (entry for kind in kinds for entry in rules.all(kind))
            unrated = (entry for entry in entries if not entry.parameters)
            return sorted(unrated, key=lambda entry: alphabetical(entry.name))
        case types.Choice(options):
            return list(options)
        case types.ListOf(item):
            return [(value,) for value in _every(item, declared, rules)]
        case types.OneOf(options):
            each = (_every(option, declared._replace(maximum=None), rules) for option in options)
            return [value for values in each for value in values]
        case types.BOOL:
            return [False, True]
        case types.INT if declared.minimum is not None and declared.maximum is not None:
            return list(range(declared.minimum, declared.maximum + 1)[: MOST_CELLS + 1])
    return []
