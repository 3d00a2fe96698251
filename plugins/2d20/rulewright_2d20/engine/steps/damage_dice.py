"""Rolling damage: the dice, their rerolls, and what effects make of them."""

from __future__ import annotations

from functools import lru_cache
from operator import add
from typing import Any, NamedTuple

from rulewright.runtime import Dice, Die, InPlay, Outcome, Table, face_scores, limits, stage

from ..state.situation import Situation
from ..vocabulary.events import DAMAGE_ROLLED, DICE_ROLLED

ROLLING = (DICE_ROLLED, DAMAGE_ROLLED)
FACE_FACTS = frozenset({"roll.faces", "roll.blanks"})
NOTHING_ADDED = {
    "attack.soak_ignored": 0,
    "attack.extra_locations": 0,
    "attack.secondary_targets": 0,
}


class Hand(NamedTuple):
    """Damage dice as they lie. `counts` says how many show each of `sorts`, if anything cares."""

    total: int
    effects: int
    counts: tuple[int, ...] = ()

    def joined(self, other: Hand) -> Hand:
        counts = tuple(map(add, self.counts, other.counts))
        return Hand(self.total + other.total, self.effects + other.effects, counts)


class Blow(NamedTuple):
    """Damage on its way to Soak."""

    damage: int
    ignored: int
    extra_locations: int
    secondary_targets: int
    additive: bool
    """Whether effects did no more than add to the damage, so that adding more later is the same."""
    facts: tuple[tuple[str, Any], ...]
    """Those that the roll made or changed, if anything later needs them."""
    situation: Situation | None
    """The situation afterwards, if an effect may have changed it."""


@stage
def roll_damage(
    table: Table, situation: Situation, dice: Dice, policy: str, later: frozenset[str] | None
) -> Blow:
    """`later` holds the facts that later events read; None if that is not yet known."""
    hand = throw_hand(table, dice.die, dice.count, "damage", *_detail(situation.rules, later))
    outcome, situation = situation.fire(table, DICE_ROLLED, dice_facts(hand, dice))
    if rerolls := outcome.value("roll.rerolls", 0):
        kept, count = _set_aside(hand, dice.die, rerolls, policy)
        hand = kept.joined(throw_hand(table, dice.die, count, "second damage", True))
    return add_up(table, situation, dice, adjusted(hand, outcome), later)


@lru_cache(maxsize=1024)
def _detail(rules: InPlay, later: frozenset[str] | None) -> tuple[bool, bool]:
    """Whether anything needs the single dice, and whether anything needs the Effects."""
    first, second = (rules.listeners(event) for event in ROLLING)
    reads = first.reads | second.reads
    by_face = "roll.rerolls" in first.changes or bool(reads & FACE_FACTS)
    return by_face, later is None or "roll.effects" in reads | later


def throw_hand(
    table: Table, die: Die, count: int, purpose: str, by_face: bool, effects: bool = True
) -> Hand:
    scores = _sorted_scores(die) if by_face else face_scores(die, effects or table.tracing)
    total, shown, *counts = table.tally(table.throw(die, count, purpose), scores)
    return Hand(total, shown, tuple(counts))


def dice_facts(hand: Hand, dice: Dice) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "roll.count": dice.count,
        "roll.total": hand.total,
        "roll.effects": hand.effects,
    }
    if hand.counts:
        shown = dict(zip(sorts(dice.die), hand.counts, strict=True))
        facts["roll.faces"] = tuple(worth for (worth, _), n in shown.items() for _ in range(n))
        facts["roll.blanks"] = shown.get((0, 0), 0)
    return facts


def adjusted(hand: Hand, outcome: Outcome) -> Hand:
    total = outcome.value("roll.total", hand.total)
    return Hand(total, max(0, outcome.value("roll.effects", hand.effects)), hand.counts)


def add_up(
    table: Table, situation: Situation, dice: Dice, hand: Hand, later: frozenset[str] | None
) -> Blow:
    base = dice.flat + hand.total
    if table.tracing and dice.count:
        effects = f"{hand.effects} Effect{'s' * (hand.effects != 1)}"
        table.note(f"{dice.flat} + {hand.total} on the dice = {base} damage, with {effects}")
    facts = {**dice_facts(hand, dice), **NOTHING_ADDED, "attack.damage": base}
    outcome, situation = situation.fire(table, DAMAGE_ROLLED, facts)
    ignored, extra_locations, secondary_targets, added, substitutes = _read(outcome)
    unbounded = outcome.value("attack.damage", base) if added is None else base + added
    damage = facts["attack.damage"] = max(0, unbounded)
    facts["attack.soak_ignored"] = ignored
    if table.tracing and damage != base:
        table.note(f"Damage before Soak: {damage}")
    kept = facts if later is None else sorted(later)
    return Blow(
        damage,
        ignored,
        extra_locations,
        secondary_targets,
        added is not None and unbounded >= 0,
        (*[(path, facts[path]) for path in kept], *substitutes),
        None if situation.passive else situation,
    )


@lru_cache(maxsize=1024)
def _read(outcome: Outcome) -> tuple[int, int, int, int | None, tuple[tuple[str, Any], ...]]:
    """What `damage_rolled` came to. Many hands share one outcome."""
    paths = ("attack.location", "attack.damage_type")
    return (
        outcome.value("attack.soak_ignored", 0),
        max(0, outcome.value("attack.extra_locations", 0)),
        max(0, outcome.value("attack.secondary_targets", 0)),
        damage_added(outcome),
        tuple((path, value) for path in paths if (value := outcome.value(path, None))),
    )


def damage_added(outcome: Outcome) -> int | None:
    """What the effects add to any damage; None if they also set, scale or limit it."""
    far = 10 ** (2 * limits.INTEGER_DIGITS)
    low, high = (outcome.value("attack.damage", base) - base for base in (-far, far))
    return low if low == high else None


@lru_cache(maxsize=256)
def sorts(die: Die) -> tuple[tuple[int, ...], ...]:
    """The die's different faces, as worth and Effects, from the least."""
    return tuple(sorted(set(face_scores(die))))


def less_one(hand: Hand, die: Die, sort: int) -> Hand:
    worth, effects = sorts(die)[sort]
    counts = tuple(n - (index == sort) for index, n in enumerate(hand.counts))
    return Hand(hand.total - worth, hand.effects - effects, counts)


@lru_cache(maxsize=256)
def _sorted_scores(die: Die) -> tuple[tuple[int, ...], ...]:
    return tuple((*face, *(int(face == sort) for sort in sorts(die))) for face in face_scores(die))


def _set_aside(hand: Hand, die: Die, rerolls: int, policy: str) -> tuple[Hand, int]:
    """The dice to keep, and how many to roll again. The lowest go first."""
    if policy == "none":
        return hand, 0
    count = 0
    for sort, (worth, effects) in enumerate(sorts(die)):
        wanted = not effects and (worth <= 0 or policy == "all_but_effects")
        while wanted and hand.counts[sort] and count < rerolls:
            hand, count = less_one(hand, die, sort), count + 1
    return hand, count
