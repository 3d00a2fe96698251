"""The files that a cached result was made from, and whether they have changed since."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeAlias

from ..folders import real
from .fingerprints import of_pack, of_tree

Dependency: TypeAlias = tuple[Literal["pack", "tree", "link"], str, str]
"""What is compared, its path, and its fingerprint. Take it before the files are used."""

_FINGERPRINTS: dict[str, Callable[[Path], str]] = {
    "pack": of_pack,
    "tree": of_tree,
    "link": lambda path: str(real(path)),
}


def on_tree(path: Path) -> Dependency:
    """The content of a file, or of every file below a folder."""
    return "tree", str(path), of_tree(path)


def on_link(path: Path) -> Dependency:
    """Where a path leads, once its links are followed."""
    return "link", str(path), str(real(path))


def is_current(dependency: Dependency) -> bool:
    compared, path, fingerprint = dependency
    try:
        return _FINGERPRINTS[compared](Path(path)) == fingerprint
    except OSError:
        return False
