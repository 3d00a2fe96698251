"""An export as rules or YAML compiles again to the same ruleset."""

import csv
import json
import re
import unicodedata
from textwrap import dedent

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rulewright.project.folders import bundled_packs
from rulewright.project.report import render_all
from rulewright.source import Source
from rulewright.syntax.formatter import format_source
from rulewright.targets.export import csv_format, json_format, rules_format, yaml_format
from support import LOADER, bundled, compile_ok, compile_pack, odds, run, write_pack

FORMS = {".rules": rules_format, ".rules.yaml": yaml_format}
either_form = pytest.mark.parametrize("suffix", FORMS)

SCHEMA = """
type: object
properties:
  count: {type: integer, default: 1}
  weight: {type: number}
  lit: {type: boolean}
  motto: {type: string}
  grade: {enum: ["no", "3", light]}
  roll: {$ref: "rulewright:dice"}
  reach: {$ref: "rulewright:span"}
  parts: {type: array, items: {$ref: "rulewright:reference", x-kind: gadget}}
  grid: {type: array, items: {type: array, items: {type: integer}}}
  words: {type: object, additionalProperties: {type: string}}
  faults:
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: gadget}
  stock:
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: gadget}
    additionalProperties: {type: integer}
  either: {anyOf: [{type: integer}, {$ref: "rulewright:span"}, {type: string}]}
"""
ALONE = 'format: 1\nname: workshop\nversion: "1.0.0"\nsystem: drive\n'


def again(project, suffix, schemas=None):
    """The export, compiled as its own heading says."""
    text = "".join(FORMS[suffix].render(project.ruleset))
    manifest = "\n".join(re.findall(r"^#   (.*)", text.partition("\n\n")[0], re.MULTILINE)[:4])
    copy = compile_pack({"pack.yaml": manifest, f"all{suffix}": text, **(schemas or {})})
    assert copy.ok, f"{render_all(copy.diagnostics[:5])}"
    return copy


def essence(project):
    """The JSON export with numbers as written, and without the packs, which have become one."""
    exported = json.loads(
        "".join(json_format.render(project.ruleset)),
        parse_float=str,
        object_hook=lambda record: {k: v for k, v in record.items() if k != "pack"},
    )
    automation = [entry.automation for entry in project.ruleset.entries.values()]
    return list(zip(exported["entries"], automation, strict=True))


@either_form
@pytest.mark.parametrize("name", sorted(set(bundled_packs()) - {"infinity-core"}))
def test_bundled_packs(name, suffix):
    original = bundled(name)
    copy = again(original, suffix)
    assert essence(copy) == essence(original)

    def tests(project):
        spell = project.ruleset.spell
        return sorted(
            (
                test.name,
                [(name, spell(value)) for name, value in test.given.items()],
                dict(test.dice),
                [(each.output, spell(each.value)) for each in test.expect],
            )
            for test in project.ruleset.tests
        )

    assert tests(copy) == tests(original)


def test_rules_are_in_the_formatters_layout():
    text = "".join(rules_format.render(bundled("infinity-beta").ruleset))
    assert format_source(Source("all.rules", text)) == text


AWKWARD = ["no", "true", "null", "3", "1..2", "= 1", "#", "a: b", "- x", '"""', "\\", "'", "1d6"]
texts = st.one_of(
    st.sampled_from(AWKWARD),
    st.text(' \n\t"#:,ab\xa0\x1b\x85\u2028\ufeffé漢🎲', max_size=8),
).map(lambda text: unicodedata.normalize("NFC", text))
strings = texts.map(json.dumps)
numbers = st.integers(-20, 20)
gadgets = st.sampled_from(["cog", "spring (-2)", "spring 3", "kit (cog, spring 1)", "kit ([])"])
spans = st.sampled_from(["3", "-2..4", "..7", "8.."])


def listed(items):
    return st.lists(items, max_size=3).map(lambda each: f"[{', '.join(each)}]")


def table(keys, values):
    rows = st.dictionaries(keys, values, max_size=2)
    return rows.map(lambda each: "{" + "; ".join(f"{k}: {v}" for k, v in each.items()) + "}")


bodies = st.fixed_dictionaries(
    {},
    optional={
        "count": numbers | st.just("= 2 * 3"),
        "weight": st.sampled_from(["0.10", "-3.5", "7", "0.00000001", "123456789.123456789"]),
        "lit": st.sampled_from(["true", "false"]),
        "motto": strings,
        "text": strings | st.just('"{name} {{x}} [[cog|a cog]] [[spring 2]] `[[no]]`"'),
        "grade": st.sampled_from(['"no"', '"3"', "Light"]),
        "roll": st.sampled_from(["2d6", "1d4-1", "3+2FATE", "2FATE-3", "0FATE"]),
        "reach": spans,
        "parts": listed(gadgets),
        "grid": listed(listed(numbers.map(str))),
        "words": table(strings, strings),
        "faults": table(spans, gadgets),
        "stock": table(st.sampled_from(["cog", "spring"]), numbers),
        "either": numbers | spans | st.just("3..3") | strings,
        "tags": listed(strings),
    },
)
names = st.sampled_from(
    ["Cog", "Number 2", "2H", "Cog, Big", "true", "Épée", "on", 'A "B"', "a::b"]
)


