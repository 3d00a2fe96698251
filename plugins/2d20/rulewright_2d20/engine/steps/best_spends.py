"""The policy `best`: having seen the damage dice, do what gives the most harms on average.

Ties go to more damage on average, and then to less Momentum and fewer rerolled dice. Spends that
act on the dice are chosen before any reroll, and the others after it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias, TypeVar

from rulewright.runtime import (
    Borne,
    Dice,
    Entry,
    Grant,
    Outcome,
    Table,
    Then,
    TooLargeError,
    face_scores,
    limits,
    stage,
    weigh,
)

from ..state.situation import Situation
from ..state.world import pay
from ..vocabulary.entries import Spend
from ..vocabulary.events import DICE_ROLLED
from . import spends
from .damage import EVERY_EVENT, Ended, Ending, Onward, divide, locate, onward
from .damage_dice import (
    FACE_FACTS,
    ROLLING,
    Blow,
    Hand,
    add_up,
    adjusted,
    dice_facts,
    less_one,
    sorts,
    throw_hand,
)
from .soak import strikes_crew
from .spends import Offer, Purchase

_STATES_PER_CHOICE = 4

T = TypeVar("T")
Worth: TypeAlias = tuple[Fraction, Fraction]
"""Mean harms and mean damage."""
_Settled: TypeAlias = tuple[Situation, Hand, Purchase]
"""The dice after any rerolls, and the spends that acted on them."""


@dataclass(frozen=True, eq=False)
class Options:
    """What stays the same while one hit's choices are weighed."""

    dice: Dice
    early: tuple[Offer, ...]
    late: tuple[Offer, ...]
    by_face: bool
    """Whether an effect reads single dice even after the rerolls."""
    reads_rules: bool
    """Whether an effect looks at which rules are in play."""
    ending: Ending


# Equal options are one object, since every state holds them and they are slow to hash.
_options = lru_cache(maxsize=1024)(Options)


def can_add_harm(spend: Spend) -> bool:
    return any(
        handler.role == "attacker"
        and (
            handler.settles
            or set(handler.changes) - {"attack.secondary_targets"}
            or {"deal", "inflict"} & set(handler.verbs)
        )
        for handler in spend.handlers
    )


@lru_cache(maxsize=8192)
def buy(situation: Situation, purchase: Purchase) -> Situation:
    """Put an attack's spends in play. Their price matters only if Momentum is `_minded`."""
    if situation.facts["_minded"]:
        situation = situation.within(pay(situation.world, 0, "momentum", spends.price(purchase)))
    if personal := spends.personal(purchase):
        situation = situation.knowing({"_personal": situation.facts["_personal"] + personal})
    return situation.joined(*spends.borne_by("attacker", purchase))


@stage
def strike_best(
    table: Table,
    situation: Situation,
    dice: Dice,
    offers: tuple[Offer, ...],
    momentum: int,
    ending: Ending,
) -> Onward:
    everything = situation.joined(*(borne for offer in offers for borne in _brought_by(offer)))
    location = locate(table, everything).facts["attack.location"]
    early = tuple(o for o in offers if any(h.event == DICE_ROLLED.name for h in o.spend.handlers))
    late = tuple(offer for offer in offers if offer not in early)
    if not table.tracing:
        _refuse_if_too_large(dice, momentum)
    if _aiming_is_idle(everything, location):
        late = tuple(offer for offer in late if not _only_aims(offer.spend))
    looks = any(path.endswith(".rules") for path in everything.reads(EVERY_EVENT))
    options = _options(dice, early, late, _reads_faces(everything), looks, ending)
    return _located.then(situation.knowing({"attack.location": location}), options, momentum)


def _brought_by(offer: Offer) -> list[Borne]:
    """The spend; or if it only ever grants, its grants, which tell more about what gets read."""
    handlers = offer.spend.handlers
    if any(handler.reads or handler.changes or not handler.settles for handler in handlers):
        return list(spends.borne_by("attacker", ((offer, 1),)))
    yielded = (item for handler in handlers for item in handler.run(*offer.spend.args))
    return [Borne(y.role, entry) for y in yielded if isinstance(y, Grant) for entry in y.entries]


