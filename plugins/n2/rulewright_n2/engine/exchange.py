"""`exchange`: one Order and the reaction to it, from declaration to saving rolls."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.runtime import (
    InputError,
    Output,
    Pool,
    Procedure,
    Rulebook,
    Table,
    Then,
    spell,
    stage,
)
from rulewright.runtime.types import BOOL, INT, ListOf, Maybe, reference

from .attempts import Attempt, prepare
from .declaration import declare, is_stopped_by
from .entries import core_of
from .face_to_face import Score, Verdict, face_to_face, normal_roll, throw
from .harm import STATE, Fate, Harm, fate_of, harm_so_far
from .model_inputs import HEALTH, TRAITS, Given, model_inputs
from .models import Model
from .saves import Blow, aim_blow, check_inputs, heeds_contest, plain_hit, take_hits
from .weapons import read_fighter

SIDES = ("active", "reactive")


@dataclass(frozen=True, eq=False)
class _Side:
    rules: Rulebook
    model: Model
    enemy: Model
    attempt: Attempt
    blow: Blow | None
    """Absent unless it attacks."""


class _Result(NamedTuple):
    """What came of one side's roll."""

    enemy_harm: Harm
    backfires: int = 0
    evades: bool = False


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> Then[None]:
    active, reactive = declare(table, *(_read(rules, inputs, side) for side in SIDES))
    stated = any(inputs[f"{side}.action"] for side in SIDES)
    if not stated and active.action == reactive.action == "none":
        raise InputError(
            "neither model does anything",
            "give `active.weapon`, or `active.action` and its figures",
        )
    one, other = _side(table, rules, active, reactive), _side(table, rules, reactive, active)
    if one.attempt.first != other.attempt.first:
        return _in_turn.then(*((one, other) if one.attempt.first else (other, one)))
    table.section("The dice")
    pools = _throw(table, one), _throw(table, other)
    if all(side.attempt.aim and side.attempt.opposed for side in (one, other)):
        heeded = any(side.blow and heeds_contest(side.blow) for side in (one, other))
        return _face_to_face.then(one, other, pools, heeded)
    return _side_by_side.then(one, other, pools)


def _read(rules: Rulebook, inputs: Mapping[str, Any], side: str) -> Model:
    names = (f"{side}.distance", "distance", *(f"{each}.distance" for each in SIDES))
    distance = next((inputs[name] for name in names if inputs[name] is not None), None)
    return read_fighter(rules, Given(inputs, f"{side}."), side, distance, inputs["visibility"])


def _side(table: Table, rules: Rulebook, model: Model, enemy: Model) -> _Side:
    harm = harm_so_far(core_of(rules), model)
    if model.action != "none" and fate_of(table, core_of(rules), model, harm, enemy).is_down:
        raise InputError(
            f"the {model.name} is unconscious, and cannot act",
            f"lower `{model.prefix}wounds_taken`, or make its action `none`",
        )
    attempt = prepare(table, model, enemy)
    blow = aim_blow(rules, model, enemy) if model.attacks else None
    if blow:
        check_inputs(blow)
    if attempt.aim:
        table.report(f"{model.prefix}target_number", attempt.aim.target)
    return _Side(rules, model, enemy, attempt, blow)


def _throw(table: Table, side: _Side) -> Pool:
    return throw(table, side.attempt.aim, side.attempt.dice, SIDES[not side.model.active])


@stage
def _face_to_face(
    table: Table, one: _Side, other: _Side, pools: tuple[Pool, Pool], heeded: bool
) -> Then[None] | None:
    assert one.attempt.aim and other.attempt.aim
    aims = one.attempt.aim, other.attempt.aim
    verdict = face_to_face(table, core_of(one.rules), aims, pools, note_contest=heeded)
    return _after_face_to_face.then(one, other, verdict)


@stage
def _after_face_to_face(
    table: Table, one: _Side, other: _Side, verdict: Verdict
) -> Then[None] | None:
    results = [_Result(Harm(side.enemy.wounds_taken)) for side in (one, other)]
    if verdict.winner is None:
        table.note("Face to Face: neither wins")
    else:
        winner = (one, other)[verdict.winner]
        table.note(f"Face to Face: the {winner.model.name} wins, with {_spell(verdict.score)}")
        harm = _strike(table, winner, verdict.score, verdict.contested)
        results[verdict.winner] = _Result(harm)
    return _conclude.then(one, other, *results)


@stage
def _side_by_side(
    table: Table, one: _Side, other: _Side, pools: tuple[Pool, Pool]
) -> Then[None] | None:
    """Normal Rolls. A Dodge is read first, since it decides whether automatic hits land."""
    opposed = one.attempt.opposed and other.attempt.opposed
    if other.model.action == "dodge":
        second = _unopposed(table, other, pools[1], False)
        first = _unopposed(table, one, pools[0], opposed and second.evades)
    else:
        first = _unopposed(table, one, pools[0], False)
        second = _unopposed(table, other, pools[1], opposed and first.evades)
    return _conclude.then(one, other, first, second)


