"""Which folders are packs, and which files belong to one."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ..bundled import data_folder

MANIFEST = "pack.yaml"
TRANSLATIONS = "translations"

RULES = (".rules", ".rules.yaml")
_SCHEMAS = (".schema.yaml", ".schema.json")
_DATA = (".yaml", ".yml", ".json")
_NEAR_MISS = re.compile(r"(?i).+\.(rules?(\.ya?ml|\.json)?|schema\.(ya?ml|json))(\.txt)?")


class Contents(NamedTuple):
    """What a pack's folder holds. Each list is sorted."""

    rules: list[Path]
    schemas: list[Path]
    misnamed: list[Path]
    """Files that were probably meant to be read, such as `arms.rules.txt`."""
    escaping: list[Path]
    """Links that lead out of the pack."""
    unreadable: list[Path]
    """Folders that cannot be listed."""
    catalogues: list[Path]


def is_pack(folder: Path) -> bool:
    return os.path.lexists(folder / MANIFEST)


def bundled_packs() -> dict[str, Path]:
    return {folder.name: folder for folder in packs_in(data_folder() / "rules")}


def packs_in(folder: Path) -> list[Path]:
    """The packs directly below a folder."""
    try:
        return sorted(child for child in folder.iterdir() if is_pack(child))
    except OSError:
        return []


def packs_here() -> list[Path]:
    """The pack in this folder, else those under `./rules`."""
    return [Path()] if is_pack(Path()) else packs_in(Path("rules"))


def enclosing_pack(file: Path) -> Path | None:
    """The folder of the pack that a file belongs to."""
    return next((folder for folder in real(file).parents if is_pack(folder)), None)


def real(path: Path) -> Path:
    """The absolute path with links followed. Unlike `Path.resolve`, a loop does not raise."""
    return Path(os.path.realpath(path))


def shown(path: Path) -> str:
    """A path as messages give it: from the working folder if it is inside, else in full."""
    text, here = path.as_posix(), Path.cwd().as_posix()
    return "." if text == here else text.removeprefix(f"{here}/")


def contents(folder: Path) -> Contents:
    """Look through a pack, given its real path. Hidden things and other packs are skipped."""
    found = Contents([], [], [], [], [], [])
    waiting = [folder]
    while waiting:
        current = waiting.pop()
        try:
            with os.scandir(current) as listing:
                items = [item for item in listing if not item.name.startswith(".")]
        except OSError:
            found.unreadable.append(current)
            continue
        holds_schemas = current == folder / "schemas"
        for item in items:
            if item.is_dir(follow_symlinks=False):
                if not is_pack(Path(item)):
                    waiting.append(Path(item))
            else:
                _sort_file(item, folder, holds_schemas, found)
    # A link to a file of the same pack must not define everything twice.
    links = dict.fromkeys(filter(Path.is_symlink, found.rules))
    rules = {real(path): path for path in links}
    rules |= {path: path for path in found.rules if path not in links}
    return Contents(*(sorted(paths, key=Path.as_posix) for paths in (rules.values(), *found[1:])))


def _sort_file(item: os.DirEntry[str], folder: Path, holds_schemas: bool, found: Contents) -> None:
    is_rules = item.name.endswith(RULES)
    is_schema = holds_schemas and item.name.endswith(_SCHEMAS)
    is_catalogue = item.name.endswith(".po") and Path(item).parent == folder / TRANSLATIONS
    if item.is_symlink() and not real(Path(item)).is_relative_to(folder):
        if is_rules or is_schema or is_catalogue or Path(item).is_dir():
            found.escaping.append(Path(item))
    elif is_rules:
        found.rules.append(Path(item))
    elif is_schema:
        found.schemas.append(Path(item))
    elif is_catalogue:
        found.catalogues.append(Path(item))
    elif _NEAR_MISS.fullmatch(item.name) or (holds_schemas and item.name.endswith(_DATA)):
        found.misnamed.append(Path(item))
