"""For the tests of plugins and packs. It works with any test runner, and installs nothing."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any, TypeAlias

from .diagnostics import Diagnostic
from .model.ruleset import Ruleset
from .project.cache.store import Cache
from .project.folders import MANIFEST, is_pack
from .project.loading import Loader, Project
from .project.output.building import Options, choose_targets, render
from .project.packs.manifest import FORMAT
from .project.plugins.installed import PluginHost
from .project.report import render_all
from .rule_tests import run_test
from .runtime import Distribution, Played, Procedure, Rulebook, dice_source
from .runtime.spelling import listing

__all__ = ["CompiledPack", "compile_pack", "compile_rules"]

Plugins: TypeAlias = Sequence[str] | Mapping[str, object]
"""The names of installed plugins; or plugin modules by name, which need not be installed."""


class CompiledPack:
    """A pack, which may have errors. If it has, methods that need it compiled fail with them."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self._project.diagnostics

    @property
    def codes(self) -> list[str]:
        """The code of each diagnostic, in reading order."""
        return [diagnostic.code for diagnostic in self.diagnostics]

    @property
    def ruleset(self) -> Ruleset:
        """What lints and targets see."""
        return self._without_errors().ruleset

    @property
    def rulebook(self) -> Rulebook:
        """The entries of the generated Python."""
        return self._without_errors().rulebook

    def assert_clean(self) -> None:
        """There is no error and no warning."""
        __tracebackhide__ = True
        _assert_none(self.diagnostics)

    def assert_tests_pass(self) -> None:
        """The pack has `test` blocks, and they all pass."""
        __tracebackhide__ = True
        ruleset = self.ruleset
        if not ruleset.tests:
            raise AssertionError(f"{ruleset.pack.name} has no test blocks")
        _assert_none([d for test in ruleset.tests for d in run_test(ruleset, self.rulebook, test)])

    def roll(
        self,
        procedure: str,
        given: Mapping[str, Any],
        *,
        seed: int | None = None,
        dice: Mapping[str, Iterable[int]] | None = None,
    ) -> Played:
        """Resolve a procedure once. Inputs are Python values, or text as typed in a shell."""
        return self._procedure(procedure).roll(self.rulebook, given, dice_source(seed, dice))

    def odds(self, procedure: str, given: Mapping[str, Any]) -> dict[str, Distribution[Any]]:
        """The exact distribution of each output."""
        return self._procedure(procedure).odds(self.rulebook, given)

    def build(self, target: str, *, own: bool = False) -> dict[str, bytes]:
        """A target's files by path. Nothing is written. Raises `TargetError`."""
        [chosen] = choose_targets(self._without_errors(), [target])
        return render(self._project, chosen, Options(own=own), Cache(enabled=False)).files

    def _procedure(self, name: str) -> Procedure:
        __tracebackhide__ = True
        known = self.ruleset.system.procedures
        if name not in known:
            raise AssertionError(f"there is no procedure `{name}`, only {listing(known, 'and')}")
        return known[name]

    def _without_errors(self) -> Project:
        __tracebackhide__ = True
        if not self._project.ok:
            _assert_none(self.diagnostics)
        return self._project


def compile_pack(pack: str | Path, *, plugins: Plugins = ()) -> CompiledPack:
    """Compile a folder, or a pack that is bundled, installed or brought by one of `plugins`."""
    return CompiledPack(_loader(plugins).load(pack))


def compile_rules(rules: str, *requires: str | Path, plugins: Plugins = ()) -> CompiledPack:
    """Compile text as a pack called `under-test`, which requires these names or folders."""
    loader = _loader(plugins)
    needs: dict[str, object] = {}
    for pack in requires:
        graph = loader.graph(pack)
        if graph.system is None:
            return CompiledPack(loader.load(pack))
        found = graph.manifests[-1]
        needs[found.name] = {"path": str(found.folder)} if is_pack(Path(pack)) else "*"
    manifest = {"format": FORMAT, "name": "under-test", "version": "1", "requires": needs}
    with TemporaryDirectory() as folder:
        Path(folder, MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), "utf-8")
        Path(folder, "main.rules").write_text(dedent(rules), "utf-8")
        return CompiledPack(loader.load(Path(folder)))


def _loader(plugins: Plugins) -> Loader:
    names = [plugins] if isinstance(plugins, str) else list(plugins)
    return Loader(names, PluginHost(plugins if isinstance(plugins, Mapping) else None))


def _assert_none(diagnostics: Sequence[Diagnostic]) -> None:
    __tracebackhide__ = True
    if diagnostics:
        raise AssertionError(f"\n{render_all(diagnostics)}")
