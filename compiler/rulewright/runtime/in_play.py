"""The rules in play during a procedure, and how an event runs their effects."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from . import limits
from .analysis import RULES_FACT, Analysis, Bearers, Forecast, reads_rules
from .bearers import Borne, Merged, add_ratings, in_order, merged_with, without
from .changes import Ask, Cap, Effect, Floor, Grant, Suppress, Yielded
from .dice import Roll
from .entries import Handler
from .errors import DroppedFactError, RuleError, TooLargeError, division_by_zero
from .events import Event
from .expressions import has
from .memory import on_forget, remembered
from .outcome import Changes, explain
from .table import Table

Answerer: TypeAlias = Callable[[Table, Ask, Borne], object]
"""Answers a system's requests. It may roll at the table."""

_Granted: TypeAlias = dict[tuple[Borne, Handler], list[Yielded]]
"""What each handler that grants or suppresses yielded."""

_REMEMBERED_OUTCOMES = 20_000
_GRANTS_ONLY = Analysis()
_interned: WeakValueDictionary[object, InPlay] = WeakValueDictionary()
_outcomes: dict[tuple[Any, ...], Outcome] = {}
on_forget(_outcomes.clear)


class Outcome(Changes):
    """The changes and actions of one event, and the rules in play after it."""

    __slots__ = ("in_play",)

    def __init__(
        self, in_play: InPlay, yielded: Iterable[tuple[Borne, Yielded]], event: Event | None = None
    ) -> None:
        super().__init__(yielded, event)
        self.in_play = in_play


def in_play(borne: Iterable[Borne], suppressed: Iterable[Borne] = ()) -> InPlay:
    """The rules in play, with ratings added. Equal sets are one object, so they hash quickly."""
    banned = frozenset(suppressed)
    return _of(add_ratings(without(borne, banned) if banned else borne), banned)


def _of(borne: tuple[Borne, ...], suppressed: frozenset[Borne]) -> InPlay:
    return _interned.setdefault((borne, suppressed), InPlay(borne, suppressed))


@remembered
def _joined(rules: InPlay, more: tuple[Borne, ...]) -> InPlay:
    allowed = without(more, rules.suppressed) if rules.suppressed else more
    return _of(in_order(merged_with(rules._merged, allowed)), rules.suppressed)


@remembered
def _only_for(rules: InPlay, events: tuple[Event, ...]) -> InPlay:
    # The events are repeated, since they may come in any order.
    return rules.noticed_in(_GRANTS_ONLY.forecast(rules.bearers, events * len(events)))


class InPlay:
    """An immutable set of borne rules. Make one with `in_play`."""

    def __init__(self, borne: tuple[Borne, ...], suppressed: frozenset[Borne]) -> None:
        self.borne = borne
        self.suppressed = suppressed
        self._listeners: dict[Event, Listeners] = {}

    @cached_property
    def bearers(self) -> Bearers:
        """What an `Analysis` needs to know of them."""
        return frozenset([(role, entry) for role, entry, _ in self.borne if entry.handlers])

    @cached_property
    def _merged(self) -> Merged:
        return merged_with({}, self.borne)

    def listeners(self, event: Event) -> Listeners:
        known = self._listeners.get(event)
        if known is None:
            known = self._listeners[event] = Listeners(self, event)
        return known

    def fire(
        self, table: Table, event: Event, facts: Mapping[str, Any], answer: Answerer | None = None
    ) -> Outcome:
        """Settle grants, then run each handler once. Only facts that are read are looked up."""
        return self.listeners(event).fire(table, facts, answer)

    def joined(self, *more: Borne) -> InPlay:
        return _joined(self, more) if more else self

    def noticed_in(self, forecast: Forecast) -> InPlay:
        """Without the rules that cannot matter, so that more states are equal."""
        kept = [each for each in self.borne if forecast.notices(each.entry)]
        return self if len(kept) == len(self.borne) else _of(tuple(kept), self.suppressed)

    def only_for(self, *events: Event) -> InPlay:
        """`noticed_in` these events, if no verb fires any. Engines written for 1.0 call it."""
        return _only_for(self, events)

    def note_table_rulings(self, table: Table) -> None:
        """Say in the trace which rules in play are left, wholly or partly, to the table."""
        if table.tracing:
            for _, rule, _ in self.borne:
                if rule.automation != "automated":
                    left = " ".join(rule.at_table.split())
                    table.note(f"{rule.automation}. {left}" if left else rule.automation, rule)


