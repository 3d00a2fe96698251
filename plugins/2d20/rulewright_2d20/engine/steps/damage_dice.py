"""Rolling the damage dice, with `dice_rolled` and any rerolls.

The two sources here, `first_throw` and `last_throw`, add their dice to the carried damage. They
pass on as facts only what some rule may read.
"""

from __future__ import annotations

from operator import add
from typing import Any, NamedTuple, Protocol, TypeAlias

from rulewright.runtime import Dice, Die, Table, face_scores, remembered, stage
from rulewright.runtime.outcome import Adjustment

from ..state.situation import Situation
from ..vocabulary.events import DICE_ROLLED
from .additions import NO_ADDITIONS, Additions

DICE_FACTS = ("roll.count", "roll.total", "roll.effects", "roll.faces", "roll.blanks")
Seen: TypeAlias = tuple[tuple[str, Any], ...]
"""Some facts, as paths and values."""


class RolledDice(NamedTuple):
    """`counts` says how many dice show each of `sorts`. It is empty if nothing needs that."""

    total: int = 0
    effects: int = 0
    counts: tuple[int, ...] = ()

    def joined(self, other: RolledDice) -> RolledDice:
        counts = tuple(map(add, self.counts, other.counts)) if self.counts else other.counts
        return RolledDice(self.total + other.total, self.effects + other.effects, counts)


class DamageRoll:
    """The dice of one hit, and which of `DICE_FACTS` are wanted. Make one with `damage_roll`."""

    def __init__(self, dice: Dice, wanted: tuple[str, ...]) -> None:
        self.dice = dice
        self.wanted = wanted
        self.by_face = "roll.faces" in wanted or "roll.blanks" in wanted
        self.sorts = sorts(dice.die)

    def scores(self, *, by_face: bool = False) -> tuple[tuple[int, ...], ...]:
        if by_face or self.by_face:
            return _scores_by_sort(self.dice.die)
        return face_scores(self.dice.die, "roll.effects" in self.wanted)

    def facts(self, rolled: RolledDice) -> Seen:
        return tuple([(path, self._fact(path, rolled)) for path in self.wanted])

    def _fact(self, path: str, rolled: RolledDice) -> Any:
        if path == "roll.effects":
            return rolled.effects
        if path == "roll.count":
            return self.dice.count
        if path == "roll.total":
            return rolled.total
        shown = dict(zip(self.sorts, rolled.counts, strict=True))
        if path == "roll.blanks":
            return shown.get((0, 0), 0)
        return tuple(worth for (worth, _), count in shown.items() for _ in range(count))

    def without_one(self, rolled: RolledDice, sort: int) -> RolledDice:
        (worth, effects), (total, shown, counts) = self.sorts[sort], rolled
        fewer = (*counts[:sort], counts[sort] - 1, *counts[sort + 1 :])
        return RolledDice(total - worth, shown - effects, fewer)


damage_roll = remembered(DamageRoll)


def roll_for(situation: Situation, dice: Dice, events: tuple[Any, ...]) -> DamageRoll:
    return damage_roll(dice, tuple(path for path in DICE_FACTS if situation.needs(events, path)))


class DiceChanges(NamedTuple):
    """What `dice_rolled` came to. The changes apply once any rerolls are made."""

    rerolls: int = 0
    total: Adjustment = Adjustment()
    effects: Adjustment = Adjustment()

    def final(self, roll: DamageRoll, rolled: RolledDice) -> tuple[Seen, int]:
        """The facts about the dice, and the damage."""
        total, effects = self.total.apply(rolled.total), max(0, self.effects.apply(rolled.effects))
        return roll.facts(RolledDice(total, effects, rolled.counts)), roll.dice.flat + total


class Chooser(Protocol):
    """Makes the attacker's choices once the dice are seen. It is part of a stage's arguments."""

    @property
    def looks_ahead(self) -> bool:
        """Whether it needs the whole situation, and the damage."""

    @property
    def may_buy_early(self) -> bool: ...

    def buy_early(
        self, table: Table, situation: Situation, rolled: RolledDice
    ) -> tuple[Situation, Chooser]:
        """Buy the spends that act on the dice. The new chooser makes the remaining choices."""

    def set_aside(
        self, situation: Situation, roll: DamageRoll, changes: DiceChanges, rolled: RolledDice
    ) -> tuple[RolledDice, int]:
        """The dice to keep, and how many to roll again."""

    def buy_late(
        self, table: Table, situation: Situation, seen: Seen, damage: int | None
    ) -> tuple[Situation, Additions]:
        """Buy the other spends, now that the dice are final."""


