"""What effects compute. Every blade here rolls a d6 that is scripted to show 4."""

import pytest

from duel_game import compile_rules, sound
from rulewright.runtime import RuleError, TooLargeError
from support import codes, compile_ok, compile_pack, odds, roll

SUPPORTING = """
trait keen(x: int) { text: "{x}"; cost: 2; on struck { blow.hurt += x } }
trait dull { cost: 5 }
blade stick { dice: 1d6; weight: 0.5; luck: { 1..2: 10; 3..6: 20 }; skill: { dull: 7 } }
"""


def strike(rules, traits="subject", dice=(4,), **given):
    project = sound(
        compile_rules(f"{SUPPORTING}\n{rules}\nblade b {{ dice: 1d6; traits: {traits} }}")
    )
    return roll(project, "strike", {"blade": "b", **given}, {"d6": dice}).outputs


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - (4 - 1)", 7),
        ("-(1 + 2)", -3),
        ("7 / 2 rounded up", 4),
        ("7 / 2 rounded down", 3),
        ("-7 / 2 rounded down", -4),
        ("10 - 7 / 2 rounded up", 7),
        ("10 - (7 / 2 rounded up)", 6),
        ("1 / 3 + 2 / 3 rounded down", 1),
        ("12 / (2 * 3) rounded up", 2),
        ("2.5 * 9 rounded up", 23),
        ("(stick.weight otherwise 0) * 3 rounded down", 1),
        ("min(3, roll.total, 9) + max(1, 2) + abs(-5)", 10),
        ("max([1, 8, 3])", 8),
        ("(first([7, 8]) otherwise 0) + (first(stick.traits).cost otherwise 1)", 8),
        ("sum(rating([keen(2), dull], t) for t in [keen(9), dull])", 2),
        ("sum(n * n for n in [1, 2, 3] if n != 2)", 10),
        ("count(flatten([[1, 2], [3]]) + [4])", 4),
        ("if roll.total in 3..5 then 1 else 0", 1),
        ("if not (roll.total > 3 and roll.total < 4 or false) then 1 else 0", 1),
        ("if (1 < 2) == (2 < 1) then 1 else 0", 0),
        ("if all(t.cost == 5 for t in [dull]) and exists(stick.weight) then 1 else 0", 1),
        ("if blow.style == cut and blow.style in [cut, thrust] then 1 else 0", 1),
        ("stick.luck[roll.total]", 20),
        ("(stick.skill[dull] otherwise 0) + (stick.skill[keen] otherwise 100)", 107),
        ("stick.size.length otherwise 9", 9),
        ("((1 + 2) * 2d6 + 1).count + (2d6 - 3).flat", 3),
        ("cost + (trait.dull.cost otherwise 0)", 8),
        ("count(t for t in [keen(2), dull] if t == trait.keen)", 1),
        ("count(t for t in [keen(2), dull] if trait.keen == t)", 1),
        ("count(t for t in [keen(2), dull] if t in [keen, dull])", 2),
        ("count(t for t in [keen(2), dull] if t in [keen(3)])", 0),
        ("if first([keen(2)]) in [keen] and [keen(2)] has first([keen]) then 1 else 0", 1),
        ("if first(stick.traits) in [keen] then 1 else 0", 0),
        ("triangle(roll.total)", 10),
        ("if dare(3) then 1 else 0", 1),
        ("if dare(3, most: 2) then 1 else 0", 0),
    ],
)
def test_expression(expression, value):
    assert (
        strike(f"trait subject {{ cost: 3; on struck {{ blow.hurt = {expression} }} }}")["hurt"]
        == value
    )


def test_changes_combine_as_set_add_scale_cap_whatever_their_order():
    rules = """
    trait a { on struck { cap blow.hurt at 100; scale blow.hurt by 1/2 rounded up } }
    trait c { on struck { blow.hurt += 3; scale blow.hurt by 3 } }
    trait d { on struck { blow.hurt = 10 } }
    trait e { on struck { cap blow.hurt at 15 } }
    """
    assert strike(rules, "a, c, d")["hurt"] == strike(rules, "d, c, a")["hurt"] == 20
    assert strike(rules, "e, a, c, d")["hurt"] == 15


