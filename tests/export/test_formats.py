import csv
import io
import json
from decimal import Decimal

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from support import REPOSITORY, run, write_pack

RULES = r"""
quality searing(x: int, also: [quality]) {
  aliases: Hot
  on damage_rolled { attack.damage += x }
}
quality cursed {}
relic urn "=SUM(A1)" {
  weight: 0.10
  worth: -3
  reach: 3..
  blow: 1+5CD
  motto: "@home\u001b[31m"
  powers: Searing (2, [Cursed])
}
relic cup "no" { weight: 123456789.123456789; motto: "-1+2" }
"""
SCHEMA = """
type: object
properties:
  weight: {type: number}
  worth: {type: integer}
  reach: {$ref: "rulewright:span"}
  blow: {$ref: "rulewright:dice"}
  motto: {type: string}
  powers: {type: array, items: {$ref: "rulewright:reference", x-kind: quality}}
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    files = {"main.rules": RULES, "schemas/relic.schema.yaml": SCHEMA}
    return write_pack(tmp_path_factory.mktemp("relics"), files)


def validator(name):
    schema = json.loads((REPOSITORY / "schemas" / f"{name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_json_has_exact_decimals_and_typed_values(pack):
    exported = json.loads(run("export", pack, "--kind", "relic").stdout, parse_float=Decimal)
    cup, urn = exported["entries"]

    def quality(id, *args):
        return {"kind": "quality", "pack": "homebrew", "id": id, "args": list(args)}

    assert (exported["format"], exported["packs"][-1]["name"]) == (1, "homebrew")
    assert cup["fields"]["weight"] == Decimal("123456789.123456789")
    assert urn == {
        "kind": "relic",
        "id": "urn",
        "pack": "homebrew",
        "name": "=SUM(A1)",
        "aliases": [],
        "fields": {
            "weight": Decimal("0.10"),
            "worth": -3,
            "reach": {"min": 3, "max": None},
            "blow": {"flat": 1, "count": 5, "die": "cd"},
            "motto": "@home\x1b[31m",
            "powers": [quality("searing", 2, [quality("cursed")])],
        },
    }


def test_json_fits_its_published_schema_and_has_effects_as_text(pack):
    exported = run("export", pack, "--format", "json", "--kind", "quality").json
    searing = next(entry for entry in exported["entries"] if entry["id"] == "searing")
    assert searing["aliases"] == ["Hot"]
    assert searing["effects"] == ["on damage_rolled {\n  attack.damage += x\n}"]
    assert [each["type"] for each in searing["parameters"]] == ["int", "[quality]"]
    validator("export").validate(exported)
    del searing["pack"]
    assert not validator("export").is_valid(exported)


def test_yaml_fits_its_published_schema_and_reads_alike_in_yaml_1_1(pack):
    text = run("export", pack, "--format", "yaml", "--kind", "relic").stdout
    data = YAML(typ="safe", pure=True).load(f"%YAML 1.1\n---\n{text}")
    assert [entry["name"] for entry in data["entries"]] == ["no", "=SUM(A1)"]
    validator("rules-yaml").validate(data)


def test_csv_keeps_formulas_and_escape_codes_as_text(pack):
    text = run("export", pack, "--format", "csv", "--kind", "relic").stdout
    cup, urn = csv.DictReader(io.StringIO(text))
    assert (urn["name"], urn["motto"], cup["motto"]) == ("'=SUM(A1)", '"@home\\u001b[31m"', "'-1+2")
    assert (urn["worth"], urn["blow"], urn["weight"]) == ("-3", "1+5CD", "0.10")
    assert urn["powers"] == "Searing (2, [Cursed])"


def test_an_unknown_kind_is_an_error():
    result = run("export", "infinity-beta", "--kind", "wepon")
    assert (result.status, result.stdout) == (1, "")
    assert "did you mean `weapon`?" in result.stderr
