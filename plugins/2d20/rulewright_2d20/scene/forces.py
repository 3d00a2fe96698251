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


def update_parties(parties: dict[str, Party], changed: dict[str, Party]) -> None:
    """A rider who falls takes a vehicle out of its mob, and a disabled vehicle takes its rider."""
    # Losses are shared last, since the other half of a force may be among those that changed.
    before = [parties[name] for name in changed]
    parties.update(changed)
    for party in before:
        if (lost := _fighting(party) - _fighting(changed[party.name])) > 0:
            _share_losses(parties, party, lost)


def _share_losses(parties: dict[str, Party], party: Party, lost: int) -> None:
    for other in list(parties.values()):
        if (_rides(party, other) or _rides(other, party)) and _fighting(other):
            left = other.members - lost
            parties[other.name] = other._replace(members=left) if left > 0 else _put_out(other)


def _fighting(party: Party) -> int:
    return party.members if party.state() == "active" else 0


def _put_out(party: Party) -> Party:
    """A mob always keeps its last member, who has enough harms to be out of the fight."""
    category = party.profile.category
    for type, track in party.profile.tracks.items():
        if track.vital and track.damage_type.located:
            needed = (category and category.harm_limit) or track.disabled_at
            return party._replace(members=1, harms=party.harms.setting(type, needed))
    return party._replace(members=1)


def _rides(riders: Party, vehicle: Party) -> bool:
    sheet = vehicle.profile.sheet
    return bool(sheet and vehicle.name == vehicle_name(riders.name, sheet) and ride_as_mob(sheet))
