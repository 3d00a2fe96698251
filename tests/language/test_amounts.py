"""`+=` and `-=` on whole numbers and dice."""

import pytest

from support import compile_rules

RULES = """
weapon pike { range: Reach; damage: 1+3CD; burst: 2 }
weapon long_pike extends pike { damage += 1CD }
weapon heavy_pike extends long_pike { damage += 2+1CD; burst -= 1 }
weapon blunt_pike extends pike { damage -= 1 }
patch weapon pike { damage += 2CD }
patch weapon pike { damage += 2CD }
patch weapon pike { damage -= 2CD }
patch core numbers { harm_threshold += 1; encounter.party.reloads += 2 }
armour vest { torso += 2 }
"""


def test_children_and_patches_add_up():
    rules = compile_rules(RULES, "infinity-core").rulebook
    names = ("pike", "long_pike", "heavy_pike", "blunt_pike")
    weapons = [rules.get("weapon", name) for name in names]
    assert [str(each.damage) for each in weapons] == ["1+5CD", "1+6CD", "3+7CD", "5CD"]
    assert [each.burst for each in weapons] == [2, 2, 1, 2]
    numbers = rules.only("core")
    assert (numbers.harm_threshold, numbers.encounter.party.reloads) == (6, 3)
    assert rules.get("armour", "vest").torso == 2


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("damage -= 3CD", "cannot-add", "makes -1 dice"),
        ("damage += 1d6", "cannot-add", "different dice"),
        ("burst += 1", "cannot-add", "no value yet"),
        ("burst += 1CD", "wrong-type", "whole number"),
        ("damage += = 1CD", "not-a-list", "a formula"),
    ],
)
def test_what_cannot_be_added_is_one_error(line, code, words):
    pack = compile_rules(f"weapon fist extends unarmed_strike {{ {line} }}", "infinity-core")
    (problem,) = pack.diagnostics
    assert (problem.code, words in problem.message) == (code, True)


@pytest.mark.parametrize(
    ("line", "words"), [("damage += 1+2d6", "`+= 1+2CD`"), ("damage -= 9CD", "now `1+3CD`")]
)
def test_the_hint_shows_the_dice_that_the_field_has(line, words):
    (problem,) = compile_rules(f"patch weapon knife {{ {line} }}", "infinity-beta").diagnostics
    assert words in problem.hint


def test_adding_clashes_with_setting():
    patches = "patch weapon unarmed_strike { damage += 1CD }\n"
    patches += "patch weapon unarmed_strike { damage: 9CD }"
    assert compile_rules(patches, "infinity-core").codes == ["patch-clash"]
