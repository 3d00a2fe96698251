"""A location that the target lacks never lets damage past its armour.

A Truck has 3 Soak on the hull and 2 on the motive system. An Iguana TAG has 6 on the hull (10 faces
of the d20), and 4 on the motive system and the weapons (5 faces each).
"""

from fractions import Fraction

import pytest

from rulewright.runtime import InputError
from support import compile_rules

RULES = """
weapon pin { range: Close; damage: 9+0CD }
quality gut { on damage_rolled { attack.location = torso } }
quality kick { on damage_dealt { deal 9 to attacker against [armour] by right_arm } }
damage_type shockwave { soak: armour; located: false }
track frame extends structure { damage_type: Shockwave }
"""
HALF = Fraction(1, 2)


@pytest.fixture(scope="module")
def pack():
    return compile_rules(RULES, "infinity-beta")


@pytest.mark.parametrize(
    ("given", "output"),
    [
        ({"target": "Iguana TAG", "attacker_has": "gut"}, "damage"),
        ({"attacker": "Iguana TAG", "attacker_has": "kick"}, "attacker_damage"),
    ],
)
def test_a_rule_that_names_a_body_part_hits_a_vehicle_where_the_die_says(pack, given, output):
    given = {"weapon": "pin", "tn": 20, **given}
    assert dict(pack.odds("attack", given)[output]) == {9 - 6: HALF, 9 - 4: HALF}
    assert {pack.roll("attack", given, seed=n).outputs[output] for n in range(20)} == {3, 5}


@pytest.mark.parametrize(("actor", "location"), [("Truck", "Torso"), ("Rifleman", "Hull")])
def test_an_input_that_names_a_missing_location_is_refused(pack, actor, location):
    with pytest.raises(InputError, match=f"{actor} has no {location}"):
        pack.odds("damage", {"actor": actor, "amount": 9, "location": location})


@pytest.mark.parametrize(
    ("given", "soak"),
    [
        ({"actor": "Truck", "location": "Weapon"}, 3),
        ({"actor": "Truck", "damage_type": "Shockwave"}, 2),
        ({"armour": 4, "location": "Hull"}, 4),
    ],
    ids=["the hull stands in for a weapon", "the crew is not a weak point", "armour as a number"],
)
def test_the_right_armour_counts(pack, given, soak):
    assert dict(pack.odds("damage", {"amount": 9, **given})["damage"]) == {9 - soak: 1}
