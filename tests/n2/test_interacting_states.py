"""The states in which an exchange leaves both models, where two rules meet.

Every expected value is worked out from the rulebook.
"""

import pytest

from n2.meetings import (
    DODGE,
    DOWN,
    FISTS,
    GUIDED,
    HIDDEN,
    JAMMER,
    MARKING,
    MINE,
    SEPSITOR,
    SHOT,
    SMOKE,
    SWORD,
    UNMANNED,
    being,
    inputs,
    outputs,
    skilled,
)

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

TWO_SWORDS = SWORD | skilled("CC with 2 Weapons", weapon="AP CCW")
PROTHEION = FISTS | skilled("Protheion")
EXPLODING = {"using": "Explode", "attribute": 13}
DOGGED = SWORD | skilled("Dogged", wounds_taken=1)
SHASVASTII = skilled("Shasvastii")
EMBRYO = being("Spawn-Embryo", arm=5, skills="Shasvastii")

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
