"""Events and procedures that a pack declares."""

import json
import warnings
from fractions import Fraction

import pytest

from rulewright.rule_tests import run_test
from rulewright.runtime import InputError, InputWarning, RuleError, TooLargeError
from support import (
    LOADER,
    codes,
    compile_ok,
    compile_pack,
    manifest,
    odds,
    roll,
    run,
    write_files,
    write_pack,
)
from support.games import FILES, by_brute_force, chances, faulty_game, game, procedure

EVENT = "define event met { role hero, foe; reads it.base: int; changes it.value: 0..99 }\n"
FIRE = "fire met { it.base: 1; it.value: 10 }"
WALK = procedure(
    """if at == 0 or at == 4 { report won = at == 4 } else {
      again { at: at + (if roll(1d3).total == 1 then 1 else -1) }
    }""",
    "input at: 0..4 = 2\noutput won: bool",
    "walk",
)
PAIR = procedure(
    "let r = roll(2d4)\nreport low = lowest(r, 1).total\n"
    "if r.total > 5 { report high = highest(r, 1).total }",
    "output low: int\noutput high: int = 0",
    "pair",
)


def test_effects_combine_grant_and_suppress_by_role():
    project = game(
        EVENT
        + """
        charm plus(x: int) { text: "{x}"; on met { it.value += x * it.base } }
        charm double { on met { scale it.value by 2 } }
        charm gift { on met { grant plus(3) } }
        charm curse { on met as foe { suppress double from hero } }
    """
        + procedure(
            f"bear mine as hero; bear theirs as foe\n{FIRE}\nreport n = it.value",
            "input mine: [charm]\ninput theirs: [charm]\noutput n: int",
        )
    )
    assert chances(project) == {10: 1}
    assert chances(project, mine="Double, Plus 1, Gift") == {28: 1}
    assert chances(project, mine="Double, Plus 1", theirs="Curse, Plus 5") == {11: 1}
    with pytest.raises(InputError, match=r"`it\.value` must be in 0\.\.99"):
        chances(project, mine="Plus 90")


@pytest.mark.parametrize(("one", "other"), [("aa", "zz"), ("zz", "aa")])
def test_the_order_of_a_list_does_not_depend_on_who_adds_to_it(one, other):
    project = game(
        "define event listed { role hero; changes found: [int] }\n"
        f"charm {one} {{ on listed {{ found += 10 }} }}\n"
        f"charm {other} {{ on listed {{ found += 9; found += 2 }} }}\n"
        + procedure(
            "bear entries(charm) as hero\nfire listed { found: [50] }\nreport n = found",
            "output n: [int]",
        )
    )
    assert chances(project) == {(50, 9, 2, 10): 1}


@pytest.mark.parametrize(
    ("play", "warns"),
    [
        (f"bear all as hero\n{FIRE}", False),
        (f"repeat 2 {{\n{FIRE}\nbear all as hero\n}}", False),
        (f"bear all as foe\n{FIRE}", True),
        (f"{FIRE}\nbear all as hero", True),
        (f"bear entries(chapter) as hero\n{FIRE}", True),
    ],
)
def test_an_effect_that_is_never_borne_in_time_is_a_warning(play, warns):
    rules = EVENT + "charm c { on met { it.value += 1 } }\n" + procedure(play, "input all: [charm]")
    assert codes(faulty_game(rules)) == ["effect-never-fires"] * warns


def test_an_input_that_is_never_read_says_so():
    play = "if roll(1d2).total == 1 { again }\nreport n = 1"
    project = game(procedure(play, "input bonus: int = 0\noutput n: int"))
    with warnings.catch_warnings(action="error"):
        assert chances(project) == {1: 1}
    with pytest.warns(InputWarning, match="`bonus` changes nothing"):
        chances(project, bonus=2)


def test_what_is_borne_lasts_from_there_on_and_stays_out_of_calls():
    project = game(
        EVENT
        + "charm a { on met { it.value += 1 } }\ncharm b { on met { it.value += 2 } }\n"
        + procedure(f"{FIRE}\nreport n = it.value", name="inner")
        + procedure(
            f"{FIRE}\nlet before = it.value\nif true {{ bear entries(charm) as hero }}\n"
            f"{FIRE}\nreport n = before * 10000 + it.value * 100 + inner().n"
        )
    )
    assert chances(project) == {10_13_10: 1}