@pytest.mark.parametrize(
    ("most", "said"), [(4, ["B: hurt +1", "B: hurt at most 4"]), (5, ["B: hurt +1"])]
)
def test_a_trace_names_a_cap_only_where_it_makes_a_difference(most, said):
    rules = f"blade b {{ dice: 1d6; on struck {{ cap blow.hurt at {most}; blow.hurt += 1 }} }}"
    played = roll(sound(compile_rules(rules)), "strike", {"blade": "b"}, {"d6": [4]})
    assert [str(step) for step in played.trace if step.rule] == said


def test_scales_round_once():
    rules = """
    trait a { on struck { scale blow.hurt by 1/3 rounded down } }
    trait c { on struck { scale blow.hurt by 3/2 rounded down } }
    """
    assert strike(rules, "a, c")["hurt"] == 2


def test_every_effect_reads_the_state_from_before_the_event():
    rules = "trait subject { on struck { blow.hurt += blow.hurt } }"
    assert strike(rules, "subject, keen 1")["hurt"] == 9


def test_two_different_sets_are_an_error_that_names_both():
    rules = "trait a { on struck { blow.hurt = 1 } }\ntrait c { on struck { blow.hurt = 2 } }"
    with pytest.raises(RuleError, match=r"A sets `blow.hurt` to 1, but C sets it to 2"):
        strike(rules, "a, c")


def test_grants_chain_and_ratings_add_before_any_effect_runs():
    rules = """
    trait a { on ready { grant c(2) } }
    trait c(x: int) { text: "{x}"; on ready { grant keen(x * x) } }
    """
    assert strike(rules, "a, c 1, keen 1")["hurt"] == 4 + 3 * 3 + 1


def test_a_suppressed_rule_grants_nothing():
    rules = """
    trait subject { on ready { grant keen(5) } }
    trait ward { on ready as foe { suppress subject from opponent } }
    """
    assert strike(rules, **{"foe.traits": "ward"})["hurt"] == 4


def test_a_granting_effect_sees_what_others_grant_but_not_its_own_result():
    rules = """
    trait a { on ready { grant keen(2) } }
    trait doubled { on ready { grant keen(rating(bearer, keen)) } }
    trait fallback { on ready when not (bearer has keen) { grant keen(7) } }
    """
    assert strike(rules, "doubled, a, keen 1")["hurt"] == 4 + 2 * 3
    assert [strike(rules, each)["hurt"] for each in ("fallback", "fallback, a")] == [11, 6]


def test_odds_notice_what_a_granted_rule_reads():
    rules = """
    trait wary { on ready { foe.guard += foe.guard } }
    blade b { dice: 1d1; on ready { grant wary } }
    """
    project = sound(compile_rules(rules))
    answers = [odds(project, "strike", {"blade": "b", "foe.guard": n})["hurt"] for n in (1, 2, 1)]
    assert [answer.mean() for answer in answers] == [-1, -3, -1]


def test_an_effect_fires_only_in_its_role():
    assert strike("trait subject {}", **{"foe.traits": "Keen 3"})["hurt"] == 4


def test_a_list_of_rules_can_be_an_argument():
    rules = 'trait gift(gains: [trait]) { text: "{gains}"; on ready { grant gains } }'
    assert strike(rules, "Gift (Keen 1, Keen 2, Dull)")["hurt"] == 7


def test_has_and_rating_see_granted_rules():
    rules = """
    trait a { on ready { grant keen(2) } }
    trait subject {
      on struck when bearer has keen and not (foe has keen) and not (striker has keen(9)) {
        blow.hurt += 10 * rating(striker, keen)
      }
    }
    """
    assert strike(rules, "a, subject")["hurt"] == 26


def test_statements():
    rules = """
    trait subject {
      on ready { blow.dice += 1d6; foe.guard -= 1 }
      on struck {
        let bonus = roll(1d6 + 1)
        repeat bonus.total { for n in [1, 2] { blow.hurt += n } }
        if roll.total > 9 { blow.hurt += 100 } else if roll.total > 5 {
          blow.style = thrust
          mark keen(roll.total) to foe for 2 turns
        } else { note "weak" }
      }
    }
    """
    outputs = strike(rules, dice=(4, 2, 3), **{"foe.guard": 3})
    assert (outputs["hurt"], outputs["style"]) == (6 + 4 * 3 - 2, "thrust")
    assert [str(mark) for mark in outputs["foe.marks"]] == ["Keen 6"]


