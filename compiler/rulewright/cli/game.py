"""A pack's generated Python and procedures, loaded for `roll`, `odds` and `procedures`."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import click

from ..project.cache.dependencies import Dependency
from ..project.cache.store import Cache
from ..project.cached_package import cached_package
from ..runtime.errors import InputError, RuleError
from ..runtime.procedures import Procedure, procedure_called
from ..runtime.rulebook import DECLARED, Rulebook
from ..source import Place
from .cached_answers import cached_answer
from .packs import load_each

if TYPE_CHECKING:
    from ..project.loading import Project
    from ..targets.python.package import Package

_PACK_IN_PLAY = "rulewright.pack_in_play"
_PROCEDURE_IN_PLAY = "rulewright.procedure_in_play"


class LoadedGame(NamedTuple):
    """The rules and procedures of a pack: everything that `roll` and `odds` need."""

    rulebook: Rulebook
    procedures: Mapping[str, Procedure]

    def procedure(self, name: str) -> Procedure:
        procedure = procedure_called(name, self.procedures, self.rulebook.pack)
        click.get_current_context().meta[_PROCEDURE_IN_PLAY] = procedure.name
        return procedure


def load_game(pack: str) -> LoadedGame:
    """With the cache warm, this imports the system's engine and no compiler."""
    store, loaded = Cache(), list["Package"]()

    def describe(project: Project) -> tuple[str, str, list[str], list[Dependency], list[str]]:
        from ..project.cache.templates import CompiledTemplates
        from ..project.translations.languages import with_every_name
        from ..targets.python.package import Package

        loaded.append(Package(with_every_name(project), CompiledTemplates(store)))
        folder, files = str(project.folders[-1]), list(loaded[0].files)
        plugins = [plugin.name for plugin in project.plugins]
        return project.ruleset.system.engine, folder, plugins, project.dependencies, files

    def render(file: str) -> str:
        if not loaded:
            (project,) = load_each([pack], cache=store)
            if project.dependencies != dependencies:
                raise InputError(f"`{pack}` was edited while the command ran", "run it again")
            describe(project)
        return loaded[0].render_for_import(file)

    engine, folder, plugins, dependencies, files = cached_answer(
        pack, ["game"], describe, cache=store, brief=True
    )
    click.get_current_context().meta[_PACK_IN_PLAY] = pack
    opened = cached_package(store, folder, plugins, dependencies, files, render)
    package = click.get_current_context().with_resource(opened)
    if f"{DECLARED}.py" in files:
        return LoadedGame(package.RULES, package.RULES.declared_procedures())
    return LoadedGame(package.RULES, import_module(engine).PROCEDURES)


def places_of(problem: RuleError) -> list[Place]:
    """Where an error may have arisen in the pack that `load_game` loaded.

    That is a division, the effect that was running, or else the procedure, if a pack declares it.
    """
    meta = click.get_current_context().meta
    if _PACK_IN_PLAY not in meta or (isinstance(problem, InputError) and problem.rule is None):
        return []
    (project,) = load_each([meta[_PACK_IN_PLAY]])
    if not project.ok:
        return []
    declared = project.ruleset.procedures.get(meta.get(_PROCEDURE_IN_PLAY, ""))
    return project.ruleset.places_of_error(problem) or ([declared.place] if declared else [])
