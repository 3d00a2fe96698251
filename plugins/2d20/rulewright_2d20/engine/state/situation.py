"""A world with its rules in play, which is what events are fired in.

Equal situations are one object, so they are cheap as a stage's arguments. For odds, `passive_part`
and `narrowed_to` drop what the coming events cannot notice, so that more states are equal.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from rulewright.runtime import (
    Ask,
    Borne,
    Entry,
    Event,
    Forecast,
    InPlay,
    Listeners,
    Outcome,
    Table,
)
from rulewright.runtime.outcome import Changes

from ..vocabulary.events import MOMENTUM_SPENT
from .parties import PARTY_FACTS
from .rules_in_play import (
    ANALYSIS,
    Roles,
    Viewpoint,
    possible_bearers,
    rules_in,
    with_grants,
    without_muted,
)
from .silent_table import SILENT
from .world import NO_RULES, World

Facts: TypeAlias = Mapping[str, Any]
Events: TypeAlias = tuple[Event, ...]

_NO_FACTS: Facts = {}
_NOTHING = Outcome(NO_RULES, ())
_interned: WeakValueDictionary[object, Situation] = WeakValueDictionary()


class Situation:
    """Make one with `situation_in`."""

    __slots__ = ("__weakref__", "_derived", "_world", "facts", "optimising", "rules", "view")

    def __init__(self, rules: InPlay, facts: Facts, world: World | None, view: Viewpoint) -> None:
        self.rules = rules
        self.facts = facts
        self.view = view
        self.optimising = world is None or world.optimising
        self._world = world
        self._derived: dict[object, Any] = {}

    @property
    def world(self) -> World:
        assert self._world is not None, "only events that cannot act are fired without a world"
        return self._world

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def passive(self) -> bool:
        """Whether this is a `passive_part` that has no world."""
        return self._world is None

    def listeners(self, event: Event) -> Listeners:
        world, rules = self._world, self.rules
        if world is not None and world.muted:
            rules = without_muted(rules, world.muted, event)
        return rules.listeners(event)

    def fire(
        self, table: Table, event: Event, more: Facts = _NO_FACTS
    ) -> tuple[Outcome, Situation]:
        """Run an event's effects and carry out their verbs. `more` adds to the standing facts."""
        listeners = self.listeners(event)
        if not listeners.handlers:
            return _NOTHING, self
        facts = _Lookup(self, more)
        if not listeners.acts:
            return listeners.fire(table, facts), self
        firing = _Firing(self, event, facts)
        outcome = listeners.fire(table, facts, firing.answer)
        return outcome, self.with_world(firing.finish(table, outcome))

    def preview(self, event: Event, more: Facts) -> Outcome:
        """The changes that an event would make, with no trace and no verbs carried out."""
        return self.listeners(event).fire(SILENT, _Lookup(self, more))

    def with_facts(self, facts: Facts | Iterable[tuple[str, Any]]) -> Situation:
        return _intern(self.rules, {**self.facts, **dict(facts)}, self._world, self.view)

    def joined(self, *local: Borne) -> Situation:
        """With more rules, which are not in play in anything that its events set off."""
        view = self.view._replace(local=self.view.local.joined(*local))
        return _intern(rules_in(self.world, view), self.facts, self.world, view)

    def with_world(self, world: World | None, *, shared: bool = True) -> Situation:
        """The same moment in a changed world, with whatever the parties have gained or lost.

        One that will not be a stage's argument or result need not be `shared`, which is quicker.
        """
        before = self._world
        if before is None or world is None or world is before:
            return self
        rules = self.rules if world.bears_as(before) else rules_in(world, self.view)
        return (_intern if shared else Situation)(rules, self.facts, world, self.view)

    def with_roles(self, roles: Roles) -> Situation:
        """The same rules, for events that call the parties by other names."""
        known: Situation | None = self._derived.get(roles)
        if known is None:
            names = dict(zip(self.view.roles, roles, strict=True))
            local = [each._replace(role=names[each.role]) for each in self.view.local.borne]
            known = self._derived[roles] = situation_in(self.world, roles, self.seat, local)
        return known

    def forecast(self, events: Events) -> Forecast:
        """All that may happen in these events, if they come next and in this order."""
        known: Forecast | None = self._derived.get(events)
        if known is None:
            world, rules = self._world, self.rules
            bearers = rules.bearers if world is None else possible_bearers(rules, world, self.view)
            known = self._derived[events] = ANALYSIS.forecast(bearers, events)
        return known

    def needs(self, events: Events, path: str) -> bool:
        """Whether a fact has to be worked out for these events."""
        return not self.optimising or path in self.forecast(events).reads

    def passive_part(self, events: Events) -> Situation:
        """Only what these events read, with no world; but everything if they might act."""
        if not self.optimising:
            return self
        known: Situation | None = self._derived.get((events, None))
        if known is None:
            known = self._derived[events, None] = self._passive_part(events)
        return known

    def _passive_part(self, events: Events) -> Situation:
        forecast = self.forecast(events)
        if forecast.acts or any(event in events for _, event in self.world.muted):
            return self
        lookup = _Lookup(self, _NO_FACTS)
        facts = {path: lookup[path] for path in forecast.reads if lookup.offers(path)}
        return _intern(self.rules.noticed_in(forecast), facts, None, Viewpoint(self.view.roles))

    def narrowed_to(self, events: Events, keep: tuple[str, ...] = ()) -> Situation:
        """Only the rules and facts that the procedure's last events need, and the facts `keep`."""
        if not self.optimising:
            return self
        known: Situation | None = self._derived.get((events, keep))
        if known is None:
            forecast = self.forecast(events)
            facts = {p: v for p, v in self.facts.items() if p in forecast.reads or p in keep}
            world = self.world
            # After separate damage the procedure goes on, and may need what this drops.
            if not self.view.separate:
                world = world._replace(
                    extras=world.extras.noticed_in(forecast),
                    has_bought=world.has_bought and MOMENTUM_SPENT in forecast.events_heard,
                )
            view = self.view._replace(local=self.view.local.noticed_in(forecast))
            known = self._derived[events, keep] = _intern(rules_in(world, view), facts, world, view)
        return known


