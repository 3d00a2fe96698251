"""From a pack's folder or name to its compiled ruleset."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..bundled import bundled_schemas
from ..diagnostics import Diagnostic, has_errors, in_reading_order
from ..model.packs import Pack
from ..model.ruleset import Ruleset
from ..model.system import System
from ..passes.pipeline import Compilation, Extensions, Memo, compile_ruleset
from ..runtime.rulebook import Rulebook
from ..syntax.yaml.data_file import DataFile
from .cache.fingerprints import of_pack
from .cache.store import Cache
from .folders import Contents, bundled_packs, contents
from .packs.graph import Graph, resolve
from .packs.manifest import Manifest
from .packs.reading import Reader, folder_problems
from .plugins.contributions import guarded_lint, items_from_hook
from .plugins.installed import Plugin, PluginHost
from .progress import Progress, no_progress

_FOLLOW_ON_CODES = ("unknown-kind", "unknown-function")
"""Errors that are hidden when a plugin failed to load, since that probably caused them."""


@dataclass(frozen=True, eq=False)
class Project:
    """A pack with all that it requires, as far as it could be compiled."""

    diagnostics: tuple[Diagnostic, ...]
    compilation: Compilation | None
    """`None` if a manifest, the `requires` graph or the system is at fault."""
    extensions: Extensions | None
    """What it was compiled with."""
    manifests: tuple[Manifest, ...]
    """If it compiled, each comes after those that it requires."""
    plugins: tuple[Plugin, ...]
    fingerprints: tuple[str, ...]
    """For each manifest, the digest of its pack's files as they were read."""

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)

    @property
    def ruleset(self) -> Ruleset:
        if self.compilation is None:
            raise ValueError(f"the pack did not compile: {self.diagnostics[0].message}")
        return self.compilation.ruleset

    @property
    def folders(self) -> tuple[Path, ...]:
        return tuple(manifest.folder for manifest in self.manifests)

    @cached_property
    def rulebook(self) -> Rulebook:
        """The generated Python, imported from memory."""
        from ..targets.python import load_rulebook

        return load_rulebook(self.ruleset)

    def contributions(self, hook: str) -> list[Any]:
        """What the active plugins give from one hook, such as `templates`."""
        return [each.item for each in items_from_hook(self.plugins, hook)]


class Loader:
    """Loads packs. Keep one, and a second load costs little more than what was edited."""

    def __init__(
        self,
        plugins: Sequence[str] = (),
        host: PluginHost | None = None,
        cache: Cache | None = None,
    ) -> None:
        """`plugins` are activated for every pack, as `--plugin` does."""
        self.host = host or PluginHost()
        self._plugins = tuple(plugins)
        self._reader = Reader(cache or Cache(enabled=False))
        self._memos: dict[tuple[Plugin | System, ...], tuple[Extensions, Memo]] = {}

    def graph(self, pack: str | Path, overlays: Mapping[Path, str] | None = None) -> Graph:
        """Read the manifests and load the plugins, but no rules."""
        self._reader.begin(overlays or {})
        return resolve(pack, self._plugins, self._reader, self.host)

    def load(
        self,
        pack: str | Path,
        overlays: Mapping[Path, str] | None = None,
        *,
        progress: Progress = no_progress,
        again: bool = True,
    ) -> Project:
        """Compile a folder, or a bundled or installed pack. Bad input never raises.

        `overlays` holds unsaved text by path, to be read in place of the files on disk. Unless
        the loader is to be used `again`, it spends nothing on making the next load quick.
        """
        graph = self.graph(pack, overlays)
        problems = list(graph.diagnostics)
        found = {manifest.folder: contents(manifest.folder) for manifest in graph.manifests}
        packs = self._packs(graph, found, problems, progress)
        compilation = extensions = None
        if graph.system is None:
            problems += [d for p in packs for file in p.documents for d in file.diagnostics]
        else:
            progress(f"Checking {packs[-1].name}", 0, None)
            extensions, memo = self._extensions(graph, graph.system, problems)
            compilation = compile_ruleset(packs, extensions, memo if again else None)
            silenced = _FOLLOW_ON_CODES if graph.plugin_failed else ()
            problems += [each for each in compilation.diagnostics if each.code not in silenced]
        fingerprints = tuple(of_pack(*each, self._reader.last_read) for each in found.items())
        diagnostics = in_reading_order(problems)
        return Project(
            diagnostics, compilation, extensions, graph.manifests, graph.plugins, fingerprints
        )

    def _packs(
        self,
        graph: Graph,
        found: Mapping[Path, Contents],
        problems: list[Diagnostic],
        progress: Progress,
    ) -> list[Pack]:
        reader, official = self._reader, bundled_packs()
        rules = {folder: [*found[folder].rules, *reader.unsaved_in(folder)] for folder in found}
        documents = reader.documents(rules, progress, lambda: self._schemas(_kinds(graph), []))
        problems += (problem for each in found.values() for problem in folder_problems(each))
        return [
            Pack(
                manifest.name,
                manifest.version,
                manifest.title,
                graph.system.name if graph.system else "",
                manifest.place(),
                manifest.description,
                tuple(requirement.name for requirement in manifest.requires),
                tuple(documents[path] for path in rules[manifest.folder]),
                self._schemas(found[manifest.folder].schemas, problems),
                official=manifest.name in official,
            )
            for manifest in graph.manifests
        ]

    def _schemas(self, paths: Sequence[Path], problems: list[Diagnostic]) -> tuple[DataFile, ...]:
        read = self._reader.data_files(paths)
        problems += [problem for _, found in read for problem in found]
        return tuple(file for file, _ in read if file is not None)

    def _extensions(
        self, graph: Graph, system: System, problems: list[Diagnostic]
    ) -> tuple[Extensions, Memo]:
        plugins, schemas = graph.plugins, self._schemas(_kinds(graph), problems)
        known = self._memos.get((system, *plugins))
        if known is None or known[0].schemas != schemas:
            functions = tuple(each.item for each in items_from_hook(plugins, "functions"))
            lints = tuple(guarded_lint(*each) for each in items_from_hook(plugins, "lints"))
            known = Extensions(system, schemas, functions, lints), Memo()
            self._memos[system, *plugins] = known
        return known


def _kinds(graph: Graph) -> list[Path]:
    """The schemas of the core, the system and the plugins."""
    if graph.system is None:
        return []
    others = (each.item for each in items_from_hook(graph.plugins, "kinds"))
    return [*bundled_schemas("core"), *graph.system.schemas, *others]