def _refuse_if_too_large(dice: Dice, momentum: int) -> None:
    """Every choice of dice to keep, from every hand, is a state for each amount of Momentum."""
    kinds = len(sorts(dice.die))
    if comb(dice.count + kinds, kinds) * momentum * _STATES_PER_CHOICE > limits.ODDS_STATES:
        raise TooLargeError(
            f"the best use of {momentum} Momentum on {dice.count} damage dice needs more than "
            f"{limits.ODDS_STATES:,} states to find exactly",
            "use fewer dice, or name the spends",
        )


def _aiming_is_idle(situation: Situation, location: Entry | None) -> bool:
    target, aim = situation.world.parties[1], situation.facts["attack.aim"]
    if location is None or strikes_crew(location) or strikes_crew(aim):
        return False
    unread = "attack.location" not in situation.reads(EVERY_EVENT)
    return unread and target.armour_at(location) == target.armour_at(aim)


def _only_aims(spend: Spend) -> bool:
    return all(
        (handler.reads, handler.changes) == (("attack.aim",), ("attack.location",))
        and not (handler.verbs or handler.requests or handler.settles)
        for handler in spend.handlers
        if handler.role == "attacker"
    )


@lru_cache(maxsize=1024)
def _after_dice(situation: Situation, options: Options) -> Situation:
    """Without the rules that acted only on the dice, so that more choices end alike."""
    if options.reads_rules:
        return situation
    return situation.under(situation.rules.only_for(*EVERY_EVENT[1:]))


def _reads_faces(situation: Situation) -> bool:
    entries = [borne.entry for borne in situation.rules.borne]
    if any(situation.rules.listeners(event).settles for event in ROLLING):
        entries += situation.world.game.rulebook.all("quality")
    return any(FACE_FACTS.intersection(h.reads) for entry in entries for h in entry.handlers)


@stage
def _located(table: Table, situation: Situation, options: Options, momentum: int) -> Onward:
    situation, hand, early = _settle_dice(table, situation, options, momentum)
    left = momentum - spends.price(early)
    _, late = _sole(table, _best_late.then(situation, options, hand, left))
    spends.announce(table, late)
    spends.report(table, early + late)
    return _finish.then(buy(situation, late), options, hand)


@stage
def _settle_dice(
    table: Table, situation: Situation, options: Options, momentum: int
) -> _Settled | Then[_Settled]:
    dice = options.dice
    rerolls = "roll.rerolls" in situation.rules.listeners(DICE_ROLLED).changes
    affordable = any(offer.cost <= momentum for offer in options.early)
    hand = throw_hand(
        table, dice.die, dice.count, "damage", rerolls or affordable or options.by_face
    )
    early = _sole(table, _best_early.then(situation, options, hand, momentum)) if affordable else ()
    spends.announce(table, early)
    left = momentum - spends.price(early)
    outcome, situation = buy(situation, early).fire(table, DICE_ROLLED, dice_facts(hand, dice))
    situation = _after_dice(situation, options)
    _, kept, count = _best_reroll(table, situation, options, outcome, hand, left)
    if count:
        table.note(f"Keeps {dice.count - count} of the dice and rolls {count} again")
    reroll = _Reroll(situation, options, outcome, left)
    return _rerolled.then(reroll, _seen(kept, options), count, early)


@stage
def _rerolled(table: Table, reroll: _Reroll, kept: Hand, count: int, early: Purchase) -> _Settled:
    situation, options, outcome, _ = reroll
    again = throw_hand(table, options.dice.die, count, "second damage", options.by_face)
    return situation, adjusted(kept.joined(again), outcome), early


@stage
def _finish(table: Table, situation: Situation, options: Options, hand: Hand) -> Onward:
    rolling, later, rest = divide(situation)
    return onward(rest, _add_up(table, rolling, options.dice, hand, later), options.ending)


_add_up = stage(add_up)


def _seen(hand: Hand, options: Options) -> Hand:
    return hand if options.by_face else Hand(hand.total, hand.effects)


def _sole(table: Table, choice: Then[T]) -> T:
    """The result of a stage that rolls nothing itself, worked out off the record."""
    (result,) = weigh(choice, table).results
    return result


def _mean(weights: Iterable[tuple[Worth, int]], total: int) -> Worth:
    rows = list(weights)
    if len(rows) == 1:
        return rows[0][0]
    harms, damage = (sum(worth[column] * n for worth, n in rows) for column in (0, 1))
    return Fraction(harms) / total, Fraction(damage) / total


