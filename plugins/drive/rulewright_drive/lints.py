"""Checks of an Infinity Drive ruleset that a `check` block cannot state."""

from collections.abc import Iterator
from typing import Any

from rulewright.plugin import Diagnostic, Entry, Ruleset, effects_that_never_fire, error
from rulewright.runtime import InputError

from .engine.profiles import read_digits

_BORNE = (
    "core", "difficulty", "characteristic", "skill", "specialty", "trait", "species", "character",
)  # fmt: skip


def unreachable_effects(ruleset: Ruleset) -> Iterator[Diagnostic]:
    if ruleset.system.name == "drive":
        yield from effects_that_never_fire(ruleset, _why_it_never_fires)


def _why_it_never_fires(entry: Entry, effect: Any) -> tuple[str, str] | None:
    if entry.kind not in _BORNE:
        return f"no roller bears a `{entry.kind}`", "put the effect on a `trait`, or patch the core"
    if entry.kind in ("skill", "specialty") and effect.event.startswith("test_"):
        event = "check_declared" if effect.event == "test_declared" else "check_graded"
        return "a characteristic test uses no skill", f"write `on {event}`"
    return None


def misread_profiles(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """A character's profile must give one hexadecimal value for each characteristic."""
    if ruleset.system.name != "drive":
        return
    count = len(ruleset.of_kind("characteristic"))
    for character in ruleset.of_kind("character"):
        try:
            read_digits(str(character.fields["profile"]), count)
        except InputError as problem:
            yield error("bad-profile", problem.message, character.place_of("profile"), problem.hint)
