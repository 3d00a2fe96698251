"""What the engine promises to homebrew, and the warnings about inputs that change nothing."""

import warnings

import pytest

from rulewright.runtime import InputWarning
from support import codes, compile_ok, compile_pack, odds, roll


@pytest.fixture(scope="module")
def project():
    return compile_ok(
        """
        trait rattled { on check_rolled { check.total -= 2 } }
        trait menacing { on check_declared { grant rattled to rival } }
        trait calming { on check_declared { suppress rattled from rival } }
        """,
        requires="infinity-drive",
    )


@pytest.mark.parametrize(
    ("actor", "rival", "margin"),
    [("Menacing", "", 3), ("", "Menacing", -1), ("Calming", "Rattled", 1)],
)
def test_a_grant_to_the_rival_lasts_through_its_roll(project, actor, rival, margin):
    given = {"actor.characteristic": 7, "rival.characteristic": 7}
    given |= {"actor.traits": actor, "rival.traits": rival}
    assert roll(project, "opposed_check", given, {"d6": [4, 4, 3, 4]}).outputs["margin"] == margin


@pytest.mark.parametrize(
    ("procedure", "given", "name"),
    [
        ("skill_check", {"characteristic": 7, "profile": "76A5877"}, "`profile`"),
        ("skill_check", {"characteristic": 7, "species": "Darrian"}, "`species`"),
        ("skill_check", {"characteristic": 7, "skill": "Stealth"}, "`skill`"),
        ("characteristic_test", {"characteristic": 7, "character": "Treva"}, "`character`"),
        ("characteristic_test", {"characteristic": 7, "traits": "Rattled"}, "`traits`"),
        ("create_character", {"career": "Army", "setback": "Grace"}, "`setback`"),
    ],
)
def test_an_input_that_changes_nothing_is_a_warning(project, procedure, given, name):
    with pytest.warns(InputWarning, match=name):
        roll(project, procedure, given, seed=1)


def test_inputs_that_matter_are_not(project):
    given = {"character": "Treva", "characteristic": "Chz", "skill": "Bribery", "traits": "Rattled"}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert odds(project, "skill_check", given)["margin"].mean() == 7 + 1 - 2 - 9


@pytest.mark.parametrize(
    "rules",
    [
        "patch career army { on check_declared { check.bonus += 1 } }",
        "patch skill swim { on test_declared { test.target += 1 } }",
    ],
)
def test_an_effect_that_can_never_fire_is_a_warning(rules):
    assert codes(compile_pack(rules, requires="infinity-drive")) == ["effect-never-fires"]
