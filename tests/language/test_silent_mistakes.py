"""Mistakes that could give a wrong value with no message, or a crash in place of one."""

import json

import pytest

from reference.sites import render
from rulewright.targets.export import rules_format
from support import LOADER, codes, compile_ok, compile_pack, manifest, odds, write_pack
from support.games import FILES, procedure

INTEGER = {"type": "integer"}
SPANS = {"propertyNames": {"$ref": "rulewright:span"}, "additionalProperties": INTEGER}


def gadgets(rules="", **fields):
    schema = json.dumps({"type": "object", "properties": fields})
    return {
        "pack.yaml": FILES["pack.yaml"],
        "schemas/gadget.schema.yaml": schema,
        "main.rules": rules,
    }


def said(project):
    return [(each.severity, each.code, each.place.text) for each in project.diagnostics]


def list_of(item):
    return {"type": "array", "items": item}


def table_of(row):
    return {"type": "object", "additionalProperties": row}


def record(**members):
    return {"type": "object", "properties": members}


@pytest.mark.parametrize("formula", ["= 1/2", "= 4/2", "= [1/2]", "= { a: 1/2 }"])
def test_a_formula_cannot_leave_a_fraction_in_an_untyped_field(formula):
    project = compile_pack(gadgets(f"gadget a {{ x: {formula} }}", x={}))
    assert said(project) == [("error", "formula-failed", formula)]


@pytest.mark.parametrize("schema", [INTEGER, INTEGER | {"minimum": 0}])
@pytest.mark.parametrize(
    ("first", "code"),
    [("7/2", "formula-failed"), ("0.5", "invalid-value"), ("1d6", "invalid-value")],
)
def test_a_branch_of_the_wrong_type_is_an_error_once_it_is_taken(schema, first, code):
    rules = f"gadget a {{ x: = if true then {first} else 0 }}"
    assert sorted(codes(compile_pack(gadgets(rules, x=schema)))) == ["effect-type", code]
    assert codes(compile_ok(gadgets(rules.replace("true", "false"), x=schema))) == ["effect-type"]


def test_a_check_may_show_a_fraction():
    rules = 'gadget a {}\ncheck "c" { kind: gadget; require: = false; found: = 1/2 }'
    assert "(found 1/2)" in compile_ok(gadgets(rules)).diagnostics[0].message


@pytest.mark.parametrize(
    ("options", "written", "expected"),
    [
        ([list_of(record(n=INTEGER)), list_of(INTEGER)], "1, 2", (1, 2)),
        ([table_of(record(n=INTEGER)), table_of(INTEGER)], "{ a: 1 }", {"a": 1}),
        ([list_of(list_of(record(n=INTEGER))), list_of(list_of(INTEGER))], "[[1]]", ((1,),)),
    ],
)
def test_the_items_decide_which_alternative_a_value_is(options, written, expected):
    project = compile_ok(gadgets(f"gadget a {{ x: {written} }}", x={"anyOf": options}))
    assert project.rulebook.all("gadget")[0].x == expected
    assert render(project, "markdown")


def test_the_members_decide_which_record_a_value_is():
    options = [
        record(n=record(m=INTEGER), size=INTEGER | {"default": 11}),
        record(n=INTEGER, size=INTEGER | {"default": 22, "title": "Girth"}),
    ]
    project = compile_ok(gadgets("gadget a { x: { n: 1 } }", x={"anyOf": options}))
    assert project.rulebook.all("gadget")[0].x.size == 22
    assert "Girth" in render(project, "markdown")["gadgets.md"]


@pytest.mark.parametrize("name", ["id", "class"])
@pytest.mark.parametrize("keyword", ["input", "output"])
def test_two_slots_cannot_share_a_name_in_python(keyword, name):
    slots = f"{keyword} {name}: int = 1\n{keyword} {name}_: int = 2\noutput n: int"
    project = compile_pack(gadgets(procedure("report n = 1", slots)))
    assert said(project) == [("error", "duplicate-parameter", f"{name}_")]


@pytest.mark.parametrize("name", ["id", "class"])
def test_fields_that_share_a_name_in_python_give_a_warning(name, tmp_path):
    both = {name: INTEGER, f"{name}_": INTEGER}
    added = json.dumps({"x-extends": True, "properties": {f"{name}_": INTEGER}})
    write_pack(tmp_path / "base", gadgets(**{name: INTEGER}) | {"pack.yaml": manifest("base", "")})
    extended = {"pack.yaml": manifest(requires="../base"), "schemas/gadget.schema.yaml": added}
    for files in (gadgets(**both), gadgets(x=record(**both)), extended):
        project = LOADER.load(write_pack(tmp_path / "own", files | {"main.rules": "gadget a {}"}))
        assert said(project) == [("warning", "invalid-schema", f'"{name}_"')]
        assert len(project.ruleset.entries) == 1
    assert codes(compile_ok(gadgets(**{f"{name}_": INTEGER}))) == []