class Listeners:
    """The handlers that one event runs, and all that they may read, change and do."""

    def __init__(self, rules: InPlay, event: Event) -> None:
        self._rules = rules
        self._event = event
        self.handlers = tuple(
            (borne, handler)
            for borne in rules.borne
            for handler in borne.entry.handlers
            if handler.event == event.name and handler.role == borne.role
        )
        self.settles = self.asks = self.acts = False
        shared: dict[str, None] = {}
        for borne, handler in self.handlers:
            self.settles |= handler.settles
            self.asks |= bool(handler.requests)
            self.acts |= bool(handler.settles or handler.verbs or set(handler.requests) - {"roll"})
            own = ("self", *(path for path, _ in borne.facts))
            shared |= {
                p: None for p in handler.reads if p not in own and not p.endswith(RULES_FACT)
            }
        self._shared_reads = tuple(shared)

    def __bool__(self) -> bool:
        return bool(self.handlers)

    @property
    def reads(self) -> frozenset[str]:
        return self._forecast().reads

    @property
    def changes(self) -> frozenset[str]:
        return self._forecast().changes

    @property
    def verbs(self) -> frozenset[str]:
        return self._forecast().verbs.intersection(verb.name for verb in self._event.verbs)

    def _forecast(self) -> Forecast:
        return _GRANTS_ONLY.forecast(self._rules.bearers, (self._event,))

    def fire(
        self, table: Table, facts: Mapping[str, Any], answer: Answerer | None = None
    ) -> Outcome:
        if table.optimising:
            known = _outcomes.get(self._key(facts))
            if known is not None:
                return known
        settled, granted = self._settle(facts) if self.settles else (self, {})
        table.count_steps(len(settled.handlers))
        yielded = list(settled._run(table, facts, answer, granted, self._rules))
        try:
            outcome = Outcome(settled._rules, yielded, self._event)
        except RuleError as error:
            error.event = self._event.name
            raise
        for borne, item in yielded if table.tracing else ():
            if isinstance(item, Cap | Floor) and outcome.is_held_by(item, facts[item.path]):
                self._trace(table, borne, item)
        if table.optimising and not settled.asks:
            if len(_outcomes) > _REMEMBERED_OUTCOMES:
                _outcomes.clear()
            _outcomes[self._key(facts)] = outcome
        return outcome

    def grants(self, facts: Mapping[str, Any]) -> Changes:
        """What the effects that grant and suppress come to, before the others have run."""
        granted = self._settle(facts)[1] if self.settles else {}
        return Changes(((by, item) for (by, _), items in granted.items() for item in items), None)

    def _key(self, facts: Mapping[str, Any]) -> tuple[Any, ...]:
        """All that an outcome depends on."""
        try:
            return self, *map(facts.__getitem__, self._shared_reads)
        except KeyError as missing:
            raise _dropped(self._event.name, missing) from None

    def _settle(self, facts: Mapping[str, Any]) -> tuple[Listeners, _Granted]:
        """Grants have no cycles, so repeating them until nothing moves is dependency order."""
        current = self
        granted: _Granted = {}
        for _ in range(limits.GRANT_DEPTH + 2):
            self._also_reads(current._shared_reads)
            latest = {}
            for listener in current.handlers:
                if listener[1].settles:
                    # It sees what all the others grant, and never its own result.
                    others = (items for by, items in granted.items() if by != listener)
                    rules = self._with(others) if reads_rules(listener[1]) else current._rules
                    latest[listener] = list(_start(*listener, facts, rules))
            if latest == granted and _same_statements(latest, granted):
                return current, granted
            current, granted = self._with(latest.values()).listeners(self._event), latest
        granters = sorted({borne.entry.name for borne, _ in granted})
        raise TooLargeError(
            f"the grants and suppressions of {', '.join(granters)} never settle",
            "they depend on each other in a circle, or the chain is too long",
        )

    def _also_reads(self, paths: tuple[str, ...]) -> None:
        """An outcome depends on what granted rules read too, which only settling shows."""
        self._shared_reads += tuple(path for path in paths if path not in self._shared_reads)

    def _with(self, yielded: Iterable[list[Yielded]]) -> InPlay:
        borne, suppressed = list(self._rules.borne), list(self._rules.suppressed)
        for items in yielded:
            for item in items:
                if isinstance(item, Grant | Suppress):
                    into = borne if isinstance(item, Grant) else suppressed
                    into.extend(Borne(item.role, entry) for entry in item.entries)
        if (len(borne), len(suppressed)) == (len(self._rules.borne), len(self._rules.suppressed)):
            return self._rules
        if len(borne) > limits.LIST_ITEMS:
            raise TooLargeError(f"grants put more than {limits.LIST_ITEMS:,} rules in play")
        return in_play(borne, suppressed)

    def _run(
        self,
        table: Table,
        facts: Mapping[str, Any],
        answer: Answerer | None,
        granted: _Granted,
        unsettled: InPlay,
    ) -> Iterator[tuple[Borne, Yielded]]:
        for borne, handler in self.handlers:
            if handler.settles:
                items: Iterable[Yielded] = granted[borne, handler]
            else:
                items = _answered(_start(borne, handler, facts, self._rules), table, borne, answer)
            for item in items:
                yield borne, item
                if table.tracing and not isinstance(item, Cap | Floor):
                    self._trace(table, borne, _for_trace(item, unsettled))

    def _trace(self, table: Table, borne: Borne, item: Yielded) -> None:
        if words := explain(self._event, borne.role, item):
            table.note(words, borne.entry)


