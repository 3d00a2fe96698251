"""The ways in which damage dice can be kept and picked up, which all searches of a roll share."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from .damage_dice import DamageRoll, RolledDice


class Hands(dict[tuple[RolledDice, int], "Hand"]):
    """Each hand of one roll, by the dice that are kept and the number that are picked up."""

    def __init__(self, roll: DamageRoll) -> None:
        self.roll = roll
        self.faces = Counter(RolledDice(row[0], row[1], row[2:]) for row in roll.scores())

    def __missing__(self, key: tuple[RolledDice, int]) -> Hand:
        return self.setdefault(key, Hand(self, *key))


class Hand:
    """Some dice that are kept, and a number that are still to be rolled. Get one from `Hands`."""

    def __init__(self, hands: Hands, kept: RolledDice, again: int) -> None:
        self._hands, self.kept, self.again = hands, kept, again

    @cached_property
    def picking_up(self) -> list[Hand]:
        """The hands with one more die picked up, of each sort that is kept."""
        hands, sorts = self._hands, [sort for sort, shown in enumerate(self.kept.counts) if shown]
        return [hands[hands.roll.without_one(self.kept, sort), self.again + 1] for sort in sorts]

    @cached_property
    def as_read(self) -> Hand:
        """This hand, without what no rule reads."""
        (total, effects, counts), roll = self.kept, self._hands.roll
        effects = effects if "roll.effects" in roll.wanted else 0
        return self._hands[RolledDice(total, effects, counts if roll.by_face else ()), self.again]

    @cached_property
    def rolling(self) -> list[tuple[Hand, int]]:
        """The hands that rolling one die can give, each with its number of faces."""
        hands = self._hands
        return [
            (hands[self.kept.joined(face), self.again - 1], n) for face, n in hands.faces.items()
        ]
