"""Who may roll, when and at what number, where two rules meet in an exchange.

Every expected value is worked out from the rulebook.
"""

from fractions import Fraction

import pytest

from n2.meetings import (
    DODGE,
    GRENADE,
    GUIDED,
    HIDDEN,
    JAMMER,
    MARKING,
    MINE,
    RIFLE,
    SEPSITOR,
    SHOT,
    SMOKE,
    SWORD,
    TAG,
    being,
    exchange,
    inputs,
    outputs,
    skilled,
)
from rulewright.runtime import InputError

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")


@pytest.mark.parametrize(
    ("shooter", "target", "needs"),
    [
        (RIFLE, skilled("TO Camouflage", conditions="Disabled"), 9),
        (RIFLE, skilled("Camouflage", conditions="Disabled"), 9),
        (RIFLE, skilled("TO Camouflage", conditions="Frenzied"), 9),
        (RIFLE, skilled("TO Camouflage", conditions="Retreat"), 9),
        (RIFLE, skilled("TO Camouflage, Religious Troop", conditions="Retreat"), 6),
        (RIFLE, skilled("TO Camouflage", conditions="Immobilized"), 12),
        (RIFLE, skilled("TO Camouflage", conditions="Unconscious"), 12),
        (RIFLE, skilled("TO Camouflage, NWI", wounds_taken=1), 6),
        (RIFLE, skilled("TO Camouflage, Dogged", conditions="Last Stand"), 6),
        (RIFLE, skilled("TO Camouflage", conditions="Spawn-Embryo"), 12),
        (RIFLE, skilled("ODD", conditions="Immobilized"), 6),
        (RIFLE, skilled("ODD", conditions="Disabled"), 12),
        (RIFLE, skilled("ODF", conditions="Scorched"), 12),
        (RIFLE, skilled("Nanoscreen", conditions="Nanoscreen Off"), 12),
        (RIFLE, skilled("Nanoscreen", conditions="Disabled"), 12),
        (RIFLE, skilled("Nanoscreen", wounds_taken=1), 12),
        (RIFLE, skilled("Nanoscreen", cover=True), 9),
        (RIFLE, being("Foxhole", wounds_taken=1), 9),
        (RIFLE | skilled("MSV1"), skilled("TO Camouflage", conditions="Scorched"), 12),
        (RIFLE | skilled("MSV1"), skilled("TO Camouflage", conditions="Disabled"), 12),
        (RIFLE | skilled("MSV1"), being("Foxhole"), 9),
        (RIFLE | skilled("MSV2", conditions="Disabled"), skilled("Mimetism"), 9),
        (RIFLE | skilled("MSV3"), HIDDEN, 12),
        (RIFLE | {"link": 5}, {}, 15),
        (RIFLE | being("Jammed", link=5), {}, 12),
        (RIFLE | being("Retreat", link=5), {}, 12),
        (RIFLE | being("Last Stand", link=5), {}, 12),
        (RIFLE | skilled("Dogged", wounds_taken=1, link=5), {}, 12),
        (RIFLE | skilled("NWI", wounds_taken=1, link=5), {}, 15),
        (RIFLE | {"using": "Coordinated Order", "link": 5}, {}, 12),
        (GRENADE | {"link": 5}, {}, 15),
        (GRENADE | {"using": "Speculative Shot", "link": 5}, {}, 6),
        (GRENADE | {"using": "Speculative Shot"}, being("Marked", cover=True), 12),
        (GRENADE | being("Blinded", using="Speculative Shot"), {}, 6),
        (JAMMER | being("Blinded", link=5), skilled("ODD", cover=True), 13),
        (SEPSITOR | being("Blinded"), {}, 16),
        (SEPSITOR | being("Immobilized"), {}, 16),
        (SWORD | being("Blinded"), {}, 15),
        (MARKING, skilled("ODD", cover=True), 7),
        (MARKING | skilled("Spotter", link=5), {}, 16),
        (skilled("Forward Observer", attribute=13), skilled("Nanoscreen"), 13),
        (SWORD, skilled("i-Kohl L2", conditions="Immobilized"), 9),
        (SWORD | {"structure": 1}, skilled("i-Kohl L2"), 15),
        (MARKING | skilled("Sensor"), skilled("ODD", cover=True), 13),
        (MARKING | skilled("Sensor", conditions="Blinded"), skilled("Mimetism"), 13),
        (MARKING | skilled("Sensor", distance=9), skilled("ODD", cover=True), 4),
        (MARKING | skilled("X Visor", distance=40), {}, 13),
        (RIFLE, TAG | being("Prone"), 12),
        (RIFLE, being("Foxhole, Immobilized"), 9),
        (RIFLE, skilled("Nanoscreen", conditions="Foxhole"), 6),
        (RIFLE | skilled("MSV2"), skilled("ODF", conditions="Frenzied"), 12),
        (RIFLE, skilled("TO Camouflage, Morat", conditions="Retreat"), 6),
        (RIFLE, skilled("TO Camouflage, ODD", conditions="Disabled"), 9),
        (SWORD | skilled("Berserk"), SWORD | skilled("Natural Born Warrior, i-Kohl L1"), 12),
        (SWORD | skilled("Berserk"), RIFLE | skilled("i-Kohl L3"), 15),
        (DODGE | skilled("Hyper-Dynamics L2, Motorcycle"), MINE, 6),
        (DODGE | TAG, {"weapon": "CrazyKoala"}, 6),
        (DODGE | skilled("Motorcycle", conditions="Disabled"), RIFLE, 6),
    ],
)
def test_target_number(shooter, target, needs):
    assert dict(exchange(shooter, target)["active.target_number"]) == {needs: 1}


