"""Each weapon's chance against armour, and the odds of a face-to-face roll."""

from collections.abc import Hashable, Iterator
from fractions import Fraction

from rulewright.plugin import Chart, Entry, EntryCharts, OddsTable, OddsTables, Ruleset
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
    weapon = rules.get("weapon", f"{entry.pack}::{entry.id}")
    given = {"active.weapon": weapon, "active.attribute": _ATTRIBUTE, "active.ph": _ATTRIBUTE}
    note = f"One Order with attributes of {_ATTRIBUTE}"
    if weapon.ranges:
        band = max(weapon.ranges, key=weapon.ranges.get)
        given["distance"] = band.max or (band.min or 0) + 1
        note += f", at {given['distance']} inches"
    bars = {}
    for arm in _ARMOUR:
        odds = PROCEDURES["exchange"].odds(rules, given | {"reactive.arm": arm})
        bars[str(arm)] = 1 - odds["reactive.state"]["unhurt"]
    if any(bars.values()):
        note += ", against a model with BTS 0 that does not react and has no cover."
        yield Chart("Chance to wound", "ARM", bars, note)


def _face_to_face_tables(rules: Rulebook) -> Iterator[OddsTable]:
    for burst in range(1, 5):
        yield OddsTable(
            f"Winning face to face with Burst {burst}",
            "Active",
            [f"v. {number}" for number in _ROLLS],
            {
                str(active): [_wins(rules, burst, active, reactive) for reactive in _ROLLS]
                for active in _ROLLS
            },
            "The chance of at least one hit against one reactive die, by modified attribute.",
            on_screen=burst == 3,
        )


def _wins(rules: Rulebook, burst: int, active: int, reactive: int) -> Fraction:
    given = {"active.burst": burst, "active.attribute": active, "reactive.attribute": reactive}
    odds = PROCEDURES["exchange"].odds(rules, given | {"active.damage": 13, "reactive.damage": 13})
    return odds["active.success"][True]


CHARTS = (EntryCharts("weapon", _profile, _weapon_charts), OddsTables(_face_to_face_tables))
