"""Resolving `requires`: which packs, in what order, with which system and plugins."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Diagnostic, Related, error
from ...model.system import NO_SYSTEM, System
from ...runtime.spelling import did_you_mean, listing
from ...source import Place
from ..cache.store import Cache
from ..folders import MANIFEST, bundled_packs, enclosing_pack, is_pack, real, shown
from ..plugins.contributions import clash, clashes, items_from_hook
from ..plugins.installed import Plugin, PluginError, PluginHost
from .manifest import Manifest, Requirement, read_manifest
from .reading import FileReader
from .versions import is_in_range


class Graph(NamedTuple):
    manifests: tuple[Manifest, ...]
    """Each after those that it requires. Unless `system` is set, just those that were read."""
    system: System | None
    """`None` if the packs cannot be compiled."""
    plugins: tuple[Plugin, ...]
    """The active ones, in alphabetical order."""
    plugin_failed: bool
    diagnostics: tuple[Diagnostic, ...]


class Resolver:
    """Reads the manifests at once, so that work on the packs can start before the system loads."""

    def __init__(
        self,
        pack: str | Path,
        plugins: Sequence[str],
        reader: FileReader,
        host: PluginHost,
        cache: Cache,
    ) -> None:
        """`pack` is a folder, or the name of a bundled or installed pack."""
        self._reader = reader
        self._host = host
        self._cache = cache
        self._by_folder: dict[Path, Manifest | None] = {}
        self._by_name: dict[str, Manifest] = {}
        self._waiting: list[tuple[Manifest, Requirement]] = []
        self._active: dict[str, Plugin] = {}
        self._failed_plugins: set[str] = set()
        self._problems: list[Diagnostic] = []
        self._complete = True
        self._in_order = self._read_manifests(pack, plugins)
        self.manifests = self._in_order or tuple(self._by_name.values())

    def _read_manifests(
        self, pack: str | Path, plugins: Sequence[str]
    ) -> tuple[Manifest, ...] | None:
        for name in plugins:
            self._activate(name, None)
        folder = self._root_folder(pack)
        if root := folder and self._manifest(folder):
            self._add(root)
        while self._waiting:
            # Paths go first, so that a bare name means the pack that a path has brought in.
            self._waiting.sort(key=lambda each: each[1].path is None)
            self._require(*self._waiting.pop(0))
        return self._ordered() if root and self._complete else None

    def graph(self) -> Graph:
        """Load the packs' system."""
        system = self._system(self._in_order) if self._in_order else None
        active = tuple(self._active[name] for name in sorted(self._active))
        problems = (*self._problems, *clashes(active))
        return Graph(self.manifests, system, active, bool(self._failed_plugins), problems)

    def _fail(self, problem: Diagnostic) -> None:
        self._problems.append(problem)
        self._complete = False

    def _activate(self, name: str, place: Place | None) -> None:
        try:
            plugin = self._host.load(name, place)
            self._active[plugin.name] = plugin
        except PluginError as problem:
            if name not in self._failed_plugins:
                self._problems.append(problem.diagnostic)
            self._failed_plugins.add(name)

    def _manifest(self, folder: Path) -> Manifest | None:
        folder = real(folder)
        if folder not in self._by_folder:
            self._by_folder[folder], problems = read_manifest(folder, self._reader)
            self._problems += problems
        self._complete &= self._by_folder[folder] is not None
        return self._by_folder[folder]

    def _add(self, manifest: Manifest) -> None:
        known = self._by_name.get(manifest.name)
        if known is None:
            self._by_name[manifest.name] = manifest
            self._waiting += [(manifest, requirement) for requirement in manifest.requires]
            for name, place in manifest.plugins:
                self._activate(name, place)
        elif known is not manifest:
            message = f"two different packs are called `{manifest.name}`"
            hint = "rename one, or have every `requires` lead to the same folder"
            other = Related("the other one", known.place())
            self._fail(error("duplicate-pack", message, manifest.place(), hint, [other]))

    def _root_folder(self, pack: str | Path) -> Path | None:
        path = Path(pack)
        if is_pack(path):
            return path
        if path.name == MANIFEST and is_pack(path.parent):
            return path.parent
        folder = self._named(pack, None) if isinstance(pack, str) else None
        if folder is None and str(pack) not in self._failed_plugins:
            self._fail(_no_pack_at(str(pack), path, None, self._pack_names()))
        return folder

    def _named(self, name: str, place: Place | None) -> Path | None:
        if folder := bundled_packs().get(name):
            return folder
        if self._host.has(name):
            self._activate(name, place)
        found = [
            (plugin, manifest.folder)
            for plugin, folder in items_from_hook(self._active.values(), "packs")
            if (manifest := self._manifest(folder)) and manifest.name == name
        ]
        if len(found) > 1:
            self._fail(clash(found[0][0], found[1][0], "pack", name)._replace(place=place))
        return found[0][1] if found else None

    def _pack_names(self) -> list[str]:
        return sorted({*bundled_packs(), *(m.name for m in self._by_folder.values() if m)})

    def _require(self, by: Manifest, wanted: Requirement) -> None:
        folder = self._folder_of(by, wanted)
        manifest = self._manifest(folder) if folder else None
        if manifest is None:
            self._complete = False
        elif manifest.name != wanted.name:
            message = f"the pack at `{wanted.path}` is `{manifest.name}`, not `{wanted.name}`"
            hint = f"require it as `{manifest.name}`"
            named = [Related("it is named here", manifest.place())]
            self._fail(error("wrong-pack", message, wanted.place, hint, named, manifest.name))
        else:
            self._add(manifest)
            if not is_in_range(manifest.version, wanted.versions, self._cache):
                self._fail(_version_clash(by, wanted, manifest))

    def _folder_of(self, by: Manifest, wanted: Requirement) -> Path | None:
        if wanted.path is not None:
            folder = by.folder / wanted.path.replace("\\", "/")
            if is_pack(folder):
                return folder
            self._fail(_no_pack_at(wanted.path, folder, wanted.value_place, None))
            return None
        if wanted.name in self._by_name:
            return self._by_name[wanted.name].folder
        named = self._named(wanted.name, wanted.place)
        if named is None and wanted.name not in self._failed_plugins:
            message = f"the pack `{wanted.name}` is neither bundled nor installed"
            hint = did_you_mean(wanted.name, self._pack_names()) or (
                f"install its plugin, or give its folder: `{{path: ../{wanted.name}}}`"
            )
            self._fail(error("missing-pack", message, wanted.place, hint))
        return named

    def _ordered(self) -> tuple[Manifest, ...] | None:
        packs = self._by_name
        needs = {name: [each.name for each in packs[name].requires] for name in sorted(packs)}
        try:
            return tuple(packs[name] for name in TopologicalSorter(needs).static_order())
        except CycleError as cycle:
            names = cycle.args[1][::-1]
        steps = [
            Related(f"`{name}` requires `{needed}`", each.place)
            for name, needed in pairwise(names)
            for each in packs[name].requires
            if each.name == needed
        ]
        message = f"packs require each other in a circle: {' → '.join(names)}"
        hint = "move what they share into a pack that both require"
        self._fail(error("pack-cycle", message, steps[0].place, hint, steps[1:]))
        return None

    def _system(self, ordered: Sequence[Manifest]) -> System | None:
        naming = [manifest for manifest in ordered if manifest.system]
        for other in naming[1:]:
            if other.system != naming[0].system:
                self._fail(_mixed_systems(ordered, naming[0], other))
        if not self._complete:
            return None
        if not naming:
            return NO_SYSTEM
        name, place = str(naming[0].system), naming[0].place("system")
        if self._host.has(name):
            self._activate(name, place)
        for _, system in items_from_hook(self._active.values(), "systems"):
            if isinstance(system, System) and system.name == name:
                return system
        if not self._failed_plugins:
            hint = did_you_mean(name, self._host.names) or "install the plugin that brings it"
            self._fail(error("missing-system", f"no plugin brings `{name}`", place, hint))
        return None


