"""Damage from the dice to the harms, for attacks and for separate damage alike.

The damage itself is a carried number: each step returns a `Carry` that says how it changes. A step
gets None in its place when no rule could read it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import Add, Dice, Entry, Table, Then, remembered, stage
from rulewright.runtime.carry import Carry, Operand, onward
from rulewright.runtime.outcome import Adjustment

from ..state.leaders import picked_out
from ..state.parties import strikes_crew
from ..state.situation import Situation
from ..state.world import World
from ..vocabulary.entries import DamageType
from ..vocabulary.events import (
    ATTACK_ENDED,
    DAMAGE_DEALT,
    DAMAGE_ROLLED,
    DICE_ROLLED,
    HARM_COUNTED,
    HARM_DEALT,
    MOMENTUM_SPENT,
)
from .additions import Additions
from .damage_dice import (
    Chooser,
    DamageRoll,
    DiceChanges,
    FirstThrow,
    RolledDice,
    Seen,
    first_throw,
    last_throw,
    roll_for,
)
from .harm import DamageAfterSoak, count_harms, damage_facts, revise_and_inflict, take_damage
from .soak import SOAKING, Defences, Soaked, defences_of, extra_hits, roll_location, soak_source

Ending: TypeAlias = Callable[[Table, Situation, DamageAfterSoak, int], World | None]
"""What follows the harms, given how many there were."""

AFTER_COUNTING = (DAMAGE_DEALT, HARM_DEALT, MOMENTUM_SPENT, ATTACK_ENDED)
AFTER_SOAK = (HARM_COUNTED, *AFTER_COUNTING)
AFTER_ADDING_UP = (*SOAKING, *AFTER_SOAK)
AFTER_DICE = (DAMAGE_ROLLED, *AFTER_ADDING_UP)
DAMAGE_EVENTS = (DICE_ROLLED, *AFTER_DICE)
ENGINE_FACTS = ("attack.damage_type",)
"""What the engine itself reads, whether or not a rule does."""

_NOTHING_ADDED = dict.fromkeys(
    ("attack.soak_ignored", "attack.extra_locations", "attack.secondary_targets"), 0
)


@dataclass(frozen=True, eq=False)
class Strike:
    """What the engine keeps about one damage roll, besides the facts. Use `new_strike`."""

    ending: Ending
    location: Entry | None
    """For odds, it may stand for other locations with the same armour."""
    layers: tuple[str, ...] | None
    """The Soak that counts, if it is not the damage type's."""
    harm_effect: Entry | None

    def at(self, location: Entry | None) -> Strike:
        return new_strike(self.ending, location, self.layers, self.harm_effect)


# Equal strikes are one object, since every state holds one and they are slow to hash.
new_strike = remembered(Strike)


class DamageBeforeSoak(NamedTuple):
    """What `damage_rolled` came to, apart from the damage."""

    ignored: Operand
    extra_locations: int
    secondary_targets: int
    location: Entry | None
    type: DamageType | None
    """These two are None unless an effect set them."""
    situation: Situation | None
    """None if nothing could have changed it."""


def roll_damage(
    table: Table,
    situation: Situation,
    strike: Strike,
    dice: Dice,
    chooser_for: Callable[[Strike], Chooser],
) -> Carry:
    """Roll the location, and go on to the dice. Play it inside `carrying`."""
    situation, strike = _located(table, situation, strike)
    chooser = chooser_for(strike)
    # What `dice_rolled` brings in may read the dice later, so the forecast starts from there.
    roll = roll_for(situation, dice, DAMAGE_EVENTS)
    if not (situation.listeners(DICE_ROLLED) or chooser.may_buy_early):
        unthrown = FirstThrow(None, chooser, DiceChanges(), RolledDice(), dice.count)
        return _throw_last(situation, strike, roll, unthrown, "damage")
    part = situation if chooser.looks_ahead else situation.passive_part((DICE_ROLLED,))
    source = first_throw.then(part, roll_for(situation, dice, (DICE_ROLLED,)), roll, chooser)
    return Carry(source, onward(_roll_again, situation, strike, roll), reads=False)


def _located(table: Table, situation: Situation, strike: Strike) -> tuple[Situation, Strike]:
    is_read = situation.needs(DAMAGE_EVENTS, "attack.location")
    if _lacks_location(situation, strike):
        # A verb could change the armour before it is looked up.
        told_apart = is_read or situation.forecast((DICE_ROLLED, DAMAGE_ROLLED)).acts
        party = situation.world.parties[1 - situation.seat]
        strike = strike.at(roll_location(table, party, told_apart))
    if is_read:
        situation = situation.with_facts({"attack.location": strike.location})
    return situation, strike


def _lacks_location(situation: Situation, strike: Strike) -> bool:
    located = situation.facts["attack.damage_type"].located
    return strike.location is None and located and "armour" in _layers(situation, strike)


def _layers(situation: Situation, strike: Strike) -> tuple[str, ...]:
    type: DamageType = situation.facts["attack.damage_type"]
    return type.soak if strike.layers is None else strike.layers


