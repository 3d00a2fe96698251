"""Rows of another kind are left out, or at least pointed out."""

import json
import re

import pytest

from support import write_pack

GEAR = "Name,{},Damage,Head,Price\nAwl,Weapon,2CD,,\nCap,{},,1,\nSlugs,Ammo,,,3\n"


def ids(result):
    return re.findall(r"^\w+ (\w+) ", result.stdout, re.MULTILINE)


def foundry(*types, **system):
    records = (
        {"_id": f"{n}", "name": f"Thing {n}", "type": type, "system": system}
        for n, type in enumerate(types)
    )
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("header", ["Type", "Category", "Item Type"])
@pytest.mark.parametrize("word", ["Armour", "Armor"])
def test_only_the_rows_of_the_kind_are_read(imported, header, word):
    result = imported(GEAR.format(header, word), kind="armour")
    assert ids(result) == ["cap"]
    assert f"row 4: left out, since `{header}` is `Ammo`" in result.stderr


def test_another_kind_is_known_by_its_columns_though_no_row_names_this_one(imported):
    result = imported(GEAR.format("Type", "Apparel"), kind="armour")
    assert ids(result) == ["cap", "slugs"]
    assert "row 4: read as an armour, though `Type` is `Ammo`" in result.stderr


def test_new_fields_bring_no_rows_back(imported, tmp_path):
    schema = write_pack(tmp_path / "house") / "schemas" / "armour.schema.yaml"
    table = GEAR.format("Type", "Armor").replace(",1,", ",1,5")
    result = imported(table, "--write-fields", schema, kind="armour")
    assert ids(result) == ["cap"] and "price: 5" in result.stdout


def test_a_foundry_pack_of_another_kind_is_refused_unless_it_is_asked_for(imported):
    pack = foundry("talent", "talent")
    result = imported(pack, name="a.db", kind="condition")
    assert (result.status, result.stdout) == (1, "")
    assert "items 1, 2: left out, since `type` is `talent`" in result.stderr
    result = imported(pack, name="a.db", kind="condition", mapping="only: {type: talent}")
    assert len(ids(result)) == 2 and "warning" not in result.stderr


@pytest.mark.parametrize("type", ["apparel", "equipment"])
def test_a_foundry_type_of_another_name_is_read_with_a_warning(imported, type):
    result = imported(foundry(type, head=1), name="a.db", kind="armour")
    assert result.status == 0 and "head: 1" in result.stdout
    assert f"read as an armour, though `type` is `{type}`" in result.stderr


@pytest.mark.parametrize("mapping", [None, "columns: {Type: ignore}", "only: {Name: [Deft, Damp]}"])
def test_a_type_that_may_be_a_class_within_the_kind_only_gives_a_warning(imported, mapping):
    result = imported("Name,Type\nDeft,Talent\nDamp,Minor\n", kind="condition", mapping=mapping)
    assert ids(result) == ["deft", "damp"]
    assert "row 2: read as a condition, though `Type` is `Talent`" in result.stderr
    assert "`Minor`" not in result.stderr


def test_without_a_type_a_row_that_fills_only_other_columns_is_pointed_out(imported):
    table = "Name,Damage,Head,Price\nAwl,2CD,,1\nCap,,1,1\nRobe,,,1\n"
    said = imported(table, kind="armour").stderr
    assert "warning[import-row]: row 2: read as an armour, though it gives no field" in said


def test_a_row_with_the_kinds_own_columns_is_read_whatever_its_category(imported):
    table = "Name,Category,Range,Damage\nAwl,Weapon,C,2CD\nBomb,Equipment,C,4CD\nMug,Equipment,C,\n"
    result = imported(table)
    assert "row 4: left out, since `Category` is `Equipment`" in result.stderr
    assert ids(result) == ["awl", "bomb"]
    assert "row 3: read as a weapon, though `Category` is `Equipment`" in result.stderr
