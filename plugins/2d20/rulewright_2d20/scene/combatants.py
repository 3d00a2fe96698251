"""A combatant as a program sees it, and the state of a whole scene."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from rulewright.runtime import Entry, FrozenMap

from ..engine.procedures.party_inputs import grouped, party_of
from ..engine.state.counts import Counts
from ..engine.state.game import Game
from ..engine.state.parties import Given, Party
from ..engine.state.world import World
from .forces import update_parties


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
    weapon: Entry | None = None
    """What it has in hand: the weapon that it last used, or else the first on its sheet."""
    gear: tuple[Entry, ...] = ()
    """What it carries besides what its sheet lists."""
    loaded: Mapping[str, Entry] = FrozenMap()
    """The ammunition in each weapon that has a loadout."""


@dataclass
class State:
    """All that a save holds. It is changed in place, so that a step costs no more in a crowd."""

    parties: dict[str, Party] = field(default_factory=dict)
    heat: int = 0
    momentum: int = 0
    round: int = 1
    turn: str | None = None
    acted: dict[str, None] = field(default_factory=dict)
    """Who has had a turn in this round, in order."""
    drew_from_pool: bool = False
    with_momentum: dict[str, None] = field(init=False)
    """Who may have unspent Momentum."""

    def __post_init__(self) -> None:
        self.with_momentum = {name: None for name, party in self.parties.items() if party.momentum}

    def copy(self) -> State:
        return replace(self, parties=dict(self.parties), acted=dict(self.acted))

    def keep_parties(self, changed: Mapping[str, Party]) -> None:
        """Take these parties, without what one procedure said about them."""
        update_parties(self.parties, {name: _plain(party) for name, party in changed.items()})
        self.with_momentum |= {name: None for name, party in changed.items() if party.momentum}

    def keep_pools(self, world: World) -> None:
        self.heat, self.momentum = world.heat or 0, world.momentum or 0
        self.drew_from_pool |= bool(world.paid.of("momentum"))


def _plain(party: Party) -> Party:
    leader = party.leader and _plain(party.leader)
    return party._replace(given=Given(), in_turn=False, leader=leader)


class _Reloads(FrozenMap[str, int]):
    """A weapon that is not listed has no Reloads."""

    __slots__ = ()

    def __getitem__(self, weapon: str) -> int:
        return super().__getitem__(weapon) if weapon in self else 0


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
        _Reloads((weapon.label, n) for weapon, n in (party.reloads or {}).items()),
        party.infinity_points or 0,
        party.momentum,
        party.members if state == "active" else 0,
        party.leader and snapshot(party.leader),
        party.weapon if party.weapon and not party.has_discarded(party.weapon) else None,
        tuple(item for item in party.gear if not party.has_discarded(item)),
        FrozenMap(
            (weapon.label, held)
            for weapon in party.profile.arms
            if (held := party.loaded_in(weapon))
        ),
    )


def new_combatant(game: Game, sheet: Entry, name: str, count: int, leader: Entry | None) -> Party:
    """Someone at full strength, whose Reloads and Infinity points are counted."""
    party = party_of(game, sheet, name)
    party = grouped(party, count, party_of(game, leader, leader.name) if leader else None)
    if not party.player:
        return party
    points = party.tester().field("infinity_points", 0)
    reloads = Counts(party.profile.field("reloads").items()) if party.profile.person else None
    return party._replace(infinity_points=points, reloads=reloads)
