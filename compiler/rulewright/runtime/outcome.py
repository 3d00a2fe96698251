"""How the changes and verbs of one event's effects combine, and how a trace words them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from .bearers import Borne
from .changes import Add, Cap, Change, Do, Floor, Grant, Note, Scale, Set, Suppress, Yielded
from .entries import Entry, spell
from .errors import RuleError
from .events import Event
from .values import FrozenMap

T = TypeVar("T")


class Action(NamedTuple):
    """A verb for the engine to carry out, with the rule that used it and that rule's role."""

    verb: str
    subject: Any
    clauses: Mapping[str, Any]
    rule: Entry
    role: str


class Adjustment(NamedTuple):
    """All changes to one fact, combined as set, add, scale, floor, cap."""

    set: tuple[Any] | None = None
    added: Any = None
    factor: Fraction | int = 1
    round_up: bool = True
    floor: int | None = None
    cap: int | None = None

    def including(self, change: Change) -> Adjustment:
        if isinstance(change, Add):
            added = change.amount if self.added is None else self.added + change.amount
            return Adjustment(self.set, added, *self[2:])
        if isinstance(change, Set):
            return self._replace(set=(change.value,))
        if isinstance(change, Scale):
            up = self.round_up and (change.rounded == "up" or isinstance(change.factor, int))
            return self._replace(factor=self.factor * change.factor, round_up=up)
        if isinstance(change, Cap):
            return self._replace(
                cap=change.most if self.cap is None else min(self.cap, change.most)
            )
        least = change.least if self.floor is None else max(self.floor, change.least)
        return self._replace(floor=least)

    @property
    def only_adds(self) -> bool:
        return self.set is None and self.factor == 1 and self.floor is None and self.cap is None

    def unlimited(self, value: Any) -> Any:
        if self.set is not None:
            value = self.set[0]
        if self.added is not None:
            value = value + self.added
        if self.factor != 1:
            value = (math.ceil if self.round_up else math.floor)(value * self.factor)
        return value

    def apply(self, value: Any) -> Any:
        value = self.unlimited(value)
        if self.floor is not None:
            value = max(value, self.floor)
        return value if self.cap is None else min(value, self.cap)


_UNCHANGED = Adjustment()


