import csv
import io
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from support import run, write_pack


def balance(*words):
    return run("balance", "infinity-beta", *words)


def test_cells_are_exact():
    cells = balance("skill_test", "tn=5..6", "d20s=1,2", "--json").json["cells"]
    chances = {(c["inputs"]["tn"], c["inputs"]["d20s"]): c["values"]["success"] for c in cells}
    # One success is needed, and each d20 gives one at or under the target number.
    assert chances == {
        (tn, dice): str(1 - Fraction(20 - tn, 20) ** dice) for tn in (5, 6) for dice in (1, 2)
    }


def test_the_pack_supplies_the_procedure_and_missing_inputs_and_says_so():
    result = balance("weapon=all", "armour=0..1")
    assert result.status == 0
    assert (
        "Assuming `attack tn=12 stress=8 braced=true`, from the ranking `weapons`" in result.stderr
    )
    assert "weapon \\ armour" in result.stdout
    assert len([line for line in result.stdout.splitlines() if "." in line[-4:]]) >= 28


def test_with_a_procedure_named_a_cell_is_what_odds_gives():
    given = ["weapon=Pistol, Light", "tn=9", "stress=4"]
    result = balance("attack", *given, "armour=1..2", "--json")
    damage = run("odds", "infinity-beta", "attack", *given, "armour=2", "--json").json["outputs"]
    mean = sum(int(value) * Fraction(chance) for value, chance in damage["damage"].items())
    assert result.json["cells"][1]["values"]["damage"] == str(mean)
    assert result.stderr == ""


def test_names_may_be_listed_quoted_or_repeated():
    words = ('weapon=Knife,"Pistol, Light"', "weapon=Pistol, Heavy", "--format", "csv")
    rows = csv.DictReader(io.StringIO(balance(*words).stdout))
    assert [row["weapon"] for row in rows] == ["Knife", "Pistol, Light", "Pistol, Heavy"]


def test_the_chance_of_some_values_in_another_system():
    words = ("characteristic=3..4", "--measure", "total=2..4", "--measure", "success")
    result = run("balance", "infinity-drive", "characteristic_test", *words, "--format", "csv")
    # Of the 36 rolls of 2d6, six come to at most 4 and three to at most 3.
    assert result.stdout.splitlines() == [
        "characteristic,total=2..4,success",
        "3,0.1666666667,0.0833333333",
        "4,0.1666666667,0.1666666667",
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["weapon=all", "armour=0..999", "tn=1..9"], "give `armour` fewer values"),
        (["armour=0..99999999999"], "narrow the span"),
        (["armour=5..0"], "is empty"),
        (["armor=1"], "did you mean `armour`?"),
        (["weapon=Knife,Nife"], "did you mean `Knife`?"),
        (["atack", "tn=1"], "did you mean `attack`?"),
        (["armour=1", "--measure", "harm"], "did you mean `harms`?"),
        (["skill_test", "d20s=1..2"], "`tn`"),
    ],
)
def test_refusals(words, said):
    result = balance(*words)
    assert (result.status, result.stdout) == (1, "")
    assert said in result.stderr


@pytest.mark.parametrize(
    "words", [[], ["weapon=odd,Knife"], ["weapon=odd,Knife", "armour=0..2"]], ids=str
)
def test_a_name_stays_text_in_a_chart(tmp_path, words):
    rules = r'weapon odd "<script>&\u001b" { range: Reach; damage: 1+2CD }'
    svg = run("balance", write_pack(tmp_path, rules), *words, "--format", "svg").stdout
    texts = [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert any(text.endswith(r"<script>&\x1b") for text in texts)


@pytest.mark.parametrize(("weapons", "warned"), [("Threaten", True), ("Threaten,Knife", False)])
def test_an_input_is_reported_only_if_it_changes_no_cell(weapons, warned):
    result = run("balance", "infinity-beta", "attack", f"weapon={weapons}", "tn=12", "armour=1..2")
    assert (result.status, "unused-input" in result.output) == (0, warned)


def test_a_pack_without_procedures_has_nothing_to_sweep(tmp_path):
    result = run("balance", write_pack(tmp_path, requires=""), "tn=1..2")
    assert result.status == 1
    assert "homebrew has no procedure with odds" in result.stderr