@stage
def _in_turn(table: Table, one: _Side, other: _Side) -> Then[None] | None:
    """One model strikes first, and the other acts only if it still can."""
    table.section(f"The {one.model.name} goes first")
    first = _unopposed(table, one, _throw(table, one), False)
    table.section(f"The {other.model.name}'s answer")
    second = _Result(Harm(one.model.wounds_taken))
    fate = _fate(table, other, first.enemy_harm)
    if fate.is_down or is_stopped_by(table, fate.conditions, other.model, one.model):
        table.note("It can no longer act")
    else:
        second = _unopposed(table, other, _throw(table, other), False)
    return _conclude.then(one, other, first, second)


@stage
def _unopposed(table: Table, side: _Side, pool: Pool, evaded: bool) -> _Result:
    attempt, name = side.attempt, side.model.name
    score, backfires = Score(ordinary=attempt.dice if attempt.automatic else 0), 0
    if attempt.aim:
        score, backfires = normal_roll(table, attempt.aim, pool, attempt.backlash)
    if evaded and side.model.attacks:
        table.note(f"The {side.enemy.name} dodges the whole attack")
        score = Score()
    elif table.tracing and attempt.dice:
        how = "Without a roll" if attempt.automatic else "Normal Roll"
        table.note(f"{how}: the {name} has {_spell(score)}")
    evades = side.model.action == "dodge" and score.total > 0
    return _Result(_strike(table, side, score, False), backfires, evades)


def _strike(table: Table, side: _Side, score: Score, contested: bool) -> Harm:
    """Report the successes that stand, and have the enemy save against them."""
    prefix, harm = side.model.prefix, Harm(side.enemy.wounds_taken)
    table.report(f"{prefix}success", score.total > 0)
    if side.blow is None:
        return harm
    table.report(f"{prefix}hits", score.total)
    table.report(f"{prefix}criticals", score.criticals)
    return take_hits(table, side.blow, score, contested, harm)


@stage
def _conclude(table: Table, one: _Side, other: _Side, first: _Result, second: _Result) -> None:
    """Hits that a model brought on itself, and then each model's state."""
    harms = {
        one: _backfire(table, other, first.backfires, second.enemy_harm),
        other: _backfire(table, one, second.backfires, first.enemy_harm),
    }
    for side, splashes in ((one, harms[other].splashes), (other, harms[one].splashes)):
        for damage in splashes:
            harms[side] = plain_hit(table, side.rules, side.model, damage, harms[side])
    table.section("The outcome")
    for side in sorted(harms, key=lambda side: not side.model.active):
        state, conditions = _fate(table, side, harms[side])
        table.note(f"The {side.model.name} is {spell((state, *conditions))}")
        table.report(f"{side.model.prefix}state", state)
        table.report(f"{side.model.prefix}conditions", conditions)


def _backfire(table: Table, source: _Side, count: int, harm: Harm) -> Harm:
    if source.blow is None:
        return harm
    return take_hits(table, source.blow, Score(ordinary=count), False, harm)


@stage
def _fate(table: Table, side: _Side, harm: Harm) -> Fate:
    return fate_of(table, core_of(side.rules), side.model, harm, side.enemy)


def _spell(score: Score) -> str:
    counts = ((score.criticals, "critical", "s"), (score.ordinary, "ordinary success", "es"))
    parts = [f"{n} {noun}{'' if n == 1 else plural}" for n, noun, plural in counts if n]
    return " and ".join(parts) or "no success"


_FIGHTER = (
    "action", "attribute", "modifier", "weapon", "mode", "distance", "burst", "shots", "damage",
    "ammunition", "arm", "bts", "ph", *HEALTH, "cover", *TRAITS, "using", "link",
)  # fmt: skip
_OUTPUTS = (
    Output("state", STATE, "This model's own state afterwards."),
    Output("conditions", ListOf(reference("condition")), "Further states that it gained.", ()),
    Output("target_number", Maybe(INT), "Its modified attribute, if it has a roll to make."),
    Output("success", BOOL, "Whether any of its successes stood.", False),
    Output("hits", INT, "The hits that it scored, criticals included.", 0),
    Output("criticals", INT, "How many of those were criticals.", 0),
)

EXCHANGE = Procedure(
    "exchange",
    "One Order and the reaction to it: shots, templates, close combat, dodges and saving rolls.",
    (
        *(each for side in SIDES for each in model_inputs(f"{side}.", *_FIGHTER)),
        *model_inputs("", "distance", "visibility"),
    ),
    tuple(each._replace(name=f"{side}.{each.name}") for side in SIDES for each in _OUTPUTS),
    _play,
)
