"""The procedures `act` and `fall`, whose results are all the work of effects."""

from __future__ import annotations

from typing import cast

from rulewright.runtime import Borne, Entry, Input, InputError, Output, Table, limits
from rulewright.runtime.spelling import listing
from rulewright.runtime.types import BOOL, INT, Maybe, reference

from ..state.parties import Party
from ..state.situation import Situation, situation_in
from ..state.world import World, gain
from ..steps.actions import declare_action
from ..steps.skill_rolls import TESTING, Result, best_skill, make_test
from ..steps.table_rulings import note_table_rulings
from ..vocabulary.entries import Action, Skill
from ..vocabulary.events import ACTION_DECLARED, ACTION_TAKEN, FALLEN, PERSONAL
from .definition import Play, procedure
from .outputs import ACTOR_OUTPUTS, CONDITIONS, conclude
from .party_inputs import ACTOR, DAMAGE_TYPE, NOBODY, RIVAL, Inputs
from .test_inputs import COMPLICATIONS, DIFFICULTY, MOMENTUM, TEST_INPUTS, attempt_from

ACTING = (ACTION_DECLARED, *TESTING, ACTION_TAKEN)
_UNTESTED = Result(True, 0, 0)
_ONLY_FOR_A_TEST = ("skill", "d20s", "bought_d20s", "infinity_points", "assistants")

ACTION_TEST_INPUTS = (
    *(each for each in TEST_INPUTS if each.name != "difficulty"),
    Input("difficulty", Maybe(DIFFICULTY), "In place of the entry's own.", None, 0, 1000),
    Input("skill", Maybe(reference("skill")), "In place of the actor's best of the entry's."),
)
TEST_OUTPUTS = (
    Output("success", BOOL, "Whether the test passed; true if there was none.", False),
    MOMENTUM,
    COMPLICATIONS,
)


def begin(table: Table, world: World, action: Action | None, *more: Entry) -> Situation:
    """Pay for the action, if there is one, and put it and the other entries in play."""
    if action:
        world = declare_action(table, world, 0, action, action.type)
    extras = tuple(Borne("actor", rule) for rule in (action, *more) if rule)
    situation = situation_in(world, PERSONAL, 0, extras)
    note_table_rulings(table, situation)
    return situation


def take_effect(
    table: Table, situation: Situation, action: Action | None, skill: Skill | None, result: Result
) -> tuple[Result, World]:
    """Hand over the test's Momentum, let the effects act, and report the result that they leave."""
    situation = situation.with_world(gain(situation.world, 0, "momentum", result.momentum))
    facts = {f"test.{name}": value for name, value in result._asdict().items()}
    tested = {"test.action": action, "test.skill": skill}
    outcome, situation = situation.fire(table, ACTION_TAKEN, facts | tested)
    success, momentum, complications = (outcome.value(*fact) for fact in facts.items())
    final = Result(success, max(0, momentum) if success else 0, max(0, complications))
    for name, value in final._asdict().items():
        table.report(name, value)
    world, actor = situation.world, situation.world.parties[0]
    if final.momentum != result.momentum and world.tracks_momentum:
        held = max(0, actor.momentum + final.momentum - result.momentum)
        world = world.with_party(0, actor._replace(momentum=held))
    return final, world


def _act(table: Table, world: World, inputs: Inputs) -> World | None:
    done: Entry = inputs["action"]
    table.section(str(done))
    action = cast(Action, done) if done.kind == "action" else None
    if action:
        _check_stands_alone(world, action)
        situation = begin(table, world, action)
    else:
        situation = begin(
            table, _paid_by_gm(world) if done.kind == "heat_spend" else world, None, done
        )
    result, skill = _UNTESTED, None
    difficulty = inputs["difficulty"]
    if difficulty is None:
        difficulty = getattr(done, "difficulty", None)
    if difficulty is not None:
        skill = inputs["skill"] or _skill_for(world.parties[0], done)
        given = {**inputs, "difficulty": difficulty}
        attempt = attempt_from(situation.world, given, skill, "task", "actor")
        result, world = make_test(table, situation, attempt._replace(action=action))
        situation = situation.with_world(world)
    elif unused := [name for name in _ONLY_FOR_A_TEST if inputs[name]]:
        raise InputError(
            f"{done} has no test of its own, so `{unused[0]}` does not apply",
            "give a `difficulty` to call for one",
        )
    _, world = take_effect(table, situation, action, skill, result)
    table.report("rival_conditions", tuple(held.condition for held in world.parties[1].conditions))
    return conclude(table, world)


def _skill_for(actor: Party, entry: Entry) -> Skill | None:
    driving = getattr(entry, "vehicle_skill", None) if actor.crew() else None
    return driving or best_skill(actor, getattr(entry, "skills", ()))


def _check_stands_alone(world: World, action: Action) -> None:
    """Refuse an action that only makes sense as part of another procedure."""
    if action.attack_type:
        raise InputError(f"{action} is an attack", "give it to `attack`, as its `action`")
    if action.defends_against:
        raise InputError(f"{action} answers an attack", "give it to `attack`, as its `defence`")
    ways = [way.name for way in world.game.rulebook.all("recovery") if way.action == action]
    if ways:
        raise InputError(f"{action} is a way to recover", f"use `recover` with {listing(ways)}")


def _paid_by_gm(world: World) -> World:
    actor = world.parties[0]
    if actor.player and actor.profile.sheet:
        raise InputError(
            f"the GM spends Heat, and {actor.name} is a player character",
            "name whoever it is spent against as the `rival`",
        )
    return world.with_party(0, actor._replace(player=False))


def _fall(table: Table, world: World, inputs: Inputs) -> World | None:
    table.section("Fall")
    if inputs["reacts"]:
        world = declare_action(table, world, 0, None, "reaction")
    facts = {f"fall.{name}": inputs[name] for name in ("zones", "deliberate", "reacts")}
    return conclude(table, situation_in(world, PERSONAL).fire(table, FALLEN, facts)[1].world)


ACT = procedure(
    "act",
    "An action that is not an attack, a crossing of terrain, or a use of Heat or Infinity points.",
    (
        Input(
            "action",
            reference("action", "terrain", "heat_spend", "heat_source", "infinity_point_spend"),
            "What is done, with any arguments. Whomever it is done to is the `rival`.",
        ),
        *ACTION_TEST_INPUTS,
        DAMAGE_TYPE,
    ),
    (
        *TEST_OUTPUTS,
        *ACTOR_OUTPUTS,
        Output("rival_conditions", CONDITIONS, "The rival's conditions afterwards.", ()),
    ),
    Play((ACTOR, RIVAL), _act, ACTING),
)
FALL = procedure(
    "fall",
    "A fall, or a jump down.",
    (
        Input("zones", INT, "How many zones below its start it ends.", 0, 0, limits.POOL_DICE),
        Input("deliberate", BOOL, "Whether it is a jump.", False),
        Input("reacts", BOOL, "Whether the actor takes a Reaction to land well.", False),
        DAMAGE_TYPE,
    ),
    ACTOR_OUTPUTS,
    Play((ACTOR, NOBODY), _fall, (ACTION_DECLARED, FALLEN)),
)
