"""A written scene's force that rides a mob of vehicles, which is two combatants of one size."""

from __future__ import annotations

from rulewright.runtime import Entry

from ..engine.state.parties import Party


def vehicle_name(force: str, vehicle: Entry) -> str:
    return f"{force}: {vehicle}"


def ride_as_mob(vehicle: Entry) -> bool:
    """Whether each member of a force has one of these, instead of all sharing one."""
    category = getattr(vehicle, "category", None)
    return bool(category and category.group and not category.group.led)


def share_losses(parties: dict[str, Party], name: str, members_left: int) -> None:
    """A rider who falls takes a vehicle out of its mob, and a disabled vehicle takes its rider."""
    party = parties[name]
    lost = party.members - members_left
    for other in list(parties.values()) if lost > 0 else ():
        if _rides(party, other) or _rides(other, party):
            parties[other.name] = other._replace(members=max(1, other.members - lost))


def _rides(riders: Party, vehicle: Party) -> bool:
    sheet = vehicle.profile.sheet
    return bool(sheet and vehicle.name == vehicle_name(riders.name, sheet) and ride_as_mob(sheet))
