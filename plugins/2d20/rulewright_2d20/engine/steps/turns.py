"""The start and end of a turn, and the end of a round and of a scene, for one party."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.runtime import Event, Table, stage

from ..state.leaders import as_leader, fire_for_leader
from ..state.situation import situation_in
from ..state.world import World
from ..vocabulary.events import (
    CONDITION_LOST,
    PERSONAL,
    ROUND_ENDED,
    SCENE_ENDED,
    TURN_ENDED,
    TURN_STARTED,
)
from . import conditions

STARTING = (CONDITION_LOST, TURN_STARTED)
ENDING = (TURN_ENDED, CONDITION_LOST)


def _fire(table: Table, world: World, event: Event) -> World:
    world = situation_in(world, PERSONAL).fire(table, event)[1].world
    return fire_for_leader(table, world, 0, event, {})[1]


def _with_leader(world: World, step: Callable[[World], World]) -> World:
    """A squad's leader or a vehicle's crew shares the party's turn."""
    world = step(world)
    return as_leader(world, 0, step) if world.parties[0].leader else world


def _count_down(table: Table, world: World, moment: str) -> World:
    return _with_leader(world, lambda each: conditions.count_down(table, each, 0, moment))


def _without_counters(world: World, *lasting: str) -> World:
    return _with_leader(
        world, lambda each: each.with_party(0, each.parties[0].without_counters(*lasting))
    )


@stage
def start_turn(table: Table, world: World) -> World:
    table.section(f"Start of the turn of {world.parties[0].name}")
    return _fire(table, _count_down(table, world, "turn_start"), TURN_STARTED)


@stage
def end_turn(table: Table, world: World) -> World:
    table.section(f"End of the turn of {world.parties[0].name}")
    world = _count_down(table, _fire(table, world, TURN_ENDED), "turn_end")
    return _without_counters(world, "attack", "turn")


@stage
def end_round(table: Table, world: World) -> World:
    table.section("End of the round")
    world = _without_counters(_fire(table, world, ROUND_ENDED), "attack", "turn", "round")
    return world.with_party(0, world.parties[0]._replace(reactions=0))


@stage
def end_scene(table: Table, world: World) -> World:
    """Conditions with a duration end with the scene; those with none stay."""
    table.section("End of the scene")
    world = _with_leader(_fire(table, world, SCENE_ENDED), lambda each: _expire(table, each))
    world = _without_counters(world, "attack", "turn", "round", "scene")
    return world.with_party(0, world.parties[0]._replace(reactions=0, momentum=0))


def _expire(table: Table, world: World) -> World:
    for held in world.parties[0].conditions:
        if held.for_scene or held.rounds is not None:
            table.note("ends with the scene", held.condition)
            world = conditions.remove(table, world, 0, held.condition)
    return world
