"""Records within records: deep keys, flags, HTML, variants, and columns kept as new fields."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.source import Source
from rulewright.tools.importer.markup import without_html
from rulewright.tools.importer.readers.json_text import read_json
from support import run, write_pack


def document(id, name, wrapper="system", type="weapon", **changes):
    """A made-up item in the shape of Foundry VTT's."""
    content = {
        "description": {"value": "<p>Loud &amp; <b>hot</b>.</p><ul><li><p>Smokes</p></li></ul>"},
        "range": "long",
        "mass": 3,
        "sights": {"range": "close"},
        "damage": {
            "rating": 4,
            "effects": {
                "piercing": {"label": "Piercing", "value": True, "rank": 2},
                "stun": {"value": 1},
                "shock": {"value": False},
            },
        },
    }
    record = {"_id": id, "name": name, "type": type, wrapper: content | changes, "effects": []}
    return json.dumps(record | {"flags": {"x": {"burst": 9}}})


def test_a_foundry_pack_needs_no_columns_in_its_mapping(imported):
    lines = [
        document("a", "Old Name"),
        document("b", "Flare Gun", "data", range="close"),
        document("c", "Soup", type="consumable"),
        document("a", "Harpoon"),
        document("d", "Gone"),
        '{"_id": "d", "$$deleted": true}',
        document("e", "#[CF_tempEntity]"),
    ]
    result = imported("\n".join(lines), name="arms.db", mapping="numbers: {damage: CD}")
    rest = (
        "  damage: 4CD\n  qualities: Armour Piercing 2, Stun\n"
        '  text: """\n    Loud & **hot**.\n\n    - Smokes\n    """\n}\n'
    )
    assert result.stdout == (
        f'weapon flare_gun "Flare Gun" {{\n  range: Close\n{rest}\n'
        f'weapon harpoon "Harpoon" {{\n  range: Long\n{rest}'
    )
    for said in ("item 3: left out, since `type` is `consumable`", "`system.sights.range`"):
        assert said in result.stderr


def test_a_mapping_names_a_value_at_any_depth_or_by_its_last_words(imported):
    records = [
        {"name": "Dart", "a": {"b": {"c": {"reach": "C"}}, "rolls": [[2, "x"], [5, "y"]]}},
        {"name": "Bolt", "z": {"b": {"c": {"reach": "L"}}, "rolls": [[3, "x"]]}},
    ]
    mapping = "columns: {c.reach: range, rolls.0.0: damage.count}"
    result = imported(json.dumps(records), name="a.json", mapping=mapping)
    assert "range: Close\n  damage: 2CD" in result.stdout
    assert "range: Long\n  damage: 3CD" in result.stdout


def test_columns_fill_a_field_at_any_depth(imported):
    table = "Name,Category,Combat EXP,Combat Focus\nBrute,Elite,2,1\n"
    mapping = "columns: {Combat EXP: skill_groups.combat.expertise}\n"
    mapping += "defaults: {vigour: 9, resolve: 8, firewall: 7, attributes.agility: 8}"
    result = imported(table, kind="adversary", mapping=mapping)
    assert "skill_groups: { Combat: { expertise: 2; focus: 1 } }" in result.stdout


def test_a_heading_that_holds_records_lends_them_no_name(imported):
    groups = [{"name": "Bows", "items": [{"name": "Yew", "range": "L", "damage": "4CD"}]}]
    assert imported(json.dumps(groups), name="a.json").stdout.startswith('weapon yew "Yew"')


def test_lists_of_other_kinds_are_left_out(imported):
    lists = {"talents": [{"name": "Deft"}], "conditions": [{"name": "Damp"}]}
    result = imported(json.dumps(lists), name="a.json", kind="condition")
    assert result.stdout == 'condition damp "Damp" {}\n'
    assert "left out `talents`" in result.stderr
    table = "Name,Type\nDeft,Talent\nDamp,Condition\n"
    assert imported(table, kind="condition").stdout == result.stdout


def test_unknown_columns_can_be_kept_as_new_fields(imported, tmp_path):
    pack = write_pack(tmp_path / "house")
    schema, rules = pack / "schemas" / "weapon.schema.yaml", pack / "arms.rules"
    table = "Name,Range,Damage,Mass (kg),Legal,Code\nPike,R,4CD,2.5,yes,007\nPin,R,1CD,1,no,-\n"
    assert imported(table, "-o", rules, "--write-fields", schema).status == 0
    assert 'mass_kg: 2.5\n  legal: true\n  code: "007"' in rules.read_text("utf-8")
    schema.write_text("# Ours.\n" + schema.read_text("utf-8"), "utf-8")
    more = "Name,Range,Damage,Legal,Price\nPot,C,2CD,no,12\n"
    options = ("-o", pack / "more.rules", "--write-fields", schema)
    assert "exists already" in imported(more, *options, pack=pack).stderr
    assert imported(more, *options, "--force", pack=pack).status == 0
    assert "legal: false\n  price: 12" in (pack / "more.rules").read_text("utf-8")
    assert schema.read_text("utf-8").startswith("# Ours.")
    assert run("check", pack, "--strict").status == 0


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("Under 3 <6 & more", "Under 3 <6 & more"),
        ("<p>2*3<script>x()</script> <em>a </em>b</p>", r"2\*3 *a* b"),
        ("See @UUID[Item.x]{Stun}.", "See Stun."),
        ("<table><tr><td>1</td><td>Coin</td></tr></table>", "- 1 | Coin"),
    ],
)
def test_html_becomes_markdown(html, markdown):
    assert without_html(html, as_markdown=True) == markdown


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(JSON, st.booleans())
def test_json_is_read_as_the_json_module_reads_it(value, ensure_ascii):
    text = json.dumps([value], indent=1, ensure_ascii=ensure_ascii)
    file = read_json(Source("a.json", text))
    assert file.data == [value]
    assert json.loads(file.place((0,)).text) == value
    assert read_json(Source("a.json", text[:-1])) is None


