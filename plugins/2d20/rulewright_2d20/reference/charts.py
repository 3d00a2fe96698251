"""Each weapon's damage and chance of harm, and the odds of a skill test."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from rulewright.plugin import Chart, Entry, EntryCharts, Label, OddsTable, OddsTables, Ruleset
from rulewright.runtime import Distribution, Handler, Rulebook, RuleError

from ..engine import PROCEDURES

_ARMOUR = range(7)
_STRESS = 10
_MOST_BARS, _MOST_SPANS = 16, 8
_RARE = Fraction(1, 100)
_TARGET_NUMBERS = range(6, 19)
_DIFFICULTIES = range(1, 6)


def _profile(ruleset: Ruleset, weapon: Entry) -> Hashable | None:
    fields = [(name, weapon.fields.get(name)) for name in (*ruleset.kinds["weapon"].fields, "tags")]
    return tuple(fields) if "damage" in weapon.fields else None


def _weapon_charts(rules: Rulebook, entry: Entry) -> Iterator[Chart]:
    weapon = rules.get("weapon", f"{entry.pack}::{entry.id}")
    attacks = [_sure_hit(rules, weapon, soak) for soak in _ARMOUR]
    damage = attacks[0]["damage"]
    rounded = Decimal(f"{float(damage.mean()):.1f}")
    mean = Label("Mean {mean}, over all locations hit.", mean=rounded)
    if weapon.fires:
        mean = Label("{mean} It fires {ammunition}.", mean=mean, ammunition=weapon.fires[0])
    note = Label(
        "{mean} No special ammunition, Soak, damage bonus, Reload, Exploit or Momentum.", mean=mean
    )
    yield Chart(Label("Damage on a hit"), Label("Damage"), _bars(damage), note)
    note = Label(
        "Once that attack has hit a target with {stress} stress left and no cover.", stress=_STRESS
    )
    loads = _ammunition_of_modes(rules, weapon)
    title = Label("Chance of harm: No special ammunition") if loads else Label("Chance of harm")
    yield Chart(title, Label("Armour"), _harm_bars(attacks), note)
    for load in loads:
        attacks = [_sure_hit(rules, weapon, soak, ammunition=load) for soak in _ARMOUR]
        title = Label("Chance of harm: {ammunition}", ammunition=load)
        yield Chart(title, Label("Armour"), _harm_bars(attacks), note)


def _ammunition_of_modes(rules: Rulebook, weapon: Any) -> list[Any]:
    """What a weapon fires in the modes that its qualities give it."""
    modes = [mode for mode in rules.all("multi_mode") for q in weapon.qualities if mode in q.args]
    return list(dict.fromkeys(load for mode in modes for load in (*mode.primary, *mode.secondary)))


def _harm_bars(attacks: Sequence[dict[str, Distribution[Any]]]) -> dict[str, Fraction]:
    return {str(n): odds["harms"].at_least(1) for n, odds in zip(_ARMOUR, attacks, strict=True)}


def _sure_hit(
    rules: Rulebook, weapon: Any, armour: int, **more: object
) -> dict[str, Distribution[Any]]:
    given = {"weapon": weapon, "armour": armour, "stress": _STRESS, **more}
    # Bracing matters only to a rule that asks about it, and is an unused input otherwise.
    if any("attack.braced" in each.reads for each in _handlers_of(weapon)):
        given["braced"] = True
    for d20s in (2, 8):
        odds = PROCEDURES["attack"].odds(rules, given | {"tn": 20, "difficulty": 0, "d20s": d20s})
        if odds["hit"][True] == 1:
            return odds
    raise RuleError("no attack with it is sure to hit")


def _handlers_of(weapon: Any) -> Iterator[Handler]:
    for entry in filter(None, (weapon, weapon.size, *weapon.qualities)):
        yield from entry.handlers


def _bars(damage: Distribution[int]) -> dict[str, Fraction]:
    """A bar for each value. If there are too many, the ends and then all values are grouped."""
    low, high = min(damage), max(damage)
    first, last = low, high
    if high - low >= _MOST_BARS:
        likely = [n for n in damage if damage.at_least(n) >= _RARE]
        last = likely[-1]
        if last - low >= _MOST_BARS:
            first = next(n for n in likely if damage.at_least(n + 1) <= 1 - _RARE)
    step = 1 if last - first < _MOST_BARS else (last - first) // _MOST_SPANS + 1
    bars = {}
    for start in range(first, last + 1, step):
        least = low if start == first else start
        most = high if start + step > last else start + step - 1
        label = f"{least}+" if most == high else f"≤{most}" if least == low else f"{least}–{most}"
        chance = damage.at_least(least) - damage.at_least(most + 1)
        bars[str(least) if least == most else label] = chance
    return bars


def _test_tables(rules: Rulebook) -> Iterator[OddsTable]:
    for d20s, focus in ((2, 1), (3, 1), (2, 0), (2, 3), (4, 1), (5, 1)):
        yield OddsTable(
            Label("Passing a test: {dice}, Focus {focus}", dice=f"{d20s}d20", focus=focus),
            Label("Target number"),
            [Label("D{difficulty}", difficulty=difficulty) for difficulty in _DIFFICULTIES],
            {
                str(tn): [_passes(rules, tn, focus, d20s, each) for each in _DIFFICULTIES]
                for tn in _TARGET_NUMBERS
            },
            Label("D is the difficulty: the number of successes that are needed."),
            on_screen=(d20s, focus) == (2, 1),
        )


def _passes(rules: Rulebook, tn: int, focus: int, d20s: int, difficulty: int) -> Fraction:
    given = {"tn": tn, "focus": focus, "d20s": d20s, "difficulty": difficulty}
    return PROCEDURES["skill_test"].odds(rules, given)["success"][True]


CHARTS = (
    EntryCharts("weapon", _profile, _weapon_charts, rules_only=True),
    OddsTables(_test_tables, rules_only=True),
)
