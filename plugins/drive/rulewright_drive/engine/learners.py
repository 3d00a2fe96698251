"""How a character learns, which fixes the number of skill rolls and where they may be made."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulewright.runtime import Rulebook, RuleError, Table, TooLargeError, limits

from .entries import Characteristic, LearnerType


class Learner(NamedTuple):
    type: LearnerType
    rolls: int
    quota: int
    """How many of the rolls must be on tables of the learner's own type."""


def find_learner(table: Table, rules: Rulebook, scores: Mapping[Characteristic, int]) -> Learner:
    kinds: list[LearnerType] = list(rules.all("learner_type"))
    totals = {
        each: sum(scores[characteristic] for characteristic in each.characteristics)
        for each in kinds
        if each.characteristics
    }
    for each, total in totals.items():
        table.note(f"{' + '.join(map(str, each.characteristics))} = {total}", each)
    highest = max(totals.values(), default=0)
    found = [each for each, total in totals.items() if total == highest]
    if len(found) != 1:
        found = [each for each in kinds if not each.characteristics]
    if len(found) != 1:
        raise RuleError(
            "no one learner type has the highest total",
            "exactly one learner type must have no `characteristics`, to settle ties",
        )
    learning = found[0]
    rolls = highest + learning.bonus_rolls
    if rolls > limits.LIST_ITEMS:
        raise TooLargeError(f"{rolls:,} skill rolls are more than {limits.LIST_ITEMS:,}")
    quota = ceil(rolls * Fraction(learning.quota))
    where = f", {quota} of them on {learning} tables" if quota else " on any tables"
    table.note(f"{rolls} skill rolls{where}", learning)
    return Learner(learning, rolls, quota)