class FixedRerolls(NamedTuple):
    """A `Chooser` that buys nothing, and rolls the lowest dice again."""

    policy: str = "blanks"
    added: Additions = NO_ADDITIONS
    """From spends that were bought beforehand."""
    looks_ahead: bool = False
    may_buy_early: bool = False

    def buy_early(
        self, table: Table, situation: Situation, rolled: RolledDice
    ) -> tuple[Situation, Chooser]:
        return situation, self

    def set_aside(
        self, situation: Situation, roll: DamageRoll, changes: DiceChanges, rolled: RolledDice
    ) -> tuple[RolledDice, int]:
        count = 0
        for sort, (worth, effects) in enumerate(roll.sorts if self.policy != "none" else ()):
            wanted = not effects and (worth <= 0 or self.policy == "all_but_effects")
            while wanted and rolled.counts[sort] and count < changes.rerolls:
                rolled, count = roll.without_one(rolled, sort), count + 1
        return rolled, count

    def buy_late(
        self, table: Table, situation: Situation, seen: Seen, damage: int | None
    ) -> tuple[Situation, Additions]:
        return situation, self.added


class FirstThrow(NamedTuple):
    """Where the damage roll stands before any dice are rolled again."""

    situation: Situation | None
    """None if nothing could have changed it."""
    chooser: Chooser
    changes: DiceChanges
    kept: RolledDice
    again: int


@stage
def first_throw(
    table: Table, situation: Situation, early: DamageRoll, roll: DamageRoll, chooser: Chooser
) -> tuple[FirstThrow, int]:
    """`early` wants the facts that `dice_rolled` reads, and `roll` all that any event does."""
    dice = roll.dice
    may_reroll = "roll.rerolls" in situation.forecast((DICE_ROLLED,)).changes
    scores = roll.scores(by_face=may_reroll)
    total, effects, *counts = table.tally(table.throw(dice.die, dice.count, "damage"), scores)
    rolled = RolledDice(total, effects, tuple(counts))
    situation, chooser = chooser.buy_early(table, situation, rolled)
    changes, after = fire_dice_rolled(table, situation, early.facts(rolled), dice.count)
    kept, again = rolled, 0
    if changes.rerolls:
        kept, again = chooser.set_aside(after, roll, changes, rolled)
    if again and chooser.looks_ahead:
        table.note(f"Keeps {dice.count - again} of the dice and rolls {again} again")
    # A total that no rule reads, and that is only added to, can be carried on its own.
    carried = kept.total if "roll.total" not in roll.wanted and changes.total.only_adds else 0
    effects = kept.effects if "roll.effects" in roll.wanted else 0
    kept = RolledDice(kept.total - carried, effects, kept.counts if roll.by_face else ())
    return FirstThrow(None if after.passive else after, chooser, changes, kept, again), carried


@stage
def fire_dice_rolled(
    table: Table, situation: Situation, seen: Seen, count: int
) -> tuple[DiceChanges, Situation]:
    outcome, situation = situation.fire(table, DICE_ROLLED, dict((*seen, ("roll.rerolls", 0))))
    rerolls = min(max(0, outcome.value("roll.rerolls", 0)), count)
    total, effects = outcome.adjustment("roll.total"), outcome.adjustment("roll.effects")
    return DiceChanges(rerolls, total, effects), situation


@stage
def last_throw(
    table: Table, roll: DamageRoll, changes: DiceChanges, kept: RolledDice, count: int, purpose: str
) -> tuple[Seen, int]:
    """Throw the dice that are still to come, and add them to those that were kept."""

    def final(sums: tuple[int, ...]) -> tuple[Seen, int]:
        return changes.final(roll, kept.joined(RolledDice(sums[0], sums[1], sums[2:])))

    return table.end_with(table.throw(roll.dice.die, count, purpose), roll.scores(), final)


@remembered
def sorts(die: Die) -> tuple[tuple[int, ...], ...]:
    """The die's different faces, as worth and Effects, from the least."""
    return tuple(sorted(set(face_scores(die))))


@remembered
def _scores_by_sort(die: Die) -> tuple[tuple[int, ...], ...]:
    return tuple((*face, *(int(face == sort) for sort in sorts(die))) for face in face_scores(die))