def test_records_under_their_names_may_keep_their_fields_under_one_key(imported):
    records = {name: {"combat": {"range": "R", "damage": "2CD"}} for name in ("Awl", "Peg")}
    rules = imported(json.dumps(records), name="a.json").stdout
    assert rules.count("damage: 2CD") == 2 and 'weapon peg "Peg"' in rules


def test_a_flag_that_is_off_stays_off_whatever_its_rating(imported):
    flags = {"vicious": {"checked": False, "value": 2}, "spread": {"checked": True, "value": 3}}
    record = {"name": "Rod", "range": "C", "damage": "3CD", "qualities": flags}
    assert "qualities: Spread 3\n" in imported(json.dumps([record]), name="a.json").stdout


def test_secret_and_struck_out_html_gives_warnings(imported):
    text = '<p><s>Old.</s></p><section id="a" class="secret"><p>Cursed.</p></section>'
    record = {"name": "Rod", "range": "C", "damage": "3CD", "text": text}
    said = imported(json.dumps([record]), name="a.json").stderr
    assert "is marked as secret" in said and "is struck out" in said


@pytest.mark.parametrize("comment", ["// Mine, 2015", "# Mine\n# 2015", "/* Mine,\n 2015 */"])
@pytest.mark.parametrize("name", ["a.db", "a.txt", "a.jsonl"])
def test_json_may_start_with_a_comment_whatever_the_file_is_called(imported, name, comment):
    text = f'{comment}\n{{"name": "Damp"}}\n{{"name": "Cold", "hue": 1}}\n'
    result = imported(text, name=name, kind="condition")
    assert result.stdout == 'condition damp "Damp" {}\n\ncondition cold "Cold" {}\n'
    assert f"{name}:{len(text.splitlines())}:" in result.stderr


def test_a_heading_above_a_link_is_not_a_comment_above_json(imported):
    page = "# Notes\n[[Home]]\n\n| Name | Text |\n|--|--|\n| Damp | Drips. |\n"
    assert "condition damp" in imported(page, name="a.md", kind="condition").stdout


def stored(letter, **keys):
    """A made-up record that is no item, so it has no `type` and `system`."""
    return {"_id": letter * 16, "flags": {}, **keys}


def test_a_foundry_log_is_followed_though_its_records_have_no_type(imported):
    log = [
        stored("a", name="Wet", description="Old."),
        stored("b", name="Gone"),
        {"$$deleted": True, "_id": "b" * 16},
        stored("a", name="Wet", description="New."),
    ]
    result = imported("\n".join(map(json.dumps, log)), name="a.db", kind="condition")
    assert (result.status, result.stdout) == (0, 'condition wet "Wet" {\n  text: "New."\n}\n')


@pytest.mark.parametrize("outer", [stored("a", name="Finds"), {"name": "Finds"}])
@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_foundrys_ids_in_nested_records_are_used_only_on_request(imported, tmp_path, outer, form):
    schema = 'properties: {roll: {$ref: "rulewright:span"}}\nrequired: [roll]'
    pack = write_pack(tmp_path / "attic", {"schemas/find.schema.yaml": schema})
    table = json.dumps(outer | {"results": [stored("b", text="Coin", range=[1, 2])]})
    for more, id in (("", "coin"), (", _id: id", "b" * 16)):
        mapping = f"columns: {{range: roll, text: name{more}}}"
        result = imported(form.format(table), name="a.db", kind="find", pack=pack, mapping=mapping)
        assert result.stdout == f'find {id} "Coin" {{\n  roll: 1..2\n}}\n', result.stderr


def test_foundrys_ids_are_left_out_where_records_stand_under_them(imported):
    records = {"a": json.loads(document("a", "Harpoon"))}
    result = imported(json.dumps(records), name="a.json", mapping="numbers: {damage: CD}")
    assert result.stdout.startswith('weapon harpoon "Harpoon"')


def test_an_id_that_is_not_foundrys_is_used_with_a_note(imported):
    result = imported('[{"_id": "soakedtothebones", "name": "Wet"}]', kind="condition")
    assert result.stdout == 'condition soakedtothebones "Wet" {}\n'
    assert "read the column `_id` as `id`" in result.stderr
