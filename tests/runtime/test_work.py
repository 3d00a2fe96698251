"""The limit on a question's work, what is remembered, and what an engine may drop."""

import weakref
from functools import partial

import pytest

from rulewright.runtime import (
    Analysis,
    Borne,
    Entry,
    Event,
    Fact,
    Handler,
    TooLargeError,
    dice_source,
    forget,
    in_play,
    types,
)
from rulewright.runtime.errors import DroppedFactError
from rulewright.runtime.rolled import RolledTable
from rulewright.runtime.work import RESULTS, SUMS_PER_STATE, watched_by
from rulewright.testing import compile_rules
from rulewright_2d20.engine.state import situation
from rulewright_2d20.engine.steps.hands import Hands
from support import bundled, odds

SHOT = {"weapon": "Spitfire", "tn": 12, "armour": "Light Combat Armour", "stress": 8}


def is_answered(given):
    try:
        return bool(odds(bundled("infinity-beta"), "attack", given))
    except TooLargeError:
        return False


def test_a_refusal_does_not_depend_on_earlier_questions(monkeypatch):
    forget()
    assert is_answered(SHOT)
    states = RESULTS.sums // SUMS_PER_STATE
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", states - 5)
    assert [is_answered(SHOT) for _ in range(3)] == [False] * 3
    assert not RESULTS
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", states * 5 // 4)
    for stress in range(5, 9):
        assert is_answered(SHOT | {"stress": stress})
        assert states * 5 // 4 >= RESULTS.sums // SUMS_PER_STATE


@pytest.mark.parametrize(
    ("procedure", "given", "hint"),
    [
        ("turns", {"has": "Burning 2", "stress": 9, "turns": 20}, "lower `turns`, which is 20"),
        (
            "turns",
            {"has": "Burning 2", "rounds": 3, "turns": 20},
            "lower `turns`, which is 20, or leave out `rounds`",
        ),
        (
            "turns",
            {"has": "Burning 3, Vicious 9", "stress": 9, "turns": 5},
            "lower `turns`, which is 5",
        ),
        ("turns", {"has": "Burning 15", "turns": 2}, "lower the rating of Burning 15"),
        ("attack", SHOT | {"bonus_dice": 9}, "lower `bonus_dice`, which is 9"),
        ("attack", SHOT | {"spend": "best"}, "name the spends in place of `spend=best`"),
    ],
)
def test_a_refusal_names_the_input_to_blame(monkeypatch, procedure, given, hint):
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", 300)
    with pytest.raises(TooLargeError) as caught:
        odds(bundled("infinity-beta"), procedure, given)
    assert caught.value.hint == hint


@pytest.mark.parametrize(
    ("procedure", "given", "hint"),
    [
        ("attack", {"weapon": "cannon", "tn": 12, "d20s": 2}, "{pool}33CD"),
        (
            "attack",
            {"weapon": "cannon", "tn": 12, "d20s": 3},
            "lower `d20s`, which is 3, or {pool}33CD",
        ),
        ("turns", {"has": "Smoulder 60", "turns": 1}, "{pool}60CD"),
        ("turns", {"has": "Smoulder 60", "turns": 2}, "lower `turns`, which is 2, or {pool}60CD"),
    ],
)
def test_a_refusal_names_a_large_pool_that_no_input_shows(monkeypatch, procedure, given, hint):
    rules = """
    weapon cannon { range: Long; damage: 1+33CD; size: Mounted; qualities: Spread 1 }
    quality smoulder(x: int) { on turn_ended { deal x * 1CD as physical } }
    """
    pack = compile_rules(rules, "infinity-beta")
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", 100)
    with pytest.raises(TooLargeError) as caught:
        pack.odds(procedure, given | {"stress": 10})
    pool = "use fewer dice: the largest pool is the damage roll's "
    assert caught.value.hint == hint.format(pool=pool)


def test_a_long_question_reports_its_progress():
    forget()
    seen = []
    with watched_by(seen.append):
        assert is_answered(SHOT | {"spend": "best", "cover": 4, "d20s": 5, "reloads": 1})
    assert len(seen) > 1
    assert seen == sorted(seen)


class Cancelled(Exception):
    pass


def cancel_at(last, states):
    if states >= last:
        raise Cancelled


def test_a_cancelled_question_changes_no_later_answer(monkeypatch):
    given = {"weapon": "Knife", "tn": 12, "armour": 3, "stress": 8, "spend": "best"}
    monkeypatch.setattr("rulewright.runtime.work._SUMS_BETWEEN_CHECKS", 0)
    forget()
    checks = []
    with watched_by(checks.append):
        expected = odds(bundled("infinity-beta"), "attack", given)
    for last in checks[:: len(checks) // 20]:
        forget()
        with pytest.raises(Cancelled), watched_by(partial(cancel_at, last)):
            odds(bundled("infinity-beta"), "attack", given)
        assert odds(bundled("infinity-beta"), "attack", given) == expected


def test_forget_leaves_no_state_of_a_question():
    forget()
    before = set(situation._interned.values())
    assert is_answered(SHOT | {"spend": "best"})
    made = [weakref.ref(each) for each in situation._interned.values() if each not in before]
    forget()
    assert made
    assert [each for each in made if each()] == []


def test_starting_again_frees_the_results_of_earlier_questions(monkeypatch):
    forget()
    assert is_answered(SHOT | {"spend": "best"})
    hands = [weakref.ref(each) for each in RESULTS.values() if isinstance(each, Hands)]
    monkeypatch.setattr("rulewright.runtime.limits.ODDS_STATES", RESULTS.sums // SUMS_PER_STATE)
    alive = []
    with watched_by(lambda _: alive.append(any(each() is not None for each in hands))):
        assert is_answered(SHOT | {"weapon": "Knife"})
    assert hands
    assert not alive[-1]


STRUCK = Event("struck", "", ("striker",), (Fact("blow.size", types.INT, ""),), grants=True)
ENDED = Event("ended", "", ("striker",), (Fact("blow.total", types.INT, ""),))


def bearing(handler):
    return in_play([Borne("striker", Entry(id="a", pack="p", name="A", handlers=(handler,)))])


def test_reading_a_dropped_fact_raises():
    rules = bearing(Handler("struck", "striker", lambda size: iter(()), reads=("blow.size",)))
    with pytest.raises(DroppedFactError, match=r"`blow\.size` in `struck`"):
        rules.fire(RolledTable(dice_source(1, None)), STRUCK, {})


@pytest.mark.parametrize(("brings", "reads"), [(None, {"blow.size", "blow.total"}), ((), set())])
def test_a_grant_from_a_released_package_may_bring_anything(brings, reads):
    rules = bearing(Handler("struck", "striker", lambda: iter(()), settles=True, brings=brings))
    assert Analysis([STRUCK, ENDED]).forecast(rules.bearers, (STRUCK, ENDED)).reads == reads
