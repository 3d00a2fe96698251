"""Firing events between two models, and keeping what those events grant and suppress."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulewright.runtime import (
    Borne,
    Entry,
    Event,
    FrozenMap,
    InPlay,
    InputError,
    Outcome,
    Table,
    in_play,
)

from .by_value import ByValue
from .events import ACTION_DECLARED, ROLLING
from .models import Model


class ForbiddenError(InputError):
    """A rule does not allow what a model tries to do."""


@dataclass(frozen=True, eq=False)
class Encounter(ByValue):
    """The rules and facts of two models, under the two roles of an event."""

    rules: InPlay
    facts: FrozenMap[str, Any]

    @staticmethod
    def between(roles: tuple[str, str], first: Model, second: Model) -> Encounter:
        rules = in_play(
            [*borne(roles[0], first.rules), *borne(roles[1], second.rules)],
            [*borne(roles[0], first.suppressed), *borne(roles[1], second.suppressed)],
        )
        return Encounter(rules, FrozenMap(first.facts(roles[0]) | second.facts(roles[1])))

    def fire(self, table: Table, event: Event, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The value of each of `facts` after the event."""
        return values_after(self.outcome(table, event, facts), facts)

    def outcome(self, table: Table, event: Event, facts: Mapping[str, Any]) -> Outcome:
        outcome = self.rules.fire(table, event, dict(self.facts.items(), **facts))
        if refusals := [action for action in outcome.actions if action.verb == "forbid"]:
            refusal = min(refusals, key=lambda action: (action.subject, action.rule.name))
            raise ForbiddenError(f"not allowed by {refusal.rule}: {refusal.subject}")
        return outcome


def values_after(outcome: Outcome, facts: Mapping[str, Any]) -> dict[str, Any]:
    return {path: outcome.value(path, value) for path, value in facts.items()}


def is_set(outcome: Outcome, path: str) -> bool:
    """Whether a rule gave this number a value that does not depend on the one it had."""
    return outcome.value(path, 0) == outcome.value(path, 1_000)


def borne(role: str, entries: Iterable[Entry]) -> list[Borne]:
    return [Borne(role, entry) for entry in entries]


def declare(table: Table, first: Model, second: Model) -> tuple[Model, Model]:
    """Both models after they have declared their actions, which they do at the same time."""
    one, other = _declare(table, first, second), _declare(table, second, first)
    first, second = keep_changes(first, second, one.in_play, other.in_play)
    return _with_action(first, one), _with_action(second, other)


def keep_changes(
    first: Model, second: Model, first_turn: InPlay | None, second_turn: InPlay | None
) -> tuple[Model, Model]:
    """Both models with the grants and suppressions of an event, in which each was the `model`."""
    return (
        with_changes(first, ("model", first_turn), ("enemy", second_turn)),
        with_changes(second, ("model", second_turn), ("enemy", first_turn)),
    )


def with_changes(model: Model, *seen: tuple[str, InPlay | None]) -> Model:
    """The model with the rules that it bore, under these roles, at the end of events.

    Rules from a later item are added only if the model does not have them already, so that a
    grant which both models' turns see is counted once.
    """
    rules: list[Entry] = []
    suppressed = set(model.suppressed)
    for role, after in seen:
        if after is not None:
            held = set(map(_identity, rules))
            rules += [e for e in _of(after.borne, role) if _identity(e) not in held]
            suppressed.update(_of(after.suppressed, role))
    banned = set(map(_identity, suppressed))
    kept = tuple(entry for entry in rules if _identity(entry) not in banned)
    return replace(model, rules=kept, suppressed=frozenset(suppressed))


def _declare(table: Table, model: Model, enemy: Model) -> Outcome:
    table.section(f"The {model.name}'s rules")
    if table.tracing:
        # Characteristics concern Orders and campaigns, so a roll leaves nothing of them undone.
        relevant = (entry for entry in model.rules if entry.kind != "characteristic")
        in_play(borne("model", relevant)).note_table_rulings(table)
    facts = {"action.aimed": model.aimed, "action.damage": model.damage or 0}
    return Encounter.between(ROLLING, model, enemy).outcome(table, ACTION_DECLARED, facts)


def _with_action(model: Model, declared: Outcome) -> Model:
    known = model.damage is not None or is_set(declared, "action.damage")
    damage = declared.value("action.damage", model.damage or 0) if known else None
    return replace(model, aimed=declared.value("action.aimed", model.aimed), damage=damage)


def _of(items: Iterable[Borne], role: str) -> list[Entry]:
    return [item.entry for item in items if item.role == role]


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.pack, entry.kind, entry.id
