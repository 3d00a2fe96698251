"""Running the `check` blocks of packs on the entries."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...names.scope import Scope
from ...runtime.entries import spell
from ..merge.formula_objects import UnavailableError
from ..merge.formulas import Evaluator
from ..resolve.tests_and_checks import Check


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
        packs = {name for name, scope in scopes.items() if scope.sees(check.pack)}
        for entry in by_kind.get(check.kind, ()):
            concerns = check.is_error or entry.key.pack == root or root in entry.patched_by
            if concerns and entry.key.pack in packs and not _is_settled(check, entry):
                try:
                    if _fails(check, entry, evaluator):
                        yield _failure(check, entry, evaluator)
                except UnavailableError:
                    continue


def _is_settled(check: Check, entry: Entry) -> bool:
    """Whether a `ruling` excuses the entry. It does not excuse a later patch by another pack."""
    rulings = entry.history("ruling") if "ruling" in entry.fields else ()
    if check.is_error or not rulings:
        return False
    read = check.require.own_fields or ()
    patches = (step for field in read for step in entry.history(field) if step.verb == "patched")
    return all(step.pack in (entry.pack, rulings[-1].pack) for step in patches)


def _fails(check: Check, entry: Entry, evaluator: Evaluator) -> bool:
    applies = check.when is None or evaluator.ask(check.when, entry)
    return applies and not evaluator.ask(check.require, entry)


def _failure(check: Check, entry: Entry, evaluator: Evaluator) -> Diagnostic:
    found = f" (found {spell(evaluator.ask(check.found, entry))})" if check.found else ""
    message = f"{entry.name} fails the check “{check.message}”{found}"
    related = [Related("the check", check.place)]
    if check.is_error:
        return error("check-failed", message, entry.place, None, related)
    hint = "correct it, or explain the exception in a `ruling`"
    return warning("check-failed", message, entry.place, hint, related)
