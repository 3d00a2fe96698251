"""The play of the procedure `turns`, in which someone does nothing for several rounds.

For odds, one turn is played for each state. So what only adds up, such as damage, is kept out of
the state, and states that differ only in spare rounds share their turn.
"""

from __future__ import annotations

from functools import cache, partial
from typing import Any, TypeAlias

from rulewright.runtime import (
    Entry,
    Forecast,
    RuleError,
    Table,
    Then,
    TooLargeError,
    limits,
    stage,
    weigh,
)
from rulewright.runtime.exact import Explorer, Weighed
from rulewright.runtime.repetition import Sums, repeating

from ..state.counts import Counts
from ..state.parties import Party
from ..state.situation import situation_in
from ..state.world import NO_RULES, World
from ..steps.spare_rounds import lengthened, shortened, spare_rounds, still_holds
from ..steps.turns import ENDING, STARTING, end_round, end_turn, start_turn
from ..vocabulary.entries import DamageType
from ..vocabulary.events import COMBAT, PERSONAL, ROUND_ENDED
from .outputs import suffered_by

MOST_TURNS = limits.REPETITIONS // 2
SEVERAL_TURNS = (*STARTING, *ENDING, ROUND_ENDED) * MOST_TURNS

_ADDED_UP = ("damage", "harms", "other_damage", "other_harms", "heat")
_MOST_HARMS = 10 ** (2 * limits.INTEGER_DIGITS)

_Kept: TypeAlias = frozenset[DamageType] | None
"""The types of harm that stay in the state while all harms are added up. None if none add up."""
_Turn: TypeAlias = tuple[World, tuple[Any, ...]]
"""The world after a turn, without the amounts that are added up; and those amounts."""


@stage
def several_turns(table: Table, world: World, count: int) -> World:
    sums: Sums = tuple((name, int) for name in _ADDED_UP)
    step, kept = Then(_whole_turn.function, (None,)), None
    if world.optimising:
        actor = world.parties[0]
        forecast = situation_in(world, PERSONAL).forecast(SEVERAL_TURNS)
        if (kept := _harms_noticed(actor, forecast)) is not None:
            sums += (("state", cache(partial(_state_after, actor))),)
            world = _with_only_harms(world, kept)
        applied = forecast.brought if "apply" in forecast.verbs else frozenset()
        step = Then(_shared_turn.function, (applied, kept))
    after: World = repeating(table, step, world, count, sums)
    # If the harms were added up, the state that they cause has already been reported.
    return after if kept is None else _with_only_harms(after, frozenset())


def _harms_noticed(actor: Party, forecast: Forecast) -> _Kept:
    if actor.leader or actor.is_group() or "mend" in forecast.verbs:
        return None
    paths = [f"{role}.harms" for role in (*COMBAT, *PERSONAL)]
    types = {*actor.profile.tracks, *actor.harms}
    return frozenset(type for type in types if any(forecast.reads_row(p, type) for p in paths))


def _with_only_harms(world: World, types: frozenset[DamageType]) -> World:
    actor = world.parties[0]
    return world.with_party(0, actor._replace(harms=actor.harms.keeping(types.__contains__)))


def _state_after(party: Party, packed: int) -> str:
    harms = party.harms
    for type in party.profile.tracks:
        packed, gained = divmod(packed, _MOST_HARMS)
        harms = harms.plus(type, gained)
    return party._replace(harms=harms).state()


@stage
def _shared_turn(
    table: Table, applied: frozenset[Entry] | None, kept: _Kept, world: World
) -> _Turn | Then[_Turn]:
    """`_whole_turn`, played with any spare rounds put aside."""
    if isinstance(table, Explorer) and (spare := spare_rounds(world, applied)):
        shorter = _attempted(_whole_turn.then(kept, shortened(world, spare)))
        if shorter and all(still_holds(after, spare) for after, _ in shorter.results):
            results = {
                (lengthened(after, spare), amounts): weight
                for (after, amounts), weight in shorter.results.items()
            }
            table.count_steps(len(results))
            return table.all_of(shorter._replace(results=results))
    return _whole_turn.then(kept, world)


def _attempted(turn: Then[_Turn]) -> Weighed[_Turn] | None:
    try:
        return weigh(turn)
    except TooLargeError:
        raise
    except RuleError:
        # It may come from a condition that ended too soon. If not, the real turn raises it again.
        return None


@stage
def _whole_turn(table: Table, kept: _Kept, world: World) -> _Turn:
    before = world.parties[0].harms
    for step in (start_turn, end_turn, end_round):
        # Each is a procedure of its own in a scene, so grants do not outlast it.
        world = step(table, world)._replace(extras=NO_RULES)
    actor, heat = world.parties[0], world.paid.of("heat")
    totals = {**suffered_by(world, 0), "heat": heat}
    amounts = [totals[name] for name in _ADDED_UP]
    world = world._replace(suffered=Counts(), paid=world.paid.plus("heat", -heat))
    if kept is not None:
        # The harms of every type make one number, since the state depends on all of them.
        gained = (actor.harms.of(type) - before.of(type) for type in actor.profile.tracks)
        amounts.append(sum(harms * _MOST_HARMS**place for place, harms in enumerate(gained)))
        world = _with_only_harms(world, kept)
    return world, tuple(amounts)
