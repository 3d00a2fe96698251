"""Running a pack's `test` blocks on its generated Python."""

from typing import Any

from .diagnostics import Diagnostic, Related, error
from .model.ruleset import Ruleset, RuleTest
from .model.values import DiceValue, Key, Prose, Ref
from .runtime import Dice, Entry, FrozenMap, Rulebook, RuleError, dice_source, spell, standard_die


def run_test(ruleset: Ruleset, rulebook: Rulebook, test: RuleTest) -> list[Diagnostic]:
    """Nothing if it passes; otherwise what went wrong."""
    procedure = ruleset.system.procedures[test.procedure]
    given = {name: _live(value, ruleset, rulebook) for name, value in test.given.items()}
    try:
        outputs, _ = procedure.roll(rulebook, given, dice_source(None, test.dice))
    except RuleError as problem:
        return [error("test-stopped", problem.message, test.place, problem.hint)]
    failures = []
    for name, value, place in test.expect:
        expected, actual = _live(value, ruleset, rulebook), outputs[name]
        if _comparable(expected) != _comparable(actual):
            message = f"`{name}` is {spell(actual) or 'empty'}, not {spell(expected) or 'empty'}"
            related = [Related("in this test", test.place)]
            failures.append(error("test-failed", message, place, related=related))
    return failures


def _live(value: Any, ruleset: Ruleset, rulebook: Rulebook) -> Any:
    """A value of the ruleset as the generated package has it."""

    def entry(key: Key) -> Any:
        return rulebook.get(key.kind, ruleset.label(key))

    if isinstance(value, Ref):
        args = _live(value.args, ruleset, rulebook)
        return entry(value.key)(*args) if args else entry(value.key)
    if isinstance(value, DiceValue):
        die = entry(value.die) if value.die.pack else standard_die(value.sides)
        return Dice(value.flat, value.count, die)
    if isinstance(value, tuple):
        return tuple(_live(item, ruleset, rulebook) for item in value)
    if isinstance(value, FrozenMap):
        return FrozenMap(_live(tuple(value.items()), ruleset, rulebook))
    return value.written if isinstance(value, Prose) else value


def _comparable(value: Any) -> Any:
    """A list of entries has no order."""
    if isinstance(value, tuple) and all(isinstance(item, Entry) for item in value):
        return sorted(value, key=lambda entry: (entry.kind, entry.label, spell(entry.args)))
    return value
