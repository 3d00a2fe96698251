"""The beta pack against figures typed in from the book."""

import pytest

from support import bundled

WEAPONS = """\
Anti-Materiel Rifle | Long | 2+7CD | 1 | Unw | Unforgiving 3, Unsubtle
Assault Rifle | Medium | 1+5CD | 2 | 2H | -
Combi Rifle | Medium | 1+5CD | 2 | 2H | Expert 1
MULTI Rifle | Medium | 1+5CD | 2 | 2H | Expert 1, MULTI (Light)
Flamethrower, Heavy | Close | 2+4CD | 2 | 2H | Incendiary 4, Munition, Torrent
Flamethrower, Light | Close | 1+4CD | 2 | 2H | Incendiary 3, Munition, Torrent
Grenade Launcher | Medium | - | 1 | 2H | -
Grenade, E/M | Close | 4CD | 1 | 1H | Blast (Close), Electromagnetic, Munition, Nonlethal
Grenade, Fragmentation | Close | 2+4CD | 1 | 1H | Blast (Close), Munition, Unsubtle
Heavy Machine Gun | Long | 2+5CD | 3 | Unw | Spread 1, Unsubtle
Heavy Machine Gun, MULTI | Long | 2+5CD | 3 | Unw | MULTI (Heavy), Spread 1, Unsubtle
Machine Pistol | Close | 1+3CD | 2 | Unb | Close Quarters, Spread 1
Pistol, Heavy | Close | 1+4CD | 1 | Unb | Close Quarters, Knockdown
Pistol, Light | Close | 1+3CD | 1 | 1H | Close Quarters, Hidden 1, Subtle 1
Shotgun | Close | 1+5CD | 1 | 2H | Knockdown, Spread 1, Unsubtle
Shotgun, Light | Close | 1+4CD | 1 | Unb | Knockdown, Spread 1, Unsubtle
Shotgun, Auto | Close | 1+5CD | 2 | 2H | Knockdown, Spread 1, Unsubtle
Sniper Rifle | Long | 2+5CD | 1 | 2H | Unforgiving 2
Sniper Rifle, MULTI | Long | 2+5CD | 1 | 2H | MULTI (Light), Unforgiving 2
Spitfire | Medium | 1+5CD | 3 | 2H | Salvo (Vicious 1), Spread 2, Unsubtle
Sub-Machine Gun | Close | 1+4CD | 2 | 2H | Spread 1
Tactical Bow | Medium | 1+3CD | 1 | 2H | Subtle 2
Unarmed Strike | Reach | 1+2CD | - | 1H | Subtle 1, Stun
Brass Knuckles | Reach | 1+3CD | - | 1H | Subtle 1, Hidden 1, Vicious 1
Knife | Reach | 1+3CD | - | 1H | Subtle 2, Hidden 1, Unforgiving 1
Cudgel or Baton | Reach | 1+3CD | - | 1H | Subtle 1, Stun
Machete | Reach | 1+4CD | - | 1H | Subtle 1, Vicious 1
Sword | Reach | 1+5CD | - | Unb | Parry 1, Subtle 1, Vicious 1
Spear | Reach | 1+5CD | - | 2H | Reach, Subtle 1
"""
SIZES = {"1H": "one_handed", "2H": "two_handed", "Unb": "unbalanced", "Unw": "unwieldy"}