def test_a_roll_inside_an_effect_has_exact_odds():
    rules = "blade b { dice: 1d2; on struck when roll.total == 2 { blow.hurt += roll(1d2).total } }"
    hurt = odds(sound(compile_rules(rules)), "strike", {"blade": "b"})["hurt"]
    assert {value: str(chance) for value, chance in hurt.items()} == {1: "1/2", 3: "1/4", 4: "1/4"}


def test_python_words_are_ordinary_names():
    rules = """
    trait subject(class: int, traits: int) {
      text: "{class} {traits}"
      on struck { let len = class; let roll_total = 1
        blow.hurt += len + traits + roll_total + roll.total }
    }
    """
    assert strike(rules, "Subject (1, 2)")["hurt"] == 12


@pytest.mark.parametrize(
    "body",
    [
        "repeat roll.total * 100 { blow.hurt += 1 }",
        "repeat 100 { repeat 100 { repeat 100 { let x = 1 } } }",
        "let a = 999999999; let c = a * a; let d = c * c; blow.hurt += d",
        "blow.hurt += roll(roll.total * 100d6).total",
    ],
)
def test_runaway_effects_are_stopped(body):
    with pytest.raises(TooLargeError):
        strike(f"trait subject {{ on struck {{ {body} }} }}")


def test_a_plugin_function_must_return_what_it_declares(monkeypatch):
    monkeypatch.setattr("duel_game.engine.triangle.__code__", (lambda n: n / 2).__code__)
    with pytest.raises(RuleError, match=r"triangle` returned 1\.5"):
        strike("trait subject { on struck { blow.hurt += triangle(3) } }")


def test_dividing_by_zero_names_the_rule():
    with pytest.raises(RuleError, match="Subject divides by zero"):
        strike("trait subject { on struck { blow.hurt += 1 / foe.guard rounded up } }")


@pytest.mark.parametrize(
    ("effect", "code"),
    [
        ("on strike { }", "unknown-event"),
        ("on struck as friend { }", "unknown-role"),
        ("on struck { blow.hurts += 1 }", "unknown-fact"),
        ("on ready { foe.guard += roll.total }", "unknown-fact"),
        ("on struck { foe.guard += 1 }", "read-only"),
        ("on struck { blow.hurt += true }", "effect-type"),
        ("on struck { blow.hurt += 1 / 2 }", "effect-type"),
        ("on struck { blow.hurt += 2d6 }", "effect-type"),
        ("on struck { scale blow.hurt by 1/2 }", "effect-type"),
        ("on struck { blow.style += 1 }", "effect-type"),
        ("on struck when 3 has keen { }", "effect-type"),
        ("on struck when roll.total == dull { }", "effect-type"),
        ("on struck when blow.style == slash { }", "unknown-name"),
        ("on struck { blow.hurt += y * y + 1 / y rounded up }", "unknown-name"),
        ("on struck { if true { let n = 1 }; blow.hurt += n }", "unknown-name"),
        ("on struck { blow.hurt += cost }", "may-be-absent"),
        ("on struck { blow.hurt += stick.wait }", "unknown-member"),
        ("on struck { grant dull }", "unknown-verb"),
        ("on ready { grant keen }", "missing-rating"),
        ("on ready { grant dull(1) }", "surplus-rating"),
        ("on ready { grant keen(roll(1d6).total) }", "misplaced-request"),
        ("on struck when dare(1) { }", "misplaced-request"),
        ("on struck { mark dull }", "misworded-verb"),
        ("on struck { mark stick to foe }", "unknown-reference"),
        ("on struck { mark dull to foe for 1 week }", "effect-type"),
        ("on struck { blow.hurt += triangle(1, 2) }", "wrong-arguments"),
        ("on struck { blow.hurt += twice(2) }", "unknown-function"),
        ("on ready { grant kean(2) }", "unknown-reference"),
        ("on ready { grant subject }", "grant-cycle"),
    ],
)
def test_one_mistake_gives_one_sort_of_error(effect, code):
    assert set(codes(compile_rules(f"{SUPPORTING}\ntrait subject {{ {effect} }}"))) == {code}


