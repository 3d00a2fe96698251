"""What `test` blocks cannot say: refusals, traces, and rules that set each other off."""

import pytest

from rulewright.runtime import InputError
from rulewright.testing import CompiledPack
from support import bundled, compile_rules

RIFLE = {"weapon": "Combi Rifle", "tn": 12}


def test_the_test_blocks_of_the_packs_pass(beta, screen):
    for pack in (CompiledPack(bundled("infinity-core")), beta, screen):
        pack.assert_tests_pass()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"tn": 12}, "needs the input `weapon`"),
        ({"weapon": "Knife"}, "needs `tn`"),
        (RIFLE | {"reloads": 3}, "at most 2 Reloads on this attack, not 3"),
        (RIFLE | {"reloads": 2, "exploit": True}, "Exploiting a Weakness: .* only one Reload"),
        (RIFLE | {"weapon": "MULTI Rifle", "ammunition": "DA", "reloads": 2}, r"by `MULTI \(Light"),
        (RIFLE | {"weapon": "Grenade Launcher", "reloads": 1}, "no Reloads.*Munition"),
        (RIFLE | {"weapon": "Grenade Launcher", "ammunition": "Fire"}, "no special ammunition"),
        (RIFLE | {"weapon": "Knife", "reloads": 1}, "it has no Burst"),
        (RIFLE | {"weapon": "Knife", "range": "Close"}, "Melee: .* cannot reach"),
        (RIFLE | {"weapon": "Light Flamethrower", "range": "Long"}, "Torrent: .* past Medium"),
        (RIFLE | {"weapon": "HMG", "one_handed": True}, "Unwieldy: .* both hands"),
        (RIFLE | {"weapon": "SHIELD-1"}, "deals no damage"),
        (RIFLE | {"using": "Knife"}, "`using` does not apply"),
        (RIFLE | {"bought_d20s": 4}, "more d20s than can be bought"),
        (RIFLE | {"defence": "Parry", "target_tn": 9}, "no defence against a Shoot.*`Dodge`"),
        (RIFLE | {"defence": "Dodge"}, "needs `target_tn`"),
        (RIFLE | {"defence": "Dodge", "target_tn": 9, "target_has": "Prone"}, "Prone: no Reaction"),
        (RIFLE | {"attacker_has": "Unconscious"}, "Unconscious: no action"),
        (RIFLE | {"attacker_harms": 5}, "destroyed, and cannot act"),
        (RIFLE | {"weapon": "Threaten", "target": "Car"}, "Car takes no mental damage"),
        (RIFLE | {"weapon": "Threaten", "spend": "Called Shot"}, "Called Shot cannot be bought"),
        (RIFLE | {"target": "Car", "aim": "Head"}, "Car has no Head"),
        (RIFLE | {"single_out": True}, "no leader to single out"),
        (RIFLE | {"armour": -1}, "`armour` must be at least 0"),
    ],
)
def test_inputs_that_do_not_go_together_are_refused(beta, given, message):
    with pytest.raises(InputError, match=message):
        beta.odds("attack", given)


@pytest.mark.parametrize(
    ("action", "has", "message"),
    [
        ("Adjust", "Prone", "Hindered: moving is not a Free Action"),
        ("Movement", "Stuck", "Stuck: no move"),
        ("Covering Fire", "Helpless", "Helpless: no Reaction"),
    ],
)
def test_conditions_of_the_2018_edition_forbid_actions(screen, action, has, message):
    with pytest.raises(InputError, match=message):
        screen.roll("act", {"action": action, "has": has})


def test_an_attack_s_spend_is_refused_on_a_plain_test(beta):
    with pytest.raises(InputError, match="Bonus Damage can be bought only for an attack"):
        beta.odds("skill_test", {"tn": 10, "spend": "Bonus Damage"})


