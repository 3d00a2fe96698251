"""Working out a model's roll before any die is thrown: Burst, modifiers and target number."""

from typing import Any, NamedTuple

from rulewright.runtime import InputError, Outcome, Table

from .declaration import Encounter, keep_changes, values_after
from .events import BANDS, BURST_COUNTED, ROLL_PREPARED, ROLLING, TARGET_NUMBER_SET
from .face_to_face import NO_CRITICALS, Aim
from .models import Model

_MODIFIERS = {
    "roll.range": "range",
    "roll.cover": "cover",
    "roll.concealment": "concealment",
    "roll.modifier": "other rules",
}
_SWITCHES = ("first", "automatic", "passive", "avoidable", "blocks", "kills_self")


class Attempt(NamedTuple):
    """A roll that is ready to be made. `roll_prepared` describes the switches."""

    dice: int = 0
    aim: Aim | None = None
    """Absent if no dice are rolled."""
    automatic: bool = False
    opposed: bool = True
    first: bool = False
    backlash: int = 0
    avoidable: bool = False
    blocks: bool = False
    kills_self: bool = False


class Prepared(NamedTuple):
    """A model, with all that has been granted to it so far, and its roll."""

    model: Model
    attempt: Attempt


def prepare(table: Table, first: Model, second: Model) -> tuple[Prepared, Prepared]:
    """Both models' rolls. They gather their modifiers at the same time."""
    one, one_roll = _gather_modifiers(table, first, second)
    other, other_roll = _gather_modifiers(table, second, first)
    first, second = keep_changes(first, second, one, other)
    return (
        Prepared(first, _attempt(table, first, second, one_roll)),
        Prepared(second, _attempt(table, second, first, other_roll)),
    )


def _gather_modifiers(
    table: Table, model: Model, enemy: Model
) -> tuple[Outcome | None, dict[str, Any]]:
    if model.action == "none" or model.prevented:
        return None, {}
    table.section(f"The {model.name}'s roll")
    band, for_range = _band(table, model)
    facts = (
        dict.fromkeys(_MODIFIERS, 0)
        | {f"roll.{name}": False for name in _SWITCHES}
        | {"roll.aimed": model.aimed, "roll.band": band, "roll.range": for_range}
        | {"roll.opposed": True, "roll.backlash": 0}
    )
    outcome = Encounter.between(ROLLING, model, enemy).outcome(table, ROLL_PREPARED, facts)
    return outcome, values_after(outcome, facts)


def _attempt(table: Table, model: Model, enemy: Model, roll: dict[str, Any]) -> Attempt:
    if not roll or model.prevented:
        return Attempt()
    attempt = Attempt(opposed=roll["roll.opposed"], first=roll["roll.first"])
    if roll["roll.passive"]:
        return attempt
    if enemy.action != "none":
        table.section(f"The {model.name}'s dice")
    encounter = Encounter.between(ROLLING, model, enemy)
    attempt = attempt._replace(
        dice=_dice(table, encounter, model),
        avoidable=roll["roll.avoidable"],
        blocks=roll["roll.blocks"],
        kills_self=roll["roll.kills_self"],
    )
    if roll["roll.automatic"]:
        return attempt._replace(automatic=True)
    if model.ranged and model.ranged.ranges and model.distance is None:
        raise model.lacks("distance", f"the modifier of {model.ranged.name} depends on range")
    aim = take_aim(table, encounter, model, {_MODIFIERS[key]: roll[key] for key in _MODIFIERS})
    return attempt._replace(aim=aim, backlash=roll["roll.backlash"])


def take_aim(table: Table, encounter: Encounter, model: Model, modifiers: dict[str, int]) -> Aim:
    """Add up the target number, and ask the rules which dice are criticals."""
    if model.attribute is None:
        raise model.lacks("attribute", f"the {model.name} rolls against {model.attribute_name}")
    modifiers = modifiers | {"given modifier": model.modifier}
    target = model.attribute + sum(modifiers.values())
    terms = "".join(f", {label} {amount:+}" for label, amount in modifiers.items() if amount)
    table.note(f"Target number {target}: {model.attribute_name} {model.attribute}{terms}")
    if target <= 0:
        table.note("No die can succeed")
        return Aim(target, NO_CRITICALS)
    facts = {"roll.target_number": target, "roll.critical_from": NO_CRITICALS}
    return Aim(target, encounter.fire(table, TARGET_NUMBER_SET, facts)["roll.critical_from"])


def _band(table: Table, model: Model) -> tuple[str, int]:
    ranged, distance = model.ranged, model.distance
    if model.action == "shoot" and ranged is None and distance is not None:
        table.note("No weapon is named, so there is no modifier for range")
    if ranged is None or not ranged.ranges or distance is None:
        return "unmeasured", 0
    spans = sorted(ranged.ranges, key=lambda span: span.min or 0)
    for index, span in enumerate(spans):
        if span.max is None or distance <= span.max:
            if distance < (span.min or 0):
                raise InputError(f"{ranged.name} has no range band that covers {distance} inches")
            band, modifier = BANDS[min(index, len(BANDS) - 1)], ranged.ranges[span]
            table.note(f"{ranged.name} at {distance} inches: {band} range, {modifier:+}")
            return band, modifier
    raise InputError(
        f"{distance} inches is beyond the maximum range of {ranged.name}",
        f"it reaches {spans[-1].max} inches; for a shot that falls short, give the action `none`",
    )


def _dice(table: Table, encounter: Encounter, model: Model) -> int:
    if not model.attacks:
        if model.burst not in (None, 1):
            table.note(f"Only an attack has a Burst: this is one die, not {model.burst}")
        return 1
    burst = model.burst
    if burst is None:
        if model.weapon:
            table.note(f"Burst {model.weapon_burst}", model.weapon)
        counted = encounter.fire(table, BURST_COUNTED, {"burst.dice": model.weapon_burst})
        burst = max(counted["burst.dice"], 0)
    if model.shots is None:
        return burst
    if model.shots > burst:
        raise InputError(f"`{model.prefix}shots` is {model.shots}, but the Burst is only {burst}")
    table.note(f"{model.shots} of the Burst of {burst} are aimed at this enemy")
    return model.shots
