import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import product
from math import sqrt

import pytest

from rulewright.project import parallel
from rulewright.runtime import InputError, forget
from rulewright_2d20.encounter import Encounter, estimate
from support import compile_rules
from support.command_line import run

DUEL = """
weapon popgun { range: Medium; damage: 1+2CD; burst: 1 }
weapon cannon { range: Medium; damage: 3+3CD; burst: 1 }

character hero extends player_character {
  attributes: {
    Agility: 8; Awareness: 8; Brawn: 3; Coordination: 9; Intelligence: 8; Personality: 8
    Willpower: 8
  }
  skills: { Ranged Weapons: { expertise: 2; focus: 2 } }
  weapons: Popgun
}

adversary villain extends non_player_character {
  category: Elite
  attributes: {
    Agility: 8; Awareness: 8; Brawn: 4; Coordination: 10; Intelligence: 8; Personality: 8
    Willpower: 8
  }
  skill_groups: { Combat: { expertise: 2; focus: 1 } }
  weapons: Cannon
}

adversary hound extends villain { weapons: Knife }
adversary sandbag extends villain { weapons: []; vigour: 900 }
"""
PLAIN = {"reloads": 0, "dodges": 0}
HERO_AND_VILLAIN = {"party": ["Hero"], "against": ["Villain"], "settings": PLAIN, "seed": 1}


@pytest.fixture(scope="module")
def duel():
    return compile_rules(DUEL, "infinity-beta").rulebook


def played(rules, request, runs):
    encounter = Encounter(rules, request)
    encounter.play(runs)
    return encounter.report()


def by_name(report):
    return {each["name"]: each for each in report["combatants"]}


@cache
def damage_odds(tn, focus, difficulty, flat, dice):
    """From the book, with no code of ours: 2d20, and each point of Momentum is 1 more damage."""
    worths = Counter(map(sum, product((1, 2, 0, 0, 0, 0), repeat=dice)))
    odds = Counter()
    for faces in product(range(1, 21), repeat=2):
        momentum = sum((face <= tn) + (face <= focus) for face in faces) - difficulty
        for worth, ways in worths.items():
            odds[flat + worth + momentum if momentum >= 0 else 0] += Fraction(ways, 400 * 6**dice)
    return odds


@cache
def hero_wins(rounds=20, vigour=3, injuries=0, villain=4):
    """The hero shoots first. An Injury makes shots harder, and the fourth ends the fight."""
    if injuries >= 4 or not rounds:
        return 0.0
    total = 0.0
    for dealt, chance in damage_odds(11, 2, 1 + injuries, 1, 2).items():
        if dealt >= villain:
            total += chance
            continue
        for taken, then in damage_odds(12, 1, 1, 3, 3).items():
            hurt = injuries + (taken >= 5) + (taken > 0 and taken >= vigour)
            left = max(0, vigour - taken)
            total += chance * then * hero_wins(rounds - 1, left, hurt, villain - dealt)
    return total


def test_a_duel_agrees_with_its_exact_chance(duel):
    runs, exact = 600, hero_wins()
    report = played(duel, HERO_AND_VILLAIN, runs)
    assert 0.3 < exact < 0.7
    assert abs(report["wins"] / runs - exact) < 3 * sqrt(exact * (1 - exact) / runs)
    assert report["wins"] + report["losses"] + report["undecided"] == report["runs"] == runs
    assert by_name(report)["Hero"]["out_of_action"] == report["losses"] / runs
    assert sum(report["rounds"].values()) == runs


def test_house_rules_change_the_result_and_the_defaults(duel):
    house_rules = """
        rule plot_armour {
          text: "A player character's attacks deal 10 more damage, and an adversary's deal none."
          on damage_rolled { attack.damage += if attacker.player then 10 else -100 }
        }
        patch core numbers { encounter.first: opposition; encounter.party.cover: Heavy Cover }
    """
    changed = compile_rules(DUEL + house_rules, "infinity-beta").rulebook
    before, after = (played(rules, HERO_AND_VILLAIN, 30) for rules in (duel, changed))
    assert before["wins"] < 25 and after["wins"] == 30
    assumed = {each["name"]: each["text"] for each in after["settings"]}
    assert (assumed["first"], assumed["party.cover"]) == ("opposition", "Heavy Cover")
    assert assumed["range"] == "Medium"
    assert Encounter(changed, HERO_AND_VILLAIN).log()[0]["text"].startswith("Villain uses")


def test_the_margin_is_wilsons(duel):
    encounter = Encounter(duel, HERO_AND_VILLAIN)
    encounter.add({("runs", ""): 10, ("wins", ""): 10})
    # With no losses, the lower end is n / (n + z²).
    assert encounter.report()["interval"] == pytest.approx([10 / 13.8415, 1], abs=1e-4)


