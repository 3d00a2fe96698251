"""A check that a plugin adds."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..diagnostics import Diagnostic
from .ruleset import Ruleset


class Lint(NamedTuple):
    """A check of a whole ruleset. It runs only if the ruleset compiled without errors."""

    name: str
    run: Callable[[Ruleset], Iterable[Diagnostic]]