def test_a_trace_names_the_rule_behind_each_number(beta):
    given = {"weapon": "Sniper Rifle", "ammunition": "DA", "tn": 14, "exploit": True, "armour": 3}
    dice = {"d20": [5, 19, 3, 9, 4], "CD": [3, 3, 3, 6, 3, 2, 1]}
    trace = [str(step) for step in beta.roll("attack", given, dice=dice).trace]
    assert {
        "Exploiting a Weakness: damage dice +2",
        "Unforgiving 2: grants Vicious 2",
        "Vicious 4: damage +4",
        "Armour Piercing 2: Soak ignored +2",
        "Soak: 3 armour − 2 ignored = 1",
        "Harm: harms +1",
    } <= set(trace)


def test_what_is_left_to_the_table_is_never_silent(beta):
    dice = {"d20": [5, 19, 4, 4], "CD": [6, 3, 3, 3, 3]}
    played = beta.roll("attack", {"weapon": "Shotgun", "tn": 14}, dice=dice)
    assert [rule.name for rule in played.outputs["unrolled"]] == ["Knockdown"]
    assert any("roll it at the table" in step.text for step in played.trace)
    grenade = beta.roll("attack", {"weapon": "Grenade Launcher", "tn": 1}, dice={"d20": [9, 9]})
    assert any(str(step).startswith("Blast (Close): partly automated") for step in grenade.trace)


@pytest.mark.parametrize(
    ("given", "cd", "damage", "harms"),
    [
        # 1+5CD and three for Intelligence make 9, with the Effect; SHIELD-1 stops 2.
        ({"attacker": "Hacker", "weapon": "SWORD-1"}, [2, 2, 2, 1, 6, 3, 3, 3], 7, 1),
        # 1+2CD and three for Personality make 6; Morale stops 2.
        ({"attacker": "Lieutenant", "weapon": "Threaten"}, [2, 2, 1, 3, 3], 4, 0),
    ],
)
def test_sheets_supply_digital_and_mental_attacks(beta, given, cd, damage, harms):
    given |= {"target": "Long Zi Wo Specialist"}
    outputs = beta.roll("attack", given, dice={"d20": [9, 19], "CD": cd}).outputs
    assert (outputs["damage"], outputs["harms"], outputs["location"]) == (damage, harms, None)


def test_a_vehicle_has_its_own_locations_and_ignores_shock(beta):
    # 18 would be a weapon, but a car has none, so the hull's 2 Soak leaves 4 damage.
    given = RIFLE | {"target": "Car", "ammunition": "Shock"}
    outputs = beta.roll("attack", given, dice={"d20": [9, 19, 18], "CD": [2, 2, 1, 3, 3]}).outputs
    assert (outputs["location"].name, outputs["damage"], outputs["harms"]) == ("Hull", 4, 0)


def test_effects_that_set_each_other_off_come_to_an_end():
    pack = compile_rules(
        """
        rule echo { on damage_dealt when attack.dealt > 0 { deal 1 to target against [] } }
        quality numbing { on damage_dealt { apply numb to target } }
        condition numb { on harm_dealt as target { attack.harms += roll.total } }
        """,
        "infinity-beta",
    )
    given = {"weapon": "Knife", "tn": 20, "attacker_has": "Numbing"}
    # The echo does not hear itself, and a condition can read the attack that applied it.
    odds = pack.odds("attack", given)
    assert (min(odds["damage"]), max(odds["damage"]), max(odds["harms"])) == (2, 8, 7)


@pytest.mark.parametrize(("weapon", "noted"), [("Tactical Bow", True), ("Assault Rifle", False)])
def test_suppressive_fire_without_a_firearm_is_left_to_the_gm(beta, weapon, noted):
    given = {"weapon": "Suppressive Fire", "using": weapon, "tn": 12}
    result = beta.roll("attack", given, dice={"d20": [18, 19]})
    assert ("not a firearm" in str(result.trace)) == noted


def test_a_house_rule_changes_the_limit_on_bought_d20s():
    pack = compile_rules("patch core numbers { extra_d20_limit: 4 }", "infinity-2018")
    given = {"tn": 10, "bought_d20s": 4}
    assert pack.roll("skill_test", given, dice={"d20": [5] * 6}).outputs["momentum"] == 5
    with pytest.raises(InputError, match="more d20s than can be bought"):
        pack.roll("skill_test", given | {"bought_d20s": 5}, dice={"d20": [5] * 7})
