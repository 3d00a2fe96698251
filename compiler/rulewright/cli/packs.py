"""Loading the pack that a command names, or exiting with the reasons why not."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..runtime.errors import InputError
from ..runtime.procedures import Procedure
from ..runtime.rulebook import Rulebook
from ..runtime.spelling import did_you_mean, fold, listing
from .options import named_plugins
from .terminal import complain, stop

if TYPE_CHECKING:
    from ..project.loading import Loader, Project


class Game(NamedTuple):
    """All that it takes to roll."""

    rulebook: Rulebook
    procedures: Mapping[str, Procedure]

    def procedure(self, name: str) -> Procedure:
        for procedure in self.procedures.values():
            if fold(procedure.name) == fold(name.replace("-", " ")):
                return procedure
        raise InputError(
            f"`{self.rulebook.pack}` has no procedure called `{name}`",
            did_you_mean(name, self.procedures) or f"it has {listing(self.procedures, 'and')}",
        )


def new_loader(*, cache: bool = True) -> Loader:
    """A loader with the plugins that `--plugin` named."""
    from ..project.loading import Loader

    return Loader(named_plugins())


def load(pack: str | Path, *, cache: bool = True) -> Project:
    """The compiled pack. Warnings are shown; errors are shown and end the command."""
    project = new_loader(cache=cache).load(pack)
    if not project.ok:
        stop(project.diagnostics)
    complain(project.diagnostics)
    return project


def remembered(
    pack: str, question: Sequence[str], answer: Callable[[Project], str], *, cache: bool = True
) -> str:
    """`answer(load(pack))`, from the cache if nothing has changed since it was last asked.

    `question` must hold everything but the pack that the answer depends on.
    """
    return answer(load(pack, cache=cache))


def load_game(pack: str) -> Game:
    project = load(pack)
    return Game(project.rulebook, project.ruleset.system.procedures)
