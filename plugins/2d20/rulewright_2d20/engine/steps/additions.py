"""Spends that only add fixed amounts in `damage_rolled`.

Additions to a fact are summed whatever other effects do. So for odds such a spend's effects can run
once, on their own, and need not be put in play. All purchases then share the same situation.
"""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime import Borne, in_play, remembered

from ..state.rules_in_play import ANALYSIS
from ..state.silent_table import SILENT
from ..vocabulary.events import DAMAGE_ROLLED

_ADDED_TO = ("attack.damage", "attack.soak_ignored")


class Additions(NamedTuple):
    damage: int
    soak_ignored: int

    def __bool__(self) -> bool:
        return any(self)


NO_ADDITIONS = Additions(0, 0)


@remembered
def fixed_additions(spend: Borne) -> Additions | None:
    """What a spend adds, if that is all it does and it reads nothing but its own facts."""
    if any(
        each.event != DAMAGE_ROLLED.name or each.role != spend.role for each in spend.entry.handlers
    ):
        return None
    rules = in_play([spend])
    forecast = ANALYSIS.forecast(rules.bearers, (DAMAGE_ROLLED,))
    own_facts = {"self", *dict(spend.facts)}
    if forecast.verbs or not forecast.reads <= own_facts or not forecast.changes <= {*_ADDED_TO}:
        return None
    changes = [rules.fire(SILENT, DAMAGE_ROLLED, {}).adjustment(path) for path in _ADDED_TO]
    if not all(change.only_adds for change in changes):
        return None
    return Additions(*(change.added or 0 for change in changes))
