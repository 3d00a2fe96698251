"""Where damage lands, and how much of it Soak stops."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import (
    Die,
    Entry,
    Outcome,
    Roll,
    Table,
    Then,
    face_scores,
    remembered,
    stage,
)

from ..state.game import Game
from ..state.parties import Party, strikes_crew
from ..state.silent_table import SILENT
from ..state.situation import Situation
from ..vocabulary.events import SOAK, SOAK_GATHERED

SOAKING = (SOAK_GATHERED, SOAK)
_IGNORED = "attack.soak_ignored"
_FIXED = ("armour", "morale", "security", "bts")
_ROLLED = {"cover": "cover_dice", "morale_dice": "morale_dice", "interference": "interference_dice"}
_NAMES = {"bts": "BTS", "morale": "Morale", "security": "Security"}

_Place: TypeAlias = tuple[Entry | None, int | None]
"""A location, if a rule may read it, and its armour, which is None where the crew would be hit."""


@dataclass(frozen=True, eq=False)
class Defences:
    """What a target has against one damage roll, before any effects."""

    game: Game
    layers: tuple[str, ...]
    facts: tuple[tuple[str, int], ...]
    """The fixed layers and the numbers of Soak dice."""
    by_face: tuple[_Place, ...]
    """What each face of an extra location's die strikes. Empty if the damage has no location."""


# Equal defences are one object, since many states hold them and they are slow to hash.
_defences = remembered(Defences)


class Soaked(NamedTuple):
    """What the Soak roll came to, apart from the Soak itself."""

    threshold: int
    cover_worn: bool
    elsewhere: tuple[int | None, ...]
    """The Soak for each face of an extra location's die; None where the crew would be hit."""
    situation: Situation | None
    """None if nothing could have changed it."""


@remembered
def defences_of(
    party: Party, location: Entry | None, layers: tuple[str, ...], located: bool, told_apart: bool
) -> Defences:
    facts = {
        "soak.armour": party.armour_at(location),
        "soak.morale": party.morale(),
        "soak.security": party.security(),
        "soak.bts": party.bts(),
        "soak.cover_dice": party.cover_dice(),
        "soak.morale_dice": party.given.morale_dice or 0,
        "soak.interference_dice": party.given.interference_dice or 0,
    }
    by_face = tuple(
        (at if told_apart else None, None if strikes_crew(at) else party.armour_at(at))
        for at in (party.locations() if located else ())
    )
    return _defences(party.profile.game, layers, tuple(facts.items()), by_face)


def roll_location(table: Table, party: Party, told_apart: bool) -> Entry:
    """Unless they have to be `told_apart`, locations with equal armour stand for each other."""
    die = party.profile.game.test_die
    (face,) = table.tally(table.throw(die, 1, "location"), _location_scores(party, told_apart))
    location = party.locations()[face]
    if table.tracing:
        table.note(f"Hit location: {location}")
    return location


@remembered
def _location_scores(party: Party, told_apart: bool) -> tuple[tuple[int], ...]:
    sorts = [
        location if told_apart else (party.armour_at(location), strikes_crew(location))
        for location in party.locations()
    ]
    return tuple((sorts.index(sort),) for sort in sorts)


@remembered
def weakest_location(party: Party) -> Entry:
    """The least armoured; of equals, the first in the table. The crew only if nothing else is."""
    return min(party.locations(), key=lambda at: (strikes_crew(at), party.armour_at(at)))


def soak_source(
    situation: Situation, defences: Defences, ignored: int, spreads: bool, damage: int | None
) -> Then[tuple[Soaked, int]]:
    """`roll_soak`. If no rule is concerned with the Soak ignored, all amounts share one roll."""
    if ignored > 0 and situation.optimising and not spreads:
        forecast = situation.forecast(SOAKING)
        if _IGNORED not in forecast.reads and _IGNORED not in forecast.changes:
            return _less_ignored.then(situation, defences, ignored)
    return roll_soak.then(situation, defences, ignored, spreads, damage)


@stage
def _less_ignored(
    table: Table, situation: Situation, defences: Defences, ignored: int
) -> tuple[Soaked, int]:
    soaked, change = roll_soak(table, situation, defences, 0, False, None)
    return soaked, min(0, change + ignored)


