"""What every format exports."""

from collections.abc import Collection

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...runtime import types


def selected(ruleset: Ruleset, kind: str | None) -> Collection[Entry]:
    return ruleset.entries.values() if kind is None else ruleset.of_kind(kind)


def parameter_type(type: types.Type) -> str:
    """A parameter's type as a definition writes it: `int`, `[quality]`."""
    match type:
        case types.ListOf(item):
            return f"[{parameter_type(item)}]"
        case types.Reference(kinds):
            return kinds[0]
        case types.Scalar(name):
            return name
    raise ValueError(f"no parameter can be {types.describe(type)}")


def parameter_list(entry: Entry) -> str:
    """`x: int, gains: [quality]`."""
    return ", ".join(f"{each.name}: {parameter_type(each.type)}" for each in entry.parameters)
