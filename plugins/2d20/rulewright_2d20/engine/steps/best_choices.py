"""The policy `best`: having seen the damage dice, do what gives the most harms on average.

Ties go to more damage on average, and then to less Momentum and fewer rerolled dice. Spends that
act on the dice are chosen before any reroll, and the others after it. What a choice is worth comes
from the same stages that then play it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rulewright.runtime import Dice, Table, optimising, remembered, weigh
from rulewright.runtime.expectation import Worth, WorthByNumber, compare, mean, worth_before
from rulewright.runtime.work import RESULTS, SUMS_PER_STATE, current_work, with_work

from ..state.situation import Situation
from ..vocabulary.events import DAMAGE_ROLLED, DICE_ROLLED
from . import spends
from .additions import Additions
from .damage import AFTER_DICE, DAMAGE_EVENTS, ENGINE_FACTS, Strike, add_up
from .damage_dice import (
    Chooser,
    DamageRoll,
    DiceChanges,
    RolledDice,
    Seen,
    fire_dice_rolled,
    roll_for,
)
from .hands import Hand, Hands
from .spends import Offer, Purchase

T = TypeVar("T")

_MAXIMISED = ("harms", "damage")
_SUMS_PER_PURCHASE = 500
"""About what it takes to put a purchase in play."""


@dataclass(frozen=True, eq=False)
class _Options:
    """What stays the same while one hit's choices are made."""

    strike: Strike
    dice: Dice
    early: tuple[Offer, ...]
    late: tuple[Offer, ...]
    bought: Purchase = ()
    """What was bought early."""


# Equal options are one object, since every state holds them and they are slow to hash.
_options = remembered(_Options)


def best_chooser(
    situation: Situation, strike: Strike, dice: Dice, offers: tuple[Offer, ...], momentum: int
) -> Chooser:
    """The situation's world must list the offers' spends as `on_offer`."""
    return _Best(_options(strike, dice, *early_and_late(situation, offers)), momentum)


def early_and_late(
    situation: Situation, offers: tuple[Offer, ...]
) -> tuple[tuple[Offer, ...], tuple[Offer, ...]]:
    """The offers that may act on the dice, and those that can still be bought after a reroll."""
    rolling = situation.forecast((DICE_ROLLED,))
    all_matter = spends.may_notice_momentum(rolling)
    early = tuple(offer for offer in offers if all_matter or rolling.notices(offer.spend))
    late = tuple(o for o in offers if all(h.event != DICE_ROLLED.name for h in o.spend.handlers))
    return early, late


class _Best(NamedTuple):
    options: _Options
    momentum: int
    looks_ahead: bool = True

    @property
    def may_buy_early(self) -> bool:
        return any(offer.cost <= self.momentum for offer in self.options.early)

    def buy_early(
        self, table: Table, situation: Situation, rolled: RolledDice
    ) -> tuple[Situation, Chooser]:
        choice = with_work(lambda _: _kept(_EarlyChoices, self, situation).best(rolled))
        spends.announce(table, choice.chooser.options.bought)
        return choice.situation, choice.chooser

    def set_aside(
        self, situation: Situation, roll: DamageRoll, changes: DiceChanges, rolled: RolledDice
    ) -> tuple[RolledDice, int]:
        return with_work(lambda _: _rerolls(self, situation, changes).best(rolled))[1:]

    def buy_late(
        self, table: Table, situation: Situation, seen: Seen, damage: int | None
    ) -> tuple[Situation, Additions]:
        assert damage is not None
        options, momentum = self.options, self.momentum
        _, late = with_work(lambda _: _late(options, situation, seen).best(damage, momentum))
        spends.announce(table, late)
        spends.report(table, options.bought + late)
        return spends.buy_last(situation, late, AFTER_DICE)


def _kept(search: Callable[..., T], *arguments: Any) -> T:
    """Searches are remembered with the stages, since they count as the same work."""
    key = (search, arguments)
    known: T | None = RESULTS.get(key)
    if known is None:
        known = RESULTS[key] = search(*arguments)
    return known


@remembered
def _for_search(situation: Situation, after_dice: bool) -> Situation:
    """A roll is never optimised, but its search is."""
    if optimising() and not situation.optimising:
        situation = situation.with_world(situation.world._replace(optimising=True))
        situation = spends.dropping_momentum(situation, DAMAGE_EVENTS)
    return situation.narrowed_to(AFTER_DICE, ENGINE_FACTS) if after_dice else situation


class _EarlyChoice(NamedTuple):
    situation: Situation
    chooser: _Best
    searched: Situation
    """The situation as the search sees it."""
    rerolls: dict[Seen, tuple[list[tuple[_Rerolls, int]], int]]
    """For each throw, how `dice_rolled` can turn out, with weights and their total."""


class _EarlyChoices:
    """The spends to buy before `dice_rolled`, for each way the dice can fall."""

    def __init__(self, chooser: _Best, situation: Situation) -> None:
        options, searched = chooser.options, _for_search(situation, False)
        self._roll = roll_for(searched, options.dice, (DICE_ROLLED,))
        self._choices = []
        purchases = spends.every_purchase(options.early, chooser.momentum)
        for purchase in sorted(purchases, key=spends.price):
            late = tuple(offer for offer in options.late if offer not in dict(purchase))
            left = _options(options.strike, options.dice, (), late, purchase)
            on_offer = frozenset(offer.spend for offer in late)
            choice = _EarlyChoice(
                spends.buy(situation, purchase, on_offer),
                _Best(left, chooser.momentum - spends.price(purchase)),
                spends.buy(searched, purchase, on_offer),
                {},
            )
            self._choices.append(choice)

    def best(self, rolled: RolledDice) -> _EarlyChoice:
        best, *others = self._choices
        if others:
            seen = self._roll.facts(rolled)
            most = self._worth(best, seen, rolled)
            for choice in others:
                if compare(worth := self._worth(choice, seen, rolled), most) > 0:
                    best, most = choice, worth
        return best

    def _worth(self, choice: _EarlyChoice, seen: Seen, rolled: RolledDice) -> Worth:
        if seen not in choice.rerolls:
            fired = weigh(fire_dice_rolled.then(choice.searched, seen, self._roll.dice.count))
            ways = [
                (_rerolls(choice.chooser, after, changes), weight)
                for (changes, after), weight in fired.results.items()
            ]
            choice.rerolls[seen] = ways, fired.total
        ways, total = choice.rerolls[seen]
        if total == 1:
            return ways[0][0].best(rolled)[0]
        return mean([(rerolls.best(rolled)[0], weight) for rerolls, weight in ways], total)


