"""What the effects of one event come to."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .bearers import Borne
from .changes import Add, Cap, Change, Do, Floor, Grant, Note, Scale, Set, Suppress, Yielded
from .entries import Entry, spell
from .errors import RuleError
from .events import Event
from .values import FrozenMap

if TYPE_CHECKING:
    from .in_play import InPlay

T = TypeVar("T")


class Action(NamedTuple):
    """A verb for the engine to carry out, with the rule that used it and that rule's role."""

    verb: str
    subject: Any
    clauses: Mapping[str, Any]
    rule: Entry
    role: str


class _Adjustment:
    """All changes to one fact, combined as set, add, scale, cap."""

    __slots__ = ("added", "cap", "factor", "floor", "round_up", "set")

    def __init__(self) -> None:
        self.set: tuple[Any, Entry] | None = None
        self.added: Any = None
        self.factor: Fraction | int = 1
        self.round_up = True
        self.cap: int | None = None
        self.floor: int | None = None

    def include(self, change: Change, rule: Entry) -> None:
        if isinstance(change, Add):
            self.added = change.amount if self.added is None else self.added + change.amount
        elif isinstance(change, Set):
            if self.set is not None and self.set[0] != change.value:
                raise RuleError(
                    f"{self.set[1]} sets `{change.path}` to {spell(self.set[0])}, "
                    f"but {rule} sets it to {spell(change.value)}",
                    "suppress one of them, or give one a `when` condition",
                )
            self.set = (change.value, rule)
        elif isinstance(change, Scale):
            self.factor *= change.factor
            self.round_up &= change.rounded == "up" or isinstance(change.factor, int)
        elif isinstance(change, Cap):
            self.cap = change.most if self.cap is None else min(self.cap, change.most)
        else:
            self.floor = change.least if self.floor is None else max(self.floor, change.least)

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


class Outcome:
    """The changes and actions of one event, and the rules in play after it."""

    __slots__ = ("_adjustments", "actions", "in_play")

    def __init__(self, in_play: InPlay, yielded: Iterable[tuple[Borne, Yielded]]) -> None:
        self.in_play = in_play
        self._adjustments: dict[str, _Adjustment] = {}
        actions = []
        for (role, rule, _), item in yielded:
            if isinstance(item, Do):
                actions.append(
                    Action(item.verb, item.subject, FrozenMap(item.clauses.items()), rule, role)
                )
            elif isinstance(item, Change):
                if item.path not in self._adjustments:
                    self._adjustments[item.path] = _Adjustment()
                self._adjustments[item.path].include(item, rule)
        self.actions = tuple(actions)

    def value(self, path: str, base: T) -> T:
        """What a fact comes to, given what it was when the event began."""
        adjustment = self._adjustments.get(path)
        if adjustment is None:
            return base
        changed: T = adjustment.apply(base)
        return changed

    def is_held_by(self, limit: Cap | Floor, base: int) -> bool:
        """Whether a cap or floor made a difference."""
        free: int = self._adjustments[limit.path].unlimited(base)
        return free > limit.most if isinstance(limit, Cap) else free < limit.least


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
