"""Cells that could be read as a wrong value without a word being said."""

import json
import re

import pytest

from support import write_pack

SCHEMAS = {
    "schemas/find.schema.yaml": 'properties: {throw: {$ref: "rulewright:span"}}',
    "schemas/crate.schema.yaml": """
        properties:
          cost: {type: number, x-values: {"+{gain}": "-{gain}"}}
          size: {type: object, properties: {wide: {type: integer}, deep: {type: integer}}}
          holds:
            type: array
            items: {type: object, properties: {name: {type: string}, count: {type: integer}}}
    """,
}


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "attic", SCHEMAS)


@pytest.mark.parametrize("damage", ["1 5§", "1+5 2", "2d6 10", '"2\n3CD"'])
def test_two_numbers_in_dice_do_not_become_one(imported, damage):
    result = imported(f"Name,Range,Damage\nAwl,C,{damage}\n")
    assert (result.status, result.stdout) == (1, "")
    assert "is not dice" in result.stderr


def test_base_damage_is_the_whole_damage_unless_another_column_gives_the_dice(imported):
    bare = imported("Name,Range,Base Damage\nAwl,C,4\n")
    assert bare.status == 1 and "could be that many dice or a flat amount" in bare.stderr
    assert "damage: 1+4CD" in imported("Name,Range,Base Damage\nAwl,C,1+4CD\n").stdout
    assert "damage: 1+4CD" in imported("Name,Range,Base Damage,Damage Dice\nAwl,C,1,4\n").stdout


@pytest.mark.parametrize("key", ["id", "page"])
def test_a_number_beside_a_name_is_not_always_its_rating(imported, key):
    record = {"name": "Awl", "range": "C", "damage": "2CD"}
    record["qualities"] = [{"name": "Vicious", key: 7}]
    result = imported(json.dumps([record]), name="a.json")
    assert result.status == 1 and "Vicious lacks its rating" in result.stderr
    record["qualities"][0]["rating"] = 2
    assert "qualities: Vicious 2\n" in imported(json.dumps([record]), name="a.json").stdout


def test_records_with_a_name_and_one_more_key_stay_records(imported, pack):
    records = [{"name": "Box", "cost": 1, "holds": [{"name": "Rope", "count": 2}]}]
    result = imported(json.dumps(records), name="a.json", kind="crate", pack=pack)
    assert '{ name: "Rope"; count: 2 }' in result.stdout, result.stderr


@pytest.mark.parametrize(("written", "read"), [("+1", "-1"), ("+0.5", "-0.5"), ("1", "1")])
def test_yaml_keeps_a_plus_sign_that_the_schema_gives_a_meaning(imported, pack, written, read):
    result = imported(f"- {{name: Box, cost: {written}}}", name="a.yaml", kind="crate", pack=pack)
    assert f"cost: {read}\n" in result.stdout


def test_a_default_for_a_part_yields_to_the_rows_own_value(imported, pack):
    table, mapping = "Name,Wide,Deep\nBox,3,1\nTin,,1\n", "defaults: {size.wide: 2}"
    result = imported(table, kind="crate", pack=pack, mapping=mapping)
    assert re.findall(r"wide: (\d)", result.stdout) == ["3", "2"], result.stderr


def test_a_mapping_corrects_one_part_of_a_row(imported, pack):
    table, mapping = "Name,Wide,Deep\nBox,3,1\n", "rows: {Box: {size.wide: 2}}"
    result = imported(table, kind="crate", pack=pack, mapping=mapping)
    assert sorted(re.findall(r"(?:wide|deep): \d", result.stdout)) == ["deep: 1", "wide: 2"]


def test_what_follows_a_later_alternative_is_kept(imported):
    table = "Name,Range,Damage,B,Ammo\nArc,0-8/0,13,2,N/E/M (11)\nTube,0-8/0,13,2/1 (3 uses),N/AP\n"
    rules = imported(table, pack="infinity-n2").stdout
    assert "pulse_damage: 11" in rules and "uses: 3" in rules


def test_what_follows_a_mappings_value_is_not_dropped(imported):
    result = imported("Name,Range,Damage\nAwl,C,2CD\n", mapping='defaults: {burst: "2 (or 3)"}')
    assert "# burst: or 3" in result.stdout


def test_a_plus_after_a_name_makes_it_another_name(imported):
    table = "Name,Type,MOV,CC,BS,PH,WIP,W,Cost,Equipment\n"
    result = imported(
        table + "Geek,LI,4-4,9,9,9,9,1,5,Hacking Device+\n", kind="troop", pack="infinity-n2"
    )
    assert "equipment: Hacking Device Plus\n" in result.stdout


def test_a_range_without_an_end_is_doubted_if_it_covers_the_next_row(imported, pack):
    table = "Throw Min,Throw Max,Name\n1,3,Moth\n4,,Lamp\n5,,Hat\n"
    said = imported(table, kind="find", pack=pack).stderr
    assert "row 3: in `throw`, `4..` has no end" in said and said.count("warning[") == 1


def test_a_column_of_ends_shows_100_as_00(imported, pack):
    table = "Throw Min,Throw Max,Name\n00,95,Moth\n96,00,Lamp\n"
    rules = imported(table, kind="find", pack=pack).stdout
    assert re.findall(r"throw: (.*)", rules) == ["0..95", "96..100"]


def test_a_roll_that_is_shown_with_two_decimals(imported, pack):
    assert "throw: 5..5" in imported("Throw,Name\n5.00,Moth\n", kind="find", pack=pack).stdout


def test_a_page_number_in_a_pasted_table_is_pointed_out(imported, pack):
    page = "d6 Result\n1-2 Moth\n3 Lamp\n\n112 CHAPTER FIVE\n\n4-6 Hat\n"
    said = imported(page, name="page.txt", kind="find", pack=pack).stderr
    assert "line 5: read `112 CHAPTER FIVE` as a roll" in said


NAMESAKES = {
    "schemas/tool.schema.yaml": "properties: {}",
    "schemas/kit.schema.yaml": """
        properties:
          holds: {$ref: "rulewright:reference", x-kind: [tool, condition, kit]}
          either:
            anyOf:
              - {$ref: "rulewright:reference", x-kind: condition}
              - {$ref: "rulewright:reference", x-kind: tool}
          trait: {$ref: "rulewright:reference", x-kind: quality}
    """,
    "main.rules": """
        tool buckler "Shield" {}
        condition warded "Shield" {}
        tool lamp "Glimmer" {}
        quality nasty "Armour Piercing 2" {}
    """,
}


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("Name,Holds\nBag,buckler", "holds: buckler"),
        ("Name,Either\nBag,buckler", "either: buckler"),
        ("Name,Holds\nBag,lamp", "holds: Glimmer"),
        ("Name,Holds\nBag,lamp\nGlimmer,", "holds: lamp"),
        ("Id,Name,Holds\nbag,Bag,torch\ntorch,Glimmer,", "holds: torch"),
        ("Name,Trait\nBag,Pcng2", 'trait: "Armour Piercing"'),
    ],
)
def test_a_reference_is_written_so_that_it_means_the_same_entry(imported, tmp_path, table, line):
    result = imported(table, kind="kit", pack=write_pack(tmp_path / "shed", NAMESAKES))
    assert result.status == 0 and line in result.stdout, result.stderr
