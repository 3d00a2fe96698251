from importlib import import_module

import pytest

from support import compile_rules

RULES = """
character ana extends rifleman {
  loadout: { Combi Rifle: Double Action, Normal }
  techniques: Suppressive Fire
}
character bo extends marksman { loadout: { "Sniper Rifle, MULTI": Double Action } }
"""
# A plain hit to the torso. The dice are worth 2, with two Effects: Vicious 2 makes those 4 more.
DICE = {"d20": [10, 19, 10], "CD": [2, 6, 6, 3, 3, 3]}
PLAIN, DOUBLE_ACTION = 1 + 2, 1 + 2 + 4


@pytest.fixture(scope="module")
def pack():
    return compile_rules(RULES, "infinity-beta")


def test_an_attack_uses_what_the_weapon_is_loaded_with(pack):
    def damage(**given):
        return pack.roll("attack", {"attacker": "Ana", **given}, dice=DICE).outputs["damage"]

    assert (damage(), damage(ammunition="Normal")) == (DOUBLE_ACTION, PLAIN)
    loaded = pack.odds("attack", {"attacker": "Ana"})
    named = pack.odds("attack", {"attacker": "Rifleman", "ammunition": "Double Action"})
    assert dict(loaded["damage"]) == dict(named["damage"])


@pytest.mark.parametrize("weapon", ["Pistol, Light", "Suppressive Fire"])
def test_other_attacks_do_not(pack, weapon):
    played = pack.roll("attack", {"attacker": "Ana", "weapon": weapon}, seed=1)
    assert not any("Double Action" in str(step) for step in played.trace)


def test_rules_about_ammunition_see_it(pack):
    assert pack.roll("attack", {"attacker": "Bo"}, seed=1).outputs["burst"] == 1


def test_a_scene_keeps_a_change_of_ammunition_through_a_save(pack):
    scenes, procedures = (
        import_module(f"{pack.rulebook.package}.{name}") for name in ("scene", "procedures")
    )
    scene = scenes.Scene()
    scene.add("Ana")
    scene.add("Lieutenant")
    assert scene["Ana"].loaded["combi_rifle"].name == "Double Action"
    for ammunition in ("Normal", "Fire"):  # She does not carry the second.
        scene.play(procedures.attack(ammunition=ammunition), "Ana", "Lieutenant", seed=1)
    scene = scenes.Scene.from_json(scene.to_json())
    assert scene["Ana"].loaded["combi_rifle"].name == "Normal"
    assert scene.play(procedures.attack(), "Ana", "Lieutenant", dice=DICE).damage == PLAIN - 3


def test_the_attack_line_has_the_ammunitions_qualities(pack):
    line = pack.rulebook.get("character", "ana").attacks[0]
    assert [str(each) for each in line.qualities] == ["Expert 1", "Vicious 2"]


def test_a_loadout_is_for_a_weapon_that_is_carried():
    rules = "character cy extends hacker { loadout: { Sword: Shock } }"
    (problem,) = compile_rules(rules, "infinity-beta").diagnostics
    assert problem.code == "check-failed" and "loadout" in problem.message
