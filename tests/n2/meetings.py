"""Models and shorthand for the tests of rules that interact."""

from rulewright.runtime import spell
from support import bundled, odds, roll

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
TAG = {"unit_type": "TAG", "structure": 3}


def being(conditions, **more):
    return {"conditions": conditions, **more}


def skilled(skills, **more):
    return {"skills": skills, **more}


UNMANNED = TAG | skilled("Remote Presence")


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