@stage
def _best_early(
    table: Table, situation: Situation, options: Options, hand: Hand, momentum: int
) -> Purchase:
    def merit(purchase: Purchase) -> tuple[Worth, int]:
        cost = spends.price(purchase)
        start = _worth_of_early.then(buy(situation, purchase), options, hand, momentum - cost)
        worths, _, total = weigh(start, table)
        return _mean(worths.items(), total), -cost

    return max(spends.every_purchase(options.early, momentum), key=merit)


@stage
def _worth_of_early(
    table: Table, situation: Situation, options: Options, hand: Hand, momentum: int
) -> Worth:
    outcome, situation = situation.fire(table, DICE_ROLLED, dice_facts(hand, options.dice))
    situation = _after_dice(situation, options)
    return _best_reroll(table, situation, options, outcome, hand, momentum)[0]


class _Reroll(NamedTuple):
    """Where a choice of dice to roll again is made. Only the hand differs within one choice."""

    situation: Situation
    options: Options
    outcome: Outcome
    momentum: int


def _best_reroll(
    table: Table, situation: Situation, options: Options, outcome: Outcome, hand: Hand, left: int
) -> tuple[Worth, Hand, int]:
    allowed = min(max(0, outcome.value("roll.rerolls", 0)), options.dice.count)
    reroll = _Reroll(situation, options, outcome, left)
    return _sole(table, _best_kept.then(reroll, hand, 0, allowed))


@stage
def _best_kept(
    table: Table, reroll: _Reroll, kept: Hand, count: int, allowed: int
) -> tuple[Worth, Hand, int]:
    """The best of rolling `count` dice again, or of picking up one more of any sort."""
    seen = _seen(kept, reroll.options)
    choices = [(_sole(table, _worth_of_rolling.then(reroll, seen, count)), kept, count)]
    if count < allowed:
        for sort, shown in enumerate(kept.counts):
            if shown:
                fewer = less_one(kept, reroll.options.dice.die, sort)
                choices.append(_sole(table, _best_kept.then(reroll, fewer, count + 1, allowed)))
    return max(choices, key=lambda choice: (choice[0], -choice[2]))


@stage
def _worth_of_rolling(table: Table, reroll: _Reroll, kept: Hand, count: int) -> Worth:
    situation, options, outcome, momentum = reroll
    if not count:
        final = _best_late.then(situation, options, adjusted(kept, outcome), momentum)
        return _sole(table, final)[0]
    die = options.dice.die
    worths = []
    for face, ways in Counter(face_scores(die)).items():
        shown = Hand(face[0], face[1], tuple(int(face == sort) for sort in sorts(die)))
        onwards = _worth_of_rolling.then(reroll, kept.joined(shown), count - 1)
        worths.append((_sole(table, onwards), ways))
    return _mean(worths, len(die.faces))


@stage
def _best_late(
    table: Table, situation: Situation, options: Options, hand: Hand, momentum: int
) -> tuple[Worth, Purchase]:
    """The best purchase that costs exactly `momentum`, unless a cheaper one is as good."""
    choices = []
    if momentum:
        choices.append(_sole(table, _best_late.then(situation, options, hand, momentum - 1)))
    for rolling, later, rest, purchase in _costing(situation, options.late, momentum):
        blows, _, total = weigh(_add_up.then(rolling, options.dice, hand, later), table)
        worths = [(_worth(table, rest, blow, options.ending), n) for blow, n in blows.items()]
        choices.append((_mean(worths, total), purchase))
    return max(choices, key=lambda choice: choice[0])


@lru_cache(maxsize=1024)
def _costing(
    situation: Situation, offers: tuple[Offer, ...], momentum: int
) -> list[tuple[Situation, frozenset[str] | None, Situation, Purchase]]:
    purchases = spends.every_purchase(offers, momentum)
    exact = (purchase for purchase in purchases if spends.price(purchase) == momentum)
    return [(*divide(buy(situation, purchase)), purchase) for purchase in exact]


def _worth(table: Table, rest: Situation, blow: Blow, ending: Ending) -> Worth:
    return _sole(table, _worth_of.then(onward(rest, blow, ending)))


@stage
def _worth_of(table: Table, remainder: Then[Ended]) -> Worth:
    weighed = weigh(remainder, table)
    return weighed.mean("harms"), weighed.mean("damage")
