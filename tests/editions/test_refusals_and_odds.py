"""What the rules refuse, and the odds of `act`, `recover` and `fall`. `test` blocks do the rest."""

from fractions import Fraction

import pytest

from rulewright.runtime import InputError, unoptimised
from support import bundled, compile_ok, odds, roll

EVADE = "Evasive Action"
SWIFT = {"swift_actions": 1}
FLAME = {"weapon": "Light Flamethrower", "tn": 9}
MEDIC = {"recovery": "First Aid", "actor": "Paramedic"}
CALM = {"recovery": "Reassurance", "actor": "Lieutenant"}
HEAVY = "Heavy Flamethrower"
SURGEON = {"recovery": "Surgery", "tn": 9, "patient_harms": 1}

SEALED_IN = {"attacker": "Iguana", "attacker_leader": "Hacker"}
BETA_REFUSALS = [
    ("act", {"action": "Adjustment", "has": "Difficult Terrain 1"}, "cannot be a Free Action"),
    ("act", {"action": "Adjustment", "has": "Swimming"}, "cannot be a Free Action"),
    (
        "act",
        {"action": "Vehicle Adjustment", "actor": "Car", "has": "Hazardous Terrain (2, 1+4CD)"},
        "cannot be a Free Action",
    ),
    ("act", {"action": "Dodge"}, "answers an attack"),
    ("act", {"action": "Return Fire"}, "is an attack"),
    ("act", {"action": "Shake It Off"}, "is a way to recover"),
    ("act", {"action": "Gridlock", "actor": "Hacker"}, "the GM spends Heat"),
    ("act", {"action": "Gridlock", "heat_pool": 2}, "not enough Heat"),
    ("act", {"action": "Civilian Casualties 1"}, "needs more Heat"),
    ("act", {"action": "Summoning Reinforcements (Nemesis)"}, "cannot be summoned"),
    ("act", {"action": "Sprint", "has": "Prone"}, "sprint while prone"),
    ("act", {"action": "Roll on the Ground", "tn": 9}, "must be prone"),
    ("act", {"action": "Guard (Hack)", "tn": 9}, "a shot or a blow"),
    ("act", {"action": "Vehicle Movement", "has": "Ponderous"}, "ponderous"),
    ("act", {"action": "Second Wind (Mental)", "actor": "Gangster"}, "Infinity point"),
    ("act", {"action": "additional_action", "counters": {"actions_bought": 1}}, "only one"),
    ("act", {"action": "Stand", "bought_d20s": 1}, "no test of its own"),
    ("act", {"action": "Climbing"}, "needs `tn`"),
    ("fall", {"reacts": True, "has": "Prone"}, "Reaction"),
    ("attack", {"weapon": "Knife", "tn": 9, "target_has": "Hidden"}, "cannot be attacked"),
    ("attack", {"weapon": "Suppressive Fire", "using": "Knife", "tn": 9}, "needs a firearm"),
    ("attack", {"weapon": "CLAW-1", "tn": 9, "range": "Medium"}, "past Close range"),
    ("attack", {"attacker": "Car", "action": "Ramming Speed", "range": "Long", "tn": 9}, "too far"),
    (
        "attack",
        {"weapon": "Voice of Authority", "tn": 9, "attacker_counters": {"orders_barked": 1}},
        "once in a scene",
    ),
    (
        "recover",
        {"recovery": "Catch Your Breath", "tn": 9, "counters": {"shaken_off": 1}},
        "once in a scene",
    ),
    ("recover", {"recovery": "First Aid", "tn": 9, "patient": "Car"}, "nothing for Car"),
    ("recover", {"recovery": "Patch Up", "tn": 9, "patient": "Hacker"}, "nothing for Hacker"),
    ("recover", {"recovery": "Reassurance", "tn": 9, "patient": "Car"}, "nothing for Car"),
    ("recover", {"recovery": "Surgery", "tn": 9, "patient": "Hacker"}, "no Injury to remove"),
    ("recover", {"recovery": "First Aid", "tn": 9}, "depends on a sheet"),
    ("recover", {"recovery": "Rest the Body", "patient": "Hacker"}, "the actor is the patient"),
    ("act", {"action": "Sprint", "counters": {"moves_made": 1}}, "only one move"),
    ("act", {"action": "Gun the Engines", "counters": {"moves_made": 1}}, "only one move"),
    ("act", {"action": "Stand", "counters": {"stance_changes": 1}}, "already dropped prone"),
    ("act", {"action": "Drop Prone", "counters": {"stance_changes": 1}}, "or stood up"),
    ("act", {"action": "Recover (Scorched)", "has": "Scorched", "tn": 9}, "cannot clear"),
    ("act", {"action": "Activate TO Camouflage"}, "do not have"),
    ("act", {"action": "Activate TO Camouflage", "has": ["TO Camouflage", "Scorched"]}, "ruined"),
    ("act", {"action": "Voluntary Failure", "actor": "Gangster"}, "only a player character"),
    ("act", {"action": "Vehicle Movement", "actor": "Car", "has": "Grabbed 1"}, "break free"),
    ("act", {"action": "Brace", "has": "Switching Weapons (Melee)"}, "must be an attack"),
    ("skill_test", {"tn": 9, "has": "Grabbed 1", "spend": "Withdraw"}, "cannot be bought"),
    ("attack", {"weapon": "Combi Rifle", "tn": 9, "attacker_harms": {"Digital": 5}}, "crashed"),
    ("act", {"action": "Vehicle Movement", "actor": "Car", "harms": {"Digital": 5}}, "crashed"),
    ("act", {"action": "Swimming", "tn": 9, "has": "Unconscious"}, "no move"),
    ("attack", SEALED_IN | {"weapon": "Knife"}, "personal"),
    ("attack", SEALED_IN | {"weapon": "Suppressive Fire", "using": "Combi Rifle"}, "personal"),
    ("attack", {"weapon": "Knife", "tn": 9, "target": "Car", "defence": EVADE}, "only a Walker"),
    ("attack", {"weapon": "SMG", "tn": 9, "target": "Hacker", "defence": EVADE}, "only a vehicle"),
    ("attack", FLAME | {"reloads": 1, "action": "Return Fire"}, "no Reloads"),
    ("attack", FLAME | {"spend": "Dual Wielding", "attacker_counters": SWIFT}, "cannot be bought"),
    ("recover", MEDIC | {"has": "Unconscious", "patient": "Hacker"}, "no action"),
    ("recover", MEDIC | {"on_oneself": True, "counters": {"first_aid_received": 1}}, "only once"),
    ("attack", FLAME | {"weapon": "Suppressive Fire", "using": HEAVY, "range": "Long"}, "Torrent"),
    ("act", {"action": "Covering Fire", "weapon": "Knife"}, "needs a ranged weapon"),
    ("apply_condition", {"actor": "Traffic Network", "condition": "Prone"}, "cannot have"),
    ("recover", MEDIC | {"patient_counters": {"first_aid_received": 1}}, "only once"),
    ("recover", CALM | {"patient_counters": {"reassurance_received": 1}}, "only once"),
    ("recover", SURGEON | {"has": "Unconscious"}, "cannot treat"),
    ("recover", {"recovery": "Jury-Rig", "tn": 9, "patient": "Car"}, "no Faults"),
]
SCREEN_REFUSALS = [
    ("act", {"action": "Absterge (Fatigued)", "has": "Fatigued", "tn": 9}, "cannot clear"),
    ("act", {"action": "Access System", "has": "Locked In"}, "locked"),
    ("act", {"action": "Movement", "has": "Stuck"}, "no move"),
    ("act", {"action": "Adjust", "has": "Prone"}, "not a Free Action"),
    ("act", {"action": "Absterge (Winded)", "has": "Winded", "tn": 9}, "cannot clear"),
    ("act", {"action": "Jumping", "tn": 9, "has": "Stuck"}, "no move"),
    ("skill_test", {"tn": 9, "has": "Stuck", "spend": "Withdraw"}, "cannot be bought"),
    ("attack", {"weapon": "Coax", "tn": 9, "defence": "Defence", "target_has": "Helpless"}, "no R"),
]


