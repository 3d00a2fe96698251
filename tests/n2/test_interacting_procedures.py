"""What states and skills change in hacking, Discover, Guts Rolls, healing and repairs.

Every expected value is worked out from the rulebook.
"""

import pytest

from n2.meetings import UNMANNED, being, outputs, skilled
from rulewright.runtime import InputError
from support import bundled, odds

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

BLIND_SENSOR = {"wip": 13, "distance": 5, "skills": "Sensor", "conditions": "Blinded"}
DUEL = {"action": "Anti-Hacker Protocols", "wip": 13}
HACK = {"action": "Hacking HI", "wip": 13}
WRECK = {f"patient.{name}": value for name, value in UNMANNED.items()} | {"wip": 13}


@pytest.mark.parametrize(
    ("procedure", "given", "message"),
    [
        ("hack", HACK | being("Immobilized"), "Immobilized"),
        ("hack", HACK | being("Unconscious"), "cannot act"),
        ("hack", DUEL | {"defender.wip": 14, "target.wounds_taken": 1}, "is unconscious"),
        ("doctor", {"wip": 13} | being("Immobilized"), "Immobilized"),
        ("engineer", WRECK | {"patient.wounds_taken": 5}, "already dead"),
        ("engineer", WRECK | {"patient.wounds_taken": 4, "patient.skills": ""}, "already dead"),
        ("engineer", WRECK | {"patient.conditions": "Wrecked"}, "more than its Structure"),
        ("guts", {"wip": 13} | being("Immobilized"), "Immobilized"),
        ("discover", {"wip": 13, "distance": 5} | being("Blinded"), "no line of fire"),
        ("discover", BLIND_SENSOR | {"distance": 9}, "no line of fire"),
        ("discover", BLIND_SENSOR | {"target.conditions": "Unnoticed"}, "no line of fire"),
        ("discover", BLIND_SENSOR | {"target.conditions": "Sepsitorized"}, "no line of fire"),
    ],
)
def test_forbidden_in_other_procedures(procedure, given, message):
    with pytest.raises(InputError, match=message):
        odds(bundled("infinity-n2"), procedure, given)


SEARCH = {"wip": 13, "distance": 5, "target.skills": "TO Camouflage"}


@pytest.mark.parametrize(
    ("procedure", "given", "dice", "expected"),
    [
        (
            "hack",
            DUEL | {"target.wounds_taken": 1, "target.bts": -6},
            [12],
            {"target.condition": "Dead"},
        ),
        ("hack", DUEL | {"target.conditions": "Unconscious"}, [5], {"target.condition": "Dead"}),
        (
            "hack",
            DUEL | {"target.conditions": "Immobilized"},
            [5],
            {"target.condition": "Unconscious"},
        ),
        ("hack", HACK | being("Blinded"), [5], {"target.condition": "Immobilized"}),
        ("doctor", {"wip": 13} | being("Disabled"), [5], {"patient.wounds_taken": 0}),
        ("doctor", {"means": "Paramedic", "patient.ph": 11}, [9], {"target_number": 8}),
        (
            "doctor",
            {"means": "MediKit", "patient.ph": 11, "patient.conditions": "Disabled"},
            [8],
            {"patient.wounds_taken": 0},
        ),
        (
            "doctor",
            {"means": "Regeneration", "patient.ph": 11, "patient.conditions": "Immobilized"},
            [8],
            {"patient.wounds_taken": 0},
        ),
        (
            "doctor",
            {"wip": 13, "patient.conditions": "Last Stand"},
            [5],
            {"patient.state": "unhurt"},
        ),
        (
            "doctor",
            being("Immobilized, Unconscious", means="Regeneration") | {"patient.ph": 11},
            [8],
            {"patient.wounds_taken": 0},
        ),
        (
            "doctor",
            being("Immobilized", means="AutoMediKit") | {"patient.ph": 11},
            [8],
            {"patient.wounds_taken": 0},
        ),
        (
            "hack",
            HACK | {"action": "Hacking Guided Ammunition", "program": "Icebreaker"},
            [11],
            {"target_number": 10},
        ),
        (
            "engineer",
            WRECK | {"patient.wounds_taken": 4, "patient.conditions": "Dead, Wrecked"},
            [3],
            {"patient.wounds_taken": 3},
        ),
        ("engineer", WRECK | {"patient.wounds_taken": 4}, [14], {"patient.wounds_taken": 5}),
        ("discover", SEARCH | skilled("Sensor", conditions="Disabled"), [1], {"target_number": 10}),
        (
            "discover",
            SEARCH | skilled("Sensor, Antipode", conditions="Disabled"),
            [1],
            {"target_number": 13},
        ),
        ("discover", SEARCH | skilled("Sensor", conditions="Blinded"), [1], {"target_number": 13}),
        ("discover", SEARCH | being("Immobilized"), [1], {"target_number": 10}),
        ("discover", SEARCH | being("Jammed", link=4), [1], {"target_number": 10}),
    ],
)
def test_other_procedures(procedure, given, dice, expected):
    found = outputs(procedure, given, *dice)
    assert {name: found[name] for name in expected} == expected
