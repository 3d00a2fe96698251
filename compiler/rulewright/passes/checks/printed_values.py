"""Comparing the values that a book prints with the values that its rules give."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, Related, warning
from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import Ref
from ...runtime.values import FrozenMap
from ..merge.entry_validation import place_within


class _Difference(NamedTuple):
    path: tuple[Any, ...]
    labels: tuple[Any, ...]
    printed: Any
    actual: Any


def printed_differences(ruleset: Ruleset, entry: Entry) -> Iterator[Diagnostic]:
    """Only for the pack being built: a house rule is meant to depart from the book."""
    printed = entry.fields.get("printed")
    if printed is None or "ruling" in entry.fields:
        return
    if entry.history("printed")[-1].pack != ruleset.pack.name:
        return
    for path, labels, book, actual in _differences(
        printed, FrozenMap(entry.fields.items()), (), ()
    ):
        what = " › ".join(ruleset.spell(label) for label in labels)
        shown = [ruleset.spell(v) if v not in (None, ()) else "nothing" for v in (book, actual)]
        origin = entry.place_of(path[0])
        yield warning(
            "printed-differs",
            f"{entry.name}: the book prints {shown[0]} for {what}, but the rules give {shown[1]}",
            place_within(entry, ("printed", *path)),
            "correct it, or say which holds in a `ruling`",
            [Related("the rules' value comes from here", origin)] if origin != entry.place else [],
        )


def _differences(
    printed: Any, actual: Any, path: tuple[Any, ...], labels: tuple[Any, ...]
) -> list[_Difference]:
    """Records are compared on what is printed, and lists in any order."""
    found: list[_Difference] = []
    if isinstance(printed, FrozenMap) and isinstance(actual, FrozenMap):
        for key, item in printed.items():
            step = key.key.id if isinstance(key, Ref) else key
            found += _differences(item, actual.get(key), (*path, step), (*labels, key))
    elif _are_records(printed) and _are_records(actual):
        for index, item in enumerate(printed):
            # The first member, such as a name, says which record is meant.
            member, label = next(iter(item.items()))
            meant = [each for each in actual if each.get(member) == label] or [None]
            readings = (
                _differences(item, each, (*path, index), (*labels, label)) for each in meant
            )
            nearest = min(readings, key=len)
            found += nearest
    elif _unordered(printed) != _unordered(actual):
        found.append(_Difference(path, labels, printed, actual))
    return found


def _are_records(value: Any) -> bool:
    return (
        bool(value)
        and isinstance(value, tuple)
        and all(isinstance(v, FrozenMap) and v for v in value)
    )


def _unordered(value: Any) -> Any:
    return (sorted(value, key=repr) or None) if isinstance(value, tuple) else value
