"""Exact odds of attacks, against an independent model."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from rulewright.runtime import TooLargeError
from support import compile_rules

from . import model

BETA_WEAPONS = [name for name in model.WEAPONS if name != "Thrown Object"]
SPENDS = [None, "Bonus Damage", "Penetration", "Called Shot", "Re-Roll Damage", "Secondary Target"]


# The random inputs include some that change nothing.
pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")


def legal_attack(name, seed):
    """Random inputs that the book allows for this weapon."""
    random, weapon = Random(f"{name} {seed}"), model.WEAPONS[name]
    rated, exploit = weapon.qualities, random.random() < 0.3
    ammunition = None if "munition" in rated else random.choice(list(model.AMMUNITION))
    burst = weapon.burst - ("munition" in rated)
    if exploit or ("multi" in rated and ammunition in ("Double Action", "Explosive")):
        burst = min(burst, 1)
    ranges = model.BANDS[: 1 if weapon.range == "Reach" else 3 if "torrent" in rated else 5]
    given = {
        "weapon": name,
        "ammunition": ammunition,
        "tn": random.randint(7, 17),
        "focus": random.randint(0, 3),
        "difficulty": random.choice([0, 1, 1, 2]),
        "d20s": random.choice([1, 2, 2, 3]),
        "range": random.choice([weapon.range, *ranges]),
        "reloads": random.randint(0, min(burst, 1 if "spread" in rated else 2)),
        "exploit": exploit,
        "braced": random.random() < 0.5,
        "bonus_dice": random.randint(0, 1),
        "armour": random.choice([0, 1, 3, *model.ARMOURS]),
        "cover": random.choice([None, None, "Light Cover", "Heavy Cover"]),
        "stress": random.choice([None, 0, 3, 6, 10]),
        "spend": random.choice(SPENDS),
    }
    return {key: value for key, value in given.items() if value is not None}


def assert_as_modelled(pack, given, edition="beta"):
    odds = pack.odds("attack", given)
    expected = model.Attack(given, edition).odds()
    assert {name: dict(odds[name]) for name in expected} == expected, given


@pytest.mark.parametrize("weapon", BETA_WEAPONS)
def test_every_beta_weapon_has_the_odds_of_the_model(beta, weapon):
    assert_as_modelled(beta, legal_attack(weapon, 0))


@pytest.mark.parametrize(
    ("weapon", "seed"), [*product(["Unarmed Strike", "Thrown Object"], range(4))]
)
def test_the_2018_edition_has_the_odds_of_the_model(screen, weapon, seed):
    given = legal_attack(weapon, seed) | {"ammunition": None, "armour": seed, "bonus_dice": 4}
    assert_as_modelled(screen, given, "2018")


def test_spread_meets_the_armour_of_each_location(beta):
    given = {"weapon": "Machine Pistol", "ammunition": "Explosive", "tn": 14, "stress": 7}
    assert_as_modelled(beta, given | {"armour": "Heavy Combat Armour", "cover": "Light Cover"})


def best_mean_harms(attack):
    """Try every reroll of every hand, and then every use of the Momentum that is left."""

    @cache
    def after_rerolls(armour, total, effects, momentum):
        aims = [(armour, momentum), *[(min(attack.armour), momentum - 2)] * (momentum >= 2)]
        outcomes = (
            attack.dealt(struck, total, effects, bonus, left - bonus)
            for struck, left in aims
            for bonus in range(left + 1)
        )
        return max(sum(attack.harms(n) * p for n, p in dealt.items()) for dealt in outcomes)

    def keeping(armour, kept, momentum):
        ones, twos, _, effects = kept
        again = model.totals(attack.dice - sum(kept)).items()
        total = ones + 2 * twos
        return sum(
            p * after_rerolls(armour, total + t, effects + e, momentum) for (t, e), p in again
        )

    mean = Fraction(0)
    for (momentum, p), (armour, q) in product(attack.momentum().items(), attack.armour.items()):
        for hand, r in model.hands(attack.dice) if momentum is not None else ():
            choices = [keeping(armour, hand, momentum)]
            for kept in product(*(range(n + 1) for n in hand)) if momentum else ():
                choices.append(keeping(armour, kept, momentum - 1))
            mean += p * q * r * max(choices)
    return mean


@pytest.mark.parametrize(
    "given",
    [
        {"weapon": "Brass Knuckles", "tn": 13, "focus": 3, "armour": 3, "stress": 6},
        {
            "weapon": "Machine Pistol",
            "tn": 15,
            "focus": 2,
            "armour": "Bulletproof Vest",
            "stress": 8,
        },
        {"weapon": "Knife", "tn": 12, "focus": 4, "armour": 1, "cover": "Light Cover", "stress": 3},
    ],
)
def test_the_best_spend_is_as_good_as_a_search_of_every_choice(beta, given):
    odds = beta.odds("attack", given | {"spend": "best"})
    assert odds["harms"].mean() == best_mean_harms(model.Attack(given))


def test_the_best_spend_says_what_it_chose(beta):
    given = {"weapon": "Knife", "tn": 12, "armour": 4, "stress": 9, "spend": "best"}
    played = beta.roll("attack", given, dice={"d20": [3, 4, 10], "cd": [2, 2, 2]})
    # 7 damage meets 4 Soak: one Momentum of Penetration reaches the threshold, and no other does.
    assert [spend.name for spend in played.outputs["spends"]] == ["Penetration"]
    assert (played.outputs["damage"], played.outputs["harms"]) == (5, 1)


def test_patching_the_die_and_the_threshold_changes_the_odds():
    rules = "patch die cd { faces: 1, 1, 1, 1, 1, 0 }\npatch core numbers { harm_threshold: 3 }"
    odds = compile_rules(rules, "infinity-beta").odds(
        "attack", {"weapon": "Unarmed Strike", "tn": 10}
    )
    # A hit is 3 in 4, and 1+2CD makes 3 only if neither die shows its sixth face.
    assert odds["harms"][1] == Fraction(3, 4) * Fraction(5, 6) ** 2


def test_a_face_to_face_attack_needs_more_momentum_or_a_player_s_tie(beta):
    given = {"weapon": "Knife", "tn": 12, "focus": 2, "defence": "Dodge", "target_tn": 10}
    pairs = list(product(model.successes(12, 2, 2).items(), model.successes(10, 0, 2).items()))
    wins = sum(p * q for (own, p), (theirs, q) in pairs if own > theirs)
    ties = sum(p * q for (own, p), (theirs, q) in pairs if own == theirs > 0)
    assert beta.odds("attack", given)["hit"][True] == wins + ties
    assert beta.odds("attack", given | {"target_player": True})["hit"][True] == wins


def test_burning_over_a_horizon_feeds_on_its_effects(beta):
    odds = beta.odds("turns", {"has": "Burning 1", "rounds": 1, "turns": 3})
    # One die averages 1/2, and only a 6 brings another round.
    assert odds["damage"].mean() == Fraction(1, 2) * (1 + Fraction(1, 6) + Fraction(1, 36))


def test_a_pool_over_the_limit_is_refused(beta):
    with pytest.raises(TooLargeError, match="needs 103 dice"):
        beta.odds("attack", {"weapon": "Knife", "tn": 12, "bonus_dice": 100})