@stage
def roll_soak(
    table: Table,
    situation: Situation,
    defences: Defences,
    ignored: int,
    spreads: bool,
    damage: int | None,
) -> tuple[Soaked, int]:
    """The Soak comes as a change to the damage, so it is negative.

    `damage` is for the trace and for wearing down cover, so odds leave it out.
    """
    numbers = defences.game.numbers
    layers, dice, rerolls, situation = _gather(table, situation, defences)
    effects = situation.needs((SOAK,), "cover_roll.effects")
    roll = _roll(table, numbers.combat_die, sum(dict(dice).values()), rerolls, effects, layers)
    facts: dict[str, Any] = {
        **dict(defences.facts),
        **{f"soak.{layer}": 0 for layer in _FIXED if layer not in layers},
        "soak.layers": layers,
        "soak.cover": roll.total,
        "cover_roll.total": roll.total,
        "attack.soak_ignored": ignored,
        "attack.harm_threshold": numbers.harm_threshold,
    }
    if effects:
        facts["cover_roll.effects"] = roll.effects
    outcome, after = situation.fire(table, SOAK, facts)
    soak, elsewhere, worn = _total(table, outcome, facts), [], False
    if spreads:
        places = {at: _soak_at(situation, outcome, facts, *at) for at in set(defences.by_face)}
        elsewhere = [places[at] for at in defences.by_face]
    if damage is not None:
        if defences.layers:
            table.note(f"{damage} damage − {soak} Soak: {max(0, damage - soak)} gets through")
        wears_at = numbers.cover_wears_at
        worn = bool(wears_at and dict(dice).get("cover") and damage - roll.total >= wears_at)
        if worn:
            table.note(
                f"The damage is {wears_at} or more over the cover roll: the cover loses a die"
            )
    threshold = max(1, outcome.value("attack.harm_threshold", numbers.harm_threshold))
    return Soaked(threshold, worn, tuple(elsewhere), None if after.passive else after), -soak


@stage
def _gather(
    table: Table, situation: Situation, defences: Defences
) -> tuple[tuple[str, ...], tuple[tuple[str, int], ...], int, Situation]:
    """The layers that count, the dice of each, the rerolls, and the situation afterwards."""
    facts: dict[str, Any] = dict(defences.facts)
    facts |= {"soak.layers": defences.layers, "soak.rerolls": 0}
    outcome, situation = situation.fire(table, SOAK_GATHERED, facts)
    facts |= outcome.changed(facts)
    layers = facts["soak.layers"]
    rolled = (layer for layer in _ROLLED if layer in layers)
    dice = tuple((layer, max(0, facts[f"soak.{_ROLLED[layer]}"])) for layer in rolled)
    return layers, dice, facts["soak.rerolls"], situation


def _roll(
    table: Table, die: Die, count: int, rerolls: int, effects: bool, layers: tuple[str, ...]
) -> Roll:
    purpose = "cover" if "cover" in layers else "Soak"
    if rerolls <= 0:
        return table.roll(die, count, purpose, effects=effects)
    blank = [face for face, score in enumerate(face_scores(die), 1) if not any(score)]
    blanks, kept = table.split(table.throw(die, count, purpose), blank)
    total, shown = table.tally(kept, face_scores(die, effects))
    again = table.roll(die, min(rerolls, blanks.size), f"second {purpose}", effects=effects)
    return Roll(total + again.total, shown + again.effects)


def _soak_at(
    situation: Situation,
    outcome: Outcome,
    facts: dict[str, Any],
    location: Entry | None,
    armour: int | None,
) -> int | None:
    """An extra location triggers nothing, but what changed the Soak applies to it too."""
    if armour is None:
        return None
    facts = facts | {"soak.armour": armour if "armour" in facts["soak.layers"] else 0}
    if location:
        facts["attack.location"] = location
    if not situation.listeners(SOAK).asks:
        outcome = situation.preview(SOAK, facts)
    return _total(SILENT, outcome, facts)


def _total(table: Table, outcome: Outcome, facts: dict[str, Any]) -> int:
    layers, final = facts["soak.layers"], facts | outcome.changed(facts)
    parts = {
        layer: max(0, final[f"soak.{layer}"]) for layer in (*_FIXED, "cover") if layer in layers
    }
    if "cover" not in layers and facts["soak.cover"]:
        parts["on the dice"] = facts["soak.cover"]
    ignored = max(0, final["attack.soak_ignored"])
    soak: int = max(0, sum(parts.values()) - ignored)
    if table.tracing and any(parts.values()):
        terms = " + ".join(f"{n} {_NAMES.get(layer, layer)}" for layer, n in parts.items() if n)
        table.note(f"Soak: {terms}{f' − {ignored} ignored' if ignored else ''} = {soak}")
    return soak


def extra_hits(
    game: Game, count: int, splash: int, soaked: Soaked, party: Party | None
) -> Then[tuple[Soaked, int]]:
    """The roll of the damage that gets through at extra locations. `party` is for the trace."""
    through = tuple([(0 if soak is None else max(0, splash - soak),) for soak in soaked.elsewhere])
    notes = tuple(
        f"{at}: resolve {splash} damage against one of them at the table"
        if soak is None
        else f"{at}: {splash} − {soak} Soak: {max(0, splash - soak)} gets through"
        for at, soak in zip(party.locations() if party else (), soaked.elsewhere, strict=False)
    )
    return _roll_extra_hits.then(game, count, through, notes, soaked._replace(elsewhere=()))


@stage
def _roll_extra_hits(
    table: Table,
    game: Game,
    count: int,
    through: tuple[tuple[int], ...],
    notes: tuple[str, ...],
    soaked: Soaked,
) -> tuple[Soaked, int]:
    pool = table.throw(game.test_die, count, "extra location")
    for face in pool.shown if notes else ():
        table.note(notes[face - 1])
    return table.end_with(pool, through, lambda sums: (soaked, sums[0]))
