"""All that follows from a procedure follows from a declared one."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest
from jsonschema import validate

from rulewright.project.loading import Loader
from rulewright.project.report import render_all
from rulewright.targets.python import render_package
from support import LOADER, REPOSITORY, codes, installed_plugins, odds, run, write_files
from support.games import FILES, procedure

RULES = '''
charm lucky "Lucky <b>" { on gathered { pool.dice += power } }
charm plain { power: 0; on gathered { pool.dice += power } }
define event gathered { text: "See [[lucky]]."; role hero; changes pool.dice: 0..9 "The dice." }
define procedure attempt "Try <it>" {
  text: """
    Roll, and add {lucky.power} for luck.

    A second paragraph.
    """
  input skill: 1..3 "How \\"good\\" you are."
  input charm: charm = plain
  input others: [charm]
  input class: dice = 1d6
  output best: int
  output won: bool = false
  play {
    bear others + charm as hero   # A comment.
    fire gathered { pool.dice: skill }
    let thrown = roll(pool.dice * class)
    if thrown.largest_set > 2 { again }
    report best = highest(thrown, 1).total
    for each in others { note each.name }
    if showing(thrown, 6).count > 0 { report won = true }
  }
}
test "Too skilled" { run: attempt; given: { skill: 4 }; refused: true }
ranking charms { procedure: attempt; compares: charm; measure: best
  situations: { Novice: { skill: 1 } } }
'''
QUESTION = {"skill": 2, "charm": "lucky"}


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "homebrew", FILES | {"main.rules": RULES})


@pytest.mark.parametrize(("format", "file"), [("rules", "all.rules"), ("yaml", "all.rules.yaml")])
def test_an_export_compiles_to_the_same_game(folder, tmp_path, format, file):
    text = run("export", str(folder), "--format", format).stdout
    copy = write_files(tmp_path / "copy", FILES | {file: text.encode()})
    assert codes(LOADER.load(copy)) == []
    assert (
        run("export", str(copy), "--format", "json").stdout
        == run("export", str(folder), "--format", "json").stdout
    )
    assert "1 passed" in run("test", str(copy)).stdout


def test_the_json_export_follows_its_schema(folder):
    data = json.loads(run("export", str(folder), "--format", "json").stdout)
    validate(data, json.loads((REPOSITORY / "schemas/export.schema.json").read_bytes()))
    assert data["procedures"][0]["inputs"]["skill"]["type"] == "1..3"
    assert list(data["events"][0]["changes"]) == ["pool.dice"]


def test_formatting_keeps_the_meaning_and_settles(folder):
    before = odds(LOADER.load(folder), "attempt", QUESTION)
    run("fmt", str(folder))
    assert run("fmt", "--check", str(folder)).status == 0
    assert "# A comment." in (folder / "main.rules").read_text()
    assert odds(LOADER.load(folder), "attempt", QUESTION) == before


def test_edits_give_what_a_clean_compilation_gives(folder):
    edits = [
        RULES + "charm more { }",
        RULES.replace("pool.dice: 0..9", "pool.dice: bool"),
        RULES.replace("  output won: bool = false\n", ""),
        RULES.replace("skill: 1..3", "skill: 1..4") + "# A comment.",
        RULES.replace("define event gathered", "define event other"),
        RULES,
    ]
    for text in edits:
        write_files(folder, {"main.rules": text})
        kept, clean = LOADER.load(folder), Loader().load(folder)
        assert render_all(kept.diagnostics) == render_all(clean.diagnostics)
        assert not clean.ok or render_package(kept.ruleset) == render_package(clean.ruleset)


def test_the_commands_know_it(folder):
    assert "Roll, and add 1 for luck." in run("procedures", str(folder)).stdout
    assert "at least 1; at most 3" in run("procedures", str(folder), "attempt").stdout
    trace = run("roll", str(folder), "attempt", "skill=1", "charm=lucky", "--dice", "d6=6,2").stdout
    assert "Lucky <b>: dice +1" in trace
    assert "2d6: 6, 2" in trace
    assert "4.47" in run("balance", str(folder)).stdout  # The mean of the higher of two dice.
    assert (
        "3.50" in run("balance", str(folder), "attempt", "skill=1..2", "--measure", "best").stdout
    )


def test_diff_shows_what_changed_in_it(folder, tmp_path):
    edited = RULES.replace("1..3", "1..2").replace("> 2 {", "> 1 {") + procedure("report n = 1")
    other = write_files(tmp_path / "other", FILES | {"main.rules": edited})
    said = run("diff", str(folder), str(other), "--odds").stdout
    for words in (
        "1 added, 1 changed",
        "input skill",
        "+ if thrown.largest_set > 1 {",
        "Added: P",
        "4.67",
    ):
        assert words in said


def test_the_reference_has_its_page_and_follows_edits(folder, tmp_path):
    def page(*options):
        run("build", str(folder), "-o", str(tmp_path / "out"), *options)
        return (tmp_path / "out/html/homebrew/order-of-play.html").read_text()

    html = page()
    assert "Try &lt;it&gt;" in html
    assert "<b>" not in html
    assert "31%" in html  # At least one six on two dice.
    write_files(folder, {"main.rules": RULES.replace("thrown, 6)", "thrown, 5..6)")})
    assert "56%" in page()
    assert "56%" not in page("--no-charts")


def test_a_build_does_not_warn_of_the_inputs_that_it_tries(tmp_path):
    rules = procedure("report n = roll(1d4).total", "input bonus: 0..2 = 0\noutput n: int")
    write_files(tmp_path / "game", FILES | {"main.rules": rules})
    built = run("build", str(tmp_path / "game"), "-o", str(tmp_path / "out"))
    assert "order-of-play" in {page.stem for page in (tmp_path / "out").rglob("*.md")}
    assert "warning" not in built.stderr


def test_the_generated_package_is_typed_and_plays(folder, tmp_path):
    run("build", str(folder), "-o", str(tmp_path / "out"), "--target", "python")
    program = """
        from fractions import Fraction
        from homebrew import charms, procedures
        question = procedures.attempt(skill=1, charm=charms.LUCKY, class_="1d6")
        best: int = question.roll(dice={"d6": [3, 5]}).best
        assert (best, question.odds().won[True]) == (5, Fraction(11, 36))
    """
    home = write_files(tmp_path / "out/python", {"bot.py": program})
    for words in (
        ["bot.py"],
        ["-m", "ruff", "check", "homebrew"],
        ["-m", "mypy", "--strict", "bot.py", "homebrew"],
    ):
        done = subprocess.run([sys.executable, *words], cwd=home, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_new_game_is_clean_and_passes_its_test(tmp_path):
    run("new", "game", "deep-salvage", cwd=tmp_path)
    for words in (
        ("check", "--strict"),
        ("fmt", "--check"),
        ("test",),
        ("odds", ".", "action", "skill=2"),
    ):
        assert run(*words, cwd=tmp_path / "deep-salvage").status == 0


PLUGIN = """
from rulewright.plugin import *
from rulewright.runtime import Event, Fact, Verb, types
RULEWRIGHT_API = 1
PROCEDURES = {}
def highest(a, b):
    return a * b
