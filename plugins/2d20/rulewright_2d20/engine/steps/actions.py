"""Declaring an action and paying for it."""

from __future__ import annotations

from typing import Any

from rulewright.runtime import Borne, Entry, InputError, Table

from ..state.leaders import fire_for_leader
from ..state.parties import Party
from ..state.situation import situation_in
from ..state.world import SEATS, World, pay
from ..vocabulary.events import ACTION_DECLARED, PERSONAL

_COSTS = ("heat", "momentum", "infinity_points")


def declare_action(
    table: Table, world: World, seat: int, action: Entry | None, type: str = "standard"
) -> World:
    """The world once the action is paid for. It is an error if some rule forbids it."""
    party = world.parties[seat]
    _check_can_act(party)
    facts: dict[str, Any] = {
        "declared.action": action,
        "declared.type": type,
        "declared.reactions": party.reactions,
        **{f"declared.{resource}": 0 for resource in _COSTS},
    }
    if crew := party.crew():
        _check_can_act(crew)
        by_crew, world = fire_for_leader(table, world, seat, ACTION_DECLARED, facts)
        facts |= by_crew
    is_new = action and Borne(SEATS[seat], action) not in world.extras.borne
    local = (Borne("actor", action),) if action and is_new else ()
    outcome, after = situation_in(world, PERSONAL, seat, local).fire(table, ACTION_DECLARED, facts)
    world = after.world
    for resource in _COSTS:
        path = f"declared.{resource}"
        world = pay(world, seat, resource, outcome.value(path, facts[path]))
    if type == "reaction":
        party = world.parties[seat]
        world = world.with_party(seat, party._replace(reactions=party.reactions + 1))
    return world


def _check_can_act(party: Party) -> None:
    state = party.state()
    # Only someone who can pay with Infinity points fights on while disabled.
    fights_on = party.player and party.profile.nature == "creature"
    if state == "destroyed" or (state == "disabled" and not fights_on):
        raise InputError(f"{party.name} is {state}, and cannot act")
