"""Homebrew that was written for release 1.0.0 still works beside the entries added since."""

import pytest

from support import compile_ok, roll

SAME_NAMES = """
    talent ambushing { on attack_declared { attack.dice += 1 } }
    talent sneak_attack { text: "This needs [[Ambushing]]." }
    spend quick_stow "Stow the Weapon" { cost: 1; on damage_rolled { attack.damage += 10 } }
"""


def test_a_name_that_a_bundled_entry_now_has_still_means_the_packs_own():
    project = compile_ok(SAME_NAMES)
    given = {"weapon": "Knife", "tn": 12, "attacker_has": "Ambushing", "spend": "Stow the Weapon"}
    outputs = roll(project, "attack", given, {"d20": [4, 5, 10], "CD": [1, 1, 1, 1]}).outputs
    assert outputs["damage"] == 1 + 4 + 10


@pytest.mark.parametrize(
    ("edition", "entries"),
    [
        ("infinity-beta", ["rule falling", "terrain climbing", "terrain swimming"]),
        ("infinity-beta", ["terrain hazardous_terrain", "action ramming_speed"]),
        ("infinity-beta", ["recovery rest_the_mind", "recovery rest_the_body"]),
        ("infinity-beta", ["weapon unarmed_strike"]),
        ("infinity-2018", ["condition fatigued", "terrain swimming"]),
    ],
)
def test_an_entry_that_no_effect_named_can_still_be_removed(edition, entries):
    rules = "\n".join(f"remove {each}" for each in entries)
    ruleset = compile_ok(rules, requires=edition).ruleset
    assert {f"{each.key.kind} {each.key.id}" for each in ruleset.removed} == set(entries)
