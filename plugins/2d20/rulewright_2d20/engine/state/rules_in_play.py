"""Which rules are in play in a world, and under which roles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rulewright.runtime import Analysis, Borne, Entry, Event, InPlay, in_play, remembered
from rulewright.runtime.analysis import ELSEWHERE, Bearers

from ..vocabulary.events import EVENTS
from .parties import Bearing
from .world import NO_RULES, SEATS, SOURCE, World

Roles: TypeAlias = tuple[str, str]

ANALYSIS = Analysis(EVENTS, companions=lambda entry: getattr(entry, "implies", ()))


class Viewpoint(NamedTuple):
    """Who has which role in an event. The first role has `seat`, and the second the other seat."""

    roles: Roles
    seat: int = 0
    local: InPlay = NO_RULES
    """Rules that are in play only from this viewpoint, such as the target's weapon."""
    separate: bool = False
    """Whether the first role is the source of separate damage, and not the party itself."""

    def holder(self, role: str) -> str:
        """The name under which `World.extras` keeps what this role bears."""
        if role == self.roles[0]:
            return SOURCE if self.separate else SEATS[self.seat]
        return SEATS[1 - self.seat]


def rules_in(world: World, view: Viewpoint) -> InPlay:
    first = world.game.standing_rules_only if view.separate else world.parties[view.seat].bearing()
    return _rules(first, world.parties[1 - view.seat].bearing(), world.extras, view)


@remembered
def _rules(first: Bearing, second: Bearing, extras: InPlay, view: Viewpoint) -> InPlay:
    roles = {view.holder(role): role for role in view.roles}

    def seen(borne: Iterable[Borne]) -> list[Borne]:
        return [Borne(roles[holder], entry, own) for holder, entry, own in borne if holder in roles]

    carried = _carried(first, second, view.roles, frozenset(seen(extras.suppressed)))
    return carried.joined(*seen(extras.borne), *view.local.borne)


@remembered
def _carried(first: Bearing, second: Bearing, roles: Roles, suppressed: frozenset[Borne]) -> InPlay:
    sides = zip(roles, (first, second), strict=True)
    return in_play([Borne(role, e, own) for role, side in sides for _, e, own in side], suppressed)


@remembered
def with_grants(
    extras: InPlay, view: Viewpoint, granted: tuple[Borne, ...], suppressed: tuple[Borne, ...]
) -> InPlay:
    """Grants and suppressions stay with their party for the rest of the procedure."""

    def kept(borne: Iterable[Borne]) -> list[Borne]:
        return [each._replace(role=view.holder(each.role)) for each in borne]

    return in_play([*extras.borne, *kept(granted)], [*extras.suppressed, *kept(suppressed)])


@remembered
def with_source(extras: InPlay, qualities: tuple[Entry, ...], seat: int) -> InPlay:
    """For separate damage that comes from this seat. What is suppressed there stays so."""
    borne, suppressed = _parties_only(extras)
    suppressed += [each._replace(role=SOURCE) for each in suppressed if each.role == SEATS[seat]]
    return in_play([*borne, *(Borne(SOURCE, quality) for quality in qualities)], suppressed)


@remembered
def with_earlier_source(extras: InPlay, earlier: InPlay) -> InPlay:
    """Once separate damage is over, nothing is left of its source."""
    borne, suppressed = _parties_only(extras)
    borne += [each for each in earlier.borne if each.role == SOURCE]
    return in_play(borne, [*suppressed, *(b for b in earlier.suppressed if b.role == SOURCE)])


def _parties_only(extras: InPlay) -> tuple[list[Borne], list[Borne]]:
    borne = [each for each in extras.borne if each.role != SOURCE]
    return borne, [each for each in extras.suppressed if each.role != SOURCE]


@remembered
def without_muted(rules: InPlay, muted: frozenset[tuple[Entry, Event]], event: Event) -> InPlay:
    silent = {(rule.kind, rule.label) for rule, during in muted if during is event}
    if not silent:
        return rules
    heard = [b for b in rules.borne if (b.entry.kind, b.entry.label) not in silent]
    return in_play(heard, rules.suppressed)


def possible_bearers(rules: InPlay, world: World, view: Viewpoint) -> Bearers:
    """The rules in play, and all that the engine itself may yet add to them."""
    later = [*world.on_offer, *(entry for party in world.parties for entry in party.later_rules())]
    more: list[tuple[str | None, Entry]] = [(None, entry) for entry in later]
    if view.separate:
        absent = (*world.parties[view.seat].bearing(), *world.extras.borne)
        more += [(ELSEWHERE, each.entry) for each in absent]
    return rules.bearers.union(more) if more else rules.bearers
