"""Checks of a 2d20 ruleset that a `check` block cannot state."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rulewright.plugin import Diagnostic, Entry, Key, Ref, Ruleset, effects_that_never_fire, error
from rulewright.runtime.spelling import with_article

_NEVER_BORNE = {
    "attribute", "core", "counter", "damage_type", "die", "difficulty", "hit_location",
    "multi_mode", "range", "scene", "skill", "skill_group", "vehicle_location",
}  # fmt: skip
_ARMS = {"ammunition", "attack_type", "harm_effect", "size", "technique", "weapon"}
_DONE_WITH_ACT = {"heat_source", "heat_spend", "infinity_point_spend", "recovery", "terrain"}
_IN_ACT = {"action_taken", "test_declared", "test_rolled", "test_resolved"}
_CAUSED_BY_VERBS = {"condition_gained", "condition_lost"}
_OUTSIDE_ATTACKS = {
    "action_taken", "fallen", "round_ended", "scene_ended", "turn_ended", "turn_started",
}  # fmt: skip
# The events that come before a spend is bought, with any hint of their own.
_BEFORE_BUYING = {
    "action_declared": None,
    "attack_chosen": None,
    "attack_declared": "write `on damage_rolled`, and there `attack.damage += roll(3CD).total`",
    "attack_missed": "put the effect on a quality or a talent",
    **dict.fromkeys(
        ("test_declared", "test_rolled", "test_resolved"),
        "to change a later test, write `on momentum_spent` and apply a condition",
    ),
}


def missing_core(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Every procedure of the system reads the `core` entry, so none could be played without it."""
    if ruleset.system.name == "2d20" and not ruleset.of_kind("core"):
        yield error(
            "missing-core",
            f"`{ruleset.pack.name}` has no `core` entry, which the 2d20 system needs",
            ruleset.pack.place,
            "require `infinity-core` and patch its `core numbers`, or define one of your own; "
            "a game that declares all its own procedures needs no `system`",
        )


def unreachable_effects(ruleset: Ruleset) -> Iterator[Diagnostic]:
    if ruleset.system.name == "2d20":
        yield from effects_that_never_fire(ruleset, _Reasons(ruleset).why_it_never_fires)


class _Reasons:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def why_it_never_fires(self, entry: Entry, effect: Any) -> tuple[str, str] | None:
        event, is_first_role = effect.event, effect.role in ("attacker", "actor")
        if entry.kind in _NEVER_BORNE:
            hint = "put the effect in a `rule`, and test for this entry with `when`"
            return f"nobody bears {with_article(entry.kind)}", hint
        if event in _CAUSED_BY_VERBS or self._is_set_off_by(entry, event, is_first_role):
            return None
        if entry.kind == "spend":
            return _about_a_spend(event, is_first_role)
        if event in _OUTSIDE_ATTACKS and self._is_only_for_attacks(entry):
            return (
                f"it is in play only during an attack, which has no `{event}`",
                "apply a condition that has this effect, or put it on a piece of `equipment`",
            )
        if entry.kind in _DONE_WITH_ACT and event not in _IN_ACT:
            return (
                f"{with_article(entry.kind)} is over before any `{event}`",
                "write `on action_taken`",
            )
        if entry.kind == "action" and event in _OUTSIDE_ATTACKS and event != "action_taken":
            hint = "write `on action_taken`, and apply a condition that has this effect"
            return f"an action is over before any `{event}`", hint
        return None

    def _is_set_off_by(self, entry: Entry, event: str, is_first_role: bool) -> bool:
        """A spend hears a test that it calls for, and damage that it deals to its buyer."""
        used = {name for each in entry.effects for name in (*each.code.verbs, *each.code.requests)}
        if event.startswith("test_"):
            return "test" in used and entry.kind == "spend"
        return "deal" in used and not is_first_role and entry.kind == "spend"

    def _is_only_for_attacks(self, entry: Entry) -> bool:
        if entry.kind != "quality":
            return entry.kind in _ARMS
        return self._kinds_with_quality.get(entry.key, {""}) <= _ARMS

    @cached_property
    def _kinds_with_quality(self) -> dict[Key, set[str]]:
        kinds: dict[Key, set[str]] = {}
        for entry in self._ruleset.entries.values():
            listed = entry.fields.get("qualities")
            for quality in listed if isinstance(listed, tuple | list) else ():
                if isinstance(quality, Ref):
                    kinds.setdefault(quality.key, set()).add(entry.kind)
        return kinds


def _about_a_spend(event: str, is_first_role: bool) -> tuple[str, str] | None:
    if event in _BEFORE_BUYING:
        hint = _BEFORE_BUYING[event] or "write `on damage_rolled` or `on momentum_spent`"
        return f"a spend is bought after the test has passed, and `{event}` is over by then", hint
    if event in _OUTSIDE_ATTACKS:
        hint = "write `on momentum_spent`, and apply a condition that has this effect"
        return f"a spend is over before any `{event}`", hint
    if not is_first_role:
        return "a spend is borne by whoever buys it", "leave out `as …`"
    return None
