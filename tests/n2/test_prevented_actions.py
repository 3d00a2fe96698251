"""Actions that a rule makes useless: they get one warning, make no roll and change nothing."""

import warnings
from fractions import Fraction

import pytest

from rulewright.runtime import spell
from rulewright.runtime.errors import ScriptError
from support import bundled, compile_ok, odds, roll

RIFLE = {"weapon": "Rifle", "attribute": 12}
GRENADE = {"weapon": "Grenade", "attribute": 12}
HIDDEN = {"skills": "Camouflage", "conditions": "Camouflaged"}
SUPPRESSING = RIFLE | {"using": "Suppression Fire"}
HACK = {"action": "Hacking HI", "wip": 13}
DUEL = {"action": "Anti-Hacker Protocols", "wip": 13, "defender.wip": 14}


def warned(ask, *arguments):
    """The answer, and the message of each warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        answer = ask(bundled("infinity-n2"), *arguments)
    return answer, [each.message.message for each in caught]


@pytest.mark.parametrize(
    ("side", "attacker", "target", "reason"),
    [
        ("active", RIFLE, {"conditions": "Unnoticed"}, "counts as a friend"),
        ("reactive", {"weapon": "Mines"}, {"conditions": "Characterized"}, "counts as a friend"),
        ("active", RIFLE, HIDDEN, "must be discovered"),
        ("active", RIFLE | {"skills": "MSV3", "conditions": "Disabled"}, HIDDEN, "be discovered"),
        ("active", {"action": "cc", "ph": 12, "skills": "MSV3"}, HIDDEN, "must be discovered"),
        ("active", GRENADE | {"using": "Speculative Shot"}, HIDDEN, "must be discovered"),
        ("active", RIFLE | {"weapon": "Heavy Shotgun", "mode": "AP"}, HIDDEN, "be discovered"),
        ("reactive", SUPPRESSING, HIDDEN, "must be discovered"),
        ("reactive", {"weapon": "CrazyKoala"}, HIDDEN, "must be discovered"),
        ("reactive", SUPPRESSING | {"distance": 30}, {}, "ends at the weapon's long range"),
        ("reactive", RIFLE | {"conditions": "Spawn-Embryo"}, {}, "an embryo cannot act"),
        ("active", {"weapon": "Sepsitor", "attribute": 16}, {"conditions": "Disabled"}, "Cube"),
    ],
)
def test_an_attack_that_cannot_be_made_hits_nothing(side, attacker, target, reason):
    other = "reactive" if side == "active" else "active"
    given = {f"{side}.{name}": value for name, value in attacker.items()}
    given |= {f"{other}.{name}": value for name, value in target.items()}
    found, (message,) = warned(odds, "exchange", {"distance": 6} | given)
    assert dict(found[f"{side}.hits"]) == {0: 1}
    assert dict(found[f"{other}.state"]) == {"unhurt": 1}
    assert message.startswith(f"the {side} model is prevented by") and reason in message


def test_a_shot_is_a_normal_roll_against_a_grenade_that_cannot_be_thrown():
    given = {"active.attribute": 13, "active.damage": 13, "visibility": "Low Visibility"}
    given |= {"reactive.weapon": "Grenade", "reactive.attribute": 12, "distance": 6}
    found, (message,) = warned(odds, "exchange", given)
    assert found["active.success"][True] == Fraction(10, 20)
    assert dict(found["reactive.hits"]) == {0: 1}
    assert "cannot be a reaction" in message


@pytest.mark.parametrize(
    ("procedure", "given", "reason"),
    [
        ("hack", HACK | {"conditions": "Disabled"}, "Hacking Device does not work"),
        ("hack", DUEL | {"conditions": "Disabled"}, "Hacking Device does not work"),
        ("hack", HACK | {"target.equipment": "Motorcycle"}, "cannot be hacked"),
        ("hack", HACK | {"target.conditions": "Camouflaged"}, "must be discovered"),
        ("hack", HACK | {"target.conditions": "Unnoticed", "defender.wip": 9}, "be discovered"),
        ("doctor", {"wip": 13, "patient.skills": "Exrah"}, "cannot be healed"),
        ("doctor", {"wip": 13, "patient.conditions": "Dead"}, "beyond help"),
        ("doctor", {"means": "MediKit", "conditions": "Disabled"}, "MediKit does not work"),
        ("doctor", {"means": "AutoMediKit", "patient.conditions": "Disabled"}, "does not work"),
        ("discover", {"wip": 9, "distance": 5, "target.conditions": "Hidden Deployment"}, "Sensor"),
    ],
)
def test_an_attempt_that_cannot_be_made_fails_and_harms_no_one(procedure, given, reason):
    played, (message,) = warned(roll, procedure, given, {"d20": [5]})
    changed = {name: value for name, value in played.outputs.items() if value}
    assert changed in ({}, {"patient.state": "unconscious", "patient.wounds_taken": 1})
    assert reason in message


@pytest.mark.parametrize(
    ("given", "state"),
    [
        (DUEL | {"target.conditions": "Immobilized"}, "Unconscious"),
        (DUEL | {"target.conditions": "Disabled"}, "Unconscious"),
        (
            HACK | {"defender.wip": 14, "defender.bts": -9, "defender.conditions": "Disabled"},
            "Immobilized",
        ),
    ],
)
def test_a_defender_who_cannot_answer_leaves_a_normal_roll_against_the_target(given, state):
    played, (message,) = warned(roll, "hack", given | {"target.bts": -3}, {"d20": [3, 9]})
    assert played.outputs["target_number"] == 10
    assert spell(played.outputs["target.condition"]) == state
    assert message.startswith("the defender is prevented by")


def test_leftover_dice_are_still_an_error_when_nothing_is_prevented():
    with pytest.raises(ScriptError, match="left over"):
        roll(bundled("infinity-n2"), "hack", HACK, {"d20": [3, 9]})


def test_trying_an_input_on_the_other_model_gives_no_warning_of_its_own():
    _, messages = warned(odds, "hack", HACK | {"target.conditions": "Disabled"})
    assert messages == ["`target.conditions`: Disabled changes nothing here"]


@pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")
def test_a_house_rule_can_prevent_a_shot_by_chance():
    project = compile_ok(
        """rule misfire {
          on roll_prepared when model.action == shoot {
            if roll(1d4).total == 1 { prevent "the weapon jams" }
          }
        }""",
        requires="infinity-n2",
    )
    found = odds(project, "exchange", {"active.attribute": 12, "active.damage": 13})
    assert found["active.success"][True] == Fraction(3, 4) * Fraction(12, 20)
