"""Who fights whom: the scene that a request describes, and the two sides in it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from rulewright.runtime import Entry, Input, InputError, Rulebook
from rulewright.runtime.inputs import read_input
from rulewright.runtime.spelling import did_you_mean, listing
from rulewright.runtime.types import INT, TEXT, Maybe, reference

from ..engine.state.parties import Party
from ..engine.vocabulary.facts import ARMS
from ..scene.forces import vehicle_name
from .tallied_scene import TalliedScene, scene_type

_PERSON = reference("character", "adversary")
_OF_A_COMBATANT = (
    Input("sheet", reference("character", "adversary", "vehicle"), "Who it is."),
    Input("name", Maybe(TEXT), "What to call it."),
    Input("count", INT, "How many there are.", 1, 1, 100),
    Input("leader", Maybe(_PERSON), "Who leads the squad or crews the vehicle."),
)


class Fighter(NamedTuple):
    name: str
    side: str
    weapon: Entry | None = None
    """What it is told to attack with, before anything on its sheet."""
    cover: Entry | None = None
    """What its vehicle gives it, in place of its side's cover."""


class LineUp(NamedTuple):
    scene: TalliedScene
    fighters: tuple[Fighter, ...]
    notes: tuple[str, ...]


def line_up(rules: Rulebook, request: Mapping[str, Any]) -> LineUp:
    """Player characters are the party, unless the request lists them `against` it."""
    scene_class, save = scene_type(rules), request.get("save")
    scene = scene_class()
    if save is not None:
        scene = scene_class.from_json(save if isinstance(save, str | bytes) else json.dumps(save))
    sides = {name: "party" for name, party in scene.parties.items() if party.player}
    sides |= dict.fromkeys(_add_each(scene, "party", request.get("party")), "party")
    if request.get("scene") is not None:
        _begin(scene, read_input(Input("scene", reference("scene"), ""), request["scene"], rules))
    _add_each(scene, "against", request.get("against"))

    fighters: list[Fighter] = []
    notes: list[str] = []
    left_out: list[str] = []
    weapons = _weapons(scene, request.get("weapons") or {})
    for name, party in scene.parties.items():
        ridden = _vehicle_of(scene, name)
        if reason := _why_left_out(scene, party, ridden):
            left_out.append(f"{name} takes no part: {reason}")
            notes.append(f"{left_out[-1]}.")
            continue
        cover = ridden and ridden.profile.field("crew_cover")
        if cover:
            notes.append(f"{name} has the {cover} of its vehicle.")
        fighters.append(Fighter(name, sides.get(name, "opposition"), weapons.get(name), cover))
    for side, hint in (("party", "add a character"), ("opposition", "add an adversary")):
        if not any(fighter.side == side for fighter in fighters):
            raise InputError(f"the {side} has nobody who can fight", "; ".join([*left_out, hint]))
    return LineUp(scene, tuple(fighters), tuple(notes))


def _begin(scene: TalliedScene, written: Any) -> None:
    if not written.forces:
        stages = [stage.name for stage in written.stages if stage.forces]
        hint = f"name one of its stages: {listing(stages)}" if stages else None
        raise InputError(f"the scene {written} has no forces of its own", hint)
    scene.begin(written)


def _add_each(scene: TalliedScene, key: str, listed: object) -> list[str]:
    """Several of those who cannot form a mob come in one by one."""
    if not isinstance(listed or [], list | tuple):
        raise InputError(f"`{key}` must be a list", 'such as ["Rifleman"]')
    added = []
    for item in listed or ():  # type: ignore[attr-defined]
        sheet, name, number, leader = _read_combatant(scene.rules, key, item)
        group = getattr(getattr(sheet, "category", None), "group", None)
        is_one = bool(group and not group.led) or (leader and sheet.kind != "vehicle")
        for _ in range(1 if is_one else number):
            free = _free_name(scene, name or sheet.name, numbered=not is_one and number > 1)
            added.append(scene.add(sheet, free, count=number if is_one else 1, leader=leader).name)
    return added


def _read_combatant(rules: Rulebook, key: str, item: object) -> Iterator[Any]:
    given = item if isinstance(item, Mapping) else {"sheet": item}
    known = [each.name for each in _OF_A_COMBATANT]
    for unknown in given.keys() - known:
        raise InputError(f"`{key}` cannot have `{unknown}`", f"it takes {listing(known, 'and')}")
    for each in _OF_A_COMBATANT:
        named = each._replace(name=key) if each.name == "sheet" else each
        yield read_input(named, given.get(each.name, each.default), rules)


def _free_name(scene: TalliedScene, name: str, *, numbered: bool) -> str:
    if not numbered and name not in scene:
        return name
    return next(free for n in count(2 - numbered) if (free := f"{name} {n}") not in scene)


def _weapons(scene: TalliedScene, given: object) -> dict[str, Entry]:
    if not isinstance(given, Mapping):
        raise InputError("`weapons` must be a table by name", 'such as {"Rifleman": "Knife"}')
    # A combatant's own name comes last, so that it overrules its sheet's.
    return {
        name: read_input(Input("weapon", ARMS, ""), given[written], scene.rules)
        for written in sorted(given, key=lambda each: each in scene)
        for name in _called(scene, written)
    }


def _called(scene: TalliedScene, written: str) -> list[str]:
    """The combatant of that name, or else all who have that sheet."""
    if written in scene:
        return [written]
    with suppress(InputError):
        sheet = read_input(_OF_A_COMBATANT[0], written, scene.rules)
        if names := [name for name, each in scene.parties.items() if each.profile.sheet == sheet]:
            return names
    hint = did_you_mean(written, scene.parties) or f"it has {listing(scene.parties, 'and')}"
    raise InputError(f"the fight has nobody called `{written}`", hint)


def _vehicle_of(scene: TalliedScene, name: str) -> Party | None:
    """The vehicle that a written scene gave this force."""
    for other in scene.parties.values():
        if other.profile.sheet and other.name == vehicle_name(name, other.profile.sheet):
            return other
    return None


def _why_left_out(scene: TalliedScene, party: Party, ridden: Party | None) -> str | None:
    """A force and its vehicle are two combatants of a scene, and only one of them fights."""
    if party.profile.nature == "network":
        return "it is a network"
    if ridden and ridden.profile.arms:
        return f"it fights as the crew of its {ridden.profile.sheet}"
    if party.profile.nature != "vehicle":
        return None
    if party.tester().sheet is None:
        return "it has no crew, which a scene can give it"
    is_ridden = any(_vehicle_of(scene, name) is party for name in scene.parties)
    return "it is unarmed, so its riders fight" if is_ridden and not party.profile.arms else None
