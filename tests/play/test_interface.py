"""The JSON interface, and choosing spends with the dice in view."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from rulewright.runtime.interface import Interface
from support import bundled, compile_ok, run

SHOT = {"call": "play", "procedure": "attack", "actor": "Ana", "other": "Foe", "decide": True}
TYPED = {"real_dice": True, "seed": 1}


def interface_of(project):
    interface = Interface(project.rulebook.package)
    return lambda **request: json.loads(interface.answer_json(json.dumps(request)))


@pytest.fixture(scope="module")
def ask():
    return interface_of(bundled("infinity-beta"))


@pytest.fixture(scope="module")
def fight(ask):
    """Makes calls on a scene in which the Rifleman, of TN 16 and Focus 2, faces a specialist."""
    save = ask(do="scene", call="add", sheet="Rifleman", name="Ana")["save"]
    save = ask(do="scene", call="add", sheet="Long Zi Wo Specialist", name="Foe", save=save)["save"]
    return lambda **request: ask(**{"do": "scene", "save": save} | request)


def test_odds_are_exact_and_in_order(ask):
    answer = ask(do="odds", procedure="skill_test", inputs={"tn": "12", "difficulty": 0})
    one = Fraction(12, 20)
    chances = [(1 - one) ** 2, 2 * one * (1 - one), one**2]
    momentum = answer["outputs"]["momentum"]
    assert [(r["value"], Fraction(r["chance"])) for r in momentum["values"]] == [
        *enumerate(chances)
    ]
    assert (momentum["mean"], momentum["values"][1]["at_least"]) == ("6/5", "21/25")
    assert "damage" in answer["at_default"] and "momentum" not in answer["at_default"]


def test_odds_under_a_condition(ask):
    answer = ask(do="odds", procedure="skill_test", inputs={"tn": 10}, given={"success": True})
    assert [row["chance"] for row in answer["outputs"]["momentum"]["values"]] == ["2/3", "1/3"]


def test_a_roll_is_the_same_as_on_the_command_line(ask):
    answer = ask(do="roll", procedure="attack", inputs={"weapon": "Machete", "tn": 15}, seed=3)
    printed = run(
        "roll", "infinity-beta", "attack", "weapon=Machete", "tn=15", "--seed=3", "--json"
    )
    assert all(answer[key] == printed.json[key] for key in ("outputs", "trace", "seed"))


def test_real_dice_are_asked_for_one_throw_at_a_time(ask):
    question = {"do": "roll", "procedure": "attack", "inputs": {"weapon": "Combi Rifle", "tn": 13}}
    first = ask(**question, **TYPED)["prompt"]
    assert (first["for"], first["count"], first["die"]) == ("dice", 2, "d20")
    paused = ask(**question, **TYPED, answers=[[4, 18]])
    assert "1 success: passed" in paused["trace"][-1]["text"]
    missed = ask(**question, **TYPED, answers=[[14, 20]])
    assert (missed["outputs"]["hit"], missed["outputs"]["complications"]) == (False, 1)
    assert [face["worth"] for face in missed["throws"][0]["faces"]] == [14, 20]


@pytest.mark.parametrize(
    ("request_", "kind", "words"),
    [
        ({"do": "odd"}, "request", "did you mean `odds`?"),
        ({"do": ["odds"]}, "request", "`do` must be"),
        ({"do": "odds"}, "request", "needs `procedure`"),
        ({"do": "odds", "procedure": "attack", "input": {}}, "request", "did you mean `inputs`?"),
        ({"do": "odds", "procedure": "atack"}, "input", "did you mean `attack`?"),
        ({"do": "odds", "procedure": "attack", "inputs": {"wepon": "x"}}, "input", "`weapon`?"),
        ({"do": "odds", "procedure": "attack", "inputs": {"tn": [{}]}}, "input", "whole number"),
        ({"do": "roll", "procedure": "fall", "seed": "7"}, "request", "`seed` must be a whole"),
        ({"do": "roll", "procedure": "fall", "answers": [[1]]}, "request", "need a `seed`"),
        ({"do": "roll", "procedure": "fall", "seed": 1, "answers": [1]}, "input", "more answers"),
        ({"do": "roll", "procedure": "fall", **TYPED, "answers": ["x"]}, "input", "needs a list"),
        ({"do": "scene", "call": "show", "save": "{"}, "input", "the save is not JSON"),
        ({"do": "scene", "call": "show", "save": '{"format": 2}'}, "input", "in format 2"),
        ({"do": "scene", "call": "show", "save": "[]"}, "input", "the save must be an object"),
        ({"do": "scene", "call": "add", "sheet": "Hacker", "gear": 1}, "request", "must be a list"),
        ({"do": "scene", "call": "to_json"}, "request", "`call` must be"),
    ],
)
def test_a_bad_request_is_explained(ask, request_, kind, words):
    error = ask(**request_)["error"]
    assert error["kind"] == kind
    assert words in f"{error['message']} {error['hint']}"


@pytest.mark.parametrize("text", ["", "[]", b"\xff", "[" * 100_000, '{"do": 1' + "0" * 5000 + "}"])
def test_what_is_not_a_request_is_refused(text):
    answer = Interface(bundled("infinity-drive").rulebook.package).answer_json(text)
    assert json.loads(answer)["error"]["kind"] == "request"


def test_a_warning_comes_with_every_answer(ask):
    for _ in range(2):
        answer = ask(do="odds", procedure="skill_test", inputs={"tn": 9, "from_pool": 1})
        assert [each["hint"] for each in answer["warnings"]] == ["give `spend`"]


def test_each_thread_gets_its_own_warnings(ask):
    def count_warnings(from_pool):
        inputs = {"tn": 9, "from_pool": from_pool}
        return len(ask(do="odds", procedure="skill_test", inputs=inputs)["warnings"])

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(count_warnings, [0, 1] * 30)) == [0, 1] * 30
    finally:
        sys.setswitchinterval(usual)


def test_a_declared_game_is_described_and_keeps_no_scenes():
    rules = "define procedure flip { input need: 1..6; output won: bool\n"
    ask = interface_of(compile_ok(rules + "play { report won = need < 3 } }", requires=""))
    (flip,) = ask(do="describe")["procedures"]
    (need,) = flip["inputs"]
    assert (need["type"], need["required"], need["maximum"]) == ({"is": "int"}, True, 6)
    assert "keeps no scenes" in ask(do="scene", call="show")["error"]["message"]


@pytest.mark.parametrize("attacker", ["Rifleman", "Hacker", "Long Zi Wo Gangster"])
def test_the_figures_that_sheets_supply_are_those_that_are_used(ask, attacker):
    sheets = {"attacker": attacker, "target": "Paramedic"}
    answer = ask(do="odds", procedure="attack", inputs=sheets)
    assert {"weapon", "tn", "focus", "armour", "stress"} <= answer["supplied"].keys()
    typed = ask(do="odds", procedure="attack", inputs=sheets | answer["supplied"])
    assert (typed["outputs"], typed["supplied"]) == (answer["outputs"], {})


def until_prompt(fight, wanted, answers, **more):
    """Answers each throw as `answers` says for its purpose, up to the first other prompt."""
    given = []
    while (answer := fight(**SHOT, **TYPED, **more, answers=given)).get("prompt"):
        prompt = answer["prompt"]
        key = prompt.get("purpose", prompt["for"])
        if not answers.get(key):
            assert prompt["for"] == wanted, prompt
            return prompt
        given.append(answers[key].pop(0))
    assert wanted is None, answer
    return answer


def hit(**more):
    """One spare success and Expert 1 make 2 Momentum. The dice show 1, 2, an Effect and blanks."""
    return {"test": [[9, 10]], "location": [[10]], "damage": [[1, 2, 6, 3, 3, 4]], **more}


def test_spends_are_offered_once_the_damage_dice_are_seen(fight):
    prompt = until_prompt(fight, "spends", hit())
    assert (prompt["momentum"], prompt["damage"], prompt["effects"]) == (2, 1 + 3, 1)
    costs = {offer["spend"]["id"]: offer["cost"] for offer in prompt["offers"]}
    assert (costs["bonus_damage"], costs["called_shot"]) == (1, 2)
    assert "grab" not in costs


def test_a_chosen_spend_is_paid_for_and_the_rest_is_kept(fight):
    plain = until_prompt(fight, None, hit(spends=[{}], reroll=[[]]))
    bought = until_prompt(fight, None, hit(spends=[{"Bonus Damage": 1}], reroll=[[]]))
    assert bought["outputs"]["damage"] == plain["outputs"]["damage"] + 1
    assert (bought["outputs"]["spends"], bought["outputs"]["spent"]) == (["bonus_damage"], 1)
    assert [each["scene"]["combatants"][0]["momentum"] for each in (plain, bought)] == [2, 1]


def test_after_a_reroll_the_other_spends_are_chosen_again(fight):
    def rerolling():
        first = {"re_roll_damage": 1, "bonus_damage": 1}
        return hit(spends=[first], reroll=[[0, 1, 2]], **{"second damage": [[2, 2, 2]]})

    prompt = until_prompt(fight, "spends", rerolling())
    planned = {each["spend"]["id"]: each["planned"] for each in prompt["offers"]}
    assert (prompt["momentum"], prompt["damage"], planned["bonus_damage"]) == (1, 4 + 6, 1)
    assert "re_roll_damage" not in planned
    answers = rerolling()
    answers["spends"].append({"penetration": 1})
    spends = until_prompt(fight, None, answers)["outputs"]["spends"]
    assert spends == ["re_roll_damage", "penetration"]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"spends": [{"bonus_damage": 3}]}, "cost 3 Momentum, and there is 2"),
        ({"spends": [{"called_shot": 2}]}, "from 0 to 1 times"),
        ({"spends": [{"bonus_damage": -1}]}, "from 0 to"),
        ({"spends": [{"grab": 1}]}, "not on offer"),
        ({"spends": [["bonus_damage"]]}, "as a table"),
        ({"spends": [{"re_roll_damage": 1}], "reroll": [[0, 0]]}, "different numbers"),
        ({"spends": [{"re_roll_damage": 1}], "reroll": [[6]]}, "from 0 to 5"),
    ],
)
def test_a_choice_that_the_rules_do_not_allow_is_refused(fight, answers, words):
    answers = {key: list(value) for key, value in answers.items()}
    assert words in until_prompt(fight, None, hit(**answers))["error"]["message"]


def test_spends_take_from_the_pool_last(fight):
    save = fight(call="set", momentum=3)["save"]
    answers = hit(spends=[{"bonus_damage": 3}], reroll=[[]])
    after = until_prompt(fight, None, answers, save=save, inputs={"from_pool": 3})
    assert (after["scene"]["momentum"], after["scene"]["combatants"][0]["momentum"]) == (2, 0)


def test_spends_follow_a_skill_test_too(fight):
    test = {**SHOT, **TYPED, "procedure": "skill_test", "other": None, "inputs": {"tn": 10}}
    offers = fight(**test, answers=[[5, 6]])["prompt"]["offers"]
    assert "bonus_damage" not in [each["spend"]["id"] for each in offers]
    ana = fight(**test, answers=[[5, 6], {"change_stance": 1}])["scene"]["combatants"][0]
    assert [each["condition"]["id"] for each in ana["conditions"]] == ["prone"]


def test_the_gm_can_overrule_a_squad_and_its_leader(fight):
    squad = {"sheet": "Gangster", "name": "Gang", "count": 3, "leader": "Long Zi Wo Specialist"}
    save = fight(call="add", **squad)["save"]
    save = fight(call="adjust", name="Gang", members=2, momentum=4, acted=True, save=save)["save"]
    scene = fight(call="adjust", name="Gang", leader=True, stress=1, save=save)["scene"]
    gang = scene["combatants"][2]
    assert (gang["members"], gang["momentum"], scene["acted"]) == (2, 4, ["Gang"])
    assert {t["track"]["id"]: t["stress"] for t in gang["leader"]["tracks"]}["vigour"] == 1
    assert "cannot form a mob" in fight(call="adjust", name="Ana", members=2)["error"]["message"]
