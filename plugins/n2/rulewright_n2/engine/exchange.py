"""`exchange`: one Order and the reaction to it, from declaration to saving rolls."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rulewright.runtime import (
    InputError,
    Output,
    Pool,
    Procedure,
    Rulebook,
    Table,
    Then,
    remembered,
    stage,
    weigh,
)
from rulewright.runtime.types import BOOL, INT, ListOf, Maybe, reference

from .aftermath import Result, Side, conclude, fate_after
from .attempts import Prepared, prepare
from .declaration import Encounter, ForbiddenError, declare, unless_prevented, with_changes
from .entries import core_of
from .events import HIT_LANDED, HITTING, MODEL_FELL, SAVE_FAILED, SAVE_PREPARED
from .face_to_face import Score, Verdict, face_to_face, normal_roll, throw
from .harm import STATE, Fate, Harm, require_conscious
from .model_inputs import HEALTH, TRAITS, Given, model_inputs
from .models import Model
from .saves import depends_on_contest, plan_attack, summarise, take_hits, usual_saves
from .unused_inputs import with_warnings
from .weapons import read_fighter

SIDES = ("active", "reactive")


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    active, reactive = _read_both(rules, inputs)
    stated = any(inputs[f"{side}.action"] for side in SIDES)
    if not stated and active.action == reactive.action == "none":
        raise InputError(
            "neither model does anything",
            "give `active.weapon`, or `active.action` and its figures",
        )
    one, other = _get_ready(table, rules, active, reactive)
    return unless_prevented(_start(table, one, other, active, reactive), one.model, other.model)


def _start(table: Table, one: Side, other: Side, active: Model, reactive: Model) -> Then[None]:
    if one.attempt.first and not other.attempt.first:
        return _in_turn.then(one, other, active, reactive)
    if other.attempt.first and not one.attempt.first:
        return _in_turn.then(other, one, reactive, active)
    table.section("The dice")
    pools = _throw(table, one), _throw(table, other)
    if _is_face_to_face(one, other):
        attacks = (side.attack for side in (one, other) if side.attack)
        track_contest = not table.optimising or any(map(depends_on_contest, attacks))
        return _face_to_face.then(one, other, pools, track_contest)
    return _side_by_side.then(one, other, pools)


@stage
def _prepare_rolls(
    table: Table, rules: Rulebook, active: Model, reactive: Model
) -> tuple[Prepared, Prepared]:
    declared = declare(table, active, reactive)
    require_conscious(table, core_of(rules), *declared)
    require_conscious(table, core_of(rules), *reversed(declared))
    return prepare(table, *declared)


@stage
def _get_ready(table: Table, rules: Rulebook, active: Model, reactive: Model) -> tuple[Side, Side]:
    sides = _sides(table, rules, *_prepare_rolls(table, rules, active, reactive))
    for side in sides:
        if side.attack:
            # This reports a missing damage or PH now, and not only when the dice happen to hit.
            usual_saves(side.attack)
    return sides


def _is_face_to_face(*sides: Side) -> bool:
    return all(side.attempt.aim and side.attempt.opposed for side in sides)


def _attempts(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> Hashable:
    return tuple(each.attempt for each in _prepare_rolls(table, rules, *_read_both(rules, inputs)))


def _summary(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> Hashable:
    """All that the outputs depend on, short of rolling the dice."""
    models = _read_both(rules, inputs)
    one, other = _get_ready(table, rules, *models)
    hits = (HIT_LANDED, SAVE_PREPARED, SAVE_FAILED, MODEL_FELL)
    parts: list[Hashable] = []
    for side in (one, other):
        target, encounter = side.enemy, Encounter.between(HITTING, side.model, side.enemy)
        forecast = encounter.forecast(*hits)
        verbs = forecast.verbs if side.attack else frozenset()
        goes_first = side.attempt.first and not all(each.attempt.first for each in (one, other))
        redeclares = goes_first and target.action != "none" and verbs & {"apply", "grant"}
        if "splash" in verbs or redeclares:
            # These start the work again, so any input may come to matter.
            return models
        parts += [side.attempt, side.model.action, target.wounds_taken, target.endurance]
        if side.attack:
            # An Operator's Wounds also let a roll repeat for longer, which some rules can notice.
            noticed = "fall.overkill" in forecast.reads or "drain" in verbs
            matters = noticed or "fall.ejects" in forecast.changes
            parts += [summarise(table, side.attack), target.operator_wounds if matters else 0]
        if side.attack or side.attempt.kills_self or target.wounds_taken:
            parts.append(encounter.narrowed_to(MODEL_FELL))
    return tuple(parts)


def _surely_used(rules: Rulebook, inputs: Mapping[str, Any]) -> Iterator[str]:
    """The inputs that plainly go into a roll, and are not worth the time of a trial."""
    for sides in weigh(_get_ready.then(rules, *_read_both(rules, inputs))).results:
        for side in sides:
            model, enemy, attempt = side.model.prefix, side.enemy.prefix, side.attempt
            if attempt.aim:
                yield from (f"{model}attribute", f"{model}modifier")
                if side.model.ranged and side.model.ranged.ranges:
                    own = f"{model}distance"
                    yield "distance" if inputs[own] is None else own
                if side.model.aimed:
                    yield f"{enemy}cover"
            if side.attack:
                yield from (f"{model}{name}" for name in ("weapon", "mode", "burst", "shots"))
                yield from (f"{enemy}{name}" for name in HEALTH)
                changes = side.attack.encounter.forecast(SAVE_PREPARED).changes
                rolled = any(save.rolls for save in usual_saves(side.attack))
                if rolled and not changes & {"save.attribute", "save.damage"}:
                    yield from (f"{model}damage", f"{enemy}arm")


@remembered
def _read_both(rules: Rulebook, inputs: Mapping[str, Any]) -> tuple[Model, Model]:
    """`with_warnings` has frozen the inputs, so they can be hashed."""
    return _read(rules, inputs, SIDES[0]), _read(rules, inputs, SIDES[1])


def _read(rules: Rulebook, inputs: Mapping[str, Any], side: str) -> Model:
    names = (f"{side}.distance", "distance", *(f"{each}.distance" for each in SIDES))
    distance = next((inputs[name] for name in names if inputs[name] is not None), None)
    return read_fighter(rules, Given(inputs, f"{side}."), side, distance, inputs["visibility"])


def _sides(table: Table, rules: Rulebook, first: Prepared, second: Prepared) -> tuple[Side, Side]:
    def side(own: Prepared, enemy: Model) -> Side:
        attack = plan_attack(table, rules, own.model, enemy) if own.model.attacks else None
        return Side(rules, own.model, enemy, own.attempt, attack)

    return side(first, second.model), side(second, first.model)


def _throw(table: Table, side: Side) -> Pool:
    _report_target_number(table, side)
    attempt = side.attempt
    return throw(table, attempt.aim, attempt.dice, SIDES[not side.model.active], attempt.backlash)


def _report_target_number(table: Table, side: Side) -> None:
    if side.attempt.aim:
        table.report(f"{side.model.prefix}target_number", side.attempt.aim.target)


@stage
def _face_to_face(
    table: Table, one: Side, other: Side, pools: tuple[Pool, Pool], track_contest: bool
) -> Then[None] | None:
    assert one.attempt.aim and other.attempt.aim
    aims = one.attempt.aim, other.attempt.aim
    verdict = face_to_face(table, core_of(one.rules), aims, pools, track_contest=track_contest)
    return _after_face_to_face.then(one, other, verdict)


@stage
def _after_face_to_face(
    table: Table, one: Side, other: Side, verdict: Verdict
) -> Then[None] | None:
    results = [Result(Harm(one.enemy.wounds_taken)), Result(Harm(other.enemy.wounds_taken))]
    if verdict.winner is None:
        table.note("Face to Face: neither wins")
    else:
        winner = (one, other)[verdict.winner]
        if table.tracing:
            table.note(f"Face to Face: the {winner.model.name} wins, with {_spell(verdict.score)}")
        harm = _strike(table, winner, verdict.score, verdict.contested)
        results[verdict.winner] = Result(harm, dies=winner.attempt.kills_self)
    return conclude.then(one, other, *results)


@stage
def _side_by_side(
    table: Table, one: Side, other: Side, pools: tuple[Pool, Pool]
) -> Then[None] | None:
    """Normal Rolls. A Dodge is read first, since it decides whether automatic hits land."""
    opposed = one.attempt.opposed and other.attempt.opposed
    if other.model.action == "dodge":
        second = _unopposed(table, other, pools[1], False)
        dodged = second.stops_enemy and (opposed or one.attempt.avoidable)
        first = _unopposed(table, one, pools[0], dodged)
    else:
        first = _unopposed(table, one, pools[0], False)
        dodged = one.model.action == "dodge" and first.stops_enemy
        second = _unopposed(table, other, pools[1], dodged and (opposed or other.attempt.avoidable))
    return conclude.then(one, other, first, second)


@stage
def _in_turn(
    table: Table, one: Side, other: Side, striker: Model, target: Model
) -> Then[None] | None:
    """One model strikes first. `striker` and `target` are the models before they declared."""
    table.section(f"The {one.model.name} goes first")
    first = _unopposed(table, one, _throw(table, one), False)
    table.section(f"The {other.model.name}'s answer")
    fate = fate_after(table, other, first.enemy_harm)
    first = first._replace(enemy_fate=fate)
    can_act = not (fate.is_down or (first.stops_enemy and one.attempt.blocks))
    if can_act and (fate.conditions or fate.granted or fate.suppressed):
        try:
            one, other = _declare_again(table, one, striker, target, fate)
        except ForbiddenError as refusal:
            table.note(refusal.message[0].upper() + refusal.message[1:])
            can_act = False
    if can_act:
        return conclude.then(
            one, other, first, _unopposed(table, other, _throw(table, other), False)
        )
    table.note("It can no longer act")
    _report_target_number(table, other)
    return conclude.then(one, other, first, Result(Harm(one.model.wounds_taken)))


def _declare_again(
    table: Table, one: Side, striker: Model, target: Model, fate: Fate
) -> tuple[Side, Side]:
    """Both sides, with the answer worked out anew under what the first strike changed."""
    target = replace(
        target, rules=(*target.rules, *(c for c in fate.conditions if c not in target.rules))
    )
    striker = with_changes(striker, "attacker", fate.granted, fate.suppressed)
    target = with_changes(target, "target", fate.granted, fate.suppressed)
    declared = declare(table, striker, target)
    again, answer = _sides(table, one.rules, *prepare(table, *declared))
    return replace(one, model=again.model, enemy=again.enemy), answer


@stage
def _unopposed(table: Table, side: Side, pool: Pool, dodged: bool) -> Result:
    attempt, name = side.attempt, side.model.name
    score, backfires = Score(ordinary=attempt.dice if attempt.automatic else 0), 0
    if attempt.aim:
        score, backfires = normal_roll(table, attempt.aim, pool, attempt.backlash)
    succeeded = score.total > 0
    if dodged and side.model.attacks:
        table.note(f"The {side.enemy.name} dodges the whole attack")
        score = Score()
    elif attempt.dice:
        how = "Without a roll" if attempt.automatic else "Normal Roll"
        table.note(f"{how}: the {name} has {_spell(score)}")
    stops_enemy = succeeded and (side.model.action == "dodge" or attempt.blocks)
    harm = _strike(table, side, score, False)
    return Result(harm, backfires, stops_enemy, succeeded and attempt.kills_self)


def _strike(table: Table, side: Side, score: Score, contested: bool) -> Harm:
    """Have the enemy save against the successes that stand, and report them."""
    prefix, harm = side.model.prefix, Harm(side.enemy.wounds_taken)
    if side.attack:
        score, harm = take_hits(table, side.attack, score, contested, harm)
        table.report(f"{prefix}hits", score.total)
        table.report(f"{prefix}criticals", score.criticals)
    table.report(f"{prefix}success", score.total > 0)
    return harm


def _spell(score: Score) -> str:
    counts = ((score.criticals, "critical", "s"), (score.ordinary, "ordinary success", "es"))
    parts = [f"{n} {noun}{'' if n == 1 else plural}" for n, noun, plural in counts if n]
    return " and ".join(parts) or "no success"


_FIGHTER = (
    "action", "attribute", "modifier", "weapon", "mode", "distance", "burst", "shots", "damage",
    "ammunition", "arm", "bts", "ph", *HEALTH, "cover", *TRAITS, "using", "link",
    "second_weapon", "operator_wounds",
)  # fmt: skip
_OUTPUTS = (
    Output("state", STATE, "This model's own state afterwards."),
    Output("conditions", ListOf(reference("condition")), "Further states that it gained.", ()),
    Output("target_number", Maybe(INT), "Its modified attribute, if it has a roll to make."),
    Output("success", BOOL, "Whether any of its successes stood.", False),
    Output("hits", INT, "The hits that it scored, criticals included.", 0),
    Output("criticals", INT, "How many of those were criticals.", 0),
    Output("wounds_gained", INT, "The Wounds that it drained from its enemy.", 0),
    Output("operator_state", Maybe(STATE), "The state of its Operator, if one was ejected."),
)

_EXCHANGE = Procedure(
    "exchange",
    "One Order and the reaction to it: shots, templates, close combat, dodges and saving rolls.",
    (
        *(each for side in SIDES for each in model_inputs(f"{side}.", *_FIGHTER)),
        *model_inputs("", "distance", "visibility"),
    ),
    tuple(each._replace(name=f"{side}.{each.name}") for side in SIDES for each in _OUTPUTS),
    _play,
    blame=lambda inputs: "lower `burst`, `wounds` or `structure`",
)
EXCHANGE = with_warnings(_EXCHANGE, (_attempts, _summary), _surely_used)
