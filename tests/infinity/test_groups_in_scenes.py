"""Squads, crews and mobs of vehicles in a scene, and the limits that a scene keeps."""

from fractions import Fraction
from importlib import import_module

import pytest

from rulewright.runtime import InputError
from support import compile_rules

BIKES = "Main pack: Bratva Motorcycle"
MISS = [18, 19]
TORSO_THROUGH_COVER = {"d20": [10], "CD": [3, 3, 3, 3]}


@pytest.fixture
def scene(package):
    chase = package.scene.Scene(heat=5)
    for character in ("Rifleman", "Paramedic"):
        chase.add(character)
    chase.add("Truck", leader="Rifleman")
    chase.add("Long Zi Wo Gangster", "Squad", count=2, leader="Long Zi Wo Specialist")
    chase.begin("Through the Streets")
    return chase


def conditions(combatant):
    return [(str(each.condition), each.rounds) for each in combatant.conditions]


def test_a_disabled_bike_takes_its_rider_out_of_the_mob(package, scene):
    assert scene[BIKES].members == 4
    # 5 damage is a Fault. Of 12, two bikes take 10 and the third has 6 - 2 Structure left.
    scene.play(package.procedures.damage(amount=12, soak=[]), BIKES)
    assert (scene[BIKES].members, scene[BIKES].stress["structure"]) == (2, 4)
    assert scene["Main pack"].members == 2
    assert list(package.scene.Scene.from_json(scene.to_json())) == list(scene)


def test_a_hit_on_the_riders_carries_over_and_takes_their_bikes(package, scene):
    # 12 strikes the crew. 1 + 11 damage, less 1 for Bike Leathers, fells two riders of Vigour 5.
    dice = {"d20": [9, 18, 12, 10], "CD": [2, 2, 2, 2, 2, 1]}
    shot = scene.play(package.procedures.attack(), "Rifleman", BIKES, dice=dice)
    assert (shot.damage, shot.crew_damage, shot.crew_harms) == (0, 11, 2)
    assert (scene[BIKES].members, scene[BIKES].leader.stress["vigour"]) == (2, 4)
    assert scene["Main pack"].members == 2


def test_a_rider_who_flees_takes_a_bike(package, scene):
    scene.play(package.procedures.damage(amount=6, damage_type="Mental"), "Main pack")
    assert (scene["Main pack"].members, scene[BIKES].members) == (3, 3)


@pytest.mark.parametrize(("vehicle", "rider"), [("Car", "Biker"), ("Bratva Motorcycle", "Hacker")])
def test_only_troopers_on_troopers_vehicles_form_a_mob(scene, vehicle, rider):
    with pytest.raises(InputError, match="cannot form a mob"):
        scene.add(vehicle, "More", count=2, leader=rider)


def test_a_leaders_conditions_run_in_the_squads_turn(package, scene):
    # 2 Momentum singles out the leader. One Effect sets him alight, and 1 damage is soaked.
    shot = package.procedures.attack(ammunition="Fire", single_out=True)
    scene.play(shot, "Rifleman", "Squad", dice={"d20": [2, 9, 10], "CD": [6, 3, 3, 3, 3, 3]})
    assert conditions(scene["Squad"].leader) == [("Burning 3", 1)]
    scene.start_turn("Squad")
    scene.end_turn(dice={"CD": [2, 1, 3]})
    squad = scene["Squad"]
    assert (squad.leader.stress["vigour"], squad.leader.stress["resolve"]) == (5, 5)
    assert (conditions(squad.leader), squad.members, squad.stress["vigour"]) == ([], 2, 4)


def test_a_drivers_condition_hinders_the_vehicle_and_runs_out(package, scene):
    def passes():
        drive = package.procedures.skill_test(skill="Pilot")
        return scene.play(drive, "Truck", dice={"d20": [9, 18]}).success

    scene.play(package.procedures.apply_condition(condition="Dazed", for_rounds=1), "Truck")
    assert (conditions(scene["Truck"]), conditions(scene["Truck"].leader)) == ([], [("Dazed", 1)])
    scene.start_turn("Truck")
    assert not passes()
    scene.end_turn()
    assert passes()


def test_a_drivers_injury_hinders_the_vehicle(package, scene):
    injury = package.procedures.damage(amount=8, location="Crew/Passengers")
    scene.play(injury, "Truck", dice=TORSO_THROUGH_COVER)
    assert scene["Truck"].leader.harms["vigour"] == 1
    drive = package.procedures.skill_test(skill="Pilot")
    assert not scene.play(drive, "Truck", dice={"d20": [9, 18]}).success


def test_a_vehicle_cannot_act_without_its_driver(package, scene):
    move = package.procedures.act(action="Vehicle Movement")
    scene.play(package.procedures.apply_condition(condition="Unconscious"), "Truck")
    with pytest.raises(InputError, match="no action"):
        scene.play(move, "Truck")
    scene.remove_condition("Truck", "Unconscious")
    assert scene.play(move, "Truck").success

    scene.add("Car", leader="Gangster")
    injury = package.procedures.damage(amount=5, location="Crew/Passengers")
    scene.play(injury, "Car", dice=TORSO_THROUGH_COVER)
    with pytest.raises(InputError, match="Gangster is disabled"):
        scene.play(move, "Car")


def test_first_aid_helps_each_patient_once_in_a_scene(package, scene):
    def treat():
        aid = package.procedures.recover(recovery="First Aid")
        scene.play(aid, "Paramedic", "Rifleman", dice={"d20": [9, 18]})

    scene.adjust("Rifleman", stress={"vigour": 1})
    treat()
    with pytest.raises(InputError, match="only once"):
        treat()
    scene.end_scene()
    treat()
    assert scene["Rifleman"].stress["vigour"] == 7


