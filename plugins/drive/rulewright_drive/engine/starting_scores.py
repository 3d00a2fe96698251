"""A new character's characteristics: bought, rolled or given, then adjusted for species."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulewright.runtime import Dice, InputError, Rulebook, RuleError, Table

from .entries import Characteristic, GenerationMethod, Species, characteristics, core_numbers
from .profiles import read_profile, spell_profile
from .rollers import roll_total


class Scores(NamedTuple):
    """Each characteristic, in the order of a profile."""

    values: dict[Characteristic, int]
    maximums: dict[Characteristic, int]
    """A characteristic that has no maximum is left out."""


def starting_scores(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> Scores:
    core = core_numbers(rules)
    method: GenerationMethod = inputs["method"] or core.usual_method
    species: Species | None = inputs["species"]
    own_dice = species.dice if species else {}
    if inputs["profile"] is None:
        values = _rolled(table, rules, method, own_dice, inputs["assign"])
    else:
        if inputs["assign"]:
            raise InputError("`assign` places rolls, so it cannot go with a `profile`")
        values = read_profile(inputs["profile"], rules)
        if inputs["method"]:
            _check_against(table, method, values)
    table.note(f"Profile {spell_profile(values.values())}, {sum(values.values())} points in all")

    most = method.range.max
    maximums = {} if most is None else dict.fromkeys(values, most)
    maximums |= {each: _highest_roll(dice) for each, dice in own_dice.items()}
    for each, points in species.adjustments.items() if species else ():
        adjusted = max(values[each] + points, min(values[each], core.lowest_characteristic))
        table.note(f"{each} {points:+}, from {values[each]} to {adjusted}", species)
        values[each] = adjusted
        if each in maximums:
            maximums[each] += points
    return Scores(values, maximums)


def _highest_roll(dice: Dice) -> int:
    return dice.flat + dice.count * max(dice.die.faces)


def _rolled(
    table: Table,
    rules: Rulebook,
    method: GenerationMethod,
    own_dice: Mapping[Characteristic, Dice],
    first: Sequence[Characteristic],
) -> dict[Characteristic, int]:
    if method.dice is None:
        if method.points is None:
            raise RuleError(f"{method} has neither `dice` nor `points`")
        raise InputError(
            f"{method} needs a `profile`", f"share out {method.points} points as you like"
        )
    for each in first:
        if first.count(each) > 1:
            raise InputError(f"`assign` names {each} more than once")
    order = characteristics(rules)
    rolled = {
        each: max(0, roll_total(table, own_dice.get(each, method.dice), each.name))
        for each in dict.fromkeys([*first, *order])
    }
    return {each: rolled[each] for each in order}


def _check_against(
    table: Table, method: GenerationMethod, values: Mapping[Characteristic, int]
) -> None:
    for each, value in values.items():
        if value not in method.range:
            raise InputError(f"{each} is {value}, and {method} allows only {method.range}")
    if method.points is not None:
        spent = sum(values.values())
        if spent > method.points:
            raise InputError(f"the profile costs {spent} points, and {method} has {method.points}")
        table.note(f"{spent} of {method.points} points spent", method)
