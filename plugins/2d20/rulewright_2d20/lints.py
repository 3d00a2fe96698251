"""Checks of a 2d20 ruleset that a `check` block cannot state."""

from collections.abc import Iterator

from rulewright.plugin import Diagnostic, Ruleset, error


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