def _same_statements(one: _Granted, other: _Granted) -> bool:
    """`==` cannot tell a `Grant` from a `Suppress`, or a `Set` from an `Add`: all are tuples."""
    return all([*map(type, items)] == [*map(type, other[by])] for by, items in one.items())


def _dropped(event: str, missing: KeyError) -> DroppedFactError:
    return DroppedFactError(f"the engine did not supply `{missing.args[0]}` in `{event}`")


def _start(borne: Borne, handler: Handler, facts: Mapping[str, Any], rules: InPlay) -> Effect:
    rule = borne.entry
    if len(rule.args) != len(rule.parameters):
        raise RuleError(f"{rule.name} is in play without its rating")
    own: dict[str, Any] = dict(borne.facts, self=rule)
    for path in handler.reads:
        if path.endswith(RULES_FACT):
            role = path.removesuffix(RULES_FACT)
            own[path] = tuple(each.entry for each in rules.borne if each.role == role)
    try:
        values = [own[path] if path in own else facts[path] for path in handler.reads]
    except KeyError as missing:
        raise _dropped(handler.event, missing) from None
    try:
        yield from handler.run(*rule.args, *values)
    except (ArithmeticError, RuleError) as problem:
        error = problem if isinstance(problem, RuleError) else division_by_zero(rule, problem)
        error.rule, error.event = rule, handler.event
        raise error from error.__cause__


def _answered(
    effect: Effect, table: Table, borne: Borne, answer: Answerer | None
) -> Iterator[Yielded]:
    """What an effect yields, with its requests answered on the way."""
    reply = None
    with suppress(StopIteration):
        while True:
            item, reply = effect.send(reply), None
            if isinstance(item, Ask):
                reply = _answer(table, item, borne, answer)
            else:
                yield item


def _for_trace(item: Yielded, unsettled: InPlay) -> Yielded:
    """A trace need not mention suppressing what was never there."""
    if not isinstance(item, Suppress):
        return item
    held = [each.entry for each in unsettled.borne if each.role == item.role]
    return Suppress(tuple(entry for entry in item.entries if has(held, entry)), item.role)


def _answer(table: Table, ask: Ask, borne: Borne, answer: Answerer | None) -> Any:
    if ask.request == "roll" and not ask.arguments:
        from .rolls import Tray  # Few effects need it, and it is slow to import.

        return Tray(table, borne.entry.name)
    if ask.request == "roll":
        dice = ask.arguments["dice"]
        total, effects = table.roll(dice.die, dice.count, borne.entry.name)
        return Roll(dice.flat + total, effects)
    if answer is None:
        raise RuntimeError(f"the engine offers `{ask.request}` but gave `fire` no answerer")
    return answer(table, ask, borne)
