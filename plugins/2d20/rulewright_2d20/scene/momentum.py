"""What becomes of unspent Momentum when a turn or a round ends."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.runtime import Step

from ..engine.state.parties import Party
from ..engine.vocabulary.entries import Numbers
from .combatants import State


def settle_momentum(state: State, numbers: Numbers, *, bank: bool) -> tuple[Step, ...]:
    """A player character saves it, the GM makes an adversary's into Heat, and the rest is lost."""
    lines: list[str] = []
    for name in state.with_momentum:
        party = state.parties.get(name)
        if party and party.momentum:
            lines += _settled(state, numbers, party) if bank else [_lost(party, party.momentum)]
            state.parties[name] = party._replace(momentum=0)
    state.with_momentum = {}
    return tuple(Step(line, None, "Momentum") for line in lines)


def _settled(state: State, numbers: Numbers, party: Party) -> Iterator[str]:
    if not party.player:
        state.heat += party.momentum * numbers.momentum_heat
        yield f"{party.name} turns {party.momentum} Momentum into Heat"
        return
    if state.drew_from_pool and not getattr(numbers, "banking_after_drawing", False):
        yield f"{_lost(party, party.momentum)}, since the group's pool was drawn on in this turn"
        return
    room = numbers.momentum_pool - state.momentum
    saved = max(0, min(party.momentum - numbers.banking_cost, room))
    if saved:
        state.momentum += saved
        yield f"{party.name} saves {saved} Momentum to the group's pool"
    if party.momentum > saved:
        why = "the group's pool is full" if saved == room else "saving has a cost"
        yield f"{_lost(party, party.momentum - saved)}, since {why}"


def _lost(party: Party, momentum: int) -> str:
    return f"{party.name} loses {momentum} unspent Momentum"