class Changes:
    """What the effects of one event yielded, combined so that their order does not matter."""

    __slots__ = ("_adjustments", "actions", "granted", "suppressed")

    def __init__(self, yielded: Iterable[tuple[Borne, Yielded]], event: Event | None) -> None:
        self._adjustments: dict[str, Adjustment] = {}
        self.granted: tuple[Borne, ...] = ()
        self.suppressed: tuple[Borne, ...] = ()
        actions: dict[Borne, list[Action]] = {}
        setters: dict[str, Entry] = {}
        lists: dict[tuple[str, Borne], list[Any]] = {}
        for borne, item in yielded:
            if isinstance(item, Add) and type(item.amount) is tuple:
                lists.setdefault((item.path, borne), []).extend(item.amount)
            elif isinstance(item, Change):
                before = self._adjustments.get(item.path, _UNCHANGED)
                if isinstance(item, Set):
                    _refuse_second_value(before, setters.get(item.path), item, borne.entry)
                    setters[item.path] = borne.entry
                self._adjustments[item.path] = before.including(item)
            elif isinstance(item, Do):
                clauses = FrozenMap(item.clauses.items())
                action = Action(item.verb, item.subject, clauses, borne.entry, borne.role)
                actions.setdefault(borne, []).append(action)
            elif isinstance(item, Grant):
                self.granted += tuple(Borne(item.role, entry) for entry in item.entries)
            elif isinstance(item, Suppress):
                self.suppressed += tuple(Borne(item.role, entry) for entry in item.entries)
        # What rules add to a list is joined in the order of its values, and never of the rules.
        for (path, _), items in sorted(lists.items(), key=lambda pair: _sortable(pair[1], {})):
            self._adjustments[path] = self.adjustment(path).including(Add(path, tuple(items)))
        self.actions = _in_order(list(actions.values()), event) if actions else ()

    def value(self, path: str, base: T) -> T:
        """A fact's value after the event, given its value when the event began."""
        adjustment = self._adjustments.get(path)
        if adjustment is None:
            return base
        changed: T = adjustment.apply(base)
        return changed

    def changed(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """`value` for those of these facts that an effect changed."""
        return {p: each.apply(facts[p]) for p, each in self._adjustments.items() if p in facts}

    def adjustment(self, path: str) -> Adjustment:
        return self._adjustments.get(path, _UNCHANGED)

    def is_held_by(self, limit: Cap | Floor, base: int) -> bool:
        """Whether a cap or floor made a difference."""
        free: int = self._adjustments[limit.path].unlimited(base)
        return free > limit.most if isinstance(limit, Cap) else free < limit.least


def _refuse_second_value(before: Adjustment, setter: Entry | None, new: Set, rule: Entry) -> None:
    if before.set is not None and before.set[0] != new.value:
        error = RuleError(
            f"{setter} sets `{new.path}` to {spell(before.set[0])}, "
            f"but {rule} sets it to {spell(new.value)}",
            "suppress one of them, or give one a `when` condition",
        )
        error.rule = rule
        raise error


def _in_order(queues: list[list[Action]], event: Event | None) -> tuple[Action, ...]:
    """Each rule's verbs keep their written order. Between rules, the event's order decides.

    Equal verbs go by what the statements say, and never by the rules that hold them.
    """
    if len(queues) == 1 or event is None:
        return tuple(action for queue in queues for action in queue)
    ranks = {verb.name: rank for rank, verb in enumerate(event.verbs)}

    def key(action: Action) -> tuple[Any, ...]:
        operands = [action.subject, *sorted(action.clauses.items())]
        return ranks[action.verb], event.roles.index(action.role), _sortable(operands, ranks)

    waiting = [[(key(action), action) for action in queue] for queue in queues]
    ordered = []
    while waiting:
        first = min(waiting, key=lambda queue: [each for each, _ in queue])
        ordered.append(first.pop(0)[1])
        waiting = [queue for queue in waiting if queue]
    return tuple(ordered)


def _sortable(value: object, ranks: Mapping[str, int]) -> tuple[Any, ...]:
    """Numbers go from the least. Entries go by the verbs that they use, and then by name."""
    if isinstance(value, int):
        return 0, value
    if isinstance(value, Entry):
        verbs = sorted(ranks.get(verb, -1) for each in value.handlers for verb in each.verbs)
        return 1, verbs, _sortable(value.args, ranks), value.name
    if isinstance(value, tuple | list):
        return 2, [_sortable(item, ranks) for item in value]
    return 3, spell(value)


def explain(event: Event, role: str, item: Yielded) -> str | None:
    """A trace's words for what an effect yielded; nothing for a change that changes nothing."""
    match item:
        case Add(path, amount) if amount:
            sign = "" if spell(amount).startswith("-") else "+"
            return f"{event.label(path)} {sign}{spell(amount)}"
        case Set(path, bool(value)):
            return f"{event.label(path)}: {'yes' if value else 'no'}"
        case Set(path, value):
            return f"{event.label(path)} becomes {spell(value)}"
        case Scale(path, factor, rounded):
            rounding = "" if isinstance(factor, int) else f", rounded {rounded}"
            return f"{event.label(path)} multiplied by {factor}{rounding}"
        case Cap(path, most):
            return f"{event.label(path)} at most {most}"
        case Floor(path, least):
            return f"{event.label(path)} at least {least}"
        case Grant(entries, to) if entries:
            return f"grants {spell(entries)}" + ("" if to == role else f" to the {to}")
        case Suppress(entries, of) if entries:
            return f"suppresses {spell(entries)}" + ("" if of == role else f" on the {of}")
        case Note(text):
            return text
        case Do(verb, subject, clauses):
            words = [verb] if subject is None else [verb, spell(subject)]
            return " ".join(
                words + [f"{word} {spell(value) or 'nothing'}" for word, value in clauses.items()]
            )
    return None