def test_another_pack_patches_and_extends_a_game(tmp_path):
    rules = (
        EVENT
        + "charm a { on met named gain { it.value += 1 } }\n"
        + procedure(f"bear entries(charm) as hero\n{FIRE}\nreport n = it.value")
    )
    write_files(
        tmp_path / "base",
        FILES | {"pack.yaml": 'format: 1\nname: base\nversion: "1.0.0"', "main.rules": rules},
    )
    more = "patch charm a { on met named gain { it.value += 5 } }\n"
    more += "charm b { on met { cap it.value at 14 } }\n"
    folder = write_pack(
        tmp_path / "more",
        more + procedure("report n = p().n * 2", name="twice"),
        requires="../base",
    )
    assert chances(LOADER.load(folder), "twice") == {28: 1}
    write_files(folder, {"main.rules": EVENT + procedure("report n = 1")})
    found = LOADER.load(folder).diagnostics
    assert [(each.code, "base" in each.related[0].place.source.path) for each in found] == [
        ("name-taken", True)
    ] * 2


def test_a_pack_cannot_use_what_only_a_later_pack_declares(tmp_path):
    write_pack(tmp_path / "base", procedure("report n = later().n"), name="base")
    folder = write_pack(
        tmp_path / "more", procedure("report n = 1", name="later"), requires="../base"
    )
    assert codes(LOADER.load(folder)) == ["unknown-function"]


def test_the_outputs_of_a_call_are_jointly_distributed():
    project = game(PAIR + procedure("let r = pair()\nreport n = r.low * 10 + r.high"))
    assert chances(project) == by_brute_force(
        lambda a, b: min(a, b) * 10 + max(a, b) * (a + b > 5), 4, 4
    )


def test_a_procedure_of_the_system_can_be_called():
    play = "let r = attack(weapon: knife, tn: 11, armour: 2, stress: 5)\n"
    play += "report n = r.hit and r.damage == 0"
    project = compile_ok(procedure(play, "output n: bool"))
    plain = odds(project, "attack", {"weapon": "knife", "tn": 11, "armour": 2, "stress": 5})
    assert chances(project)[True] == plain["damage"][0] - plain["hit"][False]


@pytest.mark.parametrize("ending", ["report n = shot.damage", "again { done: true }"])
def test_a_call_warns_of_an_unused_input_every_time(ending):
    call = "let shot = attack(weapon: knife, tn: 3, target_difficulty: 2)"
    play = f"if not done {{\n{call}\n{ending}\n}}"
    project = compile_ok(procedure(play, "input done: bool = false\noutput n: int = 0"))
    for _ in range(2):
        with pytest.warns(InputWarning, match="`target_difficulty` changes nothing"):
            chances(project)


def test_dotted_inputs_and_outputs_of_a_system():
    inputs = {
        "active.attribute": 12,
        "active.weapon": "rifle",
        "active.burst": 1,
        "active.distance": 8,
        "reactive.distance": 8,
        "reactive.attribute": 10,
        "reactive.weapon": "rifle",
    }
    written = ", ".join(f"{name}: {value}" for name, value in inputs.items())
    play = f"let r = exchange({written})\nreport n = r.active.hits * r.reactive.hits\n"
    play += "report m = r.reactive.hits"
    project = compile_ok(procedure(play, "output n: int\noutput m: int"), requires="infinity-n2")
    assert chances(project) == {0: 1}  # Only one side wins a face to face roll.
    assert chances(project, output="m") == dict(odds(project, "exchange", inputs)["reactive.hits"])


def test_a_loop_that_can_return_to_a_state_is_exact():
    project = game(WALK + procedure("let w = walk(at: 3)\nreport n = if w.won then 1 else 0"))
    # The gambler's ruin, with a loss twice as likely as a win.
    assert chances(project, "walk", "won")[True] == Fraction(2**2 - 1, 2**4 - 1)
    assert chances(project)[1] == Fraction(2**3 - 1, 2**4 - 1)
    played = roll(project, "walk", {}, {"d3": [1, 2, 1, 1]})
    assert played.outputs == {"won": True}
    assert "Again, with at 3" in map(str, played.trace)


@pytest.mark.parametrize(
    ("play", "error", "words"),
    [
        (
            "if at == 0 and roll(1d2).total == 1 { report n = 1 } else { again { at: 1 } }",
            RuleError,
            "may never end",
        ),
        (
            "if roll(1d2).total == 1 { report n = at } else { again { at: at + 1 } }",
            TooLargeError,
            "`at` seems to have no bound",
        ),
    ],
)
def test_odds_refuse_a_loop_with_its_place(play, error, words):
    project = game(procedure(play, "input at: int = 0\noutput n: int"))
    with pytest.raises(error, match=rf"`again` in `p` \(main.rules:5\).*{words}"):
        chances(project)


