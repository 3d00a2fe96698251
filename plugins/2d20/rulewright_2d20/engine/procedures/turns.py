"""The passing of turns, rounds and scenes, and things that befall someone outside an attack."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from rulewright.runtime import Event, Input, Procedure, Table, Then, limits, stage
from rulewright.runtime.repetition import Sums, repeating
from rulewright.runtime.types import DICE, INT, ListOf, Maybe, OneOf, reference

from ..state.counts import Counts
from ..state.leaders import as_leader, fire_for_leader
from ..state.parties import Held, Party
from ..state.situation import situation_in
from ..state.world import NO_RULES, World
from ..steps import conditions
from ..steps.damage import DAMAGE_EVENTS
from ..steps.separate_damage import SeparateDamage, deal
from ..vocabulary.events import (
    COMBAT,
    CONDITION_GAINED,
    CONDITION_LOST,
    PERSONAL,
    ROUND_ENDED,
    SCENE_ENDED,
    TURN_ENDED,
    TURN_STARTED,
)
from ..vocabulary.verbs import LAYER, LOCATION
from .definition import Play, procedure
from .outputs import ACTOR_OUTPUTS, conclude, suffered_by
from .party_inputs import ACTOR, DAMAGE_TYPE, NOBODY, Inputs

_MOST_TURNS = limits.REPETITIONS // 2
_ADDED_UP = ("damage", "harms", "other_damage", "other_harms", "heat")
_STARTING = (CONDITION_LOST, TURN_STARTED)
_ENDING = (TURN_ENDED, CONDITION_LOST)
_SEVERAL_TURNS = (*_STARTING, *_ENDING, ROUND_ENDED) * _MOST_TURNS
_MOST_HARMS = 10 ** (2 * limits.INTEGER_DIGITS)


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


@stage
def _turns(table: Table, world: World, count: int) -> World:
    actor = world.parties[0]
    sums: Sums = tuple((name, int) for name in _ADDED_UP)
    counts_harms = world.optimising and not _may_notice_harms(world)
    if counts_harms:
        sums += (("state", cache(partial(_state_after, actor))),)
        world = world.with_party(0, actor._replace(harms=Counts()))
    step = Then(_whole_turn.function, (counts_harms,))
    after: World = repeating(table, step, world, count, sums)
    return after


def _may_notice_harms(world: World) -> bool:
    """If nothing can, harms need be no part of the state, and are only added up."""
    actor = world.parties[0]
    forecast = situation_in(world, PERSONAL).forecast(_SEVERAL_TURNS)
    if actor.leader or actor.is_group() or "mend" in forecast.verbs:
        return True
    return any(f"{role}.harms" in forecast.reads_anywhere for role in (*COMBAT, *PERSONAL))


def _state_after(party: Party, packed: int) -> str:
    harms = party.harms
    for type in party.profile.tracks:
        packed, gained = divmod(packed, _MOST_HARMS)
        harms = harms.plus(type, gained)
    return party._replace(harms=harms).state()


@stage
def _whole_turn(table: Table, counts_harms: bool, world: World) -> tuple[World, tuple[Any, ...]]:
    """The world afterwards, without the amounts that are added up; and those amounts."""
    for step in (start_turn, end_turn, end_round):
        # Each is a procedure of its own in a scene, so grants do not outlast it.
        world = step(table, world)._replace(extras=NO_RULES)
    actor, heat = world.parties[0], world.paid.of("heat")
    totals = {**suffered_by(world, 0), "heat": heat}
    amounts = [totals[name] for name in _ADDED_UP]
    world = world._replace(suffered=Counts(), paid=world.paid.plus("heat", -heat))
    if counts_harms:
        # The harms of every type make one number, since the state depends on all of them.
        types = enumerate(actor.profile.tracks)
        amounts.append(sum(actor.harms.of(type) * _MOST_HARMS**place for place, type in types))
        world = world.with_party(0, actor._replace(harms=Counts()))
    return world, tuple(amounts)


@stage
def _damage(table: Table, world: World, damage: SeparateDamage) -> World:
    table.section("Damage")
    return deal(table, world, 0, damage)


@stage
def _apply(table: Table, world: World, held: Held) -> World:
    table.section("Condition")
    if conditions.is_for_crew(world.parties[0], held.condition):
        return as_leader(world, 0, lambda crew: _gain(table, crew, held))
    return _gain(table, world, held)


def _gain(table: Table, world: World, held: Held) -> World:
    table.note(f"gained by {world.parties[0].name}", held.condition)
    return conditions.apply(table, world, 0, held)


@stage
def _concluded(table: Table, step: Then[World]) -> World | None:
    return conclude(table, table.run(step.function, step.args))


def _procedure(
    name: str,
    description: str,
    events: tuple[Event, ...],
    step: Callable[[World, Inputs], Then[World]],
    *inputs: Input,
) -> Procedure:
    def play(table: Table, world: World, given: Inputs) -> Then[World | None]:
        return _concluded.then(step(world, given))

    whole = Play((ACTOR, NOBODY), play, events, soaks=0 if events is DAMAGE_EVENTS else None)
    return procedure(name, description, (*inputs, DAMAGE_TYPE), ACTOR_OUTPUTS, whole)


def _given_damage(world: World, inputs: Inputs) -> Then[World]:
    qualities = inputs["qualities"] or ()
    damage = SeparateDamage(
        inputs["amount"], world.damage_type, qualities, inputs["soak"], inputs["location"]
    )
    return _damage.then(world, damage)


def _condition(world: World, inputs: Inputs) -> Then[World]:
    condition = inputs["condition"]
    return _apply.then(world, Held(condition, inputs["for_rounds"] or condition.rounds))


TURN_START = _procedure(
    "turn_start", "The start of someone's turn.", _STARTING, lambda world, _: start_turn.then(world)
)
TURN_END = _procedure(
    "turn_end",
    "The end of someone's turn, when most conditions count down.",
    _ENDING,
    lambda world, _: end_turn.then(world),
)
TURNS = _procedure(
    "turns",
    "Several rounds in which someone does nothing, to see what their conditions do to them.",
    _SEVERAL_TURNS,
    lambda world, inputs: _turns.then(world, inputs["turns"]),
    Input("turns", INT, "How many rounds to follow.", minimum=1, maximum=_MOST_TURNS),
)
ROUND_END = _procedure(
    "round_end",
    "The end of a round, for one party.",
    (ROUND_ENDED,),
    lambda world, _: end_round.then(world),
)
SCENE_END = _procedure(
    "scene_end",
    "The end of a scene, for one party.",
    (SCENE_ENDED, CONDITION_LOST),
    lambda world, _: end_scene.then(world),
)
DAMAGE = _procedure(
    "damage",
    "Damage that needs no attack test: a hazard, or what a secondary target takes.",
    DAMAGE_EVENTS,
    _given_damage,
    Input("amount", OneOf((INT, DICE)), "The damage, as a number or dice.", minimum=0),
    Input("qualities", Maybe(ListOf(reference("quality"))), "Its qualities."),
    Input("soak", Maybe(ListOf(LAYER)), "The Soak that counts, if not the damage type's."),
    Input("location", Maybe(LOCATION), "Where it strikes, if that is not rolled."),
)
APPLY_CONDITION = _procedure(
    "apply_condition",
    "Someone gains a condition, with whatever that sets off.",
    (CONDITION_GAINED,),
    _condition,
    Input("condition", reference("condition"), "The condition, with its rating."),
    Input("for_rounds", Maybe(INT), "How many rounds it lasts.", minimum=1),
)
