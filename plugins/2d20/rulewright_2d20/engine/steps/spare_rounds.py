"""For odds, turns that differ only in how long a condition has left share their work.

No effect can read a duration. So if a condition outlasts a turn with few rounds left, it does just
the same with more, and the spare rounds can be put aside and added back afterwards.
"""

from __future__ import annotations

from typing import TypeAlias

from rulewright.runtime import Entry, same_entry

from ..state.world import World

SpareRounds: TypeAlias = tuple[tuple[Entry, int], ...]
"""Some of the actor's conditions, each with the rounds that were put aside."""

_ENOUGH = 2
"""A turn uses up one round, so a condition with this many outlasts it, unless a rule ends it."""


def spare_rounds(world: World, applied: frozenset[Entry] | None) -> SpareRounds:
    """`applied` holds the conditions that effects may give, or is None if they may give any.

    Stacking compares durations, so those have no rounds to spare. Nor has a squad, whose leader may
    inherit its conditions.
    """
    actor = world.parties[0]
    if actor.leader or applied is None:
        return ()
    return tuple(
        (held.condition, held.rounds - _ENOUGH)
        for held in actor.conditions
        if held.rounds is not None
        and held.rounds > _ENOUGH
        and not any(same_entry(held.condition, other) for other in applied)
    )


def shortened(world: World, spare: SpareRounds) -> World:
    return lengthened(world, tuple((condition, -rounds) for condition, rounds in spare))


def lengthened(world: World, spare: SpareRounds) -> World:
    actor, added = world.parties[0], dict(spare)
    conditions = [
        held._replace(rounds=held.rounds + added[held.condition])
        if held.rounds is not None and held.condition in added
        else held
        for held in actor.conditions
    ]
    return world.with_party(0, actor._replace(conditions=tuple(conditions)))


def still_holds(world: World, spare: SpareRounds) -> bool:
    held = [each.condition for each in world.parties[0].conditions]
    return all(condition in held for condition, _ in spare)
