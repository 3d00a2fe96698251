"""Loading the pack that a command names, or exiting with the reasons why not."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import click

from ..project.cache.dependencies import Dependency
from ..project.cache.store import Cache
from ..project.cached_package import cached_package
from ..project.folders import bundled_packs, is_pack, packs_here, real
from ..runtime.errors import InputError, RuleError
from ..runtime.procedures import Procedure
from ..runtime.rulebook import DECLARED, Rulebook
from ..runtime.spelling import did_you_mean, fold, listing
from ..source import Place
from ..terminal_text import counted, one_line
from .options import named_plugins
from .terminal import note, painted, shell_word, stop, watching

if TYPE_CHECKING:
    from ..project.loading import Loader, Project
    from ..targets.python.package import Package

T = TypeVar("T")

_PACK_IN_PLAY = "rulewright.pack_in_play"
_PROCEDURE_IN_PLAY = "rulewright.procedure_in_play"


class Game(NamedTuple):
    """The rules and procedures of a pack: everything that `roll` and `odds` need."""

    rulebook: Rulebook
    procedures: Mapping[str, Procedure]

    def procedure(self, name: str) -> Procedure:
        for procedure in self.procedures.values():
            if fold(procedure.name) == fold(name.replace("-", " ")):
                click.get_current_context().meta[_PROCEDURE_IN_PLAY] = procedure.name
                return procedure
        known = f"it has {listing(self.procedures, 'and')}"
        raise InputError(
            f"`{self.rulebook.pack}` has no procedure called `{name}`",
            did_you_mean(name, self.procedures)
            or (known if self.procedures else "declare one with `define procedure`"),
        )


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
    click.echo(_warnings(project, pack, brief), err=True, nl=False)
    return project


def _warnings(project: Project, pack: str | Path, brief: bool) -> str:
    if not brief or not project.diagnostics:
        return painted(project.diagnostics)
    count = counted(len(project.diagnostics), "warning")
    command = f"rulewright check {shell_word(str(pack))}"
    return one_line(f"{project.ruleset.pack.name} has {count}; see `{command}`.") + "\n"


def question_about(packs: Iterable[str | Path], *words: str) -> list[str]:
    """A key for the cache, with all that the command line and the terminal add to the words."""
    display = f"{sys.stderr.isatty()} {bool(os.environ.get('NO_COLOR'))}"
    meanings = (f"{pack}={real(Path(pack))} {is_pack(Path(pack))}" for pack in packs)
    # The paths in messages depend on the working folder.
    return ["answer", *words, display, " ".join(named_plugins()), str(Path.cwd()), *meanings]


def remembered(
    pack: str,
    question: Sequence[str],
    answer: Callable[[Project], T],
    *,
    cache: Cache | None = None,
    brief: bool = False,
) -> T:
    """`answer(load(pack))`, from the cache if nothing has changed since it was last asked.

    `question` must hold everything but the pack that the answer depends on. The answer is plain
    data: text, bytes, numbers, and tuples, lists and dicts of them.
    """
    store, key = cache or Cache(), question_about([pack], *question)
    result: T
    if known := store.load(key):
        warnings, result = known
        click.echo(warnings, err=True, nl=False)
        return result
    project = load(pack, cache=store, brief=brief)
    result = answer(project)
    if store.usable:
        warnings = _warnings(project, pack, brief)
        store.save(key, (warnings, result), project.dependencies)
    return result


def load_game(pack: str) -> Game:
    """With the cache warm, this imports the system's engine and no compiler."""
    store, loaded = Cache(), list["Package"]()

    def describe(project: Project) -> tuple[str, str, list[Dependency], list[str]]:
        from ..targets.python.package import Package

        loaded.append(Package(project.ruleset))
        folder, files = str(project.folders[-1]), list(loaded[0].files)
        return project.ruleset.system.engine, folder, project.dependencies, files

    def render(file: str) -> str:
        if not loaded:
            (project,) = load_each([pack], cache=store)
            if project.dependencies != dependencies:
                raise InputError(f"`{pack}` was edited while the command ran", "run it again")
            describe(project)
        return loaded[0].render(file)

    engine, folder, dependencies, files = remembered(
        pack, ["game"], describe, cache=store, brief=True
    )
    click.get_current_context().meta[_PACK_IN_PLAY] = pack
    opened = cached_package(store, folder, dependencies, files, render)
    package = click.get_current_context().with_resource(opened)
    if f"{DECLARED}.py" in files:
        return Game(package.RULES, package.RULES.declared_procedures())
    return Game(package.RULES, import_module(engine).PROCEDURES)


def places_of(problem: RuleError) -> list[Place]:
    """Where an error may have arisen in the pack that `load_game` loaded.

    That is the effect that was running, or else the procedure, if a pack declares it.
    """
    meta = click.get_current_context().meta
    if _PACK_IN_PLAY not in meta or (isinstance(problem, InputError) and problem.rule is None):
        return []
    (project,) = load_each([meta[_PACK_IN_PLAY]])
    if not project.ok:
        return []
    declared = project.ruleset.procedures.get(meta.get(_PROCEDURE_IN_PLAY, ""))
    return project.ruleset.places_of_error(problem) or ([declared.place] if declared else [])
