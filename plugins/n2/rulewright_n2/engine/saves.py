"""Hits and the saving rolls against them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulewright.runtime import Entry, Rulebook, Table, Then, TooLargeError, limits, stage, weigh

from .declaration import Encounter
from .entries import core_of
from .events import HIT_LANDED, HITTING, SAVE_FAILED, SAVE_PREPARED
from .face_to_face import D20, Score
from .harm import Harm, fatal_wounds
from .models import Model, carried


@dataclass(frozen=True, eq=False)
class Payload:
    """The ammunition that shares one kind of saving roll."""

    encounter: Encounter
    wounding: bool
    leading: bool
    """Whether it is the first of its hit."""


@dataclass(frozen=True, eq=False)
class Blow:
    """What one model's hits do to another."""

    attacker: Model
    target: Model
    encounter: Encounter
    payloads: tuple[Payload, ...]
    fatal_wounds: int


class _Save(NamedTuple):
    blow: Blow
    payload: Payload
    critical: bool
    name: str
    failing: range
    rolls: int
    forfeited: int
    lethal: bool


def aim_blow(rules: Rulebook, attacker: Model, target: Model) -> Blow:
    """Wounding ammunition shares the first payload; each other type follows with its own."""
    fired = [entry for entry in attacker.rules if entry.kind == "ammunition"]
    harmless = [entry for entry in fired if not _wounding(entry)]
    # Ammunition that an immunity took out of play still strikes as a plain hit.
    plain = not harmless or any(entry not in harmless for entry in (*fired, *attacker.ammunition))
    groups = [[entry for entry in fired if entry not in harmless]] if plain else []
    groups += [[entry] for entry in harmless]
    whole = Encounter(HITTING, attacker, target)

    def payload(index: int, group: list[Entry]) -> Payload:
        others = [entry for entry in fired if entry not in group]
        encounter = whole
        if others:
            kept = tuple(entry for entry in attacker.rules if entry not in others)
            encounter = Encounter(HITTING, replace(attacker, rules=kept), target)
        return Payload(encounter, wounding=plain and index == 0, leading=index == 0)

    payloads = tuple(payload(index, group) for index, group in enumerate(groups))
    return Blow(attacker, target, whole, payloads, fatal_wounds(core_of(rules), target))


def check_inputs(blow: Blow) -> None:
    """Complain of a missing damage or PH now, and not only when the dice happen to hit."""
    for payload in blow.payloads:
        weigh(_prepare.then(blow, payload, False, False))


def heeds_contest(blow: Blow) -> bool:
    """Whether any save depends on the target's own roll having succeeded."""
    return any(
        weigh(_prepare.then(blow, payload, critical, True))
        != weigh(_prepare.then(blow, payload, critical, False))
        for payload in blow.payloads
        for critical in (False, True)
    )


@stage
def plain_hit(table: Table, rules: Rulebook, target: Model, damage: int, harm: Harm) -> Harm:
    """A hit that comes from no weapon, such as a fall."""
    blow = aim_blow(rules, Model(rules=carried(rules), damage=damage), target)
    return take_hits(table, blow, Score(ordinary=1), False, harm)


def take_hits(table: Table, blow: Blow, score: Score, contested: bool, harm: Harm) -> Harm:
    """Criticals are saved against first."""
    for critical, count in ((True, score.criticals), (False, score.ordinary)):
        if count:
            harm = _take_alike(table, blow, critical, contested, count, harm)
    return harm


@stage
def _take_alike(
    table: Table, blow: Blow, critical: bool, contested: bool, count: int, harm: Harm
) -> Harm:
    noun = "critical" if critical else "hit"
    table.section(f"{count} {noun}{'' if count == 1 else 's'} on the {blow.target.name}")
    if blow.encounter.rules.listeners(HIT_LANDED):
        count, harm = _land(table, blow, critical, count, 0, harm)
    for payload in blow.payloads if count else ():
        save = _prepare(table, blow, payload, critical, contested)
        if count * save.rolls > limits.POOL_DICE:
            raise TooLargeError(
                f"these hits need {count * save.rolls} saving rolls; "
                f"the limit is {limits.POOL_DICE}"
            )
        harm = _roll_saves(table, save, count * save.rolls, count * save.forfeited, harm)
    return harm


@stage
def _land(
    table: Table, blow: Blow, critical: bool, coming: int, landed: int, harm: Harm
) -> tuple[int, Harm] | Then[tuple[int, Harm]]:
    if not coming:
        return landed, harm
    facts = {"hit.critical": critical, "hit.cancelled": False}
    outcome = blow.encounter.outcome(table, HIT_LANDED, facts)
    if outcome.value("hit.cancelled", False):
        return _land.then(blow, critical, coming - 1, landed, harm)
    return _land.then(blow, critical, coming - 1, landed + 1, harm.after(outcome))


