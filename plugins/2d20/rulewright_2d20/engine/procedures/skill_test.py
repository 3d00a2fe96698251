"""The procedures `skill_test` and `face_to_face`."""

from __future__ import annotations

from typing import Any

from rulewright.runtime import Die, Input, Output, Table, Then, stage
from rulewright.runtime.types import BOOL, INT, ListOf, Maybe, choice, reference

from ..state.situation import situation_in
from ..state.world import World, gain
from ..steps import spends
from ..steps.decisions import DECIDE, Decide, SpendDecision, ask_for_purchase
from ..steps.skill_rolls import TESTING, Attempt, Side, attempt_by, declare, ready, roll_and_resolve
from ..steps.spends import Offer
from ..steps.table_rulings import note_table_rulings
from ..vocabulary.events import MOMENTUM_SPENT, PERSONAL, SPEND_OFFERED
from ..vocabulary.facts import SENSE
from .definition import Play, procedure
from .outputs import ACTOR_OUTPUTS, SPEND_OUTPUTS, conclude
from .party_inputs import ACTOR, DAMAGE_TYPE, RIVAL, Inputs
from .supplied import supplied_to_test
from .test_inputs import (
    ATTRIBUTE,
    COMPLICATIONS,
    DIFFICULTY,
    FROM_POOL,
    MOMENTUM,
    SPENDS,
    TEST_INPUTS,
    attempt_from,
    count_input,
    pool_momentum,
    successes_needed,
    unknown_target_number,
)

_EVENTS = (SPEND_OFFERED, *TESTING, *TESTING, MOMENTUM_SPENT)
_SKILL = Maybe(reference("skill"))
_TASK_INPUTS = (
    *TEST_INPUTS,
    Input("skill", _SKILL, "The skill, for a sheet and for rules that affect only some."),
    Input("relies_on", Maybe(ListOf(SENSE)), "What the test depends on, if not the skill's usual."),
    Input("spend", Maybe(SPENDS), "Spends to buy in turn, each as often as possible."),
    FROM_POOL,
    DAMAGE_TYPE,
)


def _task(world: World, inputs: Inputs) -> Attempt:
    attempt = attempt_from(world, inputs, inputs["skill"], "task", "actor")
    senses = inputs["relies_on"]
    return attempt if senses is None else attempt._replace(relies_on=senses)


def _begin(table: Table, world: World, inputs: Inputs, *attempts: Attempt) -> Then[World | None]:
    table.section("Test")
    situation = situation_in(world, PERSONAL)
    note_table_rulings(table, situation)
    if chooser := inputs.get(DECIDE):
        offers = spends.offers_to_choose_from(situation, None)
    else:
        offers = spends.wanted_offers(table, situation, inputs["spend"] or (), None)
    sides = []
    for seat, attempt in enumerate(attempts):
        sides.append(declare(table, situation_in(world, PERSONAL, seat), attempt))
        world = sides[-1].situation.world
    from_pool = pool_momentum(world, inputs)
    return _tested.then(world, *ready(tuple(sides), world), offers, from_pool, chooser)


def _supplied(world: World, inputs: Inputs) -> dict[str, Any]:
    return supplied_to_test(_task(world, inputs))


def _skill_test(table: Table, world: World, inputs: Inputs) -> Then[World | None]:
    return _begin(table, world, inputs, _task(world, inputs))


def _face_to_face(table: Table, world: World, inputs: Inputs) -> Then[World | None]:
    own = _task(world, inputs)._replace(opposed=True)
    skill = inputs["rival_skill"] or inputs["skill"]
    theirs = attempt_by(world.parties[1], skill, "task", None, inputs["rival_attribute"])
    if theirs is None:
        raise unknown_target_number(world.parties[1], skill, "rival_tn", "rival")
    theirs = theirs._replace(
        opposed=True,
        difficulty=successes_needed(inputs["rival_difficulty"]),
        d20s=theirs.d20s + inputs["rival_bought_d20s"],
        bought_d20s=inputs["rival_bought_d20s"],
        infinity_points=inputs["rival_infinity_points"],
    )
    return _begin(table, world, inputs, own, theirs)


@stage
def _tested(
    table: Table,
    world: World,
    die: Die,
    sides: tuple[Side, ...],
    offers: tuple[Offer, ...],
    from_pool: int,
    chooser: Decide | None,
) -> World | Then[World | None] | None:
    (own, *rivals), changed = roll_and_resolve(table, die, sides)
    world = changed or world
    table.report("success", own.success)
    table.report("momentum", own.momentum)
    table.report("complications", own.complications)
    for rival in rivals:
        table.report("winner", "actor" if own.success else "rival" if rival.success else "nobody")
        table.report("rival_momentum", rival.momentum)
        table.report("rival_complications", rival.complications)
        world = gain(world, 1, "momentum", rival.momentum)
    world = gain(world, 0, "momentum", own.momentum)
    return _spend.then(world, offers if own.success else (), from_pool, chooser)


@stage
def _spend(
    table: Table, world: World, offers: tuple[Offer, ...], from_pool: int, chooser: Decide | None
) -> World | None:
    from_pool = spends.still_in_pool(world, from_pool)
    budget = world.parties[0].momentum + from_pool
    if chooser:
        purchase = ask_for_purchase(chooser, SpendDecision(offers, budget, from_pool))
    else:
        purchase = spends.in_order(offers, budget)
    spends.announce(table, purchase)
    spends.report(table, purchase)
    return conclude(table, spends.take_effect(table, spends.bought(world, purchase)))


_OWN = (Output("success", BOOL, "Whether the actor succeeded.", False), MOMENTUM, COMPLICATIONS)

SKILL_TEST = procedure(
    "skill_test",
    "A skill test, with any bought dice, help and Momentum spends.",
    _TASK_INPUTS,
    (*_OWN, *SPEND_OUTPUTS, *ACTOR_OUTPUTS),
    Play((ACTOR, RIVAL), _skill_test, _EVENTS, tests=(0,), supplies=_supplied),
)
FACE_TO_FACE = procedure(
    "face_to_face",
    "Two tests against each other: the actor's dice are rolled first.",
    (
        *_TASK_INPUTS,
        Input("rival_skill", _SKILL, "The rival's skill, if it is not the same."),
        Input("rival_attribute", ATTRIBUTE, "The rival's attribute, if it is not that skill's."),
        Input(
            "rival_difficulty", DIFFICULTY, "The rival's difficulty before modifiers.", 1, 0, 1000
        ),
        count_input("rival_bought_d20s", "Extra d20s that the rival buys."),
        count_input("rival_infinity_points", "Infinity points that the rival spends on d20s."),
    ),
    (
        Output("winner", choice("actor", "rival", "nobody"), "Who won.", "nobody"),
        *_OWN,
        Output("rival_momentum", INT, "The Momentum that the rival made by winning.", 0),
        Output("rival_complications", INT, "The rival's Complications.", 0),
        *SPEND_OUTPUTS,
        *ACTOR_OUTPUTS,
    ),
    Play((ACTOR, RIVAL), _face_to_face, _EVENTS, tests=(0, 1), supplies=_supplied),
)
