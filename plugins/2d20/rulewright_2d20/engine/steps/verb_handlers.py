"""Carries out the verbs that effects use, and answers their requests."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.runtime import (
    Action,
    Ask,
    Borne,
    InputError,
    Rulebook,
    Table,
    remembered,
    same_entry,
    stage,
)

from ..state.game import Game, VerbHandlers
from ..state.parties import Party
from ..state.situation import Situation, situation_in
from ..state.world import World, gain, pay
from ..vocabulary.entries import DamageType
from ..vocabulary.events import PERSONAL
from . import conditions
from .harm import inflict
from .separate_damage import SeparateDamage, deal
from .skill_rolls import Attempt, Result, attempt_by, make_test


@remembered
def game_of(rulebook: Rulebook) -> Game:
    return Game(rulebook, VerbHandlers(_carry_out, _answer))


def _carry_out(table: Table, world: World, seats: Mapping[str, int], action: Action) -> World:
    subject, clauses = action.subject, action.clauses
    seat = seats[clauses.get("to") or clauses.get("from") or action.role]
    match action.verb:
        case "forbid":
            raise InputError(f"{action.rule}: {subject}")
        case "apply":
            held = conditions.lasting(subject, clauses.get("for"))
            return conditions.apply(table, world, seat, held)
        case "extend":
            return conditions.extend(table, world, seat, subject, clauses["for"])
        case "remove":
            return conditions.remove(table, world, seat, subject)
        case "deal":
            type = clauses.get("as") or world.damage_type
            qualities, layers = clauses.get("with") or (), clauses.get("against")
            return deal(
                table,
                world,
                seat,
                SeparateDamage(subject, type, qualities, layers, clauses.get("by")),
            )
        case "inflict":
            return inflict(table, world, seat, clauses.get("as") or world.damage_type, subject)
        case "pay":
            return pay(world, seat, clauses["as"], subject)
        case "gain":
            return gain(world, seat, clauses["as"], subject)
    type = clauses.get("as") or world.damage_type
    return world.with_party(seat, _changed(world.parties[seat], action, type))


def _changed(party: Party, action: Action, type: DamageType) -> Party:
    subject = action.subject
    match action.verb:
        case "heal":
            return healed(party, type, subject)
        case "mend":
            return mended(party, type, subject)
        case "discard":
            return party._replace(discarded=party.discarded | {subject})
    key = party.counter_key(subject)
    count, by = party.counters.of(key), action.clauses.get("by")
    change = -count if action.verb == "clear" else max(-count, 1 if by is None else by)
    return party._replace(counters=party.counters.plus(key, change))


def healed(party: Party, type: DamageType, amount: int) -> Party:
    if amount <= 0 or type not in party.stress:
        return party
    total, full = party.stress[type] + amount, party.full_stress(type)
    most = total if full is None else max(full, party.stress[type])
    return party._replace(stress=party.stress.setting(type, min(total, most)))


def mended(party: Party, type: DamageType, harms: int) -> Party:
    return party._replace(harms=party.harms.plus(type, -min(max(harms, 0), party.harms.of(type))))


def _answer(
    table: Table, world: World, seats: Mapping[str, int], ask: Ask, borne: Borne
) -> tuple[object, World]:
    rule, arguments = borne.entry, ask.arguments
    if ask.request == "choose":
        accepted = any(same_entry(rule, other) for other in world.accepted)
        declined = any(same_entry(rule, other) for other in world.declined)
        answer = accepted or (arguments["usually"] and not declined)
        why = "as told" if accepted or declined else "its usual answer"
        table.note(f"{arguments['question']} {'Yes' if answer else 'No'} ({why})", rule)
        return answer, world
    seat, skill = seats[arguments.get("party") or borne.role], arguments["skill"]
    party = world.parties[seat]
    difficulty = 1 if arguments.get("difficulty") is None else arguments["difficulty"]
    attempt = attempt_by(party, skill, "called", None)
    if attempt is None:
        table.note(
            f"{party.name} must pass a test of {skill} at difficulty {difficulty}. With no TN "
            "given, roll it at the table; here it counts as passed",
            rule,
        )
        return Result(True, 0, 0), world._replace(unrolled=world.unrolled | {rule})
    table.note(f"calls for a test of {skill}", rule)
    d20s = attempt.d20s + (arguments.get("d20s") or 0)
    attempt = attempt._replace(difficulty=difficulty, d20s=d20s)
    return _called_test(table, situation_in(world, PERSONAL, seat), attempt)


@stage
def _called_test(table: Table, situation: Situation, attempt: Attempt) -> tuple[Result, World]:
    return make_test(table, situation, attempt)