@stage
def _prepare(table: Table, blow: Blow, payload: Payload, critical: bool, contested: bool) -> _Save:
    attacker, target = blow.attacker, blow.target
    facts = {
        "hit.critical": critical,
        "hit.contested": contested,
        "save.leading": payload.leading,
        "save.damage": attacker.damage or 0,
        "save.attribute": "arm",
        "save.arm": target.arm,
        "save.bts": -target.bts,
        "save.ph": target.ph or 0,
        "save.cover": 0,
        "save.defence": 0,
        "save.modifier": 0,
        "save.rolls": 1,
        "save.forfeited": 0,
        "save.lethal": True,
    }
    outcome = payload.encounter.outcome(table, SAVE_PREPARED, facts)
    save = Encounter.changed(outcome, facts)
    rolls, name = max(save["save.rolls"], 0), save["save.attribute"].upper()
    forfeited = max(min(save["save.forfeited"], rolls), 0)
    if rolls and name == "PH" and target.ph is None:
        raise target.lacks("ph", f"the {attacker.name}'s hits call for a PH roll")
    damage_is_fixed = outcome.value("save.damage", 0) == outcome.value("save.damage", 1)
    if rolls and name != "PH" and attacker.damage is None and not damage_is_fixed:
        raise attacker.lacks("damage", "give it, or a weapon")
    failing, words = _failing_faces(save)
    if rolls > forfeited:
        table.note(words)
    return _Save(blow, payload, critical, name, failing, rolls, forfeited, save["save.lethal"])


def _failing_faces(save: dict[str, Any]) -> tuple[range, str]:
    attribute = save["save.attribute"]
    terms = {
        "cover": 0 if attribute == "ph" else save["save.cover"],
        "defence bonus": save["save.defence"] if attribute == "arm" else 0,
        "modifier": save["save.modifier"],
    }
    protection = save[f"save.{attribute}"] + sum(terms.values())
    spelled = f"{attribute.upper()} {save[f'save.{attribute}']}"
    spelled += "".join(f", {label} {amount:+}" for label, amount in terms.items() if amount)
    if attribute == "ph":
        return range(
            protection + 1, len(D20.faces) + 1
        ), f"Saves on {protection} or less: {spelled}"
    need = save["save.damage"] - protection + 1
    words = f"Saves on {need} or more: damage {save['save.damage']} against {spelled}"
    return range(1, need), words


@stage
def _roll_saves(
    table: Table, save: _Save, left: int, forfeited: int, harm: Harm
) -> Harm | Then[Harm]:
    if not left:
        return harm
    if not save.lethal and (harm.killed or harm.wounds >= save.blow.target.endurance):
        table.note("The target is down, and no more is rolled")
        return harm
    if forfeited:
        table.note("A save fails without a roll")
    elif not table.split(table.throw(D20, 1, save.name), save.failing)[0].size:
        table.note("Saved")
        return _roll_saves.then(save, left - 1, 0, harm)
    else:
        table.note("Failed")
    harm, repeats = _fail(table, save, harm)
    return _roll_saves.then(save, left - 1 + repeats, max(forfeited - 1, 0), harm)


@stage
def _fail(table: Table, save: _Save, harm: Harm) -> tuple[Harm, bool]:
    """The harm after one failure, and whether the roll must be made again."""
    blow, wounding = save.blow, save.payload.wounding
    facts = {"hit.critical": save.critical, "failure.wounds": int(wounding)}
    facts |= {"failure.kills": False, "failure.repeats": False}
    outcome = save.payload.encounter.outcome(table, SAVE_FAILED, facts)
    failure = Encounter.changed(outcome, facts)
    most = blow.fatal_wounds + 1 if save.lethal else blow.target.endurance
    wounds = min(harm.wounds + max(failure["failure.wounds"], 0), most)
    if wounds > harm.wounds and table.tracing:
        table.note(f"Wounds taken: {wounds}, of {blow.target.endurance}")
    killed = harm.killed or (failure["failure.kills"] and save.lethal)
    # A failure that adds no wound could repeat for ever.
    burning = harm.wounds < wounds < blow.fatal_wounds and not killed
    harm = harm.after(outcome)._replace(wounds=wounds, killed=killed)
    return harm, burning and failure["failure.repeats"]


def _wounding(ammunition: Any) -> bool:
    return bool(ammunition.wounding)
