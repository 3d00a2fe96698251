"""What each state and skill forbids, grants and cancels where it meets another.

Every expected value is worked out from the rulebook.
"""

from fractions import Fraction

import pytest

from rulewright.runtime import InputError, spell
from support import bundled, odds, roll

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

SHOT = {"attribute": 12, "damage": 13}
RIFLE = {"weapon": "Rifle", "attribute": 12}
SWORD = {"weapon": "CC Weapon", "attribute": 15, "ph": 12}
FISTS = {"action": "cc", "attribute": 15, "ph": 12}
DODGE = {"action": "dodge", "attribute": 12}
GRENADE = {"weapon": "Grenade", "attribute": 12}
SMOKE = {"weapon": "Smoke Grenade", "attribute": 12}
JAMMER = {"weapon": "Jammer", "attribute": 13}
SEPSITOR = {"weapon": "Sepsitor", "attribute": 16}
GUIDED = {"weapon": "Guided MULTI Sniper", "mode": "Guided"}
MINE = {"weapon": "Mines"}
MARKING = {"using": "Forward Observer", "attribute": 13}
DOWN = {"wounds_taken": 1}
HIDDEN = {"skills": "Camouflage", "conditions": "Camouflaged"}
BLIND_SENSOR = {"wip": 13, "distance": 5, "skills": "Sensor", "conditions": "Blinded"}
TAG = {"unit_type": "TAG", "structure": 3}


def being(conditions, **more):
    return {"conditions": conditions, **more}


def skilled(skills, **more):
    return {"skills": skills, **more}


def inputs(active, reactive, **shared):
    """The models are 6 inches apart, where a Rifle and a Grenade have no range modifier."""
    given = {f"active.{name}": value for name, value in active.items()}
    given |= {f"reactive.{name}": value for name, value in reactive.items()}
    return {"distance": 6} | given | shared


def exchange(active, reactive, **shared):
    return odds(bundled("infinity-n2"), "exchange", inputs(active, reactive, **shared))


def outputs(procedure, given, *dice):
    played = roll(bundled("infinity-n2"), procedure, given, {"d20": list(dice)})
    return {name: v if type(v) is int else spell(v) for name, v in played.outputs.items()}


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


TWO_SWORDS = SWORD | skilled("CC with 2 Weapons", weapon="AP CCW")
PROTHEION = FISTS | skilled("Protheion")
EXPLODING = {"using": "Explode", "attribute": 13}
DOGGED = SWORD | skilled("Dogged", wounds_taken=1)
SHASVASTII = skilled("Shasvastii")
EMBRYO = being("Spawn-Embryo", arm=5, skills="Shasvastii")
UNMANNED = TAG | skilled("Remote Presence")

