"""The passing of turns, rounds and scenes, and things that befall someone outside an attack."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.runtime import Event, Input, InputError, Procedure, Table, Then, stage
from rulewright.runtime.spelling import listing
from rulewright.runtime.types import DICE, INT, ListOf, Maybe, OneOf, reference

from ..state.leaders import as_leader
from ..state.parties import Held
from ..state.world import World
from ..steps import conditions
from ..steps.damage import DAMAGE_EVENTS
from ..steps.separate_damage import SeparateDamage, deal
from ..steps.turns import ENDING, STARTING, end_round, end_scene, end_turn, start_turn
from ..vocabulary.events import CONDITION_GAINED, CONDITION_LOST, ROUND_ENDED, SCENE_ENDED
from ..vocabulary.verbs import LAYER, LOCATION
from .costly_inputs import Blame, costliest_input, costliest_of_turns
from .definition import Play, procedure
from .outputs import ACTOR_OUTPUTS, conclude
from .party_inputs import ACTOR, DAMAGE_TYPE, NOBODY, Inputs
from .several_turns import MOST_TURNS, SEVERAL_TURNS, several_turns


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
    blame: Blame = costliest_input,
) -> Procedure:
    def play(table: Table, world: World, given: Inputs) -> Then[World | None]:
        return _concluded.then(step(world, given))

    whole = Play((ACTOR, NOBODY), play, events, soaks=0 if events is DAMAGE_EVENTS else None)
    return procedure(name, description, (*inputs, DAMAGE_TYPE), ACTOR_OUTPUTS, whole, blame)


def _given_damage(world: World, inputs: Inputs) -> Then[World]:
    actor, location = world.parties[0], inputs["location"]
    if location and actor.struck_at(location) is None:
        names = dict.fromkeys(each.name for each in actor.locations())
        raise InputError(f"{actor.name} has no {location}", f"give {listing(names)}")
    qualities = inputs["qualities"] or ()
    damage = SeparateDamage(
        inputs["amount"], world.damage_type, qualities, inputs["soak"], location
    )
    return _damage.then(world, damage)


def _condition(world: World, inputs: Inputs) -> Then[World]:
    condition = inputs["condition"]
    return _apply.then(world, Held(condition, inputs["for_rounds"] or condition.rounds))


TURN_START = _procedure(
    "turn_start", "The start of someone's turn.", STARTING, lambda world, _: start_turn.then(world)
)
TURN_END = _procedure(
    "turn_end",
    "The end of someone's turn, when most conditions count down.",
    ENDING,
    lambda world, _: end_turn.then(world),
)
TURNS = _procedure(
    "turns",
    "Several rounds in which someone does nothing, to see what their conditions do to them.",
    SEVERAL_TURNS,
    lambda world, inputs: several_turns.then(world, inputs["turns"]),
    Input("turns", INT, "How many rounds to follow.", minimum=1, maximum=MOST_TURNS),
    blame=costliest_of_turns,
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
