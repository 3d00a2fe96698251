"""The scene that a generated package keeps."""

import json
from fractions import Fraction
from importlib import import_module

import pytest

from rulewright.runtime import InputError
from support import compile_rules


@pytest.fixture
def scene(package):
    ambush = package.scene.Scene()
    for character in ("Rifleman", "Marksman", "Lieutenant"):
        ambush.add(character)
    ambush.begin("Tales of the Long Zi Wo, Part One")
    return ambush


def conditions(combatant):
    return [(str(each.condition), each.rounds) for each in combatant.conditions]


def test_three_rounds_of_the_ambush(package, scene):
    """Every figure is worked out from the beta's rules and sheets."""
    attack, skill_test = package.procedures.attack, package.procedures.skill_test
    assert (scene.heat, scene["First car"].members) == (3, 3)

    # Round 1. TN 16, Focus 2, one Reload: 2 + 1 + 1 successes, less 1, and 1 for Expert.
    # 1+5CD, 1 for Awareness and 1 for the Reload make 7, Bonus Damage 11, and the Bodysuit 10.
    # Two gangsters of Vigour 4 fall, and the third has 2 left.
    scene.start_turn("Rifleman")
    dice = {"d20": [2, 9, 16, 10], "CD": [2, 2, 1, 1, 3, 4, 6]}
    shot = scene.play(attack(reloads=1, spend="Bonus Damage"), "Rifleman", "First car", dice=dice)
    scene.end_turn()
    assert (shot.momentum, shot.damage, shot.harms) == (4, 10, 2)
    assert (scene["First car"].members, scene["First car"].stress["vigour"]) == (1, 2)
    assert scene["Rifleman"].reloads["combi_rifle"] == 2

    # TN 16, Focus 2, one d20 bought: 4 Momentum, of which 1 is the price of saving the rest.
    scene.start_turn("Lieutenant")
    orders = skill_test(skill="Command", bought_d20s=1)
    assert scene.play(orders, "Lieutenant", dice={"d20": [1, 2, 12]}).momentum == 4
    scene.end_turn()
    assert (scene.heat, scene.momentum) == (4, 3)

    # The mob rolls 3d20 at TN 11, and a fourth for a Reload that costs the GM 1 Heat. The Rifleman
    # pays 1 to Dodge, and loses by 2 Momentum to 0. 1+5CD makes 8 on the torso's 3 Soak, and Spread
    # adds half of 8 on an arm's 2. Seven damage is an Injury. The GM banks 2 Momentum as Heat.
    scene.start_turn("Second car")
    dice = {"d20": [2, 7, 15, 19, 13, 18, 12, 4], "CD": [2, 2, 2, 1, 6]}
    burst = scene.play(attack(reloads=1, defence="Dodge"), "Second car", "Rifleman", dice=dice)
    scene.end_turn()
    scene.end_round()
    assert (burst.damage, burst.harms) == (7, 1)
    assert (scene["Rifleman"].stress["vigour"], scene["Rifleman"].harms["vigour"]) == (7, 1)
    assert (scene.heat, scene.momentum, scene.round) == (6, 2, 2)

    # Round 2. The Injury makes the shot difficulty 2. Fire rounds do 1 damage and two Effects.
    scene.start_turn("Rifleman")
    dice = {"d20": [5, 6, 1], "CD": [6, 6, 1, 3, 4, 5]}
    shot = scene.play(attack(ammunition="Fire"), "Rifleman", "Outrider", dice=dice)
    assert (shot.momentum, shot.damage, shot.harms) == (1, 1, 0)
    assert conditions(scene["Outrider"]) == [("Burning 3", 2)]

    saved = scene.to_json()
    scene = package.scene.Scene.from_json(saved)
    assert (scene.to_json(), scene.turn, scene["Rifleman"].momentum) == (saved, "Rifleman", 1)
    scene.end_turn()

    # The fire deals 2 to body and mind through all Soak, and its Effect makes up for the round.
    scene.start_turn("Outrider")
    scene.end_turn(dice={"CD": [2, 6, 3]})
    scene.end_round()
    assert dict(scene["Outrider"].stress) == {"vigour": 1, "resolve": 2, "firewall": 4}
    assert (conditions(scene["Outrider"]), scene.momentum) == ([("Burning 3", 2)], 1)

    # Round 3. Exploit makes it 4d20 and 2+10CD, with Vicious 2 and Armour Piercing 2. The dice
    # give 10, the Effect 2, and Bonus Damage 2 more with the pool's last point. The Effect cancels
    # the Bodysuit and the cover's 1. Fourteen damage is enough for all three gangsters.
    scene.start_turn("Marksman")
    aimed = attack(exploit=True, cover="Light Cover", spend="Bonus Damage", from_pool=1)
    dice = {"d20": [8, 16, 17, 18, 1], "CD": [2, 2, 2, 1, 1, 6, 3, 4, 5, 3, 1, 4]}
    shot = scene.play(aimed, "Marksman", "Second car", dice=dice)
    scene.end_turn()
    assert (shot.damage, shot.harms, scene["Second car"].members, scene.momentum) == (14, 3, 0, 0)

    # One more point empties the outrider's Vigour, and one Injury is the end of a Trooper.
    scene.start_turn("Outrider")
    scene.end_turn(dice={"CD": [1, 3, 4]})
    scene.end_round()
    assert (scene["Outrider"].state, conditions(scene["Outrider"])) == (
        "disabled",
        [("Burning 3", 1)],
    )
    assert (scene.heat, scene.round) == (6, 4)


