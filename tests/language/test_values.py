import pytest

from duel_game import compile_rules, fields, sound
from rulewright.model.values import Key
from support import codes

TRAITS = """
trait keen(x: int) "Keen Edge" { text: "{x}"; aliases: Sharp, "K-1" }
trait number_2 "Number 2" { formerly: second }
trait gift(gains: [trait]) { text: "{gains}" }
trait yanda "Yǎndǎ" {}
trait yanda_2 "Yánda" {}
"""


def blade(lines):
    return compile_rules(f"{TRAITS}\nblade b {{ dice: 1d6\n{lines} }}")


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        ("keen(2)", "Keen Edge 2"),
        ("KEEN EDGE 2", "Keen Edge 2"),
        ("sharp (2)", "Keen Edge 2"),
        ('"K-1" 2', "Keen Edge 2"),
        ("top::Keen Edge (-1)", "Keen Edge -1"),
        ("Number 2", "Number 2"),
        ("Gift (Keen 1, Number 2)", "Gift (Keen Edge 1, Number 2)"),
        ("yǎndǎ, YÁNDA", "Yǎndǎ, Yánda"),
    ],
)
def test_references(written, spelt):
    assert fields(blade(f"traits: {written}"), "b")["traits"] == spelt


def test_a_former_id_still_resolves_with_a_warning():
    project = blade("traits: second")
    assert (codes(project), fields(project, "b")["traits"]) == (["former-id"], "Number 2")


def test_records_get_their_defaults_and_dotted_keys_reach_in():
    assert fields(blade("size.length: 3"), "b")["size"] == "{ length: 3; width: 1 }"


@pytest.mark.parametrize(
    ("written", "spelt"), [("3", "3"), ("B", "B"), ("on request", "on request")]
)
def test_a_union_takes_the_first_option_that_fits(written, spelt):
    assert fields(blade(f"price: {written}"), "b")["price"] == spelt


def test_prose_fills_placeholders_and_links_but_not_code():
    text = "{weight} kg, {{x}}, [[Sharp 2]], [[trait:keen|keen]], `[[not]] {this}`, {% raw %}"
    ruleset = sound(blade(f'weight: 1.50; text: "{text}"')).ruleset
    entry = ruleset[Key("top", "blade", "b")]
    expected = "1.50 kg, {x}, Keen Edge 2, keen, `[[not]] {this}`, {% raw %}"
    assert ruleset.plain_text(entry.prose(), entry) == expected


@pytest.mark.parametrize(
    ("lines", "code", "marked"),
    [
        ("traits: Kean Edge 2", "unknown-reference", "Kean Edge"),
        ("traits: Keen -2", "negative-rating", "Keen -2"),
        ("traits: Keen", "missing-rating", "Keen"),
        ("traits: Number 2, Yánda 1", "surplus-rating", "Yánda 1"),
        ("traits: Keen (true)", "wrong-type", "true"),
        ("traits: other::Keen 1", "unknown-qualifier", "other"),
        ("weight: 0", "invalid-value", "0"),
        ("grip: three hands", "unknown-choice", "three hands"),
        ("size: { width: 2 }", "missing-field", "{ width: 2 }"),
        ("size: { lenght: 2 }", "unknown-field", "lenght"),
        ("moves: { label: a }, { power: 1 }", "missing-field", "{ power: 1 }"),
        ("luck: { 6..1: 1 }", "backwards-span", "6..1"),
        ("luck: { 1..6: 1; 1..6: 2 }", "duplicate-field", "1..6"),
        ("dice: 2d6", "duplicate-field", "dice"),
        ("weight += 1", "not-a-list", "weight"),
        ('text: "a\\n[[Kean]]"', "unknown-reference", "Kean"),
        ('text: "{wait}"', "unknown-placeholder", "wait"),
        ('text: "{weight}"', "empty-placeholder", '"{weight}"'),
        ("luck: { 1..2: 1; 4..6: 2 }", "table-gap", "4..6"),
        ("luck: { 1..5: 9 }", "table-gap", "1..5"),
        ("luck: { 1..3: 1; 3..6: 2 }", "table-overlap", "3..6"),
        ("luck: { 1..7: 1 }", "table-out-of-range", "1..7"),
    ],
)
def test_one_mistake_gives_one_located_diagnostic(lines, code, marked):
    assert [(d.code, d.place.text) for d in blade(lines).diagnostics] == [(code, marked)]


def test_a_misspelt_required_field_is_not_also_missing():
    assert codes(compile_rules("blade b { dise: 1d6 }")) == ["unknown-field"]


def test_an_entry_with_a_syntax_error_causes_no_further_errors():
    rules = """
    trait keen(x: int) "Keen Edge" { cost 1 ) }
    blade parent { dice: 1d6 ) }
    blade b extends parent { traits += Keen Edge 2; weight: = keen.cost otherwise 1 }
    patch blade parent { traits -= Keen }
    trait other { on ready { grant keen(1) }; text: "[[Keen Edge]]" }
    """
    assert codes(compile_rules(rules)) == ["syntax", "syntax"]


@pytest.mark.parametrize(
    ("rules", "hint"),
    [("dice: d6", "`1d6`"), ("dice: 1d6; traits: Keen-1", "`Keen 1`")],
)
def test_a_hint_spells_out_what_was_meant(rules, hint):
    (problem,) = compile_rules(f"{TRAITS}\nblade b {{ {rules} }}").diagnostics
    assert problem.hint.endswith(hint)


@pytest.mark.parametrize(("written", "ids"), [("true", []), ('"true"', []), ('"false"', ["ghost"])])
def test_yaml_may_put_abstract_in_quotes(written, ids):
    yaml = f"entries: [{{kind: trait, id: ghost, fields: {{abstract: {written}}}}}]"
    project = sound(compile_rules("", {"a.rules.yaml": yaml}))
    assert [each.id for each in project.ruleset.of_kind("trait")] == ids
