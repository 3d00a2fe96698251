"""What this plugin brings."""

from pathlib import Path

from rulewright.plugin import Function, Lint, Target, hook
from rulewright.runtime import types

from .cards import render_cards
from .functions import largest_set
from .lints import similar_names

RULEWRIGHT_API = 1

_HERE = Path(__file__).parent


@hook
def rulewright_packs() -> list[Path]:
    return [_HERE / "dockside"]


@hook
def rulewright_kinds() -> list[Path]:
    return [_HERE / "npc.schema.yaml"]


@hook
def rulewright_functions() -> list[Function]:
    description = "The most dice that show one number above 0."
    return [
        Function("largest_set", description, (types.ListOf(types.INT),), types.INT, largest_set)
    ]


@hook
def rulewright_lints() -> list[Lint]:
    return [Lint("similar-npc-names", similar_names)]


@hook
def rulewright_targets() -> list[Target]:
    return [Target("npc-cards", "A card for each NPC, as CSV", render_cards)]
