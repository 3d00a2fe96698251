"""`extends`, `patch`, `remove`, and packs that combine."""

from itertools import permutations

import pytest

from duel_game import compile_packs, compile_rules, fields, pack, sound
from rulewright.model.values import Key
from support import codes, roll

BASE = pack("base") | {
    "base/main.rules": """
    trait keen(x: int) { text: "{x}"; on struck named edge { blow.hurt += x } }
    trait dull {}
    trait heavy {}
    blade sword "Long Sword" {
      dice: 1d6; traits: Keen 1, Dull; size: { length: 3 }; aliases: Brand; source: "Book"
    }
    blade claymore extends sword { dice: 2d6; traits += Heavy }
    """
}


def on_base(rules):
    return compile_packs(BASE | pack("top", "base") | {"top/main.rules": rules})


def diamond(left, right, top="", order=("left", "right")):
    files = BASE | pack("left", "base") | pack("right", "base") | pack("top", *order)
    return compile_packs(files | {"left/a.rules": left, "right/a.rules": right, "top/a.rules": top})


def hurt(project, blade="sword"):
    return roll(sound(project), "strike", {"blade": blade}, {"d6": [4]}).outputs["hurt"]


def test_a_child_sees_its_parents_patches_but_not_its_names():
    project = on_base("patch blade sword { traits -= Keen; size.width: 2 }")
    assert fields(project, "claymore") == {
        "dice": "2d6",
        "traits": "Dull, Heavy",
        "size": "{ length: 3; width: 2 }",
    }


def test_history_names_who_defined_and_patched_a_value():
    ruleset = sound(on_base("patch blade sword { traits -= Dull }")).ruleset
    history = ruleset[Key("base", "blade", "claymore")].history("traits")
    assert [(step.verb, step.pack, step.entry.id, step.place.text) for step in history] == [
        ("defined", "base", "sword", "Keen 1, Dull"),
        ("patched", "top", "sword", "Dull"),
        ("defined", "base", "claymore", "Heavy"),
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("on struck named edge { blow.hurt += 10 * x }", 14),
        ("on struck { blow.hurt += 10 * x }", 15),
        ("remove effect edge", 4),
    ],
)
def test_a_patch_replaces_adds_or_drops_an_effect(body, expected):
    assert hurt(on_base(f"patch trait keen {{ {body} }}")) == expected


def test_a_patch_can_rename_and_add_aliases():
    rules = (
        'patch trait dull { name: "Blunt"; aliases += Flat }\nblade b { dice: 1d6; traits: Flat }'
    )
    assert fields(on_base(rules), "b")["traits"] == "Blunt"


def test_a_reused_id_shadows_only_from_its_pack_on():
    project = on_base("""
        trait keen(x: int) { text: "{x}"; on struck { blow.hurt += 10 * x } }
        blade mine { dice: 1d6; traits: Keen 1 }
        blade theirs { dice: 1d6; traits: base::Keen 2 }
    """)
    assert codes(project) == ["reused-id"]
    assert [hurt(project, blade) for blade in ("sword", "mine", "theirs")] == [5, 14, 6]
    assert [each.label for each in project.rulebook.all("trait") if each.id == "keen"] == [
        "base::keen",
        "keen",
    ]


def test_a_reused_id_may_extend_what_it_shadows():
    project = on_base("blade sword extends sword { traits += Keen 2 }")
    assert (hurt(project), hurt(project, "base::sword")) == (7, 5)


def test_an_id_of_two_unrelated_packs_must_be_qualified():
    same = ("trait swift {}", "trait swift {}")
    assert codes(diamond(*same, "patch blade sword { traits += Swift }")) == ["ambiguous-reference"]
    assert codes(diamond(*same, "patch blade sword { traits += left::Swift }")) == []


def test_a_pack_cannot_see_what_it_does_not_require():
    project = diamond("trait swift {}", "patch blade sword { traits += Swift }")
    assert codes(project) == ["unknown-reference"]


@pytest.mark.parametrize(
    ("left", "right", "settlement"),
    [
        ("dice: 2d6", "dice: 3d6", "dice: 4d6"),
        ("size: { length: 1 }", "size.length: 2", "size.length: 5"),
        ("traits: Heavy", "traits += Heavy", "traits: Dull"),
        ("traits += Keen 2", "traits -= Keen", "traits += Keen 3"),
    ],
)
def test_unrelated_patches_clash_until_a_pack_over_both_settles_it(left, right, settlement):
    patches = [f"patch blade sword {{ {body} }}" for body in (left, right, settlement)]
    (clash,) = diamond(*patches[:2]).diagnostics
    assert (clash.code, clash.related[0].place.text, clash.place.text) == (
        "patch-clash",
        left,
        right,
    )
    assert codes(diamond(*patches)) == []


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("dice: 2d6", "dice: 2d6"),
        ("size.length: 1", "size.width: 2"),
        ("traits += Heavy", "traits += Keen 2"),
        ("traits -= Dull", "traits -= Dull"),
    ],
)
def test_compatible_patches_combine_alike_in_any_order_of_requires(left, right):
    patches = [f"patch blade sword {{ {body} }}" for body in (left, right)]
    one, other = (
        fields(diamond(*patches, order=o), "sword") for o in permutations(["left", "right"])
    )
    assert one == other


def test_unrelated_packs_that_add_the_same_thing_add_it_once():
    patch = "patch blade sword { traits += Heavy }"
    assert fields(diamond(patch, patch), "sword")["traits"] == "Keen 1, Dull, Heavy"


def test_patches_within_a_pack_do_not_depend_on_file_names():
    patches = ["patch blade sword { traits += Heavy }", "patch blade sword { traits += Keen 2 }"]
    results = [
        fields(
            compile_packs(BASE | pack("top", "base") | {"top/a.rules": a, "top/b.rules": b}),
            "sword",
        )
        for a, b in permutations(patches)
    ]
    assert results[0] == results[1]


def test_removing_is_fine_once_nothing_uses_the_entry():
    project = sound(on_base("remove trait heavy\nremove blade claymore"))
    assert [each.id for each in project.rulebook.all("trait")] == ["dull", "keen"]


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("patch blade sabre { dice: 1d6 }", "unknown-reference"),
        ("patch blade sword { traits -= Heavy }", "nothing-to-remove"),
        ("patch blade sword { traits -= Keen 2 }", "nothing-to-remove"),
        ("patch trait keen { remove effect egde }", "unknown-label"),
        ("patch trait keen { on struck named egde { blow.hurt += x } }", "similar-label"),
        ("patch blade sword { dice: 2d6 }\npatch blade sword { dice: 3d6 }", "patch-clash"),
        ('blade mine "long sword" { dice: 1d6 }', "shared-name"),
        ("remove trait dull", "removed-but-used"),
        ("remove trait heavy", "removed-but-used"),
        ("remove blade sword", "removed-but-used"),
        ("blade a extends c {}\nblade c extends a {}\nblade d extends c {}", "extends-cycle"),
        ("trait sharp(y: dice) extends keen {}", "parameters-differ"),
    ],
)
def test_nothing_overrides_silently(rules, code):
    assert codes(on_base(rules)) == [code]


def test_extends_has_a_depth_limit():
    chain = "".join(f"trait t{n + 1} extends t{n} {{}}\n" for n in range(2000))
    assert codes(compile_rules(f"trait t0 {{}}\n{chain}")) == ["extends-too-deep"]
