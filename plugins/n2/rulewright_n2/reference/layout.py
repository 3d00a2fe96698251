"""The navigation, the troop profiles, the GM screen and the cards."""

from collections.abc import Mapping
from typing import Any

from rulewright.plugin import KindLayout, Label, Layout, Panel

from . import modes
from .play import PLAY
from .sheets import SHEETS

_SECTIONS = {
    "Play": (
        "action", "condition", "rule", "link_bonus", "army_state", "marker", "template", "core",
        "die",
    ),
    "Weapons and gear": ("weapon", "ammunition", "equipment", "roll_table"),
    "Troops": (
        "troop", "special_skill", "attribute", "characteristic", "unit_type",
        "troop_classification", "army", "vehicle", "civilian",
    ),
    "Hacking": ("hacking_action", "program"),
    "Terrain": ("terrain", "terrain_type", "terrain_difficulty", "visibility", "scenery"),
}  # fmt: skip

_WEAPON_TABLE = ("ranges", "damage", *modes.COLUMNS)
_ROLLED = {"ph": Label("PH"), "wip": Label("WIP")}
_INCHES = {"ranges": "Ranges (inches)"}
_ATTRIBUTES = ("mov", "cc", "bs", "ph", "wip", "arm", "bts", "wounds", "structure", "ava")


def _damage(weapon: Mapping[str, Any]) -> object:
    bonus = weapon.get("ph_damage")
    if bonus is None:
        return weapon.get("damage")
    return Label("PH{bonus}", bonus=f"{bonus:+}".replace("-", "−") if bonus else "")


_KINDS = {
    "weapon": KindLayout(
        columns=_WEAPON_TABLE,
        hidden=("ph_damage", "modifier", *modes.COLUMNS),
        labels={**_INCHES, "attribute": "Rolls against", "close_combat": "Usable in CC"},
        derived={"modes": modes.MODES, **modes.COLUMNS},
        shown_as={
            "damage": _damage,
            **{name: modes.unless_in_modes(name) for name in ("burst", "ammunition", "templates")},
            "attack": lambda weapon: {"cc": Label("Close combat")}.get(weapon["attack"]),
            "attribute": lambda weapon: _ROLLED.get(weapon["attribute"]),
        },
        cards=True,
    ),
    "ammunition": KindLayout(
        columns=(), hidden=("special", "replaces_special"), spelt_out=True, cards=True
    ),
    "condition": KindLayout(hidden=("out_of_wounds",), cards=True),
    "action": KindLayout(columns=("length", "in_reaction"), labels=_INCHES),
    "special_skill": KindLayout(
        columns=(),
        hidden=("levelled", "level", "attack"),
        labels=_INCHES,
        shown_as={
            "rolls_against": lambda skill: {"bs": Label("BS"), **_ROLLED}.get(
                skill.get("rolls_against", "")
            )
        },
        spelt_out=True,
    ),
    "equipment": KindLayout(columns=(), hidden=("levelled", "level"), spelt_out=True),
    "hacking_action": KindLayout(columns=("length", "in_reaction", "successes", "targets")),
    "link_bonus": KindLayout(order=("members",)),
    "rule": KindLayout(columns=()),
    "troop": KindLayout(
        columns=("unit_type", *_ATTRIBUTES[:-1], "swc", "cost"),
        subtitle=("unit_type", "classification", "characteristics", "lieutenant"),
        scores={"Attributes": _ATTRIBUTES, "Points": ("swc", "cost")},
        tables=("weapons",),
        labels={"mov": "MOV (inches)"},
        shown_as={"mov": lambda troop: "-".join(map(str, troop.get("mov", ())))},
    ),
    "vehicle": KindLayout(scores={"Attributes": ("ph", "arm", "bts", "structure", "cargo")}),
    "army": KindLayout(columns=("points", "cost", "swc")),
}

_SCREEN = {
    "Orders and states": (
        Panel("action", ("length", "text")),
        Panel("condition", ("text",)),
        Panel("link_bonus", ("text",)),
    ),
    "Ammunition, hacking and terrain": (
        Panel("ammunition", ("text",)),
        Panel("hacking_action", ("length", "text")),
        Panel("visibility", ("text",)),
        Panel("terrain", ("difficulty", "visibility")),
        Panel("scenery", ("arm", "structure")),
    ),
    "Weapons": (Panel("weapon", _WEAPON_TABLE),),
}

LAYOUT = Layout(_SECTIONS, _KINDS, _SCREEN, sheets=SHEETS, play=PLAY)
