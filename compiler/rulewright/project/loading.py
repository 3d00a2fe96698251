"""From a pack's folder or name to its compiled ruleset."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..bundled import bundled_schemas
from ..code.check.context import types_of
from ..diagnostics import Diagnostic, has_errors, in_reading_order
from ..frozen import Frozen
from ..model.packs import Pack
from ..model.ruleset import Ruleset
from ..model.system import Function, System
from ..passes.pipeline import Compilation, Extensions, Memo, compile_ruleset
from ..passes.players import for_players
from ..runtime.rulebook import Rulebook
from ..source import Source
from ..syntax.tree import Document
from ..syntax.yaml.data_file import DataFile
from .cache.dependencies import Dependency, on_link
from .cache.fingerprints import of_pack
from .cache.snapshots import Snapshot
from .cache.store import Cache
from .folders import MANIFEST, Contents, bundled_packs, contents, shown
from .packs.graph import Graph, Resolver
from .packs.manifest import Manifest
from .packs.reading import FileReader, folder_problems, parse_data, parse_rules, without_tests
from .plugins.contributions import guarded_lint, items_from_hook
from .plugins.installed import Plugin, PluginHost
from .progress import Progress, no_progress

_LARGEST_SAVED_PACK = 1_000_000
"""Bytes of rules. To save memory, the snapshot of a larger pack holds only what it requires."""
_STALE_SHARE = 0.1
"""A snapshot is saved again once this share of its results has to be redone."""
_FOLLOW_ON_CODES = ("unknown-kind", "unknown-function")
"""Errors that are hidden when a plugin failed to load, since that probably caused them."""


class Project(Frozen):
    """A pack with all that it requires, as far as it could be compiled."""

    diagnostics: tuple[Diagnostic, ...]
    compilation: Compilation | None
    """`None` if a manifest, the `requires` graph or the system is at fault."""
    extensions: Extensions | None
    """What it was compiled with."""
    manifests: tuple[Manifest, ...]
    """If it compiled, each comes after those that it requires."""
    plugins: tuple[Plugin, ...]
    pack_dependencies: tuple[Dependency, ...]
    """The packs' files as they were read."""
    catalogues: Mapping[Path, bytes | None]
    """The packs' translations, which are parsed only if they are needed."""
    cache: Cache
    """Where they are kept once they are parsed."""
    whole: "Project | None" = None
    """For a players' edition, what it was made from."""

    @property
    def plugin_dependencies(self) -> list[Dependency]:
        return [each for plugin in self.plugins for each in plugin.dependencies]

    @property
    def dependencies(self) -> list[Dependency]:
        """What the cache must watch for any result that is made from this project."""
        return [*self.pack_dependencies, *self.plugin_dependencies]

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

    def for_players(self) -> "Project":
        """Without its GM-only entries, and with any problems that this brings."""
        if not (self.ok and self.compilation and self.extensions):
            return self
        removed = self.compilation.removed_secrets
        ruleset, problems = for_players(self.ruleset, self.extensions.system, removed)
        return replace(
            self,
            whole=self,
            compilation=replace(self.compilation, ruleset=ruleset),
            diagnostics=in_reading_order((*self.diagnostics, *problems)),
        )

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
        self._cache = cache or Cache(enabled=False)
        self.host = host or PluginHost(cache=self._cache)
        self._plugins = tuple(plugins)
        self._reader = FileReader(self._cache)
        self._memos: dict[tuple[object, ...], Memo] = {}

    def graph(self, pack: str | Path, overlays: Mapping[Path, str] | None = None) -> Graph:
        """Read the manifests and load the plugins, but no rules."""
        return self._resolver(pack, overlays).graph()

    def _resolver(self, pack: str | Path, overlays: Mapping[Path, str] | None) -> Resolver:
        self._reader.begin(overlays or {})
        return Resolver(pack, self._plugins, self._reader, self.host, self._cache)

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
        resolver = self._resolver(pack, overlays)
        manifests = resolver.manifests
        found = {manifest.folder: contents(manifest.folder) for manifest in manifests}
        # A program that keeps its loader may not expect to be forked.
        with self._reader.parsing_ahead([] if again else self._worth_sharing(manifests, found)):
            return self._project(resolver.graph(), found, progress, again)

    def _worth_sharing(
        self, manifests: Sequence[Manifest], found: Mapping[Path, Contents]
    ) -> list[Path]:
        """The rules of those required packs that the cache seems not to know.

        A large pack is mostly plain entries, which take longer to hand over than to parse.
        """
        return [
            path
            for manifest in manifests[:-1]
            if self._reader.had_to_parse(manifest.folder / MANIFEST)
            and not _is_large(found[manifest.folder])
            for path in found[manifest.folder].rules
        ]

    def _project(
        self, graph: Graph, found: Mapping[Path, Contents], progress: Progress, again: bool
    ) -> Project:
        problems = list(graph.diagnostics)
        problems += (problem for each in found.values() for problem in folder_problems(each))
        compilation = extensions = None
        if graph.system is None:
            packs = self._packs(graph, found, problems, progress, again)
            problems += [d for p in packs for file in p.documents for d in file.diagnostics]
        else:
            system, plugins = graph.system, graph.plugins
            functions = tuple(each.item for each in items_from_hook(plugins, "functions"))
            lints = tuple(guarded_lint(*each) for each in items_from_hook(plugins, "lints"))
            is_large = _is_large(found[graph.manifests[-1].folder])
            snapshot = (
                None if is_large and again else self._snapshot(graph, system, functions, again)
            )
            memo = self._memo((system, *plugins), snapshot, again)
            if snapshot and is_large:
                memo.skipped = graph.manifests[-1].name
                self._reader.memo.skipped = _rules_group(graph.manifests[-1])
            schemas = self._schemas(f"system {system.name}", _kinds(graph, system), problems)
            packs = self._packs(graph, found, problems, progress, again)
            extensions = Extensions(system, schemas, functions, lints)
            progress(f"Checking {packs[-1].name}", 0, None)
            compilation = compile_ruleset(packs, extensions, memo)
            # An error may be due to chance, as when a schema's pattern ran out of time.
            if snapshot and compilation.ok and memo.misses > len(memo) * _STALE_SHARE:
                snapshot.save((self._reader.memo, memo))
            silenced = _FOLLOW_ON_CODES if graph.plugin_failed else ()
            problems += [each for each in compilation.diagnostics if each.code not in silenced]
        paths = (path for each in found.values() for path in each.catalogues)
        catalogues = {path: self._reader.unparsed(path) for path in paths}
        files: list[Dependency] = [
            ("pack", str(folder), of_pack(folder, listed, self._reader.last_read))
            for folder, listed in found.items()
        ]
        if graph.system is not None:
            files += (on_link(path) for each in graph.manifests for path in _required_paths(each))
        diagnostics = in_reading_order(problems)
        return Project(
            diagnostics,
            compilation,
            extensions,
            graph.manifests,
            graph.plugins,
            tuple(files),
            catalogues,
            self._cache,
        )

    def _snapshot(
        self, graph: Graph, system: System, functions: Sequence[Function], again: bool
    ) -> Snapshot | None:
        """Only a loader's first load uses one. After that the memos are in memory."""
        if self._memos or not self._cache.usable:
            return None
        names = [system.name, *(plugin.name for plugin in graph.plugins)]
        # These objects are saved as their positions, and a plugin may list them in any order.
        names += (each.name for each in system.events)
        names += (each.name for each in functions)
        # The memos keep the procedures' types. A bundled system's change only with its files,
        # and looking at them may import them.
        if not all(plugin.is_bundled for plugin in graph.plugins):
            names += (repr((name, types_of(each))) for name, each in system.procedures.items())
        return Snapshot(
            self._cache,
            ("snapshot" if again else "lean snapshot", str(graph.manifests[-1].folder), *names),
            [each for plugin in graph.plugins for each in plugin.dependencies],
            (system, *system.events, *functions),
        )

    def _memo(self, plugins: tuple[object, ...], snapshot: Snapshot | None, again: bool) -> Memo:
        if snapshot and (saved := snapshot.load()):
            self._reader.memo, self._memos[plugins] = saved
        return self._memos.setdefault(plugins, Memo()) if again or snapshot else Memo(enabled=False)

    def _packs(
        self,
        graph: Graph,
        found: Mapping[Path, Contents],
        problems: list[Diagnostic],
        progress: Progress,
        again: bool,
    ) -> list[Pack]:
        # A required pack's tests are a large share of its tree, and only an editor looks at them.
        trims = dict.fromkeys(graph.manifests[:-1], None if again else without_tests)
        official, languages = bundled_packs(), _languages(graph.manifests)
        # The last pack is read first, since workers may be parsing the others.
        backwards = [
            Pack(
                manifest.name,
                manifest.version,
                manifest.title,
                graph.system.name if graph.system else "",
                manifest.place(),
                manifest.description,
                tuple(requirement.name for requirement in manifest.requires),
                tuple(
                    self._documents(manifest, found[manifest.folder], progress, trims.get(manifest))
                ),
                self._schemas(
                    f"schemas {manifest.folder}", found[manifest.folder].schemas, problems
                ),
                official=manifest.name in official,
                language=languages.get(manifest.name, "en"),
            )
            for manifest in reversed(graph.manifests)
        ]
        return backwards[::-1]

    def _documents(
        self,
        manifest: Manifest,
        found: Contents,
        progress: Progress,
        trim: Callable[[Document], Document] | None,
    ) -> Iterator[Document]:
        paths = [*found.rules, *self._reader.unsaved_in(manifest.folder)]
        parsed = self._reader.read(_rules_group(manifest), paths, parse_rules, trim)
        for done, (document, problems) in enumerate(parsed):
            progress(f"Reading {manifest.name}", done, len(paths))
            yield document or Document(Source(shown(paths[done]), ""), (), problems)

    def _schemas(
        self, group: str, paths: Sequence[Path], problems: list[Diagnostic]
    ) -> tuple[DataFile, ...]:
        read = list(self._reader.read(group, paths, parse_data))
        problems += [problem for _, found in read for problem in found]
        return tuple(file for file, _ in read if file is not None)


def _languages(manifests: Sequence[Manifest]) -> dict[str, str]:
    """A pack that names no language is taken to be in that of a pack that it requires."""
    languages: dict[str, str] = {}
    for manifest in manifests:
        below = (languages.get(each.name) for each in manifest.requires)
        if language := manifest.language or next(filter(None, below), None):
            languages[manifest.name] = language
    return languages


def _required_paths(manifest: Manifest) -> list[Path]:
    paths = (each.path for each in manifest.requires if each.path is not None)
    return [manifest.folder / path.replace("\\", "/") for path in paths]


def _rules_group(manifest: Manifest) -> str:
    return f"rules {manifest.folder}"


def _is_large(found: Contents) -> bool:
    total = 0
    for path in found.rules:
        with suppress(OSError):
            total += path.stat().st_size
    return total > _LARGEST_SAVED_PACK


def _kinds(graph: Graph, system: System) -> list[Path]:
    """The schemas of the core, the system and the plugins."""
    others = (each.item for each in items_from_hook(graph.plugins, "kinds"))
    return [*bundled_schemas("core"), *system.schemas, *others]