def test_batches_do_not_matter_and_the_log_is_of_the_first_fight(duel):
    whole, parts = Encounter(duel, HERO_AND_VILLAIN), Encounter(duel, HERO_AND_VILLAIN)
    whole.play(9)
    parts.play(1)
    first, log = parts.report(), parts.log()
    parts.play(8)
    assert json.loads(json.dumps(parts.report())) == whole.report()
    assert (log[-1]["round"], "wins" in log[-1]["text"]) == (first["mean_rounds"], first["wins"])
    assert sum(" uses " in line["text"] for line in log) == first["attacks"]


def test_memory_is_let_go_as_the_fights_go_on_and_the_result_is_the_same(beta, monkeypatch):
    request = {"party": ["Hacker"], "against": [{"sheet": "Gangster", "count": 4}], "seed": 4}
    expected, times = played(beta.rulebook, request, 7), []
    monkeypatch.setattr(estimate, "_FIGHTS_REMEMBERED", 2)
    monkeypatch.setattr(estimate, "forget", lambda: times.append(forget()))
    assert played(beta.rulebook, request, 7) == expected
    assert len(times) == 3


def test_reloads_run_out_and_heat_is_counted_as_it_is_spent():
    """Nobody hits. The Hacker has 3 Reloads, and each of the GM's costs 1 Heat."""
    settings = {"rounds": 5, "dodges": 0, "heat": 2, "complication_heat": 0}
    request = {"party": ["Hacker"], "against": ["Gangster"], "settings": settings, "seed": 2}
    tough = compile_rules(
        'rule blanks { text: "Nothing hits."; on attack_declared { attack.difficulty += 50 } }',
        "infinity-beta",
    )
    report = played(tough.rulebook, request, 2)
    assert [each["mean_reloads"] for each in report["combatants"]] == [3, 2]
    assert (report["mean_heat_spent"], report["undecided"], report["rounds"]) == (2, 2, {"5": 2})
    # Each Dodge adds 1 Heat, which pays for a Reload in the next round.
    settings |= {"party.dodges": 1, "heat": 1}
    assert played(tough.rulebook, request, 1)["mean_heat_spent"] == 5


def test_someone_with_a_knife_closes_in_and_someone_with_nothing_uses_fists(duel):
    settings = PLAIN | {"first": "opposition", "closing_turns": 2, "rounds": 3}
    request = {"party": ["Sandbag"], "against": ["Hound"], "settings": settings, "seed": 1}
    encounter = Encounter(duel, request)
    assert [line["text"].split(":")[0] for line in encounter.log() if "Hound" in line["text"]][
        :3
    ] == [*["Hound closes in, to use the Knife"] * 2, "Hound uses Knife on Sandbag"]
    assert by_name(encounter.report())["Sandbag"]["weapon"] == "Unarmed Strike"
    assert "Hound must close in before using the Knife." in encounter.report()["notes"]


def test_a_launcher_is_used_until_its_grenades_are_gone(duel):
    request = {
        "party": ["Rifleman"],
        "against": ["Sandbag"],
        "weapons": {"Rifleman": "Grenade Launcher"},
        "settings": PLAIN | {"rounds": 3, "closing_turns": 9, "spend": "none", "range": "Extreme"},
        "seed": 3,
    }
    used = [line["text"] for line in Encounter(duel, request).log() if "Rifleman u" in line["text"]]
    assert ["Grenade Launcher" in text for text in used] == [True, True, False]


def test_a_weapon_is_given_by_a_combatants_name_or_by_its_sheets(beta):
    request = {
        "party": ["rifleman"],
        "against": [{"sheet": "Specialist", "count": 3}],
        "weapons": {"Long Zi Wo Specialist 2": "Sword", "Specialist": "Knife", "rifleman": "Knife"},
    }
    weapons = [each["weapon"] for each in Encounter(beta.rulebook, request).report()["combatants"]]
    assert weapons == ["Knife", "Knife", "Sword", "Knife"]


def test_a_spend_that_the_rules_refuse_is_reported(duel):
    request = HERO_AND_VILLAIN | {"settings": {"party.spend": "Widen the Blast, Penetration"}}
    (note,) = Encounter(duel, request).report()["notes"]
    assert note.startswith("Hero does without Widen the Blast:")


def test_a_scene_brings_its_heat_and_one_fighter_for_each_force(beta):
    report = played(beta.rulebook, {"party": ["Rifleman"], "scene": "Scene 1", "seed": 1}, 1)
    sizes = {name: each["count"] for name, each in by_name(report).items()}
    assert sizes == {"Rifleman": 1, "First car": 3, "Second car": 3, "Outrider": 1}
    assert report["starting_heat"] == 3
    tags = Encounter(beta.rulebook, {"party": ["Rifleman"], "scene": "tag_youre_it"}).report()
    assert [each["weapon"] for each in tags["combatants"]].count("Loader Claws") == 2
    assert len(tags["combatants"]) == 4


