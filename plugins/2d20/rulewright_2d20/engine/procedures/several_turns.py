"""The play of the procedure `turns`, in which someone does nothing for several rounds.

For odds, one turn is played for each state. So what only adds up, such as damage, is kept out of
the state, and states that differ only in spare rounds share their turn.
"""

from __future__ import annotations

from collections.abc import Container
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeAlias

from rulewright.runtime import (
    Entry,
    Forecast,
    Table,
    Then,
    limits,
    stage,
    weigh,
)
from rulewright.runtime.exact import Explorer
from rulewright.runtime.repetition import Sums, repeating

from ..state.counts import Counts
from ..state.parties import Party
from ..state.situation import situation_in
from ..state.world import NO_RULES, World
from ..steps.spare_rounds import SpareRoundsNeededError, lengthened, shortened, spare_rounds
from ..steps.turns import ENDING, STARTING, end_round, end_turn, start_turn
from ..vocabulary.entries import DamageType
from ..vocabulary.events import COMBAT, PERSONAL, ROUND_ENDED
from .outputs import suffered_by

MOST_TURNS = limits.REPETITIONS // 2
SEVERAL_TURNS = (*STARTING, *ENDING, ROUND_ENDED) * MOST_TURNS

_ADDED_UP = ("damage", "harms", "other_damage", "other_harms", "heat")
_MOST_HARMS = 10 ** (2 * limits.INTEGER_DIGITS)

_Turn: TypeAlias = tuple[World, tuple[Any, ...]]
"""The world after a turn, without the amounts that are added up; and those amounts."""


@stage
def several_turns(table: Table, world: World, count: int) -> World:
    sums: Sums = tuple((name, int) for name in _ADDED_UP)
    step = Then(_whole_turn.function, ())
    if world.optimising:
        actor = world.parties[0]
        forecast = situation_in(world, PERSONAL).forecast(SEVERAL_TURNS)
        if dropped := _unread_harms(actor, forecast):
            sums += (("state", cache(partial(_state_after, actor))),)
            world = _without_harms(world._replace(dropped_harms=dropped), dropped)
        applied = forecast.brought if "apply" in forecast.verbs else frozenset()
        step = Then(_shared_turn.function, (applied,))
    after: World = repeating(table, step, world, count, sums)
    # If the harms were added up, the state that they cause has already been reported.
    return _without_harms(after, after.parties[0].harms) if after.dropped_harms else after


def _unread_harms(actor: Party, forecast: Forecast) -> frozenset[DamageType]:
    """The types of harm that need only be added up."""
    # Harms change who is left of a group, and `mend` depends on how many there are.
    if actor.leader or actor.is_group() or "mend" in forecast.verbs:
        return frozenset()
    paths = [f"{role}.harms" for role in (*COMBAT, *PERSONAL)]
    types = actor.profile.tracks
    return frozenset(type for type in types if not any(forecast.reads_row(p, type) for p in paths))


def _without_harms(world: World, types: Container[DamageType]) -> World:
    actor = world.parties[0]
    return world.with_party(0, actor._replace(harms=actor.harms.keeping(lambda t: t not in types)))


def _state_after(party: Party, packed: int) -> str:
    harms = party.harms
    for type in party.profile.tracks:
        packed, gained = divmod(packed, _MOST_HARMS)
        harms = harms.plus(type, gained)
    return party._replace(harms=harms).state()


@stage
def _shared_turn(
    table: Table, applied: frozenset[Entry] | None, world: World
) -> _Turn | Then[_Turn]:
    """`_whole_turn`, played with any spare rounds put aside."""
    if isinstance(table, Explorer) and (spare := spare_rounds(world, applied)):
        with suppress(SpareRoundsNeededError):
            shorter = weigh(_whole_turn.then(shortened(world, spare)))
            results = {
                (lengthened(after, spare), amounts): weight
                for (after, amounts), weight in shorter.results.items()
            }
            table.count_steps(len(results))
            return table.all_of(shorter._replace(results=results))
    return _whole_turn.then(world)


@stage
def _whole_turn(table: Table, world: World) -> _Turn:
    before = world.parties[0].harms
    for step in (start_turn, end_turn, end_round):
        # Each is a procedure of its own in a scene, so grants do not outlast it.
        world = step(table, world)._replace(extras=NO_RULES)
    actor, heat = world.parties[0], world.paid.of("heat")
    totals = {**suffered_by(world, 0), "heat": heat}
    amounts = [totals[name] for name in _ADDED_UP]
    world = world._replace(suffered=Counts(), paid=world.paid.plus("heat", -heat))
    if world.dropped_harms:
        # The harms of every type make one number, since the state depends on all of them.
        gained = (actor.harms.of(type) - before.of(type) for type in actor.profile.tracks)
        amounts.append(sum(harms * _MOST_HARMS**place for place, harms in enumerate(gained)))
        world = _without_harms(world, world.dropped_harms)
    return world, tuple(amounts)
