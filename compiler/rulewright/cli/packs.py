"""Loading the pack that a command names, or exiting with the reasons why not."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import click

from ..project import answers
from ..project.cache import Cache
from ..runtime.errors import InputError
from ..runtime.procedures import Procedure
from ..runtime.rulebook import Rulebook
from ..runtime.spelling import did_you_mean, fold, listing
from .options import named_plugins
from .terminal import complain, painted, stop, watching

if TYPE_CHECKING:
    from ..project.loading import Loader, Project

T = TypeVar("T")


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


def new_loader(*, cache: Cache | bool = True) -> Loader:
    """A loader with the plugins that `--plugin` named.

    A program that runs many commands may pass one loader for them all as click's `obj`.
    """
    from ..project.loading import Loader

    context = click.get_current_context(silent=True)
    if context and isinstance(context.obj, Loader) and not named_plugins():
        return context.obj
    return Loader(named_plugins(), cache=Cache(enabled=cache) if isinstance(cache, bool) else cache)


def load(pack: str | Path, *, cache: Cache | bool = True) -> Project:
    """The compiled pack. Warnings are shown; errors are shown and end the command."""
    with watching() as progress:
        project = new_loader(cache=cache).load(pack, progress=progress)
    if not project.ok:
        stop(project.diagnostics)
    complain(project.diagnostics)
    return project


def question_about(packs: Iterable[str | Path], *words: str) -> list[str]:
    """A key for the cache, with all that the command line and the terminal add to the words."""
    display = f"{sys.stderr.isatty()} {bool(os.environ.get('NO_COLOR'))}"
    return [*words, display, " ".join(named_plugins()), *answers.about(packs)]


def remembered(
    pack: str, question: Sequence[str], answer: Callable[[Project], T], *, cache: bool = True
) -> T:
    """`answer(load(pack))`, from the cache if nothing has changed since it was last asked.

    `question` must hold everything but the pack that the answer depends on. The answer is plain
    data: text, bytes, numbers, and tuples, lists and dicts of them.
    """
    store, key = Cache(enabled=cache), question_about([pack], *question)
    result: T
    if known := answers.recall(store, key):
        warnings, result = known
        click.echo(warnings, err=True, nl=False)
        return result
    from ..project import evidence

    project = load(pack, cache=store)
    result = answer(project)
    answers.keep(store, key, evidence.of_project(project), (painted(project.diagnostics), result))
    return result


def load_game(pack: str) -> Game:
    project = load(pack)
    return Game(project.rulebook, project.ruleset.system.procedures)
