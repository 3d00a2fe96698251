"""Everything that a procedure can change: two parties, the pools, and a record of what happened."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime import Entry, Event, InPlay, InputError, in_play
from rulewright.runtime.errors import DroppedFactError

from ..vocabulary.entries import DamageType
from .counts import Counts
from .game import Game
from .parties import Party

CREW = 2
"""The seat under which `World.suffered` records what a vehicle's crew suffers."""
SEATS = ("first seat", "second seat")
SOURCE = "source"
"""With `SEATS`, the bearers in `World.extras`. This one is the source of separate damage."""
NO_RULES = in_play(())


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
    """What has been used of each resource; for `heat`, what the pool has gained, and for
    `heat_spent`, what was taken from a pool whose level is known."""
    unrolled: frozenset[Entry] = frozenset()
    extras: InPlay = NO_RULES
    """What is in play or suppressed for the rest of the procedure: an attack's own rules, the
    spends bought, and grants."""
    on_offer: frozenset[Entry] = frozenset()
    """The spends that may yet be bought."""
    has_bought: bool = False
    optimising: bool = False
    """Whether anything that no rule or output of the odds needs may be dropped."""
    tracks_momentum: bool = True
    """False once unspent Momentum has been dropped."""
    tracks_damage: bool = True
    """False once an attack's damage has been reported, and not taken from the target's stress."""

    def bears_as(self, other: World) -> bool:
        """A quick way to tell that the rules in play have not changed."""
        (first, second), (one, two) = self.parties, other.parties
        return self.extras is other.extras and first.bears_as(one) and second.bears_as(two)

    def with_damage_type(self, type: DamageType) -> World:
        """The attack now deals another type of damage, to which a bare `stress` input applies."""
        world, target = self._replace(damage_type=type), self.parties[1]
        left = target.stress.get(self.damage_type)
        if left is None or type in target.stress:
            return world
        return world.with_party(1, target._replace(stress=target.stress.setting(type, left)))

    def with_party(self, seat: int, party: Party) -> World:
        first, second = self.parties
        return World(self.game, (first, party) if seat else (party, second), *self[2:])

    def with_suffered(self, what: str, seat: int, type: DamageType, amount: int) -> World:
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
    if resource == "momentum" and world.tracks_momentum:
        party = party._replace(momentum=party.momentum + amount)
    elif resource == "infinity_points" and party.infinity_points is not None:
        most = world.game.numbers.infinity_point_limit
        party = party._replace(infinity_points=min(party.infinity_points + amount, most))
    elif resource == "reloads" and party.reloads is not None and party.weapon:
        party = party._replace(reloads=party.reloads.plus(party.weapon, amount))
    return world.with_party(seat, party)


def change_heat(world: World, amount: int) -> World:
    if world.heat is not None:
        _afford("the Heat pool", world.heat, -amount, "Heat")
        world = world._replace(heat=world.heat + amount)
        if amount < 0 and not world.optimising:
            world = world._replace(paid=world.paid.plus("heat_spent", -amount))
    return world._replace(paid=world.paid.plus("heat", amount))


def _pay_momentum(world: World, seat: int, amount: int) -> World:
    if not world.tracks_momentum:
        raise DroppedFactError("a rule pays Momentum, which the engine has dropped")
    party = world.parties[seat]
    own = min(amount, party.momentum)
    world = world.with_party(seat, party._replace(momentum=party.momentum - own))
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
    left = party.reloads.of(party.weapon)
    _afford(party.name, left, amount, f"Reloads for the {party.weapon}")
    return world.with_party(
        seat, party._replace(reloads=party.reloads.setting(party.weapon, left - amount))
    )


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
    return world.with_party(seat, party._replace(infinity_points=party.infinity_points - amount))


def _afford(who: str, held: int, needed: int, what: str) -> None:
    if needed > held:
        raise InputError(f"not enough {what}: this takes {needed}, and {who} has {held}")
