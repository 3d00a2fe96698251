"""For odds, turns that differ only in how long a condition has left share their work.

No effect can read a duration. So until a condition runs out, it does the same with few rounds left
as with many. The spare rounds are put aside for a turn, and added back afterwards.
"""

from __future__ import annotations

from typing import TypeAlias

from rulewright.runtime import Entry, same_entry

from ..state.world import World

SpareRounds: TypeAlias = dict[Entry, int]
"""Some of the first party's conditions, each with the rounds that are put aside."""

_ENOUGH = 2
"""A turn uses up one round, so a condition with this many outlasts it, unless a rule cuts it."""


class SpareRoundsNeededError(Exception):
    """A shortened condition would run out, so the turn has to be played with its real duration."""


def spare_rounds(world: World, applied: frozenset[Entry] | None) -> SpareRounds:
    """`applied` holds the conditions that effects may give, or is None if they may give any.

    Stacking compares durations, so those have no rounds to spare. Nor has a party with a leader or
    crew, since its conditions may be stacked on theirs.
    """
    actor = world.parties[0]
    if actor.leader or applied is None:
        return {}
    return {
        held.condition: held.rounds - _ENOUGH
        for held in actor.conditions
        if held.rounds is not None
        and held.rounds >= _ENOUGH
        and not any(same_entry(held.condition, other) for other in applied)
    }


def shortened(world: World, spare: SpareRounds) -> World:
    return _with_rounds_added(world, spare, -1)._replace(shortened=frozenset(spare))


def lengthened(world: World, spare: SpareRounds) -> World:
    return _with_rounds_added(world, spare, 1)._replace(shortened=frozenset())


def _with_rounds_added(world: World, spare: SpareRounds, sign: int) -> World:
    actor = world.parties[0]
    conditions = [
        held._replace(rounds=held.rounds + sign * spare.get(held.condition, 0))
        if held.rounds is not None
        else held
        for held in actor.conditions
    ]
    return world.with_party(0, actor._replace(conditions=tuple(conditions)))
