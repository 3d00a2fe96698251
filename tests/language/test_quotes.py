"""Prose that quotes other entries' values, or depends on them."""

import pytest

from support.packs import LOADER, codes, compile_ok, compile_pack, write_pack

SCHEMA = """\
properties:
  speed: {type: integer}
  drift: {type: integer}
  end: {type: integer}
  mode: {enum: [low_flying, hovering]}
  armed: {type: boolean}
  escort: {$ref: "rulewright:reference", x-kind: drone}
  frame: {type: object, properties: {plating: {type: integer}}}
  faults:
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {type: string}
"""
DRONES = """
drone gnat { speed: 2; text: "Flies {speed} zones." }
drone wasp {
  speed: 4; drift: -1; mode: low_flying; armed: true; escort: gnat
  frame: { plating: 3 }
  faults: { 1..2: "stalls"; 3..6: "spins" }
}
"""


def files(text, more=""):
    rules = f'{DRONES}{more}\ndrone probe {{\n  speed: 9; end: 7\n  text: """{text}"""\n}}\n'
    return {"main.rules": rules, "schemas/drone.schema.yaml": SCHEMA}


def shown(project):
    return project.rulebook.get("drone", "probe").text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{wasp.speed} and {speed}", "4 and 9"),
        ("{drone:wasp.speed} {homebrew::wasp.speed}", "4 4"),
        ("{+wasp.speed} {+wasp.drift} {+speed}", "+4 -1 +9"),
        ("{wasp.mode}", "low flying"),
        ("{wasp.escort} at {wasp.escort.speed}", "Gnat at 2"),
        ("{wasp.frame.plating} {wasp.faults.4}", "3 spins"),
        ("{gnat.text}", "Flies 2 zones."),
        ("{if wasp.armed}a{else}b{end}{if gnat.armed}c{else}d{end}", "ad"),
        ("{if wasp.mode == hovering}a{else if wasp.speed >= 4}b{else}c{end}.", "b."),
        ("{if wasp.escort != Gnat}a{else}{if speed < 9}b{else}c{end}d{end}", "cd"),
        ("{if drift}by {drift}{end}.", "."),
        ("- a\n{if gnat.armed}\n- b\n{end}\n- c", "- a\n- c"),
        ("{end} `{wasp.speed}` {{wasp.speed}}", "7 `{wasp.speed}` {wasp.speed}"),
    ],
)
def test_what_prose_shows(text, expected):
    project = compile_ok(files(text))
    assert (shown(project), codes(project)) == (expected, [])


def test_a_patch_changes_the_text():
    text = "{numbers.harm_threshold}, {if numbers.harm_threshold > 5}raised{else}usual{end}"
    patch = "patch core numbers { harm_threshold: 6 }"
    assert shown(compile_ok(files(text))) == "5, usual"
    assert shown(compile_ok(files(text, patch))) == "6, raised"


@pytest.mark.parametrize(
    ("text", "code", "at"),
    [
        ("{if wasp.sped}a{end}", "unknown-field", "sped"),
        ("{if speed}{drift}{end}", "empty-placeholder", "{drift}"),
        ("{if wasp.mode > 1}a{end}", "wrong-type", "wasp.mode > 1"),
        ("{if wasp.mode == hoverin}a{end}", "unknown-choice", "hoverin"),
        ("{if wsap.armed}a{else}b{end}", "unknown-reference", "wsap"),
        ("{if wasp.mode is low}a{end}", "conditional-text", "wasp.mode is low"),
        ("{if speed}a{else}b{else}c{end}", "conditional-text", "else"),
        ("{if speed}{if wasp.armed}a{end}", "conditional-text", "speed"),
        ("{probe.text}", "nested-text", "{probe.text}"),
    ],
)
def test_a_mistake_is_one_located_error(text, code, at):
    project = compile_pack(files(text))
    assert [(each.code, each.place.text) for each in project.diagnostics] == [(code, at)]
    assert not project.ok


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("see {notes.txt}", "notes"),
        ("{if you like} go on", "you like"),
        ("{+bonus}", "bonus"),
        ("{knife.blade}", "blade"),
        ("{wasp.speed.x}", "x"),
        ("{+wasp.mode}", "+wasp.mode"),
    ],
)
def test_braces_that_were_always_text_stay_text(text, at):
    project = compile_ok(files(text))
    assert shown(project) == text
    assert [(each.code, each.place.text) for each in project.diagnostics] == [("plain-braces", at)]


def test_a_quoted_value_that_is_absent_is_a_dash_and_a_warning():
    project = compile_ok(files("{gnat.drift}"))
    assert (shown(project), codes(project)) == ("—", ["empty-placeholder"])


@pytest.mark.parametrize(
    ("words", "expected", "warnings"),
    [
        ("at {speed} or {+wasp.speed}, {{so}}", "at 9 or +4, {so}", []),
        ("at {drift}", "at —", ["empty-placeholder"]),
        ("at {no_such}", "at {no_such}", ["plain-braces"]),
        ("{if armed}armed", "{if armed}armed", ["plain-braces"]),
    ],
)
def test_a_links_words_show_values_and_are_never_an_error(words, expected, warnings):
    project = compile_ok(files(f"[[wasp|{words}]]"))
    assert (shown(project), codes(project)) == (expected, warnings)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("patch drone wasp { speed: 6 }", "at 6"),
        ("remove drone wasp", "at —"),
        ("remove drone moth", "at 4"),
    ],
)
def test_a_links_words_follow_a_house_rule(tmp_path, change, expected):
    write_pack(tmp_path / "base", files("[[moth|at {wasp.speed}]]", "drone moth {}"), name="base")
    assert (
        shown(LOADER.load(write_pack(tmp_path / "house", change, requires="../base"))) == expected
    )


def test_a_house_rule_may_take_away_a_value_that_a_required_pack_quotes(tmp_path):
    write_pack(tmp_path / "base", files("Fault: {wasp.faults.4}."), name="base")
    patch = 'patch drone wasp { faults: { 1..2: "stalls" } }'
    project = LOADER.load(write_pack(tmp_path / "house", patch, requires="../base"))
    assert project.ok
    assert (shown(project), codes(project)) == ("Fault: —.", ["empty-placeholder"])
    project = LOADER.load(write_pack(tmp_path / "house", "remove drone wasp", requires="../base"))
    assert shown(project) == "Fault: —."


def test_a_pack_cannot_remove_an_entry_that_it_quotes():
    project = compile_pack(files("{sword.range}", "remove weapon sword"))
    assert "removed-but-used" in codes(project)
