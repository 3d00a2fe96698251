from fractions import Fraction

import pytest
from markdown_it import MarkdownIt

from support import run, write_pack

OLD = """
quality hot { text: "It burns all that it touches."; on damage_rolled { attack.damage += 1 } }
weapon torch { range: Reach; damage: 1+3CD; qualities: Hot, Vicious 1, Subtle 1 }
weapon lamp { range: Reach; damage: 1CD; qualities: Hot }
weapon wick { range: Reach; damage: 2CD }
"""
NEW = """
quality searing {
  formerly: hot
  text: "It burns most that it touches."
  on damage_rolled { attack.damage += 2 }
}
weapon torch { range: Reach; damage: 2+3CD; qualities: Searing, Vicious 2, Stun }
weapon lamp { range: Reach; damage: 1CD; qualities: Searing }
weapon flare "<b>*Flare*" { range: Close; damage: 3CD }
"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    brief = "patch ranking weapons { situations: { Worn: { stress: 2 } } }"
    return [write_pack(tmp_path_factory.mktemp("version"), rules + brief) for rules in (OLD, NEW)]


def test_text(versions):
    lines = run("diff", *versions).stdout.splitlines()
    assert lines[1].startswith("Entries: 1 changed, 1 renamed, 1 added, 1 removed; ")
    assert lines[2:] == [
        "",
        "Qualities",
        "  ~ Searing",
        "      renamed  hot → searing",
        "      name     Hot → Searing",
        "      text     It burns [-all-]{+most+} that it touches.",
        "      effect damage_rolled",
        "          on damage_rolled {",
        "        -   attack.damage += 1",
        "        +   attack.damage += 2",
        "          }",
        "",
        "Weapons",
        "  ~ Torch",
        "      damage     1+3CD → 2+3CD",
        "      qualities  Vicious 1 → Vicious 2, + Stun, − Subtle 1",
        "  + Added: <b>*Flare*",
        "  - Removed: Wick",
    ]


def test_json(versions):
    entries = run("diff", *versions, "--format", "json").json["entries"]
    assert [(each["change"], each["old_id"], each["id"]) for each in entries] == [
        ("renamed", "hot", "searing"),
        ("added", None, "flare"),
        ("changed", "torch", "torch"),
        ("removed", "wick", "wick"),
    ]
    assert entries[2]["changes"][0] == {
        "part": "field",
        "path": ["damage"],
        "before": {"flat": 1, "count": 3, "die": "cd"},
        "after": {"flat": 2, "count": 3, "die": "cd"},
    }


def test_a_name_stays_text_in_markdown(versions):
    html = MarkdownIt().render(run("diff", *versions, "--format", "markdown").stdout)
    assert "&lt;b&gt;*Flare*" in html
    assert '<code class="language-diff">' in html


def test_odds_show_what_a_changed_rule_does_to_an_unchanged_entry(versions):
    (odds, *_) = run("diff", *versions, "--odds", "--json").json["odds"]
    rows = {each["id"]: each for each in odds["entries"]}
    assert set(rows) == {"torch", "lamp", "flare", "wick"}
    assert Fraction(rows["lamp"]["after"]["mean"]) > Fraction(rows["lamp"]["before"]["mean"])
    assert rows["flare"]["before"] is rows["wick"]["after"] is None


def test_a_patch_shows_by_the_row_of_its_table(tmp_path):
    rules = "patch ranking weapons { given.tn: 3 }"
    result = run("diff", "infinity-beta", write_pack(tmp_path, rules), "--kind", "ranking")
    assert "given.tn  12 → 3" in result.stdout


def test_sheets_that_only_follow_a_change_are_just_named(tmp_path):
    pack = write_pack(tmp_path, "patch weapon knife { qualities += Stun }")
    assert "~ Recalculated: " in run("diff", "infinity-beta", pack).stdout
    entries = run("diff", "infinity-beta", pack, "--kind", "character", "--json").json["entries"]
    assert entries[0]["changes"][0]["path"] == ["attacks", "Knife", "qualities"]


def test_a_pack_does_not_differ_from_itself():
    assert "No entry differs." in run("diff", "infinity-beta", "infinity-beta").stdout


def test_editions_differ_in_their_rules_rather_than_their_wording():
    text = run("diff", "infinity-beta", "infinity-2018", "--odds").stdout
    assert " → " in text.partition("\nQualities\n")[2]
    assert "\n      source " not in text


def test_different_systems_have_no_odds_in_common():
    assert run("diff", "infinity-beta", "infinity-drive").status == 0
    assert run("diff", "infinity-beta", "infinity-drive", "--odds").status == 1


@pytest.mark.parametrize("number", [1, 2])
def test_a_changed_procedure_needs_a_higher_version(tmp_path, number):
    rules = "define procedure p {{ output n: int; play {{ report n = {} }} }}"
    old = write_pack(tmp_path / "old", rules.format(1))
    new = write_pack(tmp_path / "new", rules.format(number))
    assert ("version-not-raised" in run("diff", old, new).stderr) == (number == 2)
