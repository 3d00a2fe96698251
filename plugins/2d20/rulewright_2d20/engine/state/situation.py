"""A world with its rules in play, which is what events are fired in.

Situations are interned, so they are cheap as stage arguments. `part` and `rest` forget whatever
the coming events cannot see, which is what lets different questions share their stages.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from rulewright.runtime import Ask, Borne, Entry, Event, InPlay, Outcome, Table, in_play

from .game import reads_by_event
from .parties import PARTY_FACTS, Bearing
from .silent_table import UNHEARD
from .world import World

Roles: TypeAlias = tuple[str, str]
Facts: TypeAlias = Mapping[str, Any]
Events: TypeAlias = tuple[Event, ...]

_NO_FACTS: Facts = {}
_NOTHING = Outcome(in_play(()), ())
_interned: WeakValueDictionary[object, Situation] = WeakValueDictionary()


class Situation:
    """Make one with `situation_in`. The first role has `seat`, and the second the other seat."""

    __slots__ = ("__weakref__", "_narrowed", "_world", "facts", "roles", "rules", "seat")

    def __init__(
        self, rules: InPlay, facts: Facts, world: World | None, roles: Roles, seat: int
    ) -> None:
        self.rules = rules
        self.facts = facts
        self.roles = roles
        self.seat = seat
        self._world = world
        self._narrowed: dict[object, Any] = {}

    @property
    def world(self) -> World:
        assert self._world is not None, "only events that cannot act are fired without a world"
        return self._world

    @property
    def passive(self) -> bool:
        """Whether this is a `part` that was cut off from its world."""
        return self._world is None

    def fire(
        self, table: Table, event: Event, more: Facts = _NO_FACTS
    ) -> tuple[Outcome, Situation]:
        """Run an event's effects and carry out their verbs. `more` adds to the standing facts."""
        world, rules = self._world, self.rules
        if world is not None and world.muted:
            rules = _unmuted(rules, world.muted, event)
        listeners = rules.listeners(event)
        if not listeners.handlers:
            return _NOTHING, self
        facts = _Lookup(self, more)
        if world is None or not (listeners.verbs or listeners.asks or listeners.settles):
            return listeners.fire(table, facts), self
        hearing = _Hearing(world, self, event)
        outcome = listeners.fire(table, facts, hearing.answer)
        hearing.carry_out(table, outcome)
        after = self.under(outcome.in_play) if listeners.settles else self
        return outcome, after.within(hearing.world)

    def foresee(self, event: Event, more: Facts) -> Outcome:
        """The changes that an event would make, with no trace and no verbs carried out."""
        return self.rules.fire(UNHEARD, event, _Lookup(self, more))

    def knowing(self, facts: Facts | Iterable[tuple[str, Any]]) -> Situation:
        known = {**self.facts, **dict(facts)}
        return _intern(self.rules, known, self._world, self.roles, self.seat)

    def under(self, rules: InPlay) -> Situation:
        if rules is self.rules:
            return self
        return _intern(rules, self.facts, self._world, self.roles, self.seat)

    def joined(self, *more: Borne) -> Situation:
        return self.under(self.rules.joined(*more)) if more else self

    def within(self, world: World | None, *, shared: bool = True) -> Situation:
        """The same moment in a changed world, with whatever the parties have gained or lost.

        One that will not be a stage's argument or result need not be `shared`, which is quicker.
        """
        before = self._world
        if before is None or world is None or world is before:
            return self
        rules = self.rules
        for role, seat in zip(self.roles, (self.seat, 1 - self.seat), strict=True):
            if not world.parties[seat].bears_as(before.parties[seat]):
                old, new = before.parties[seat].bearing(), world.parties[seat].bearing()
                rules = _exchanged(rules, role, old - new, new - old) if old != new else rules
        return (_intern if shared else Situation)(rules, self.facts, world, self.roles, self.seat)

    def recast(self, roles: Roles) -> Situation:
        """The same rules, grants included, for events that call the parties by other names."""
        rules = _recast(self.rules, self.roles, roles)
        return _intern(rules, _NO_FACTS, self._world, roles, self.seat)

    def reads(self, events: Events) -> frozenset[str]:
        """Every fact that these events might read, even through a condition or leader to come."""
        known: frozenset[str] | None = self._narrowed.get(("reads", events))
        if known is None:
            leaders = [party.leader for party in self.world.parties if party.leader]
            latent = [self.world.game.condition_reads]
            latent += [reads_by_event(b.entry for b in leader.bearing()) for leader in leaders]
            known = self._narrowed["reads", events] = frozenset().union(
                *(self.rules.listeners(event).reads for event in events),
                *(reads.get(event.name, ()) for reads in latent for event in events),
            )
        return known

    def acts(self, events: Events) -> bool:
        """Whether these events might change the world or the rules in play."""
        heard = [self.rules.listeners(event) for event in events]
        return any(each.verbs or each.asks or each.settles for each in heard)

    def part(self, events: Events) -> Situation:
        """Only what these events read, with no world; but everything if they might act."""
        known: Situation | None = self._narrowed.get(events)
        if known is None:
            known = self._narrowed[events] = self._part(events)
        return known

    def _part(self, events: Events) -> Situation:
        if self.acts(events) or self.world.muted:
            return self
        lookup = _Lookup(self, _NO_FACTS)
        paths = {path for event in events for path in self.rules.listeners(event).reads}
        facts = {path: lookup[path] for path in paths if lookup.offers(path)}
        return _intern(self.rules.only_for(*events), facts, None, self.roles, 0)

    def rest(self, events: Events, keep: tuple[str, ...] = ()) -> Situation:
        """The world, and what these last events and the engine (`keep`, or `_name`) still need."""
        known: Situation | None = self._narrowed.get((events, keep))
        if known is None:
            reads = self.reads(events)
            facts = {p: v for p, v in self.facts.items() if p in reads or p in keep or p[0] == "_"}
            whole = any(path.endswith(".rules") for path in reads)
            rules = self.rules if whole else self.rules.only_for(*events)
            known = _intern(rules, facts, self._world, self.roles, self.seat)
            self._narrowed[events, keep] = known
        return known


