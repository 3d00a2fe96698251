"""An attack up to the moment when its test is rolled."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright.runtime import Borne, Dice, Entry, InputError, Table
from rulewright.runtime.spelling import listing

from ...state.parties import Party
from ...state.situation import Situation, situation_in
from ...state.world import World, pay
from ...steps.actions import declare_action
from ...steps.damage import retyped
from ...steps.skill_rolls import Attempt, Side, attempt_by, best_skill, declare
from ...steps.soak import weakest_location
from ...steps.table_rulings import note_table_rulings
from ...vocabulary.entries import Action, AttackType
from ...vocabulary.events import ATTACK_CHOSEN, ATTACK_DECLARED, COMBAT, PERSONAL
from ..party_inputs import Inputs
from ..test_inputs import attempt_from, successes_needed, unknown_target_number
from .weapon_choice import Armament, armament_from, wielded

_CHOSEN = ("attack.exploited", "attack.braced", "attack.damage_type")


class Declared(NamedTuple):
    situation: Situation
    attempt: Attempt | None
    """None if a rule cancelled the attack."""
    dice: Dice


def declare_attack(table: Table, world: World, inputs: Inputs) -> Declared:
    armament = armament_from(inputs, world.parties[0])
    _check(world, inputs, armament)
    world = _take_up(world, inputs, armament)
    action = inputs["action"]
    if table.tracing:
        table.note(_describe(world, inputs, armament))
    world = declare_action(table, world, 0, action, action.type if action else "standard")
    situation = _situation(world, inputs, armament)

    more: dict[str, Any] = {"attack.burst": armament.burst, "attack.skill": armament.skill}
    if action and action.skills:
        more["attack.skill"] = best_skill(world.parties[0], action.skills)
    chosen, situation = situation.fire(table, ATTACK_CHOSEN, more)
    more = {path: chosen.value(path, value) for path, value in more.items()}
    settled = {path: chosen.value(path, situation.facts[path]) for path in _CHOSEN}
    if any(value is not situation.facts[path] for path, value in settled.items()):
        situation = situation.knowing(settled)
    return _declare(table, situation, inputs, armament, more)


def _declare(
    table: Table, situation: Situation, inputs: Inputs, armament: Armament, facts: dict[str, Any]
) -> Declared:
    usual = attempt_from(situation.world, inputs, facts["attack.skill"], "attack", "attacker")
    facts |= {
        "attack.difficulty": usual.difficulty,
        "attack.d20s": usual.d20s,
        "attack.dice": armament.damage.count + _bonus_dice(situation.world, inputs, armament),
        "attack.bonus_momentum": 0,
        "attack.complication_range": 0,
        "attack.reloads_used": inputs["reloads"],
        "attack.damage_type": situation.facts["attack.damage_type"],
        "attack.cancelled": False,
    }
    outcome, situation = situation.fire(table, ATTACK_DECLARED, facts)
    final = {path.partition(".")[2]: outcome.value(path, value) for path, value in facts.items()}
    note_table_rulings(table, situation)
    _check_reloads(situation, inputs["reloads"], final["burst"], armament)
    if table.tracing:
        table.report("burst", max(0, final["burst"]))

    world = pay(situation.world, 0, "reloads", final["reloads_used"])
    if final["damage_type"] != world.damage_type:
        world = retyped(world, final["damage_type"])
    dice = Dice(armament.damage.flat, max(0, final["dice"]), armament.damage.die)
    situation = situation.within(world).knowing(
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


def _take_up(world: World, inputs: Inputs, armament: Armament) -> World:
    """Put the right weapon in each hand: a defender who uses one picks one for close quarters."""
    attacker, target = world.parties
    armed = attacker._replace(weapon=armament.in_hand)
    if inputs["attacker_counters"]:
        armed = armed.marked(inputs["attacker_counters"])
    defence = inputs["defence"]
    if defence and defence.uses_weapon and inputs["target_weapon"] is None:
        near = (arms for arms in target.profile.arms if arms.range == armament.type.range)
        target = target._replace(weapon=next(near, target.weapon))
    return world._replace(parties=(armed, target))


def _situation(world: World, inputs: Inputs, armament: Armament) -> Situation:
    attacker, target = world.parties
    range = inputs["range"] or armament.nearest
    own = (*armament.rules, inputs["action"], inputs["harm_effect"])
    theirs = (*wielded(target), inputs["defence"])
    extras = (
        *(Borne("attacker", rule) for rule in own if rule),
        *(Borne("target", rule) for rule in theirs if rule),
    )
    mounted = attacker.profile.nature == "vehicle"
    facts = {
        "attack.direct": True,
        "attack.weapon": armament.arms,
        "attack.type": armament.type,
        "attack.ammunition": inputs["ammunition"],
        "attack.defence": inputs["defence"],
        "attack.range": range,
        "attack.bands_beyond": max(0, range.band - armament.furthest.band),
        "attack.bands_short": max(0, armament.nearest.band - range.band),
        "attack.engaged": inputs["engaged"],
        "attack.one_handed": inputs["one_handed"],
        "attack.braced": inputs["braced"] or mounted,
        "attack.exploited": inputs["exploit"],
        "attack.reloads": inputs["reloads"],
        "attack.base_dice": armament.damage.count,
        "attack.damage_type": armament.damage_type,
        "attack.location": None,
        "attack.aim": inputs["aim"] or weakest_location(target),
        "_harm_effect": inputs["harm_effect"],
    }
    return situation_in(world, COMBAT, 0, extras, facts)


def _bonus_dice(world: World, inputs: Inputs, armament: Armament) -> int:
    if inputs["bonus_dice"] is not None or armament.arms is None:
        return inputs["bonus_dice"] or 0
    attacker = world.parties[0]
    person = attacker.profile.person or attacker.tester().person
    return person.damage_bonuses.get(armament.type, 0) if person else 0


def _describe(world: World, inputs: Inputs, armament: Armament) -> str:
    attacker, target = world.parties
    words = f"{armament.type} attack by {attacker.name} on {target.name}: {armament.name}"
    words += f", {armament.damage} {armament.damage_type.name.lower()} damage"
    if bonus := _bonus_dice(world, inputs, armament):
        words += f" and a damage bonus of {bonus}{armament.damage.die.symbol}"
    if ammunition := inputs["ammunition"]:
        added = ", ".join(map(str, ammunition.qualities))
        words += f", with {ammunition} ammunition{f' ({added})' if added else ''}"
    return f"{words}, at {inputs['range'] or armament.nearest} range"


def _check(world: World, inputs: Inputs, armament: Armament) -> None:
    """Refuse inputs that do not go together."""
    target, type, damage_type = world.parties[1], armament.type, armament.damage_type
    if damage_type not in target.profile.tracks:
        raise InputError(f"{target.name} takes no {damage_type.name.lower()} damage")
    limit, range = getattr(armament.arms, "max_range", None), inputs["range"]
    if limit and range and range.band > limit.band:
        raise InputError(f"{armament.name} cannot be used past {limit} range")
    action, defence, effect = inputs["action"], inputs["defence"], inputs["harm_effect"]
    if action and action.attack_type not in (None, type):
        raise InputError(
            f"{action} is a {action.attack_type} attack, and {armament.name} is for {type}"
        )
    if defence and type not in defence.defends_against:
        actions = world.game.rulebook.all("action")
        others = [other.name for other in actions if type in other.defends_against]
        hint = f"use {listing(others)}" if others else None
        raise InputError(f"{defence} is no defence against a {type} attack", hint)
    for name in ("target_bought_d20s", "target_infinity_points"):
        if inputs[name] and not defence:
            raise InputError(f"`{name}` is for a defence test", "name the Reaction with `defence`")
    if effect and effect.damage_type != damage_type:
        raise InputError(f"{effect} needs {effect.damage_type} damage, and this is {damage_type}")
    _check_aim(target, inputs["aim"])


def _check_aim(target: Party, aim: Entry | None) -> None:
    if aim and aim not in target.locations():
        names = dict.fromkeys(location.name for location in target.locations())
        raise InputError(f"{target.name} has no {aim} to aim at", f"aim at {listing(names)}")


def _check_reloads(situation: Situation, reloads: int, burst: int, armament: Armament) -> None:
    if reloads <= max(0, burst):
        return
    causes = [
        str(borne.entry)
        for event in (ATTACK_CHOSEN, ATTACK_DECLARED)
        for borne, handler in situation.rules.listeners(event).handlers
        if "attack.burst" in handler.changes
    ]
    hint = f"its Burst is {armament.burst}" if armament.burst else "it has no Burst"
    if burst != armament.burst:
        hint += f", changed by {listing(dict.fromkeys(causes), 'and')}"
    most = f"at most {burst} Reload{'s' * (burst > 1)}" if burst > 0 else "no Reloads"
    raise InputError(f"{armament.name} can spend {most} on this attack, not {reloads}", hint)