def test_dual_wielding_needs_another_weapon(package, scene):
    attack = package.procedures.attack
    scene.start_turn("Rifleman")
    first = attack(weapon="Light Pistol", spend="Dual Wielding")
    scene.play(first, "Rifleman", "Squad", dice={"d20": [5, 6, 10], "CD": [3, 3, 3, 3]})
    with pytest.raises(InputError, match="another weapon"):
        scene.play(attack(weapon="Light Pistol"), "Rifleman", "Squad", dice={"d20": MISS})
    second = scene.play(attack(weapon="Combi Rifle"), "Rifleman", "Squad", dice={"d20": [5, 18]})
    assert (second.hit, conditions(scene["Rifleman"])) == (False, [])


def test_two_types_of_ignored_harm_are_saved_and_end_together(package, scene):
    for type in ("Physical", "Mental"):
        scene.play(package.procedures.act(action=f"Overcome a Weakness ({type})"), "Rifleman")
    scene = package.scene.Scene.from_json(scene.to_json())
    assert len(scene["Rifleman"].conditions) == 2
    scene.remove_condition("Rifleman", "Numbed")
    assert scene["Rifleman"].conditions == ()


def test_rest_removes_as_much_fatigue_as_the_momentum_pays_for():
    rules = """
        character sentry extends player_character {
          attributes: {
            Agility: 8; Awareness: 8; Brawn: 12; Coordination: 8
            Intelligence: 8; Personality: 8; Willpower: 8
          }
        }
    """
    name = compile_rules(rules, "infinity-2018").rulebook.package
    procedures, scene = import_module(f"{name}.procedures"), import_module(f"{name}.scene").Scene()
    scene.add("Sentry")
    for _ in range(4):
        scene.play(procedures.apply_condition(condition="Fatigued"), "Sentry")
    scene.play(procedures.recover(recovery="Sleep Off Fatigue"), "Sentry", dice={"d20": [5, 6]})
    assert [each.stacks for each in scene["Sentry"].conditions] == [2]


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("Rifleman", "Adjustment"),
        ("Rifleman", "Drop Prone"),
        ("Truck", "Vehicle Adjustment"),
        ("Truck", "Vehicle Movement"),
        ("Truck", "On Target"),
    ],
)
def test_moves_are_limited_only_within_a_turn(package, scene, name, move):
    action = package.procedures.act(action=move)
    for _ in range(2):
        assert scene.play(action, name).success
    scene.start_turn(name)
    assert scene.play(action, name).success
    with pytest.raises(InputError, match="turn"):
        scene.play(action, name)
    scene.end_turn()
    assert scene.play(action, name).success


def test_a_squad_tests_as_a_mob_while_its_leader_is_unconscious(package, scene):
    def chance():
        return scene.odds(package.procedures.skill_test(skill="Tech"), "Squad").success[True]

    # The leader's Tech is 10 + 2, and a gangster's is 7.
    assert chance() == 1 - Fraction(8, 20) ** 4
    blow = package.procedures.attack(single_out=True, spend="Knockout")
    scene.play(blow, "Rifleman", "Squad", dice={"d20": [2, 9, 10, 18, 19], "CD": [3] * 6})
    assert conditions(scene["Squad"].leader) == [("Unconscious", None)]
    assert chance() == 1 - Fraction(13, 20) ** 2
    scene.remove_condition("Squad", "Unconscious")
    assert chance() == 1 - Fraction(8, 20) ** 4


@pytest.mark.parametrize("struck", ["Left outriders", "Left outriders: Bratva Motorcycle"])
def test_the_last_rider_and_the_last_bike_fall_together(package, scene, struck):
    # 17 damage is enough for both riders, or for both bikes with a hit on the hull.
    shot = package.procedures.attack(bonus_dice=3)
    scene.play(shot, "Rifleman", struck, dice={"d20": [5, 18, 7], "CD": [2] * 8})
    pair = [each for each in scene if each.name.startswith("Left outriders")]
    assert [(each.state, each.members) for each in pair] == [("disabled", 0)] * 2


def test_a_bike_regains_no_more_firewall_than_its_rider_has(package, scene):
    full = scene["Main pack"].stress["firewall"]
    scene.adjust(BIKES, stress={"firewall": full - 1})
    refresh = package.procedures.recover(recovery="Refresh", amount=9, tn=20)
    assert scene.play(refresh, "Rifleman", BIKES, dice={"d20": [9, 9]}).restored == 1
    assert scene[BIKES].stress["firewall"] == full


def test_a_squad_tests_as_a_mob_once_the_gm_has_struck_its_leader_down(package, scene):
    scene.adjust("Squad", harms=5, leader=True)
    odds = scene.odds(package.procedures.skill_test(skill="Tech"), "Squad")
    assert odds.success[True] == 1 - Fraction(13, 20) ** 2


def test_a_rider_who_falls_at_the_end_of_a_round_takes_a_bike():
    rules = "condition bleeding_out { on round_ended { inflict 1 } }"
    name = compile_rules(rules, "infinity-beta").rulebook.package
    procedures, scene = import_module(f"{name}.procedures"), import_module(f"{name}.scene").Scene()
    scene.begin("Through the Streets")
    scene.play(procedures.apply_condition(condition="bleeding_out"), "Main pack")
    scene.end_round()
    assert (scene["Main pack"].members, scene[BIKES].members) == (3, 3)
