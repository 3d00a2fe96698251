"""Figures that the GM sets directly, with no rule involved."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import Entry, Input, InputError, Rulebook, types
from rulewright.runtime.inputs import read_input

from ..engine.procedures.party_inputs import grouped
from ..engine.state.game import Game
from ..engine.state.parties import Party

Figures: TypeAlias = Mapping[str, int] | int | None
LARGEST_MOB = 100
_NO_RULES = Rulebook("", "", "", {})


class Rulings(NamedTuple):
    """None leaves a figure as it is."""

    stress: Figures
    harms: Figures
    reloads: Figures
    infinity_points: int | None
    momentum: int | None
    members: int | None
    counters: Mapping[str, int] | None


def with_figures(game: Game, party: Party, rulings: Rulings) -> Party:
    party = _with_damage(game, party, rulings)
    for weapon, count in _by_id("reloads", rulings.reloads, party.weapon):
        if party.reloads is None:
            raise InputError(f"{party.name} does not count Reloads")
        entry = game.rulebook.get("weapon", weapon)
        party = party._replace(reloads=party.reloads.setting(entry, whole_number(weapon, count)))
    for counter, count in _by_id("counters", rulings.counters, None):
        key = party.counter_key(game.rulebook.get("counter", counter))
        change = whole_number(counter, count) - party.counters.of(key)
        party = party._replace(counters=party.counters.plus(key, change))
    if rulings.infinity_points is not None:
        if party.infinity_points is None:
            raise InputError(f"{party.name} has no Infinity points")
        most = game.numbers.infinity_point_limit
        points = whole_number("infinity_points", rulings.infinity_points, 0, most)
        party = party._replace(infinity_points=points)
    if rulings.momentum is not None:
        party = party._replace(momentum=whole_number("momentum", rulings.momentum))
    if rulings.members is not None:
        members = whole_number("members", rulings.members, 1, LARGEST_MOB)
        grouped(party, members, party.leader)  # It refuses those who form no mobs.
        party = party._replace(members=members)
    return party


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    return int(read_input(Input(name, types.INT, "", None, least, most), value, _NO_RULES))


def _with_damage(game: Game, party: Party, rulings: Rulings) -> Party:
    tracks = party.profile.tracks
    usual = tracks.get(game.numbers.damage_type) or next(iter(tracks.values()), None)
    for track, left in _by_id("stress", rulings.stress, usual):
        type = _damage_type(game, party, track)
        left = whole_number(track, left, most=party.full_stress(type))
        party = party._replace(stress=party.stress.setting(type, left))
    for track, count in _by_id("harms", rulings.harms, usual):
        type = _damage_type(game, party, track)
        change = whole_number(track, count) - party.harms.of(type)
        party = party._replace(harms=party.harms.plus(type, change))
    return party


def _by_id(name: str, given: Figures, usual: Entry | None) -> Iterable[tuple[str, object]]:
    """A bare number is for the `usual` track or weapon."""
    if given is None or isinstance(given, Mapping):
        return (given or {}).items()
    if usual is None or type(given) is not int:
        raise InputError(f"`{name}` must be a table by id, not `{given!r}`", 'such as {"id": 3}')
    return [(usual.label, given)]


def _damage_type(game: Game, party: Party, track: str) -> Any:
    entry = game.rulebook.get("track", track)
    if entry not in party.profile.tracks.values():
        raise InputError(f"{party.name} has no {entry}")
    return entry.damage_type
