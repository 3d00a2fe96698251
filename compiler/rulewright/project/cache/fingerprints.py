"""Digests of everything that a result depends on, cheap enough to take on every run."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ...bundled import data_folder
from ..files import read_bytes
from ..folders import MANIFEST, Contents, bundled_packs, contents, real

_DEEPEST = 16
_NOT_SOURCE = ("__pycache__", "_data")


def digest(parts: Iterable[str | bytes]) -> str:
    hashed = sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()


def of_pack(
    folder: Path, found: Contents | None = None, read: Callable[[Path], bytes] = read_bytes
) -> str:
    """A pack's manifest, rules and schemas, by name and content."""
    found = found or contents(folder)
    names = [str(path) for paths in found for path in (*paths, "")]
    files = (folder / MANIFEST, *found.rules, *found.schemas)
    return digest((str(real(files[0])), *names, *map(read, files)))


def of_tree(path: Path) -> str:
    """A file, or every file below a folder, by name and content."""
    if path.is_file():
        return digest([read_bytes(path)])
    files = ((item.path, Path(item).read_bytes()) for item in _files_below(path))
    return digest(part for file in files for part in file)


def of_installation() -> str:
    """The compiler, its schemas, Python, and which distributions are installed.

    These are hundreds of files, so they are not read: no file's content can change while its time
    of last change stays the same, since no program can set that.
    """
    trees = (Path(__file__).parents[2], data_folder() / "schemas")
    files = ((item.path, item.stat()) for tree in trees for item in _files_below(tree))
    stamps = [(path, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in files]
    return digest([repr((sys.version, [*bundled_packs()], [*_distributions()], stamps))])


def _files_below(folder: Path | str, depth: int = 0) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            items = sorted((item for item in listing if _is_source(item.name)), key=os.fspath)
    except OSError:
        return
    for item in items:
        if item.is_file():
            yield item
        elif depth < _DEEPEST and item.is_dir():
            yield from _files_below(item.path, depth + 1)


def _is_source(name: str) -> bool:
    return name not in _NOT_SOURCE and not name.startswith(".")


def _distributions() -> Iterator[str]:
    """Installing, upgrading or removing one changes a name or a time here."""
    for folder in sys.path:
        yield folder
        with suppress(OSError), os.scandir(folder or ".") as listing:
            installed = [
                item for item in listing if item.name.endswith((".dist-info", ".egg-info"))
            ]
            yield from sorted(f"{item.name} {item.stat().st_mtime_ns}" for item in installed)
