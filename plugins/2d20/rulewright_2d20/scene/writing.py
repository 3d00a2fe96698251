"""Saving a scene as JSON. docs/scenes.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from rulewright.runtime import Dice, Entry, Rulebook, Span

from ..engine.state.parties import Party
from .combatants import State

FORMAT = 1


def write_save(rules: Rulebook, state: State) -> str:
    save = {
        "format": FORMAT,
        "pack": rules.pack,
        "version": rules.version,
        "heat": state.heat,
        "momentum": state.momentum,
        "round": state.round,
        "turn": state.turn,
        "acted": list(state.acted),
        "drew_from_pool": state.drew_from_pool,
        "combatants": [_party(party) for party in state.parties.values()],
    }
    return json.dumps(save, indent=2) + "\n"


def _party(party: Party) -> dict[str, Any]:
    counters = sorted(party.counters.items(), key=lambda row: [e.label for e in row[0] if e])
    changed = sorted(party.loaded.items(), key=lambda row: row[0].label)
    loaded = [{"weapon": _value(weapon), "ammunition": _value(held)} for weapon, held in changed]
    return {
        "name": party.name,
        "sheet": _value(party.profile.sheet),
        "player": party.player,
        "stress": _table(party.stress),
        "harms": _table(party.harms),
        "conditions": [
            {**held._asdict(), "condition": _value(held.condition)} for held in party.conditions
        ],
        "counters": [
            {"counter": _value(counter), "weapon": _value(weapon), "count": count}
            for (counter, weapon), count in counters
        ],
        "gear": _value(party.gear),
        "discarded": _value(tuple(sorted(party.discarded, key=lambda e: (e.kind, e.label)))),
        "weapon": _value(party.weapon),
        "reloads": None if party.reloads is None else _table(party.reloads),
        "infinity_points": party.infinity_points,
        "momentum": party.momentum,
        "reactions": party.reactions,
        "members": party.members,
        "leader": party.leader and _party(party.leader),
    } | ({"loaded": loaded} if loaded else {})


def _table(counts: Mapping[Any, int]) -> dict[str, int]:
    return dict(sorted((_full_id(entry), count) for entry, count in counts.items()))


def _full_id(entry: Entry) -> str:
    """With its pack, so that it means the same entry if another pack later takes the id."""
    return f"{entry.pack.replace('-', '_')}::{entry.id}"


def _value(value: object) -> Any:
    if isinstance(value, Entry):
        arguments = {"args": _value(value.args)} if value.args else {}
        return {"kind": value.kind, "id": _full_id(value), **arguments}
    if isinstance(value, tuple):
        return [_value(item) for item in value]
    return str(value) if isinstance(value, Dice | Span) else value
