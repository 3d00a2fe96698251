"""Kinds that a pack declares."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from duel_game import compile_rules, sound
from rulewright.passes.schemas.validator import validate_schema
from rulewright.passes.schemas.walk import REFUSED
from rulewright.project.packs.python_names import IN_EVERY_VERSION, IN_SOME_VERSIONS
from rulewright.syntax.decoding import decode
from rulewright.syntax.yaml.reader import read_data
from support import REPOSITORY, codes, compile_pack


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


def test_keywords_beside_a_ref_apply_as_well_as_its_targets():
    spot = {"properties": {"x": {"type": "integer"}, "y": {"type": "integer"}}, "required": ["x"]}
    schema = {
        "$defs": {"small": {"type": "integer", "maximum": 5}, "spot": spot},
        "properties": {
            "n": {"$ref": "#/$defs/small", "maximum": 10},
            "at": {"$ref": "#/$defs/spot", "required": ["y"]},
        },
    }
    project = with_schema(schema, "drone d { n: 8; at: { y: 1 } }")
    messages = [each.message for each in project.diagnostics]
    assert messages == ["`n` must be at most 5, not `8`", "`at` needs `x`"]


@pytest.mark.parametrize(
    ("keys", "wrong"),
    [
        ({"type": "integer", "minimum": 1, "maximum": 6}, ["0", "7"]),
        ({"$ref": "rulewright:span", "properties": {"max": {"maximum": 3}}}, ["7"]),
    ],
)
def test_limits_on_a_tables_keys_hold(keys, wrong):
    table = {"type": "object", "propertyNames": keys, "x-bands": "sparse"}
    project = with_field(table, '{ 0: "a"; 3: "b"; 7: "c" }')
    assert [each.place.text for each in project.diagnostics] == wrong


def test_multiples_are_exact_at_any_size():
    assert with_field({"type": "number", "multipleOf": 1e-12}, "123456789012345678").ok
    assert not with_field({"type": "number", "multipleOf": 0.3}, "123456789012345677").ok


def test_common_fields_count_only_where_the_schema_names_them():
    rules = 'drone d { x: 1; text: "Flies." }'
    assert with_schema({"properties": {"x": {}}, "maxProperties": 1}, rules).ok
    assert with_schema({"properties": {"x": {}}, "required": ["name", "text"]}, rules).ok
    assert not with_schema({"properties": {"x": {}}, "required": ["tags"]}, rules).ok


def test_another_draft_is_read_as_2020_12_with_a_warning():
    project = with_schema({"$schema": "http://json-schema.org/draft-07/schema#"}, "drone d {}")
    assert project.ok and codes(project) == ["invalid-schema"]


def test_the_manual_lists_the_keywords_that_are_refused_by_name():
    manual = (REPOSITORY / "docs" / "schemas.md").read_text("utf-8")
    listed = re.findall(r"`(\S+)`", "".join(re.findall(r"^> .*", manual, re.MULTILINE)))
    assert set(listed) == REFUSED
    project = with_field({"prefixItems": [{}]}, "1")
    assert project.diagnostics[0].message.startswith("`prefixItems` is not a keyword")


def test_a_plural_that_windows_reserves_gets_another_file():
    project = sound(with_schema({"x-plural": "aux"}, "drone d {}"))
    drone = project.rulebook.get("drone", "d")
    package, _, module = type(drone).__module__.rpartition(".")
    assert module == "aux_"
    assert import_module(f"{package}.aux").D is drone


def test_pack_names_do_not_depend_on_the_python_version():
    running = {name for name in sys.stdlib_module_names if name[0] != "_" and name.islower()}
    assert IN_EVERY_VERSION <= running <= IN_EVERY_VERSION | IN_SOME_VERSIONS
    for name in ("crypt", "annotationlib"):
        project = compile_pack(name=name)
        assert project.ok and codes(project) == ["invalid-pack-name"]


def test_a_range_with_no_upper_end_must_be_covered_too():
    table = {"type": "object", "propertyNames": {"$ref": "rulewright:span"}, "x-covers": "1.."}
    assert codes(with_field(table, "{ 1..: 1 }")) == []
    (gap,) = with_field(table, "{ 1..6: 1 }").diagnostics
    assert gap.message == "no row of D covers 7.."


@pytest.mark.parametrize("allows", [True, False])
def test_a_definition_may_be_true_or_false(allows):
    schema = {"$defs": {"any": allows}, "properties": {"x": {"$ref": "#/$defs/any"}}}
    assert codes(with_schema(schema, "drone d { x: 1 }")) == ([] if allows else ["invalid-value"])


def test_a_field_that_two_keywords_need_is_never_listed_twice():
    schema = {
        "properties": {"a": {}, "b": {}, "c": {}},
        "required": ["a", "b"],
        "dependentRequired": {"c": ["a"]},
    }
    (problem,) = with_schema(schema, "drone d { c: 1 }").diagnostics
    assert problem.message == "drone `d` needs `a` and `b`"
