"""The end of an exchange: hits that the models bring on themselves, and their final states."""

from dataclasses import dataclass
from typing import NamedTuple

from rulewright.runtime import Rulebook, Table, spell, stage

from .attempts import Attempt
from .by_value import ByValue
from .entries import core_of
from .face_to_face import Score
from .harm import Fate, Harm, Splash, fate_of, wounds_gained
from .models import Model
from .saves import Attack, take_hits, take_splash


@dataclass(frozen=True, eq=False)
class Side(ByValue):
    """One model's part in an exchange."""

    rules: Rulebook
    model: Model
    enemy: Model
    attempt: Attempt
    attack: Attack | None


class Result(NamedTuple):
    """What came of one side's roll."""

    enemy_harm: Harm
    backfires: int = 0
    """How many of its misses are hits from the enemy."""
    stops_enemy: bool = False
    """Whether it dodged, or blocked the enemy's line of fire."""
    dies: bool = False
    """Whether its own success killed it."""
    enemy_fate: Fate | None = None
    """The state that `enemy_harm` leads to, if that has been worked out already."""


@stage
def conclude(table: Table, one: Side, other: Side, first: Result, second: Result) -> None:
    """Index 0 is always `one`, and 1 is `other`."""
    sides, results = (one, other), (first, second)
    harms = [_own_harm(table, sides[n], sides[1 - n], results[n], results[1 - n]) for n in (0, 1)]
    for n, splashes in enumerate((harms[1].splashes, harms[0].splashes)):
        harms[n] = _splash(table, sides[n], sides[1 - n], splashes, harms[n])
    table.section("The outcome")
    fates = [_fate(table, sides[n], harms[n], results[1 - n]) for n in (0, 1)]
    # A fall can hit the enemy, whose own fall can then hit back. Each does so only once.
    waiting = [0, 1]
    while falling := [n for n in waiting if fates[n].splashes]:
        for n, splashes in [(1 - n, fates[n].splashes) for n in falling]:
            before, harms[n] = harms[n], _splash(table, sides[n], sides[1 - n], splashes, harms[n])
            table.section("The outcome")
            if harms[n] != before and fates[n].state != "dead":
                fates[n] = fate_after(table, sides[n], harms[n])
        waiting = [n for n in waiting if n not in falling]
    for n in (0, 1) if one.model.active else (1, 0):
        _report(table, sides[n].model, fates[n])


@stage
def fate_after(table: Table, side: Side, harm: Harm) -> Fate:
    return fate_of(table, core_of(side.rules), side.model, harm, side.enemy)


def _own_harm(table: Table, side: Side, enemy: Side, own: Result, against: Result) -> Harm:
    """The harm from the enemy's roll, and then from the model's own."""
    harm = against.enemy_harm
    if gained := wounds_gained(side.model, own.enemy_harm.drains):
        table.note(f"The {side.model.name} gains {gained} Wound{'' if gained == 1 else 's'}")
        table.report(f"{side.model.prefix}wounds_gained", gained)
        harm = harm._replace(wounds=harm.wounds - gained)
    if own.backfires and enemy.attack:
        harm = take_hits(table, enemy.attack, Score(ordinary=own.backfires), False, harm)[1]
    return harm._replace(killed=True) if own.dies else harm


def _splash(
    table: Table, side: Side, source: Side, splashes: tuple[Splash, ...], harm: Harm
) -> Harm:
    for splash in splashes:
        # The model's immunities have suppressed ammunition on its enemy.
        if splash.ammunition in source.model.suppressed:
            splash = splash._replace(ammunition=None)
        harm = take_splash(table, side.rules, side.model, splash, harm)
    return harm


def _fate(table: Table, side: Side, harm: Harm, against: Result) -> Fate:
    if against.enemy_fate and harm == against.enemy_harm:
        return against.enemy_fate
    return fate_after(table, side, harm)


def _report(table: Table, model: Model, fate: Fate) -> None:
    table.note(f"The {model.name} is {spell((fate.state, *fate.conditions))}")
    table.report(f"{model.prefix}state", fate.state)
    table.report(f"{model.prefix}conditions", fate.conditions)
    if fate.operator:
        table.note(f"Its Operator is {fate.operator}")
        table.report(f"{model.prefix}operator_state", fate.operator)
