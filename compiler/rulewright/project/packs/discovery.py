"""Finding the packs that someone is working on."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..folders import MANIFEST, is_pack, packs_in, real

# These hold other people's packs, the bundled ones among them.
_INSTALLED = ("site-packages", "node_modules")
_MOST_FOLDERS = 20_000


class Search(NamedTuple):
    packs: list[Path]
    folders: list[Path]
    """Those that were searched. None is inside another, unless that one was cut short."""
    cut_short: list[Path]
    """Those among them that were too large to search to the end."""


def packs_below(top: Path) -> Iterator[Path]:
    """The real paths of the packs in a folder, at any depth, itself included."""
    for folder, children, files in os.walk(real(top)):
        children[:] = sorted(filter(_is_searched, children))
        if MANIFEST in files:
            yield Path(folder)


def search(tops: Iterable[Path]) -> Search:
    """The packs below some real paths, with a limit on the work for each."""
    wanted: set[Path] = set()
    for top in tops:
        wanted.update(map(real, packs_in(top)) if is_too_wide(top) else [top])
    packs: set[Path] = set()
    seen: set[Path] = set()
    folders: list[Path] = []
    cut_short: list[Path] = []
    for top in sorted(wanted):
        if top in seen and not any(map(top.is_relative_to, cut_short)):
            continue
        folders.append(top)
        # The nearest folders come first, so that one huge folder hides no pack beside it.
        waiting, left = deque([top]), _MOST_FOLDERS
        while waiting and left:
            folder, left = waiting.popleft(), left - 1
            seen.add(folder)
            packs.update([folder] if is_pack(folder) else [])
            waiting += _children(folder)
        cut_short += [top] if waiting else []
    return Search(sorted(packs), folders, cut_short)


def surroundings(pack: Path) -> Iterator[Path]:
    """The folder that holds a pack, its git repository, and where the editor was started."""
    yield pack.parent
    repository = next((each for each in pack.parents if os.path.lexists(each / ".git")), None)
    # Helix starts a server in the workspace, but passes on the `PWD` that it was started with.
    started = (real(Path(each)) for each in (os.curdir, os.environ.get("PWD", os.curdir)))
    yield from (each for each in (repository, *started) if each and each in pack.parents)


def is_too_wide(folder: Path) -> bool:
    """Whether it is the root of a drive, the home folder, or a folder that holds that."""
    home = real(Path(os.path.expanduser("~")))  # noqa: PTH111
    return folder == folder.parent or home.is_relative_to(folder)


def is_installed(pack: Path) -> bool:
    return any(part in _INSTALLED for part in pack.parts)


def _is_searched(name: str) -> bool:
    return not name.startswith(".") and name not in _INSTALLED


def _children(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as listing:
            names = [item.name for item in listing if item.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return [folder / name for name in sorted(filter(_is_searched, names))]
