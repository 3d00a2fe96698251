"""Exact odds of an exchange, against enumeration and closed forms."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from n2.brute_force import Fighter, states
from support import bundled, odds, roll

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

LOADS = (
    "Normal", "AP", "DA", "EXP", "AP+EXP", "AP+DA", "AP+Shock", "K1", "T2", "Viral", "Shock",
    "Monofilament", "Fire", "Plasma", "Nanotech", "Swarm",
)  # fmt: skip
IMMUNITIES = ((), ("Shock Immunity",), ("Total Immunity",), ("Bioimmunity",))
ACTIONS = ("shoot", "cc", "dodge", "template", "none")


def exchange(given):
    return odds(bundled("infinity-n2"), "exchange", given)


def assert_agrees(active, reactive):
    found = exchange(active.inputs("active") | reactive.inputs("reactive"))
    assert (dict(found["active.state"]), dict(found["reactive.state"])) == states(active, reactive)


def random_fighter(random, action):
    unit_type = random.choice(("LI", "HI", "REM", "TAG"))
    return Fighter(
        action=action,
        attribute=random.choice((5, 11, 12, 12, 14, 19, 20, 21, 23)),
        modifier=random.choice((-6, 0, 0, 3)),
        burst=random.randint(1, 2),
        damage=random.randint(11, 15),
        ammunition=tuple(random.choice(LOADS).split("+")),
        arm=random.randint(0, 8),
        bts=random.choice((0, -3, -6)),
        endurance=random.randint(1, 3),
        machine=unit_type in ("REM", "TAG"),
        cover=random.random() < 0.4,
        unit_type=unit_type,
        skills=random.choice(((), *IMMUNITIES)),
    )


@pytest.mark.parametrize(("active", "reactive"), list(product(ACTIONS, repeat=2)))
def test_every_pair_of_actions(active, reactive):
    random = Random(f"{active} {reactive}")
    for _ in range(5):
        assert_agrees(random_fighter(random, active), random_fighter(random, reactive))


@pytest.mark.parametrize("load", LOADS)
def test_every_load_against_every_immunity(load):
    shooter = Fighter("shoot", attribute=15, burst=2, ammunition=tuple(load.split("+")))
    for skills, (endurance, machine) in product(IMMUNITIES, ((1, False), (2, False), (1, True))):
        profile = {"endurance": endurance, "machine": machine, "skills": skills}
        assert_agrees(shooter, Fighter(arm=3, bts=-6, cover=True, **profile))


@pytest.mark.parametrize(("one", "other"), [(12, 12), (13, 12), (23, 23), (24, 21), (20, 22)])
def test_ties_and_criticals_on_both_sides(one, other):
    assert_agrees(
        Fighter("shoot", attribute=one, burst=3, endurance=3),
        Fighter("shoot", attribute=other, burst=1, endurance=3),
    )
    assert_agrees(
        Fighter("shoot", attribute=one, burst=2, endurance=2),
        Fighter("shoot", attribute=other, burst=2, endurance=2),
    )


def test_a_combi_rifle_against_a_total_reaction_hmg():
    """Three dice against four. The figures come from a separate exact model."""
    found = exchange(
        {"active.weapon": "Combi Rifle", "active.attribute": 12, "active.arm": 1, "distance": 12}
        | {"reactive.weapon": "HMG", "reactive.attribute": 11, "reactive.structure": 1}
        | {"reactive.skills": "Total Reaction"}
    )
    assert found["reactive.state"]["dead"] == Fraction(74169605847, 640000000000)
    assert found["active.state"]["unconscious"] == Fraction(33328354179, 128000000000)


def test_five_against_five_matches_conditioning_on_the_best_die():
    """14 against 13: the first side wins ties, and its critical is the higher."""
    expected = Counter()

    def add(chance, of_each_die):
        for hits in range(6):
            ways = comb(5, hits) * of_each_die**hits * (1 - of_each_die) ** (5 - hits)
            expected[hits] += chance * ways

    def at_most(best):
        return Fraction(7 + best, 20) ** 5

    add(at_most(0), Fraction(14, 20))
    for best in range(1, 13):
        add(at_most(best) - at_most(best - 1), Fraction(15 - best, 20))
    add(1 - at_most(12), Fraction(1, 20))
    found = exchange(
        Fighter("shoot", attribute=14, burst=5).inputs("active")
        | Fighter("shoot", attribute=13, burst=5).inputs("reactive")
    )
    assert dict(found["active.hits"]) == dict(expected)


def test_scripted_dice_add_up_to_the_odds():
    """Neither can pass a save, so every script is the two dice and then a 1 for any save."""
    given = Fighter("cc", attribute=22, damage=30).inputs("active")
    given |= Fighter("cc", attribute=17, damage=30).inputs("reactive")
    seen = Counter()
    for one, other in product(range(1, 21), repeat=2):
        ordinary_hit = one < 18 and other != 17
        dice = {"d20": [one, other] + [1] * ordinary_hit}
        seen[roll(bundled("infinity-n2"), "exchange", given, dice).outputs["active.state"]] += 1
    assert {state: Fraction(n, 400) for state, n in seen.items()} == exchange(given)["active.state"]


def test_first_attack_is_answered_only_by_a_survivor():
    found = exchange(
        Fighter("cc", attribute=15, damage=10, skills=("First Attack",)).inputs("active")
        | Fighter("cc", attribute=10, damage=10).inputs("reactive")
    )
    fells = Fraction(1, 20) + Fraction(14, 20) / 2
    assert found["reactive.state"]["unconscious"] == fells
    answer = Fraction(1, 20) + Fraction(9, 20) / 2
    assert found["active.state"]["unconscious"] == (1 - fells) * answer


def test_plasma_disables_and_wounds_on_separate_rolls():
    found = exchange(
        Fighter("template", damage=14, ammunition=("Plasma",)).inputs("active")
        | Fighter(arm=4, bts=-6).inputs("reactive")
    )
    assert found["reactive.state"]["unconscious"] == Fraction(10, 20)
    assert found["reactive.conditions"][()] == Fraction(12, 20)


def test_ecm_rolls_against_each_round():
    found = exchange(
        {"active.weapon": "Uragan MRL", "active.mode": "guided", "reactive.equipment": "ECM"}
    )
    assert found["reactive.state"]["unhurt"] == (1 - Fraction(15, 20) * Fraction(13, 20)) ** 3


@pytest.mark.parametrize(
    ("distance", "modifier"), [(0, 0), (8, 0), ("8.5", 3), (32, 3), (33, -3), (96, -6)]
)
def test_a_distance_on_the_line_is_in_the_nearer_band(distance, modifier):
    found = exchange({"active.weapon": "HMG", "active.attribute": 12, "active.distance": distance})
    assert dict(found["active.target_number"]) == {12 + modifier: 1}


@pytest.mark.parametrize(
    ("given", "burst"),
    [
        ({}, 1),
        ({"burst": 3}, 3),
        ({"burst": 3, "link": 3}, 3),
        ({"link": 3}, 2),
        ({"skills": "Total Reaction"}, 4),
        ({"skills": "Total Reaction", "ammunition": "EXP"}, 2),
        ({"using": "Suppression Fire", "link": 3}, 5),
    ],
)
def test_burst_in_reaction(given, burst):
    given = {"weapon": "MULTI HMG", "attribute": 12, "distance": 10} | given
    found = exchange({f"reactive.{name}": value for name, value in given.items()})
    assert max(found["reactive.hits"]) == burst