# Name, Vigour, Resolve, Firewall, Security, then each attack's dice in the sheet's order.
# Where the sheet is wrong, the figure is worked out from the book's own rules.
CHARACTERS = """\
Lieutenant | 8 | 15 | 10 | 1 | 1+6CD 1+4CD 1+3CD 1+7CD 1+5CD
Rifleman | 14 | 13 | 8 | 1 | 1+6CD 2+5CD 1+4CD 1+6CD 1+4CD
Marksman | 10 | 12 | 10 | 1 | 2+8CD 1+6CD 1+4CD 1+2CD
Hacker | 9 | 11 | 16 | 3 | 1+7CD 1+5CD 1+3CD 1+4CD 1+6CD 1+8CD
Paramedic | 10 | 11 | 13 | 1 | 1+6CD 1+4CD 1+3CD 1+4CD
Infiltrator | 11 | 11 | 8 | 1 | 1+8CD 1+6CD 1+5CD 1+5CD 1+3CD
"""
ADVERSARIES = """\
Long Zi Wo Gangster | 4 | 4 | 4 | 0 | 1+4CD 1+3CD 1+2CD 1+4CD
Uniformed Police Officer | 4 | 4 | 4 | 0 | 1+4CD 1+3CD 1+5CD
Bratva Motorcycle Ganger | 5 | 4 | 4 | 0 | 1+3CD 1+4CD 1+3CD
Long Zi Wo Specialist | 8 | 8 | 10 | 2 | 1+4CD 1+3CD 1+2CD 1+5CD 1+7CD
"""

# Name, Structure, manoeuvrability, BTS, hull Soak, impact, and where 5, 10, 15 and 20 hit.
VEHICLES = """\
Car | 10 | 1 | 1 | 2 | 2+2CD | motive_system hull crew weapon
Truck | 12 | 0 | 2 | 3 | 2+3CD | motive_system hull crew weapon
Motorcycle | 6 | 2 | 0 | 3 | 1+4CD | motive_system hull crew crew
Iguana TAG | 12 | 2 | 3 | 6 | 2+4CD | motive_system hull hull weapon
Industrial Loadlifter TAG | 12 | 1 | 2 | 5 | 2+4CD | motive_system hull crew weapon
"""


def rows(table):
    return [
        pytest.param(*line.split(" | "), id=line.split(" | ")[0]) for line in table.splitlines()
    ]


def entry(kind, name):
    return bundled("infinity-beta").rulebook.get(kind, name)


def cell(value):
    return "-" if value is None else str(value)


@pytest.mark.parametrize(("name", "reach", "damage", "burst", "size", "qualities"), rows(WEAPONS))
def test_a_weapon_has_the_figures_of_its_row(name, reach, damage, burst, size, qualities):
    weapon = entry("weapon", name)
    assert (weapon.name, weapon.range.name, weapon.size.id) == (name, reach, SIZES[size])
    assert (cell(weapon.damage), cell(weapon.burst)) == (damage, burst)
    assert (", ".join(map(str, weapon.qualities)) or "-") == qualities


def test_the_only_other_weapons_are_the_scenes():
    weapons = bundled("infinity-beta").ruleset.of_kind("weapon")
    tabled = {each.name for each in weapons if "scene" not in each.words("tags")}
    assert tabled == {line.split(" | ")[0] for line in WEAPONS.splitlines()}
    assert len(tabled) == 29


@pytest.mark.parametrize(
    ("kind", "line"),
    [("character", line) for line in CHARACTERS.splitlines()]
    + [("adversary", line) for line in ADVERSARIES.splitlines()],
)
def test_a_sheet_works_out_to_the_books_figures(kind, line):
    name, *numbers, attacks = line.split(" | ")
    sheet = entry(kind, name)
    assert [sheet.vigour, sheet.resolve, sheet.firewall, sheet.security] == list(map(int, numbers))
    assert [str(attack.damage) for attack in sheet.attacks] == attacks.split()


@pytest.mark.parametrize(
    ("name", "structure", "handling", "bts", "hull", "impact", "locations"), rows(VEHICLES)
)
def test_a_vehicle_has_the_figures_of_its_block(
    name, structure, handling, bts, hull, impact, locations
):
    vehicle = entry("vehicle", name)
    found = (vehicle.structure, vehicle.manoeuvrability, vehicle.bts, vehicle.impact_damage)
    assert tuple(map(str, found)) == (structure, handling, bts, impact)
    assert vehicle.soak[entry("vehicle_location", "Hull")] == int(hull)
    assert [vehicle.hit_locations.at(roll).id for roll in (5, 10, 15, 20)] == locations.split()
