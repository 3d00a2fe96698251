"""Schemas that add fields to a kind with `x-extends`."""

import json

import pytest

from support import LOADER, codes, compile_ok, compile_pack, manifest, odds, run, write_pack

PRICES = """\
x-extends: true
type: object
properties:
  price: {type: integer, minimum: 0}
  legal: {type: boolean, default: true}
"""
RULES = """
patch weapon knife { price: 10 }
weapon rich extends knife { price: 100; legal: false; qualities += Gilded }
weapon poor extends knife { qualities += Gilded }
quality gilded {
  text: "Dear weapons hurt more."
  on damage_rolled when (attack.weapon.price otherwise 0) >= 100 { attack.damage += 1 }
}
"""
SCHEMA = "schemas/weapon.schema.yaml"


def test_added_fields_are_typed_and_read_by_effects():
    project = compile_ok({SCHEMA: PRICES, "main.rules": RULES})
    knife, rifle = (project.rulebook.get("weapon", name) for name in ("knife", "combi_rifle"))
    assert (knife.price, knife.legal, rifle.price) == (10, True, None)
    rich, poor = (
        odds(project, "attack", {"weapon": name, "tn": 12, "stress": 9})
        for name in ("rich", "poor")
    )
    assert rich["damage"].mean() - poor["damage"].mean() == poor["hit"][True]


def test_added_fields_are_validated_and_exported(tmp_path):
    wrong = compile_pack({SCHEMA: PRICES, "main.rules": "patch weapon knife { price: -1 }"})
    assert codes(wrong) == ["invalid-value"]
    folder = write_pack(tmp_path / "homebrew", {SCHEMA: PRICES, "main.rules": RULES})
    entries = json.loads(run("export", str(folder), "--format", "json").stdout)["entries"]
    assert next(e["fields"]["price"] for e in entries if e["id"] == "rich") == 100


def test_a_field_that_only_some_kinds_have_may_be_absent():
    rules = RULES.replace("(attack.weapon.price otherwise 0)", "attack.weapon.price")
    assert codes(compile_pack({SCHEMA: PRICES, "main.rules": rules})) == ["may-be-absent"]


@pytest.mark.parametrize(
    ("file", "schema", "code"),
    [
        (SCHEMA, PRICES + "required: [price]", "invalid-schema"),
        (SCHEMA, PRICES + "x-plural: arms", "invalid-schema"),
        (SCHEMA, PRICES.replace("price", "damage"), "field-redefined"),
        ("schemas/wepon.schema.yaml", PRICES, "invalid-schema"),
    ],
)
def test_an_extension_can_only_add_optional_fields(file, schema, code):
    assert codes(compile_pack({file: schema})) == [code]


@pytest.mark.parametrize(
    ("second", "requires", "expected"),
    [
        (PRICES, "infinity-beta", []),
        (PRICES.replace("minimum: 0", "minimum: 1"), "infinity-beta", ["field-redefined"]),
        (PRICES, "../one", ["field-redefined"] * 2),
    ],
)
def test_two_packs_that_add_one_field(tmp_path, second, requires, expected):
    write_pack(tmp_path / "one", {SCHEMA: PRICES}, name="one")
    write_pack(tmp_path / "two", {SCHEMA: second, "pack.yaml": manifest("two", requires)})
    both = write_pack(tmp_path / "both", requires="../one ../two")
    assert codes(LOADER.load(both)) == expected
