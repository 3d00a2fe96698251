"""Kinds that a pack declares."""

import json
from pathlib import Path

import pytest

from duel_game import compile_rules, sound
from rulewright.passes.schemas.validator import validate_schema
from rulewright.syntax.decoding import decode
from rulewright.syntax.yaml.reader import read_data
from support import REPOSITORY, codes


def with_schema(schema, rules=""):
    return compile_rules(rules, {"schemas/drone.schema.json": json.dumps(schema)})


def with_field(schema, value):
    return with_schema({"properties": {"x": schema}}, f"drone d {{ x: {value} }}")


def test_every_bundled_kind_is_a_valid_json_schema():
    paths = sorted((REPOSITORY / "schemas").glob("*/*.schema.yaml"))
    files = [read_data(decode(str(path), Path(path).read_bytes())[0])[0] for path in paths]
    assert files
    assert [problem for file in files for problem in validate_schema(file)] == []


def test_a_new_kind_is_validated_referable_and_typed():
    schema = {
        "x-plural": "swarm",
        "$defs": {"part": {"properties": {"mass": {"type": "integer", "default": 2}}}},
        "properties": {
            "body": {"$ref": "#/$defs/part"},
            "leader": {"$ref": "rulewright:reference", "x-kind": "drone"},
        },
    }
    project = sound(with_schema(schema, "drone a { leader: C; body: {} }\ndrone c { leader: A }"))
    first = project.rulebook.get("drone", "a")
    assert (first.body.mass, first.leader.name, first.leader.leader) == (2, "C", first)
    assert type(first).__module__.endswith(".swarm")


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"type": "integer", "maximum": 3}, "4", "`x` must be at most 3, not `4`"),
        ({"enum": [1, 2]}, "3", "`x` must be `1` or `2`, not `3`"),
        ({"type": "string", "pattern": "^a"}, "b", "`x` must match the pattern `^a`, not `b`"),
        ({"type": "array", "uniqueItems": True}, "1, 1", "`x` must not hold the same item twice"),
        (
            {"items": {"type": "integer", "minimum": 2}},
            "2, 1",
            "item 2 of `x` must be at least 2, not `1`",
        ),
        (
            {"anyOf": [{"type": "integer", "minimum": 2}, {"type": "string"}]},
            "1",
            "`x` must be at least 2, not `1`",
        ),
        (
            {"$ref": "rulewright:dice", "properties": {"count": {"maximum": 2}}},
            "3d6",
            "`x.count` must be at most 2, not `3`",
        ),
    ],
)
def test_a_broken_constraint_is_put_in_plain_words(schema, value, message):
    assert [each.message for each in with_field(schema, value).diagnostics] == [message]


def test_constraints_between_fields_hold():
    schema = {
        "properties": {"flies": {"type": "boolean"}, "ceiling": {"type": "integer"}},
        "if": {"properties": {"flies": {"const": True}}},
        "then": {"required": ["ceiling"]},
    }
    project = with_schema(schema, "drone a { flies: true }\ndrone c { flies: false }")
    assert [each.message for each in project.diagnostics] == ["drone `a` needs `ceiling`"]


@pytest.mark.parametrize(
    "field",
    [
        {"$ref": "https://example.invalid/schema.json"},
        {"$ref": "file:///no/such/file.json"},
        {"$ref": "../other.schema.json"},
        {"$dynamicRef": "#x"},
        {"type": "integer", "minimun": 1},
        {"type": "whole"},
        {"type": "integer", "default": "one"},
        {"$ref": "rulewright:reference", "x-kind": "blades"},
        {"type": "string", "pattern": "("},
        {"type": "string", "pattern": "((a{1000}){1000}){1000}"},
    ],
)
def test_a_faulty_schema_is_refused_and_nothing_follows_on(field):
    assert codes(with_field(field, "1")) == ["invalid-schema"]


def test_references_cannot_expand_without_end():
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    for definitions in (doubling | {"d40": {}}, {"d0": {"items": {"$ref": "#/$defs/d0"}}}):
        schema = {"$defs": definitions, "properties": {"x": {"$ref": "#/$defs/d0"}}}
        assert codes(with_schema(schema)) == ["invalid-schema"]


def test_a_pattern_cannot_hang_the_compiler():
    project = with_field({"type": "string", "pattern": "^(a|aa)+$"}, f'"{"a" * 200}b"')
    assert "takes too long" in project.diagnostics[0].message