def test_the_trace_of_a_loop_shows_what_the_dice_decide():
    play = """let mine = roll(2d6); let theirs = roll(1d6)
        let lead = highest(mine, 1).total - theirs.total
        if lead == 0 { again }
        report n = lead * bonus"""
    project = game(procedure(play, "input bonus: int = 1\noutput n: int"))
    trace = roll(project, "p", {}, {"d6": [1, 4, 4, 5, 2, 3]}).trace
    assert [step.text for step in trace if step.text.startswith("lead")] == ["lead: 0", "lead: 2"]


def test_a_roll_gives_up_on_an_endless_loop():
    with pytest.raises(TooLargeError, match=r"main.rules:4\) has not ended.*50,000 steps"):
        roll(game(procedure("again")), "p", {}, seed=1)


def test_inputs_and_outputs_have_defaults_and_spans():
    slots = 'input x: -1..1\ninput who: charm = "Big One" "Who."\ninput d: dice = 2d6+1\n'
    slots += "input s: span = 2..\noutput n: 0..1\noutput c: charm = big\noutput all: [charm] = []"
    project = game(
        'charm big "Big One" { power: 1 }\n'
        + procedure("report n = x * who.power\nnote who.name", slots)
    )
    big = project.rulebook.get("charm", "big")
    assert roll(project, "p", {"x": 1}, {}).outputs == {"n": 1, "c": big, "all": ()}
    assert chances(project, output="c", x=0) == {big: 1}
    for given, words in [
        ({}, "needs the input `x`"),
        ({"x": 2}, "at most 1"),
        ({"x": -1}, "`n` must be in 0..1"),
    ]:
        with pytest.raises(InputError, match=words):
            chances(project, **given)


def test_loops_fire_events_for_each_item():
    project = game(
        EVENT
        + "charm a { on met { it.value += 1 } }\n"
        + procedure(
            f"for x in [1, 2] {{ if roll(1d2).total == x {{ bear a as hero }} }}\n"
            f"repeat 2 {{ {FIRE} }}\n{FIRE}\nreport n = it.value"
        )
    )
    assert chances(project) == {10: Fraction(1, 4), 11: Fraction(3, 4)}


@pytest.mark.parametrize(
    ("play", "code"),
    [
        ("", "not-reported"),
        ("if x > 1 { report n = 1 }", "not-reported"),
        ("for y in [1] { report n = 1 }", "reported-twice"),
        ("report n = 1; report n = 2", "reported-twice"),
        ("if x > 1 { report n = 1 }; again", "reported-twice"),
        ("report m = 1", "unknown-field"),
        ("report n = true", "effect-type"),
        ("again { y: 1 }", "unknown-field"),
        ("again { x: 7 }", "invalid-value"),
        ("fire met { it.base: 1 }; report n = it.value", "missing-field"),
        ("fire mat { it.base: 1 }; report n = it.base", "unknown-event"),
        (f"if x > 1 {{ {FIRE} }}; report n = it.value", "unknown-fact"),
        (f"{FIRE}; report n = it.valeu", "unknown-fact"),
        ("bear [] as villain; report n = 1", "unknown-role"),
        ("bear x as hero; report n = 1", "effect-type"),
        ("x += 1; report n = x", "read-only"),
        ("grant x; report n = 1", "unknown-verb"),
        ("report n = p(x: 1).n", "procedure-cycle"),
        ("report n = pair(1).low", "wrong-arguments"),
        ("report n = pair().lo", "unknown-member"),
        ("report n = self", "unknown-name"),
        ("report n: 1", "syntax"),
        ("again { x = 1 }", "syntax"),
    ],
)
def test_a_mistake_in_play_gets_one_error(play, code):
    assert codes(faulty_game(EVENT + PAIR + procedure(play, "input x: 0..6\noutput n: int"))) == [
        code
    ]


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("define event e { reads a: int }", "missing-field"),
        ("define event e { role r; reads a: int; changes a: int }", "duplicate-parameter"),
        ("define event e { role r; reads a: itn }\ncharm c { on e { } }", "unknown-type"),
        ("define event e { role r; reads house.rules: bool }", "name-in-use"),
        ("define event e { role r; reads a int }\ncharm c { on e { } }", "syntax"),
        (EVENT + "charm c { on met { it.base += 1 } }", "read-only"),
        (EVENT + PAIR + "charm c { on met { it.value += pair().low } }", "unknown-function"),
        (procedure("", "input x: 0..6 = 7"), "invalid-value"),
        (procedure("", "colour: red"), "unknown-field"),
        (procedure("", 'text: "[[Nothing]]"'), "unknown-reference"),
        (
            'define procedure q { output n: int }\ntest "t" { run: q; expect: { n: 1 } }\n'
            + procedure("report n = q().n"),
            "syntax",
        ),
        ("procedure q {\n  input x: int\n}", "unknown-kind"),
        ("procedure q {\n  play { }\n}", "syntax"),
        ("charm c {}\nremove charm c\n" + procedure("report n = c.power"), "removed-but-used"),
    ],
)
def test_a_mistake_in_a_definition_gets_one_error(rules, code):
    assert codes(faulty_game(rules)) == [code]