def situation_in(
    world: World,
    roles: Roles,
    seat: int = 0,
    local: Iterable[Borne] = (),
    facts: Facts = _NO_FACTS,
    *,
    separate: bool = False,
) -> Situation:
    """`Viewpoint` explains the arguments."""
    view = Viewpoint(roles, seat, NO_RULES.joined(*local), separate)
    return _intern(rules_in(world, view), facts, world, view)


def _intern(rules: InPlay, facts: Facts, world: World | None, view: Viewpoint) -> Situation:
    key = (rules, frozenset(facts.items()), world, view)
    return _interned.setdefault(key, Situation(rules, facts, world, view))


class _Lookup(dict[str, Any]):
    """The facts of one event. Those of the parties and pools are worked out only if read."""

    __slots__ = ("_situation",)

    def __init__(self, situation: Situation, more: Facts) -> None:
        super().__init__(situation.facts, **more)
        self._situation = situation

    def offers(self, path: str) -> bool:
        owner, _, name = path.partition(".")
        situation = self._situation
        if path in self or situation.passive:
            return path in self
        if name == "momentum" and not situation.world.tracks_momentum:
            return False
        if name == "stress" and not situation.world.tracks_damage:
            return False
        return owner == "pools" or (owner in situation.view.roles and name in PARTY_FACTS)

    def __missing__(self, path: str) -> Any:
        if not self.offers(path):
            return _NOT_BOUGHT[path]
        owner, _, name = path.partition(".")
        world, view = self._situation.world, self._situation.view
        if owner == "pools":
            return getattr(world, name) or 0
        return PARTY_FACTS[name](world.parties[view.seat ^ view.roles.index(owner)])


# A spend or condition that was granted, or only offered, has no facts of its own.
_NOT_BOUGHT = {"spent": 0, "bought": 0, "stacks": 1}


class _Firing:
    """The world as one event's grants, requests and verbs change it, in that order."""

    def __init__(self, situation: Situation, event: Event, facts: Facts) -> None:
        self._situation, self._event, self._facts = situation, event, facts
        self._world = situation.world
        self._granted = False
        first, second = situation.view.roles
        self._seats = {first: situation.seat, second: 1 - situation.seat}

    def answer(self, table: Table, ask: Ask, borne: Borne) -> object:
        self._grant(None)
        verbs = self._world.game.verbs
        reply, world = verbs.answer(table, self._muting(borne.entry), self._seats, ask, borne)
        self._world = world._replace(muted=self._world.muted)
        return reply

    def finish(self, table: Table, outcome: Outcome) -> World:
        self._grant(outcome)
        verbs = self._world.game.verbs
        for action in outcome.actions:
            world = verbs.carry_out(table, self._muting(action.rule), self._seats, action)
            self._world = world._replace(muted=self._world.muted)
        return self._world

    def _grant(self, changes: Changes | None) -> None:
        if self._granted:
            return
        self._granted = True
        changes = changes or self._situation.listeners(self._event).grants(self._facts)
        if changes.granted or changes.suppressed:
            world, view = self._world, self._situation.view
            extras = with_grants(world.extras, view, changes.granted, changes.suppressed)
            self._world = world._replace(extras=extras)

    def _muting(self, rule: Entry) -> World:
        return self._world._replace(muted=self._world.muted | {(rule, self._event)})
