"""What `build` writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..runtime.rulebook import Rulebook
from .ruleset import Ruleset


class Build(NamedTuple):
    """What a target is given."""

    ruleset: Ruleset
    rulebook: Callable[[], Rulebook]
    """Loads the ruleset's generated Python, for targets that show odds."""
    own: bool = False
    """Document only the pack's own entries and changes."""
    templates: Sequence[Path] = ()
    """Folders searched before the built-in templates: the user's, then plugins'."""
    charts: Sequence[Any] = ()
    """Empty if charts are turned off."""


class Target(NamedTuple):
    """`render` gives each file as a relative path with `/` and its content, and writes nothing.

    The files go in `DIR/NAME/FOLDER`.
    """

    name: str
    description: str
    render: Callable[[Build], Iterable[tuple[str, str | bytes]]]
    folder: Callable[[Ruleset], str] = lambda ruleset: ruleset.pack.name
    by_default: bool = True
    """Whether `build` runs it when no `--target` is given."""
    shared: Callable[[Sequence[str]], Iterable[tuple[str, str]]] | None = None
    """Files for `DIR/NAME` itself, given the names of all packs' folders there."""
