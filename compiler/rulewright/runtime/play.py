"""What the stages of a declared procedure call as they play."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from .bearers import Borne
from .entries import Entry, spell
from .errors import division_by_zero
from .events import Event
from .expressions import bounded, extreme, within
from .in_play import InPlay, in_play
from .joint_outputs import outputs_of
from .procedures import Procedure
from .recording import plain
from .rolls.tray import NOTHING_SEEN, Seen, Tray, dice_in
from .rolls.values import Thrown, unread_in
from .rulebook import Rulebook
from .spelling import attribute_name
from .table import Table, Then
from .values import FrozenMap, Span

T = TypeVar("T")


class Setting(NamedTuple):
    """What one stage hands to the next, besides its variables."""

    title: str
    rules: Rulebook
    borne: InPlay | None = None
    seen: Seen = NOTHING_SEEN


class Again(NamedTuple):
    """The result of a round of play that starts over."""

    inputs: FrozenMap[str, Any]


class Outputs:
    """The outputs of a procedure that was called, as attributes. A dotted name makes a group."""

    def __init__(self, names: tuple[str, ...], values: tuple[Any, ...]) -> None:
        self._key = (names, values)

    def __getattr__(self, attribute: str) -> Any:
        group: dict[str, Any] = {}
        for name, value in zip(*self._key, strict=True):
            first, dot, rest = name.partition(".")
            if attribute_name(first) == attribute:
                if not dot:
                    return value
                group[rest] = value
        if not group:
            raise AttributeError(attribute)
        return Outputs(tuple(group), tuple(group.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outputs) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return spell_values(zip(*self._key, strict=True))


def play_stage(table: Table, function: Callable[..., Any], setting: Setting, *values: Any) -> Any:
    """The stage that plays one generated function."""
    try:
        return function(Play(table, setting), *values)
    except ArithmeticError as problem:
        raise division_by_zero(setting.title, problem) from None


class Play(Tray):
    """One stage of a procedure: its dice, and the rules that are in play."""

    def __init__(self, table: Table, setting: Setting) -> None:
        super().__init__(table, setting.title, setting.seen)
        self.rules = setting.rules
        self._borne = setting.borne
        self._kept_ids: frozenset[int] = frozenset()

    def then(self, function: Callable[..., Any], *values: Any) -> Then[Any]:
        setting = Setting(self._purpose, self.rules, self._borne, self.seen(values))
        return Then(play_stage, (function, setting, *values))

    def again(self, inputs: dict[str, Any]) -> Again:
        return Again(FrozenMap((name, bounded(value)) for name, value in inputs.items()))

    def bear(self, entries: Iterable[Entry], role: str) -> None:
        borne = [Borne(role, entry) for entry in entries]
        self._borne = self._borne.joined(*borne) if self._borne else in_play(borne)
        if self.table.tracing:
            in_play(each for each in borne if each.entry.at_table).note_table_rulings(self.table)

    def fire(
        self, event: Event, facts: dict[str, Any], spans: Mapping[str, Span] = FrozenMap()
    ) -> dict[str, Any]:
        """The facts as the effects in play leave them."""
        if self._borne is None:
            return facts
        outcome = self._borne.fire(plain(self.table), event, facts)
        self._borne = outcome.in_play
        changed = {path: outcome.value(path, value) for path, value in facts.items()}
        for path, span in spans.items():
            within(changed[path], span, path)
        for path, value in changed.items() if self.table.tracing else ():
            if value != facts[path]:
                self.table.note(f"So {event.label(path)}: {spell(facts[path])} → {spell(value)}")
        return changed

    def call(self, procedure: Procedure, inputs: dict[str, Any], wanted: tuple[str, ...]) -> Any:
        table = plain(self.table)
        values = table.run(outputs_of, (procedure, self.rules, FrozenMap(inputs), wanted))
        outputs = Outputs(wanted, values)
        if table.tracing:
            table.section(self._purpose)
            if wanted:
                table.note(f"{procedure.name.replace('_', ' ')} gives {outputs}")
        return outputs

    def show(self, name: str, value: T) -> T:
        """The value, after a line in the trace."""
        if self.table.tracing:
            self.table.note(f"{name.replace('_', ' ')}: {_spelt(value)}")
        return value

    def apart(self, function: Callable[..., T], *values: Any, keep: tuple[Any, ...] = ()) -> T:
        """Work out part of an expression as a stage of its own, so that equal results merge.

        What it reads of the dice is forgotten, except for the rolls in `keep`.
        """
        seen = self.seen(values)
        read = (each for reading, _ in seen.answers for each in unread_in(reading.parts))
        passed = {each.id for each in (*read, *dice_in(values))} if seen.last_id else set()
        kept = self._kept_ids.union(each.id for each in dice_in(keep)) & passed
        if kept:
            seen = seen._replace(last_id=self._last_id)
        setting = Setting(self._purpose, self.rules, None, seen)
        result: tuple[T, Seen] = plain(self.table).run(
            play_stage, (_part, setting, function, kept, *values)
        )
        if kept:
            others = tuple(pair for pair in self._answers if pair not in seen.answers)
            self._answers = others + result[1].answers
            self._last_id = max(self._last_id, result[1].last_id)
        return result[0]

    def fold(
        self,
        join: Callable[[Any], Any],
        term: Callable[..., Any],
        items: tuple[Any, ...],
        *values: Any,
        keep: tuple[Any, ...] = (),
    ) -> Any:
        """`join`, such as `sum` or `any`, over `term` for each item. Equal halves merge."""
        if len(items) < 2:
            terms = [self.apart(term, item, *values, keep=keep) for item in items]
            return extreme(join, terms) if join in (min, max) else join(terms)
        first, second = items[: len(items) // 2], items[len(items) // 2 :]
        halves = ((first, (*keep, second, *values)), (second, keep))
        return join(self.apart(Play.fold, join, term, h, *values, keep=k) for h, k in halves)


def _part(
    play: Play, function: Callable[..., T], kept: frozenset[int], *values: Any
) -> tuple[T, Seen]:
    play._kept_ids = kept
    return function(play, *values), play.seen((), kept) if kept else NOTHING_SEEN


def spell_values(values: Iterable[tuple[str, Any]]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {_spelt(value)}" for name, value in values)


def _spelt(value: object) -> str:
    if isinstance(value, Thrown):
        dice = ", ".join(map(str, value.parts)) or "no dice"
        return f"{dice} and {value.flat:+}" if value.flat else dice
    if type(value) is tuple:
        return "; ".join(map(_spelt, value)) or "none"
    return spell(value)
