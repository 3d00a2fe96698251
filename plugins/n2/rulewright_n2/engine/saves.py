"""Hits and the saving rolls against them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulewright.runtime import (
    Entry,
    Rulebook,
    RuleError,
    Table,
    Then,
    TooLargeError,
    limits,
    stage,
    weigh,
)

from .by_value import ByValue
from .declaration import Encounter, is_set, values_after
from .entries import core_of
from .events import HIT_LANDED, HITTING, SAVE_FAILED, SAVE_PREPARED
from .face_to_face import D20, Score
from .harm import Harm, Splash, fatal_wounds
from .models import Model, carried, of_kind, with_included

_HIT_EVENTS = (HIT_LANDED, SAVE_PREPARED, SAVE_FAILED)
_TARGET_FIELDS = ("name", "prefix", "arm", "bts", "ph", "wounds", "structure", "operator_wounds")


@dataclass(frozen=True, eq=False)
class Payload(ByValue):
    """The ammunition that shares one kind of saving roll."""

    encounter: Encounter
    wounding: bool
    leading: bool
    """False if it follows a roll against wounds."""


@dataclass(frozen=True, eq=False)
class Attack(ByValue):
    """What one model's hits do to another."""

    attacker: Model
    """Only what a saving roll needs to know of it. The target is cut down in the same way."""
    target: Model
    encounter: Encounter
    payloads: tuple[Payload, ...]
    fatal_wounds: int
    splash: frozenset[Entry] | None = None
    """If the hit comes from no model's attack, its ammunition."""


class Save(NamedTuple):
    attack: Attack
    payload: Payload
    critical: bool
    name: str
    failing: range
    rolls: int
    forfeited: int
    lethal: bool
    wounding: bool


def plan_attack(table: Table, rules: Rulebook, attacker: Model, target: Model) -> Attack:
    """Wounding ammunition shares the first payload; each other type follows with its own."""
    fired = of_kind("ammunition", attacker.rules)
    harmless = [entry for entry in fired if not _wounding(entry)]
    # Ammunition that an immunity took out of play still strikes as a Normal hit.
    wounds = not harmless or any(map(_wounding, fired))
    wounds = wounds or any(entry not in fired for entry in attacker.ammunition)
    groups = [[entry for entry in fired if entry not in harmless]] if wounds else []
    groups += [[entry] for entry in harmless]

    def meet(firer: Model) -> Encounter:
        encounter = Encounter.between(HITTING, firer, target)
        return encounter.narrowed_to(*_HIT_EVENTS) if table.optimising else encounter

    whole = meet(attacker)

    def payload(index: int, group: list[Entry]) -> Payload:
        others = [entry for entry in fired if entry not in group]
        encounter = whole
        if others:
            kept = tuple(entry for entry in attacker.rules if entry not in others)
            encounter = meet(replace(attacker, rules=kept))
        return Payload(encounter, wounding=wounds and index == 0, leading=not wounds or index == 0)

    return Attack(
        Model(name=attacker.name, prefix=attacker.prefix, damage=attacker.damage),
        Model(**{name: getattr(target, name) for name in _TARGET_FIELDS}),
        whole,
        tuple(payload(index, group) for index, group in enumerate(groups)),
        fatal_wounds(core_of(rules), target),
    )


def usual_saves(attack: Attack) -> list[Save]:
    """The saving rolls that an ordinary hit may call for."""
    weighed = (weigh(_prepare.then(attack, payload, False, False)) for payload in attack.payloads)
    return [save for each in weighed for save in each.results]


def depends_on_contest(attack: Attack) -> bool:
    """Whether it may change a saving roll that the target's own roll succeeded.

    The defence bonus reads that fact in every exchange, but acts only in close combat. So where a
    rule may read it, the saving rolls are worked out for both of its values and compared.
    """
    if "hit.contested" not in attack.encounter.forecast(*_HIT_EVENTS).reads:
        return False
    try:
        return any(
            weigh(_prepare.then(attack, payload, critical, True))
            != weigh(_prepare.then(attack, payload, critical, False))
            for payload in attack.payloads
            for critical in (False, True)
        )
    except RuleError:
        return True


def summarise(table: Table, attack: Attack) -> Hashable:
    """All that decides what the attack's hits do, up to the target's fall."""
    prepared = [
        _prepare(table, attack, payload, critical, contested)
        for payload in attack.payloads
        for critical in (False, True)
        for contested in (False, True)
    ]
    saves = [save[2:] if save.rolls else None for save in prepared]
    failures = [payload.encounter.narrowed_to(SAVE_FAILED) for payload in attack.payloads]
    return *saves, *failures, attack.encounter.narrowed_to(HIT_LANDED)


@stage
def take_splash(table: Table, rules: Rulebook, target: Model, splash: Splash, harm: Harm) -> Harm:
    """A hit that comes from no model's attack, such as a fall or an explosion."""
    ammunition = with_included([splash.ammunition] if splash.ammunition else [])
    source = Model(rules=carried(rules, *ammunition), ammunition=ammunition, damage=splash.damage)
    attack = replace(plan_attack(table, rules, source, target), splash=frozenset(ammunition))
    return take_hits(table, attack, Score(ordinary=1), False, harm)[1]


