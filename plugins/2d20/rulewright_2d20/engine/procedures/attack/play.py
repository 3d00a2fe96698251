"""The procedure `attack`, from the test to the outputs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from rulewright.runtime import (
    Dice,
    Die,
    Entry,
    InputError,
    Table,
    Then,
    optimising,
    remembered,
    stage,
)
from rulewright.runtime.carry import Carry, carrying, carrying_with

from ...state.leaders import picked_out, put_back
from ...state.situation import Situation
from ...state.world import CREW, World, gain
from ...steps import spends
from ...steps.additions import NO_ADDITIONS, Additions
from ...steps.best_choices import best_chooser
from ...steps.damage import DAMAGE_EVENTS, ENGINE_FACTS, Strike, new_strike, roll_damage
from ...steps.damage_dice import Chooser, FixedRerolls
from ...steps.decisions import DECIDE, AskingChooser, Decide, SpendDecision
from ...steps.harm import DamageAfterSoak
from ...steps.skill_rolls import AFTER_ROLLING, TESTING, Side, declare, ready, roll_and_resolve
from ...steps.spends import Offer
from ...steps.useful_spends import may_add_harm
from ...vocabulary.events import (
    ACTION_DECLARED,
    ATTACK_CHOSEN,
    ATTACK_DECLARED,
    ATTACK_ENDED,
    ATTACK_MISSED,
    PERSONAL,
    SPEND_OFFERED,
    TEST_DECLARED,
)
from ..outputs import finish, lasting_marks, state_of, suffered_by, total_suffered
from ..party_inputs import Inputs
from ..test_inputs import pool_momentum
from .declaration import declare_attack, declare_defence

EVENTS = (
    ACTION_DECLARED, ATTACK_CHOSEN, ATTACK_DECLARED, SPEND_OFFERED, TEST_DECLARED, ACTION_DECLARED,
    *TESTING, *AFTER_ROLLING, ATTACK_MISSED, *DAMAGE_EVENTS,
)  # fmt: skip
_NO_DAMAGE = DamageAfterSoak(0, 0)


@dataclass(frozen=True, eq=False)
class Plan:
    """What the attacker will do with a hit."""

    dice: Dice
    offers: tuple[Offer, ...]
    best: bool
    reroll: str
    from_pool: int
    single_out: int | None
    """What it costs to pick out a squad's leader, if the attacker wants to."""
    harm_effect: Entry | None
    decide: Decide | None = None
    """Who chooses spends and rerolls, if a person does."""


# Equal plans are one object, since they are slow to hash.
_shared_plan = remembered(Plan)


def play(table: Table, world: World, inputs: Inputs) -> Any:
    table.section("Declaration")
    situation, attempt, dice = declare_attack(table, world, inputs)
    if attempt is None:
        table.note("The attack is cancelled")
        return _end(table, situation, False, _NO_DAMAGE, 0)
    table.section("Test")
    own = situation.with_roles(PERSONAL)
    plan = _plan(table, own, inputs, dice)
    sides: tuple[Side, ...] = (declare(table, own, attempt),)
    if inputs["defence"]:
        type = situation.facts["attack.type"]
        sides += (declare_defence(table, sides[0].situation.world, inputs, type),)
    world = sides[-1].situation.world
    situation = situation.with_world(world)
    # Hits are usually weighed apart for each amount of Momentum, so that similar questions share
    # them. Where the later steps cost most, it is better to weigh all hits together.
    together = plan.best or "attack.extra_locations" in situation.forecast(DAMAGE_EVENTS).changes
    tested = _tested.then(situation, *ready(sides, world), plan, together)
    return carrying.then(tested) if together else tested


def _plan(table: Table, own: Situation, inputs: Inputs, dice: Dice) -> Plan:
    world, best = own.world, inputs["spend"] == "best"
    if inputs.get(DECIDE):
        offers = spends.offers_to_choose_from(own, world.damage_type)
    elif best:
        offers = spends.every_offer(table, own, world.damage_type)
    else:
        wanted = inputs["spend"] or ()
        wanted = wanted if isinstance(wanted, tuple) else (wanted,)
        offers = spends.wanted_offers(table, own, wanted, world.damage_type)
    if best and inputs["reroll"] not in (None, "best"):
        raise InputError("with `spend=best` the rerolls are chosen too", "leave out `reroll`")
    single_out = _single_out_cost(world) if inputs["single_out"] else None
    reroll, from_pool = inputs["reroll"] or "blanks", pool_momentum(world, inputs)
    plan = (dice, offers, best, reroll, from_pool, single_out, inputs["harm_effect"])
    return Plan(*plan, inputs[DECIDE]) if inputs.get(DECIDE) else _shared_plan(*plan)


def _single_out_cost(world: World) -> int:
    target = world.parties[1]
    category = target.leader.profile.category if target.leader and target.is_group() else None
    if category is None or category.group is None or category.group.single_out_cost is None:
        raise InputError(f"{target.name} has no leader to single out", "give `target_leader`")
    return category.group.single_out_cost


