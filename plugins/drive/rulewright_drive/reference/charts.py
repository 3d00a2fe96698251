"""The odds of a skill check."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright.plugin import Label, OddsTable, OddsTables
from rulewright.runtime import Entry, Rulebook

from ..engine import PROCEDURES

_CHARACTERISTICS = (1, 3, 6, 9, 12, 15)
_MOST_RANKS = 10


def _check_tables(rules: Rulebook) -> Iterator[OddsTable]:
    core = rules.only("core")
    ranks = range(min(core.highest_rank, _MOST_RANKS) + 1)
    for difficulty in sorted(rules.all("difficulty"), key=lambda each: -_passes(rules, each, 6, 3)):
        yield OddsTable(
            Label("Passing a skill check: {difficulty}", difficulty=difficulty),
            Label("Rank"),
            [str(value) for value in _CHARACTERISTICS],
            {
                str(rank): [_passes(rules, difficulty, value, rank) for value in _CHARACTERISTICS]
                for rank in ranks
            },
            Label("Each column is a value of the characteristic."),
            on_screen=difficulty == core.usual_difficulty,
        )


def _passes(rules: Rulebook, difficulty: Entry, characteristic: int, rank: int) -> Fraction:
    given = {"characteristic": characteristic, "rank": rank, "difficulty": difficulty}
    return PROCEDURES["skill_check"].odds(rules, given)["success"][True]


CHARTS = (OddsTables(_check_tables, rules_only=True),)