VERBS = tuple(Verb(name, "", types.INT) for name in ("fire", "report", "again", "bear"))
@hook
def rulewright_functions():
    return [Function("highest", "", (types.INT, types.INT), types.INT, highest)]
@hook
def rulewright_systems():
    events = [Event("play", "", ("input",), (), VERBS)]
    return [System("toy", "Toy", [], __name__, PROCEDURES, events)]
"""


def test_functions_and_verbs_of_plugins_keep_their_names(tmp_path):
    effect = "on play as input { fire 1; report highest(1, 2); again 3; bear 4 }"
    rules = f"charm c {{ power: = highest(3, 4); {effect} }}"
    files = FILES | {"pack.yaml": FILES["pack.yaml"] + "system: toy", "main.rules": rules}
    with installed_plugins(tmp_path / "site", {"toy": PLUGIN}):
        done = run(
            "export", str(write_files(tmp_path / "homebrew", files)), "--format", "json", fresh=True
        )
    assert json.loads(done.stdout)["entries"][0]["fields"]["power"] == 12


def test_the_example_game_is_clean_and_has_the_odds_of_its_rules():
    example = REPOSITORY / "docs/examples/rust-and-ruin"
    for words in (("check", "--strict"), ("fmt", "--check"), ("test",)):
        assert run(*words, str(example)).status == 0
    given = {"weapon": "Nail Driver", "tn": 10, "armour": "Pot Helmet"}
    # Three dice reach 5 with 2, 2, 2 (one way) or 2, 2, 1 (nine ways), but not through the helmet.
    critical = Fraction(3, 4) * Fraction(18, 20) * Fraction(10, 216)
    assert odds(LOADER.load(example), "attack", given)["critical"][True] == critical
