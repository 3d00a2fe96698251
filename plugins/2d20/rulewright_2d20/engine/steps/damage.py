"""Damage from the dice to the harms, for attacks and for separate damage alike.

The stages here are replayed for every way the dice can fall, so they do little: whatever depends
only on the situation is worked out once and remembered.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import Borne, Dice, Entry, Table, Then, stage

from ..state.situation import Situation, situation_in
from ..state.world import World
from ..vocabulary.entries import DamageType
from ..vocabulary.events import ATTACK_ENDED, COMBAT
from .damage_dice import ROLLING, Blow, roll_damage
from .harm import HARMING, Wound, picked_out, put_back, take_wound
from .soak import (
    SOAKING,
    Defences,
    Soaked,
    armour_by_face,
    defences_of,
    roll_location,
    roll_soak,
    strikes_crew,
)

Ended: TypeAlias = World | None
Onward: TypeAlias = Ended | Then[Ended]
Ending: TypeAlias = Callable[[Table, Situation, Wound, int], Ended] | None
"""How an attack ends, given its harms. Separate damage has no ending, and returns the world."""

_AFTER_SOAK = (*HARMING, ATTACK_ENDED)
_AFTER_ROLLING = (*SOAKING, *_AFTER_SOAK)
EVERY_EVENT = (*ROLLING, *_AFTER_ROLLING)
_TYPE = ("attack.damage_type",)
_TYPE_AND_PLACE = (*_TYPE, "attack.location")

_NO_ATTACK = {
    "attack.direct": False,
    **dict.fromkeys(
        f"attack.{name}" for name in ("weapon", "type", "ammunition", "defence", "range", "aim")
    ),
    **{f"attack.{name}": False for name in ("engaged", "one_handed", "braced", "exploited")},
    **{f"attack.{name}": 0 for name in ("bands_beyond", "bands_short", "reloads")},
}


class Packet(NamedTuple):
    """Damage that no attack test led to."""

    amount: int | Dice
    type: DamageType
    qualities: tuple[Entry, ...] = ()
    layers: tuple[str, ...] | None = None
    location: Entry | None = None


def deal(table: Table, world: World, seat: int, packet: Packet) -> World:
    """Separate damage to whoever has the seat. Only standing rules and its qualities attack."""
    amount, party = packet.amount, world.parties[seat]
    dice = amount if isinstance(amount, Dice) else Dice(amount, 0, world.game.numbers.combat_die)
    dice = Dice(dice.flat, max(0, dice.count), dice.die)
    if packet.type not in party.profile.tracks:
        table.note(f"{packet.type} damage does nothing to {party.name}")
        return world
    table.note(f"{amount} {packet.type.name.lower()} damage to {party.name}")
    facts = _NO_ATTACK | {
        "attack.damage_type": packet.type,
        "attack.location": packet.location,
        "attack.base_dice": dice.count,
        "attack.dice": dice.count,
        "_layers": packet.layers,
        "_picked_out": party.within is not None,
    }
    qualities = tuple(Borne("attacker", quality) for quality in packet.qualities)
    situation = situation_in(world, COMBAT, 1 - seat, qualities, facts, impersonal=True)
    after = strike(table, situation, dice, "blanks", None)
    assert after is not None
    return after


@stage
def strike(table: Table, situation: Situation, dice: Dice, policy: str, ending: Ending) -> Onward:
    """Roll the location and the damage, and carry on to Soak and harm."""
    situation = locate(table, situation)
    rolling, later, rest = divide(situation)
    return _struck.then(rolling, dice, policy, later, rest, ending)


def divide(situation: Situation) -> tuple[Situation, frozenset[str] | None, Situation]:
    """What the damage roll needs, the facts that are read after it, and what goes on from there."""
    grants = any(situation.rules.listeners(event).settles for event in ROLLING)
    later = None if grants else _roll_facts(situation.reads(_AFTER_ROLLING))
    return situation.part(ROLLING), later, situation.rest(_AFTER_ROLLING, _TYPE_AND_PLACE)


def _roll_facts(reads: frozenset[str]) -> frozenset[str]:
    made = {"roll.count", "roll.total", "roll.effects", "attack.damage", "attack.soak_ignored"}
    return reads & made


def locate(table: Table, situation: Situation) -> Situation:
    if not _needs_location(situation):
        return situation
    party = situation.world.parties[1 - situation.seat]
    told_apart = "attack.location" in situation.reads(EVERY_EVENT)
    return situation.knowing({"attack.location": roll_location(table, party, told_apart)})


def _needs_location(situation: Situation) -> bool:
    facts = situation.facts
    located = facts["attack.damage_type"].located and "armour" in _layers(situation)
    return located and facts["attack.location"] is None


def _layers(situation: Situation) -> tuple[str, ...]:
    given: tuple[str, ...] | None = situation.facts.get("_layers")
    return situation.facts["attack.damage_type"].soak if given is None else given


@stage
def _struck(
    table: Table,
    rolling: Situation,
    dice: Dice,
    policy: str,
    later: frozenset[str] | None,
    rest: Situation,
    ending: Ending,
) -> Onward:
    return onward(rest, roll_damage(table, rolling, dice, policy, later), ending)


def onward(rest: Situation, blow: Blow, ending: Ending) -> Then[Ended]:
    if blow.facts or blow.situation:
        rest = informed(blow.situation or rest, blow.facts, ending is not None)
        blow = blow._replace(facts=(), situation=None)
    return _soak.then(rest, blow, ending)


@lru_cache(maxsize=8192)
def informed(situation: Situation, facts: tuple[tuple[str, Any], ...], direct: bool) -> Situation:
    before = situation.facts["attack.damage_type"]
    situation = situation.knowing(facts)
    type = situation.facts["attack.damage_type"]
    if direct and type != before:
        situation = situation.within(retyped(situation.world, type))
    return situation.rest(_AFTER_ROLLING, _TYPE_AND_PLACE)


def retyped(world: World, type: DamageType) -> World:
    """The attack now deals another type of damage, to which a bare `stress` input applies."""
    target = world.parties[1]
    left = target.stress.get(world.damage_type)
    if left is not None and type not in target.stress:
        world = world.seating(1, target._replace(stress=target.stress.setting(type, left)))
    return world._replace(damage_type=type)


class Target(NamedTuple):
    soaking: Situation
    defences: Defences
    elsewhere: tuple[tuple[Entry | None, int | None], ...]
    rest: Situation


@lru_cache(maxsize=8192)
def target_of(situation: Situation) -> Target | None:
    """None while it is still to be found whom or where the damage strikes."""
    location = situation.facts["attack.location"]
    party = situation.world.parties[1 - situation.seat]
    located = situation.facts["attack.damage_type"].located
    if _needs_location(situation) or (located and strikes_crew(location) and party.leader):
        return None
    told_apart = "attack.location" in situation.reads(SOAKING)
    return Target(
        situation.part(SOAKING),
        defences_of(party, location if located else None, _layers(situation)),
        armour_by_face(party, told_apart) if located else (),
        situation.rest(_AFTER_SOAK, _TYPE),
    )


@stage
def _soak(table: Table, situation: Situation, blow: Blow, ending: Ending) -> Onward:
    target = target_of(situation)
    if target is None:
        return _soak.then(_redirected(table, situation), blow, ending)
    if ending:
        table.section("Soak")
    elsewhere = target.elsewhere if blow.extra_locations else ()
    soaked = roll_soak(table, target.soaking, target.defences, blow.ignored, elsewhere)
    numbers = situation.world.game.numbers
    dealt, splash = max(0, blow.damage - soaked.soak), blow.damage // numbers.splash_divisor
    if table.tracing and target.defences.layers:
        table.note(f"{blow.damage} damage − {soaked.soak} Soak: {dealt} gets through")
    if elsewhere:
        dealt += _spread(table, situation, blow.extra_locations, splash, soaked)
    wears_at = numbers.cover_wears_at
    worn = bool(wears_at and soaked.cover is not None and blow.damage - soaked.cover >= wears_at)
    if worn:
        table.note(f"The damage is {wears_at} or more over the cover roll: the cover loses a die")
    wound = Wound(
        dealt,
        soaked.threshold,
        splash if blow.secondary_targets else 0,
        worn,
        situation.facts["attack.location"] if table.tracing else None,
    )
    rest = soaked.situation.rest(_AFTER_SOAK, _TYPE) if soaked.situation else target.rest
    return suffer.then(rest, wound, ending)


def _redirected(table: Table, situation: Situation) -> Situation:
    if situation.facts["attack.location"] is not None:
        seat = 1 - situation.seat
        crew = picked_out(situation.world.parties[seat])
        table.note(f"The hit falls on {crew.name}")
        situation = situation.within(situation.world.seating(seat, crew))
    return locate(table, situation.knowing({"attack.location": None}))


def _spread(table: Table, situation: Situation, count: int, splash: int, soaked: Soaked) -> int:
    through = tuple((0 if soak is None else max(0, splash - soak),) for soak in soaked.elsewhere)
    pool = table.throw(situation.world.game.test_die, count, "extra location")
    for face in pool.shown:
        location = situation.world.parties[1 - situation.seat].locations()[face - 1]
        soak = soaked.elsewhere[face - 1]
        if soak is None:
            table.note(f"{location}: resolve {splash} damage against one of them at the table")
        else:
            table.note(f"{location}: {splash} − {soak} Soak: {through[face - 1][0]} gets through")
    return table.tally(pool, through)[0]


@stage
def suffer(table: Table, situation: Situation, wound: Wound, ending: Ending) -> Ended:
    if ending:
        table.section("Harm")
    harms, situation = take_wound(table, situation, wound)
    if ending:
        return ending(table, situation, wound, harms)
    seat, world = 1 - situation.seat, situation.world
    picked_here = world.parties[seat].within and not situation.facts["_picked_out"]
    return world.seating(seat, put_back(world.parties[seat])) if picked_here else world
