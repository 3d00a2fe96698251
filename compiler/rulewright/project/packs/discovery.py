"""Finding the packs that someone is working on."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..folders import MANIFEST, packs_in, real

# These hold other people's packs, the bundled ones among them.
_INSTALLED = ("site-packages", "node_modules")


def packs_below(top: Path) -> Iterator[Path]:
    """The real paths of the packs in a folder, at any depth, itself included."""
    for folder, children, files in os.walk(real(top)):
        children[:] = sorted(c for c in children if not c.startswith(".") and c not in _INSTALLED)
        if MANIFEST in files:
            yield Path(folder)


def packs_around(pack: Path) -> Iterator[Path]:
    """The packs beside this one, and those in the same git repository."""
    yield from map(real, packs_in(pack.parent))
    repository = next((each for each in pack.parents if os.path.lexists(each / ".git")), None)
    # A home folder may be a repository too, and is too large to search.
    if repository and repository != real(Path(os.path.expanduser("~"))):  # noqa: PTH111
        yield from packs_below(repository)
