"""Roll tables, in columns or pasted from a book."""

import re

import pytest

from support import write_pack

SCHEMAS = {
    "schemas/find.schema.yaml": 'properties: {throw: {$ref: "rulewright:span"}}',
    "schemas/chart.schema.yaml": """
        properties:
          rows: {type: object, propertyNames: {$ref: "rulewright:span"}}
    """,
}
PASTED = """Attic Finds
d20 Result
1–4 Moth. It eats through
2 coats a night.
5-19 A very long lad-
der.
20 Key: opens the cellar.
"""


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "attic", SCHEMAS)


@pytest.mark.parametrize(
    ("rolls", "spans"),
    [
        (["01–99", "00"], ["1..99", "100..100"]),
        (["01-90", "91–00"], ["1..90", "91..100"]),
        (["00-49", "50-99"], ["0..49", "50..99"]),
    ],
)
def test_percentile_dice_show_100_as_00(imported, pack, rolls, spans):
    result = imported(f"d100,Name\n{rolls[0]},Dust\n{rolls[1]},Gold\n", kind="find", pack=pack)
    assert re.findall(r"throw: (.*)", result.stdout) == spans


def test_each_pasted_result_is_an_entry(imported, pack):
    result = imported(PASTED, name="page.txt", kind="find", pack=pack)
    assert result.stdout == (
        'find moth "Moth" {\n  throw: 1..4\n  text: "It eats through 2 coats a night."\n}\n\n'
        'find a_very_long_ladder "A very long ladder" {\n  throw: 5..19\n}\n\n'
        'find key "Key" {\n  throw: 20..20\n  text: "opens the cellar."\n}\n'
    )
    assert "line 4: read `2 coats a night.` as more of the result above it" in result.stderr


def test_a_pasted_table_is_one_entry_of_a_kind_that_has_bands(imported, pack):
    rules = imported(PASTED, name="page.txt", kind="chart", pack=pack).stdout
    assert rules.startswith('chart attic_finds "Attic Finds"')
    assert re.findall(r'([\d.]+): "', rules) == ["1..4", "5..19", "20"]


@pytest.mark.parametrize(("gap", "warns"), [("\t", False), (" ", True)])
def test_a_table_that_is_printed_in_three_columns(imported, pack, gap, warns):
    lines = ["1|Moth|4|Lamp|7-8|Hat", "2|Box of 4 keys", "3|Rug|5-6|Doll|9|Map"]
    page = "d10 Result\n" + "\n".join(lines).replace("|", gap)
    result = imported(page, name="page.txt", kind="find", pack=pack)
    assert re.findall(r'"(.*)" {\n  throw: (.*)', result.stdout) == [
        ("Moth", "1..1"),
        ("Box of 4 keys", "2..2"),
        ("Rug", "3..3"),
        ("Lamp", "4..4"),
        ("Doll", "5..6"),
        ("Hat", "7..8"),
        ("Map", "9..9"),
    ]
    assert ("warning[" in result.stderr) == warns


def test_on_a_d66_table_21_follows_16(imported, pack):
    page = "d66 Result\n11-16 Dr. Moth. He eats.\n21-66 Lamp\n"
    rules = imported(page, name="page.txt", kind="find", pack=pack).stdout
    found = re.findall(r'"(.*)" {\n  throw: (.*)', rules)
    assert found == [("Dr. Moth", "11..16"), ("Lamp", "21..66")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "d100 Result\n1, 2 Moth\n3 to 99 Lamp\n00 Hat\n"),
        ("a.csv", "d100,Name,,d100,Name\n1-2,Moth,,00,Hat\n3-99,Lamp,,,\n"),
        (
            "a.yaml",
            "- {name: Moth, throw: [1, 2]}\n- {name: Lamp, throw: 03-99}\n- {name: Hat, throw: 00}",
        ),
    ],
    ids=["in words", "side by side", "yaml"],
)
def test_other_ways_to_write_the_rolls(imported, pack, name, content):
    rules = imported(content, name=name, kind="find", pack=pack).stdout
    found = re.findall(r'"(.*)" {\n  throw: (.*)', rules)
    assert found == [("Moth", "1..2"), ("Lamp", "3..99"), ("Hat", "100..100")]


def test_0_after_9_is_doubted_and_the_hint_settles_it(imported, pack):
    table = "d10,Name\n1-9,Moth\n0,Hat\n"
    assert 'write `"0": 10`' in imported(table, kind="find", pack=pack).stderr
    result = imported(table, kind="find", pack=pack, mapping='values: {throw: {"0": 10}}')
    assert "throw: 10..10" in result.stdout and "warning" not in result.stderr
