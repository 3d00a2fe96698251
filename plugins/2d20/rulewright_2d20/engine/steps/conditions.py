"""Gaining, stacking, counting down and losing conditions."""

from __future__ import annotations

from typing import Any

from rulewright.runtime import Borne, Duration, Entry, InputError, Table

from ..state.leaders import as_leader
from ..state.parties import Held, Party
from ..state.situation import situation_in
from ..state.world import World
from ..vocabulary.entries import Condition
from ..vocabulary.events import CONDITION_GAINED, CONDITION_LOST, PERSONAL
from .spare_rounds import SpareRoundsNeededError


def lasting(condition: Condition, duration: Duration | None) -> Held:
    if duration is None:
        return Held(condition, condition.rounds)
    if duration.unit == "scene" and duration.count > 0:
        return Held(condition, for_scene=True)
    return Held(condition, duration.count)


def holding(party: Party, new: Held) -> Party:
    """The party with a condition added, or stacked on the one that it has."""
    old = party.held(new.condition)
    return _replaced(party, old, _stacked(old, new) if old else new)


def is_for_crew(party: Party, condition: Entry) -> bool:
    """Whether a condition that a caller gives a party is meant for its crew."""
    if party.can_have(condition):
        return False
    crew = party.crew()
    if crew is None or not crew.can_have(condition):
        raise InputError(f"{party.name} cannot have the condition {condition.name}")
    return True


def apply(table: Table, world: World, seat: int, new: Held) -> World:
    if new.rounds is not None and new.rounds <= 0:
        return world
    party = world.parties[seat]
    if not party.can_have(new.condition):
        table.note(f"does nothing to {party.name}", new.condition)
        return world
    world = world.with_party(seat, holding(party, new._replace(fresh=True)))
    if party.held(new.condition):
        return world
    situation = situation_in(world, PERSONAL, seat)
    return situation.fire(table, CONDITION_GAINED, {"change.condition": new.condition})[1].world


def extend(table: Table, world: World, seat: int, condition: Entry, duration: Duration) -> World:
    party = world.parties[seat]
    old = party.held(condition)
    if old is None or old.rounds is None or (duration.unit == "scene" and duration.count <= 0):
        return world
    if duration.unit == "scene":
        return world.with_party(
            seat, _replaced(party, old, old._replace(rounds=None, for_scene=True))
        )
    if old.rounds + duration.count <= 0:
        if old.condition in world.shortened:
            raise SpareRoundsNeededError
        return remove(table, world, seat, condition)
    longer = old._replace(rounds=old.rounds + duration.count)
    return world.with_party(seat, _replaced(party, old, longer))


def remove(table: Table, world: World, seat: int, condition: Entry) -> World:
    """End a condition of the party's or, if it has no such condition, of its leader's or crew's."""
    party = world.parties[seat]
    if party.held(condition) is None and party.leader and party.leader.held(condition):
        return as_leader(world, seat, lambda inner: remove(table, inner, seat, condition))
    for held in party.conditions:
        # Without arguments, the condition stands for each of its `separate` copies.
        if party._replace(conditions=(held,)).held(condition):
            world = _lose(table, world, seat, held.condition)
    return world


def _lose(table: Table, world: World, seat: int, condition: Entry) -> World:
    party = world.parties[seat]
    old = party.held(condition)
    if old is None:
        return world
    world = world.with_party(seat, _replaced(party, old, None))
    leaving = Borne("actor", old.condition, (("stacks", old.stacks),))
    facts = {"change.condition": old.condition}
    return (
        situation_in(world, PERSONAL, seat, (leaving,)).fire(table, CONDITION_LOST, facts)[1].world
    )


def count_down(table: Table, world: World, seat: int, moment: str) -> World:
    """Use up a round of each condition that counts down at `turn_start` or at `turn_end`."""
    for held in world.parties[seat].conditions:
        due = held.rounds is not None and held.condition.counts_down == moment
        if due and not (held.fresh and moment == "turn_end"):
            left = (held.rounds or 0) - 1
            table.note(f"{Duration(left, 'round')} left" if left else "runs out", held.condition)
            world = extend(table, world, seat, held.condition, Duration(-1, "round"))
    party = world.parties[seat]
    settled = tuple(held._replace(fresh=False) for held in party.conditions)
    return world.with_party(seat, party._replace(conditions=settled))


def _replaced(party: Party, old: Held | None, new: Held | None) -> Party:
    held = [each for each in party.conditions if each is not old] + ([new] if new else [])
    held.sort(key=lambda each: (each.condition.label, str(each.condition)))
    return party._replace(conditions=tuple(held))


def _stacked(old: Held, new: Held) -> Held:
    stacking = new.condition.stacking
    if stacking == "replace":
        return new
    pairs = zip(old.condition.args, new.condition.args, strict=True)
    condition = new.condition(*(_rating(stacking, *pair) for pair in pairs))
    if stacking == "extend" and old.rounds is not None and new.rounds is not None:
        return old._replace(condition=condition, rounds=old.rounds + new.rounds)
    longer = max(new, old, key=_length)
    return longer._replace(condition=condition, stacks=old.stacks + (stacking == "stack"))


def _rating(stacking: str, old: Any, new: Any) -> Any:
    if type(new) is not int:
        return new
    return old + new if stacking == "stack" else max(old, new)


def _length(held: Held) -> tuple[bool, bool, int]:
    return held.rounds is None and not held.for_scene, held.for_scene, held.rounds or 0