@pytest.mark.parametrize("zone", ["Low Visibility", "Zero Visibility", "Zero-V Zone"])
def test_a_grenade_through_poor_visibility_is_speculative(zone):
    found = exchange(GRENADE, skilled("Mimetism", cover=True), visibility=zone)
    assert dict(found["active.target_number"]) == {6: 1}
    assert dict(exchange(SMOKE, {}, visibility=zone)["active.target_number"]) == {12: 1}


@pytest.mark.parametrize(
    ("side", "attacker", "burst"),
    [
        ("active", RIFLE | {"link": 3}, 4),
        ("active", RIFLE | being("Jammed", link=3), 3),
        ("active", RIFLE | {"using": "Coordinated Order", "link": 3}, 2),
        ("active", RIFLE | {"using": "Suppression Fire", "link": 3}, 3),
        ("active", GRENADE | {"using": "Speculative Shot", "link": 3}, 1),
        ("active", GUIDED | {"link": 3}, 1),
        ("active", MARKING | {"link": 3}, 1),
        ("active", {"weapon": "Chain Rifle", "link": 3}, 2),
        ("active", {"weapon": "MULTI Rifle", "attribute": 12, "ammunition": "Stun"}, 2),
        ("active", {"weapon": "T2 Rifle", "attribute": 12, "ammunition": "Stun"}, 3),
        ("active", RIFLE | skilled("Neurocinetics", link=3), 1),
        ("active", JAMMER | {"link": 3}, 2),
        ("reactive", RIFLE | skilled("Neurocinetics", link=3, conditions="Disabled"), 4),
        ("reactive", RIFLE | {"using": "Suppression Fire", "link": 3}, 4),
        ("reactive", JAMMER | {"using": "Suppression Fire"}, 1),
        ("reactive", MINE | {"link": 3}, 1),
        ("reactive", MINE | being("Blinded"), 1),
        ("reactive", MINE | being("Immobilized"), 1),
        ("reactive", {"weapon": "CrazyKoala", "link": 3}, 1),
        ("reactive", RIFLE | being("Jammed", link=3), 1),
    ],
)
def test_burst(side, attacker, burst):
    found = exchange(attacker, {}) if side == "active" else exchange({}, attacker)
    assert max(found[f"{side}.hits"]) == burst


