"""Firing events between two models, and keeping what those events grant and suppress."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulewright.runtime import (
    Borne,
    Entry,
    Event,
    Forecast,
    FrozenMap,
    InPlay,
    InputError,
    Outcome,
    Table,
    in_play,
    remembered,
)

from .by_value import ByValue
from .events import ACTION_DECLARED, ANALYSIS, ROLLING
from .models import Model


class ForbiddenError(InputError):
    """A rule does not allow what a model tries to do."""


class Wasted(NamedTuple):
    """What a procedure's `play` returns if rules have prevented some of its models' actions."""

    warnings: tuple[str, ...]
    rest: object
    """The rest of the procedure, as `play` would otherwise have returned it."""


@dataclass(frozen=True, eq=False)
class Encounter(ByValue):
    """The rules and facts of two models, under the two roles of an event."""

    rules: InPlay
    facts: FrozenMap[str, Any]

    @staticmethod
    def between(roles: tuple[str, str], first: Model, second: Model) -> Encounter:
        return _between(roles, first, second)

    def forecast(self, *events: Event) -> Forecast:
        return ANALYSIS.forecast(self.rules.bearers, events)

    def narrowed_to(self, *events: Event) -> Encounter:
        """Without the rules and facts that cannot matter to these events."""
        forecast = self.forecast(*events)
        facts = {path: value for path, value in self.facts.items() if path in forecast.reads}
        rules = self.rules.noticed_in(forecast)
        if rules.suppressed and "grant" not in forecast.verbs:
            # What is suppressed is listed only so that it is not granted again.
            rules = in_play(rules.borne)
        return Encounter(rules, FrozenMap(facts))

    def fire(self, table: Table, event: Event, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The value of each of `facts` after the event."""
        return values_after(self.outcome(table, event, facts), facts)

    def outcome(self, table: Table, event: Event, facts: Mapping[str, Any]) -> Outcome:
        outcome = self.rules.fire(table, event, dict(self.facts.items(), **facts))
        if outcome.actions and (reason := _reason(outcome, "forbid")):
            raise ForbiddenError(f"not allowed by {reason}")
        return outcome


@remembered
def _between(roles: tuple[str, str], first: Model, second: Model) -> Encounter:
    rules = _in_play(roles, (first.rules, second.rules), (first.suppressed, second.suppressed))
    return Encounter(rules, FrozenMap(first.facts(roles[0]) | second.facts(roles[1])))


@remembered
def _in_play(
    roles: tuple[str, str],
    rules: tuple[tuple[Entry, ...], ...],
    suppressed: tuple[frozenset[Entry], ...],
) -> InPlay:
    return in_play(
        [*borne(roles[0], rules[0]), *borne(roles[1], rules[1])],
        [*borne(roles[0], suppressed[0]), *borne(roles[1], suppressed[1])],
    )


def _reason(outcome: Outcome, verb: str) -> str | None:
    """The rule that used the verb, and its words. Of several, the same one is always chosen."""
    found = [action for action in outcome.actions if action.verb == verb]
    first = min(found, key=lambda action: (action.subject, action.rule.name), default=None)
    return f"{first.rule}: {first.subject}" if first else None


def with_prevention(model: Model, own_turn: Outcome | None) -> Model:
    """The model after an event in which it was the `model`, marked if a rule prevented it."""
    if own_turn is None or not own_turn.actions or model.prevented or model.action == "none":
        return model
    reason = _reason(own_turn, "prevent")
    return replace(model, prevented=f"prevented by {reason}") if reason else model


def unless_prevented(rest: object, *models: Model | None) -> object:
    """`rest`, wrapped with a warning for each of the models whose action was prevented."""
    warnings = tuple(f"the {m.name} is {m.prevented}" for m in models if m and m.prevented)
    return Wasted(warnings, rest) if warnings else rest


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
    first, second = keep_changes(first, second, one, other)
    return _with_action(first, one), _with_action(second, other)


def declare_alone(table: Table, model: Model, enemy: Model) -> tuple[Model, Model]:
    """As `declare`, against an enemy that has declared already."""
    declared = _declare(table, model, enemy)
    model, enemy = keep_changes(model, enemy, declared, None)
    return _with_action(model, declared), enemy


def keep_changes(
    first: Model, second: Model, first_turn: Outcome | None, second_turn: Outcome | None
) -> tuple[Model, Model]:
    """Both models with the grants and suppressions of an event, in which each was the `model`."""
    for outcome, roles in ((first_turn, ROLLING), (second_turn, ROLLING[::-1])):
        if outcome is not None:
            first = with_changes(first, roles[0], outcome.granted, outcome.suppressed)
            second = with_changes(second, roles[1], outcome.granted, outcome.suppressed)
    return with_prevention(first, first_turn), with_prevention(second, second_turn)


def with_changes(
    model: Model, role: str, granted: Iterable[Borne], suppressed: Iterable[Borne]
) -> Model:
    """The model with what an event granted to its role, and without what it suppressed."""
    gained, lost = _of(granted, role), _of(suppressed, role)
    if not gained and not lost:
        return model
    banned = model.suppressed.union(lost)
    identities = set(map(_identity, banned))
    rules = (entry for entry in (*model.rules, *gained) if _identity(entry) not in identities)
    return replace(model, rules=tuple(rules), suppressed=banned)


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
    aimed = declared.value("action.aimed", model.aimed)
    unchanged = (aimed, damage) == (model.aimed, model.damage)
    return model if unchanged else replace(model, aimed=aimed, damage=damage)


def _of(items: Iterable[Borne], role: str) -> list[Entry]:
    return [item.entry for item in items if item.role == role]


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.pack, entry.kind, entry.id
