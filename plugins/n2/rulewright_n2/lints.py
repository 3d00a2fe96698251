"""Checks of an N2 ruleset that a `check` block cannot state."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from rulewright.plugin import (
    Diagnostic,
    Entry,
    Ref,
    Related,
    Ruleset,
    effects_that_never_fire,
    warning,
)

_IN_ANY_PROCEDURE = (
    "rule", "core", "special_skill", "equipment", "condition", "army_state", "characteristic",
    "unit_type", "troop", "troop_classification",
)  # fmt: skip
_OUTSIDE_COMBAT = ("hack_prepared", "treatment_prepared", "drop_measured")
_WHILE_HACKING = ("action_declared", "hack_prepared", "target_number_set")
_NOT_BORNE_BY_A_HELPER = ("characteristic", "unit_type", "troop", "troop_classification")


def unreachable_effects(ruleset: Ruleset) -> Iterator[Diagnostic]:
    def explain(entry: Entry, effect: Any) -> tuple[str, str] | None:
        return _why_it_never_fires(entry.kind, effect.event, effect.role)

    if ruleset.system.name == "n2":
        yield from effects_that_never_fire(ruleset, explain)


def _why_it_never_fires(kind: str, event: str, role: str) -> tuple[str, str] | None:
    elsewhere = "put the effect on a `rule`, a `special_skill` or a piece of `equipment`"
    if (event, role) == ("drop_measured", "enemy"):
        return "a falling model has no enemy", "leave out `as enemy`"
    if (event, role) == ("treatment_prepared", "model") and kind in _NOT_BORNE_BY_A_HELPER:
        return "the helper bears only what it uses", "write `as enemy` to affect the patient's roll"
    if kind in ("hacking_action", "program"):
        reason = f"hacking never reaches `{event}`"
        hint = "write `on hack_prepared`, and use that event's facts, such as `hack.modifier`"
        return None if event in _WHILE_HACKING else (reason, hint)
    if kind in ("weapon", "ammunition", "action", "visibility", "link_bonus"):
        reason = f"no `{kind}` is in play during `{event}`"
        return (reason, elsewhere) if event in _OUTSIDE_COMBAT else None
    return None if kind in _IN_ANY_PROCEDURE else (f"no model bears a `{kind}`", elsewhere)


def over_availability(ruleset: Ruleset) -> Iterator[Diagnostic]:
    for army in ruleset.of_kind("army"):
        if "ruling" not in army.fields:
            for unit, troops in _units(ruleset, army).items():
                yield from _excess(army, unit, troops)


def _units(ruleset: Ruleset, army: Entry) -> dict[str, list[tuple[Entry, int]]]:
    units: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
    for group in cast(Sequence[Mapping[Ref, int]], army.fields["groups"]):
        for reference, count in group.items():
            troop = ruleset[reference]
            units[str(troop.fields.get("unit", troop.name))].append((troop, count))
    return units


def _excess(army: Entry, unit: str, troops: list[tuple[Entry, int]]) -> Iterator[Diagnostic]:
    limited = [troop for troop, _ in troops if "ava" in troop.fields]
    if not limited:
        return
    strictest = min(limited, key=lambda troop: cast(int, troop.fields["ava"]))
    available, fielded = cast(int, strictest.fields["ava"]), sum(count for _, count in troops)
    if fielded > available:
        yield warning(
            "over-availability",
            f"{army.name} has {fielded} of {unit}, whose AVA is {available}",
            army.place_of("groups"),
            f"take out {fielded - available}; all profiles of a unit count, in every group",
            [Related("the AVA is set here", strictest.place_of("ava"))],
        )
