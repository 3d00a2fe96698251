"""The open buffers, and the packs that they belong to, compiled when they are asked for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path

from ...diagnostics import Diagnostic
from ...model.values import Key
from ...passes.pipeline import Compilation
from ...project.files import read_bytes
from ...project.folders import MANIFEST, contents, enclosing_pack, is_pack, real
from ...project.loading import Loader, Project
from ...project.packs.discovery import Search, is_too_wide, search, surroundings
from ...project.packs.graph import Graph
from ...project.packs.reading import read_document
from ...project.plugins.installed import PluginHost
from ...source import Place, Source
from ...syntax.decoding import as_saved
from ...syntax.tree import Document
from .positions import Positions


class Buffer(NamedTuple):
    uri: str
    text: str
    version: int


@dataclass(frozen=True, eq=False)
class File:
    """One file as it was last compiled. Outside a pack there is only its syntax."""

    path: Path
    document: Document
    compilation: Compilation | None
    diagnostics: Sequence[Diagnostic]

    @property
    def text(self) -> str:
        return self.document.source.text

    @property
    def is_yaml(self) -> bool:
        return self.path.suffix in (".yaml", ".json")

    @cached_property
    def mentions(self) -> list[tuple[Place, Key]]:
        return self.compilation.mentions(self.document) if self.compilation else []


def path_of(uri: str) -> Path:
    """A buffer that was never saved gets a path in no pack."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return real(Path(path)) if path else Path(uri.replace("/", " "))


def file_of(source: Source) -> Path:
    """The path that `path_of` gives for the source's file or buffer."""
    path = Path(source.path)
    return path if ":" in path.parts[0] and not path.is_absolute() else real(path)


class Session:
    def __init__(self, plugins: Sequence[str]) -> None:
        self.encoding = "utf-16"
        self.folders: list[Path] = []
        self.buffers: dict[Path, Buffer] = {}
        self._plugins = plugins
        self._host = PluginHost()
        self._loaders: dict[Path, Loader] = {}
        self._projects: dict[Path, Project] = {}
        self._files: dict[Path, File] = {}
        self._positions: dict[Source, Positions] = {}
        self._search: Search | None = None

    def changed(self) -> None:
        """A buffer or a file on disk may be different now."""
        self._projects.clear()
        self._files.clear()
        self._positions.clear()
        self._search = None

    def project(self, folder: Path) -> Project:
        if folder not in self._projects:
            self._projects[folder] = self.trial(folder, {})
        return self._projects[folder]

    def trial(self, folder: Path, edited: Mapping[Path, str]) -> Project:
        """The pack as it would be with these texts."""
        if folder not in self._loaders:
            self._loaders[folder] = Loader(self._plugins, self._host)
        return self._loaders[folder].load(folder, self._overlays() | dict(edited))

    def graph(self, folder: Path) -> Graph:
        """The manifests of the pack and of those that it requires. No rules are read."""
        return Loader(self._plugins, self._host).graph(folder, self._overlays())

    def _overlays(self) -> dict[Path, str]:
        return {path: buffer.text for path, buffer in self.buffers.items() if path.is_absolute()}

    def file(self, path: Path) -> File:
        if path not in self._files:
            self._files[path] = self._in_pack(path) or self._alone(path)
        return self._files[path]

    def _in_pack(self, path: Path) -> File | None:
        folder = _pack_of(path)
        project = self.project(folder) if folder else None
        if project is None or project.compilation is None:
            return None
        for document in project.ruleset.pack.documents:
            if document.source.path.endswith(path.name) and file_of(document.source) == path:
                own = [
                    d for d in project.diagnostics if d.place and d.place.source is document.source
                ]
                return File(path, document, project.compilation, own)
        return None

    def _alone(self, path: Path) -> File:
        if path.suffix in (".yaml", ".json") and not path.name.endswith(".rules.yaml"):
            return File(path, Document(Source(str(path), ""), ()), None, ())
        content = self.shown(path).encode(errors="replace")
        document = read_document(str(path), content)
        return File(path, document, None, document.diagnostics)

    def open_packs(self) -> list[Path]:
        return sorted({folder for path in self.buffers if (folder := _pack_of(path))})

    def search(self) -> Search:
        """The packs in the workspace, and those around the open packs."""
        if self._search is None:
            tops = list(self.folders)
            for pack in self.open_packs():
                tops += [pack, *filter(is_pack, pack.parents)]
                # Many editors take the pack as the workspace, which hides those that require it.
                if not any(top in pack.parents and not is_too_wide(top) for top in self.folders):
                    tops += surroundings(pack)
            self._search = search(tops)
        return self._search

    def all_packs(self) -> list[Path]:
        return sorted({*self.search().packs, *self.open_packs()})

    def state_on_disk(self) -> object:
        """A value that changes when a file of an open pack, or of one that it requires, does."""
        packs = self.open_packs()
        state = {}
        for folder in {*packs, *(each for pack in packs for each in self.project(pack).folders)}:
            listed = contents(folder)
            for path in (folder / MANIFEST, *listed.rules, *listed.schemas, *listed.misnamed):
                with suppress(OSError):
                    status = path.stat()
                    state[path] = status.st_mtime_ns, status.st_size
        return state

    def packs_using(self, folder: Path) -> Iterator[Path]:
        """The pack itself, and those in the workspace that require it."""
        for pack in sorted({folder, *self.all_packs()}):
            if any(manifest.folder == folder for manifest in self.graph(pack).manifests):
                yield pack

    def uri(self, path: Path) -> str:
        buffer = self.buffers.get(path)
        return buffer.uri if buffer else from_fs_path(str(path)) or str(path)

    def positions(self, source: Source) -> Positions:
        if source not in self._positions:
            shown = self.shown(file_of(source)) if source.text else ""
            self._positions[source] = Positions(source, shown, self.encoding)
        return self._positions[source]

    def location(self, place: Place) -> lsp.Location:
        range = self.positions(place.source).range(place.start, place.end)
        return lsp.Location(self.uri(file_of(place.source)), range)

    def shown(self, path: Path) -> str:
        """The text that the editor shows for a file, or would show if it were opened."""
        if path in self.buffers:
            return self.buffers[path].text
        try:
            return as_saved(read_bytes(path))
        except OSError:
            return ""


def _pack_of(path: Path) -> Path | None:
    return enclosing_pack(path) if path.is_absolute() else None
