"""Says in a trace what the rules in play leave to the table."""

from rulewright.runtime import Borne, Table, in_play

from ..state.situation import Situation


def note_table_rulings(table: Table, situation: Situation) -> None:
    """Leaves out what someone merely carries, unless one of its effects could fire here."""
    if not table.tracing:
        return
    actor, other = (situation.world.parties[seat] for seat in (situation.seat, 1 - situation.seat))
    named = {*other.given.has, *(held.condition for held in other.conditions)}

    def matters(borne: Borne) -> bool:
        if any(handler.role == borne.role for handler in borne.entry.handlers):
            return True
        if borne.role == situation.view.roles[0]:
            return borne.entry not in actor.profile.entries
        return borne.entry in named

    in_play(filter(matters, situation.rules.borne)).note_table_rulings(table)
