import pytest

from duel_game import compile_packs, compile_rules, fields, pack
from support import codes

FORGED = """
trait keen(x: int) { text: "{x}"; cost: 2 }
trait dull { cost: = (keen.cost otherwise 0) + 3 }
blade forged {
  abstract: true
  dice: = (size.length otherwise 1) * 1d6 + count(traits)
  weight: = sum(t.cost otherwise 0 for t in traits) * 0.5
  moves: = [{ label: t.name; power: t.cost } for t in traits]
}
"""


def test_each_child_works_an_inherited_formula_out_for_itself():
    project = compile_rules(f"""{FORGED}
        blade long extends forged {{ size.length: 3; traits: Keen 1, Dull }}
        blade short extends forged {{ traits: Dull }}
    """)
    long, short = fields(project, "long"), fields(project, "short")
    assert (long["dice"], long["weight"]) == ("3d6+2", "3.5")
    assert (short["dice"], short["moves"]) == ("1d6+1", "{ label: Dull; power: 5 }")
    assert [each.id for each in project.rulebook.all("blade")] == ["long", "short"]


def test_a_house_rule_can_patch_what_a_formula_reads():
    rules = f"{FORGED}\nblade b extends forged {{ traits: Dull }}\npatch trait keen {{ cost: 7 }}"
    assert fields(compile_rules(rules), "b")["weight"] == "5.0"


def test_entries_lists_a_whole_kind():
    dearest = "max(t.cost otherwise 0 for t in entries(trait))"
    rules = f"{FORGED}\nblade b {{ dice: 1d6; price: = {dearest} }}"
    assert fields(compile_rules(rules), "b")["price"] == "5"


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("dice: 1d6+2; traits: Dull, Keen 1", []),
        ("dice: 1d6+3", ["B: the book prints 1d6+3 for dice, but the rules give 1d6+2"]),
        (
            "moves: { label: Dull; power: 4 }",
            ["B: the book prints 4 for moves › Dull › power, but the rules give 5"],
        ),
    ],
)
def test_what_the_book_prints_is_compared_until_a_ruling_settles_it(printed, expected):
    entry = f"{FORGED}\nblade b extends forged {{ traits: Keen 1, Dull; printed: {{ {printed} }}"
    assert [each.message for each in compile_rules(f"{entry} }}").diagnostics] == expected
    assert codes(compile_rules(f'{entry}; ruling: "The rules hold." }}')) == []


def test_a_check_applies_to_every_entry_of_its_kind():
    project = compile_rules("""
        check "Cheap" { kind: trait; when: = exists(cost)
            require: = (cost otherwise 0) < 3; found: = cost }
        trait a { cost: 2 }
        trait c { cost: 3 }
        trait d { cost: 4; ruling: "Meant." }
    """)
    assert [d.message for d in project.diagnostics] == ["C fails the check “Cheap” (found 3)"]


@pytest.mark.parametrize(("patch", "expected"), [("tags: odd", []), ("cost: 9", ["check-failed"])])
def test_a_ruling_does_not_cover_a_later_packs_change(patch, expected):
    base = """
        check "Cheap" { kind: trait; require: = (cost otherwise 0) < 3 }
        trait dear { cost: 4; ruling: "Meant." }
    """
    files = {"base/a.rules": base, "top/a.rules": f"patch trait dear {{ {patch} }}"}
    assert codes(compile_packs(pack("base") | pack("top", "base") | files)) == expected


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("trait a { cost: = c.cost }\ntrait c { cost: = a.cost }", "may-be-absent"),
        (
            "trait a { cost: = c.cost otherwise 0 }\ntrait c { cost: = a.cost otherwise 0 }",
            "formula-cycle",
        ),
        ("trait a { cost: = 1 / 0 rounded up }", "formula-failed"),
        ("trait a { cost: = 1 - 2 }", "invalid-value"),
        ("trait a { cost: = roll(1d6).total }", "misplaced-request"),
        ("blade b { dice: = 60d6 * 2 }", "too-many-dice"),
        ("blade b { dice: 1d6; luck: { 1..6: 1 }; price: = luck[7] }", "formula-failed"),
        ("blade b { dice: 1d6; size.width: 1; price: = size.length otherwise 0 }", "missing-field"),
        ("blade a {}\nblade b { dice: = a.dice }", "missing-field"),
    ],
)
def test_a_faulty_formula_gives_one_sort_of_error(rules, code):
    assert set(codes(compile_rules(rules))) == {code}