@pytest.mark.parametrize(
    ("pack", "procedure", "given", "reason"),
    [("infinity-beta", *row) for row in BETA_REFUSALS]
    + [("infinity-2018", *row) for row in SCREEN_REFUSALS],
)
def test_what_the_rules_forbid_is_refused_with_the_reason(pack, procedure, given, reason):
    with pytest.raises(InputError, match=reason):
        roll(bundled(pack), procedure, given, seed=1)


def test_the_odds_of_shaking_it_off():
    hit, miss = Fraction(12, 20), Fraction(8, 20)
    found = odds(bundled("infinity-beta"), "recover", {"recovery": "Catch Your Breath", "tn": 12})
    assert dict(found["restored"]) == {0: miss * miss, 2: 2 * hit * miss, 4: hit * hit}


def test_the_odds_of_a_short_fall():
    one_die = {0: 4, 1: 1, 2: 1}
    expected = dict.fromkeys(range(1, 6), Fraction(0))
    for first, ways in one_die.items():
        for second, more_ways in one_die.items():
            expected[1 + first + second] += Fraction(ways * more_ways, 36)
    assert dict(odds(bundled("infinity-beta"), "fall", {})["damage"]) == expected


def test_the_odds_of_a_harm_from_drowning():
    found = odds(bundled("infinity-2018"), "act", {"action": "Drowning 2", "tn": 10})
    assert dict(found["harms"]) == {0: Fraction(1, 4), 1: Fraction(3, 4)}