def test_every_written_scene_can_begin(beta, package):
    for written in beta.rulebook.all("scene"):
        scene = package.scene.Scene()
        scene.begin(written)
        assert all(force.name in scene for force in written.forces)
        assert list(package.scene.Scene.from_json(scene.to_json())) == list(scene)


def test_odds_follow_the_scene_and_leave_it_alone(package, scene):
    scene.adjust("Rifleman", harms={"vigour": 1})
    before = scene.to_json()
    odds = scene.odds(package.procedures.attack(), "Rifleman", "Outrider")
    # Two successes at TN 16 and Focus 2: both dice pass, or one is a 1 or 2 and the other fails.
    assert odds.hit[True] == Fraction(16, 20) ** 2 + 2 * Fraction(2, 20) * Fraction(4, 20)
    assert scene.to_json() == before


def test_a_failed_call_changes_nothing(package, scene):
    before = scene.to_json()
    with pytest.raises(InputError, match="left over"):
        scene.play(
            package.procedures.attack(reloads=1), "Rifleman", "Outrider", dice={"d20": [20] * 4}
        )
    assert scene.to_json() == before


def test_reactions_cost_more_until_the_round_ends(package, scene):
    def dodge():
        before = scene.heat
        shot = package.procedures.attack(defence="Dodge")
        scene.play(shot, "Outrider", "Marksman", dice={"d20": [18, 18, 18]})
        return scene.heat - before

    assert [dodge(), dodge()] == [1, 2]
    scene.end_round()
    assert dodge() == 1


def test_a_condition_gained_in_ones_own_turn_lasts_through_the_next(package, scene):
    scene.start_turn("Marksman")
    scene.play(package.procedures.apply_condition(condition="Dazed", for_rounds=1), "Marksman")
    scene.end_turn()
    scene.end_round()
    scene.start_turn("Marksman")
    assert conditions(scene["Marksman"]) == [("Dazed", 1)]
    scene.end_turn()
    assert conditions(scene["Marksman"]) == []


def test_the_end_of_a_scene_ends_only_conditions_with_a_duration(package, scene):
    scene.play(package.procedures.apply_condition(condition="Dazed", for_rounds=5), "Marksman")
    scene.play(package.procedures.apply_condition(condition="Prone"), "Marksman")
    scene.end_scene()
    assert conditions(scene["Marksman"]) == [("Prone", None)]
    scene.remove_condition("Marksman", "Prone")
    assert conditions(scene["Marksman"]) == []


def test_a_squad_loses_its_leader_last_unless_they_are_singled_out(package, scene):
    for name in ("Squad", "Other squad"):
        scene.add("Long Zi Wo Gangster", name, count=2, leader="Long Zi Wo Specialist")
    scene.play(package.procedures.damage(amount=11, soak=[]), "Squad")
    assert (scene["Squad"].sheet.name, scene["Squad"].stress["vigour"]) == (
        "Long Zi Wo Specialist",
        5,
    )
    dice = {"d20": [2, 9, 10], "CD": [2, 2, 1, 3, 3, 3]}
    scene.play(package.procedures.attack(single_out=True), "Rifleman", "Other squad", dice=dice)
    assert (scene["Other squad"].members, scene["Other squad"].leader) == (2, None)


def test_homebrew_counters_discards_and_prices_outlast_a_save():
    rules = """
        patch heat_source npc_momentum { adds: 2 }
        counter chips { lasts: for_good; per_weapon: true }
        weapon shard {
          range: Reach
          damage: 2CD
          on attack_declared { attack.dice -= attacker.counters[chips] otherwise 0 }
          on damage_dealt { mark chips; if roll.effects > 0 { discard self } }
        }
    """
    name = compile_rules(rules, "infinity-beta").rulebook.package
    stab, Scene = import_module(f"{name}.procedures").attack, import_module(f"{name}.scene").Scene
    scene = Scene()
    scene.add("Long Zi Wo Gangster", "Thug")
    scene.start_turn("Thug")
    scene.play(stab(weapon="Shard"), "Thug", dice={"d20": [1, 10], "CD": [1, 1]})
    scene.end_turn()
    assert scene.heat == 2
    scene = Scene.from_json(scene.to_json())
    scene.play(stab(weapon="Shard"), "Thug", dice={"d20": [5, 10], "CD": [6]})
    with pytest.raises(InputError, match="Thug no longer has the Shard"):
        Scene.from_json(scene.to_json()).play(stab(weapon="Shard"), "Thug")


