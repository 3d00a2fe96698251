"""Finding the catalogues of a language: the built-in one, the plugins' and the packs'."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...diagnostics import Diagnostic, error
from ...model.language import broadest_first, language_code
from ..cache.fingerprints import digest
from ..cache.store import Cache
from ..files import read_bytes, reason
from ..folders import TRANSLATIONS, shown
from ..loading import Project
from ..packs.reading import whole_file
from ..plugins.installed import Plugin

if TYPE_CHECKING:
    from .po_file import PoFile

COMPILER = Path(__file__).parents[2]


class Catalogue(NamedTuple):
    path: Path
    pack: str
    """Empty for Rulewright's own, and for a plugin's."""
    content: bytes | None
    """None if it has not been read yet."""
    cache: Cache

    @property
    def code(self) -> str | None:
        return language_code(self.path.stem)

    def read(self) -> PoFile | Diagnostic:
        try:
            content = read_bytes(self.path) if self.content is None else self.content
        except OSError as problem:
            message = f"cannot read `{self.path.name}`: {reason(problem)}"
            return error("unreadable-file", message, whole_file(self.path))
        return _parsed(self.cache, self.path, shown(self.path), content)


def catalogues_of_packs(project: Project) -> Iterator[Catalogue]:
    """In every language. Each pack's come after those of the packs that it requires."""
    for manifest in project.manifests:
        for path, content in project.catalogues.items():
            if path.parent == manifest.folder / TRANSLATIONS:
                yield Catalogue(path, manifest.name, content, project.cache)


def catalogues_for(project: Project, code: str) -> list[Catalogue]:
    """Where two translate the same message, the later one wins."""
    folders = [COMPILER, *filter(Path.is_dir, map(home_of, project.plugins))]
    supplied = (
        Catalogue(path, "", None, project.cache)
        for folder in folders
        for path in sorted((folder / TRANSLATIONS).glob("*.po"))
    )
    codes = broadest_first(code)
    found = [each for each in (*supplied, *catalogues_of_packs(project)) if each.code in codes]
    owners = [each.path.parent for each in found]
    return sorted(found, key=lambda each: (owners.index(each.path.parent), len(each.path.stem)))


def home_of(plugin: Plugin) -> Path:
    """The folder of the package that holds its hooks, or its file if it is a single module."""
    file = Path(getattr(plugin.module, "__file__", None) or "no file")
    return file.parent if getattr(plugin.module, "__package__", "") else file


@lru_cache(maxsize=16)
def _parsed(cache: Cache, path: Path, name: str, content: bytes) -> PoFile | Diagnostic:
    def read() -> PoFile | Diagnostic:
        from .po_format import read_po

        return read_po(name, content)

    with cache.pieces(("catalogue", str(path))) as pieces:
        return pieces.get_object(digest((name, content)), read)
