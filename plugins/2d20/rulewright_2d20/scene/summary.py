"""A scene at a glance, as JSON for a screen. A save is for keeping, and this is for showing."""

from __future__ import annotations

from typing import Any

from rulewright.runtime import Entry
from rulewright.runtime.results import json_entry

from ..engine.state.game import Game
from ..engine.state.parties import Party
from .combatants import State, snapshot


def summary_of(game: Game, state: State) -> dict[str, Any]:
    return {
        "round": state.round,
        "turn": state.turn,
        "acted": list(state.acted),
        "heat": state.heat,
        "momentum": state.momentum,
        "most_momentum": game.numbers.momentum_pool,
        "combatants": [_combatant(game, party) for party in state.parties.values()],
    }


def _combatant(game: Game, party: Party) -> dict[str, Any]:
    """Its first track is that of the usual damage, and those that cannot put it out come last."""
    seen = snapshot(party)
    arms = (*party.profile.arms, *(each for each in seen.gear if each.kind == "weapon"))
    carried = dict.fromkeys(each for each in (*arms, seen.weapon) if each)
    tracks = sorted(
        party.profile.tracks.items(),
        key=lambda row: (row[0] != game.numbers.damage_type, not row[1].vital),
    )
    return {
        "name": party.name,
        "sheet": seen.sheet and _entry(seen.sheet),
        "player": party.player,
        "state": seen.state,
        "members": party.members,
        "momentum": party.momentum,
        "infinity_points": party.infinity_points,
        "tracks": [
            {
                "track": _entry(track),
                "stress": party.stress.get(type),
                "full": party.full_stress(type),
                "harms": party.harms.of(type),
                "harm": track.harm,
            }
            for type, track in tracks
        ],
        "conditions": [
            {"condition": _entry(each.condition), "rounds": each.rounds, "stacks": each.stacks}
            for each in seen.conditions
        ],
        "counters": [
            {"counter": _entry(counter), "count": count}
            for counter, count in party.visible_counters().items()
        ],
        "weapons": [
            {
                "weapon": _entry(weapon),
                "in_hand": weapon == seen.weapon,
                "reloads": _reloads(party, weapon),
            }
            for weapon in carried
            if not party.has_discarded(weapon)
        ],
        "leader": party.leader and party.leader.profile.sheet and _combatant(game, party.leader),
    }


def _reloads(party: Party, weapon: Entry) -> int | None:
    if party.reloads is None or not (weapon in party.reloads or getattr(weapon, "burst", None)):
        return None
    return party.reloads.of(weapon)


def _entry(entry: Entry) -> dict[str, object]:
    """With `value`, which is how a request names it."""
    value = f"{entry.label}({', '.join(map(str, entry.args))})" if entry.args else entry.label
    return {**json_entry(entry), "value": value}
