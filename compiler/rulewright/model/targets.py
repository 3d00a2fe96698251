"""Targets: the outputs that `build` can write, and what each is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..runtime.rulebook import Rulebook
from .charts import Charts
from .language import ENGLISH, Language
from .layout import Layout
from .ruleset import Ruleset
from .wording import translated


class Build(NamedTuple):
    """What a target is given."""

    ruleset: Ruleset
    rulebook: Callable[[], Rulebook]
    """Loads the ruleset's generated Python, for targets that show odds."""
    own: bool = False
    """Document only the pack's own entries and changes."""
    templates: Sequence[Path] = ()
    """Folders searched before the built-in templates: the user's, then plugins'."""
    charts: Sequence[Charts] = ()
    """Empty if charts are turned off."""
    layouts: Sequence[Layout] = ()
    remember: Callable[[str, Callable[[], str]], str] = lambda key, make: make()
    """Keeps text between builds. The key must be a digest of all that the text depends on."""
    paper: str = "a4"
    """`a4` or `letter`, for a target that lays out pages."""
    with_odds: bool = True
    """False if charts are turned off. The odds of declared procedures are then left out too."""
    warn: Callable[[Diagnostic], None] = lambda warning: None
    """Shows the user a warning. The build goes on."""
    language: Language = ENGLISH
    """The language that pages are to be in."""
    pyodide: Callable[[], Mapping[str, bytes]] = dict
    """Finds Pyodide's files, by path, for a target that runs Python in a browser."""

    @property
    def translated(self) -> Ruleset:
        """The ruleset with its names and text in that language, to be shown but never played."""
        return translated(self.ruleset, self.language)


class TargetError(Exception):
    """Raised by a target for bad input, such as a broken template of the user's."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__("; ".join(each.message for each in self.diagnostics))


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