# Each row holds the two models, the dice, and some outputs for the active and the reactive model.
EXCHANGES = {
    "Dogged fights on": (DOGGED, SWORD, (14, 2, 1), "Wounded, Last Stand", "Unconscious"),
    "Dogged dies of a further wound": (DOGGED, SWORD, (2, 14, 9), "Dead", "Unhurt"),
    "Immobilized is not Dogged": (
        being("Immobilized", skills="Dogged"), SHOT, (5, 5), "Unconscious", "Unhurt",
    ),
    "Dogged is no help in reaction": (SHOT, skilled("Dogged"), (5, 5), "Unhurt", "Unconscious"),
    "No Coup de Grace on NWI": (SWORD, DOWN | skilled("NWI"), (16,), "Unhurt", "Wounded"),
    "Coup de Grace with E/M": (SWORD | {"weapon": "E/M CCW"}, DOWN, (), "Unhurt", "Dead"),
    "Coup de Grace with Viral": (SWORD | {"weapon": "Viral CCW"}, DOWN, (), "Unhurt", "Dead"),
    "Stun Pistol spares the fallen": (
        SWORD | {"weapon": "Stun Pistol", "action": "cc"}, DOWN, (), "Unhurt", "Unconscious",
    ),
    "Bare hands wound on 10": (FISTS, {}, (5, 10), "Unhurt", "Unconscious"),
    "Bare hands fail on 11": (FISTS, {}, (5, 11), "Unhurt", "Unhurt"),
    "Super Physique fists": (
        FISTS | skilled("Super Physique"), {}, (5, 13), "Unhurt", "Unconscious",
    ),
    "Super Physique and E/M": (
        SWORD | skilled("Super Physique", weapon="E/M CCW"), {}, (5, 16, 13), "Unhurt", "Unhurt",
    ),
    "Protheion ignores ARM": (PROTHEION, {"arm": 5}, (5, 12), "Unhurt", "Unconscious"),
    "Protheion ends a Last Stand": (PROTHEION | DOWN, {}, (5, 12), "Unhurt", "Unconscious"),
    "Protheion punches a machine": (PROTHEION, {"structure": 1}, (5, 11), "Unhurt", "Unhurt"),
    "Two weapons": (
        TWO_SWORDS | {"second_weapon": "Shock CCW"}, {"arm": 4}, (5, 10), "Unhurt", "Dead",
    ),
    "Two weapons by ammunition": (
        TWO_SWORDS | {"ammunition": "AP, DA"}, {"arm": 4}, (5, 10, 10), "Unhurt", "Dead",
    ),
    "Poison meets Total Immunity": (
        SWORD | skilled("Poison"), skilled("Total Immunity"), (5, 5), "Unhurt", "Unconscious",
    ),
    "Poisoned blood is not Shock": (
        SWORD | skilled("NWI"), SWORD | skilled("Poison"), (9, 20, 5, 5), "Wounded", "Unconscious",
    ),
    "Flash spares an Exrah": (
        SHOT | {"ammunition": "Flash"}, skilled("Exrah"), (5, 5), "Unhurt", "Unhurt, Blinded",
    ),
    "A Jammer spares an Exrah": (JAMMER, skilled("Exrah"), (5, 5), "Unhurt", "Unhurt, Jammed"),
    "E/M kills an Exrah": (
        SHOT | {"ammunition": "E/M"}, skilled("Exrah"), (5, 5), "Unhurt", "Dead, Disabled",
    ),
    "Viral leaves an embryo": (
        SHOT | {"ammunition": "Viral"}, SHASVASTII, (5, 5, 20), "Unhurt", "Dead, Spawn-Embryo",
    ),
    "A second Viral failure destroys it": (
        SHOT | {"ammunition": "Viral"}, SHASVASTII, (5, 5, 5), "Unhurt", "Dead",
    ),
    "Shock leaves none": (SHOT | {"ammunition": "Shock"}, SHASVASTII, (5, 5), "Unhurt", "Dead"),
    "Monofilament leaves none": (
        SHOT | {"ammunition": "MF"}, SHASVASTII, (5, 5), "Unhurt", "Dead",
    ),
    "An Explosive Coup de Grace leaves one": (
        SWORD | {"weapon": "EXP CCW"}, SHASVASTII | DOWN, (), "Unhurt", "Dead, Spawn-Embryo",
    ),
    "Dogged Protheion consumes it": (
        DOWN | skilled("Protheion, Shasvastii"), SHOT, (5, 5), "Dead", "Unhurt",
    ),
    "An embryo has no ARM": (SHOT, EMBRYO, (5, 13), "Unhurt", "Dead"),
    "Coup de Grace on an embryo": (SWORD, EMBRYO, (), "Unhurt", "Dead"),
    "Disabled Powered Armour stops Shock": (
        SHOT | {"ammunition": "Shock"}, being("Disabled", equipment="Powered Armour"), (5, 5),
        "Unhurt", "Unconscious",
    ),
    "Disabled ECM": (GUIDED, being("Disabled", equipment="ECM"), (20, 20), "Unhurt", "Unhurt"),
    "Unconscious ECM": (GUIDED, DOWN | skilled("ECM"), (20, 20), "Unhurt", "Unconscious"),
    "E/M switches a Nanoscreen off": (
        SHOT | {"ammunition": "E/M"}, skilled("Nanoscreen"), (11, 20),
        "Unhurt", "Unhurt, Nanoscreen Off",
    ),
    "Fire scorches what a visor ignores": (
        SHOT | skilled("MSV2", ammunition="Fire"), skilled("Camouflage"), (5, 20),
        "Unhurt", "Unhurt, Scorched",
    ),
    "Marking has no save": (MARKING, {}, (5,), "Unhurt", "Unhurt, Marked"),
    "Marking is dodged": (MARKING, DODGE, (5, 6), "Unhurt", "Unhurt"),
    "A Sepsitor is resisted": (
        SEPSITOR, {"action": "resist", "attribute": 13}, (5, 6), "Unhurt", "Unhurt",
    ),
    "A marker's sword is Face to Face": (
        SWORD | being("Unnoticed"), SWORD, (3, 12, 20), "Unhurt", "Unhurt",
    ),
    "A CrazyKoala cannot be shot down": (
        SHOT | HIDDEN, {"weapon": "CrazyKoala", "structure": 1}, (5, 3, 3), "Dead", "Unconscious",
    ),
    "A discovered mine can": (
        SHOT | HIDDEN, MINE | {"structure": 1}, (5, 3), "Unhurt", "Unconscious",
    ),
    "D-Charges need no roll on the Immobilized": (
        {"weapon": "D-Charges"}, being("Immobilized", structure=3), (14, 14, 14),
        "Unhurt", "Unconscious",
    ),
    "Smoke from hiding stops the answer": (SMOKE | HIDDEN, SHOT, (5,), "Unhurt", "Unhurt"),
    "But not a visor's": (
        SMOKE | HIDDEN, SHOT | skilled("MSV2"), (5, 5, 5), "Unconscious", "Unhurt",
    ),
    "A Disabled visor is Face to Face with smoke": (
        SMOKE, SHOT | skilled("MSV2", conditions="Disabled"), (9, 5), "Unhurt", "Unhurt",
    ),
    "A visor that was just Disabled": (
        SHOT | HIDDEN | {"ammunition": "E/M"}, SHOT | skilled("MSV1"), (5, 5, 11),
        "Unhurt", "Unhurt, Disabled",
    ),
    "A Pulse stops a hopeless attacker": (
        SWORD | {"attribute": 5}, {"weapon": "Electric Pulse"}, (5,),
        "Unhurt, Immobilized", "Unhurt",
    ),
    "Falling explodes": (SHOT, skilled("Explode"), (5, 5), "Unhurt", "Dead"),
    "The blast hits a swordsman": (SWORD, skilled("Explode"), (5, 5, 13), "Dead", "Dead"),
    "The blast meets Shock Immunity": (
        SWORD | skilled("Shock Immunity"), skilled("Explode"), (5, 5, 13), "Unconscious", "Dead",
    ),
    "Dying does not explode": (
        SWORD | {"weapon": "Shock CCW"}, skilled("Explode"), (5, 5), "Unhurt", "Dead",
    ),
    "Dogged does not explode": (
        skilled("Explode, Dogged"), SWORD, (5, 5), "Wounded, Last Stand", "Unhurt",
    ),
    "Exploding on purpose": (EXPLODING, {}, (13, 13), "Dead", "Dead"),
    "Failing to explode": (EXPLODING, {}, (14,), "Unhurt", "Unhurt"),
    "Dodging an explosion": (EXPLODING, DODGE, (12, 6), "Dead", "Unhurt"),
    "Exploding loses to a sword": (EXPLODING, SWORD, (3, 9, 20), "Unhurt", "Unhurt"),
    "A fallen model's blast": ({"using": "Explode"} | DOWN, {}, (13,), "Dead", "Dead"),
    "Remote Presence is only Wrecked": (
        SHOT, UNMANNED | {"wounds_taken": 3}, (5, 5), "Unhurt", "Dead, Wrecked",
    ),
    "A Foxhole is no cover against Monofilament": (
        {"weapon": "Monofilament Mines"}, being("Foxhole"), (12,), "Unhurt", "Dead",
    ),
    "Nor against a Jammer": (JAMMER, being("Foxhole"), (5, 13), "Unhurt", "Unhurt, Jammed"),
    "Nor against a CrazyKoala": (
        being("Foxhole"), {"weapon": "CrazyKoala"}, (15,), "Dead", "Unhurt",
    ),
    "A Last Stand ignores Stun": (
        being("Last Stand"), SHOT | {"ammunition": "Stun"}, (5,), "Wounded", "Unhurt",
    ),
    "Shock Immunity keeps the embryo": (
        SHOT | {"ammunition": "Shock"}, DOWN | skilled("Shasvastii, Shock Immunity"), (5, 5),
        "Unhurt", "Dead, Spawn-Embryo",
    ),
    "Bioimmunity keeps NWI against Viral": (
        SHOT | {"ammunition": "Viral"}, skilled("Bioimmunity, NWI"), (5, 5), "Unhurt", "Wounded",
    ),
    "Regeneration resists Poison": (
        SWORD | skilled("Poison"), skilled("Regeneration"), (5, 5), "Unhurt", "Unconscious",
    ),
    "Poison overrides NWI": (SWORD | skilled("Poison"), skilled("NWI"), (5, 5), "Unhurt", "Dead"),
    "An Exrah cannot be Dogged": (skilled("Exrah, Dogged"), SHOT, (5, 5), "Dead", "Unhurt"),
    "Flash from hiding stops the answer": (
        SHOT | HIDDEN | {"ammunition": "Flash"}, SHOT, (5, 5), "Unhurt", "Unhurt, Blinded",
    ),
    "But not a Jammer's": (
        SHOT | HIDDEN | {"ammunition": "Flash"}, JAMMER, (5, 5, 5, 5),
        "Unhurt, Jammed", "Unhurt, Blinded",
    ),
    "A Pulse stops First Attack": (
        SWORD | skilled("Martial Arts L3"), {"weapon": "Electric Pulse"}, (12,),
        "Unhurt, Immobilized", "Unhurt",
    ),
    "The Immobilized still explode": (
        SWORD, being("Immobilized", skills="Explode"), (5, 5, 13), "Dead", "Dead",
    ),
    "Monofilament destroys it": (SHOT | {"ammunition": "MF"}, UNMANNED, (5, 5), "Unhurt", "Dead"),
}  # fmt: skip


@pytest.mark.parametrize("name", EXCHANGES)
def test_states_after_an_exchange(name):
    active, reactive, dice, *expected = EXCHANGES[name]
    found = outputs("exchange", inputs(active, reactive), *dice)
    states = [(found[f"{s}.state"], found[f"{s}.conditions"]) for s in ("active", "reactive")]
    assert [", ".join(filter(None, each)).lower() for each in states] == [
        each.lower() for each in expected
    ]


def test_martial_arts_l3_leaves_combat_on_cc():
    runner = skilled("Martial Arts L3", troop="Bilge Runner", action="dodge")
    assert dict(exchange(runner, SWORD)["active.target_number"]) == {16: 1}
    assert dict(exchange(runner, RIFLE)["active.target_number"]) == {13: 1}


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
