"""The formulas and checks that the packs offer to other people's entries."""

import pytest

from support import bundled, compile_ok

SCORES = "Agility: 8; Awareness: 8; Coordination: 8; Personality: 8; Willpower: 9; Intelligence: 11"


def messages(rules, **pack):
    return [found.message for found in compile_ok(rules, **pack).diagnostics]


@pytest.mark.parametrize("pack", ["infinity-core", "infinity-beta", "infinity-2018"])
def test_a_bundled_pack_has_no_warnings_and_a_source_for_every_entry(pack):
    project = bundled(pack)
    assert not project.diagnostics
    entries = project.ruleset.entries.values()
    assert {e.kind for e in entries if "source" not in e.fields} <= {"counter", "ranking"}


@pytest.mark.parametrize(
    ("category", "stress"),
    [("Trooper", (7, 5, 6)), ("Elite", (13, 9, 11)), ("Nemesis", (15, 11, 14))],
)
@pytest.mark.parametrize("edition", ["infinity-beta", "infinity-2018"])
def test_an_adversarys_stress_follows_its_category(edition, category, stress):
    rules = f"""
        adversary boss extends non_player_character {{
          category: {category}
          attributes: {{ Brawn: 13; {SCORES} }}
          skill_groups: {{ Resilience: {{ expertise: 2 }}; Technical: {{ expertise: 1 }} }}
          skills: {{ Hacking: {{ expertise: 3 }} }}
        }}
    """
    boss = compile_ok(rules, requires=edition).rulebook.get("adversary", "boss")
    assert (boss.vigour, boss.resolve, boss.firewall) == stress


def test_gear_changes_what_a_sheet_works_out():
    rules = """
        character warden extends hacker {
          armour: Combat Helmet, Bulletproof Vest, Ballistic Cloth Clothing
          equipment: Defensive Hacking Device
        }
    """
    warden = compile_ok(rules).rulebook.get("character", "warden")
    soak = warden.armour_soak
    assert (soak.head, soak.torso, soak.arms, soak.legs) == (2, 2, 1, 1)
    assert (warden.firewall, warden.security) == (13 + 3 + 3, 4)
    assert "CLAW-1" not in [attack.name for attack in warden.attacks]


def test_a_house_rule_changes_every_sheet():
    rules = "patch character player_character { vigour: = 2 * (attributes[brawn] otherwise 0) }"
    rulebook = compile_ok(rules).rulebook
    assert [rulebook.get("character", each).vigour for each in ("hacker", "rifleman")] == [16, 24]


def test_attributes_outside_the_budget_are_flagged():
    (message,) = messages("character giant extends hacker { attributes.brawn: 13 }")
    assert "attributes are 13, 12, 11, 10, 10, 9 and 8" in message


def test_a_missing_attribute_is_flagged():
    fields = f"category: Elite; attributes: {{ {SCORES} }}"
    (message,) = messages(f"adversary ghost extends non_player_character {{ {fields} }}")
    assert "a score in every attribute" in message


def test_the_cargo_walker_as_printed_fits_no_hit_location_table():
    rules = """
        vehicle lifter extends standard_vehicle {
          qualities: Rugged, Walker
          structure: 12
          soak: { Hull: 5; Motive System: 4 }
          weapons: Loader Claws
        }
    """
    found = " ".join(messages(rules))
    assert "exactly one of Enclosed, Exposed and Bike" in found
    assert "has Soak for its weapons" in found


@pytest.mark.parametrize(
    ("qualities", "flagged"),
    [
        ("MULTI (Light), Vicious 2", True),
        ("MULTI (Light), Shock", True),
        ("MULTI (Heavy), Spread 1, Unsubtle, Vicious 1", True),
        ("MULTI (Heavy), Vicious 2", False),
        ("MULTI (Light), Vicious 1", False),
        ("Vicious 2", False),
    ],
)
def test_ammunition_baked_into_a_gun_is_flagged(qualities, flagged):
    found = messages(f"weapon gun {{ range: Long; damage: 3+3CD; qualities: {qualities} }}")
    assert ["qualities of its ammunition" in message for message in found] == [True] * flagged
