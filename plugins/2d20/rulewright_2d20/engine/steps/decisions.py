"""Choices that a person makes with the dice in view, where `spend` and `reroll` name a policy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from rulewright.runtime import Dice, Entry, FrozenMap, InputError, Table
from rulewright.runtime.spelling import did_you_mean, fold

from ..state.situation import Situation
from . import spends
from .additions import Additions
from .best_choices import early_and_late
from .damage import AFTER_DICE
from .damage_dice import Chooser, DamageRoll, DiceChanges, RolledDice, Seen, sorts
from .spends import Offer, Purchase


class SpendDecision(NamedTuple):
    """Answer with how many times to buy each spend, by its entry, id or name."""

    offers: tuple[Offer, ...]
    momentum: int
    """The most that may be spent."""
    from_pool: int
    """How much of that is the group's. It is taken last."""
    damage: int | None = None
    effects: int = 0
    """For an attack, what the damage dice come to before qualities, spends and Soak."""
    planned: Mapping[Entry, int] = FrozenMap()
    """What was chosen before the dice changed, if this is the second time of asking."""


class RerollDecision(NamedTuple):
    """Answer with the indexes of the dice to roll again."""

    dice: tuple[tuple[int, ...], ...]
    """Each damage die's worth and Effects, from the least."""
    most: int


Decide: TypeAlias = Callable[[SpendDecision | RerollDecision], Any]
DECIDE = "(decide)"
"""The key under which a scene adds a `Decide` to the checked inputs. No input has such a name."""


def ask_for_purchase(decide: Decide, decision: SpendDecision) -> Purchase:
    """Nobody is asked if nothing can be afforded."""
    offers = tuple(offer for offer in decision.offers if offer.cost <= decision.momentum)
    answer = decide(decision._replace(offers=offers)) if offers else None
    if not isinstance(answer, Mapping | None):
        raise InputError("spends are chosen as a table", 'such as {"bonus_damage": 2}')
    times: dict[Offer, int] = {}
    for name, count in (answer or {}).items():
        offer = _offer_called(name, offers)
        if type(count) is not int or not 0 <= count <= offer.most - times.get(offer, 0):
            raise InputError(f"{offer.spend} can be bought from 0 to {offer.most} times")
        times[offer] = times.get(offer, 0) + count
    purchase = tuple((offer, times[offer]) for offer in offers if times.get(offer))
    if (price := spends.price(purchase)) > decision.momentum:
        raise InputError(f"those spends cost {price} Momentum, and there is {decision.momentum}")
    return purchase


def _offer_called(name: object, offers: tuple[Offer, ...]) -> Offer:
    wanted = name.label if isinstance(name, Entry) else str(name)
    for offer in sorted(offers, key=lambda offer: offer.spend.label != wanted):
        if fold(wanted) in (fold(offer.spend.label), fold(offer.spend.name)):
            return offer
    names = (offer.spend.name for offer in offers)
    raise InputError(f"`{name}` is not on offer here", did_you_mean(wanted, names))


class AskingChooser(NamedTuple):
    """A `Chooser` that asks once the damage dice are thrown, and again if they then change."""

    decide: Decide
    dice: Dice
    decision: SpendDecision
    early: Purchase = ()
    late: Purchase = ()
    looks_ahead: bool = True
    may_buy_early: bool = True

    def buy_early(
        self, table: Table, situation: Situation, rolled: RolledDice
    ) -> tuple[Situation, Chooser]:
        asked = self.decision._replace(damage=self.dice.flat + rolled.total, effects=rolled.effects)
        purchase = ask_for_purchase(self.decide, asked)
        acting_on_dice, others = early_and_late(situation, asked.offers)
        early = tuple(item for item in purchase if item[0] in acting_on_dice)
        late = tuple(item for item in purchase if item not in early)
        left = asked.momentum - spends.price(early)
        again = asked._replace(
            offers=tuple(offer for offer in others if offer not in dict(early)),
            momentum=left,
            from_pool=min(asked.from_pool, left),
            planned=FrozenMap((offer.spend, times) for offer, times in late),
        )
        spends.announce(table, early)
        situation = spends.buy(situation, early, frozenset(offer.spend for offer in again.offers))
        return situation, self._replace(decision=again, early=early, late=late)

    def set_aside(
        self, situation: Situation, roll: DamageRoll, changes: DiceChanges, rolled: RolledDice
    ) -> tuple[RolledDice, int]:
        shown = [sort for sort, count in enumerate(rolled.counts) for _ in range(count)]
        faces = tuple(sorts(self.dice.die)[sort] for sort in shown)
        picked = _indexes(self.decide(RerollDecision(faces, changes.rerolls)), len(shown))
        if len(picked) > changes.rerolls:
            raise InputError(f"at most {changes.rerolls} of the dice can be rolled again")
        for index in picked:
            rolled = roll.without_one(rolled, shown[index])
        return rolled, len(picked)

    def buy_late(
        self, table: Table, situation: Situation, seen: Seen, damage: int | None
    ) -> tuple[Situation, Additions]:
        late = self.late
        now = self.decision._replace(damage=damage, effects=dict(seen)["roll.effects"])
        if now != self.decision:
            late = ask_for_purchase(self.decide, now)
        spends.announce(table, late)
        spends.report(table, self.early + late)
        return spends.buy_last(situation, late, AFTER_DICE)


def _indexes(answer: object, count: int) -> set[int]:
    picked = list(answer) if isinstance(answer, Iterable) else [] if answer is None else [None]
    valid = {index for index in picked if type(index) is int and 0 <= index < count}
    if len(valid) < len(picked):
        raise InputError(
            f"dice to roll again are a list of different numbers from 0 to {count - 1}"
        )
    return valid
