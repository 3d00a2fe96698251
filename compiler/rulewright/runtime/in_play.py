"""The rules in play during a procedure, and how they hear an event."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from . import limits
from .bearers import Borne, add_ratings, without
from .changes import Ask, Cap, Effect, Floor, Grant, Handler, Suppress, Yielded
from .dice import Roll
from .errors import RuleError, TooLargeError
from .events import Event
from .expressions import has
from .outcome import Outcome, explain
from .table import Table

Answerer: TypeAlias = Callable[[Table, Ask, Borne], object]
"""Answers a system's requests. It may roll at the table."""

_Granted: TypeAlias = dict[tuple[Borne, Handler], list[Yielded]]
"""What each handler that grants or suppresses yielded."""

_RULES = ".rules"
_REMEMBERED_OUTCOMES = 10_000
_interned: WeakValueDictionary[object, InPlay] = WeakValueDictionary()


def in_play(borne: Iterable[Borne], suppressed: Iterable[Borne] = ()) -> InPlay:
    """The rules in play, with ratings added. Equal sets are one object, so they hash quickly."""
    banned = frozenset(suppressed)
    key = (add_ratings(without(borne, banned)), banned)
    known = _interned.get(key)
    if known is None:
        known = _interned[key] = InPlay(*key)
    return known


class InPlay:
    """An immutable set of borne rules. Make one with `in_play`."""

    def __init__(self, borne: tuple[Borne, ...], suppressed: frozenset[Borne]) -> None:
        self.borne = borne
        self.suppressed = suppressed
        self._listeners: dict[Event, Listeners] = {}
        self._narrowed: dict[tuple[Event, ...], InPlay] = {}
        self._joined: dict[tuple[Borne, ...], InPlay] = {}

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
        if more not in self._joined:
            self._joined[more] = in_play((*self.borne, *more), self.suppressed)
        return self._joined[more]

    def only_for(self, *events: Event) -> InPlay:
        """Without the rules that cannot matter to these events, so that more states are equal."""
        if events not in self._narrowed:
            heard = [self.listeners(event) for event in events]
            if any(each.settles or any(r.endswith(_RULES) for r in each.reads) for each in heard):
                self._narrowed[events] = self
            else:
                self._narrowed[events] = in_play({b for each in heard for b, _ in each.handlers})
        return self._narrowed[events]

    def note_table_rulings(self, table: Table) -> None:
        """Say in the trace which rules in play are left, wholly or partly, to the table."""
        if table.tracing:
            for _, rule, _ in self.borne:
                if rule.automation != "automated":
                    left = " ".join(rule.at_table.split())
                    table.note(f"{rule.automation}. {left}" if left else rule.automation, rule)


