"""Notations that a schema teaches, tried on made-up profiles in the style of the N2 charts."""

import json

import pytest

from support import compile_ok, odds, write_pack

CHART = "Weapon\tShort\tMedium\tDamage\tB\tType of Ammunition\tTemplate\tCC\n"


@pytest.fixture
def n2(imported):
    """The fields of each imported entry, by name, as a book would print them."""

    def read(content, kind="weapon", **options):
        result = imported(content, kind=kind, pack="infinity-n2", **options)
        assert result.status == 0, result.stderr
        read.project = compile_ok(result.stdout, requires="infinity-n2")
        ruleset = read.project.ruleset
        return {
            entry.name: {name: ruleset.spell(value) for name, value in entry.fields.items()}
            | {"modes": [_mode(ruleset, mode) for mode in entry.fields.get("modes", ())]}
            for entry in ruleset.of_kind(kind)
            if entry.pack == "homebrew"
        }

    return read


def _mode(ruleset, mode):
    limits = [name for name in ("templated", "in_reaction") if not mode[name]]
    return (mode["name"], ruleset.spell(mode["ammunition"]), mode["burst"], *limits)


def test_a_slash_separates_modes_and_a_plus_joins_ammunition(n2):
    rows = {
        "Choice": "2\tN/E/M\tNo",
        "Joined": "1 (2 uses)\tAP+EXP\tCircular",
        "Each": "3/2\tN/Shock\tNo",
        "Multi": "4//3//1\tN/AP/DA\tNo",
        "Slug": "2\tN/AP\tSmall Teardrop/No",
    }
    found = n2(CHART + "".join(f"{n}\t0-8/+3\t8-20/–3\t13\t{r}\tNo\n" for n, r in rows.items()))
    assert found["Choice"]["ranges"] == "{ 0..8: 3; 8..20: -3 }"
    assert (found["Joined"]["ammunition"], found["Joined"]["uses"]) == (
        "Armour Piercing, Explosive",
        "2",
    )
    assert {name: fields["modes"] for name, fields in found.items()} == {
        "Choice": [("E/M", "Electromagnetic", 2)],
        "Joined": [],
        "Each": [("Shock", "Shock", 2)],
        "Multi": [
            ("AP", "Armour Piercing", 3),
            ("DA", "Double Action", 3),
            ("Integrated", "Armour Piercing, Double Action", 1, "in_reaction"),
        ],
        "Slug": [("AP", "Armour Piercing", 2, "templated")],
    }
    assert [found[name]["ammunition"] for name in ("Choice", "Multi")] == ["Normal", "Normal"]


def test_alternatives_that_do_not_pair_up_are_refused(imported):
    result = imported("Name,Damage,B,Ammo\nOdd,13,3/2,N/AP/DA\n", pack="infinity-n2")
    assert (result.status, result.stdout) == (1, "")
    assert "`burst` has 2 alternatives, and `ammunition` 3" in result.stderr


def test_a_weapon_without_ranges_is_not_shot(n2):
    found = n2(
        CHART + "Axe\t\t\tPH-1\t\tAP\tNo\tYes\nTorch\t-\t-\t13\t1\tFire\tCircular\tNo\n"
        "Sidearm\t0-8/0\t\t11\t2\tN\tNo\tYes\n"
    )
    attacks = {name: fields["attack"] for name, fields in found.items()}
    assert attacks == {"Axe": "cc", "Torch": "template", "Sidearm": "shoot"}
    assert found["Axe"]["ph_damage"] == "-1" and "damage" not in found["Axe"]


def test_bands_from_a_column_for_each_end_and_each_modifier(n2):
    table = "name,damage,long_dist,long_mod,max_dist,max_mod,short_dist,short_mod\n"
    found = n2(table + "Gun,13,20,-3,--,--,6,3\n")
    assert found["Gun"]["ranges"] == "{ 0..6: 3; 6..20: -3 }"
    assert n2("Name,Long,Short\nGun,20/-3,0-6/+3\n")["Gun"]["ranges"] == found["Gun"]["ranges"]


