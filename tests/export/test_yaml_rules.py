import json
from textwrap import dedent

import pytest
from ruamel.yaml import YAML

from rulewright.rule_tests import run_test
from rulewright.syntax.yaml.rules import KEYS
from rulewright.targets.export import json_format
from support import REPOSITORY, compile_ok, compile_pack

RULES = """
quality searing(x: int, gains: [quality]) "Searing" {
  on damage_rolled named burn { attack.damage += x * roll.effects }
  on attack_declared { attack.dice += 1 }
}
quality smouldering extends searing { remove effect burn }
weapon torch "Torch, Cutting" {
  range: Reach
  damage: 1+3CD
  burst: = 1 + 1
  qualities: Armour Piercing 2, Salvo (Vicious 1)
  text: "= 1, and not a formula"
}
patch weapon machete { qualities -= Vicious; qualities += Vicious 3 }
remove weapon spear
check "Burst is small" { kind: weapon; when: = self.id == "torch"; require: = burst == 1 }
test "A miss" {
  run: skill_test
  given: { tn: 5 }
  dice: { d20: 10, 11 }
  expect: { success: false }
}
"""
AS_YAML = """
format: 1
entries:
  - kind: quality
    id: searing
    name: Searing
    parameters: {x: int, gains: [quality]}
    effects:
      - "on damage_rolled named burn { attack.damage += x * roll.effects }"
      - |
        on attack_declared { attack.dice += 1 }
  - {kind: quality, id: smouldering, extends: searing, remove_effects: [burn]}
  - kind: weapon
    id: torch
    name: Torch, Cutting
    fields:
      range: Reach
      damage: 1+3CD
      qualities: Armour Piercing 2, Salvo (Vicious 1)
      text: = 1, and not a formula
    formulas: {burst: 1 + 1}
patches:
  - {kind: weapon, id: machete, add: {qualities: [Vicious 3]}, remove: {qualities: Vicious}}
removals:
  - {kind: weapon, id: spear}
checks:
  - {message: Burst is small, kind: weapon, when: self.id == "torch", require: burst == 1}
tests:
  - name: A miss
    run: skill_test
    given: {tn: 5}
    dice: {d20: [10, 11]}
    expect: {success: false}
"""


def test_yaml_says_all_that_rules_can():
    written, in_yaml = compile_ok(RULES), compile_ok({"main.rules.yaml": AS_YAML})
    assert list(json_format.render(in_yaml.ruleset)) == list(json_format.render(written.ruleset))
    assert [d.message for d in in_yaml.diagnostics] == [d.message for d in written.diagnostics]
    assert any("Burst is small" in each.message for each in in_yaml.diagnostics)
    (test,) = in_yaml.ruleset.tests
    assert run_test(in_yaml.ruleset, in_yaml.rulebook, test) == []


def test_the_published_schema_has_the_readers_keys():
    from jsonschema import validate

    schema = json.loads((REPOSITORY / "schemas/rules-yaml.schema.json").read_bytes())
    validate(YAML(typ="safe").load(AS_YAML), schema)
    assert set(schema["properties"]) == {"format", *KEYS}
    for section, (required, optional) in KEYS.items():
        item = schema["properties"][section]["items"]
        item = schema["$defs"][item["$ref"].rpartition("/")[2]] if "$ref" in item else item
        assert (set(item["required"]), set(item["properties"])) == (
            set(required),
            {*required, *optional},
        )


QUALITY = "entries:\n  - kind: quality\n    id: hot\n"


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("entrys: []", "entrys", "did you mean `entries`?"),
        ("format: 2\nnovelty: 1", "2", "upgrade"),
        ("- a", "- a", "must be a mapping"),
        ("entries: {a: 1}", "{a: 1}", "must be a list"),
        (QUALITY + "    text: Hot", "text", "go under `fields`"),
        (QUALITY + "    name: 3", "3", "must be text"),
        (QUALITY + "    fields: {text: }", "text", "has no value"),
        (QUALITY + "    fields: {txet: a}", "txet", "did you mean `text`?"),
        (QUALITY + "    effects: ['cost: 3']", "'cost: 3'", "not an effect"),
        (QUALITY + "    effects:\n    - |\n      on soak {\n\n        sok = 1\n      }", "sok", ""),
        (QUALITY + '    effects: ["on soak {\\n  note \\"a\\"; sok = 1 }"]', "sok", ""),
        (QUALITY + "    formulas: {text: 'name + nonsense'}", "nonsense", ""),
        ("entries: [{kind: weapon, id: a, fields: {range: Clse, damage: 1CD}}]", "Clse", "Close"),
    ],
)
def test_one_mistake_gives_one_located_error(text, marked, words):
    (problem,) = compile_pack({"main.rules.yaml": dedent(text) + "\n"}).diagnostics
    assert (problem.severity, problem.place.text.strip()) == ("error", marked)
    assert words in f"{problem.message} {problem.hint}"


def test_a_broken_entry_hides_no_other_mistake_and_causes_none():
    project = compile_pack(
        {
            "a.rules.yaml": QUALITY + "    effects: ['on soak { 1 + }']\n  - {kind: quality}\n",
            "b.rules": "weapon a { range: Reach; damage: 1CD; qualities: Hot }",
        }
    )
    assert [each.code for each in project.diagnostics] == ["syntax", "yaml-rules"]
