"""Comparing optimised odds with unoptimised odds, and with every roll that can be scripted.

Run as a script, it tries many more cases than the tests do:

    python tests/homebrew/comparing.py SYSTEM [CASES] [FIRST_SEED]
"""

import re
import sys
import warnings
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1]))

from homebrew.games import GAMES
from homebrew.generator import Writer
from rulewright.runtime import (
    InputWarning,
    RuleError,
    TooLargeError,
    dice_source,
    limits,
    unoptimised,
)
from support import bundled, compile_ok

CASES_IN_A_PACK = 50
_MOST_STATES = 15_000
_MOST_PLAYS = 1000
_MOST_DICE = 40
_SAMPLED_PLAYS = 30


class _TooManyDiceError(Exception):
    """Dice that always tie would be rolled again for ever."""


class Odometer:
    """Scripted dice that show the next combination of faces in each play."""

    def __init__(self):
        self._faces, self._sides, self._used = [], [], 0

    def draw(self, die, count, purpose):
        start, self._used = self._used, self._used + count
        if self._used > _MOST_DICE:
            raise _TooManyDiceError
        missing = max(0, self._used - len(self._faces))
        self._faces += [1] * missing
        self._sides += [len(die.faces)] * missing
        return tuple(self._faces[start : self._used])

    def finish(self):
        pass

    def ways(self):
        """One play has a chance of 1 in this."""
        ways = 1
        for sides in self._sides:
            ways *= sides
        return ways

    def advance(self):
        while self._faces and self._faces[-1] == self._sides[-1]:
            del self._faces[-1], self._sides[-1]
        self._used = 0
        if self._faces:
            self._faces[-1] += 1
        return bool(self._faces)


def brute_force(procedure, rules, inputs):
    """Each output's chances, from every way the dice can fall; None if there are too many."""
    dice, counted = Odometer(), Counter()
    for _ in range(_MOST_PLAYS):
        try:
            outputs = procedure.roll(rules, inputs, dice).outputs
        except _TooManyDiceError:
            return None
        if dice.ways() > _MOST_PLAYS * 200:
            return None
        counted.update({(name, value, dice.ways()): 1 for name, value in outputs.items()})
        if not dice.advance():
            chances = {each.name: Counter() for each in procedure.outputs if each.in_odds}
            for (name, value, ways), plays in counted.items():
                if name in chances:
                    chances[name][value] += Fraction(plays, ways)
            return {name: dict(each) for name, each in chances.items()}
    return None


def _answer(question, *arguments):
    """The answer, or "refused" if the rules give none."""
    try:
        answer = question(*arguments)
    except TooLargeError as error:
        if "states" in error.message:
            return None
        return "refused"
    except RuleError:
        return "refused"
    return answer and {name: dict(chances) for name, chances in answer.items()}


def _same(left, right, what):
    if isinstance(left, dict) and isinstance(right, dict):
        differ = [name for name in left if left[name] != right[name]]
        left, right = ({name: side[name] for name in differ} for side in (left, right))
    assert left == right, f"odds {left} differ from {what} {right}"


def compare(procedure, rules, case):
    """Fails if any two answers differ. Returns how far the case could be checked."""
    odds = _answer(procedure.odds, rules, case.inputs)
    if odds is None:
        return "too large"
    with unoptimised():
        plain = _answer(procedure.odds, rules, case.inputs)
    if plain is not None:
        _same(odds, plain, "unoptimised odds")
    played = _answer(brute_force, procedure, rules, case.inputs)
    if played is not None:
        _same(odds, played, "brute force")
    if odds == "refused":
        return "refused by the rules"
    for inputs in case.same_as:
        other = _answer(procedure.odds, rules, inputs)
        assert other != "refused", f"the rules refuse {inputs}, which must give the same odds"
        if other is not None:
            _same(_numbers(odds), _numbers(other), f"those of {inputs}:")
    for spend in case.spends:
        named = _answer(procedure.odds, rules, case.inputs | {"spend": spend})
        if isinstance(named, dict):
            assert _worth(odds) >= _worth(named), f"`spend=best` does worse than {spend}"
    for seed in range(_SAMPLED_PLAYS if played is None else 0):
        outputs = procedure.roll(rules, case.inputs, dice_source(seed, None)).outputs
        impossible = {name: outputs[name] for name in odds if outputs[name] not in odds[name]}
        assert not impossible, f"seed {seed} rolls {impossible}, which the odds call impossible"
    return "sampled" if played is None else "brute force"


def _numbers(odds):
    return {name: each for name, each in odds.items() if all(isinstance(v, int) for v in each)}


def _worth(odds):
    return [sum(value * p for value, p in odds[name].items()) for name in ("harms", "damage")]


def random_pack(system, seeds):
    """The compiled pack, and its cases by seed. A case depends on nothing but its seed."""
    game = GAMES[system]
    declared = bundled(game.pack).ruleset.system
    cases = {
        seed: game.case(Writer(Random(seed), declared, game.known), f"case_{seed}")
        for seed in seeds
    }
    cases = {seed: _with_renamed_copy(case) for seed, case in cases.items()}
    text = game.house_rules + "".join(case.rules for case in cases.values())
    return compile_ok(text, requires=game.pack), cases


def _with_renamed_copy(case):
    """The same rules under ids that sort the other way round must give the same numbers."""

    def renamed(value):
        if isinstance(value, list):
            return [renamed(item) for item in value]
        if not isinstance(value, str):
            return value
        value = re.sub(r"\b(case_\d+)_(\w+?)_(\d)\b", lambda m: f"{m[1]}_{9 - int(m[3])}", value)
        return value.replace("case_", "copy_")

    inputs = {name: renamed(value) for name, value in case.inputs.items()}
    return case._replace(rules=case.rules + renamed(case.rules), same_as=(*case.same_as, inputs))


def check(project, case):
    with warnings.catch_warnings(), mock.patch.object(limits, "ODDS_STATES", _MOST_STATES):
        warnings.simplefilter("ignore", InputWarning)
        return compare(project.ruleset.system.procedures[case.procedure], project.rulebook, case)


def main(system, count="1000", first="0"):
    results, seeds = Counter(), range(int(first), int(first) + int(count))
    for start in range(0, len(seeds), CASES_IN_A_PACK):
        project, cases = random_pack(system, seeds[start : start + CASES_IN_A_PACK])
        for seed, case in cases.items():
            try:
                results[check(project, case)] += 1
            except Exception as error:
                results["FAILED"] += 1
                print(f"# Seed {seed}: {type(error).__name__}: {error}")
                print(f"# {case.procedure} {case.inputs}\n{case.rules}", flush=True)
    print(dict(results))
    return results["FAILED"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
