"""A procedure that a pack declares, and its `again` loop."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import count
from math import lcm
from typing import Any, NamedTuple, TypeAlias

from . import limits, types
from .chains import Trapped, last_states
from .errors import RuleError, TooLargeError
from .exact import WARNING, Explorer, Weighed, weigh_stage
from .inputs import Input
from .play import Again, Play, Setting, play_stage, spell_values
from .procedures import Output, Procedure
from .recording import plain
from .rulebook import Rulebook
from .table import Table, Then

__all__ = ["Play", "declared"]

_State: TypeAlias = tuple[Any, ...]
"""The values of the inputs, in order."""


def declared(
    name: str,
    title: str,
    description: str,
    inputs: tuple[Input, ...],
    outputs: tuple[Output, ...],
    first: Callable[..., Any],
    again_at: str | None = None,
    unread: tuple[str, ...] = (),
) -> Procedure:
    """`first` takes a `Play` and the inputs. `again_at` is the place of any `again`.

    `unread` names the inputs that play never reads.
    """
    names = tuple(each.name for each in inputs)
    unbounded = tuple(index for index, each in enumerate(inputs) if not _is_finite(each))

    def play(table: Table, rules: Rulebook, given: Mapping[str, Any]) -> Then[Any]:
        for each in inputs:
            if each.name in unread and given[each.name] != each.default:
                table.warn(f"`{each.name}` changes nothing, since `{name}` never reads it")
        table.section(title)
        setting, state = Setting(title, rules), tuple(given[each] for each in names)
        if again_at is None:
            return Then(play_stage, (first, setting, *state))
        loop = _Loop(first, setting, names, f"`again` in `{name}` ({again_at})", unbounded)
        return Then(_play_loop, (loop, state))

    return Procedure(name, description, inputs, outputs, play)


def _is_finite(declared: Input) -> bool:
    if declared.type == types.INT:
        return declared.minimum is not None and declared.maximum is not None
    return declared.type == types.BOOL or isinstance(declared.type, types.Reference)


class _Loop(NamedTuple):
    first: Callable[..., Any]
    setting: Setting
    names: tuple[str, ...]
    place: str
    unbounded: tuple[int, ...]
    """The positions of the inputs whose type allows endless values."""

    def round(self, state: _State) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return play_stage, (self.first, self.setting, *state)

    def state(self, again: Again) -> _State:
        return tuple(again.inputs[name] for name in self.names)


def _play_loop(table: Table, loop: _Loop, state: _State) -> Then[Any] | None:
    if isinstance(plain(table), Explorer):
        return Then(_last_round, (loop, plain(table).run(_last_state, (loop, state))))
    try:
        for number in count(2):
            result = table.run(*loop.round(state))
            if not isinstance(result, Again):
                break
            before, state = state, loop.state(result)
            rows = zip(loop.names, state, before, strict=True)
            changed = spell_values((name, new) for name, new, old in rows if new != old)
            table.note(f"Again, with {changed}" if changed else "Again")
            table.section(f"{loop.setting.title}, round {number}")
    except TooLargeError as error:
        raise TooLargeError(f"{loop.place} has not ended: {error.message}", error.hint) from None
    return None


def _last_round(table: Table, loop: _Loop, state: _State) -> Then[Any] | None:
    """A stage that hands over to itself is weighed by its other endings alone."""
    result = table.run(*loop.round(state))
    return Then(_last_round, (loop, state)) if isinstance(result, Again) else None


def _last_state(table: Table, loop: _Loop, start: _State) -> Any:
    """A stage whose result is the state in which the loop ends, with its exact odds."""
    assert isinstance(table, Explorer)
    try:
        chances = last_states(table.work, _moves(table, loop, start), start)
    except Trapped as trapped:
        reached = spell_values(zip(loop.names, trapped.state, strict=True))
        hint = f"with {reached}, play never stops" if reached else "every way through starts over"
        raise RuleError(f"{loop.place} may never end", hint) from None
    except TooLargeError as error:
        raise TooLargeError(f"{loop.place}: {error.message}", error.hint) from None
    total = lcm(*(chance.denominator for chance in chances.values()))
    weights = {state: int(chance * total) for state, chance in chances.items()}
    return table.all_of(Weighed(weights, {}, total))


def _moves(table: Explorer, loop: _Loop, start: _State) -> dict[_State, dict[_State, Fraction]]:
    """For each state that play can reach, the chance of starting over in each state."""
    moves: dict[_State, dict[_State, Fraction]] = {}
    waiting, found = deque([start]), {start}
    values: dict[int, set[object]] = {index: set() for index in loop.unbounded}
    while waiting:
        state = waiting.popleft()
        results, reports, total = weigh_stage(table.work, *loop.round(state))
        for name, warning in reports:
            if name == WARNING:
                table.warn(*warning)
        own = {
            loop.state(r): Fraction(n, total) for r, n in results.items() if isinstance(r, Again)
        }
        moves[state] = own
        for later in (each for each in own if each not in found):
            found.add(later)
            # States with a new value go first, so that an input with no bound soon shows itself.
            is_new = any(later[index] not in seen for index, seen in values.items())
            waiting.insert(0 if is_new else len(waiting), later)
            for index, seen in values.items():
                seen.add(later[index])
        if len(moves) % 100 == 0:
            _require_a_bound(loop, len(found), values)
    return moves


def _require_a_bound(loop: _Loop, states: int, values: Mapping[int, set[object]]) -> None:
    most, index = max(((len(seen), index) for index, seen in values.items()), default=(0, 0))
    if most > limits.LOOP_VALUES or (most > 1 and states > limits.LOOP_STATES):
        raise TooLargeError(
            f"`{loop.names[index]}` seems to have no bound",
            "end play at some value, or cap it with `min`, and give it a span as its type",
        )
