"""Digests of everything that a result depends on, cheap enough to take on every run."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..bundled import data_folder
from .files import read_bytes
from .folders import MANIFEST, Contents, bundled_packs, contents, real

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
    return digest(_names_and_contents(str(path)))


def of_installation() -> str:
    """The compiler, its schemas, Python, and which distributions are installed."""
    trees = (Path(__file__).parent.parent, data_folder() / "schemas")
    return digest((sys.version, *bundled_packs(), *_distributions(), *map(of_tree, trees)))


def _names_and_contents(path: str, depth: int = 0) -> Iterator[str | bytes]:
    try:
        with os.scandir(path) as listing:
            items = sorted((item.path, item.is_file()) for item in listing if _is_source(item.name))
    except NotADirectoryError:
        yield read_bytes(Path(path))
        return
    except OSError:
        return
    for child, is_file in items:
        yield child
        if is_file:
            with open(child, "rb", buffering=0) as file:  # noqa: PTH123 - a Path costs as much again
                yield file.read()
        elif depth < 16 and Path(child).is_dir():
            yield from _names_and_contents(child, depth + 1)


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
