"""Each weapon's chance against armour, and the odds of a face-to-face roll."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import reduce

from rulewright.plugin import Chart, Entry, EntryCharts, Label, OddsTable, OddsTables, Ruleset
from rulewright.runtime import Rulebook

from ..engine import PROCEDURES

_ARMOUR = (0, 1, 2, 3, 4, 6, 8)
_ATTRIBUTE = 12
_ROLLS = (6, 9, 12, 15, 18)


def _profile(ruleset: Ruleset, weapon: Entry) -> Hashable | None:
    fields = [(name, weapon.fields.get(name)) for name in (*ruleset.kinds["weapon"].fields, "tags")]
    harmful = weapon.fields["attack"] != "none" and {"damage", "ph_damage"} & weapon.fields.keys()
    return tuple(fields) if harmful else None


def _weapon_charts(rules: Rulebook, entry: Entry) -> Iterator[Chart]:
    """A chart for each firing mode."""
    weapon = rules.get("weapon", f"{entry.pack}::{entry.id}")
    given = {"active.weapon": weapon, "active.attribute": _ATTRIBUTE, "active.ph": _ATTRIBUTE}
    situation = Label("One Order with attributes of {attribute}", attribute=_ATTRIBUTE)
    if weapon.ranges:
        band = max(weapon.ranges, key=weapon.ranges.get)
        given["distance"] = band.max or (band.min or 0) + 1
        situation = Label(
            "{order}, at {count} inch",
            "{order}, at {count} inches",
            order=situation,
            count=given["distance"],
        )
    situation = Label(
        "{order}, against a model with 1 Wound and BTS 0 that does not react and has no cover.",
        order=situation,
    )
    for mode in (weapon, *weapon.modes):
        chosen = given if mode is weapon else given | {"active.mode": mode.name}
        bars = {str(arm): _wounds(rules, chosen | {"reactive.arm": arm}) for arm in _ARMOUR}
        if any(bars.values()):
            first, *others = mode.ammunition or [Label("ammunition|Normal")]
            load = reduce(lambda a, b: Label("{a} + {b}", a=a, b=b), others, first)
            title = Label(
                "Chance to wound: {ammunition}, Burst {burst}", ammunition=load, burst=mode.burst
            )
            yield Chart(title, Label("ARM"), bars, situation)


def _wounds(rules: Rulebook, given: dict[str, object]) -> Fraction:
    return 1 - PROCEDURES["exchange"].odds(rules, given)["reactive.state"]["unhurt"]


def _face_to_face_tables(rules: Rulebook) -> Iterator[OddsTable]:
    for burst in range(1, 5):
        yield OddsTable(
            Label("Winning face to face with Burst {burst}", burst=burst),
            Label("Active"),
            [Label("v. {number}", number=number) for number in _ROLLS],
            {
                str(active): [_wins(rules, burst, active, reactive) for reactive in _ROLLS]
                for active in _ROLLS
            },
            Label(
                "The chance of at least one hit against one reactive die, by modified attribute."
            ),
            on_screen=burst == 3,
        )


def _wins(rules: Rulebook, burst: int, active: int, reactive: int) -> Fraction:
    given = {"active.burst": burst, "active.attribute": active, "reactive.attribute": reactive}
    odds = PROCEDURES["exchange"].odds(rules, given | {"active.damage": 13, "reactive.damage": 13})
    return odds["active.success"][True]


CHARTS = (
    EntryCharts("weapon", _profile, _weapon_charts, rules_only=True),
    OddsTables(_face_to_face_tables, rules_only=True),
)
