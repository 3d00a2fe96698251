"""The procedure `attack`, from the test to the outputs."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from rulewright.runtime import Dice, Die, InPlay, InputError, Table, stage

from ...state.situation import Situation
from ...state.world import CREW, World, gain, pay
from ...steps import spends
from ...steps.best_spends import buy, can_add_harm, strike_best
from ...steps.damage import Onward, strike
from ...steps.harm import Wound, picked_out, put_back
from ...steps.shortcut import shortcut
from ...steps.skill_rolls import Side, decide, declare, ready
from ...steps.spends import Offer
from ...vocabulary.events import ATTACK_ENDED, ATTACK_MISSED, PERSONAL
from ..outputs import condition_of, finish, lasting_marks, suffered_by, total_suffered
from ..party_inputs import Inputs
from ..test_inputs import pool_momentum
from .declaration import declare_attack, declare_defence


class Plan(NamedTuple):
    """What the attacker will do with a hit."""

    dice: Dice
    offers: tuple[Offer, ...]
    best: bool
    reroll: str
    from_pool: int
    single_out: int | None
    """What it costs to pick out a squad's leader, if the attacker wants to."""


def play(table: Table, world: World, inputs: Inputs) -> Onward:
    table.section("Declaration")
    situation, attempt, dice = declare_attack(table, world, inputs)
    minded = table.tracing or _minds_momentum(situation.rules)
    situation = situation.knowing({"_minded": minded, "_personal": ()})
    if attempt is None:
        table.note("The attack is cancelled")
        return _end(table, situation, False, Wound(0, 0), 0)
    table.section("Test")
    own = situation.recast(PERSONAL)
    plan = _plan(table, own, inputs, dice)
    sides: tuple[Side, ...] = (declare(table, own, attempt),)
    if inputs["defence"]:
        type = situation.facts["attack.type"]
        sides += (declare_defence(table, sides[0].situation.world, inputs, type),)
    world = sides[-1].situation.world
    return _tested.then(situation.within(world), *ready(sides, world), plan)


@lru_cache(maxsize=1024)
def _minds_momentum(rules: InPlay) -> bool:
    """Whether an effect could tell how much Momentum is left. If none can, odds forget it."""
    return any(
        ("pay" in handler.verbs and not handler.event.endswith("_declared"))
        or any(path.endswith(".momentum") and path != "test.momentum" for path in handler.reads)
        for borne in rules.borne
        for handler in borne.entry.handlers
    )


def _plan(table: Table, own: Situation, inputs: Inputs, dice: Dice) -> Plan:
    world, best = own.world, inputs["spend"] == "best"
    if best:
        useful = filter(can_add_harm, world.game.rulebook.all("spend"))
        priced = (spends.offer_of(table, own, spend, world.damage_type) for spend in useful)
        offers = tuple(offer for offer in priced if offer)
    else:
        wanted = inputs["spend"] or ()
        wanted = wanted if isinstance(wanted, tuple) else (wanted,)
        offers = spends.wanted_offers(table, own, wanted, world.damage_type)
    if best and inputs["reroll"] not in (None, "best"):
        raise InputError("with `spend=best` the rerolls are chosen too", "leave out `reroll`")
    single_out = _single_out_cost(world) if inputs["single_out"] else None
    reroll = inputs["reroll"] or "blanks"
    return Plan(dice, offers, best, reroll, pool_momentum(world, inputs), single_out)


def _single_out_cost(world: World) -> int:
    target = world.parties[1]
    category = target.leader.profile.category if target.leader and target.is_group() else None
    if category is None or category.group is None or category.group.single_out_cost is None:
        raise InputError(f"{target.name} has no leader to single out", "give `target_leader`")
    return category.group.single_out_cost


@stage
def _tested(
    table: Table, situation: Situation, die: Die, sides: tuple[Side, ...], plan: Plan
) -> Onward:
    hit, momentum, world = _test(table, die, sides)
    situation = situation.within(world)
    return _hit.then(situation, plan, momentum) if hit else _missed.then(situation)


@stage
def _test(table: Table, die: Die, sides: tuple[Side, ...]) -> tuple[bool, int, World | None]:
    (result, *_), world = decide(table, die, sides)
    table.report("hit", result.success)
    table.report("momentum", result.momentum)
    table.report("complications", result.complications)
    return result.success, result.momentum, world


@stage
def _missed(table: Table, situation: Situation) -> World | None:
    table.section("Miss")
    return _end(table, situation.fire(table, ATTACK_MISSED)[1], False, Wound(0, 0), 0)


@stage
def _hit(table: Table, situation: Situation, plan: Plan, momentum: int) -> Onward:
    table.section("Damage")
    world, minded = situation.world, situation.facts["_minded"]
    budget = momentum + world.parties[0].momentum + plan.from_pool
    if minded:
        world = gain(world, 0, "momentum", momentum)
    if plan.single_out is not None and plan.single_out <= budget:
        budget -= plan.single_out
        world = pay(world, 0, "momentum", plan.single_out if minded else 0)
        world = world.seating(1, picked_out(world.parties[1]))
        table.note(f"{plan.single_out} Momentum singles out {world.parties[1].name}")
    situation = situation.within(world)
    if plan.best:
        return strike_best.then(situation, plan.dice, plan.offers, budget, _landed)
    purchase = spends.in_order(plan.offers, budget)
    spends.announce(table, purchase)
    spends.report(table, purchase)
    if plan.reroll == "best":
        return strike_best.then(buy(situation, purchase), plan.dice, (), 0, _landed)
    if not minded and (
        quick := shortcut(table, situation, plan.dice, plan.reroll, purchase, _landed)
    ):
        return quick
    return strike.then(buy(situation, purchase), plan.dice, plan.reroll, _landed)


def _landed(table: Table, situation: Situation, wound: Wound, harms: int) -> World | None:
    return _end(table, situation, True, wound, harms)


def _end(table: Table, situation: Situation, hit: bool, wound: Wound, harms: int) -> World | None:
    table.section("Afterwards")
    if wound.secondary_damage:
        table.note(f"A secondary target takes {wound.secondary_damage} damage, less its own Soak")
    world = spends.take_effect(table, situation.world, situation.facts["_personal"])
    facts = {"attack.hit": hit, "attack.dealt": wound.dealt, "attack.harms": harms}
    world = situation.within(world, shared=False).fire(table, ATTACK_ENDED, facts)[1].world
    attacker, struck = (party.without_counters("attack") for party in world.parties)
    target = put_back(struck)
    world = world._replace(parties=(attacker, target))
    outputs: dict[str, Hashable] = {
        **suffered_by(world, 1),
        **condition_of(target if target.profile.nature == "vehicle" else struck, "target_"),
        **lasting_marks(attacker, "attacker_"),
        "attacker_damage": total_suffered(world, 0, "damage"),
        "attacker_harms": total_suffered(world, 0, "harms"),
        "crew_damage": total_suffered(world, CREW, "damage"),
        "crew_harms": total_suffered(world, CREW, "harms"),
        "secondary_damage": wound.secondary_damage,
    }
    if table.tracing:
        outputs["cover_worn"] = wound.cover_worn
        outputs |= {"location": wound.location, "reloads_used": world.paid.of("reloads")}
    return finish(table, world, outputs)
