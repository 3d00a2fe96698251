"""What stands in for the map and the players: the range, who goes first, and each side's tactics.

A pack gives the defaults, in the field `encounter` of its core numbers.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from rulewright.runtime import Entry, Input, InputError, Rulebook, spell
from rulewright.runtime.inputs import read_input
from rulewright.runtime.spelling import did_you_mean, listing
from rulewright.runtime.types import BOOL, INT, ListOf, Maybe, OneOf, choice, describe, reference

SIDES = ("party", "opposition")

_OF_THE_FIGHT = (
    Input("range", Maybe(reference("range")), "The range between the sides; else each weapon's."),
    Input("first", choice(*SIDES, "random"), "The side that acts first in each round.", "party"),
    Input("rounds", INT, "A fight that lasts longer than this is undecided.", 20, 1, 1000),
    Input("closing_turns", INT, "Turns spent to bring a weapon within its reach.", 1, 0, 1000),
    Input("heat", INT, "Heat in the pool at the start, besides a scene's own.", 0, 0, 1000),
    Input("complication_heat", INT, "Heat for each Complication in a player's attack.", 0, 0, 1000),
    Input("unarmed", Maybe(reference("weapon")), "The weapon of someone who has no other."),
)
_OF_A_SIDE = (
    Input("cover", Maybe(reference("cover")), "The cover that it has against shots."),
    Input("targets", choice("weakest", "first", "random"), "Whom it attacks.", "first"),
    Input("reloads", INT, "The most Reloads that it spends on an attack.", 0, 0, 10),
    Input("bought_d20s", INT, "The most d20s that it buys with Heat for an attack.", 0, 0, 10),
    Input("infinity_points", INT, "The most Infinity points spent on an attack.", 0, 0, 10),
    Input(
        "spend",
        Maybe(OneOf((choice("best"), ListOf(reference("spend"))))),
        "What it buys with the Momentum of a hit, in order, or `best`.",
    ),
    Input("dodges", INT, "The most attacks that each dodges or parries in a round.", 0, 0, 100),
    Input("braced", BOOL, "Whether its weapons count as braced.", False),
)
SETTINGS = {
    each.name: each
    for each in (
        *_OF_THE_FIGHT,
        *(each._replace(name=f"{side}.{each.name}") for side in SIDES for each in _OF_A_SIDE),
    )
}


class Tactics(NamedTuple):
    cover: Entry | None
    targets: str
    reloads: int
    bought_d20s: int
    infinity_points: int
    spend: tuple[Entry, ...] | str | None
    dodges: int
    braced: bool

    @property
    def named_spends(self) -> tuple[Entry, ...]:
        return self.spend if isinstance(self.spend, tuple) else ()


def read_settings(rules: Rulebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting by name. A side's setting with no side, such as `cover`, is for both."""
    from_pack = getattr(rules.only("core"), "encounter", None)
    values = {name: _default(from_pack, setting) for name, setting in SETTINGS.items()}
    # The bundled packs use a tag, since a reference would stop a house rule removing the weapon.
    tagged = (weapon for weapon in rules.all("weapon") if "unarmed" in weapon.tags)
    values["unarmed"] = values["unarmed"] or next(tagged, None)
    for key in sorted(given, key=lambda name: "." in name):
        for name in _named_by(key):
            setting, value = SETTINGS[name]._replace(name=key), given[key]
            is_cleared = isinstance(setting.type, Maybe) and value in (None, "", "none", [])
            values[name] = None if is_cleared else read_input(setting, value, rules)
    return values


def tactics_of(settings: Mapping[str, Any], side: str) -> Tactics:
    return Tactics(*(settings[f"{side}.{name}"] for name in Tactics._fields))


def described(settings: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Each setting for a reader or a form. Its `value` can be given back as it is."""
    for name, setting in SETTINGS.items():
        value = settings[name]
        yield {
            "name": name,
            "value": _plain(value),
            "text": (spell(value) if value is not None else "") or "none",
            "type": describe(setting.type),
            "choices": list(getattr(setting.type, "options", ())) if setting.default else [],
            "description": setting.description,
        }


def _default(from_pack: object, setting: Input) -> Any:
    value = reduce(lambda held, name: getattr(held, name, None), setting.name.split("."), from_pack)
    return setting.default if value is None or value == () else value


def _named_by(key: str) -> list[str]:
    names = [name for name in (key, *(f"{side}.{key}" for side in SIDES)) if name in SETTINGS]
    if not names:
        known = [each.name for each in (*_OF_THE_FIGHT, *_OF_A_SIDE)]
        hint = did_you_mean(key, [*known, *SETTINGS]) or f"there are {listing(known, 'and')}"
        raise InputError(f"an encounter has no setting called `{key}`", hint)
    return names


def _plain(value: object) -> object:
    if isinstance(value, Entry):
        return str(value) if value.args else value.label
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
