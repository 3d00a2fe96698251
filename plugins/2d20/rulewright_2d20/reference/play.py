"""How the play app arranges the 2d20 procedures, and its screen for a fight."""

from pathlib import Path
from typing import cast

from rulewright.plugin import Form, Label, PlayLayout, Screen
from rulewright.runtime.interface.replies import json_input

from ..encounter.settings import SETTINGS
from ..engine import PROCEDURES
from ..engine.procedures.definition import Play
from ..engine.procedures.party_inputs import STANDING

_ACTOR, _TARGET, _RIVAL = Label("Who"), Label("Target"), Label("Rival")
_TEST = ("actor", "skill", "tn", "focus", "difficulty", "bought_d20s")
_TESTED = ("success", "momentum", "complications")
_HURT = ("damage", "harms", "state", "conditions")
_AFFLICTED: dict[str, tuple[str, ...]] = {_ACTOR: ("actor", "has", "rounds")}

_FORMS = {
    "attack": Form(
        Label("Attack"),
        {
            Label("Attacker"): (
                "attacker", "weapon", "tn", "focus", "range", "difficulty", "bought_d20s",
                "reloads", "spend",
            ),
            _TARGET: ("target", "armour", "cover", "stress", "defence"),
        },
        ("hit", "harms", "damage", "momentum", "state"),
        {_TARGET: ("bts", "morale", "morale_dice", "security", "interference_dice")},
    ),
    "skill_test": Form(Label("Skill test"), {_ACTOR: _TEST}, _TESTED),
    "face_to_face": Form(
        Label("Face-to-face test"),
        {_ACTOR: _TEST, _RIVAL: ("rival", "rival_skill", "rival_tn", "rival_focus")},
        ("winner", "momentum", "complications"),
    ),
    "act": Form(
        Label("Other action"),
        {_ACTOR: ("actor", "action", "tn", "focus", "difficulty"), _RIVAL: ("rival",)},
        _TESTED,
    ),
    "recover": Form(
        Label("Recovery"),
        {
            _ACTOR: ("actor", "recovery", "on_oneself", "tn", "focus"),
            Label("Patient"): ("patient", "patient_stress", "patient_harms"),
        },
        ("success", "restored", "stress", "harms_left"),
    ),
    "damage": Form(
        Label("Damage"),
        {_ACTOR: ("actor", "amount", "damage_type", "qualities", "armour", "stress")},
        _HURT[:3],
    ),
    "fall": Form(Label("Fall"), {_ACTOR: ("actor", "zones", "deliberate", "reacts")}, _HURT),
    "apply_condition": Form(
        Label("Gain a condition"), {_ACTOR: ("actor", "condition", "for_rounds")}, _HURT[::-1]
    ),
    "turns": Form(Label("Several rounds"), {_ACTOR: ("actor", "has", "turns", "stress")}, _HURT),
    "turn_start": Form(Label("Start of a turn"), _AFFLICTED, _HURT),
    "turn_end": Form(Label("End of a turn"), _AFFLICTED, _HURT),
    "round_end": Form(Label("End of a round"), _AFFLICTED, _HURT),
    "scene_end": Form(Label("End of a scene"), _AFFLICTED, _HURT),
}  # fmt: skip

_LABELS = {
    **dict.fromkeys(("actor", "attacker", "target", "rival", "patient"), Label("Sheet")),
    "accept": Label("Choices answered yes"),
    "aim": Label("Called shot at"),
    "bonus_dice": Label("Bonus damage dice"),
    "bought_d20s": Label("Extra d20s"),
    "bts": Label("BTS"),
    "count": Label("Mob size"),
    "d20s": Label("Usual d20s"),
    "decline": Label("Choices answered no"),
    "for_rounds": Label("Rounds"),
    "from_pool": Label("From the group's pool"),
    "has": Label("Modifiers, gear and conditions"),
    "player": Label("Player character"),
    "spend": Label("Spends"),
    "spent": Label("Momentum spent"),
    "tn": Label("Target number"),
    "unrolled": Label("Left to the table"),
}

_ARMS: dict[str, str] = {Label("Roll an attack"): "?procedure=attack&weapon="}
_AS_TARGET: dict[str, str] = {
    Label("Use as target"): "?procedure=attack&target=",
    Label("Add to the fight"): "#fight&add=",
}
_SHEETS: dict[str, str] = {Label("Use as attacker"): "?procedure=attack&attacker=", **_AS_TARGET}
_LINKS: dict[str, dict[str, str]] = {
    **dict.fromkeys(("weapon", "technique"), _ARMS),
    **dict.fromkeys(("character", "adversary", "vehicle"), _SHEETS),
    "network": _AS_TARGET,
    "skill": {Label("Roll a test"): "?procedure=skill_test&skill="},
    "scene": {Label("Run this scene"): "#fight&begin="},
}


def _in_a_fight(name: str) -> dict[str, object]:
    """The inputs that the scene supplies itself, and whether a second combatant takes part."""
    parties = cast(Play, PROCEDURES[name].play).parties
    kept = [part.names[key] for part in parties for key in STANDING if key in part.names]
    return {"kept": [*kept, "heat_pool", "momentum_pool"], "has_other": bool(parties[1].names)}


_SETTING_LABELS = {
    **_LABELS,
    "braced": Label("Braced"),
    "closing_turns": Label("Turns to close in"),
    "complication_heat": Label("Heat for a Complication"),
    "cover": Label("Cover"),
    "dodges": Label("Dodges in a round"),
    "first": Label("Acts first"),
    "heat": Label("Extra Heat"),
    "infinity_points": Label("Infinity points"),
    "range": Label("Range"),
    "reloads": Label("Reloads"),
    "rounds": Label("Most rounds"),
    "targets": Label("Attacks whom"),
    "unarmed": Label("Weapon if unarmed"),
}


def _setting(name: str) -> dict[str, object]:
    """The pack's core numbers give its default, which the app asks Python for."""
    label = _SETTING_LABELS.get(name.rpartition(".")[2], name)
    return json_input(SETTINGS[name]) | {"label": label, "default": None}


_MOVES = ("attack", "skill_test", "face_to_face", "act", "recover", "damage", "fall")
_FIGHT = Screen(
    Label("Fight"),
    Path(__file__).parents[1] / "play" / "fight",
    {"moves": {name: _in_a_fight(name) for name in _MOVES}, "settings": [*map(_setting, SETTINGS)]},
)

PLAY = PlayLayout(_FORMS, _LABELS, _LINKS, [_FIGHT])