def take_hits(
    table: Table, attack: Attack, score: Score, contested: bool, harm: Harm
) -> tuple[Score, Harm]:
    """The hits that no rule cancelled, and the harm. Criticals are saved against first."""
    criticals = ordinary = 0
    if score.criticals:
        criticals, harm = _take_alike(table, attack, True, contested, score.criticals, harm)
    if score.ordinary:
        ordinary, harm = _take_alike(table, attack, False, contested, score.ordinary, harm)
    return Score(criticals, ordinary), harm


@stage
def _take_alike(
    table: Table, attack: Attack, critical: bool, contested: bool, count: int, harm: Harm
) -> tuple[int, Harm]:
    noun = "critical" if critical else "hit"
    table.section(f"{count} {noun}{'' if count == 1 else 's'} on the {attack.target.name}")
    if not table.optimising or HIT_LANDED in attack.encounter.forecast(*_HIT_EVENTS).events_heard:
        count, harm = _land(table, attack, critical, count, 0, harm)
    for payload in attack.payloads if count else ():
        save = _prepare(table, attack, payload, critical, contested)
        if count * save.rolls > limits.POOL_DICE:
            raise TooLargeError(
                f"these hits need {count * save.rolls} saving rolls; "
                f"the limit is {limits.POOL_DICE}"
            )
        harm = _roll_saves(table, save, count * save.rolls, count * save.forfeited, harm)
    return count, harm


@stage
def _land(
    table: Table, attack: Attack, critical: bool, coming: int, landed: int, harm: Harm
) -> tuple[int, Harm] | Then[tuple[int, Harm]]:
    if not coming:
        return landed, harm
    facts = {"hit.critical": critical, "hit.cancelled": False}
    outcome = attack.encounter.outcome(table, HIT_LANDED, facts)
    if outcome.value("hit.cancelled", False):
        return _land.then(attack, critical, coming - 1, landed, harm)
    return _land.then(attack, critical, coming - 1, landed + 1, harm.after(outcome))


@stage
def _prepare(
    table: Table, attack: Attack, payload: Payload, critical: bool, contested: bool
) -> Save:
    attacker, target = attack.attacker, attack.target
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
        "save.wounding": payload.wounding,
    }
    outcome = payload.encounter.outcome(table, SAVE_PREPARED, facts)
    save = values_after(outcome, facts)
    rolls, name = max(save["save.rolls"], 0), save["save.attribute"].upper()
    forfeited = max(min(save["save.forfeited"], rolls), 0)
    if rolls and name == "PH" and target.ph is None:
        raise target.lacks("ph", f"the {attacker.name}'s hits call for a PH roll")
    if rolls and name != "PH" and attacker.damage is None and not is_set(outcome, "save.damage"):
        raise attacker.lacks("damage", "give it or a weapon, or `ph` for an unarmed attack")
    failing, words = _failing_faces(save)
    if rolls > forfeited:
        table.note(words)
    lethal, wounding = save["save.lethal"], save["save.wounding"]
    return Save(attack, payload, critical, name, failing, rolls, forfeited, lethal, wounding)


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
    table: Table, save: Save, left: int, forfeited: int, harm: Harm
) -> Harm | Then[Harm]:
    if not left:
        return harm
    if not save.lethal and (harm.killed or harm.wounds >= save.attack.target.endurance):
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
def _fail(table: Table, save: Save, harm: Harm) -> tuple[Harm, bool]:
    """The harm after one failure, and whether the roll must be made again."""
    attack, target = save.attack, save.attack.target
    facts = {"hit.critical": save.critical, "failure.wounds": int(save.wounding)}
    facts |= {"failure.kills": False, "failure.repeats": False}
    outcome = save.payload.encounter.outcome(table, SAVE_FAILED, facts)
    failure = values_after(outcome, facts)
    last = attack.fatal_wounds + target.operator_wounds
    kills = failure["failure.kills"] and save.lethal
    wounds = harm.wounds + max(failure["failure.wounds"], 0)
    wounds = min(wounds, last + 1 if save.lethal else target.endurance)
    if wounds > harm.wounds:
        table.note(f"Wounds taken: {wounds}, of {target.endurance}")
    # A failure that adds no wound could repeat for ever.
    burning = harm.wounds < wounds < last and not (harm.killed or kills)
    if kills:
        wounds = max(wounds, attack.fatal_wounds)
    if wounds > harm.wounds and attack.splash is None:
        harm = harm._replace(by_enemy=True)
    elif wounds > harm.wounds and attack.splash:
        harm = harm._replace(splashed_by=harm.splashed_by | attack.splash)
    harm = harm.after(outcome)._replace(wounds=wounds, killed=harm.killed or kills)
    return harm, burning and failure["failure.repeats"]


def _wounding(ammunition: Any) -> bool:
    return bool(ammunition.wounding)
