"""Tests and checks, against the book's arithmetic worked out here by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.runtime import InputError, RuleError
from support import bundled, compile_ok, odds, roll

TEST_DICE = {"Easy": 1, "Normal": 2, "Difficult": 3, "Near Impossible": 4, "Impossible!": 6}
CHECK_DICE = {
    "Easy": (3, 6),
    "Normal": (2, 6),
    "Difficult": (2, 4),
    "Near Impossible": (1, 6),
    "Impossible!": (1, 4),
}
GRADES = "extreme_failure bad_failure failure success good_success ultimate_success"


@pytest.fixture
def drive():
    return bundled("infinity-drive")


def house_rules(text):
    return compile_ok(text, requires="infinity-drive")


def totals(count, sides):
    return [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]


def check_totals(characteristic, rank, difficulty):
    return [n + rank + (characteristic + 1) // 3 - 2 for n in totals(*CHECK_DICE[difficulty])]


def grade(margin):
    return GRADES.split()[sum(margin >= least for least in (-6, -3, 0, 3, 6))]


def chances(values):
    counts = Counter(values)
    return {value: Fraction(n, counts.total()) for value, n in counts.items()}


def by_id(distribution):
    return {entry.id: chance for entry, chance in distribution.items()}


@pytest.mark.parametrize("difficulty", TEST_DICE)
def test_characteristic_tests(drive, difficulty):
    rolls = totals(TEST_DICE[difficulty], 6)
    for value in (0, 1, 6, 7, 12, 20, 36):
        got = odds(
            drive, "characteristic_test", {"characteristic": value, "difficulty": difficulty}
        )
        assert dict(got["success"]) == chances(total <= value for total in rolls)


@pytest.mark.parametrize("difficulty", CHECK_DICE)
def test_skill_checks(drive, difficulty):
    for value, rank in product([*range(24), 58, 10**9], (0, 3, 6)):
        margins = [total - 9 for total in check_totals(value, rank, difficulty)]
        given = {"characteristic": value, "rank": rank, "difficulty": difficulty}
        got = odds(drive, "skill_check", given)
        assert dict(got["margin"]) == chances(margins)
        assert dict(got["success"]) == chances(margin >= 0 for margin in margins)
        assert by_id(got["grade"]) == chances(map(grade, margins))


@pytest.mark.parametrize(
    ("actor", "rival"),
    [
        ((7, 0, "Normal"), (7, 0, "Normal")),
        ((11, 2, "Easy"), (4, 5, "Difficult")),
        ((0, 0, "Impossible!"), (12, 6, "Near Impossible")),
    ],
)
def test_opposed_checks_leave_out_ties(drive, actor, rival):
    margins = [a - b for a, b in product(check_totals(*actor), check_totals(*rival)) if a != b]
    given = {
        f"{side}.{name}": value
        for side, values in (("actor", actor), ("rival", rival))
        for name, value in zip(("characteristic", "rank", "difficulty"), values, strict=True)
    }
    got = odds(drive, "opposed_check", given)
    assert dict(got["success"]) == chances(margin > 0 for margin in margins)
    assert dict(got["margin"]) == chances(margins)
    assert by_id(got["actor.grade"]) == chances(map(grade, margins))
    assert by_id(got["rival.grade"]) == chances(grade(-margin) for margin in margins)


@pytest.mark.parametrize("play", [odds, roll])
def test_a_tie_that_cannot_be_broken_is_refused(play):
    pack = house_rules("patch difficulty normal { check_dice: 1d1 }")
    with pytest.raises(RuleError, match="tie can never be broken"):
        play(pack, "opposed_check", {"actor.characteristic": 7, "rival.characteristic": 7})


def test_a_profile_may_hold_large_values(drive):
    given = {"profile": "(3a)6A5877", "characteristic": "Mus"}
    assert dict(odds(drive, "skill_check", given)["margin"]) == chances(
        total - 9 for total in check_totals(58, 0, "Normal")
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"characteristic": -1}, "at least 0"),
        ({"characteristic": 7, "rank": 7}, "at most 6"),
        ({"characteristic": "Grace"}, "value of Grace is not known"),
        ({"characteristic": 7, "profile": "76G5877"}, "not hexadecimal: `G`"),
        ({"characteristic": 7, "profile": "76105877"}, "should have 7 values, and has 8"),
        ({"characteristic": "Int", "character": "Treva"}, "which `skill`"),
        ({"characteristic": "Int", "character": "Treva", "skill": "Surgery"}, "cannot attempt"),
        ({"characteristic": "Int", "character": "Treva", "skill": "Knowledge"}, "Black Market"),
    ],
)
def test_bad_input_names_its_cause(drive, given, cause):
    with pytest.raises(InputError, match=cause):
        odds(drive, "skill_check", given)


def test_the_numbers_can_be_patched_and_the_prose_follows():
    pack = house_rules("""
        patch core numbers { target: 11; modifier_step: 2 }
        patch difficulty normal { check_dice: 1d12+1 }
    """)
    got = odds(pack, "skill_check", {"characteristic": 19})  # 17..18 is +4, and 19..20 is +5.
    assert dict(got["margin"]) == chances(face + 1 + 5 - 11 for face in range(1, 13))
    for entry in (pack.rulebook.get("chapter", "checks"), pack.rulebook.only("core")):
        prose = " ".join(entry.text.split())
        assert "11 or more" in prose and "9 or more" not in prose


def test_effects_change_each_step_of_a_check():
    pack = house_rules("""
        trait boosted {
          on check_declared { check.score += 3; check.rank += 1; check.target -= 1 }
          on check_rolled when roll.total == 12 { check.total += roll(1d4).total }
          on check_graded when roll.total == 2 { check.grade = extreme_failure }
        }
    """)
    expected = [
        "extreme_failure" if dice == 2 else grade(dice + 1 + 1 + extra * (dice == 12) - 8)
        for dice, extra in product(totals(2, 6), range(1, 5))
    ]
    got = odds(pack, "skill_check", {"characteristic": 7, "traits": "Boosted"})
    assert by_id(got["grade"]) == chances(expected)


def test_effects_change_each_step_of_a_test():
    pack = house_rules("""
        species frail {
          on test_declared when test.characteristic == resilience { test.dice += 1d6 }
          on test_rolled when roll.total == 18 { test.success = true }
        }
        character ada { profile: "7777777"; species: Frail }
    """)
    got = odds(pack, "characteristic_test", {"character": "Ada", "characteristic": "Res"})
    assert dict(got["success"]) == chances(n <= 7 or n == 18 for n in totals(3, 6))


def test_a_rivals_trait_changes_only_the_other_sides_check():
    pack = house_rules("trait daunting(x: int) { on check_declared as rival { check.bonus -= x } }")
    given = {"actor.characteristic": 7, "rival.characteristic": 7, "rival.traits": "Daunting 2"}
    played = roll(pack, "opposed_check", given, {"d6": [3, 4, 3, 4]})
    assert played.outputs["margin"] == -2
