"""Which spends could make a hit more harmful, so that `spend=best` can leave out the others.

A spend is left out only if the analysis shows that it cannot matter.
"""

from __future__ import annotations

from rulewright.runtime import Entry, Forecast, remembered
from rulewright.runtime.analysis import Bearers

from ..state.rules_in_play import ANALYSIS, possible_bearers
from ..state.situation import Situation
from ..vocabulary.events import ATTACK_ENDED, MOMENTUM_SPENT
from .damage import DAMAGE_EVENTS
from .spends import Offer, may_notice_momentum

_LAST_EVENTS = (MOMENTUM_SPENT, ATTACK_ENDED)
_HARMING_VERBS = frozenset({"deal", "inflict"})
_HARMLESS_CHANGES = frozenset({"attack.secondary_targets"})
_POOLS = frozenset({"heat", "momentum", "infinity_points"})
# For each verb that changes nothing that the engine itself reads during a hit: the facts about a
# party or a pool that it changes. What a verb brings or sets off is checked separately.
_CHANGED_BY: dict[str, frozenset[str]] = {
    **dict.fromkeys(("apply", "test", "roll", "choose", "forbid"), frozenset()),
    **dict.fromkeys(("pay", "gain"), _POOLS),
    **dict.fromkeys(("mark", "clear"), frozenset({"counters"})),
}


@remembered
def may_add_harm(situation: Situation, offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    world = situation.world._replace(on_offer=frozenset(offer.spend for offer in offers))
    bearers = possible_bearers(situation.rules, world, situation.view)
    everything = ANALYSIS.forecast(bearers, DAMAGE_EVENTS)
    if everything.brought is None or may_notice_momentum(everything):
        return offers
    anyone = frozenset((None, entry) for entry in (*everything.brought, *(e for _, e in bearers)))
    events = DAMAGE_EVENTS[: -len(_LAST_EVENTS)]
    if ANALYSIS.forecast(anyone, _LAST_EVENTS).verbs & _HARMING_VERBS:
        # Any purchase at all sets off `momentum_spent`.
        return offers
    return tuple(
        offer
        for offer in offers
        if _matters(
            offer.spend,
            ANALYSIS.forecast(frozenset({("attacker", offer.spend)}), events),
            everything,
            anyone,
        )
    )


def _matters(spend: Entry, own: Forecast, everything: Forecast, anyone: Bearers) -> bool:
    """`own` is what the spend does by itself, up to the last harm."""
    caused = ANALYSIS.forecast(anyone, own.further_events)
    if own.changes - _HARMLESS_CHANGES or own.brought is None or caused.brought is None:
        return True
    if everything.looks_for(spend) or any(map(everything.notices, own.brought | caused.brought)):
        return True
    # It may also hear the damage, tests and conditions that other rules bring about.
    further = {event.name for event in everything.further_events}
    heard = (h for h in spend.handlers if h.event in further)
    if everything.verbs & _HARMING_VERBS and any(h.role != "attacker" for h in heard):
        return True
    read = {path.partition(".")[2] for path in everything.reads_anywhere if _is_about_state(path)}
    return any(v not in _CHANGED_BY or _CHANGED_BY[v] & read for v in own.verbs | caused.verbs)


def _is_about_state(path: str) -> bool:
    return path.startswith(("attacker.", "target.", "actor.", "rival.", "pools."))
