"""The plugin API. A plugin is a module in the entry-point group `rulewright`.

It sets `RULEWRIGHT_API = 1` and defines any of the hooks below under `@hook`. Hooks take no
arguments and return their contributions.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

from .bundled import bundled_schemas
from .diagnostics import Diagnostic, Related, error, warning
from .model.entries import Entry
from .model.language import Label
from .model.lint import Lint, effects_that_never_fire
from .model.ruleset import Ruleset
from .model.system import Function, System
from .model.values import DiceValue, Key, Prose, Ref

if TYPE_CHECKING:
    import click

    from .model.charts import Chart, Charts, EntryCharts, OddsTable, OddsTables
    from .model.layout import Derived, KindLayout, Layout, Panel
    from .model.play_layout import Form, PlayLayout, Screen
    from .model.sheets import Boxes, FieldOf, Sheet, SheetPart
    from .model.targets import Build, Target, TargetError
else:

    def __getattr__(name: str) -> object:
        """The types above are imported when first asked for, since only a build needs them."""
        if name in __all__:
            for module in ("charts", "layout", "play_layout", "sheets", "targets"):
                if found := getattr(import_module(f"rulewright.model.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        """`help` and a shell's completion find only the names that this lists."""
        return sorted({*globals(), *__all__})


__all__ = [
    "API_VERSION", "Boxes", "Build", "Chart", "Charts", "Derived", "Diagnostic", "DiceValue",
    "Entry", "EntryCharts", "FieldOf", "Form", "Function", "Key", "KindLayout", "Label", "Layout",
    "Lint", "OddsTable", "OddsTables", "Panel", "PlayLayout", "Prose", "Ref", "Related", "Ruleset",
    "Screen", "Sheet", "SheetPart", "System", "Target", "TargetError", "bundled_schemas",
    "effects_that_never_fire", "error", "hook", "warning",
]  # fmt: skip

API_VERSION = 1

hook = pluggy.HookimplMarker("rulewright")
_specification = pluggy.HookspecMarker("rulewright")


class Hooks:
    """Every hook that a plugin may define."""

    @_specification
    def rulewright_systems(self) -> Iterable[System]:
        """Game systems. Name an entry point after each, so that packs which use it find it."""
        raise NotImplementedError

    @_specification
    def rulewright_packs(self) -> Iterable[Path]:
        """Folders that hold a pack. Name an entry point after each, so that `requires` finds it."""
        raise NotImplementedError

    @_specification
    def rulewright_kinds(self) -> Iterable[Path]:
        """Schema files, each named `KIND.schema.yaml` or `KIND.schema.json`."""
        raise NotImplementedError

    @_specification
    def rulewright_functions(self) -> Iterable[Function]:
        """Functions for effects and formulas."""
        raise NotImplementedError

    @_specification
    def rulewright_lints(self) -> Iterable[Lint]:
        """Checks of the compiled ruleset."""
        raise NotImplementedError

    @_specification
    def rulewright_targets(self) -> Iterable[Target]:
        """Outputs for `build`."""
        raise NotImplementedError

    @_specification
    def rulewright_templates(self) -> Iterable[Path]:
        """Folders of templates, searched before the reference's own."""
        raise NotImplementedError

    @_specification
    def rulewright_charts(self) -> Iterable[Charts]:
        """Odds for the reference to show."""
        raise NotImplementedError

    @_specification
    def rulewright_layouts(self) -> Iterable[Layout]:
        """How the reference arranges kinds."""
        raise NotImplementedError

    @_specification
    def rulewright_commands(self) -> Iterable[click.Command]:
        """Subcommands, offered after `--plugin NAME`."""
        raise NotImplementedError
