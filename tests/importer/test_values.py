"""The notations of people's tables."""

import pytest

from rulewright.tools.importer.ids import distinct_ids, id_for
from rulewright.tools.importer.numbers import COMMA, read_number, read_whole_number
from rulewright.tools.importer.wording import Unreadable
from support import bundled, compile_ok, run, write_pack


def table(column, cells):
    rest = {k: v for k, v in {"Range": "C", "Damage": "1+4CD"}.items() if k != column}
    rows = [[f"W{n}", *rest.values(), cell] for n, cell in enumerate(cells)]
    return "\n".join("\t".join(row) for row in [["Name", *rest, column], *rows])


def values(result, field):
    lines = (line.strip().partition(": ") for line in result.stdout.splitlines())
    return [value for name, _, value in lines if name == field]


@pytest.mark.parametrize(
    ("column", "readings"),
    [
        (
            "Damage",
            {
                **dict.fromkeys(["1+5§", "1+[CD]5", "1+5[CD]", "1+5dN", "1+5N", "1+5DSD"], "1+5CD"),
                **dict.fromkeys(["1+§5", "1+%5", "1+5[DS]", "1+5№", "1+5 🖎", "1+5"], "1+5CD"),
                "3 [CD]": "3CD",
                "5cd + 1": "1+5CD",
                "１＋５ＣＤ": "1+5CD",
                "1+5\ufffd": "1+5CD",
                "2d6": "2d6",
                "d6-1": "1d6-1",
            },
        ),
        ("Range", {"C": "Close", "close.": "Close", "Range C": "Close", "M": "Medium"}),
        (
            "Size",
            {"1H": "One Handed", "OneHanded": "One Handed", "Unb": "Unbalanced", "M": "Mounted"},
        ),
        (
            "Qualities",
            {
                "Piercing 2; Pcng2": "Armour Piercing 2, Armour Piercing 2",
                "Spread (2), Blast [C]": "Spread 2, Blast (Close)",
                "Exp1, Non-lethal": "Expert 1, Nonlethal",
                "Salvo (AP1, Spread1)": "Salvo (Armour Piercing 1, Spread 1)",
                "Light MULTI": "MULTI (Light)",
                "Multi (light)": "MULTI (Light)",
                "Knockdown, Reach": "Knockdown, Reach",
            },
        ),
        ("Burst", {"2": "2", "+2": "2", "2.0": "2", "2E+00": "2", "２": "2", "Burst 2": "2"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_notations(imported, column, readings):
    result = imported(table(column, readings))
    assert values(result, column.lower()) == list(readings.values()), result.stderr
    compile_ok(result.stdout)


def test_a_set_of_ranges(imported):
    result = imported(table("Range", ["R/C", "Close-Medium"]))
    assert values(result, "range") == ["Reach", "Close"]
    assert values(result, "range_to") == ["Close", "Medium"]


def test_every_fault_is_reported_with_its_row_in_one_run(imported):
    result = imported(
        "Name,Range,Damage,Burst,Qualities,Weight\n"
        "Sound,C,1+4CD,1,Stun,3\n"
        'Typos,C,1+4CD,1,"Stung, Vicious, Stun 2",\n'
        "Bare,C,6,two,Stung,\n"
        "Algebra,,X+3§,#REF!,,\n"
        "Negative,C,1+4CD,-1,,\n"
        ",C,1+4CD,1,,\n"
    )
    assert result.status == 1
    for said in (
        "row 2: left out the column `Weight`",
        "rows 3, 4: in `qualities`, there is no quality called `Stung`",
        "did you mean `Stun`?",
        "row 3: in `qualities`, Vicious lacks its rating",
        "row 3: in `qualities`, Stun takes no rating",
        "row 4: in `damage`, a bare number could be",
        "row 4: in `burst`, `two` is not a number",
        "row 5: in `damage`, `X+3§` is not dice",
        "row 5: in `burst`, `#REF!` is a spreadsheet's error",
        "row 5: there is no `range`",
        "row 6: `burst` must be at least 0",
        "row 7: there is no name",
    ):
        assert said in result.stderr
    assert result.stdout.count("# Not imported") == 5
    entries = compile_ok(result.stdout).ruleset.of_kind("weapon")
    assert [entry.id for entry in entries if entry.pack == "homebrew"] == ["sound"]


def test_likely_mistakes_are_warned_of(imported):
    result = imported(
        "Name,Range,Damage,Burst,Size,Qualities\n"
        "Machete,R,2+4CD,,1H,\n"
        "Copy Gun,M,1+5CD,2,2H,Expert 1\n"
        "Dagger,R,2d6,,1H,\n"
        "Dagger,R,2d6,,1H,\n"
        "Sling,C,1+2CD,1 per 3,1H,\n"
    )
    assert result.status == 0
    assert "already has `Machete`, with `damage` 1+4CD rather than 2+4CD" in result.stderr
    assert "warning[same-profile]: row 3: Copy Gun" in result.stderr
    assert "row 4: in `damage`, kept `2d6`, though the pack uses only CD" in result.stderr
    assert "row 5: `Dagger` is also in row 4; imported it once" in result.stderr
    assert "# burst: per 3" in result.stdout


def test_rows_that_contradict_each_other_are_refused(imported):
    result = imported("Name,Range,Damage\nPike,R,1+4CD\npike,R,1+5CD\n")
    assert result.status == 1
    assert "row 3: `pike` is also in row 2, with `damage` 1+4CD rather than 1+5CD" in result.stderr


def test_false_friends_in_a_profile_go_to_the_field_that_is_free(imported):
    result = imported(
        "Pike: Range R, 1+4§, Reach, M. Long and {heavy}, see [[p. 3]].\n"
        "Pin: Reach, 1+2§, 1H\n"
        "Pot: M, 1+2§, 1H\n",
        name="pasted.txt",
    )
    assert values(result, "range") == ["Reach", "Reach", "Medium"]
    assert values(result, "size") == ["Mounted", "One Handed", "One Handed"]
    assert values(result, "qualities") == ["Reach"]
    ruleset = compile_ok(result.stdout).ruleset
    pike = next(entry for entry in ruleset.of_kind("weapon") if entry.id == "pike")
    assert ruleset.plain_text(pike.prose(), pike) == r"Long and {heavy}, see \[\[p. 3]]."


def test_a_kind_of_the_packs_own_with_rows_that_name_each_other(imported, tmp_path):
    schema = """
        type: object
        properties:
          needs: {type: array, items: {$ref: "rulewright:reference", x-kind: dish}}
          price: {type: number, x-headers: [Credits]}
          hot: {type: boolean}
          taste: {type: object, properties: {salt: {type: integer}, sour: {type: integer}}}
    """
    pack = write_pack(tmp_path / "kitchen", {"schemas/dish.schema.yaml": schema})
    content = (
        "Dish;Needs;Credits;Hot;Salt;Taste: sour\nStew;Stock, Thin;2,50;yes;2;1\nStock, Thin;;;;;\n"
    )
    assert imported(content, kind="dish", pack=pack).stdout == (
        'dish stew "Stew" {\n  needs: "Stock, Thin"\n  price: 2.50\n  hot: true\n'
        '  taste: { salt: 2; sour: 1 }\n}\n\ndish stock_thin "Stock, Thin" {}\n'
    )


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_export_imports_to_the_same_fields(imported, format):
    exported = run("export", "infinity-beta", "--kind", "weapon", "--format", format).stdout
    result = imported(exported, name=f"weapons.{format}")
    assert result.status == 0, result.stderr

    def weapons(ruleset, *packs):
        return {
            (entry.id, entry.name): {name: ruleset.spell(v) for name, v in entry.fields.items()}
            for entry in ruleset.of_kind("weapon")
            if entry.pack in packs
        }

    original = weapons(bundled("infinity-beta").ruleset, "infinity-beta", "infinity-core")
    assert weapons(compile_ok(result.stdout).ruleset, "homebrew") == original


def test_ids():
    names = [".44 Pistol", "Class", "All", "Søren's Épée", "Gun+"]
    ids = ["weapon_44_pistol", "class", "weapon_all", "sorens_epee", "gun_plus"]
    assert [id_for(name, "weapon") for name in names] == ids
    assert id_for("Ружьё 2", "weapon") != id_for("Меч 2", "weapon")
    alike = ["Yǎndǎ", "Yánda", "Yanda 2"]
    expected = {"Yánda": "yanda", "Yǎndǎ": "yanda_3", "Yanda 2": "yanda_2"}
    assert distinct_ids(alike, "weapon") == distinct_ids(alike[::-1], "weapon") == expected


def test_separators_are_never_guessed_in_silence():
    doubts = []
    assert str(read_number("1.234,5", None, doubts.append)) == "1234.5"
    assert str(read_number("1,200", COMMA, doubts.append)) == "1.200"
    assert read_whole_number("12 000", None, doubts.append) == 12000
    assert not doubts
    assert read_whole_number("1,200", None, doubts.append) == 1200
    assert doubts == ["read `1,200` as 1200"]
    for read, text in ((read_number, "1,200"), (read_whole_number, "1.000")):
        with pytest.raises(Unreadable, match="could be"):
            read(text, None, doubts.append)


def test_a_changed_text_is_a_difference(imported):
    said = imported("Name,Text\nProne,You hover.\n", kind="condition").stderr
    assert "rather than You hover." in said


def test_awkward_values_survive_a_csv_export(imported, tmp_path):
    schema = """
        properties:
          s: {type: string}
          n: {type: number}
          u: {anyOf: [{type: integer}, {type: string}, {$ref: "rulewright:span"}]}
          l: {type: array, items: {type: string}, default: [a]}
          lu: {type: array, items: {anyOf: [{type: integer}, {type: string}]}}
          ll: {type: array, items: {type: array, items: {type: integer}}}
          m: {type: object, additionalProperties: {type: string}}
    """
    rules = r"""
        urn a { s: "-"; u: "3"; l: []; lu: 1, "1"; n: 1.250 }
        urn b { s: " x\ty "; u: 3..3; l: "x;y", "6\"", "-", ""; ll: [[1, 2], [3]] }
        urn c { s: "\"Hi\""; u: 3; m: { "a: b": "c; \"d\"" }; ll: [[1]] }
        urn d { s: ""; u: "none"; text: "<p>Kept</p>" }
    """
    files = {"schemas/urn.schema.yaml": schema}
    pack = write_pack(tmp_path / "urns", files | {"main.rules": rules})
    exported = run("export", pack, "--kind", "urn", "--format", "csv").stdout
    result = imported(exported, kind="urn", pack=pack)

    def urns(text):
        entries = compile_ok(files | {"main.rules": text}).ruleset.of_kind("urn")
        return [entry.fields for entry in entries]

    assert urns(result.stdout) == urns(rules), result.stderr


def test_a_misspelt_word_of_a_profile_gets_a_suggestion(imported):
    said = imported("Zip Gun: Range C, 1+3CD, Unsubtel\n", name="page.txt").stderr
    assert "`Unsubtel` fits no field" in said and "did you mean `Unsubtle`?" in said


@pytest.mark.parametrize(
    ("qualities", "said"),
    [("Vicious 1", "also holding Subtle 1"), ("Subtle 1; Stun; Vicious 1", "lacking Stun")],
)
def test_lists_that_differ_from_the_packs_are_told_apart_by_their_items(imported, qualities, said):
    table = f"Name,Range,Damage,Qualities\nMachete,R,1+4CD,{qualities}\n"
    assert f"already has `Machete`, with `qualities` {said}\n" in imported(table).stderr
