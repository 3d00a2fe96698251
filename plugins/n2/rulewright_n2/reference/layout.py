"""The navigation, the troop profiles, the GM screen and the cards."""

from rulewright.plugin import KindLayout, Layout, Panel

_SECTIONS = {
    "Play": (
        "action", "condition", "rule", "link_bonus", "army_state", "marker", "template", "game",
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

_WEAPON_TABLE = ("ranges", "damage", "ph_damage", "burst", "ammunition", "templates")
_ATTRIBUTES = ("mov", "cc", "bs", "ph", "wip", "arm", "bts", "wounds", "structure", "ava")

_KINDS = {
    "weapon": KindLayout(columns=_WEAPON_TABLE, cards=True),
    "ammunition": KindLayout(columns=(), spelt_out=True, cards=True),
    "condition": KindLayout(cards=True),
    "action": KindLayout(columns=("length", "in_reaction")),
    "special_skill": KindLayout(columns=(), hidden=("levelled", "level"), spelt_out=True),
    "equipment": KindLayout(columns=(), hidden=("levelled", "level"), spelt_out=True),
    "hacking_action": KindLayout(columns=("length", "in_reaction", "successes", "targets")),
    "link_bonus": KindLayout(order=("members",)),
    "rule": KindLayout(columns=()),
    "troop": KindLayout(
        columns=("unit_type", *_ATTRIBUTES[:-1], "swc", "cost"),
        subtitle=("unit_type", "classification", "characteristics", "lieutenant"),
        scores={"Attributes": _ATTRIBUTES, "Points": ("swc", "cost")},
        tables=("weapons",),
    ),
    "vehicle": KindLayout(scores={"Attributes": ("ph", "arm", "bts", "structure", "cargo")}),
    "army": KindLayout(columns=("points", "cost", "swc")),
}

_SCREEN = {
    "Orders and states": (
        Panel("action", ("length", "text")),
        Panel("condition", ("text",)),
        Panel("link_bonus", ("members", "text")),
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

LAYOUT = Layout(_SECTIONS, _KINDS, _SCREEN)
