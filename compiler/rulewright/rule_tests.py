"""Running a pack's `test` blocks on its generated Python."""

import warnings
from typing import Any

from .diagnostics import Diagnostic, Related, error
from .model.ruleset import Ruleset, RuleTest
from .model.values import Key
from .passes.merge.formula_objects import to_runtime
from .runtime import (
    Entry,
    Rulebook,
    RuleError,
    dice_source,
    spell,
    types,
)
from .runtime.errors import InputError, InputWarning, ScriptError


def run_test(ruleset: Ruleset, rulebook: Rulebook, test: RuleTest) -> list[Diagnostic]:
    """Nothing if it passes; otherwise what went wrong."""

    def entry(key: Key) -> Any:
        return rulebook.get(key.kind, ruleset.label(key))

    procedure = ruleset.system.procedures[test.procedure]
    given = {name: to_runtime(value, types.ANY, entry) for name, value in test.given.items()}
    try:
        # A test may well be there to show that an input changes nothing.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            outputs, _ = procedure.roll(rulebook, given, dice_source(None, test.dice))
    except RuleError as problem:
        is_refusal = isinstance(problem, InputError) and not isinstance(problem, ScriptError)
        if test.refused and is_refusal:
            return []
        effects = [Related("while this ran", place) for place in ruleset.places_of_error(problem)]
        return [error("test-stopped", problem.message, test.place, problem.hint, effects)]
    if test.refused:
        return [error("test-failed", "the question was answered, and not refused", test.place)]
    failures = []
    for name, value, place in test.expect:
        expected, actual = to_runtime(value, types.ANY, entry), outputs[name]
        if _comparable(expected) != _comparable(actual):
            message = f"`{name}` is {spell(actual) or 'empty'}, not {spell(expected) or 'empty'}"
            related = [Related("in this test", test.place)]
            failures.append(error("test-failed", message, place, related=related))
    return failures


def _comparable(value: Any) -> Any:
    """A list of entries has no order."""
    if isinstance(value, tuple) and all(isinstance(item, Entry) for item in value):
        return sorted(value, key=lambda entry: (entry.kind, entry.label, spell(entry.args)))
    return value
