"""Checks of an Infinity Drive ruleset that a `check` block cannot state."""

from collections.abc import Iterator

from rulewright.plugin import Diagnostic, Ruleset, error
from rulewright.runtime import InputError

from .engine.profiles import read_digits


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
