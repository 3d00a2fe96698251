"""An attack up to the moment when its test is rolled."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright.runtime import Borne, Dice, Entry, FrozenMap, InputError, Table, stage
from rulewright.runtime.rolled import RolledTable, SeededDice
from rulewright.runtime.spelling import listing

from ...state.parties import Party
from ...state.situation import Situation, situation_in
from ...state.world import SEATS, World, pay
from ...steps.actions import declare_action
from ...steps.damage import DAMAGE_EVENTS
from ...steps.skill_rolls import Attempt, Side, attempt_by, best_skill, declare
from ...steps.soak import weakest_location
from ...steps.table_rulings import note_table_rulings
from ...vocabulary.entries import Action, AttackType, DamageType
from ...vocabulary.events import ATTACK_CHOSEN, ATTACK_DECLARED, COMBAT, PERSONAL
from ..party_inputs import Inputs
from ..supplied import supplied_to_test
from ..test_inputs import attempt_from, successes_needed, unknown_target_number
from .weapon_choice import WeaponChoice, choose_weapon, wielded


class Declared(NamedTuple):
    situation: Situation
    attempt: Attempt | None
    """None if a rule cancelled the attack."""
    dice: Dice


def declare_attack(table: Table, world: World, inputs: Inputs) -> Declared:
    # No rule can read the target number yet, so questions that differ only in it share a stage.
    tn = inputs["tn"]
    declared = _declare_attack(table, world, FrozenMap({**inputs, "tn": tn and 1}))
    if tn is None or declared.attempt is None:
        return declared
    return Declared(declared.situation, declared.attempt._replace(tn=tn), declared.dice)


def supplied_to_attack(world: World, inputs: Inputs) -> dict[str, Any]:
    """The attack is declared on a table of its own, since a rule may change its skill."""
    choice = choose_weapon(inputs, world.parties[0])
    figures = {
        "weapon": choice.arms,
        "ammunition": choice.ammunition,
        "range": choice.nearest,
        "bonus_dice": _bonus_dice(world, inputs, choice),
    }
    attempt = declare_attack(RolledTable(SeededDice(0)), world, inputs).attempt
    return figures | (supplied_to_test(attempt) if attempt else {})


@stage
def _declare_attack(table: Table, world: World, inputs: Inputs) -> Declared:
    choice = choose_weapon(inputs, world.parties[0])
    _check(world, inputs, choice)
    world = _take_up(world, inputs, choice)
    action = inputs["action"]
    own = (*choice.rules, action, inputs["harm_effect"])
    world = world._replace(extras=world.extras.joined(*(Borne(SEATS[0], r) for r in own if r)))
    if table.tracing:
        table.note(_describe(world, inputs, choice))
    world = declare_action(table, world, 0, action, action.type if action else "standard")
    situation = _situation(world, inputs, choice)

    more: dict[str, Any] = {"attack.burst": choice.burst, "attack.skill": choice.skill}
    if action and action.skills:
        more["attack.skill"] = best_skill(world.parties[0], action.skills)
    chosen, situation = situation.fire(table, ATTACK_CHOSEN, more)
    more |= chosen.changed(more)
    if settled := chosen.changed(situation.facts):
        situation = situation.with_facts(settled)
    return _declare(table, situation, inputs, choice, more)


def _declare(
    table: Table, situation: Situation, inputs: Inputs, choice: WeaponChoice, facts: dict[str, Any]
) -> Declared:
    usual = attempt_from(situation.world, inputs, facts["attack.skill"], "attack", "attacker")
    facts |= {
        "attack.difficulty": usual.difficulty,
        "attack.d20s": usual.d20s,
        "attack.dice": choice.damage.count + _bonus_dice(situation.world, inputs, choice),
        "attack.bonus_momentum": 0,
        "attack.complication_range": 0,
        "attack.reloads_used": inputs["reloads"],
        "attack.damage_type": situation.facts["attack.damage_type"],
        "attack.cancelled": False,
    }
    outcome, situation = situation.fire(table, ATTACK_DECLARED, facts)
    facts |= outcome.changed(facts)
    final = {path.removeprefix("attack."): value for path, value in facts.items()}
    _check_damage_type(situation, inputs, choice, final["damage_type"])
    note_table_rulings(table, situation)
    _check_reloads(situation, inputs["reloads"], final["burst"], choice)
    if not situation.optimising:
        table.report("burst", max(0, final["burst"]))

    world = pay(situation.world, 0, "reloads", final["reloads_used"])
    if final["damage_type"] != world.damage_type:
        world = world.with_damage_type(final["damage_type"])
    dice = Dice(choice.damage.flat, max(0, final["dice"]), choice.damage.die)
    situation = situation.with_world(world).with_facts(
        {"attack.dice": dice.count, "attack.damage_type": final["damage_type"]}
    )
    if final["skill"] is not usual.skill:
        usual = attempt_from(world, inputs, final["skill"], "attack", "attacker")
    attempt = usual._replace(
        difficulty=max(0, final["difficulty"]),
        d20s=max(0, final["d20s"]),
        bonus_momentum=final["bonus_momentum"],
        complication_range=usual.complication_range + final["complication_range"],
        action=inputs["action"],
        opposed=inputs["defence"] is not None,
    )
    return Declared(situation, None if final["cancelled"] else attempt, dice)


def declare_defence(table: Table, world: World, inputs: Inputs, type: AttackType) -> Side:
    defence: Action = inputs["defence"]
    table.note(f"the Reaction of {world.parties[1].name}", defence)
    world = declare_action(table, world, 1, defence, defence.type)
    target = world.parties[1]
    skill = best_skill(target, defence.skills or type.defence_skills)
    attempt = attempt_by(target, skill, "defence", None)
    if attempt is None:
        raise unknown_target_number(target, skill, "target_tn", "target")
    attempt = attempt._replace(
        action=defence,
        opposed=True,
        difficulty=successes_needed(inputs["target_difficulty"]),
        d20s=attempt.d20s + inputs["target_bought_d20s"],
        bought_d20s=inputs["target_bought_d20s"],
        infinity_points=inputs["target_infinity_points"],
    )
    rules = (defence, *(wielded(target) if defence.uses_weapon else ()))
    extras = tuple(Borne("actor", rule) for rule in rules)
    return declare(table, situation_in(world, PERSONAL, 1, extras), attempt)


def _take_up(world: World, inputs: Inputs, choice: WeaponChoice) -> World:
    """Put the right weapon in each hand: a defender who uses one picks one for close quarters."""
    attacker, target = world.parties
    armed = attacker._replace(weapon=choice.in_hand).loading(choice.in_hand, choice.ammunition)
    if inputs["attacker_counters"]:
        armed = armed.marked(inputs["attacker_counters"])
    defence = inputs["defence"]
    if defence and defence.uses_weapon and inputs["target_weapon"] is None:
        near = (arms for arms in target.profile.arms if arms.range == choice.type.range)
        target = target._replace(weapon=next(near, target.weapon))
    return world._replace(parties=(armed, target))


def _situation(world: World, inputs: Inputs, choice: WeaponChoice) -> Situation:
    attacker, target = world.parties
    range = inputs["range"] or choice.nearest
    local = [Borne("target", rule) for rule in (*wielded(target), inputs["defence"]) if rule]
    mounted = attacker.profile.nature == "vehicle"
    facts = {
        "attack.direct": True,
        "attack.weapon": choice.arms,
        "attack.type": choice.type,
        "attack.ammunition": choice.ammunition,
        "attack.defence": inputs["defence"],
        "attack.range": range,
        "attack.bands_beyond": max(0, range.band - choice.furthest.band),
        "attack.bands_short": max(0, choice.nearest.band - range.band),
        "attack.engaged": inputs["engaged"],
        "attack.one_handed": inputs["one_handed"],
        "attack.braced": inputs["braced"] or mounted,
        "attack.exploited": inputs["exploit"],
        "attack.reloads": inputs["reloads"],
        "attack.base_dice": choice.damage.count,
        "attack.damage_type": choice.damage_type,
        "attack.aim": inputs["aim"] or weakest_location(target),
    }
    return situation_in(world, COMBAT, 0, local, facts)


def _bonus_dice(world: World, inputs: Inputs, choice: WeaponChoice) -> int:
    if inputs["bonus_dice"] is not None or choice.arms is None:
        return inputs["bonus_dice"] or 0
    attacker = world.parties[0]
    person = attacker.profile.person or attacker.tester().person
    return person.damage_bonuses.get(choice.type, 0) if person else 0


def _describe(world: World, inputs: Inputs, choice: WeaponChoice) -> str:
    attacker, target = world.parties
    words = f"{choice.type} attack by {attacker.name} on {target.name}: {choice.name}"
    words += f", {choice.damage} {choice.damage_type.name.lower()} damage"
    if bonus := _bonus_dice(world, inputs, choice):
        words += f" and a damage bonus of {bonus}{choice.damage.die.symbol}"
    if ammunition := choice.ammunition:
        added = ", ".join(map(str, ammunition.qualities))
        words += f", with {ammunition} ammunition{f' ({added})' if added else ''}"
    return f"{words}, at {inputs['range'] or choice.nearest} range"


def _check(world: World, inputs: Inputs, choice: WeaponChoice) -> None:
    """Refuse inputs that do not go together."""
    target, type = world.parties[1], choice.type
    limit, range = getattr(choice.arms, "max_range", None), inputs["range"]
    if limit and range and range.band > limit.band:
        raise InputError(f"{choice.name} cannot be used past {limit} range")
    action, defence = inputs["action"], inputs["defence"]
    if action and action.attack_type not in (None, type):
        raise InputError(
            f"{action} is a {action.attack_type} attack, and {choice.name} is for {type}"
        )
    if defence and type not in defence.defends_against:
        actions = world.game.rulebook.all("action")
        others = [other.name for other in actions if type in other.defends_against]
        hint = f"use {listing(others)}" if others else None
        raise InputError(f"{defence} is no defence against a {type} attack", hint)
    for name in ("target_bought_d20s", "target_infinity_points"):
        if inputs[name] and not defence:
            raise InputError(f"`{name}` is for a defence test", "name the Reaction with `defence`")
    _check_aim(target, inputs["aim"])


def _check_damage_type(
    situation: Situation, inputs: Inputs, choice: WeaponChoice, type: DamageType
) -> None:
    """Only now is the type known, unless an effect changes it again when damage is rolled."""
    target, effect = situation.world.parties[1], inputs["harm_effect"]
    is_taken = type in target.profile.tracks or choice.damage_type in target.profile.tracks
    fits = not effect or effect.damage_type in (type, choice.damage_type)
    if (is_taken and fits) or "attack.damage_type" in situation.forecast(DAMAGE_EVENTS).changes:
        return
    if not is_taken:
        raise InputError(f"{target.name} takes no {type.name.lower()} damage")
    raise InputError(f"{effect} needs {effect.damage_type} damage, and this is {type}")


def _check_aim(target: Party, aim: Entry | None) -> None:
    if aim and aim not in target.locations():
        names = dict.fromkeys(location.name for location in target.locations())
        raise InputError(f"{target.name} has no {aim} to aim at", f"aim at {listing(names)}")


def _check_reloads(situation: Situation, reloads: int, burst: int, choice: WeaponChoice) -> None:
    if reloads <= max(0, burst):
        return
    causes = [
        str(borne.entry)
        for event in (ATTACK_CHOSEN, ATTACK_DECLARED)
        for borne, handler in situation.rules.listeners(event).handlers
        if "attack.burst" in handler.changes
    ]
    hint = f"its Burst is {choice.burst}" if choice.burst else "it has no Burst"
    if burst != choice.burst:
        hint += f", changed by {listing(dict.fromkeys(causes), 'and')}"
    most = f"at most {burst} Reload{'s' * (burst > 1)}" if burst > 0 else "no Reloads"
    raise InputError(f"{choice.name} can spend {most} on this attack, not {reloads}", hint)
