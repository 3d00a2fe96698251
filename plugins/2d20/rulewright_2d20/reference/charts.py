"""Each weapon's damage and chance of harm, and the odds of a skill test."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any

from rulewright.plugin import Chart, Entry, EntryCharts, OddsTable, OddsTables, Ruleset
from rulewright.runtime import Distribution, Rulebook

from ..engine import PROCEDURES

_ARMOUR = range(7)
_STRESS = 10
_MOST_BARS = 15
_TARGET_NUMBERS = range(6, 19)
_DIFFICULTIES = range(1, 6)


def _profile(ruleset: Ruleset, weapon: Entry) -> Hashable | None:
    fields = [(name, weapon.fields.get(name)) for name in (*ruleset.kinds["weapon"].fields, "tags")]
    return tuple(fields) if "damage" in weapon.fields else None


def _weapon_charts(rules: Rulebook, entry: Entry) -> Iterator[Chart]:
    weapon = rules.get("weapon", f"{entry.pack}::{entry.id}")
    given = {"weapon": weapon, "tn": 20, "difficulty": 0, "braced": True, "stress": _STRESS}
    attacks = [PROCEDURES["attack"].odds(rules, given | {"armour": soak}) for soak in _ARMOUR]
    hit = attacks[0]["hit"][True]
    if not hit:
        return
    yield Chart(
        "Damage on a hit",
        "Damage",
        _damage_bars(attacks[0]["damage"], hit),
        f"Mean {float(attacks[0]['damage'].mean() / hit):.1f}, before Soak and Momentum.",
    )
    harm = {
        str(soak): odds["harms"].at_least(1) / odds["hit"][True]
        for soak, odds in zip(_ARMOUR, attacks, strict=True)
    }
    note = f"One hit on a target with {_STRESS} stress left and no cover."
    yield Chart("Chance of harm", "Armour", harm, note)


def _damage_bars(damage: Distribution[Any], hit: Fraction) -> dict[str, Fraction]:
    """Given a hit. A wide spread is gathered into spans, and a thin tail into the last bar."""
    chances = {n: (p - (1 - hit) * (n == 0)) / hit for n, p in damage.items()}
    possible = [n for n, chance in chances.items() if chance]
    low, high = possible[0], possible[-1]
    likely = max(n for n in possible if n == low or damage.at_least(n) / hit >= Fraction(1, 100))
    end = high if high - low < _MOST_BARS else likely
    step = (end - low) // _MOST_BARS + 1
    step += (step > 1) * ((end - low) // (_MOST_BARS * step // 2))
    bars = {}
    for start in range(low, end + 1, step):
        stop = high if start + step > end else start + step - 1
        label = str(start) if stop == start else f"{start}+" if stop == high else f"{start}–{stop}"
        bars[label] = sum((chances[n] for n in possible if start <= n <= stop), Fraction())
    return bars


def _test_tables(rules: Rulebook) -> Iterator[OddsTable]:
    for d20s, focus in ((2, 1), (3, 1), (2, 0), (2, 3), (4, 1), (5, 1)):
        yield OddsTable(
            f"Passing a test: {d20s}d20, Focus {focus}",
            "Target number",
            [f"D{difficulty}" for difficulty in _DIFFICULTIES],
            {
                str(tn): [_passes(rules, tn, focus, d20s, each) for each in _DIFFICULTIES]
                for tn in _TARGET_NUMBERS
            },
            on_screen=(d20s, focus) == (2, 1),
        )


def _passes(rules: Rulebook, tn: int, focus: int, d20s: int, difficulty: int) -> Fraction:
    given = {"tn": tn, "focus": focus, "d20s": d20s, "difficulty": difficulty}
    return PROCEDURES["skill_test"].odds(rules, given)["success"][True]


CHARTS = (EntryCharts("weapon", _profile, _weapon_charts), OddsTables(_test_tables))