def _roll_again(
    table: Table, situation: Situation, strike: Strike, roll: DamageRoll, first: FirstThrow, _: Any
) -> Carry:
    return _throw_last(first.situation or situation, strike, roll, first, "second damage")


def _throw_last(
    situation: Situation, strike: Strike, roll: DamageRoll, first: FirstThrow, purpose: str
) -> Carry:
    source = last_throw.then(
        roll, first.changes._replace(rerolls=0), first.kept, first.again, purpose
    )
    reads = first.chooser.looks_ahead or situation.needs((DAMAGE_ROLLED,), "attack.damage")
    return Carry(source, onward(_dice_final, situation, strike, roll, first.chooser), reads)


def _dice_final(
    table: Table,
    situation: Situation,
    strike: Strike,
    roll: DamageRoll,
    chooser: Chooser,
    seen: Seen,
    damage: int | None,
) -> Carry:
    situation, added = chooser.buy_late(table, situation, seen, damage)
    if table.tracing and roll.dice.count:
        total, effects = dict(seen)["roll.total"], dict(seen)["roll.effects"]
        shown = f"{effects} Effect{'s' * (effects != 1)}"
        table.note(f"{roll.dice.flat} + {total} on the dice = {damage} damage, with {shown}")
    return add_up(situation, strike, added, seen, damage)


def add_up(
    situation: Situation, strike: Strike, added: Additions, seen: Seen, damage: int | None
) -> Carry:
    """The rest of the hit, from the final dice."""
    part, now, rest, later, reads = _split_at_adding_up(situation)
    if now is None or "attack.damage" in now:
        facts = (*seen, ("attack.damage", damage))
    else:
        facts = tuple([fact for fact in seen if fact[0] in now])
    kept = seen if later is None else tuple([fact for fact in seen if fact[0] in later])
    source = _fire_damage_rolled.then(part, facts)
    later_on = onward(_soak, rest, strike, kept, added.soak_ignored)
    return Carry(source, later_on, reads, added.damage, at_least_zero=True)


@remembered
def _split_at_adding_up(
    situation: Situation,
) -> tuple[Situation, frozenset[str] | None, Situation | None, frozenset[str] | None, bool]:
    """The situation and the facts for `damage_rolled`, the same for the events after it, and
    whether the step after it needs the damage. None stands for every fact."""
    if not situation.optimising:
        return situation, None, None, None, True
    part, now = situation.passive_part((DAMAGE_ROLLED,)), situation.forecast((DAMAGE_ROLLED,))
    # Only if `damage_rolled` cannot act are the rules after it already known.
    later = situation.forecast(AFTER_ADDING_UP if part.passive else AFTER_DICE).reads
    rest = situation.narrowed_to(AFTER_ADDING_UP, ENGINE_FACTS) if part.passive else None
    splashes = now.changes & {"attack.extra_locations", "attack.secondary_targets"}
    return part, now.reads, rest, later, bool(splashes) or "attack.damage" in later


@stage
def _fire_damage_rolled(
    table: Table, situation: Situation, seen: Seen
) -> tuple[DamageBeforeSoak, Operand]:
    facts = dict(seen, **_NOTHING_ADDED)
    outcome, situation = situation.fire(table, DAMAGE_ROLLED, facts)
    change = outcome.adjustment("attack.damage")
    if table.tracing:
        before = facts["attack.damage"]
        if (after := max(0, change.apply(before))) != before:
            table.note(f"Damage before Soak: {after}")
    blow = DamageBeforeSoak(
        _simplified(outcome.adjustment("attack.soak_ignored")),
        max(0, outcome.value("attack.extra_locations", 0)),
        max(0, outcome.value("attack.secondary_targets", 0)),
        outcome.value("attack.location", None),
        outcome.value("attack.damage_type", None),
        None if situation.passive else situation,
    )
    return blow, _simplified(change)


def _simplified(change: Adjustment) -> Operand:
    """A change that only adds is just the number added."""
    return (change.added or 0) if change.only_adds else change


def _total(change: Operand, also_added: int) -> int:
    """What a fact that starts at 0 comes to."""
    if isinstance(change, int):
        return change + also_added
    total: int = change.including(Add("", also_added)).apply(0)
    return total


def _soak(
    table: Table,
    rest: Situation | None,
    strike: Strike,
    seen: Seen,
    also_ignored: int,
    blow: DamageBeforeSoak,
    damage: int | None,
) -> Carry:
    situation = blow.situation or rest
    assert situation is not None
    ignored = _total(blow.ignored, also_ignored)
    if blow.location:
        party = situation.world.parties[1 - situation.seat]
        if location := party.struck_at(blow.location):
            strike = strike.at(location)
        else:
            table.note(f"{party.name} has no {blow.location}, so the hit stays where it is")
    facts = (
        *seen,
        ("attack.damage", damage),
        ("attack.soak_ignored", ignored),
        ("attack.location", strike.location),
    )
    if situation.optimising:
        reads = situation.forecast(AFTER_ADDING_UP).reads
        facts = tuple([fact for fact in facts if fact[0] in reads])
    situation = _ready_for_soak(situation, facts, blow.type)
    while (target := _target(situation, strike)) is None:
        situation, strike = _redirected(table, situation, strike)
    if not situation.view.separate:
        table.section("Soak")
    spreads = bool(blow.extra_locations and target.defences.by_face)
    traced = None if situation.optimising else damage
    source = soak_source(target.soaking, target.defences, ignored, spreads, traced)
    splash = (damage or 0) // situation.world.game.numbers.splash_divisor
    ending = (target.rest, target.strike, splash if blow.secondary_targets else 0)
    if spreads:
        spread = onward(_spread, *ending, blow.extra_locations, splash)
        return Carry(source, spread, reads=False, at_least_zero=True)
    return Carry(source, onward(_suffer, *ending), reads=True, at_least_zero=True)


