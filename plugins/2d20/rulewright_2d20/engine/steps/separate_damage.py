"""Damage that no attack test led to: the verb `deal`, and the procedure `damage`."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime import Dice, Entry, Table, stage
from rulewright.runtime.carry import Carry, carrying
from rulewright.runtime.errors import DroppedFactError

from ..state.leaders import put_back
from ..state.rules_in_play import with_earlier_source, with_source
from ..state.situation import Situation, situation_in
from ..state.world import World
from ..vocabulary.entries import DamageType
from ..vocabulary.events import COMBAT
from .damage import new_strike, roll_damage
from .damage_dice import FixedRerolls
from .harm import DamageAfterSoak

_NO_ATTACK = {
    "attack.direct": False,
    **dict.fromkeys(
        f"attack.{name}" for name in ("weapon", "type", "ammunition", "defence", "range", "aim")
    ),
    **{f"attack.{name}": False for name in ("engaged", "one_handed", "braced", "exploited")},
    **{f"attack.{name}": 0 for name in ("bands_beyond", "bands_short", "reloads")},
}


class SeparateDamage(NamedTuple):
    amount: int | Dice
    type: DamageType
    qualities: tuple[Entry, ...] = ()
    layers: tuple[str, ...] | None = None
    location: Entry | None = None


def deal(table: Table, world: World, seat: int, damage: SeparateDamage) -> World:
    """To whoever has the seat. Only the standing rules and the damage's own qualities attack."""
    if not world.tracks_damage:
        raise DroppedFactError("a rule deals damage, after the engine has dropped the stress lost")
    party = world.parties[seat]
    if damage.type not in party.profile.tracks:
        table.note(f"{damage.type} damage does nothing to {party.name}")
        return world
    if table.tracing:
        table.note(f"{damage.amount} {damage.type.name.lower()} damage to {party.name}")
    before = world._replace(extras=with_source(world.extras, damage.qualities, 1 - seat))
    after: World = carrying(table, _strike.then(before, seat, damage))
    if after.parties[seat].within and not party.within:
        after = after.with_party(seat, put_back(after.parties[seat]))
    return after._replace(extras=with_earlier_source(after.extras, world.extras))


@stage
def _strike(table: Table, world: World, seat: int, damage: SeparateDamage) -> Carry:
    amount = damage.amount
    dice = amount if isinstance(amount, Dice) else Dice(amount, 0, world.game.numbers.combat_die)
    dice = Dice(dice.flat, max(0, dice.count), dice.die)
    facts = _NO_ATTACK | {
        "attack.damage_type": damage.type,
        "attack.base_dice": dice.count,
        "attack.dice": dice.count,
    }
    situation = situation_in(world, COMBAT, 1 - seat, facts=facts, separate=True)
    location = damage.location and world.parties[seat].struck_at(damage.location)
    strike = new_strike(_world_afterwards, location, damage.layers, None)
    return roll_damage(table, situation, strike, dice, lambda _: FixedRerolls())


def _world_afterwards(
    table: Table, situation: Situation, damage: DamageAfterSoak, harms: int
) -> World:
    return situation.world
