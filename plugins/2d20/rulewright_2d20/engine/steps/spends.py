"""What Momentum can buy, and buying it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rulewright.runtime import (
    Borne,
    Entry,
    Forecast,
    InputError,
    Table,
    limits,
    remembered,
    same_entry,
    stage,
)
from rulewright.runtime.spelling import listing

from ..state.silent_table import SILENT
from ..state.situation import Events, Situation, situation_in
from ..state.world import SEATS, World, pay
from ..vocabulary.entries import DamageType, Spend
from ..vocabulary.events import COMBAT, MOMENTUM_SPENT, PERSONAL, SPEND_OFFERED
from .additions import NO_ADDITIONS, Additions, fixed_additions
from .damage import ENGINE_FACTS

_PERSONAL_EVENTS = {MOMENTUM_SPENT.name, SPEND_OFFERED.name}
_MOMENTUM_LEFT = frozenset(f"{owner}.momentum" for owner in (*COMBAT, *PERSONAL, "pools"))


class Offer(NamedTuple):
    spend: Spend
    cost: int
    most: int


Purchase: TypeAlias = tuple[tuple[Offer, int], ...]
"""Each offer that is taken up, and how many times."""


@stage
def wanted_offers(
    table: Table, situation: Situation, spends: tuple[Spend, ...], type: DamageType | None
) -> tuple[Offer, ...]:
    """The prices of the spends that a caller named. `type` is None outside an attack."""
    offers = []
    for spend in dict.fromkeys(spends):
        if type is None and needs_an_attack(spend):
            raise InputError(f"{spend} can be bought only for an attack")
        if not _has_what_it_needs(situation, spend):
            raise InputError(f"{spend} needs {listing(entry.name for entry in spend.needs)}")
        offer = offer_of(table, situation, spend, type)
        if offer is None:
            raise InputError(f"{spend} cannot be bought here", " ".join(spend.text.split()) or None)
        offers.append(offer)
    return tuple(offers)


def needs_an_attack(spend: Spend) -> bool:
    return any(handler.event not in _PERSONAL_EVENTS for handler in spend.handlers)


def every_offer(table: Table, situation: Situation, type: DamageType | None) -> tuple[Offer, ...]:
    """All to choose from. A spend with a rating is left out, since nobody has said which."""
    every = situation.world.game.rulebook.all("spend")
    spends = (s for s in every if not (s.parameters or (type is None and needs_an_attack(s))))
    return tuple(offer for spend in spends if (offer := offer_of(table, situation, spend, type)))


def offers_to_choose_from(situation: Situation, type: DamageType | None) -> tuple[Offer, ...]:
    """A person is shown the prices, so the trace need not explain each."""
    return every_offer(SILENT, situation, type)


def offer_of(
    table: Table, situation: Situation, spend: Spend, type: DamageType | None
) -> Offer | None:
    if not _has_what_it_needs(situation, spend):
        return None
    most = (spend.most or limits.REPETITIONS) if spend.repeatable else 1
    facts = {
        "offer.spend": spend,
        "offer.damage_type": type,
        "offer.cost": spend.cost,
        "offer.most": most,
        "offer.available": True,
    }
    outcome, _ = situation.joined(Borne("actor", spend)).fire(table, SPEND_OFFERED, facts)
    cost = max(0, outcome.value("offer.cost", spend.cost))
    # Something that is free and has no limit of its own would be bought without end.
    most = outcome.value("offer.most", most if cost or spend.most else 1)
    return Offer(spend, cost, most) if outcome.value("offer.available", True) and most > 0 else None


def _has_what_it_needs(situation: Situation, spend: Spend) -> bool:
    borne = [each.entry for each in situation.rules.borne if each.role == "actor"]
    return not spend.needs or any(same_entry(a, b) for a in spend.needs for b in borne)


def in_order(offers: Iterable[Offer], momentum: int) -> Purchase:
    """Each in turn, as often as is allowed and affordable."""
    purchase = []
    for offer in offers:
        if times := _affordable(offer, momentum):
            purchase.append((offer, times))
            momentum -= times * offer.cost
    return tuple(purchase)


def every_purchase(offers: tuple[Offer, ...], momentum: int) -> Iterator[Purchase]:
    if not offers:
        yield ()
        return
    offer = offers[0]
    for times in range(_affordable(offer, momentum) + 1):
        for rest in every_purchase(offers[1:], momentum - times * offer.cost):
            yield ((offer, times), *rest) if times else rest


def _affordable(offer: Offer, momentum: int) -> int:
    return min(offer.most, momentum // offer.cost) if offer.cost else offer.most


def price(purchase: Purchase) -> int:
    return sum(offer.cost * times for offer, times in purchase)


def borne_by(role: str, purchase: Purchase) -> tuple[Borne, ...]:
    return tuple(
        Borne(role, offer.spend, (("spent", offer.cost * times), ("bought", times)))
        for offer, times in purchase
    )


def announce(table: Table, purchase: Purchase) -> None:
    if table.tracing:
        for offer, times in purchase:
            spend = offer.spend
            words = f"bought {'once' if times == 1 else f'{times} times'}"
            words += f" for {offer.cost * times} Momentum"
            if spend.automation != "automated":
                words += f"; {spend.automation}. {' '.join(spend.at_table.split())}"
            table.note(words.strip(), spend)


def report(table: Table, purchase: Purchase) -> None:
    if purchase:
        table.report("spent", price(purchase))
        table.report("spends", tuple(offer.spend for offer, n in purchase for _ in range(n)))


@remembered
def buy(
    situation: Situation, purchase: Purchase, on_offer: frozenset[Entry] = frozenset()
) -> Situation:
    """Pay for an attack's spends and put them in play. `on_offer` may still be bought later."""
    return situation.with_world(bought(situation.world, purchase)._replace(on_offer=on_offer))


