"""Loading the pack that a command names, or exiting with the reasons why not."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..project.cache.store import Cache
from ..project.folders import bundled_packs, packs_here
from ..terminal_text import counted, one_line
from .options import named_plugins
from .terminal import note, painted, shell_word, stop, watching

if TYPE_CHECKING:
    from ..project.loading import Loader, Project


def default_packs() -> list[Path]:
    """What a command takes when no pack is named."""
    if here := packs_here():
        return here
    note("There is no pack in this folder or under ./rules, so these are the bundled packs.")
    return list(bundled_packs().values())


def new_loader(*, cache: Cache | bool = True) -> Loader:
    """A loader with the plugins that `--plugin` named.

    A program that runs many commands may pass one loader for them all as click's `obj`.
    """
    from ..project.loading import Loader

    context = click.get_current_context(silent=True)
    if context and isinstance(context.obj, Loader) and not named_plugins():
        return context.obj
    return Loader(named_plugins(), cache=Cache(enabled=cache) if isinstance(cache, bool) else cache)


def load_each(packs: Sequence[str | Path], *, cache: Cache | bool = True) -> list[Project]:
    """The packs compiled, errors and all."""
    # Compiling makes millions of objects and no garbage, so looking for any only wastes time.
    gc.disable()
    try:
        loader = new_loader(cache=cache)
        is_shared = loader is click.get_current_context().obj
        with watching() as progress:
            again = is_shared or len(packs) > 1
            projects = [loader.load(pack, progress=progress, again=again) for pack in packs]
        if not is_shared:
            _keep_until_exit(loader, projects)
        return projects
    finally:
        gc.enable()


def _keep_until_exit(*objects: object) -> None:
    """Skip freeing these objects, which is slow. Python never collects a frozen cycle."""
    cycle: list[object] = [objects]
    cycle.append(cycle)
    gc.freeze()


def load(pack: str | Path, *, cache: Cache | bool = True, brief: bool = False) -> Project:
    """The compiled pack. Errors end the command. Warnings are shown, or if `brief`, counted."""
    (project,) = load_each([pack], cache=cache)
    if not project.ok:
        stop(project.diagnostics)
    click.echo(warnings_text(project, pack, brief), err=True, nl=False)
    return project


def warnings_text(project: Project, pack: str | Path, brief: bool) -> str:
    if not brief or not project.diagnostics:
        return painted(project.diagnostics)
    count = counted(len(project.diagnostics), "warning")
    command = f"rulewright check {shell_word(str(pack))}"
    return one_line(f"{project.ruleset.pack.name} has {count}; see `{command}`.") + "\n"
