"""Everything that a procedure can change: two parties, the pools, and a record of what happened."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime import Entry, Event, InputError

from ..vocabulary.entries import DamageType
from .counts import Counts
from .game import Game
from .parties import Party

CREW = 2
"""The seat under which the ledger files what a vehicle's crew suffers."""


class World(NamedTuple):
    game: Game
    parties: tuple[Party, Party]
    """By seat. Whoever acts has seat 0."""
    damage_type: DamageType
    """The type that the procedure is about, which verbs use if they name none."""
    heat: int | None = None
    momentum: int | None = None
    """A pool whose level is not known can pay for anything."""
    accepted: tuple[Entry, ...] = ()
    declined: tuple[Entry, ...] = ()
    muted: frozenset[tuple[Entry, Event]] = frozenset()
    """The effects whose verbs are being carried out. They do not hear what they cause."""
    suffered: Counts[tuple[str, int, DamageType]] = Counts()
    """Damage and harms so far, by seat and type."""
    paid: Counts[str] = Counts()
    """What has been used of each resource; for Heat, what the pool has gained."""
    unrolled: frozenset[Entry] = frozenset()

    def seating(self, seat: int, party: Party) -> World:
        first, second = self.parties
        return self._replace(parties=(first, party) if seat else (party, second))

    def recording(self, what: str, seat: int, type: DamageType, amount: int) -> World:
        within = self.parties[seat].within
        if within and within.profile.nature == "vehicle":
            seat = CREW
        return self._replace(suffered=self.suffered.plus((what, seat, type), amount))


def pay(world: World, seat: int, resource: str, amount: int) -> World:
    """Pay a resource, as adversaries do with Heat what player characters do with the others."""
    if amount <= 0:
        return world
    party = world.parties[seat]
    if resource == "heat":
        return change_heat(world, amount if party.player else -amount)
    if resource == "momentum":
        return _pay_momentum(world, seat, amount)
    world = world._replace(paid=world.paid.plus(resource, amount))
    if resource == "reloads":
        return _pay_reloads(world, seat, amount)
    return _pay_infinity_points(world, seat, amount)


def gain(world: World, seat: int, resource: str, amount: int) -> World:
    party = world.parties[seat]
    if amount <= 0:
        return world
    if resource == "heat":
        return change_heat(world, amount)
    if resource == "momentum":
        party = party._replace(momentum=party.momentum + amount)
    elif resource == "infinity_points" and party.infinity_points is not None:
        most = world.game.numbers.infinity_point_limit
        party = party._replace(infinity_points=min(party.infinity_points + amount, most))
    elif resource == "reloads" and party.reloads is not None and party.weapon:
        party = party._replace(reloads=party.reloads.plus(party.weapon, amount))
    return world.seating(seat, party)


def change_heat(world: World, amount: int) -> World:
    if world.heat is not None:
        _afford("the Heat pool", world.heat, -amount, "Heat")
        world = world._replace(heat=world.heat + amount)
    return world._replace(paid=world.paid.plus("heat", amount))


def _pay_momentum(world: World, seat: int, amount: int) -> World:
    party = world.parties[seat]
    own = min(amount, party.momentum)
    world = world.seating(seat, party._replace(momentum=party.momentum - own))
    owed = amount - own
    if not party.player:
        return change_heat(world, -owed)
    if world.momentum is not None:
        _afford("the group's pool", world.momentum, owed, "Momentum")
        world = world._replace(momentum=world.momentum - owed)
    return world._replace(paid=world.paid.plus("momentum", owed))


def _pay_reloads(world: World, seat: int, amount: int) -> World:
    party = world.parties[seat]
    if not party.player:
        return change_heat(world, -amount * world.game.numbers.reload_heat)
    if party.reloads is None or party.weapon is None:
        return world
    _afford(party.name, party.reloads.of(party.weapon), amount, f"Reloads for the {party.weapon}")
    return world.seating(seat, party._replace(reloads=party.reloads.plus(party.weapon, -amount)))


def _pay_infinity_points(world: World, seat: int, amount: int) -> World:
    party = world.parties[seat]
    category = party.tester().category
    if not party.player and category:
        if category.infinity_point_cost is None:
            raise InputError(f"this takes an Infinity point, which {party.name} cannot have")
        return change_heat(world, -amount * category.infinity_point_cost)
    if party.infinity_points is None:
        return world
    _afford(party.name, party.infinity_points, amount, "Infinity points")
    return world.seating(seat, party._replace(infinity_points=party.infinity_points - amount))


def _afford(who: str, held: int, needed: int, what: str) -> None:
    if needed > held:
        raise InputError(f"not enough {what}: this takes {needed}, and {who} has {held}")
