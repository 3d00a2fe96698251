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

INSTALLED_TREES = (Path(__file__).parents[2], data_folder() / "schemas")
"""The compiler and its schemas."""

_VERSION_CONTROL = (".git", ".hg", ".svn")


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
    """A pack's manifest, rules, schemas and translations, by name and content."""
    found = found or contents(folder)
    names = [str(path) for paths in found for path in (*paths, "")]
    files = (folder / MANIFEST, *found.rules, *found.schemas, *found.catalogues)
    return digest((str(real(files[0])), *names, *map(read, files)))


def of_tree(path: Path) -> str:
    """A file, or every file below a folder, by name and content."""
    files = [str(path)] if path.is_file() else files_below(path)
    return digest(part for file in files for part in (file, _content(file)))


def of_installation() -> str:
    """The compiler, its schemas, Python, and which distributions are installed.

    These are hundreds of files, so only their sizes and times are compared. Any edit changes a
    file's `st_ctime`, which programs cannot set.
    """
    files = ((file, os.stat(file)) for tree in INSTALLED_TREES for file in files_below(tree))  # noqa: PTH116
    stamps = [(file, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in files]
    return digest([repr((sys.version, [*bundled_packs()], [*_distributions()], stamps))])


def files_below(folder: Path | str, above: tuple[str, ...] = ()) -> Iterator[str]:
    """Every file, hidden ones too, except for bytecode, version control and virtual environments.

    Links are followed. `above` holds the targets of the links on the way here, to stop at a loop.
    """
    try:
        with os.scandir(folder) as listing:
            items = sorted(listing, key=os.fspath)
    except OSError:
        return
    if any(item.name == "pyvenv.cfg" for item in items):
        return
    for item in items:
        try:
            is_file, is_folder = item.is_file(), item.is_dir()
        except OSError:  # A link to itself.
            continue
        if is_file and not item.name.endswith(".pyc"):
            yield item.path
        elif is_folder and item.name not in _VERSION_CONTROL:
            if not item.is_symlink():
                yield from files_below(item.path, above)
            elif (target := os.path.realpath(item)) not in above:
                yield from files_below(item.path, (*above, target))


def _content(file: str) -> bytes:
    try:
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
            hashed = sha256()
            # `hashlib.file_digest` clears a large buffer first, which a small file does not repay.
            while block := stream.read(2**16):
                hashed.update(block)
            return hashed.digest()
    except OSError:
        return b""


def _distributions() -> Iterator[object]:
    """Installing, upgrading or removing one changes something here."""
    for folder in sys.path:
        yield folder
        with suppress(OSError), os.scandir(folder or ".") as listing:
            for item in sorted(listing, key=os.fspath):
                if item.name.endswith((".dist-info", ".egg-info")):
                    yield item.name, item.stat().st_mtime_ns
                    # A developer's tools rewrite this file without touching its folder.
                    yield _content(f"{item.path}/entry_points.txt")