def test_a_warning_in_a_schema_loses_neither_entries_nor_added_fields():
    added = json.dumps({"x-extends": True, "properties": {"y": INTEGER}})
    files = gadgets("patch weapon knife { y: 3 }", x=SPANS | {"x-bands": "spare"})
    project = compile_ok(files | {"pack.yaml": manifest(), "schemas/weapon.schema.yaml": added})
    assert codes(project) == ["invalid-schema"]
    assert project.rulebook.get("weapon", "knife").y == 3


@pytest.mark.parametrize("bands", ["touchng", True, ["sparse"]])
def test_an_unknown_x_bands_gives_a_warning(bands):
    project = compile_ok(gadgets(x=SPANS | {"x-bands": bands}))
    assert said(project) == [("warning", "invalid-schema", json.dumps(bands))]


@pytest.mark.parametrize("covers", ["1..3", "\N{FULLWIDTH DIGIT ONE}..3"])
def test_x_covers_is_read_as_a_span(covers):
    project = compile_ok(gadgets("gadget a { x: { 2..3: 0 } }", x=SPANS | {"x-covers": covers}))
    assert [each.message for each in project.diagnostics] == ["no row of A covers 1"]


FAMILY = """
define event met { role hero; changes n: int }
gadget p { part: 3; on met named add { n += %s } }
gadget c(part: int) extends p { text: "{part}"; on met { n += 0 * part }; %s }
gadget d extends c { text: "{part}" }
""" + procedure("bear c(7) as hero\nfire met { n: 0 }\nreport n = n")


@pytest.mark.parametrize(
    ("read", "line", "warns", "expected"),
    [("part", "", True, 3), ("self.part", "", False, 3), ("part", "remove effect add", False, 0)],
)
def test_a_parameter_that_an_inherited_effect_seems_to_read(read, line, warns, expected):
    project = compile_ok(gadgets(FAMILY % (read, line), part=INTEGER))
    assert said(project) == [("warning", "hidden-parameter", "part")] * warns
    assert dict(odds(project, "p", {})["n"]) == {expected: 1}
    if not warns:
        copy = compile_ok(gadgets("".join(rules_format.render(project.ruleset)), part=INTEGER))
        assert dict(odds(copy, "p", {})["n"]) == {expected: 1}


@pytest.mark.parametrize(
    "block",
    [
        'test "t" { run += p; expect: { n: 1 } }',
        'test "t" { run: p; expect -= { n: 1 } }',
        'test "t" { run: p; expect: { n += 1 } }',
        'test "t" { run: p; given: { a += 1 }; expect: { n: 1 } }',
        'test "t" { run: p; dice: { d6 += 1 }; expect: { n: 1 } }',
        'check "c" { kind += gadget; require: = true }',
    ],
)
def test_a_test_or_check_cannot_add_or_remove(block):
    rules = procedure("report n = a", "input a: int = 1\noutput n: int") + block
    assert codes(compile_ok(gadgets(rules))) == ["ignored-operator"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("active: { burst: 1 }; active.burst: 2", ["duplicate-field"]),
        ("active.burst: 2; active: { burst: 1 }", ["duplicate-field"]),
        ("active: { burst: 1 }; active.arm: 2", []),
    ],
)
def test_an_input_given_both_with_a_dot_and_in_braces(given, expected):
    rules = f'test "t" {{ run: exchange; given: {{ {given} }}; refused: true }}'
    assert codes(compile_ok(rules, requires="infinity-n2")) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("gadget.rated == slot", False),
        ("slot == gadget.rated", False),
        ("other in [gadget.bare.other]", True),
        ("other in [gadget.bare]", False),
        ("gadget.rated in mix", True),
        ("gadget.bare in mix", False),
        ("slot in mix", True),
    ],
)
def test_an_entry_can_be_compared_with_a_number_or_with_nothing(formula, expected):
    gadget = {"$ref": "rulewright:reference", "x-kind": "gadget"}
    files = gadgets(
        'gadget rated(x: int) { text: "{x}" }\ngadget bare {}\n'
        f"gadget a {{ slot: 3; mix: 3, Rated 2; ok: = {formula} }}",
        slot={"anyOf": [INTEGER, gadget]},
        mix=list_of({"anyOf": [INTEGER, gadget]}),
        other=gadget,
        ok={"type": "boolean"},
    )
    assert compile_ok(files).rulebook.get("gadget", "a").ok is expected
