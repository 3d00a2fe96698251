"""Hints that say which input to change when a question's odds are refused as too large."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from .party_inputs import Inputs

Blame: TypeAlias = Callable[[Inputs], str | None]

# The inputs that make odds slow, each with roughly how much one more of it costs.
_COSTLY = {"turns": 6, "bonus_dice": 3, "reloads": 4, "d20s": 2, "bought_d20s": 2, "zones": 3}
_COSTLY |= dict.fromkeys(("cover", "morale_dice", "interference_dice", "from_pool"), 1)
# Nobody is told to go below these.
_ORDINARY = {"turns": 1, "d20s": 2}


def costliest_input(inputs: Inputs) -> str | None:
    return _costliest(_costs(inputs))


def costliest_of_attack(inputs: Inputs) -> str | None:
    search = None
    if inputs["spend"] == "best":
        search = "name the spends in place of `spend=best`"
    elif inputs["reroll"] == "best":
        search = "leave out `reroll=best`"
    return _either(search, costliest_input(inputs))


def costliest_of_turns(inputs: Inputs) -> str | None:
    """One more of a condition's rating costs about as much as one more turn."""
    costs = _costs(inputs)
    for rule in (each for each in inputs["has"] or () if each.kind == "condition"):
        rating = sum(each for each in rule.args if type(each) is int)
        costs[f"lower the rating of {rule}"] = rating * _COSTLY["turns"]
    return _either(_costliest(costs), "leave out `rounds`" if inputs["rounds"] else None)


def _costs(inputs: Inputs) -> dict[str, int]:
    numbers = {name: inputs[name] for name in _COSTLY if type(inputs.get(name)) is int}
    return {
        f"lower `{name}`, which is {number}": number * _COSTLY[name]
        for name, number in numbers.items()
        if number > _ORDINARY.get(name, 0)
    }


def _costliest(costs: dict[str, int]) -> str | None:
    return max(costs, key=costs.__getitem__) if any(costs.values()) else None


def _either(*hints: str | None) -> str | None:
    return ", or ".join(filter(None, hints)) or None