def test_dice_can_be_added_to_a_count_of_dice():
    rules = "patch weapon knife {{ on attack_declared {{ attack.dice += {} }} }}"
    given, dice = {"weapon": "Knife", "tn": 12}, {"d20": [4, 18, 10], "CD": [1] * 5}
    assert roll(compile_ok(rules.format("2CD")), "attack", given, dice).outputs["damage"] == 1 + 5
    assert codes(compile_pack(rules.format("1d20"))) == ["effect-type"]
    with pytest.raises(RuleError, match="cannot be added"):
        roll(compile_ok(rules.format("1 + 2CD")), "attack", given, dice)


def test_conditions_may_nest_as_deep_as_the_parser_allows():
    body = "if true { " * 28 + "blow.hurt += 1" + " }" * 28
    assert strike(f"trait subject {{ on struck {{ {body} }} }}")["hurt"] == 5


@pytest.mark.parametrize(
    ("expression", "marked"),
    [
        ("if true then 7 / 2 else 0", "7 / 2"),
        ("if true then 1d6 else 0", "1d6"),
        ("if roll.total in [3..5, 6] then 1 else 0", "3..5"),
    ],
)
def test_every_branch_and_item_must_have_the_wanted_type(expression, marked):
    effect = f"trait subject {{ on struck {{ blow.hurt = {expression} }} }}"
    play = f"let roll = roll(1d6); report n = {expression}"
    procedure = f"define procedure p {{ output n: int; play {{ {play} }} }}"
    for rules, severity in ((effect, "warning"), (procedure, "error")):
        said = [(d.severity, d.code, d.place.text) for d in compile_rules(rules).diagnostics]
        assert said == [(severity, "effect-type", marked)]


def test_a_condition_can_choose_between_words():
    rules = "trait subject { on struck { blow.style = if roll.total > 3 then thrust else cut } }"
    assert [strike(rules, dice=[face])["style"] for face in (3, 4)] == ["cut", "thrust"]


@pytest.mark.parametrize(
    ("type", "expression", "value"),
    [
        ("[int]", "(if true then 1 else 2) + 3", (4,)),
        ("[int]", "(if true then [1] else 2) + 3", (1, 3)),
        ("int", "showing(roll(1d6), (if true then 1 else 2) + (if true then 3 else 4)).count", 1),
    ],
)
def test_numbers_add_even_where_a_list_is_wanted(type, expression, value):
    rules = f"define procedure p {{ output n: {type}; play {{ report n = {expression} }} }}"
    dice = {"d6": [4]} if "roll" in expression else {}
    assert roll(sound(compile_rules(rules)), "p", {}, dice).outputs["n"] == value


def test_a_parameter_may_have_the_name_of_a_role_or_be_called_self():
    rules = """
    trait subject(foe: [trait], self: int) {
      text: "{foe} {self}"
      cost: 100
      on struck { for each in foe { blow.hurt += self + cost } }
    }
    """
    assert strike(rules, "Subject ([Dull, Keen 1], 10)")["hurt"] == 4 + 2 * 110


def test_a_report_that_never_runs_does_not_hide_that_an_output_is_missing():
    play = 'if n > 0 { forbid "no"; report a = 1 }'
    rules = f"define procedure p {{ input n: int; output a: int; play {{ {play} }} }}"
    assert codes(compile_rules(rules)) == ["not-reported", "unreachable"]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("on struck when roll.total in -1..-3 { blow.hurt += 1 }", ["backwards-span"]),
        ("on struck { scale blow.hurt by (roll.total / 3 rounded up) }", ["rounded-factor"]),
        ("on struck { scale blow.hurt by (roll.total / 3) rounded up }", []),
        ("size: = { length: 1; length: 2 }", ["duplicate-field"]),
    ],
)
def test_code_that_cannot_mean_what_it_seems_to_gets_a_warning(member, expected):
    assert codes(sound(compile_rules(f"blade b {{ dice: 1d6; {member} }}"))) == expected


def test_a_row_without_a_rating_serves_every_rating():
    total = "sum(c.skill[t] otherwise 1000 for t in [keen(1), keen(2), dull] if c.skill has t)"
    rules = f"""
    blade c {{ dice: 1d6; skill: {{ Keen: 1; Keen 2: 20 }} }}
    trait subject {{
      cost: = {total}
      on struck {{ blow.hurt = 100 * (cost otherwise 0) + {total} }}
    }}
    """
    assert strike(rules)["hurt"] == 100 * 21 + 21
