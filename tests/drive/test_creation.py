"""Character generation. The pack's own test blocks replay the book's example."""

import pytest

from rulewright.runtime import InputError
from support import bundled, compile_ok, roll

TREVA = {"profile": "58A5873", "career": "Construction"}


def create(given, *rolls, pack=None):
    """Each roll is the total of two dice."""
    faces = [face for total in rolls for face in (total // 2, total - total // 2)]
    return roll(pack or bundled("infinity-drive"), "create_character", given, {"d6": faces}).outputs


def seeded(given, seed=1):
    return roll(bundled("infinity-drive"), "create_character", given, seed=seed).outputs


def test_a_species_adjusts_a_bought_profile():
    given = {"method": "Point Buy", "profile": "77C2227", "species": "Darrian", "career": "Army"}
    made = create(given, *[8] * 8)
    assert (made["profile"], made["rolls"], made["learner_type"].id) == ("77A5226", 8, "balanced")


def test_an_adjustment_stops_at_one():
    made = create({"profile": "7721117", "species": "Darrian", "career": "Army"}, *[8] * 6)
    assert made["profile"] == "7714116"


def test_heroic_dice_may_pass_twelve():
    given = {"method": "Heroic Dice Rolling", "career": "Army"}
    made = create(given, 12, 5, 5, 2, 2, 3, 5, *[8] * 9)
    assert made["profile"] == "E774457"


def test_a_non_humanoid_rolls_its_own_dice():
    pack = compile_ok(
        "species ghost { humanoid: false; dice: { Muscle: 0d6; Metaphysical: 4d6 } }",
        requires="infinity-drive",
    )
    made = create(
        {"species": "Ghost", "career": "Army"}, 7, 7, 2, 2, 3, 12, 12, *[8] * 5, pack=pack
    )
    assert made["profile"] == "077223(18)"


def test_missed_prerequisites_allow_one_reroll():
    given = {"profile": "7771127", "career": "Army", "tables": ["Army Action"] * 3}
    made = create(given, 5, 6, 5, 5, 5, 10)
    assert made["history"] == (
        "Roll 1, 5 on Army Action: Intimidation needs Muscle 8 or Chutzpah 7; rolled again, 6: "
        "learns Armed Combat at rank 0",
        "Roll 2, 5 on Army Action: Intimidation needs Muscle 8 or Chutzpah 7; rolled again, 5: "
        "Intimidation needs Muscle 8 or Chutzpah 7, so the roll is lost",
        "Roll 3, 5 on Army Action: Intimidation needs Muscle 8 or Chutzpah 7; rolled again, 10: "
        "First Aid needs Intellect 3, so the roll is lost",
    )


def test_an_increase_can_meet_a_later_prerequisite():
    made = create({"profile": "7771127", "career": "Army"}, 2, 5, 5)
    assert "Intimidation 1" in made["skills"]


def test_a_skill_stops_at_rank_six():
    made = create({"profile": "7774137", "career": "Army", "tables": ["Army Action"] * 7}, *[8] * 7)
    assert "Athletics 6" in made["skills"]
    assert made["history"][-1].endswith("Athletics is at the highest rank, so the roll is lost")


@pytest.mark.parametrize(
    ("more", "profile"), [({}, "77C1127"), ({"beyond_maximum": True}, "77E1127")]
)
def test_an_increase_stops_at_the_maximum(more, profile):
    assert (
        create({"profile": "77B1127", "career": "Army", **more}, 12, 12, 12)["profile"] == profile
    )


def test_a_species_moves_the_maximum():
    given = {"profile": "77B1127", "species": "Darrian", "career": "Army"}
    made = create({**given, "tables": ["Army Action"] * 6}, *[12] * 6)
    assert made["profile"] == "77A4126"


def test_specialties_are_taken_in_turn():
    given = {"profile": "7771127", "career": "Army"}
    chosen = {"specialties": "Weapon (Rifles), Weapon (Pistols), weapon(rifles)"}
    assert {"Weapon (Pistols)", "Weapon (Rifles) 1"} < {*create(given | chosen, 7, 7, 7)["skills"]}
    assert "Weapon (to be chosen) 2" in create(given, 7, 7, 7)["skills"]


def test_a_table_may_fix_the_specialty():
    given = {"profile": "7774217", "career": "Army", "specialties": "Knowledge (Law)"}
    made = create({**given, "tables": ["Army Academic"] * 6}, *[11] * 6)
    assert "Knowledge (Military) 5" in made["skills"]


def test_a_preferred_result_wins_until_the_quota_forbids_it():
    made = create({**TREVA, "prefer": "Athletics"}, *[7] * 13)
    assert "Athletics 3" in made["skills"]
    assert sum("Academic" in line for line in made["history"]) == 10


@pytest.mark.parametrize(
    ("profile", "career", "number"),
    [
        ("7771127", "Army", 5),
        ("7771217", "Army", 4),
        ("7771117", "Army", 4),
        ("7771127", "Rogue", 4),
        ("7771217", "Rogue", 3),
        ("7771117", "Rogue", 4),
    ],
)
def test_survival_must_beat_the_books_number(profile, career, number):
    given = {"profile": profile, "career": career, "survival": "deadly"}
    assert not create(given, 2, 2, 2, number)["alive"]
    assert create(given, 2, 2, 2, number + 1)["alive"]


@pytest.mark.parametrize("path", ["Military", "Citizen"])
def test_random_characters_keep_to_the_rules(path):
    for seed in range(40):
        made = seeded({"career_path": path}, seed)
        own = f" {made['learner_type']}:"
        assert len(made["history"]) == made["rolls"]
        assert sum(own in line for line in made["history"]) >= made["quota"]
        assert not any("Planetside" in line for line in made["history"][:4])
        assert set(made["profile"]) <= set("23456789ABC")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "choose Citizen or Military"),
        ({**TREVA, "career_path": "Military"}, "Construction is a Citizen career"),
        ({**TREVA, "profile": "58Z5873"}, "not hexadecimal"),
        ({"career": "Army", "method": "Point Buy"}, "needs a `profile`"),
        ({**TREVA, "method": "Point Buy", "profile": "8877777"}, "costs 51 points"),
        ({**TREVA, "method": "Point Buy", "profile": "D777772"}, "Muscle is 13"),
        ({**TREVA, "assign": "Grace"}, "cannot go with a `profile`"),
        ({"career": "Army", "assign": "Grace, Grc"}, "Grace more than once"),
        ({**TREVA, "tables": "Citizen Planetside Academic"}, "only after the first term"),
        ({**TREVA, "tables": "Army Action"}, "not a table of the Construction career"),
        ({**TREVA, "tables": ["Construction Action"] * 4}, "roll 4 .* the quota"),
        ({**TREVA, "tables": ["Construction Academic"] * 14}, "14 tables for 13 rolls"),
        ({**TREVA, "specialties": "Psychic (Levitation)"}, "no specialty called `Levitation`"),
        ({**TREVA, "specialties": "Black Market"}, "write it as"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        seeded(given)
