"""The smaller procedures, bad inputs and traces."""

from fractions import Fraction

import pytest

from rulewright.runtime import InputError
from support import bundled, odds, roll

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

RIFLE = {"active.weapon": "Combi Rifle", "active.attribute": 12, "distance": 10}
SHOT = {"active.attribute": 12, "active.damage": 13}
MULTI = {"reactive.weapon": "MULTI Rifle", "reactive.attribute": 12, "distance": 10}
HACK = {"action": "Hacking HI", "wip": 13}


def n2():
    return bundled("infinity-n2")


def by_id(distribution):
    return {entry and entry.label: chance for entry, chance in distribution.items()}


@pytest.mark.parametrize(
    ("procedure", "given", "message"),
    [
        ("exchange", RIFLE | {"active.burst": -1}, "`active.burst` must be at least 0"),
        ("exchange", RIFLE | {"distance": 49}, "49 inches is beyond the maximum range of Combi"),
        ("exchange", RIFLE | {"distance": -1}, "`distance` must be at least 0"),
        ("exchange", RIFLE | {"distance": None}, "`active.distance` is needed"),
        ("exchange", RIFLE | {"active.attribute": None}, "`active.attribute` is needed"),
        ("exchange", RIFLE | {"active.ammunition": "Viral"}, "Combi Rifle cannot load Viral"),
        ("exchange", RIFLE | {"active.mode": "AP"}, "no mode called `AP`"),
        ("exchange", RIFLE | {"active.action": "cc"}, "cannot be used in close combat"),
        ("exchange", RIFLE | {"active.shots": 4}, "the Burst is only 3"),
        ("exchange", RIFLE | {"active.link": 6}, "no Linked Team of 6"),
        ("exchange", RIFLE | {"active.conditions": "Disabled"}, "vulnerable to E/M"),
        ("exchange", RIFLE | {"active.conditions": "Immobilized"}, "cannot move"),
        ("exchange", RIFLE | {"active.using": "Speculative Shot"}, "can be lobbed"),
        ("exchange", RIFLE | {"active.wounds_taken": 1}, "is unconscious"),
        ("exchange", RIFLE | {"reactive.wounds_taken": 2}, "already dead"),
        ("exchange", RIFLE | {"reactive.skills": "Martial Arts"}, "comes in levels"),
        ("exchange", SHOT | {"reactive.wounds": 1, "reactive.structure": 1}, "both given"),
        ("exchange", SHOT | {"active.ammunition": "Adhesive"}, "`reactive.ph` is needed"),
        ("exchange", {"active.attribute": 1}, "`active.damage` is needed"),
        ("exchange", {"active.weapon": "Knife", "active.attribute": 13}, "`active.ph` is needed"),
        ("exchange", {"active.weapon": "Marker"}, "never aimed at a model"),
        ("exchange", MULTI | {"reactive.ammunition": "DA, AP"}, "Integrated mode in reaction"),
        ("exchange", {"active.troop": "Dock Guard"}, "neither model does anything"),
        ("discover", {"wip": 12}, "`distance` is needed"),
        ("doctor", {"wip": 12, "means": "Super Physique"}, "neither heals nor repairs"),
        ("guts", {}, "`wip` is needed"),
        ("hack", HACK | {"target.unit_type": "LI"}, "does not work on Light Infantry"),
        ("hack", HACK | {"target.equipment": "Traditional Armour"}, "cannot be hacked"),
        ("hack", HACK | {"equipment": "Defensive Hacking Device"}, "cannot attack"),
        ("hack", HACK | {"action": "Controlling a Remote"}, "no roll of its own"),
        ("hack", HACK | {"supporters": 1}, "`supporters` would do nothing"),
        (
            "hack",
            HACK | {"supporters": 4, "program": "Support Hacking"},
            "more Hackers are helping",
        ),
        ("hack", HACK | {"defender.bts": -3}, "`defender.wip` is needed"),
        ("doctor", {"wip": 13, "patient.structure": 1}, "needs an Engineer"),
        ("doctor", {"wip": 13, "patient.wounds_taken": 0}, "lost all its Wounds"),
        ("doctor", {"means": "MediKit"}, "`patient.ph` is needed"),
        ("doctor", {"means": "Berserk"}, "neither heals nor repairs"),
        ("engineer", {"wip": 13}, "has lost no Structure"),
        ("fall", {"height": 9, "skills": "Super-Jump"}, "needs the input `mov`"),
        ("fall", {"height": 9, "mov": 4}, "two numbers"),
    ],
)
def test_bad_input_names_its_cause_whatever_the_dice(procedure, given, message):
    with pytest.raises(InputError, match=message):
        odds(n2(), procedure, given)
    with pytest.raises(InputError, match=message):
        roll(n2(), procedure, given, dice={})


