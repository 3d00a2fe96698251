"""Which spends could make a hit more harmful, so that `spend=best` can leave out the others.

A spend is left out only if the analysis shows that it cannot matter.
"""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.runtime import Entry, Event, Forecast, remembered
from rulewright.runtime.analysis import Bearers

from ..state.rules_in_play import ANALYSIS, possible_bearers
from ..state.situation import Situation
from ..vocabulary.events import ATTACK_ENDED, COMBAT, MOMENTUM_SPENT, PERSONAL
from .damage import DAMAGE_EVENTS
from .spends import Offer, may_notice_momentum

_HARMING_VERBS = frozenset({"deal", "inflict"})
_HARMLESS_CHANGES = frozenset({"attack.secondary_targets"})
# The verbs that change nothing that the engine itself reads during a hit, each with the facts about
# a party or a pool that it changes. The conditions that they add or remove are checked separately.
_CHANGED_BY: dict[str, frozenset[str]] = {
    **dict.fromkeys(("apply", "extend", "remove", "test", "roll", "choose", "forbid"), frozenset()),
    **dict.fromkeys(("pay", "gain"), frozenset({"heat", "momentum", "infinity_points"})),
    **dict.fromkeys(("mark", "clear"), frozenset({"counters"})),
}
_OWNERS = (*COMBAT, *PERSONAL, "pools")


@remembered
def may_add_harm(situation: Situation, offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    spends = [offer.spend for offer in offers]
    bearers = possible_bearers(situation.rules, situation.world, situation.view)
    everything = ANALYSIS.forecast(bearers | _in_any_role(spends), DAMAGE_EVENTS)
    if everything.brought is None or may_notice_momentum(everything):
        return offers
    anyone = _in_any_role((*spends, *everything.brought, *(entry for _, entry in bearers)))
    # Any purchase at all fires `momentum_spent`.
    if ANALYSIS.forecast(anyone, (MOMENTUM_SPENT, ATTACK_ENDED)).verbs & _HARMING_VERBS:
        return offers
    useful: list[Entry] = []
    while more := [s for s in spends if s not in useful and _matters(s, bearers, anyone)]:
        useful += more
        bearers |= _in_any_role(more)
    return tuple(offer for offer in offers if offer.spend in useful)


def _matters(spend: Entry, bearers: Bearers, anyone: Bearers) -> bool:
    """`bearers` holds the rules and spends that are known to matter, and `anyone` all that may."""
    own = ANALYSIS.forecast(frozenset({(COMBAT[0], spend)}), DAMAGE_EVENTS)
    others = ANALYSIS.forecast(bearers, DAMAGE_EVENTS)
    caused = ANALYSIS.forecast(anyone, own.further_events)
    if own.changes - _HARMLESS_CHANGES or others.looks_for(spend):
        return True
    further = {event.name for event in others.further_events}
    if any(each.event in further and each.role != COMBAT[0] for each in spend.handlers):
        return True
    verbs = own.verbs | caused.verbs
    if own.brought is None or caused.brought is None or others.brought is None:
        return True
    if not verbs or not verbs <= _CHANGED_BY.keys():
        return bool(verbs)
    brought = own.brought | caused.brought
    present = bearers | _in_any_role(others.brought | brought)
    later = ANALYSIS.forecast(present, _events_after(own, present))
    if not (later.verbs & _HARMING_VERBS or any(not p.startswith("test.") for p in later.changes)):
        return False
    paths = (path.partition(".") for path in later.reads_anywhere)
    read = {name for owner, _, name in paths if owner in _OWNERS}
    return any(map(later.notices, brought)) or any(_CHANGED_BY[verb] & read for verb in verbs)


def _events_after(own: Forecast, bearers: Bearers) -> tuple[Event, ...]:
    """All that may be fired once a spend has first acted."""
    first = min(i for i, event in enumerate(DAMAGE_EVENTS) if event in own.events_heard)
    further = ANALYSIS.forecast(bearers, DAMAGE_EVENTS[first:]).further_events
    return (*DAMAGE_EVENTS[first + 1 :], *further)


def _in_any_role(entries: Iterable[Entry]) -> Bearers:
    return frozenset((None, entry) for entry in entries)
