"""A combatant as a program sees it, and the state of a whole scene."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from rulewright.runtime import Entry, FrozenMap

from ..engine.procedures.party_inputs import grouped, party_of
from ..engine.state.counts import Counts
from ..engine.state.game import Game
from ..engine.state.parties import Party


class Affliction(NamedTuple):
    """A condition that a combatant has. With no `rounds` it does not count down."""

    condition: Entry
    rounds: int | None
    stacks: int


@dataclass(frozen=True)
class Combatant:
    """A snapshot. Stress and harms go by the track's id, and the other tables by their entry's."""

    name: str
    sheet: Entry | None
    """None only for a vehicle's nameless crew."""
    player: bool
    state: Literal["active", "disabled", "destroyed"]
    stress: Mapping[str, int]
    """What is left; for a mob, of the member who is hit next."""
    harms: Mapping[str, int]
    conditions: tuple[Affliction, ...]
    counters: Mapping[str, int]
    reloads: Mapping[str, int]
    infinity_points: int
    momentum: int
    """Made this turn and not yet spent."""
    members: int
    """How many of a mob or squad still fight, not counting its leader."""
    leader: Combatant | None
    """Who leads the squad or crews the vehicle."""


class State(NamedTuple):
    """All that a save holds."""

    parties: tuple[Party, ...] = ()
    heat: int = 0
    momentum: int = 0
    round: int = 1
    turn: str | None = None
    acted: tuple[str, ...] = ()
    drew_from_pool: bool = False


def snapshot(party: Party) -> Combatant:
    tracks = party.profile.tracks
    state = cast('Literal["active", "disabled", "destroyed"]', party.state())
    return Combatant(
        party.name,
        party.profile.sheet,
        party.player,
        state,
        FrozenMap((tracks[type].label, left) for type, left in party.stress.items()),
        FrozenMap((track.label, party.harms.of(type)) for type, track in tracks.items()),
        tuple(Affliction(held.condition, held.rounds, held.stacks) for held in party.conditions),
        FrozenMap((counter.label, n) for counter, n in party.visible_counters().items()),
        FrozenMap((weapon.label, n) for weapon, n in (party.reloads or {}).items()),
        party.infinity_points or 0,
        party.momentum,
        party.members if state == "active" else 0,
        party.leader and snapshot(party.leader),
    )


def recruit(game: Game, sheet: Entry, name: str, count: int, leader: Entry | None) -> Party:
    """Someone at full strength, whose Reloads and Infinity points are counted."""
    party = party_of(game, sheet, name)
    party = grouped(party, count, party_of(game, leader, leader.name) if leader else None)
    if not party.player:
        return party
    points = party.tester().field("infinity_points", 0)
    reloads = Counts(party.profile.field("reloads").items()) if party.profile.person else None
    return party._replace(infinity_points=points, reloads=reloads)