@either_form
@settings(max_examples=15, deadline=None, derandomize=True, phases=[Phase.generate])
@given(bodies, bodies, names, names)
def test_any_entries(suffix, parent, child, name, rated_name):
    def lines(body):
        return "\n".join(f"{field}: {value}" for field, value in body.items())

    schemas = {"schemas/gadget.schema.yaml": SCHEMA}
    rules = dedent("""
        die fate {{ faces: -1, 0, 1 }}
        gadget cog {} {{}}
        gadget spring(x: int) {} {{}}
        gadget kit(holds: [gadget]) {{}}
        gadget parent {{\n{}\n}}
        gadget child extends parent {{\n{}\n}}
    """).format(json.dumps(name), json.dumps(f"{rated_name}!"), lines(parent), lines(child))
    original = compile_ok({"pack.yaml": ALONE, "main.rules": rules, **schemas})
    assert essence(again(original, suffix, schemas)) == essence(original)


@either_form
def test_entries_that_share_an_id_stay_apart(suffix):
    original = compile_ok("""
        quality vicious(x: int) { on damage_rolled { attack.damage += 100 * x } }
        quality both {
          text: "[[Vicious 1]] and [[infinity_beta::Vicious 2]]."
          on attack_declared { grant vicious(1); grant infinity_beta::vicious(2) }
        }
        weapon saw { range: Reach; damage: 1+2CD; qualities: Both }
    """)
    copy = again(original, suffix)
    for weapon in ("saw", "machete", "spitfire"):
        given = {"weapon": weapon, "tn": 12, "stress": 9, "reloads": int(weapon == "spitfire")}
        assert odds(copy, "attack", given)["damage"] == odds(original, "attack", given)["damage"]
    both = next(entry for entry in copy.ruleset.of_kind("quality") if entry.id == "both")
    assert [part.ref.key.id for part in both.prose().parts[::2]] == [
        "vicious",
        "infinity_core_vicious",
    ]


@either_form
def test_one_kind_compiles_on_top_of_its_pack(tmp_path, suffix):
    form = "yaml" if "yaml" in suffix else "rules"
    text = run("export", "infinity-beta", "--format", form, "--kind", "weapons").stdout
    manifest = "\n".join(re.findall(r"^#   (.*)", text, re.MULTILINE)[:4])
    copy = LOADER.load(write_pack(tmp_path, {"pack.yaml": manifest, f"weapon{suffix}": text}))
    assert copy.ok, render_all(copy.diagnostics[:5])
    own = [entry.name for entry in copy.ruleset.entries.values() if entry.pack.endswith("-copy")]
    assert own == [entry.name for entry in bundled("infinity-beta").ruleset.of_kind("weapon")]


@either_form
def test_quoted_values_still_come_from_the_same_entries(suffix):
    project = compile_ok(
        """
        weapon knife "Bowie" { range: Reach; damage: 4+1CD; size: One Handed }
        chapter blades {
          text: "{knife.damage} {infinity_beta::knife.damage} {if knife.range == Reach}near{end}"
          ruling: "[[Machete|{infinity_beta::knife.damage}]]"
        }
        """
    )
    for each in (project, again(project, suffix)):
        chapter = each.rulebook.get("chapter", "blades")
        assert (chapter.text, chapter.ruling) == ("4+1CD 1+3CD near", "1+3CD")


LOOK_ALIKES = """
gadget dodge(x: int) {}
gadget dodge_two "Dodge 2" {}
gadget blast(x: gadget) {}
gadget small_blast "Blast (Cog)" {}
gadget cog {}
gadget lamp "Light" {}
gadget buckler "Shield" {}
spell ward "Shield" {}
gadget kit {
  parts: "Dodge"(2), "Dodge 2", "Blast"(Cog), small_blast, lamp, light, buckler, ward, Dodge 3
}
"""
LOOK_ALIKE_KINDS = {
    "schemas/spell.schema.yaml": "type: object",
    "schemas/gadget.schema.yaml": """
        type: object
        properties:
          parts:
            type: array
            items:
              anyOf: [{enum: [light]}, {$ref: "rulewright:reference", x-kind: [gadget, spell]}]
    """,
}


@either_form
def test_a_reference_is_not_written_in_words_that_mean_something_else(suffix):
    original = compile_ok({"pack.yaml": ALONE, "main.rules": LOOK_ALIKES, **LOOK_ALIKE_KINDS})
    assert essence(again(original, suffix, LOOK_ALIKE_KINDS)) == essence(original)


def test_look_alike_references_differ_in_csv():
    project = compile_ok({"pack.yaml": ALONE, "main.rules": LOOK_ALIKES, **LOOK_ALIKE_KINDS})
    rows = csv.DictReader(csv_format.render(project.ruleset, "gadget"))
    assert next(row["parts"] for row in rows if row["id"] == "kit") == (
        '"Dodge"(2), Dodge 2, "Blast"(Cog), "Blast (Cog)", lamp, light, buckler, ward, Dodge 3'
    )