@stage
def _tested(
    table: Table,
    situation: Situation,
    die: Die,
    sides: tuple[Side, ...],
    plan: Plan,
    together: bool,
) -> Then[Any]:
    hit, momentum, world = _test(table, die, sides)
    situation = situation.with_world(world)
    return _hit.then(situation, plan, momentum, together) if hit else _missed.then(situation)


@stage
def _test(table: Table, die: Die, sides: tuple[Side, ...]) -> tuple[bool, int, World | None]:
    (result, *_), world = roll_and_resolve(table, die, sides)
    table.report("hit", result.success)
    table.report("momentum", result.momentum)
    table.report("complications", result.complications)
    return result.success, result.momentum, world


@stage
def _missed(table: Table, situation: Situation) -> World | None:
    table.section("Miss")
    return _end(table, situation.fire(table, ATTACK_MISSED)[1], False, _NO_DAMAGE, 0)


@stage
def _hit(
    table: Table, situation: Situation, plan: Plan, momentum: int, together: bool
) -> Then[Any]:
    """With `together`, the damage is already being carried."""
    table.section("Damage")
    if (left := spends.still_in_pool(situation.world, plan.from_pool)) < plan.from_pool:
        plan = replace(plan, from_pool=left)
    budget = momentum + situation.world.parties[0].momentum + plan.from_pool
    situation, offers = _ready_to_spend(situation, plan.offers, plan.best)
    world = situation.world
    if world.tracks_momentum:
        world = gain(world, 0, "momentum", momentum)
    if plan.single_out is not None and plan.single_out <= budget:
        budget -= plan.single_out
        world = spends.paid(world, plan.single_out).with_party(1, picked_out(world.parties[1]))
        table.note(f"{plan.single_out} Momentum singles out {world.parties[1].name}")
    situation, added = situation.with_world(world), NO_ADDITIONS
    if not (plan.best or plan.decide):
        purchase = spends.in_order(offers, budget)
        spends.announce(table, purchase)
        spends.report(table, purchase)
        if plan.reroll == "best":
            situation = spends.buy(situation, purchase)
        else:
            situation, added = spends.buy_last(situation, purchase, DAMAGE_EVENTS)
        offers, budget = (), 0
    damage = _damage.then(situation, plan, offers, budget, added)
    if together:
        return damage
    without = _damage.then(situation, plan, offers, budget, added._replace(damage=0))
    return carrying_with.then(damage, added.damage, without)


@stage
def _damage(
    table: Table,
    situation: Situation,
    plan: Plan,
    offers: tuple[Offer, ...],
    budget: int,
    added: Additions,
) -> Carry:
    def chooser_for(strike: Strike) -> Chooser:
        if plan.decide:
            decision = SpendDecision(offers, budget, min(plan.from_pool, budget))
            return AskingChooser(plan.decide, plan.dice, decision)
        if plan.best or plan.reroll == "best":
            return best_chooser(situation, strike, plan.dice, offers, budget)
        return FixedRerolls(plan.reroll, added)

    strike = new_strike(_landed, None, None, plan.harm_effect)
    return roll_damage(table, situation, strike, plan.dice, chooser_for)


@remembered
def _ready_to_spend(
    situation: Situation, offers: tuple[Offer, ...], best: bool
) -> tuple[Situation, tuple[Offer, ...]]:
    if best and optimising():
        offers = may_add_harm(situation, offers)
    world = situation.world._replace(on_offer=frozenset(offer.spend for offer in offers))
    situation = spends.dropping_momentum(situation.with_world(world), DAMAGE_EVENTS)
    return situation.narrowed_to(DAMAGE_EVENTS, ENGINE_FACTS), offers


def _landed(
    table: Table, situation: Situation, damage: DamageAfterSoak, harms: int
) -> World | None:
    return _end(table, situation, True, damage, harms)


def _end(
    table: Table, situation: Situation, hit: bool, damage: DamageAfterSoak, harms: int
) -> World | None:
    table.section("Afterwards")
    if damage.secondary_damage:
        table.note(f"A secondary target takes {damage.secondary_damage} damage, less its own Soak")
    world = spends.take_effect(table, situation.world)
    facts = {"attack.hit": hit, "attack.harms": harms}
    if world.tracks_damage:
        facts["attack.dealt"] = damage.dealt
    world = situation.with_world(world, shared=False).fire(table, ATTACK_ENDED, facts)[1].world
    attacker, struck = (party.without_counters("attack") for party in world.parties)
    target = put_back(struck)
    world = world._replace(parties=(attacker, target))
    outputs: dict[str, Hashable] = {
        **suffered_by(world, 1),
        **state_of(target if target.profile.nature == "vehicle" else struck, "target_"),
        **lasting_marks(attacker, "attacker_"),
        "attacker_damage": total_suffered(world, 0, "damage"),
        "attacker_harms": total_suffered(world, 0, "harms"),
        "crew_damage": total_suffered(world, CREW, "damage"),
        "crew_harms": total_suffered(world, CREW, "harms"),
        "secondary_damage": damage.secondary_damage,
    }
    if not world.optimising:
        outputs["cover_worn"] = damage.cover_worn
        outputs |= {"location": damage.location, "reloads_used": world.paid.of("reloads")}
    return finish(table, world, outputs)
