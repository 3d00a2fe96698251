"""One procedure gives the same answers on scripted dice and exactly."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from rulewright.runtime import (
    Distribution,
    InputError,
    Output,
    Procedure,
    Rulebook,
    TooLargeError,
    dice_source,
    face_scores,
    stage,
    standard_die,
    types,
    weigh,
)

D4, D6 = standard_die(4), standard_die(6)
NO_RULES = Rulebook("", "none", "1.0.0", {})


def procedure(play, *outputs):
    declared = tuple(Output(name, types.INT, "", 0) for name in outputs)
    return Procedure("toy", "", (), declared, lambda table, rules, inputs: play(table))


@stage
def opening(table):
    total = table.roll(D4, 2, "opening").total
    table.report("opening", total)
    return total // 3


@stage
def closing(table, bonus):
    high, low = table.split(table.throw(D4, 3, "closing"), (3, 4))
    if high.size:
        table.report("score", bonus * high.size + table.tally(low, face_scores(D4))[0])


TOY = procedure(lambda table: closing.then(opening(table)), "opening", "score")


def test_exact_odds_equal_brute_force_over_scripted_dice():
    scripts = list(product(range(1, 5), repeat=5))
    played = [TOY.roll(NO_RULES, {}, dice_source(None, {"d4": each})).outputs for each in scripts]
    for name, distribution in TOY.odds(NO_RULES, {}).items():
        counts = Counter(outputs[name] for outputs in played)
        assert dict(distribution) == {v: Fraction(n, len(scripts)) for v, n in counts.items()}


def test_the_mean_of_decimals_is_exact():
    total = 6**40
    distribution = Distribution({Decimal("0.5"): total - 1, Decimal("1.5"): 1}, total)
    assert distribution.mean() == Fraction(1, 2) + Fraction(1, total)


def test_a_seed_repeats():
    first, again, other = (TOY.roll(NO_RULES, {}, dice_source(seed, None)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ({"d4": [1, 2, 3]}, "the closing roll needs 3 d4, and the script has 1 left"),
        ({"d4": [1] * 6}, r"left over \(d4: 1\)"),
        ({"d4": [1] * 5, "CD": [2]}, r"left over \(CD: 2\)"),
        ({"d4": [1, 5, 1, 1, 1]}, "a d4 cannot show 5"),
    ],
)
def test_a_script_must_fit_exactly(script, message):
    with pytest.raises(InputError, match=message):
        TOY.roll(NO_RULES, {}, dice_source(None, script))


def test_a_long_chain_of_stages_has_odds():
    @stage
    def until_six(table, left):
        if table.roll(D6, 1, "again").total == 6:
            return True
        return until_six.then(left - 1) if left > 1 else False

    results, _, total = weigh(until_six.then(2000))
    assert Fraction(results[False], total) == Fraction(5, 6) ** 2000


def test_a_question_without_an_end_is_refused(monkeypatch):
    monkeypatch.setattr("rulewright.runtime.limits.ROLL_STEPS", 500)

    @stage
    def again(table, count):
        return again.then(count + 1) if table.roll(D6, 1, "again").total == 6 else None

    with pytest.raises(TooLargeError, match="no end"):
        procedure(lambda table: again.then(0)).odds(NO_RULES, {})


def test_a_question_with_too_many_states_is_refused(monkeypatch):
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", 1000)
    wide = procedure(lambda table: tuple(table.roll(D6, 9, "wide") for _ in range(3)))
    with pytest.raises(TooLargeError, match="the wide roll's 9d6"):
        wide.odds(NO_RULES, {})
