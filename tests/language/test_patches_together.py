"""What `+=`, `-=` and `remove effect` start from, and what they leave alone."""

from itertools import permutations

import pytest

from duel_game import compile_packs, fields, pack, sound
from support import codes, roll

SCHEMA = """\
type: object
properties:
  faces: {type: array, items: {type: integer}, default: [1, 2]}
  side:
    type: object
    properties: {faces: {type: array, items: {type: integer}, default: [7]}}
  either:
    anyOf:
      - {type: array, items: {type: integer}}
      - {type: object, additionalProperties: {type: integer}}
"""
BASE = pack("base") | {
    "base/schemas/spinner.schema.yaml": SCHEMA,
    "base/main.rules": """
    spinner plain {}
    spinner marked { faces: 1, 2, 3; either: { a: 1 } }
    blade sword { dice: 1d6; on struck { blow.hurt += 10 } }
    """,
}


def diamond(left, right="", top=""):
    files = BASE | pack("left", "base") | pack("right", "base") | pack("top", "left", "right")
    return compile_packs(files | {"left/a.rules": left, "right/a.rules": right, "top/a.rules": top})


@pytest.mark.parametrize(
    ("line", "field", "value", "warned"),
    [
        ("faces += 3", "faces", "3", ["ignored-operator"]),
        ("side.faces += 8", "side", "{ faces: 8 }", ["ignored-operator"]),
        ("faces: []; faces += 3", "faces", "3", []),
    ],
)
def test_a_list_never_loses_its_default_silently(line, field, value, warned):
    project = diamond(f"patch spinner plain {{ {line} }}")
    assert (fields(project, "plain")[field], codes(project)) == (value, warned)


def test_an_item_cannot_be_taken_from_a_list_s_default():
    project = diamond("patch spinner plain { faces -= 1 }")
    assert codes(project) == ["ignored-operator", "nothing-to-remove"]


@pytest.mark.parametrize(
    ("one", "other", "faces"),
    [
        ("3", "4", [1, 2, 3, 3, 4]),
        ("3", "3", [1, 2, 3, 3]),
        ("4, 4", "4", [1, 2, 3, 4, 4]),
    ],
)
def test_an_added_item_is_left_out_only_if_an_unrelated_pack_added_it(one, other, faces):
    for items in permutations((one, other)):
        project = diamond(*(f"patch spinner marked {{ faces += {each} }}" for each in items))
        assert sorted(sound(project).rulebook.get("spinner", "marked").faces) == faces


@pytest.mark.parametrize("name", ["aaa", "zzz"])
def test_the_names_of_packs_do_not_decide_how_often_an_item_is_added(name):
    """`more` adds to what `left` added, and the third pack's item is one of those two."""
    files = BASE | pack("left", "base") | pack("more", "left") | pack(name, "base")
    patch = "patch spinner marked { faces += 4 }"
    patches = {f"{each}/a.rules": patch for each in ("left", "more", name)}
    project = compile_packs(files | pack("top", "more", name) | patches)
    assert fields(project, "marked")["faces"] == "1, 2, 3, 4, 4"


def test_a_default_is_lost_whichever_pack_comes_first():
    for lines in permutations(("faces -= 1", "faces += 3")):
        project = diamond(*(f"patch spinner plain {{ {line} }}" for line in lines))
        assert (fields(project, "plain")["faces"], codes(project)) == ("3", ["ignored-operator"])


def test_a_pack_over_both_adds_its_item_again():
    patch = "patch spinner marked { faces += 4 }"
    assert fields(diamond(patch, patch, patch), "marked")["faces"] == "1, 2, 3, 4, 4"


@pytest.mark.parametrize(
    ("change", "hurt"),
    [("remove effect struck", 4 + 100), ("on struck named struck { blow.hurt += 20 }", 4 + 120)],
)
def test_a_patch_never_drops_the_effect_that_an_unrelated_pack_added(change, hurt):
    for bodies in permutations((change, "on struck { blow.hurt += 100 }")):
        project = sound(diamond(*(f"patch blade sword {{ {body} }}" for body in bodies)))
        assert roll(project, "strike", {"blade": "sword"}, {"d6": [4]}).outputs["hurt"] == hurt


def test_items_cannot_be_added_to_a_field_that_holds_a_table():
    assert codes(diamond("patch spinner marked { either += 2 }")) == ["not-a-list"]
