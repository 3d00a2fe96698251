"""Two models meet: which of their rules survive each other's, and firing events between them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulewright.runtime import (
    Action,
    Borne,
    Entry,
    Event,
    InPlay,
    InputError,
    Outcome,
    Table,
    in_play,
)

from .events import ACTION_DECLARED, ROLLING
from .models import Model


class Encounter:
    """One model's rules and facts, and the other's, under an event's two roles."""

    def __init__(self, roles: tuple[str, ...], first: Model, second: Model) -> None:
        self.rules = in_play([*borne(roles[0], first.rules), *borne(roles[1], second.rules)])
        self.facts = first.facts(roles[0]) | second.facts(roles[1])

    def fire(self, table: Table, event: Event, facts: Mapping[str, Any]) -> dict[str, Any]:
        """What each of `facts` comes to."""
        return self.changed(self.outcome(table, event, facts), facts)

    def outcome(self, table: Table, event: Event, facts: Mapping[str, Any]) -> Outcome:
        outcome = self.rules.fire(table, event, {**self.facts, **facts})
        if refusal := _refusal(outcome):
            raise InputError(f"not allowed by {refusal.rule}: {refusal.subject}")
        return outcome

    @staticmethod
    def changed(outcome: Outcome, facts: Mapping[str, Any]) -> dict[str, Any]:
        return {path: outcome.value(path, value) for path, value in facts.items()}


def borne(role: str, entries: Iterable[Entry]) -> list[Borne]:
    return [Borne(role, entry) for entry in entries]


def declare(table: Table, first: Model, second: Model) -> tuple[Model, Model]:
    """Both models after their grants and suppressions, which take effect together."""
    one, other = _declare(table, first, second), _declare(table, second, first)
    return _settled(first, one, other.in_play), _settled(second, other, one.in_play)


def is_stopped_by(table: Table, conditions: tuple[Entry, ...], model: Model, enemy: Model) -> bool:
    """Whether states gained since it declared its action now forbid that action."""
    facts = model.facts("model") | enemy.facts("enemy") | {"action.aimed": model.aimed}
    rules = in_play(borne("model", conditions))
    return _refusal(rules.fire(table, ACTION_DECLARED, facts)) is not None


def _refusal(outcome: Outcome) -> Action | None:
    return next((action for action in outcome.actions if action.verb == "forbid"), None)


def _declare(table: Table, model: Model, enemy: Model) -> Outcome:
    table.section(f"The {model.name}'s rules")
    if table.tracing:
        # Characteristics concern Orders and campaigns, so a roll leaves nothing of them undone.
        relevant = (entry for entry in model.rules if entry.kind != "characteristic")
        in_play(borne("model", relevant)).note_table_rulings(table)
    encounter = Encounter(ROLLING, model, enemy)
    return encounter.outcome(table, ACTION_DECLARED, {"action.aimed": model.aimed})


def _settled(model: Model, own: Outcome, by_enemy: InPlay) -> Model:
    kept = _of(own.in_play.borne, "model")
    held = set(map(_identity, (*model.rules, *kept)))
    imposed = [entry for entry in _of(by_enemy.borne, "enemy") if _identity(entry) not in held]
    suppressed = (*_of(own.in_play.suppressed, "model"), *_of(by_enemy.suppressed, "enemy"))
    banned = set(map(_identity, suppressed))
    rules = tuple(entry for entry in (*kept, *imposed) if _identity(entry) not in banned)
    return replace(model, rules=rules, aimed=own.value("action.aimed", model.aimed))


def _of(items: Iterable[Borne], role: str) -> list[Entry]:
    return [item.entry for item in items if item.role == role]


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.pack, entry.kind, entry.id