def test_a_procedure_cannot_fire_an_event_of_the_system():
    assert codes(compile_pack(procedure("fire soak {}", ""))) == ["unknown-event"]


@pytest.mark.parametrize(
    ("given", "outcome"),
    [
        ("x: 7", []),
        ("x: 0", []),
        ("x: 1 }; dice: { d6: 1", ["test-failed"]),
        ("x: 1", ["test-stopped"]),
    ],
)
def test_a_test_can_expect_a_refusal(given, outcome):
    rules = procedure(
        'if x == 0 { forbid "no" }\nreport n = roll(1d6).total', "input x: 0..6\noutput n: int"
    )
    project = game(f'{rules}test "t" {{ run: p; given: {{ {given} }}; refused: true }}')
    [test] = project.ruleset.tests
    assert [each.code for each in run_test(project.ruleset, project.rulebook, test)] == outcome


def given(*words):
    outputs = json.loads(run("odds", *words, "--json").stdout)["outputs"]
    return {name: {v: Fraction(p) for v, p in each.items()} for name, each in outputs.items()}


def test_odds_under_a_condition(tmp_path):
    folder = str(write_files(tmp_path / "homebrew", FILES | {"main.rules": PAIR}))
    # A lowest die of 2 is (2, 2), or a 2 with a 3 or a 4 in either order.
    assert given(folder, "pair", "--given", "low=2") == {
        "high": {"0": Fraction(3, 5), "4": Fraction(2, 5)}
    }
    assert given(folder, "pair", "--given", "low=2", "--given", "high=4") == {}
    assert "never happens" in run("odds", folder, "pair", "--given", "low=5").stderr
    assert "did you mean `low`" in run("odds", folder, "pair", "--given", "lo=1").stderr


def test_damage_on_a_hit():
    question = ("infinity-beta", "attack", "weapon=Knife", "tn=11", "stress=5")
    always, on_a_hit = given(*question), given(*question, "--given", "hit=true")
    for damage in set(on_a_hit["damage"]) - {"0"}:
        assert on_a_hit["damage"][damage] * always["hit"]["true"] == always["damage"][damage]


def test_new_words_keep_their_old_meanings():
    words = ("define", "event", "procedure", "play", "input", "fire", "report", "role")
    schemas = {
        f"schemas/{word}.schema.yaml": "properties: {input: {type: integer}, play: {type: integer}}"
        for word in words
    }
    rules = """
        define event { input: 1 }
        define procedure "Named" extends event { play: 2 }
        define input extends event { }
        event define { input: 3 }
        procedure play { }
        quality highest(x: int) { text: "{x}"; on damage_rolled { attack.damage += x } }
        quality again {
          text: "…"
          on attack_declared {
            let fire = 1; let report = 2; let lowest = 3
            grant highest(fire + report + lowest)
          }
          on damage_rolled { let tray = highest(roll(1d2), 1).total; attack.damage += tray * 0 }
        }
        weapon plain extends knife { }
        weapon sharp extends knife { qualities += Again }
    """
    project = compile_ok({"pack.yaml": manifest(), **schemas, "main.rules": rules})
    assert [(e.id, e.input, e.play) for e in project.rulebook.all("define")] == [
        ("event", 1, None),
        ("input", 1, None),
        ("procedure", 1, 2),
    ]
    plain, sharp = (
        odds(project, "attack", {"weapon": w, "tn": 12, "stress": 9}) for w in ("plain", "sharp")
    )
    assert sharp["damage"].mean() - plain["damage"].mean() == 6 * plain["hit"][True]
