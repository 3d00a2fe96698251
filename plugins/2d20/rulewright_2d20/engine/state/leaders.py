"""A squad's leader and a vehicle's crew, who have a state of their own inside another party."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.runtime import Event, InPlay, Table, in_play, same_entry

from ..vocabulary.events import PERSONAL
from .parties import Party
from .rules_in_play import Viewpoint
from .situation import Facts, Situation
from .world import NO_RULES, World


def picked_out(party: Party) -> Party:
    """A squad's leader or a vehicle's crew, to take its seat for a while."""
    assert party.leader is not None
    leader = party.leader
    given = leader.given._replace(cover=party.profile.field("crew_cover", party.given.cover))
    if party.crew():
        # A mob of vehicles has one rider on each.
        given = given._replace(bts=max(leader.bts(), party.bts()))
        leader = leader._replace(members=party.members)
    return leader._replace(given=given, within=party._replace(leader=None))


def put_back(party: Party) -> Party:
    """The group or vehicle again. A squad whose leader is out of the fight is a mob."""
    if party.within is None:
        return party
    leader = party._replace(within=None, members=1)
    if party.within.profile.nature == "vehicle":
        return party.within._replace(leader=leader, members=party.members)
    return party.within._replace(leader=leader if party.state() == "active" else None)


def as_leader(world: World, seat: int, step: Callable[[World], World]) -> World:
    """Take a step with the leader or crew in the party's seat."""
    world = step(world.with_party(seat, picked_out(world.parties[seat])))
    return world.with_party(seat, put_back(world.parties[seat]))


def fire_for_leader(
    table: Table, world: World, seat: int, event: Event, facts: Facts
) -> tuple[dict[str, Any], World]:
    """Fire an event for the leader's own rules, such as conditions and harms, and for no others.

    Returns the facts that those rules change, and the world afterwards.
    """
    party = world.parties[seat]
    rules = _own_rules(party)
    if not rules.listeners(event).handlers:
        return {}, world
    inner = world.with_party(seat, picked_out(party))
    situation = Situation(rules, {}, inner, Viewpoint(PERSONAL, seat))
    outcome, after = situation.fire(table, event, facts)
    # What the leader's rules grant or suppress is no concern of the whole party.
    inner = after.world._replace(extras=world.extras)
    return outcome.changed(facts), inner.with_party(seat, put_back(inner.parties[seat]))


def _own_rules(party: Party) -> InPlay:
    """A rule that the party also bears counts once, but a track is about the leader's harms."""
    if party.leader is None:
        return NO_RULES
    shared = [each.entry for each in party.bearing() if each.entry.kind != "track"]
    return in_play(
        each._replace(role=PERSONAL[0])
        for each in party.leader.bearing()
        if not any(same_entry(each.entry, other) for other in shared)
    )