@remembered
def _ready_for_soak(situation: Situation, facts: Seen, type: DamageType | None) -> Situation:
    if type is not None and type != situation.facts["attack.damage_type"]:
        facts = (*facts, ("attack.damage_type", type))
        if not situation.view.separate:
            situation = situation.with_world(situation.world.with_damage_type(type))
    return situation.with_facts(facts).narrowed_to(AFTER_ADDING_UP, ENGINE_FACTS)


class _Target(NamedTuple):
    soaking: Situation
    defences: Defences
    rest: Situation
    strike: Strike


@remembered
def _target(situation: Situation, strike: Strike) -> _Target | None:
    """None while it is still to be found whom or where the damage strikes."""
    party = situation.world.parties[1 - situation.seat]
    located = situation.facts["attack.damage_type"].located
    on_crew = located and strikes_crew(strike.location) and party.leader
    if on_crew or _lacks_location(situation, strike):
        return None
    told_apart = situation.needs(SOAKING, "attack.location")
    location = strike.location if located else None
    soaking = situation.passive_part(SOAKING)
    return _Target(
        soaking,
        defences_of(party, location, _layers(situation, strike), located, told_apart),
        situation.narrowed_to(AFTER_SOAK, ENGINE_FACTS) if soaking.passive else situation,
        strike.at(None) if situation.optimising else strike,
    )


def _redirected(table: Table, situation: Situation, strike: Strike) -> tuple[Situation, Strike]:
    if strike.location is not None:
        seat = 1 - situation.seat
        crew = picked_out(situation.world.parties[seat])
        table.note(f"The hit falls on {crew.name}")
        situation = situation.with_world(situation.world.with_party(seat, crew))
    return _located(table, situation, strike.at(None))


def _spread(
    table: Table,
    situation: Situation,
    strike: Strike,
    secondary_damage: int,
    count: int,
    splash: int,
    soaked: Soaked,
    _: int | None,
) -> Carry:
    party = None if situation.optimising else situation.world.parties[1 - situation.seat]
    source = extra_hits(situation.world.game, count, splash, soaked, party)
    return Carry(source, onward(_suffer, situation, strike, secondary_damage), reads=True)


def _suffer(
    table: Table,
    situation: Situation,
    strike: Strike,
    secondary_damage: int,
    soaked: Soaked,
    dealt: int,
) -> World | Then[World | None] | None:
    if soaked.situation:
        situation = soaked.situation
    if situation.optimising and (rest := _without_damage(situation)):
        table.report("damage", dealt)
        harms = count_harms(table, situation, damage_facts(situation, dealt, soaked.threshold))
        return _after_counting.then(rest, strike, secondary_damage, soaked.threshold, harms)
    if not situation.view.separate:
        table.section("Harm")
    damage = DamageAfterSoak(
        dealt, soaked.threshold, secondary_damage, soaked.cover_worn, strike.location
    )
    harms, situation = take_damage(table, situation, damage, strike.harm_effect)
    return strike.ending(table, situation, damage, harms)


@remembered
def _without_damage(situation: Situation) -> Situation | None:
    """The rest of an attack in which the damage matters only for the harms that it comes to.

    All amounts that cause equal harms then share that rest. None if the amount may yet matter.
    """
    world = situation.world
    target, type = world.parties[1], world.damage_type
    # The amount is reported at once, so it must be the whole of the output `damage`.
    is_output = not (situation.view.separate or target.within) and type in target.profile.tracks
    if not is_output or world.suffered.of(("damage", 1, type)):
        return None
    # A group's casualties depend on how the amount divides among its members.
    if target.is_group():
        return None
    forecast = situation.forecast(AFTER_COUNTING)
    if "deal" in forecast.verbs or "attack.dealt" in forecast.reads:
        return None
    if any(path.endswith(".stress") for path in forecast.reads_anywhere):
        return None
    return situation.with_world(world._replace(tracks_damage=False))


@stage
def _after_counting(
    table: Table,
    situation: Situation,
    strike: Strike,
    secondary_damage: int,
    threshold: int,
    harms: int,
) -> World | None:
    facts = damage_facts(situation, 0, threshold)
    harms, situation = revise_and_inflict(table, situation, facts, harms, strike.harm_effect)
    return strike.ending(table, situation, DamageAfterSoak(0, threshold, secondary_damage), harms)