@pytest.mark.parametrize(
    ("active", "reactive", "message"),
    [
        (RIFLE | being("Blinded"), {}, "no line of fire"),
        (MARKING | being("Blinded"), {}, "no line of fire"),
        (SWORD, DODGE | being("Blinded"), "no line of fire"),
        (MARKING | being("Disabled"), {}, "vulnerable to E/M"),
        (SEPSITOR | being("Disabled"), {}, "vulnerable to E/M"),
        ({}, MARKING, "cannot be a reaction"),
        (MARKING | {"using": "Forward Observer, Speculative Shot"}, {}, "can be lobbed"),
        ({"using": "Explode, Intuitive Attack", "attribute": 13}, {}, "needs a direct template"),
        ({}, RIFLE | skilled("Dogged", wounds_taken=1), "is unconscious"),
        (RIFLE | being("Unconscious"), {}, "cannot act"),
        (being("Immobilized", using="Explode", skills="NWI", wounds_taken=1), {}, "cannot move"),
        (RIFLE, {"action": "resist", "attribute": 12}, "only a Sepsitor"),
        (SWORD | {"second_weapon": "AP CCW"}, {}, "CC with 2 Weapons"),
        (SWORD | {"ammunition": "AP"}, {}, "CC with 2 Weapons"),
        (RIFLE | {"ammunition": "Stun"}, {}, "cannot load Stun"),
        (RIFLE | {"weapon": "MULTI Rifle", "ammunition": "EXP"}, {}, "cannot load Explosive"),
        (RIFLE | {"weapon": "MULTI Rifle", "ammunition": "AP, Stun"}, {}, "cannot load"),
    ],
)
def test_forbidden(active, reactive, message):
    with pytest.raises(InputError, match=message):
        exchange(active, reactive)


def test_what_can_reach_a_marker():
    assert exchange(HIDDEN, MINE)["active.state"]["dead"] == Fraction(13, 20)
    suppressing = RIFLE | {"using": "Suppression Fire"}
    assert max(exchange(being("Unnoticed"), suppressing)["reactive.hits"]) == 3
    intuitive = {"weapon": "Chain Rifle", "attribute": 13, "using": "Intuitive Attack"}
    assert exchange(intuitive, HIDDEN)["active.success"][True] == Fraction(13, 20)


SURPRISED, FACE_TO_FACE = (3, 5), (3, 5, 20)


@pytest.mark.parametrize(
    ("attacker", "target", "dice"),
    [
        (being("Hidden Deployment"), {}, SURPRISED),
        (being("Characterized"), skilled("MSV3"), SURPRISED),
        (being("Unnoticed, Disabled"), {}, FACE_TO_FACE),
        (being("Unnoticed, Scorched"), {}, FACE_TO_FACE),
        (skilled("Camouflage", conditions="Camouflaged, Disabled"), {}, SURPRISED),
        (skilled("TO Camouflage", conditions="Camouflaged, Disabled"), {}, FACE_TO_FACE),
        (HIDDEN, skilled("MSV3", conditions="Disabled"), SURPRISED),
        (HIDDEN, {"link": 4, "burst": 1}, FACE_TO_FACE),
        (HIDDEN, being("Jammed", link=4), SURPRISED),
        (HIDDEN, being("Jammed", link=4, skills="Sixth Sense L2"), FACE_TO_FACE),
        (HIDDEN, skilled("Martial Arts L4"), FACE_TO_FACE),
        (being("Camouflaged", skills="Martial Arts L4"), skilled("Sixth Sense L1"), SURPRISED),
        (being("Camouflaged", skills="Martial Arts L4"), skilled("Sixth Sense L2"), FACE_TO_FACE),
    ],
)
def test_who_is_surprised(attacker, target, dice):
    """The second die is a failed save if the attacker goes first, and otherwise a better shot."""
    found = outputs("exchange", inputs(SHOT | attacker, SHOT | target), *dice)
    assert found["active.hits"] == (dice == SURPRISED)


def test_martial_arts_l3_leaves_combat_on_cc():
    runner = skilled("Martial Arts L3", troop="Bilge Runner", action="dodge")
    assert dict(exchange(runner, SWORD)["active.target_number"]) == {16: 1}
    assert dict(exchange(runner, RIFLE)["active.target_number"]) == {13: 1}