def _no_pack_at(
    written: str, path: Path, place: Place | None, names: Sequence[str] | None
) -> Diagnostic:
    try:
        beside = [child.name for child in path.iterdir()]
    except (OSError, ValueError):
        beside = None
    if beside is not None:
        near = sorted(name for name in beside if name.lower().startswith(("pack.y", "pack.txt")))
        below = sorted([*path.glob(f"*/{MANIFEST}"), *path.glob(f"*/*/{MANIFEST}")])
        hint = "`rulewright new pack NAME` makes a pack"
        if near:
            hint = f"rename `{near[0]}` to `{MANIFEST}`"
        elif below:
            hint = f"did you mean `{(written / below[0].parent.relative_to(path)).as_posix()}`?"
        return error("missing-pack", f"the folder `{written}` has no `{MANIFEST}`", place, hint)
    if path.is_file():
        folder = enclosing_pack(path)
        hint = f"give its pack's folder, `{shown(folder)}`" if folder else "put it in a pack"
        return error("missing-pack", f"`{written}` is a file, not a pack", place, hint)
    if names is None:
        hint = "a path starts from the folder of the manifest that it is written in"
        return error("missing-pack", f"there is no folder `{written}`", place, hint)
    hint = did_you_mean(written, names) or f"give a pack's folder, or {listing(names)}"
    return error("missing-pack", f"there is no pack called `{written}`", place, hint)


def _version_clash(by: Manifest, wanted: Requirement, found: Manifest) -> Diagnostic:
    return error(
        "version-clash",
        f"`{by.name}` needs `{wanted.name}` {wanted.versions}, and it is at {found.version}",
        wanted.value_place,
        f"widen the range, or use another version of `{wanted.name}`",
        [Related("its version is set here", found.place("version"))],
    )


def _mixed_systems(ordered: Sequence[Manifest], first: Manifest, second: Manifest) -> Diagnostic:
    root = ordered[-1]
    names = [_as_required(ordered, pack) for pack in (first, second)]
    packs = [pack for pack in (first, second) if pack is not root]
    return error(
        "mixed-systems",
        f"`{names[0]}` is for the system `{first.system}`, "
        f"and `{names[1]}` is for `{second.system}`",
        root.place("system") if second is root else root.file.place(("requires",), key=True),
        "a pack and all that it requires must share one system",
        [Related(f"`{pack.name}` names its system here", pack.place("system")) for pack in packs],
    )


def _as_required(ordered: Sequence[Manifest], pack: Manifest) -> str:
    """The name in the root's `requires` that leads to a pack. The author knows that name."""
    requiring = {pack.name}
    for manifest in ordered:
        if any(each.name in requiring for each in manifest.requires):
            requiring.add(manifest.name)
    return next((each.name for each in ordered[-1].requires if each.name in requiring), pack.name)