@remembered
def buy_last(
    situation: Situation, purchase: Purchase, events: Events
) -> tuple[Situation, Additions]:
    """`buy`, before these last events. For odds, fixed additions are kept out of play."""
    if not situation.optimising:
        return buy(situation, purchase), NO_ADDITIONS
    forecast = situation.forecast(events)
    # A grant could add to the spend, and a suppression could take it out of play.
    is_final = "grant" not in forecast.verbs and not situation.rules.suppressed
    rest, damage, ignored = [], 0, 0
    for item, borne in zip(purchase, borne_by(COMBAT[0], purchase), strict=True):
        added = fixed_additions(borne) if is_final and not forecast.looks_for(borne.entry) else None
        if added is None:
            rest.append(item)
        else:
            damage, ignored = damage + added.damage, ignored + added.soak_ignored
    unpaid = price(purchase) - price(tuple(rest)) if situation.world.tracks_momentum else 0
    after = _buy_rest(situation, tuple(rest), unpaid, bool(purchase), events)
    return after, Additions(damage, ignored) or NO_ADDITIONS


@remembered
def _buy_rest(
    situation: Situation, purchase: Purchase, unpaid: int, has_bought: bool, events: Events
) -> Situation:
    world = paid(bought(situation.world, purchase), unpaid)
    world = world._replace(on_offer=frozenset(), has_bought=world.has_bought or has_bought)
    return situation.with_world(world).narrowed_to(events, ENGINE_FACTS)


def bought(world: World, purchase: Purchase) -> World:
    if not purchase:
        return world
    extras = world.extras.joined(*borne_by(SEATS[0], purchase))
    return paid(world, price(purchase))._replace(extras=extras, has_bought=True)


def still_in_pool(world: World, wanted: int) -> int:
    """How much of `from_pool` is left to take, since a rule may have paid from the pool."""
    return wanted if world.momentum is None else min(wanted, world.momentum)


def paid(world: World, momentum: int) -> World:
    return pay(world, 0, "momentum", momentum) if world.tracks_momentum else world


def take_effect(table: Table, world: World) -> World:
    """Fire `momentum_spent`, if anything was bought."""
    if not world.has_bought:
        return world
    return situation_in(world, PERSONAL).fire(table, MOMENTUM_SPENT)[1].world


def may_notice_momentum(forecast: Forecast) -> bool:
    """Whether some effect could tell how much Momentum is left."""
    return ("pay", "momentum") in forecast.words or bool(forecast.reads_anywhere & _MOMENTUM_LEFT)


def dropping_momentum(situation: Situation, events: Events) -> Situation:
    """For odds, unspent Momentum is dropped if nothing in these last events can notice it."""
    if not situation.optimising or may_notice_momentum(situation.forecast(events)):
        return situation
    world = situation.world._replace(tracks_momentum=False)
    return situation.with_world(world.with_party(0, world.parties[0]._replace(momentum=0)))
