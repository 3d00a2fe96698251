"""What damage does once it is through Soak: lost stress, harms and casualties."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from rulewright.runtime import Entry, Table

from ..state.parties import Party
from ..state.situation import Situation
from ..state.world import World
from ..vocabulary.entries import DamageType
from ..vocabulary.events import DAMAGE_DEALT, HARM_COUNTED, HARM_DEALT
from .conditions import holding


class DamageAfterSoak(NamedTuple):
    """Damage that got through, with what the attack has yet to report about it."""

    dealt: int
    """0 if the world no longer `tracks_damage`."""
    threshold: int
    secondary_damage: int = 0
    cover_worn: bool = False
    location: Entry | None = None


def take_damage(
    table: Table, situation: Situation, damage: DamageAfterSoak, effect: Entry | None
) -> tuple[int, Situation]:
    """The harms that the target suffers, and the situation once it has."""
    seat, type = 1 - situation.seat, situation.facts["attack.damage_type"]
    world = situation.world
    party = world.parties[seat]
    if type not in party.profile.tracks:
        table.note(f"{type} damage does nothing to {party.name}")
        return 0, situation
    facts = damage_facts(situation, damage.dealt, damage.threshold)
    if party.is_group():
        harms, party = _spread_over_group(table, situation, party, type, facts)
    else:
        party = _with_less_stress(table, party, type, damage)
        harms = count_harms(table, situation, facts)
    world = world.with_party(seat, party).with_suffered("damage", seat, type, damage.dealt)
    return revise_and_inflict(
        table, situation.with_world(world, shared=False), facts, harms, effect
    )


def damage_facts(situation: Situation, dealt: int, threshold: int) -> dict[str, Any]:
    """What the events of harm offer, from before the target loses its stress."""
    world = situation.world
    party = world.parties[1 - situation.seat]
    facts = {
        "attack.harm_threshold": threshold,
        "attack.stress_left": party.stress.get(situation.facts["attack.damage_type"]),
        "attack.harms": 0,
    }
    if world.tracks_damage:
        facts["attack.dealt"] = dealt
    return facts


def count_harms(table: Table, situation: Situation, facts: dict[str, Any]) -> int:
    """What the damage comes to for a single target, before any effect revises that."""
    return situation.fire(table, HARM_COUNTED, facts)[0].value("attack.harms", 0)


def revise_and_inflict(
    table: Table, situation: Situation, facts: dict[str, Any], harms: int, effect: Entry | None
) -> tuple[int, Situation]:
    seat, type = 1 - situation.seat, situation.facts["attack.damage_type"]
    harms, situation = _revised(table, situation, facts, harms, effect)
    world = inflict(table, situation.world, seat, type, harms)
    return harms, situation.with_world(world, shared=False)


def _revised(
    table: Table, situation: Situation, facts: dict[str, Any], harms: int, effect: Entry | None
) -> tuple[int, Situation]:
    outcome, situation = situation.fire(table, DAMAGE_DEALT, facts | {"attack.harms": harms})
    harms = outcome.value("attack.harms", harms)
    if harms <= 0:
        return 0, situation
    outcome, situation = situation.fire(table, HARM_DEALT, facts | {"attack.harms": harms})
    harms = outcome.value("attack.harms", harms)
    if effect and getattr(effect, "replaces_harm", False):
        table.note("takes the place of one harm", effect)
        harms -= 1
    return max(0, harms), situation


def _with_less_stress(
    table: Table, party: Party, type: DamageType, damage: DamageAfterSoak
) -> Party:
    before = party.stress.get(type)
    after = None if before is None else max(0, before - damage.dealt)
    if table.tracing:
        left = f"{party.profile.tracks[type]} goes from {before} to {after}"
        left = "the stress left is not known" if after is None else left
        table.note(f"{damage.dealt} damage against a harm threshold of {damage.threshold}; {left}")
    return party if after is None else party._replace(stress=party.stress.setting(type, after))


def _spread_over_group(
    table: Table, situation: Situation, party: Party, type: DamageType, facts: dict[str, Any]
) -> tuple[int, Party]:
    """Each member absorbs the least that would harm it and passes the rest on, the leader last."""

    def harms_from(damage: int, stress: int | None) -> int:
        asked = facts | {"attack.dealt": damage, "attack.stress_left": stress}
        return situation.preview(HARM_COUNTED, asked).value("attack.harms", 0)

    left, fallen = facts["attack.dealt"], 0
    stress = party.stress.get(type)
    full = party.full_stress(type)
    while fallen < party.members and (absorbed := _least(left, stress, harms_from)):
        table.note(f"One of {party.name} falls to {absorbed} damage")
        left, fallen, stress = left - absorbed, fallen + 1, full
    if fallen < party.members:
        if stress is not None:
            stress = max(0, stress - left)
            table.note(f"The next has {stress} {party.profile.tracks[type]} left")
            party = party._replace(stress=party.stress.setting(type, stress))
    elif (leader := party.squad_leader()) and left:
        fallen += harms_from(left, leader.stress.get(type))
        rest = DamageAfterSoak(left, facts["attack.harm_threshold"])
        party = party._replace(leader=_with_less_stress(table, leader, type, rest))
    return fallen, party


def _least(most: int, stress: int | None, harms: Callable[[int, int | None], int]) -> int:
    return next((damage for damage in range(1, most + 1) if harms(damage, stress) > 0), 0)


def inflict(table: Table, world: World, seat: int, type: DamageType, harms: int) -> World:
    party = world.parties[seat]
    if harms <= 0 or type not in party.profile.tracks:
        return world
    world = world.with_suffered("harms", seat, type, harms)
    if party.is_group():
        table.note(f"{party.name}: {min(harms, party.members)} down, of {party.members}")
        party, harms = _after_casualties(party, harms)
    if harms:
        party = party._replace(harms=party.harms.plus(type, harms))
    if harms and table.tracing:
        track = party.profile.tracks[type]
        state = "" if party.state() == "active" else f", and is {party.state()}"
        table.note(
            f"{harms} × {track.harm} for {party.name}, who has {party.harms[type]} in all{state}"
        )
    return world.with_party(seat, party)


def _after_casualties(party: Party, harms: int) -> tuple[Party, int]:
    """A group after its casualties, and the harms left over for the last one standing."""
    if harms < party.members:
        return party._replace(members=party.members - harms), 0
    leader = party.squad_leader()
    if leader is None:
        return party._replace(members=1), 1
    for held in party.conditions:
        leader = holding(leader, held)
    return leader._replace(name=party.name), harms - party.members
