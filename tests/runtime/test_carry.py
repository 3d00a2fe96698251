"""A bonus that is added last gives the odds of a play that adds it in its place."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.runtime import stage, standard_die, weigh
from rulewright.runtime.carry import Carry, carrying_with, onward
from rulewright.runtime.outcome import Adjustment

HALVED = Adjustment(factor=Fraction(1, 2))
SET_TO_2 = Adjustment(set=(2,))
# Each step has its equally likely changes, whether it stops at 0, and whether the number is read.
PLAYS = {
    "roll and soak": (((-3, 1), False, False), ((0, 2), True, False), ((-4, -1), True, True)),
    "rises from 0": (((-3, 1), False, False), ((-2, 0), True, False), ((-1, 3), True, True)),
    "halved": (((1, 4), False, False), ((0, HALVED), True, False), ((-2, 0), True, True)),
    "set": (((1, 4), False, False), ((0, SET_TO_2), True, False), ((-2, 0), True, True)),
    "read early": (((-3, 4), False, True), ((0, 1), True, False), ((-2, 0), True, True)),
    "read midway": (((-3, 4), False, False), ((0, 1), True, True), ((-2, 3), True, True)),
}


@stage
def one_of(table, changes):
    (index,) = table.tally(table.throw(standard_die(2), 1, "change"), ((0,), (1,)))
    return None, changes[index]


def step(table, steps, bonus, seen, was_read, detail=None, number=None):
    seen = (*seen, number) if was_read else seen
    if not steps:
        return seen
    (changes, stops, reads), *rest = steps
    later = onward(step, tuple(rest), 0 if stops else bonus, seen, reads)
    return Carry(one_of.then(changes), later, reads, bonus if stops else 0, stops)


def by_hand(steps, bonus):
    """The chance of each series of numbers that the reading steps see."""
    chances = Counter()
    for chosen in product(*(changes for changes, _, _ in steps)):
        number, unused, seen = 0, bonus, ()
        for change, (_, stops, reads) in zip(chosen, steps, strict=True):
            added, unused = (unused, 0) if stops else (0, unused)
            if change is HALVED:
                number = (number + added + 1) // 2
            else:
                number = (2 if change is SET_TO_2 else number + change) + added
            number = max(0, number) if stops else number
            seen += (number,) * reads
        chances[seen] += Fraction(1, 2 ** len(steps))
    return chances


@pytest.mark.parametrize("name", PLAYS)
@pytest.mark.parametrize("bonus", [-2, 0, 1, 5])
def test_a_bonus_counts_where_the_play_adds_it(name, bonus):
    start, without = (onward(step, PLAYS[name], each, (), False) for each in (bonus, 0))
    results, _, total = weigh(carrying_with.then(start, bonus, without))
    assert {seen: Fraction(n, total) for seen, n in results.items()} == by_hand(PLAYS[name], bonus)
