"""`hack`: a Hacker's attack, with or without another Hacker in the way."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rulewright.runtime import (
    Entry,
    Input,
    InputError,
    Output,
    Procedure,
    Rulebook,
    Table,
    Then,
    stage,
)
from rulewright.runtime.spelling import listing
from rulewright.runtime.types import INT, Maybe, reference

from .attempts import take_aim
from .declaration import (
    Encounter,
    declare,
    declare_alone,
    unless_prevented,
    values_after,
    with_prevention,
)
from .entries import HackingAction, core_of
from .events import HACK_PREPARED, ROLLING
from .face_to_face import Aim, Verdict, face_to_face, roll_once, throw
from .harm import require_conscious
from .model_inputs import HEALTH, TRAITS, Given, model_inputs, read_model, rolling_wip
from .models import Model
from .rolls import CRITICAL, SUCCESS, TARGET_NUMBER


class _Order(NamedTuple):
    """What was declared, from which a roll can be worked out again."""

    action: Any
    supporters: int
    target: Model


class _Hack(NamedTuple):
    hacker: Model
    aim: Aim
    successes: int
    inflicts: Entry | None


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    action: HackingAction = inputs["action"]
    if action.successes is None:
        rolled = (each.name for each in rules.all("hacking_action") if each.successes)
        raise InputError(f"{action.name} has no roll of its own", f"choose {listing(rolled)}")
    given = Given(inputs)
    hacker = read_model(rules, given, "Hacker", [inputs["action"], inputs["program"]])
    hacker = rolling_wip(hacker, given, action="hack", active=True)
    target = _target(rules, action, Given(inputs, "target."))
    defender = _defender(rules, action, inputs, target)
    if defender and action.duel:
        hacker, defender = declare(table, hacker, defender)
        target = defender
    else:
        hacker, target = declare(table, hacker, target)
        if defender:
            defender, hacker = declare_alone(table, defender, hacker)
    for model in filter(None, (hacker, defender, target)):
        require_conscious(table, core_of(rules), model, Model())
    order = _Order(action, inputs["supporters"], target)
    attack = defence = None
    if defender and not defender.prevented:
        # A defender's BTS takes the place of the target's, whose other rules still apply.
        hacker, attack = _prepare(table, order, hacker, replace(target, bts=defender.bts), True)
        if attack:
            defender, defence = _prepare(table, order, defender, hacker, True)
    if defence is None:
        hacker, attack = _prepare(table, order, hacker, target, False)
    if attack is None:
        return unless_prevented(None, hacker)
    table.report("target_number", attack.aim.target)
    table.section("The dice")
    rest = _attempt.then(rules, order, attack, defence.aim if defence else None)
    return unless_prevented(rest, defender)


def _target(rules: Rulebook, action: HackingAction, given: Given) -> Model:
    target = read_model(rules, given, "target")
    if action.targets and target.unit_type and target.unit_type not in action.targets:
        raise InputError(
            f"{action.name} does not work on {target.unit_type}",
            f"its targets are {listing(map(str, action.targets), 'and')}",
        )
    if given["bts"] is None and action.target_bts is not None:
        return replace(target, bts=action.target_bts)
    return target


def _defender(
    rules: Rulebook, action: HackingAction, inputs: Mapping[str, Any], target: Model
) -> Model | None:
    given = Given(inputs, "defender.")
    if given["wip"] is None and given["bts"] is None:
        return None
    defender = read_model(rules, given, "defender")
    if action.duel:
        # The target defends itself, so what was said of either describes the same model.
        defender = replace(
            target,
            name=defender.name,
            rules=tuple(dict.fromkeys((*target.rules, *defender.rules))),
            skills=tuple(dict.fromkeys((*target.skills, *defender.skills))),
            equipment=tuple(dict.fromkeys((*target.equipment, *defender.equipment))),
            wounds_taken=max(target.wounds_taken, defender.wounds_taken),
            bts=target.bts if given["bts"] is None else defender.bts,
        )
    return rolling_wip(defender, given, action="hack")


def _prepare(
    table: Table, order: _Order, hacker: Model, enemy: Model, resisted: bool
) -> tuple[Model, _Hack | None]:
    """The Hacker, and its roll unless a rule prevents it."""
    if hacker.prevented:
        return hacker, None
    table.section(f"The {hacker.name}'s roll")
    encounter, action = Encounter.between(ROLLING, hacker, enemy), order.action
    supporters = order.supporters if hacker.active else 0
    facts = {"hack.action": action, "hack.supporters": supporters, "hack.bts": -enemy.bts}
    facts |= {"hack.resisted": resisted, "hack.modifier": 0, "hack.successes": action.successes}
    facts |= {"hack.inflicts": None}
    if supporters and "hack.supporters" not in encounter.forecast(HACK_PREPARED).reads:
        raise InputError("`supporters` would do nothing", "give a `program` that lets them help")
    outcome = encounter.outcome(table, HACK_PREPARED, facts)
    hacker, hack = with_prevention(hacker, outcome), values_after(outcome, facts)
    if hacker.prevented:
        return hacker, None
    modifiers = {"enemy BTS": -hack["hack.bts"], "other rules": hack["hack.modifier"]}
    aim = take_aim(table, encounter, hacker, modifiers)
    inflicts = hack["hack.inflicts"] or action.inflicts
    return hacker, _Hack(hacker, aim, hack["hack.successes"], inflicts)


@stage
def _attempt(
    table: Table, rules: Rulebook, order: _Order, hack: _Hack, defence: Aim | None
) -> Then[None] | None:
    action, verdict = order.action, _roll(table, rules, hack.aim, defence)
    critical = verdict.score.criticals > 0
    if verdict.winner == 0 and hack.successes > 1:
        table.note("It succeeds, and must roll again with another Order")
        if defence and critical:
            _suffer(table, "defender", core_of(rules).hacking_defence.on_critical)
            # With the defender gone, the target's own BTS counts again.
            _, alone = _prepare(table, order, hack.hacker, order.target, False)
            if alone is None:
                return None
            hack, defence = hack._replace(aim=alone.aim), None
        return _attempt.then(rules, order, hack._replace(successes=hack.successes - 1), defence)
    table.report("success", verdict.winner == 0)
    table.report("critical", verdict.winner == 0 and critical)
    if verdict.winner is None:
        table.note("Nothing happens")
    elif action.duel:
        loser = ("target", "hacker")[verdict.winner]
        inflicts = (hack.inflicts, action.inflicts)[verdict.winner]
        _suffer(table, loser, (critical and action.on_critical) or inflicts)
    else:
        if verdict.winner == 0:
            _suffer(table, "target", hack.inflicts)
        if defence and critical:
            loser = ("defender", "hacker")[verdict.winner]
            _suffer(table, loser, core_of(rules).hacking_defence.on_critical)
    return None


def _roll(table: Table, rules: Rulebook, aim: Aim, defence: Aim | None) -> Verdict:
    if defence is None:
        score = roll_once(table, aim, "hacking")
        return Verdict(0 if score.total else None, score)
    pools = throw(table, aim, 1, "hacking"), throw(table, defence, 1, "defending")
    verdict = face_to_face(table, core_of(rules), (aim, defence), pools)
    if verdict.winner is not None:
        table.note(f"Face to Face: the {('Hacker', 'defender')[verdict.winner]} wins")
    return verdict


def _suffer(table: Table, who: str, condition: Any) -> None:
    if condition is not None:
        table.note(f"The {who} is {condition}")
        table.report(f"{who}.condition", condition)


def expected_equipment(rules: Rulebook, inputs: Mapping[str, Any]) -> Iterator[str]:
    """The inputs that list only what may be a Hacker's own device, which is taken for granted.

    Such a device has no effects, or has some that concern hacking.
    """
    for name in ("equipment", "defender.equipment"):
        heard = ({handler.event for handler in entry.handlers} for entry in inputs[name])
        if all(not events or HACK_PREPARED.name in events for events in heard):
            yield name


_CONDITION = Maybe(reference("condition"))

HACK = Procedure(
    "hack",
    "A Hacker's attack: a WIP roll against BTS, Face to Face if another Hacker resists.",
    (
        Input("action", reference("hacking_action"), "What the Hacker attempts."),
        *model_inputs("", "wip", "bts", "modifier", *TRAITS),
        Input("program", Maybe(reference("program")), "A support programme from an EVO Repeater."),
        Input("supporters", INT, "Hackers who help, under Support Hacking.", 0, minimum=0),
        *model_inputs("target.", "bts", *TRAITS),
        *model_inputs("defender.", "troop", "wip", "bts", "equipment", "conditions"),
        *model_inputs("target.", *HEALTH),
    ),
    (
        SUCCESS._replace(description="Whether the attack worked."),
        CRITICAL,
        Output("target.condition", _CONDITION, "The state in which the target is left."),
        Output("hacker.condition", _CONDITION, "What the Hacker suffers by losing."),
        Output("defender.condition", _CONDITION, "What a defender of another target suffers."),
        TARGET_NUMBER,
    ),
    _play,
)