def test_a_trace_names_the_rule_behind_each_number():
    given = RIFLE | {"active.weapon": "AP Rifle", "active.shots": 1, "reactive.cover": True}
    given |= {"reactive.arm": 5, "reactive.skills": "Mimetism"}
    trace = [str(step) for step in roll(n2(), "exchange", given, {"d20": [4, 7]}).trace]
    for line in (
        "AP Rifle at 10 inches: medium range, +3",
        "Partial Cover: cover modifier -3",
        "Mimetism: concealment at most -3",
        "Target number 9: BS 12, range +3, cover -3, concealment -3",
        "Armour Piercing: ARM multiplied by 1/2, rounded up",
        "Saves on 8 or more: damage 13 against ARM 3, cover +3",
        "The reactive model is unconscious",
    ):
        assert line in trace


def test_a_trace_names_the_state_that_stops_an_answer():
    given = SHOT | {"active.ammunition": "Flash", "active.conditions": "Camouflaged"}
    given |= {"reactive.attribute": 12, "reactive.damage": 13}
    trace = roll(n2(), "exchange", given, {"d20": [5, 5]}).trace
    assert any(step.text.startswith("Not allowed by Blinded: ") for step in trace)


def test_a_trace_says_what_is_left_to_the_table():
    trace = roll(n2(), "exchange", RIFLE | {"active.skills": "Sapper"}, seed=1).trace
    assert "Sapper: table-ruled" in map(str, trace)


def test_a_face_to_face_attribute_roll_gives_ties_to_the_higher_attribute():
    winner = odds(n2(), "attribute_roll", {"attribute": 12, "against": 13})["winner"]
    # A critical 12 loses only to a 13. An ordinary n beats 7 failures and n - 1 successes.
    assert winner["actor"] == Fraction(19 + sum(7 + n - 1 for n in range(1, 12)), 400)
    assert winner["nobody"] == Fraction(8 * 7, 400)


def test_discover_has_no_maximum_range_and_ignores_optical_disruption():
    found = odds(n2(), "discover", {"wip": 13, "distance": 200, "target.equipment": "ODD"})
    assert found["success"][True] == Fraction(7, 20)


def test_possession_needs_two_successes():
    found = odds(n2(), "hack", {"action": "Possessing a T.A.G.", "wip": 15, "target.bts": -6})
    assert by_id(found["target.condition"])["possessed"] == Fraction(9, 20) ** 2


def test_an_even_duel_is_as_dangerous_to_both_hackers():
    found = odds(n2(), "hack", {"action": "Anti-Hacker Protocols", "wip": 13, "defender.wip": 13})
    assert by_id(found["hacker.condition"]) == by_id(found["target.condition"])
    assert by_id(found["hacker.condition"])["dead"] == Fraction(19, 400)


def test_a_troop_supplies_the_doctor_and_the_patient():
    found = odds(n2(), "doctor", {"troop": "Dock Guard", "patient.troop": "Harbour Marshal"})
    assert dict(found["patient.state"]) == {"wounded": Fraction(3, 5), "dead": Fraction(2, 5)}


def test_guts_is_a_plain_wip_roll():
    assert odds(n2(), "guts", {"wip": 13})["success"][True] == Fraction(13, 20)


def test_a_fall_rounds_up_and_gets_no_cover():
    found = odds(n2(), "fall", {"height": "4.5", "arm": 2})
    assert dict(found["damage"]) == {12: 1}
    assert found["state"]["unconscious"] == Fraction(1, 2)


def test_a_roll_table_weighs_its_rows():
    result = odds(n2(), "roll_table", {"table": "Booty L2"})["result"]
    assert {str(entry): p for entry, p in result.items() if p > Fraction(1, 20)} == {
        "Extra Armour 1": Fraction(2, 20),
        "Chain Rifle": Fraction(2, 20),
        "Adhesive-Launcher (ADHL)": Fraction(4, 20),
    }


@pytest.mark.parametrize(
    ("key", "short", "full"),
    [
        ("active.weapon", "SMG", "Submachine Gun"),
        ("active.weapon", "HRL", "Heavy Rocket Launcher"),
        ("active.ammunition", "Mono", "Monofilament"),
        ("reactive.skills", "Immunity: Total", "Total Immunity"),
    ],
)
def test_names_as_players_write_them(key, short, full):
    given = SHOT | {"distance": 10}
    assert odds(n2(), "exchange", given | {key: short}) == odds(
        n2(), "exchange", given | {key: full}
    )