def _rerolls(chooser: _Best, situation: Situation, changes: DiceChanges) -> _Rerolls:
    return _kept(_Rerolls, chooser, _for_search(situation, True), changes)


class _Rerolls:
    """The dice to roll again, for each way the dice can fall."""

    def __init__(self, chooser: _Best, situation: Situation, changes: DiceChanges) -> None:
        self._options, self._momentum, _ = chooser
        self._situation, self._changes = situation, changes
        self._roll = roll_for(situation, self._options.dice, AFTER_DICE)
        self._hands = _kept(Hands, self._roll)
        self._best: dict[Hand, tuple[Worth, RolledDice, int]] = {}
        self._worths: dict[Hand, Worth] = {}
        self._late: dict[Seen, _LateChoices] = {}

    def best(self, rolled: RolledDice) -> tuple[Worth, RolledDice, int]:
        """The worth of the best choice, the dice that it keeps, and how many it rolls again."""
        hand = self._hands[rolled, 0]
        return self._best.get(hand) or self._best_from(hand)

    def _best_from(self, hand: Hand) -> tuple[Worth, RolledDice, int]:
        """The best of rolling the dice that are picked up, or of picking up one more."""
        best = self._worths.get(hand.as_read) or self._worth(hand.as_read), hand.kept, hand.again
        for fewer in hand.picking_up if hand.again < self._changes.rerolls else ():
            other = self._best.get(fewer) or self._best_from(fewer)
            if (compare(other[0], best[0]) or best[2] - other[2]) > 0:
                best = other
        self._best[hand] = best
        current_work().spend(12)
        return best

    def _worth(self, hand: Hand) -> Worth:
        if hand.again:
            known = self._worths
            worths = [(known.get(after) or self._worth(after), n) for after, n in hand.rolling]
            worth = mean(worths, len(self._roll.dice.die.faces))
        else:
            seen, damage = self._changes.final(self._roll, hand.kept)
            if (late := self._late.get(seen)) is None:
                arguments = self._options.strike, self._options.late, self._situation, seen
                late = self._late[seen] = _kept(_LateChoices, *arguments)
            worth = late.best(damage, self._momentum)[0]
        self._worths[hand] = worth
        current_work().spend(12)
        return worth


@remembered
def _late_arguments(options: _Options, situation: Situation, seen: Seen) -> tuple[Any, ...]:
    searched = _for_search(situation, True)
    wanted = roll_for(searched, options.dice, AFTER_DICE).wanted
    return options.strike, options.late, searched, tuple(f for f in seen if f[0] in wanted)


def _late(options: _Options, situation: Situation, seen: Seen) -> _LateChoices:
    return _kept(_LateChoices, *_late_arguments(options, situation, seen))


class _LateChoices:
    """The spends to buy once the dice are final, for each amount of damage and of Momentum."""

    def __init__(
        self, strike: Strike, offers: tuple[Offer, ...], situation: Situation, seen: Seen
    ) -> None:
        self._strike, self._offers, self._situation, self._seen = strike, offers, situation, seen
        self._reads_damage = situation.needs((DAMAGE_ROLLED,), "attack.damage")
        self._tables: dict[tuple[int, int | None], list[tuple[WorthByNumber, Purchase]]] = {}
        self._best: dict[tuple[int, int], tuple[Worth, Purchase]] = {}

    def best(self, damage: int, momentum: int) -> tuple[Worth, Purchase]:
        """The best purchase that costs exactly `momentum`, unless a cheaper one is as good."""
        best = self._best.get((damage, momentum))
        if best is None:
            best = self.best(damage, momentum - 1) if momentum else None
            tables = self._costing(momentum, damage if self._reads_damage else None)
            for table, purchase in tables:
                worth = table[damage]
                if best is None or compare(worth, best[0]) > 0:
                    best = worth, purchase
            assert best is not None
            self._best[damage, momentum] = best
            current_work().spend(4 + 2 * len(tables))
        return best

    def _costing(self, price: int, damage: int | None) -> list[tuple[WorthByNumber, Purchase]]:
        known = self._tables.get((price, damage))
        if known is None:
            known = []
            for after, added, purchase in _kept(_purchases, self._situation, self._offers, price):
                rest = add_up(after, self._strike, added, self._seen, damage)
                known.append((worth_before(rest, _MAXIMISED), purchase))
            current_work().spend(SUMS_PER_STATE * len(known))
            # Only a whole list is kept, since a question can be cancelled at any moment.
            self._tables[price, damage] = known
        return known


def _purchases(
    situation: Situation, offers: tuple[Offer, ...], price: int
) -> list[tuple[Situation, Additions, Purchase]]:
    found = []
    for purchase in spends.every_purchase(offers, price):
        current_work().spend(4)
        if spends.price(purchase) == price:
            current_work().spend(_SUMS_PER_PURCHASE)
            found.append((*spends.buy_last(situation, purchase, AFTER_DICE), purchase))
    return found