@pytest.mark.parametrize(("weapon", "fits"), [("Assault Rifle", True), ("Shotgun", False)])
def test_a_silencer_fits_only_a_quiet_gun(weapon, fits):
    given = {"weapon": weapon, "tn": 9, "attacker_has": "Silencer"}
    trace = roll(bundled("infinity-beta"), "attack", given, {"d20": [15, 16]}).trace
    assert ("Silencer: grants Subtle 1" in map(str, trace)) == fits


SPACER = """
    character spacer extends player_character {
      attributes: {
        Agility: 8; Awareness: 8; Brawn: 9; Coordination: 8
        Intelligence: 10; Personality: 8; Willpower: 8
      }
      skills: {
        Athletics: { expertise: 3; focus: 2 }
        Extraplanetary: { expertise: 1; focus: 1 }
      }
    }
"""


@pytest.fixture(scope="module")
def spacer():
    return compile_ok(SPACER, requires="infinity-2018")


def test_strange_gravity_limits_training_to_that_in_extraplanetary(spacer):
    given = {"actor": "Spacer", "skill": "Athletics"}
    dice = {"d20": [2, 11]}
    assert roll(spacer, "skill_test", given, dice).outputs["momentum"] == 2
    assert (
        roll(spacer, "skill_test", given | {"has": "Zero Gravity"}, dice).outputs["momentum"] == 0
    )


def test_a_reset_refills_firewall(spacer):
    given = {"actor": "Spacer", "action": "Reset", "damage_type": "digital", "stress": 1}
    assert roll(spacer, "act", given, {"d20": [5, 15]}).outputs["stress"] == 10


BIKES = {"target": "Bratva Motorcycle", "target_count": 3, "target_leader": "Biker"}


@pytest.mark.parametrize(
    "given",
    [
        BIKES | {"weapon": "Unarmed Strike", "tn": 12},
        {"weapon": "Knife", "tn": 12, "target": "Car", "target_has": "Dazed", "spend": "Knockout"},
        {"weapon": "Suppressive Fire", "using": "Combi Rifle", "tn": 12, "spend": "Bonus Damage"},
        {"weapon": "Knife", "tn": 12, "spend": "Dual Wielding"},
    ],
)
def test_the_odds_of_riders_and_granted_qualities_do_not_depend_on_optimising(given):
    def found():
        outputs = odds(bundled("infinity-beta"), "attack", given)
        names = ("damage", "harms", "crew_harms", "state", "attacker_conditions")
        return [dict(outputs[name]) for name in names]

    with unoptimised():
        plain = found()
    assert found() == plain
