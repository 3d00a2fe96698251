"""Odds that share work between amounts of damage, durations and harms stay exact.

Each rule here could notice what is shared. A combat die is 1, 2, 0, 0, 0 and an Effect, and a test
at TN 20 always passes.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.runtime import Forecast, RuleError, forget, unoptimised
from rulewright.runtime.errors import DroppedFactError
from rulewright.runtime.work import RESULTS
from rulewright_2d20.engine.procedures import several_turns
from rulewright_2d20.engine.steps import damage
from support import compile_rules

RULES = """
weapon die_gun { range: Close; damage: 1+1CD }
quality echo { on damage_dealt when attack.direct { deal 1 to target against [] } }
quality opener { on dice_rolled when attack.direct { deal 1 to target against [] } }
quality gloat { on attack_ended { gain attack.dealt as heat } }
quality gauge { on attack_ended { gain target.stress[physical] otherwise 0 as heat } }
quality mock { on damage_dealt { apply shaken to target } }
condition shaken { on condition_gained { gain actor.stress[physical] otherwise 0 as heat } }
quality taunt { on damage_rolled { attack.damage_type = mental } }

condition fading {
  on turn_ended { if roll(1CD).effects > 0 { extend fading for -2 rounds } }
}
condition flickering {
  on turn_ended { extend flickering for -2 rounds; extend flickering for 2 rounds }
}
condition costly {
  on turn_ended { extend costly for -2 rounds }
  on condition_lost { pay 5 as momentum }
}
condition renewed {
  stacking: longest
  on turn_ended { if roll(1CD).effects > 0 { apply renewed for 4 rounds } }
}
condition lingering { on turn_ended { if roll(1CD).effects > 0 { extend lingering for 1 scene } } }
condition festering {
  on turn_ended {
    inflict roll(1CD).total as physical
    inflict 1 as mental
    gain actor.harms[physical] otherwise 0 as heat
  }
}
adversary weakling extends long_zi_wo_gangster { vigour: 1 }
cover thin_air { dice: 0 }
vehicle open_cart extends car { hit_locations: { 1..20: crew }; crew_cover: thin_air }
condition sting { on turn_ended { deal 5 against [] } }
talent sore { on damage_dealt as target { gain target.harms[physical] otherwise 0 as heat } }
condition knitting { on turn_ended { mend 1 as physical } }
condition dizzy {
  on turn_ended {
    inflict 1 as mental
    gain (actor.stress[physical] otherwise 0) + sum(actor.harms.values) as heat
  }
}
quality savour { on harm_dealt { gain attack.dealt as heat } }
spend size_up { cost: 1; on momentum_spent { gain rival.stress[physical] otherwise 0 as heat } }
condition fuse {
  on turn_ended { extend fuse for -1 rounds }
  on condition_lost { deal (100 + actor.size) * 1CD }
}
talent mimic { on dice_rolled as target { grant attacker.rules to attacker } }
condition poison { }
condition cough { }
condition carrier(c: condition) { on turn_ended { apply c for 5 rounds; remove carrier } }
condition host { implies: carrier(poison) }
condition spiked(c: condition) {
  on damage_dealt as target { remove spiked from target }
  on attack_ended as target { apply c to target }
}
condition thorny { implies: spiked(shaken) }
condition bramble { implies: thorny }
condition aching {
  on turn_ended { inflict 1 as mental; gain sum(actor.harms.values) as heat }
}
"""
FACES = [(1, 0), (2, 0), (0, 0), (0, 0), (0, 0), (0, 1)]
SIXTH = Fraction(1, 6)


@pytest.fixture(scope="module")
def pack():
    return compile_rules(RULES, "infinity-beta")


def as_dicts(odds):
    return {name: dict(chances) for name, chances in odds.items()}


def checked_odds(pack, procedure, given):
    odds = as_dicts(pack.odds(procedure, given))
    with unoptimised():
        assert odds == as_dicts(pack.odds(procedure, given))
    return odds


def by_die(blank, one, two):
    """The chances of three results, for a combat die that is worth 0, 1 and 2."""
    chances = Counter()
    for result, chance in (blank, 4 * SIXTH), (one, SIXTH), (two, SIXTH):
        chances[result] += chance
    return chances


@pytest.mark.parametrize(
    ("quality", "output", "expected"),
    [
        ("echo", "damage", by_die(2, 3, 4)),
        ("echo", "harms", by_die(0, 1, 2)),
        ("opener", "damage", by_die(2, 3, 4)),
        ("gloat", "heat", by_die(1, 2, 3)),
        ("gauge", "heat", by_die(2, 1, 0)),
        ("mock", "heat", by_die(2, 1, 0)),
        ("savour", "heat", by_die(0, 0, 3)),
    ],
)
def test_a_later_rule_still_sees_the_damage_dealt(pack, quality, output, expected):
    given = {"weapon": "die_gun", "tn": 20, "stress": 3, "attacker_has": quality}
    assert checked_odds(pack, "attack", given)[output] == expected


def test_a_spend_still_sees_the_stress_that_is_left(pack):
    given = {"weapon": "die_gun", "tn": 20, "stress": 3, "spend": "size_up"}
    assert checked_odds(pack, "attack", given)["heat"] == by_die(2, 1, 0)


def test_an_implied_condition_comes_back_when_another_rating_of_it_ends(pack):
    given = {"weapon": "die_gun", "tn": 20, "stress": 3, "target_has": ["spiked(cough)", "bramble"]}
    assert checked_odds(pack, "attack", given)["heat"] == by_die(2, 1, 0)
    given = {"has": ["carrier(cough)", "host", "poison"], "rounds": 9, "turns": 2}
    assert checked_odds(pack, "turns", given)["rounds"] == {7: 1}


def test_damage_of_a_changed_type_is_still_the_attack_s_damage(pack):
    given = {"weapon": "die_gun", "tn": 20, "attacker_has": "taunt"}
    assert checked_odds(pack, "attack", given)["damage"] == by_die(1, 2, 3)


def test_damage_that_a_target_does_not_take_is_not_reported(pack):
    given = {"weapon": "die_gun", "tn": 20, "attacker_has": "taunt", "target": "Car"}
    assert checked_odds(pack, "attack", given | {"armour": 0})["damage"] == {0: 1}


def test_damage_passes_through_a_mob(pack):
    given = {"weapon": "die_gun", "tn": 20, "target": "weakling", "target_count": 4, "armour": 0}
    assert checked_odds(pack, "attack", given)["harms"] == by_die(1, 2, 3)


def test_damage_to_a_crew_is_not_the_vehicle_s(pack):
    given = {"weapon": "die_gun", "tn": 20, "target": "open_cart", "armour": 0}
    odds = checked_odds(pack, "attack", given)
    assert (odds["damage"], odds["crew_damage"]) == ({0: 1}, by_die(1, 2, 3))


def test_a_fire_that_feeds_on_its_effects_matches_a_plain_model(pack):
    states = Counter({(10, 3, 0): Fraction(1)})
    for _ in range(6):
        following = Counter()
        for (stress, rounds, harms), chance in states.items():
            if not rounds:
                following[stress, rounds, harms] += chance
                continue
            for (one, first), (other, second) in product(FACES, FACES):
                harmed = 0 < one + other >= stress
                after = max(0, stress - one - other), rounds + first + second - 1, harms + harmed
                following[after] += chance / 36
        states = following
    odds = pack.odds("turns", {"has": "Burning 2", "rounds": 3, "turns": 6, "stress": 10})
    for place, name in enumerate(("stress", "rounds", "harms")):
        expected = Counter()
        for state, chance in states.items():
            expected[state[place]] += chance
        assert dict(odds[name]) == expected


@pytest.mark.parametrize(
    ("condition", "rounds", "expected"),
    [
        ("fading", 6, {5: 5 * SIXTH, 3: SIXTH}),
        ("fading", 3, {2: 5 * SIXTH, 0: SIXTH}),
        ("flickering", 3, {2: 1}),
        ("flickering", 2, {0: 1}),
        ("renewed", 9, {8: 1}),
        ("fuse", 9, {7: 1}),
        ("lingering", 5, {4: 5 * SIXTH, 0: SIXTH}),
    ],
)
def test_a_long_duration_is_told_from_a_short_one(pack, condition, rounds, expected):
    given = {"has": condition, "rounds": rounds, "turns": 1}
    assert checked_odds(pack, "turns", given)["rounds"] == expected


def test_a_refusal_that_needs_a_shorter_duration_does_not_stop_a_longer_one(pack):
    given = {"has": "costly", "turns": 1, "momentum_pool": 0}
    assert checked_odds(pack, "turns", given | {"rounds": 9})["rounds"] == {6: 1}
    with pytest.raises(RuleError, match="not enough Momentum"):
        pack.odds("turns", given | {"rounds": 3})


def test_the_type_of_harm_that_a_rule_reads_is_kept(pack):
    odds = checked_odds(pack, "turns", {"has": "festering", "turns": 2, "harms": 3})
    # An effect reads the harms from before its own verbs: 3, and then 3 and one die.
    assert odds["heat"] == by_die(6, 7, 8)
    assert odds["other_harms"] == {2: 1}
    assert odds["state"]["active"] == (4 * SIXTH) ** 2


@pytest.mark.parametrize(
    ("has", "heat"), [("aching", 1 + 2 + 3), ("dizzy", 1 + 2 + 3), (["sting", "sore"], 1 + 2 + 3)]
)
def test_harms_are_kept_however_a_rule_reads_them(pack, has, heat):
    assert checked_odds(pack, "turns", {"has": has, "turns": 3, "harms": 1})["heat"] == {heat: 1}


def test_mended_harms_count_towards_the_state(pack):
    odds = checked_odds(pack, "turns", {"has": "knitting", "turns": 2, "harms": 5})
    assert odds["state"] == {"active": 1}


def test_reading_a_dropped_type_of_harm_raises(pack, monkeypatch):
    forget()
    monkeypatch.setattr(Forecast, "reads_row", lambda *_: False)
    for has in "festering", "aching":
        with pytest.raises(DroppedFactError):
            pack.odds("turns", {"has": has, "turns": 2})
    forget()


def test_durations_are_kept_if_an_effect_may_bring_in_anything(pack):
    given = {"has": ["renewed", "sting", "mimic"], "rounds": 9, "turns": 1}
    assert checked_odds(pack, "turns", given)["rounds"] == {8: 1}


@pytest.mark.parametrize(
    ("procedure", "given", "stage", "most"),
    [
        # 0, 1 or 2 harms.
        ("attack", {"weapon": "die_gun", "bonus_dice": 9, "tn": 14}, damage._after_counting, 3),
        # 0 to 10 stress.
        ("turns", {"has": "Burning 3", "turns": 10}, several_turns._whole_turn, 11),
        # The same, with no rounds left, one round or more.
        ("turns", {"has": "Burning 2", "rounds": 3, "turns": 10}, several_turns._whole_turn, 33),
    ],
)
def test_the_work_is_shared_when_no_rule_can_notice(pack, procedure, given, stage, most):
    forget()
    pack.odds(procedure, given | {"stress": 10})
    assert 0 < sum(key[0] is stage.function for key in RESULTS) <= most