def situation_in(
    world: World,
    roles: Roles,
    seat: int = 0,
    extras: tuple[Borne, ...] = (),
    facts: Facts = _NO_FACTS,
    *,
    impersonal: bool = False,
) -> Situation:
    """The parties' rules and any extras. If `impersonal`, the first bears only standing rules."""
    first = None if impersonal else world.parties[seat].bearing()
    second = world.parties[1 - seat].bearing()
    rules = _rules(first or world.game.impersonal, second, roles, extras)
    return _intern(rules, facts, world, roles, seat)


def _intern(rules: InPlay, facts: Facts, world: World | None, roles: Roles, seat: int) -> Situation:
    key = (rules, frozenset(facts.items()), world, roles, seat)
    known = _interned.get(key)
    if known is None:
        known = _interned[key] = Situation(rules, facts, world, roles, seat)
    return known


class _Lookup(dict[str, Any]):
    """The facts of one event. Those of the parties and pools are worked out only if read."""

    __slots__ = ("_situation",)

    def __init__(self, situation: Situation, more: Facts) -> None:
        super().__init__(situation.facts)
        self.update(more)
        self._situation = situation

    def offers(self, path: str) -> bool:
        owner, _, name = path.partition(".")
        of_party = owner in self._situation.roles and name in PARTY_FACTS
        return path in self or of_party or owner == "pools"

    def __missing__(self, path: str) -> Any:
        owner, _, name = path.partition(".")
        situation = self._situation
        if not name:
            return _UNPAID[path]
        if owner == "pools":
            return getattr(situation.world, name) or 0
        seat = situation.seat ^ situation.roles.index(owner)
        return PARTY_FACTS[name](situation.world.parties[seat])


# A spend or condition that was granted, or only offered, has no facts of its own.
_UNPAID = {"spent": 0, "bought": 0, "stacks": 1}


class _Hearing:
    """The world as one event's requests and verbs change it."""

    def __init__(self, world: World, situation: Situation, event: Event) -> None:
        self.world = world
        self._muted = world.muted
        self._event = event
        first, second = situation.roles
        self._seats = {first: situation.seat, second: 1 - situation.seat}

    def answer(self, table: Table, ask: Ask, borne: Borne) -> object:
        referee = self.world.game.referee
        reply, world = referee.answer(table, self._muting(borne.entry), self._seats, ask, borne)
        self.world = world._replace(muted=self._muted)
        return reply

    def carry_out(self, table: Table, outcome: Outcome) -> None:
        for action in outcome.actions:
            referee = self.world.game.referee
            world = referee.carry_out(table, self._muting(action.rule), self._seats, action)
            self.world = world._replace(muted=self._muted)

    def _muting(self, rule: Entry) -> World:
        return self.world._replace(muted=self._muted | {(rule, self._event)})


@lru_cache(maxsize=4096)
def _rules(first: Bearing, second: Bearing, roles: Roles, extras: tuple[Borne, ...]) -> InPlay:
    sides = zip(roles, (first, second), strict=True)
    return in_play([*(b._replace(role=role) for role, side in sides for b in side), *extras])


@lru_cache(maxsize=4096)
def _exchanged(rules: InPlay, role: str, lost: Bearing, gained: Bearing) -> InPlay:
    kept = [b for b in rules.borne if b.role != role or b._replace(role="") not in lost]
    return in_play([*kept, *(b._replace(role=role) for b in gained)], rules.suppressed)


@lru_cache(maxsize=4096)
def _recast(rules: InPlay, old: Roles, new: Roles) -> InPlay:
    def renamed(borne: Iterable[Borne]) -> list[Borne]:
        return [each._replace(role=new[old.index(each.role)]) for each in borne]

    return in_play(renamed(rules.borne), renamed(rules.suppressed))


@lru_cache(maxsize=4096)
def _unmuted(rules: InPlay, muted: frozenset[tuple[Entry, Event]], event: Event) -> InPlay:
    silent = {(rule.kind, rule.label) for rule, during in muted if during is event}
    if not silent:
        return rules
    heard = [b for b in rules.borne if (b.entry.kind, b.entry.label) not in silent]
    return in_play(heard, rules.suppressed)
