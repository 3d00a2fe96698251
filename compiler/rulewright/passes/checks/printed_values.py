"""Comparing what a book prints with what its rules give, and running a pack's own checks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import Ref
from ...names.scope import Scope
from ...runtime.entries import spell
from ...runtime.values import FrozenMap
from ..merge.entry_validation import place_within
from ..merge.formula_objects import UnavailableError
from ..merge.formulas import Evaluator
from ..resolve.tests_and_checks import Check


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


def failed_checks(
    ruleset: Ruleset,
    sound: Sequence[Entry],
    checks: Sequence[Check],
    scopes: Mapping[str, Scope],
    evaluator: Evaluator,
) -> Iterator[Diagnostic]:
    """A required pack's entries are warned about only if the pack being built changed them."""
    root = ruleset.pack.name
    by_kind = {kind: list(group) for kind, group in groupby(sound, lambda entry: entry.key.kind)}
    for check in checks:
        for entry in by_kind.get(check.kind, ()):
            concerns = check.is_error or entry.key.pack == root or root in entry.patched_by
            if (
                concerns
                and scopes[entry.key.pack].sees(check.pack)
                and not _is_settled(check, entry)
            ):
                try:
                    yield from _run(check, entry, evaluator)
                except UnavailableError:
                    continue


def _is_settled(check: Check, entry: Entry) -> bool:
    """A ruling does not cover what another pack changed after it."""
    rulings = entry.history("ruling") if "ruling" in entry.fields else ()
    if check.is_error or not rulings:
        return False
    read = check.require.own_fields or ()
    patches = (step for field in read for step in entry.history(field) if step.verb == "patched")
    return all(step.pack in (entry.pack, rulings[-1].pack) for step in patches)


def _run(check: Check, entry: Entry, evaluator: Evaluator) -> Iterator[Diagnostic]:
    applies = check.when is None or evaluator.ask(check.when, entry)
    if applies and not evaluator.ask(check.require, entry):
        found = f" (found {spell(evaluator.ask(check.found, entry))})" if check.found else ""
        message = f"{entry.name} fails the check “{check.message}”{found}"
        related = [Related("the check", check.place)]
        if check.is_error:
            yield error("check-failed", message, entry.place, None, related)
        else:
            hint = "correct it, or explain the exception in a `ruling`"
            yield warning("check-failed", message, entry.place, hint, related)
