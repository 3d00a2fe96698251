"""Where damage lands, and how much of it Soak stops."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from rulewright.runtime import Die, Entry, Outcome, Roll, Table, face_scores, stage

from ..state.parties import Party
from ..state.silent_table import UNHEARD
from ..state.situation import Situation
from ..vocabulary.events import SOAK, SOAK_GATHERED

SOAKING = (SOAK_GATHERED, SOAK)
_FIXED = ("armour", "morale", "security", "bts")
_ROLLED = {"cover": "cover_dice", "morale_dice": "morale_dice", "interference": "interference_dice"}
_NAMES = {"bts": "BTS", "morale": "Morale", "security": "Security"}


class Defences(NamedTuple):
    """What a target has against one damage roll, before any effects."""

    die: Die
    threshold: int
    layers: tuple[str, ...]
    facts: tuple[tuple[str, int], ...]
    """The fixed layers and the numbers of Soak dice."""


class Soaked(NamedTuple):
    soak: int
    threshold: int
    cover: int | None
    """The total of the cover dice, if any were rolled; odds have no use for it."""
    elsewhere: tuple[int | None, ...]
    """The Soak for each face of an extra location's die; None where the crew would be hit."""
    situation: Situation | None


def defences_of(party: Party, location: Entry | None, layers: tuple[str, ...]) -> Defences:
    numbers = party.profile.game.numbers
    facts = {
        "soak.armour": party.armour_at(location),
        "soak.morale": party.morale(),
        "soak.security": party.security(),
        "soak.bts": party.bts(),
        "soak.cover_dice": party.cover_dice(),
        "soak.morale_dice": party.given.morale_dice or 0,
        "soak.interference_dice": party.given.interference_dice or 0,
    }
    return Defences(numbers.combat_die, numbers.harm_threshold, layers, tuple(facts.items()))


def strikes_crew(location: Entry | None) -> bool:
    return getattr(location, "strikes", None) == "crew"


def roll_location(table: Table, party: Party, told_apart: bool) -> Entry:
    """Unless they have to be `told_apart`, locations with equal armour stand for each other."""
    die = party.profile.game.test_die
    scores = _location_scores(party, told_apart or table.tracing)
    (face,) = table.tally(table.throw(die, 1, "location"), scores)
    location = party.locations()[face]
    table.note(f"Hit location: {location}")
    return location


@lru_cache(maxsize=1024)
def _location_scores(party: Party, told_apart: bool) -> tuple[tuple[int], ...]:
    sorts = [
        location if told_apart else (party.armour_at(location), strikes_crew(location))
        for location in party.locations()
    ]
    return tuple((sorts.index(sort),) for sort in sorts)


@lru_cache(maxsize=1024)
def weakest_location(party: Party) -> Entry:
    """The least armoured; of equals, the first in the table."""
    return min((at for at in party.locations() if not strikes_crew(at)), key=party.armour_at)


def armour_by_face(party: Party, told_apart: bool) -> tuple[tuple[Entry | None, int | None], ...]:
    return tuple(
        (at if told_apart else None, None if strikes_crew(at) else party.armour_at(at))
        for at in party.locations()
    )


@stage
def roll_soak(
    table: Table,
    situation: Situation,
    defences: Defences,
    ignored: int,
    elsewhere: tuple[tuple[Entry | None, int | None], ...],
) -> Soaked:
    facts: dict[str, Any] = dict(defences.facts)
    facts |= {"soak.layers": defences.layers, "soak.rerolls": 0}
    gathered, situation = situation.fire(table, SOAK_GATHERED, facts)
    layers = gathered.value("soak.layers", defences.layers)
    dice = {
        layer: max(0, gathered.value(f"soak.{name}", facts[f"soak.{name}"]))
        for layer, name in _ROLLED.items()
        if layer in layers
    }
    effects = table.tracing or "cover_roll.effects" in situation.rules.listeners(SOAK).reads
    rerolls = gathered.value("soak.rerolls", 0)
    roll = _roll(table, defences.die, sum(dice.values()), rerolls, effects, "cover" in layers)
    facts |= {f"soak.{layer}": 0 for layer in _FIXED if layer not in layers}
    facts |= {
        "soak.layers": layers,
        "soak.cover": roll.total,
        "cover_roll.total": roll.total,
        "cover_roll.effects": roll.effects,
        "attack.soak_ignored": ignored,
        "attack.harm_threshold": defences.threshold,
    }
    outcome, after = situation.fire(table, SOAK, facts)
    soak = _total(table, outcome, facts)
    by_place = {
        place: _soak_at(situation, outcome, facts, *place) for place in dict.fromkeys(elsewhere)
    }
    return Soaked(
        soak,
        max(1, outcome.value("attack.harm_threshold", defences.threshold)),
        roll.total if table.tracing and dice.get("cover") else None,
        tuple(by_place[place] for place in elsewhere),
        None if after.passive else after,
    )


def _roll(table: Table, die: Die, count: int, rerolls: int, effects: bool, cover: bool) -> Roll:
    purpose = "cover" if cover else "Soak"
    if rerolls <= 0:
        return table.roll(die, count, purpose, effects=effects)
    scores = face_scores(die)
    blank = [face for face, score in enumerate(scores, 1) if not any(score)]
    blanks, kept = table.split(table.throw(die, count, purpose), blank)
    total, shown = table.tally(kept, scores)
    again = table.roll(die, min(rerolls, blanks.size), f"second {purpose}")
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
    if not situation.rules.listeners(SOAK).asks:
        outcome = situation.foresee(SOAK, facts)
    return _total(UNHEARD, outcome, facts)


def _total(table: Table, outcome: Outcome, facts: dict[str, Any]) -> int:
    layers = facts["soak.layers"]
    parts = {
        layer: max(0, outcome.value(f"soak.{layer}", facts[f"soak.{layer}"]))
        for layer in (*_FIXED, "cover")
        if layer in layers
    }
    if "cover" not in layers and facts["soak.cover"]:
        parts["on the dice"] = facts["soak.cover"]
    ignored = max(0, outcome.value("attack.soak_ignored", facts["attack.soak_ignored"]))
    soak: int = max(0, sum(parts.values()) - ignored)
    if table.tracing and any(parts.values()):
        terms = " + ".join(f"{n} {_NAMES.get(layer, layer)}" for layer, n in parts.items() if n)
        table.note(f"Soak: {terms}{f' − {ignored} ignored' if ignored else ''} = {soak}")
    return soak