def test_loadouts_share_their_units_figures(n2):
    unit = {"name": "Picket", "type": "LI", "mov": "4-2", "ava": "T", "w": 1, "bsw": ["Pistol"]}
    unit |= {
        "cc": 13,
        "bs": 11,
        "ph": 10,
        "wip": 12,
        "cube": "X",
        "spec": ["ODD: Optical Disruptor"],
    }
    unit["options"] = [
        {"code": "Guard", "cost": 9, "bsw": ["Rifle", "Pistol"], "spec": ["Pal: Dog"]},
        {"code": "Chief", "cost": 14, "bs": 13, "spec": ["Lieutenant"]},
    ]
    mapping = """
columns: {code: name, spec: profile, cube: characteristics}
values: {cube: {X: Cube}, profile: {"Pal: {who}": comment}}
"""
    found = n2(json.dumps([unit]), "troop", name="units.json", mapping=mapping)
    shown = ("bs", "cost", "weapons", "lieutenant")
    assert {name: [fields[f] for f in shown] for name, fields in found.items()} == {
        "Picket (Guard)": ["11", "9", "Pistol, Rifle", "false"],
        "Picket (Chief)": ["13", "14", "Pistol", "true"],
    }
    shared = {"unit": "Picket", "mov": "4, 2", "equipment": "Optical Disruptor"}
    assert found["Picket (Chief)"].items() >= (shared | {"characteristics": "Cube"}).items()
    assert "ava" not in found["Picket (Chief)"]
    given = {"active.troop": "Picket (Guard)", "active.weapon": "Rifle", "distance": 8}
    assert odds(n2.project, "exchange", given | {"reactive.troop": "Picket (Chief)"})


@pytest.mark.parametrize(
    ("annotation", "said"),
    [
        ("x-implies: [{hass: [size], read: {size: 1}}]", "did you mean `has`?"),
        ("x-notations: [{when: {sise: a}, read: {size: 1}}]", "did you mean `size`?"),
    ],
)
def test_a_faulty_annotation_is_reported(imported, tmp_path, annotation, said):
    schema = f"properties: {{size: {{type: integer}}}}\n{annotation}"
    pack = write_pack(tmp_path / "pots", {"schemas/pot.schema.yaml": schema})
    result = imported("Name,Size\nUrn,2\n", kind="pot", pack=pack)
    assert result.status == 1 and said in result.stderr


def test_three_bursts_are_one_for_each_type_unless_the_first_is_normal(imported):
    rules = imported("Name,Damage,B,Ammo\nGun,13,3/2/1,AP/DA/EXP\n", pack="infinity-n2").stdout
    assert "[Explosive]; burst: 1" in rules and "Integrated" not in rules


def test_an_unknown_name_that_ends_in_a_header_is_reported_whole(imported):
    table = "Name,Type,MOV,CC,BS,PH,WIP,W,Cost,CCW\nMonk,LI,4-4,13,9,9,9,1,5,Odd CCW\n"
    said = imported(table, kind="troop", pack="infinity-n2").stderr
    assert "there is no weapon called `Odd CCW`" in said


def test_bands_with_inch_marks_or_brackets(n2):
    found = n2('Name\tShort\tMedium\tDamage\nGun\t0-8"/+3\t8-20 (-3)\t13\n')
    assert found["Gun"]["ranges"] == "{ 0..8: 3; 8..20: -3 }"


def test_a_comma_between_types_of_ammunition_is_doubted(imported):
    table = "Name\tRange\tAmmo\nOne\t0-8/0\tAP, DA\nTwo\t0-8/0\tAP+DA\n"
    said = imported(table, pack="infinity-n2").stderr
    assert "row 2: in `ammunition`, read `AP, DA` as all together" in said
    assert said.count("warning[import-guess]") == 1
