"""Says in a trace what the rules in play leave to the table."""

from rulewright.runtime import Table, in_play

from .situation import Situation


def note_table_rulings(table: Table, situation: Situation) -> None:
    """Covers all that the actor bears, but of the other party only what can bear on this."""
    if table.tracing:
        own = situation.roles[0]
        other = situation.world.parties[1 - situation.seat]
        named = {*other.given.has, *(held.condition for held in other.conditions)}
        borne = [
            each
            for each in situation.rules.borne
            if each.role == own
            or each.entry in named
            or any(handler.role == each.role for handler in each.entry.handlers)
        ]
        in_play(borne).note_table_rulings(table)
