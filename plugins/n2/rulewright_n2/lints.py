"""The check of army lists that a `check` block cannot word: it must name the unit at fault."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from rulewright.plugin import Diagnostic, Entry, Ref, Related, Ruleset, warning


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