def test_a_saved_scene_is_played_on_from_where_it_stands(duel):
    scene = import_module(f"{duel.package}.scene").Scene()
    scene.add("Hero")
    scene.add("Villain")
    scene.start_turn("Hero")
    log = Encounter(duel, {"save": scene.to_json(), "seed": 1}).log()
    assert log[0]["text"].startswith("Villain uses")
    scene.adjust("Hero", harms=4)
    report = played(duel, {"save": json.loads(scene.to_json())}, 3)
    assert (report["losses"], report["attacks"]) == (3, 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"party": []}, "the party has nobody who can fight"),
        ({"party": "Hero"}, "`party` must be a list"),
        ({"against": ["Vilain"]}, "did you mean `Villain`"),
        ({"against": [{"sheet": "Villain", "count": 0}]}, "`count` must be at least 1"),
        ({"against": [{"sheet": "Villain", "size": 2}]}, "cannot have `size`"),
        ({"scene": "Scene 2"}, "name one of its stages"),
        ({"settings": {"party.dodge": 1}}, "did you mean `party.dodges`"),
        ({"settings": {"first": "me"}}, "`first`: expected"),
        ({"weapons": {"Heroe": "Knife"}}, "nobody called `Heroe`"),
        ({"weapons": {"Hound": "Knife"}}, "nobody called `Hound`"),
        ({"against": ["Iguana TAG"]}, "Iguana TAG takes no part: it has no crew"),
        ({"runs": 5}, "cannot have `runs`"),
    ],
)
def test_a_bad_request_is_explained(duel, change, message):
    with pytest.raises(InputError, match=message):
        Encounter(duel, HERO_AND_VILLAIN | change)


def test_the_simulator_imports_no_compiler():
    program = "import sys, rulewright_2d20.encounter; print('click' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


COMMAND = ("encounter", "infinity-beta", "--party", "Rifleman", "Hacker", "--seed", "5")


def test_a_seed_repeats_on_any_number_of_cores(monkeypatch):
    reports = []
    for spare in (0, 2):
        monkeypatch.setattr(parallel, "_spare_cores", lambda spare=spare: spare)
        reports.append(run(*COMMAND, "--against", "Gangster:2", "--runs", "24", "--json").json)
    assert reports[0] == reports[1]
    assert reports[0]["runs"] == 24


def test_the_command_states_what_it_assumes():
    against = ("--against", "Specialist:2", "--set", "cover=Light Cover", "--runs", "2", "--log")
    lines = [" ".join(line.split()) for line in run(*COMMAND, *against).stdout.splitlines()]
    for start in (
        "Long Zi Wo Specialist 2 Pistol, Light",
        "cover Light Cover Light Cover",
        "Round 1 of the first fight",
        "This is only an estimate.",
    ):
        assert any(line.startswith(start) for line in lines), start


def test_a_sweep_tries_each_size():
    report = run(*COMMAND, "--against", "Gangster:1..2", "--runs", "8", "--json").json
    assert [row["combatants"][-1]["count"] for row in report["sweep"]] == [1, 2]
    assert (report["runs"], report["even"]) == (16, None)


def test_the_command_refuses_a_pack_of_another_game():
    result = run("encounter", "infinity-drive", "--party", "A", "--against", "B")
    assert result.status == 1 and "is not a 2d20 pack" in result.stderr


def test_a_house_rule_may_remove_what_the_defaults_name():
    rules = compile_rules(
        "remove spend bonus_damage\nremove heat_source complication\nremove weapon unarmed_strike",
        "infinity-beta",
    ).rulebook
    report = Encounter(rules, {"party": ["Hacker"], "against": ["Gangster"]}).report()
    assumed = {each["name"]: each["value"] for each in report["settings"]}
    assert [assumed[n] for n in ("party.spend", "complication_heat", "unarmed")] == [None, 0, None]


def test_a_limit_that_ends_with_the_round_does_not_bar_a_weapon_for_the_whole_fight():
    once_a_round = """
        counter shots { lasts: round }
        patch weapon cannon {
          on attack_declared when (attacker.counters[shots] otherwise 0) > 0 { forbid "it is hot" }
          on attack_ended { mark shots }
        }
    """
    rules = compile_rules(DUEL + once_a_round, "infinity-beta").rulebook
    scene = import_module(f"{rules.package}.scene").Scene()
    scene.add("Hero")
    scene.add("Villain")
    miss = import_module(f"{rules.package}.procedures").attack()
    scene.play(miss, "Villain", "Hero", dice={"d20": [19, 19]})
    report = Encounter(rules, {"save": scene.to_json()}).report()
    assert (by_name(report)["Villain"]["weapon"], report["notes"]) == ("Cannon", [])