class Listeners:
    """The handlers that one event wakes, and all that they may read, change and do."""

    def __init__(self, rules: InPlay, event: Event) -> None:
        self._rules = rules
        self._event = event
        self.handlers = tuple(
            (borne, handler)
            for borne in rules.borne
            for handler in borne.entry.handlers
            if handler.event == event.name and handler.role == borne.role
        )
        handlers = [handler for _, handler in self.handlers]
        self.settles = any(handler.settles for handler in handlers)
        if self.settles:
            # What a grant brings is not known yet, so it may touch anything.
            self.reads = frozenset(fact.path for fact in event.facts)
            self.changes = frozenset(fact.path for fact in event.facts if fact.changeable)
            self.verbs = frozenset(verb.name for verb in event.verbs)
        else:
            self.reads = frozenset(path for handler in handlers for path in handler.reads)
            self.changes = frozenset(path for handler in handlers for path in handler.changes)
            self.verbs = frozenset(verb for handler in handlers for verb in handler.verbs)
        self.asks = any(handler.requests for handler in handlers)
        self._shared_reads = tuple(
            {
                path: None
                for borne, handler in self.handlers
                for path in handler.reads
                if path != "self" and not path.endswith(_RULES) and path not in dict(borne.facts)
            }
        )
        self._outcomes: dict[tuple[Any, ...], Outcome] = {}

    def __bool__(self) -> bool:
        return bool(self.handlers)

    def fire(
        self, table: Table, facts: Mapping[str, Any], answer: Answerer | None = None
    ) -> Outcome:
        key = tuple([facts[path] for path in self._shared_reads])
        known = None if table.tracing else self._outcomes.get(key)
        if known is not None:
            return known
        settled, granted = self._settle(facts) if self.settles else (self, {})
        yielded = list(settled._run(table, facts, answer, granted, self._rules))
        outcome = Outcome(settled._rules, yielded)
        for borne, item in yielded if table.tracing else ():
            if isinstance(item, Cap | Floor) and outcome.is_held_by(item, facts[item.path]):
                self._trace(table, borne, item)
        if len(self._outcomes) > _REMEMBERED_OUTCOMES:
            self._outcomes.clear()
        if not settled.asks:
            self._outcomes[tuple([facts[path] for path in self._shared_reads])] = outcome
        return outcome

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
                    rules = self._with(others) if _reads_rules(listener[1]) else current._rules
                    latest[listener] = list(_start(*listener, facts, rules))
            if latest == granted:
                return current, granted
            current, granted = self._with(latest.values()).listeners(self._event), latest
        granters = sorted({borne.entry.name for borne, _ in granted})
        raise TooLargeError(
            f"the grants and suppressions of {', '.join(granters)} never settle",
            "they depend on each other in a circle, or the chain is too long",
        )

    def _also_reads(self, paths: tuple[str, ...]) -> None:
        """An outcome depends on what granted rules read too, which only settling shows."""
        more = tuple(path for path in paths if path not in self._shared_reads)
        if more:
            self._shared_reads += more
            self._outcomes.clear()

    def _with(self, yielded: Iterable[list[Yielded]]) -> InPlay:
        borne, suppressed = list(self._rules.borne), list(self._rules.suppressed)
        for items in yielded:
            for item in items:
                if isinstance(item, Grant | Suppress):
                    into = borne if isinstance(item, Grant) else suppressed
                    into.extend(Borne(item.role, entry) for entry in item.entries)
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
                    self._trace(table, borne, _as_felt(item, unsettled))

    def _trace(self, table: Table, borne: Borne, item: Yielded) -> None:
        if words := explain(self._event, borne.role, item):
            table.note(words, borne.entry)


def _reads_rules(handler: Handler) -> bool:
    return any(path.endswith(_RULES) for path in handler.reads)


def _start(borne: Borne, handler: Handler, facts: Mapping[str, Any], rules: InPlay) -> Effect:
    rule = borne.entry
    if len(rule.args) != len(rule.parameters):
        raise RuleError(f"{rule.name} is in play without its rating")
    own: dict[str, Any] = {"self": rule, **dict(borne.facts)}
    for path in handler.reads:
        if path.endswith(_RULES):
            role = path.removesuffix(_RULES)
            own[path] = tuple(each.entry for each in rules.borne if each.role == role)
    values = [own[path] if path in own else facts[path] for path in handler.reads]
    try:
        yield from handler.run(*rule.args, *values)
    except ArithmeticError:
        raise RuleError(f"{rule} divides by zero") from None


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


def _as_felt(item: Yielded, unsettled: InPlay) -> Yielded:
    """A trace need not mention suppressing what was never there."""
    if not isinstance(item, Suppress):
        return item
    held = [each.entry for each in unsettled.borne if each.role == item.role]
    return Suppress(tuple(entry for entry in item.entries if has(held, entry)), item.role)


def _answer(table: Table, ask: Ask, borne: Borne, answer: Answerer | None) -> Any:
    if ask.request == "roll":
        dice = ask.arguments["dice"]
        total, effects = table.roll(dice.die, dice.count, borne.entry.name)
        return Roll(dice.flat + total, effects)
    if answer is None:
        raise RuntimeError(f"the engine offers `{ask.request}` but gave `fire` no answerer")
    return answer(table, ask, borne)
