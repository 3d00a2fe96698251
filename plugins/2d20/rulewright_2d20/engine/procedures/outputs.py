"""The outputs that describe the world once a procedure is over."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from rulewright.runtime import Entry, FrozenMap, Output, Table
from rulewright.runtime.types import INT, ListOf, MapOf, Maybe, choice, reference

from ..state.parties import STATES, Party
from ..state.world import World

CONDITIONS = ListOf(reference("condition"))
COUNTERS = MapOf(reference("counter"), INT)
ENTRIES = ListOf(reference())
STATE = choice(*STATES)

SPEND_OUTPUTS = (
    Output("spends", ListOf(reference("spend")), "What was bought, once for each purchase.", ()),
    Output("spent", INT, "The Momentum that those spends took.", 0),
)
TABLE_OUTPUTS = (
    Output("heat", INT, "What the Heat pool gained; below 0 if it shrank.", 0),
    Output("pool_spent", INT, "Momentum taken from the group's pool.", 0, in_odds=False),
    Output("infinity_points_spent", INT, "Infinity points paid by anyone.", 0, in_odds=False),
    Output("unrolled", ENTRIES, "Rules whose tests were left to the table.", ()),
)
ACTOR_OUTPUTS = (
    Output("damage", INT, "Damage of the procedure's type that the actor took, after Soak.", 0),
    Output("harms", INT, "The harms of that type that the actor took.", 0),
    Output("other_damage", INT, "Damage of other types that the actor took.", 0),
    Output("other_harms", INT, "Harms of other types that the actor took.", 0),
    Output("stress", Maybe(INT), "The stress that the actor has left, if that is known."),
    Output("state", STATE, "Whether harms have put the actor out of action.", STATES[0]),
    Output("conditions", CONDITIONS, "The actor's conditions afterwards.", ()),
    Output("rounds", INT, "The rounds left of the longest of them that runs out.", 0),
    Output("counters", COUNTERS, "The actor's counters afterwards.", FrozenMap()),
    Output("discarded", ENTRIES, "What the actor has lost for good.", ()),
    *TABLE_OUTPUTS,
)


def conclude(table: Table, world: World) -> World | None:
    """Report `ACTOR_OUTPUTS`, which every procedure but `attack` ends with."""
    actor = world.parties[0]
    if world.damage_type in actor.stress:
        table.report("stress", actor.stress[world.damage_type])
    return finish(table, world, suffered_by(world, 0) | state_of(actor, ""))


def finish(table: Table, world: World, outputs: Mapping[str, Hashable]) -> World | None:
    """Report these and `TABLE_OUTPUTS`. Only a scene wants the world, and odds must not keep it."""
    reports = {**outputs, "heat": world.paid.of("heat")}
    if world.unrolled:
        reports["unrolled"] = _in_order(world.unrolled)
    if not world.optimising:
        reports["pool_spent"] = world.paid.of("momentum")
        reports["infinity_points_spent"] = world.paid.of("infinity_points")
    for name, value in reports.items():
        # An output that is not reported has its default, and costs the odds nothing.
        if value and value != STATES[0]:
            table.report(name, value)
    return None if world.optimising else world


def _in_order(entries: frozenset[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda entry: (entry.kind, entry.label))) if entries else ()


def suffered_by(world: World, seat: int) -> dict[str, Hashable]:
    totals = {"damage": 0, "harms": 0, "other_damage": 0, "other_harms": 0}
    for (what, whose, type), amount in world.suffered.items():
        if whose == seat:
            totals[what if type == world.damage_type else f"other_{what}"] += amount
    return {**totals}


def total_suffered(world: World, seat: int, what: str) -> int:
    total = 0
    for (noted, whose, _), amount in world.suffered.items():
        if whose == seat and noted == what:
            total += amount
    return total


def state_of(party: Party, prefix: str) -> dict[str, Hashable]:
    return {
        "state": party.state(),
        "rounds": max([0, *[held.rounds or 0 for held in party.conditions]]),
        **lasting_marks(party, prefix),
    }


def lasting_marks(party: Party, prefix: str) -> dict[str, Hashable]:
    return {
        f"{prefix}conditions": tuple([held.condition for held in party.conditions]),
        f"{prefix}discarded": _in_order(party.discarded),
        f"{prefix}counters": party.counters and FrozenMap(party.visible_counters().items()),
    }
