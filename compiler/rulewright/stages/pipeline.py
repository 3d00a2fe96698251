"""index names → resolve → merge → validate → check."""

from collections.abc import Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, has_errors
from ..model.ruleset import Ruleset
from ..model.system import Function, Lint, System
from ..syntax.data_file import DataFile


class Extensions(NamedTuple):
    """What the system and the active plugins add to the language."""

    system: System
    schemas: Sequence[DataFile]
    """The core's, the system's and plugins'; packs carry their own."""
    functions: Sequence[Function] = ()
    lints: Sequence[Lint] = ()


class Compilation(NamedTuple):
    ruleset: Ruleset
    """If there are errors it is partial, and good only for an editor."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)