def test_a_hit_on_the_crew_spares_the_vehicle(package, scene):
    # 12 strikes the crew, and 10 the driver's torso: 6 damage, less the Bodysuit and 2 of cover.
    dice = {"d20": [9, 18, 12, 10], "CD": [2, 2, 1, 3, 3, 3, 2, 3, 3, 3]}
    shot = scene.play(package.procedures.attack(), "Rifleman", "First car: Car", dice=dice)
    car = scene["First car: Car"]
    assert (shot.damage, shot.crew_damage) == (0, 3)
    assert (car.stress["structure"], car.leader.stress["vigour"]) == (10, 1)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda s, p: s.add("Rifleman"), "already has someone called `Rifleman`"),
        (lambda s, p: s.add("Hacker", count=2), "Hacker cannot form a mob"),
        (lambda s, p: s["Riflman"], "did you mean `Rifleman`"),
        (lambda s, p: s.end_turn(), "nobody's turn"),
        (lambda s, p: setattr(s, "momentum", 7), "at most 6"),
        (lambda s, p: s.adjust("Rifleman", stress={"vigour": 15}), "at most 14"),
        (lambda s, p: s.play(p.attack(stress=3), "Rifleman", "Outrider"), "supplies `stress`"),
        (lambda s, p: s.play(p.attack(), "Rifleman", "Rifleman"), "both sides"),
        (lambda s, p: s.play(p.turn_end(), "Rifleman"), "call `end_turn`"),
        (lambda s, p: s.play(p.attack(from_pool=1), "Rifleman"), "the group's pool has 0"),
        (lambda s, p: s.play(p.attack(target_has=["Prone"]), "Rifleman", "Outrider"), "keeps cond"),
        (lambda s, p: s.play(p.attack(weapon="Spitfire", reloads=1), "Rifleman"), "enough Reloads"),
        (lambda s, p: s.play(p.attack(reloads=2, bought_d20s=2), "Outrider"), "not enough Heat"),
        (lambda s, p: s.play(p.attack(infinity_points=1), "Outrider"), "cannot have"),
    ],
)
def test_misuse_is_refused_with_its_cause(package, scene, misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(scene, package.procedures)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_loads_however_it_was_stored(package, scene, encoding):
    scene.add("Hacker", "Yǎndǎ")
    text = json.dumps(json.loads(scene.to_json()), ensure_ascii=False, indent=1).replace(
        "\n", "\r\n"
    )
    assert package.scene.Scene.from_json(text.encode(encoding)).to_json() == scene.to_json()


def changed(path, value):
    def change(save):
        *parents, last = path
        for key in parents:
            save = save[key]
        save[last] = value

    return change


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (changed(["format"], 2), "format 2, and this release reads 1"),
        (changed(["pack"], "infinity-2018"), 'for "infinity-2018".*any_pack'),
        (changed(["heat"], "3"), '`heat` must be a whole number, not "3"'),
        (changed(["heat"], -1), "`heat` must be at least 0"),
        (changed(["haet"], 1), 'unknown key "haet".*`heat`'),
        (changed(["combatants", 0, "name"], " "), "name` is empty"),
        (changed(["turn"], "Nobody"), "`turn` names .* not a combatant"),
        (changed(["combatants", 1, "name"], "Rifleman"), "a second combatant"),
        (changed(["combatants", 0, "sheet", "id"], "gunner"), r"`combatants\[0\].sheet`.*`gunner`"),
        (changed(["combatants", 0, "sheet", "kind"], "weapon"), 'cannot be "weapon"'),
        (changed(["combatants", 0, "stress"], {}), "lacks a figure"),
        (changed(["combatants", 0, "members"], 3), "cannot form a mob"),
        (changed(["combatants", 0, "gear"], [{"kind": "quality", "id": "vicious"}]), "arguments"),
        (lambda save: save.pop("round"), "lacks `round`"),
    ],
)
def test_a_damaged_save_says_where(package, scene, damage, message):
    save = json.loads(scene.to_json())
    damage(save)
    with pytest.raises(package.scene.SaveError, match=message):
        package.scene.Scene.from_json(json.dumps(save))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{"format": 1,', "not JSON.* line 1"),
        ("[]", "must be an object"),
        ("{}", "not a saved scene"),
        ('{"format": 1, "format": 1}', "twice"),
        (b'{"pack": "\xe9"}', "not Unicode"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_what_is_not_a_save_is_refused(package, text, message):
    with pytest.raises(package.scene.SaveError, match=message):
        package.scene.Scene.from_json(text)
