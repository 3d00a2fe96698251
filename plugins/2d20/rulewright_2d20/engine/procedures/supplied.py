"""The figures that sheets supply for inputs that were left out, so that a form can show them."""

from __future__ import annotations

from typing import Any

from ..state.parties import Party
from ..state.world import World
from ..steps.skill_rolls import Attempt
from .party_inputs import PartyInputs


def supplied_by_party(world: World, seat: int, part: PartyInputs) -> dict[str, Any]:
    party: Party = world.parties[seat]
    if party.profile.sheet is None:
        return {}
    figures = {
        "armour": party.worn(),
        "stress": party.stress.get(world.damage_type),
        "bts": party.bts(),
        "morale": party.morale(),
        "security": party.security(),
    }
    return {part.names[key]: value for key, value in figures.items() if key in part.names}


def supplied_to_test(attempt: Attempt) -> dict[str, Any]:
    return {"tn": attempt.tn, "focus": attempt.focus, "d20s": attempt.usual_d20s}
