"""What a scene shows of a combatant, and what becomes of unspent Momentum."""

from copy import copy
from importlib import import_module

import pytest

from rulewright.runtime import InputError
from support import compile_rules


@pytest.fixture
def scene(package):
    fight = package.scene.Scene(momentum=2)
    fight.add("Rifleman", "Ana", gear="Combat Helmet")
    fight.add("Long Zi Wo Gangster", "Thug")
    return fight


def test_a_plain_attack_uses_the_sheets_first_weapon(package, scene):
    attack = package.procedures.attack
    scene.play(attack(weapon="Knife"), "Ana", "Thug", dice={"d20": [19, 19]})
    assert scene["Ana"].weapon.name == "Knife"
    shot = scene.play(attack(), "Ana", "Thug", dice={"d20": [19, 19]})
    assert "Combi Rifle" in shot.trace[0].text
    assert scene["Ana"].weapon.name == "Combi Rifle"
    assert [item.name for item in scene["Ana"].gear] == ["Combat Helmet"]


def test_a_bare_number_adjusts_the_usual_track_or_weapon(scene):
    ana = scene.adjust("Ana", stress=3, harms=1, reloads=5)
    assert (ana.stress["vigour"], ana.harms["vigour"], ana.reloads["combi_rifle"]) == (3, 1, 5)
    with pytest.raises(InputError, match="`stress` must be a table"):
        scene.adjust("Ana", stress=[3])


def test_spent_reloads_read_as_none_left(package, scene):
    scene.adjust("Ana", reloads=1)
    scene.play(package.procedures.attack(reloads=1), "Ana", "Thug", dice={"d20": [19, 19, 19]})
    assert dict(scene["Ana"].reloads)["combi_rifle"] == 0
    assert scene["Ana"].reloads["knife"] == 0


def test_a_copy_is_a_scene_of_its_own(scene):
    other = copy(scene)
    other.adjust("Ana", stress=0)
    other.remove("Thug")
    assert scene["Ana"].stress["vigour"] > 0
    assert "Thug" in scene


def draw_and_then_make_momentum(scene, procedures):
    """Takes 1 from the pool for a spend, and then makes 3 Momentum."""
    scene.start_turn("Ana")
    spending = procedures.skill_test(tn=10, spend="Change Stance", from_pool=1)
    scene.play(spending, "Ana", dice={"d20": [5, 15]})
    scene.play(procedures.skill_test(tn=10, focus=2), "Ana", dice={"d20": [1, 1]})
    return [step.text for step in scene.end_turn() if step.section == "Momentum"]


def test_momentum_that_is_lost_has_a_line_in_the_trace(package, scene):
    assert draw_and_then_make_momentum(scene, package.procedures) == [
        "Ana loses 3 unspent Momentum, since the group's pool was drawn on in this turn"
    ]
    assert scene.momentum == 1


def test_a_house_rule_can_allow_drawing_and_saving_in_one_turn():
    pack = compile_rules("patch core numbers { banking_after_drawing: true }", "infinity-beta")
    scene = import_module(f"{pack.rulebook.package}.scene").Scene(momentum=2)
    scene.add("Rifleman", "Ana")
    lines = draw_and_then_make_momentum(scene, import_module(f"{pack.rulebook.package}.procedures"))
    assert lines == [
        "Ana saves 2 Momentum to the group's pool",
        "Ana loses 1 unspent Momentum, since saving has a cost",
    ]
    assert scene.momentum == 3
