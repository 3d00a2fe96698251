"""The navigation, the stat blocks, the GM screen and the cards."""

from collections.abc import Callable, Mapping
from typing import Any

from rulewright.plugin import KindLayout, Label, Layout, Panel

from . import derived
from .play import PLAY
from .sheets import REMINDER_TAG, SHEETS

_SECTIONS = {
    "Tests": (
        "difficulty", "difficulty_modifier", "spend", "heat_spend", "heat_source",
        "infinity_point_spend", "die", "core", "rule",
    ),
    "Action": (
        "action", "attack_type", "technique", "range", "cover", "terrain",
        "stealth_state",
    ),
    "Damage": (
        "condition", "harm_effect", "damage_type", "track", "hit_location", "recovery", "counter",
    ),
    "Gear": ("weapon", "quality", "ammunition", "multi_mode", "size", "armour", "equipment"),
    "Hacking": ("program", "network", "network_system"),
    "Vehicles": ("vehicle", "vehicle_quality", "vehicle_location", "crew_role"),
    "Characters": ("character", "attribute", "skill", "skill_group", "talent"),
    "Opposition": ("adversary", "adversary_category", "adversary_group", "scene"),
}  # fmt: skip

_STAT_BLOCK = {
    "Attributes": ("attributes",),
    "Stress": ("vigour", "resolve", "firewall"),
    "Armour Soak": ("armour_soak",),
    "Other Soak": ("bts", "morale", "security"),
}
_SOAK_LABELS = {"security": "Security (with BTS)"}
_SHEET_LABELS = _SOAK_LABELS | {"damage_bonuses": "Damage bonus dice (included in attacks)"}
_UNUSUAL_SIZE = {"size": lambda sheet: sheet["size"] if sheet["size"] != 1 else None}


def _or_as_fired(field: str) -> Callable[[Mapping[str, Any]], object]:
    return lambda weapon: weapon.get(field) or (Label("As fired") if weapon.get("fires") else None)


_KINDS = {
    "weapon": KindLayout(
        columns=("range", "damage", "burst", "size", "qualities"),
        hidden=("range_to",),
        shown_as={
            "range": derived.best_ranges,
            "damage": _or_as_fired("damage"),
            "qualities": _or_as_fired("qualities"),
        },
        cards=True,
    ),
    "quality": KindLayout(spelt_out=True),
    "condition": KindLayout(
        columns=(),
        hidden=("stacking", "counts_down"),
        labels={"clearable": "The usual action clears it"},
        cards=True,
    ),
    "range": KindLayout(order=("band",), hidden=("band",)),
    "cover": KindLayout(order=("dice",)),
    "difficulty": KindLayout(order=("successes",)),
    "action": KindLayout(columns=("type", "noise", "skills", "difficulty", "crew_roles")),
    "spend": KindLayout(columns=("cost", "repeatable", "attack_types")),
    "program": KindLayout(
        columns=("category", "level", "damage", "qualities"), subtitle=("category",)
    ),
    "technique": KindLayout(columns=("skill", "range", "max_range", "damage", "qualities")),
    "character": KindLayout(
        columns=("vigour", "resolve", "firewall", "weapons"),
        scores=_STAT_BLOCK,
        shown_as=_UNUSUAL_SIZE,
        labels=_SHEET_LABELS,
        derived={"attacks": derived.ATTACKS},
    ),
    "adversary": KindLayout(
        columns=("category", "vigour", "resolve", "firewall", "weapons"),
        subtitle=("category",),
        scores=_STAT_BLOCK,
        shown_as=_UNUSUAL_SIZE,
        labels=_SHEET_LABELS,
        derived={"attacks": derived.ATTACKS},
    ),
    "vehicle": KindLayout(
        columns=("cruising_speed", "manoeuvrability", "structure", "passengers", "qualities"),
        scores={
            "Handling": ("cruising_speed", "manoeuvrability", "passengers"),
            "Stress": ("structure", "firewall"),
            "Other Soak": ("bts", "security"),
        },
        tables=("weapons",),
        labels=_SOAK_LABELS,
    ),
    "vehicle_quality": KindLayout(spelt_out=True),
    "heat_spend": KindLayout(spelt_out=True),
    "scene": KindLayout(columns=()),
    "core": KindLayout(hidden=("splash_divisor", "encounter")),
    "attack_type": KindLayout(
        columns=("skill", "tested_attribute", "attribute", "damage_type", "defence_skills"),
        hidden=("range",),
        labels={"attribute": "Damage bonus from"},
        derived={"tested_attribute": derived.TESTED_ATTRIBUTE},
    ),
    "hit_location": KindLayout(
        columns=("rolls", "armour"),
        order=("rolls",),
        labels={"armour": "Armour used"},
        derived={"rolls": derived.ROLLS_THAT_HIT},
    ),
    "harm_effect": KindLayout(
        columns=("tracks", "damage_type", "replaces_harm"), derived={"tracks": derived.TRACKS}
    ),
    "damage_type": KindLayout(
        columns=("located",), hidden=("soak",), labels={"located": "Strikes a hit location"}
    ),
    "recovery": KindLayout(
        labels={
            "amount": "Amount restored",
            "extra": "More for Momentum",
            "extra_cost": "Momentum that this costs",
        }
    ),
    "track": KindLayout(hidden=("stress",)),
}

_SCREEN = {
    "Tests, Momentum and Heat": (
        Panel("difficulty", ("successes", "text")),
        Panel("spend", ("cost", "repeatable", "attack_types", "text")),
        Panel("heat_source", ("text",)),
        Panel("infinity_point_spend", ("text",)),
        Panel("difficulty_modifier", ("text",)),
    ),
    "Actions": (Panel("action", ("type", "text")),),
    "Attacks, terrain and recovery": (
        Panel("attack_type", ("skill", "attribute", "damage_type")),
        Panel("cover", ("text",)),
        Panel("technique", ("damage", "text")),
        Panel("terrain", ("text",)),
        Panel("recovery", ("text",)),
    ),
    "Damage and conditions": (
        Panel("core", ("hit_locations", "damage_bonus"), apart=True),
        Panel("track", ("damage_type", "harm", "disabled_at", "destroyed_at")),
        Panel("condition", ("text",)),
        Panel("harm_effect", ("damage_type", "text")),
    ),
    "Weapons and armour": (
        Panel("weapon", ("range", "damage", "burst", "size", "qualities")),
        Panel("ammunition", ("qualities",)),
        Panel("armour", ("head", "torso", "arms", "legs", "bts")),
        Panel("quality", ("text",)),
    ),
}

_TAGS_FOR_EFFECTS = (
    "bookkeeping",
    "cloaking",
    "crossing",
    "expert observer",
    "floats",
    "handling",
    "lasting",
    "networked",
    "rest",
    "travel",
    "unarmed",
    "uses a Reload",
    "water",
)

LAYOUT = Layout(
    _SECTIONS, _KINDS, _SCREEN, (*_TAGS_FOR_EFFECTS, REMINDER_TAG), play=PLAY, sheets=SHEETS
)
