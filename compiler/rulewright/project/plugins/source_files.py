"""The files that a plugin is made of. If one changes, cached results of the plugin are stale."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..cache.dependencies import Dependency, on_tree
from ..cache.fingerprints import INSTALLED_TREES, files_below
from ..folders import MANIFEST

_IMPORT = re.compile(rb"\n[ \t]*+(?:from|import) ([A-Za-z_]\w*+)")


def plugin_dependencies(
    module: object, contributions: Mapping[str, tuple[Any, ...]], imported: Iterable[str] | None
) -> tuple[Dependency, ...]:
    """Its code, schemas and templates. `imported` names the modules that loading it imported.

    That is `None` for a bundled plugin, which imports nothing that Rulewright does not.
    """
    systems = contributions["systems"]
    own = {
        getattr(module, "__name__", ""),
        *(system.engine for system in systems),
        *(getattr(function.call, "__module__", "") for function in contributions["functions"]),
    }
    paths = {
        *_code(own, imported),
        *contributions["kinds"],
        *contributions["templates"],
        *(folder / MANIFEST for folder in contributions["packs"]),
        *(path for system in systems for path in system.schemas),
    }
    trees = list(INSTALLED_TREES)  # The cache watches these for every result.
    for path in sorted(paths):
        if not any(map(path.is_relative_to, trees)):
            trees.append(path)
    return tuple(map(on_tree, trees[len(INSTALLED_TREES) :]))


def _code(own: Iterable[str], imported: Iterable[str] | None) -> set[Path]:
    """These modules' packages, and those that they import from outside installed distributions.

    An import inside a function has not run yet, so the source is searched for imports too.
    """
    found = {path for name in own for path in _locations(name.partition(".")[0])}
    if imported is None:
        return found
    seen = {"rulewright", *sys.stdlib_module_names}
    waiting = {name.partition(".")[0] for name in imported} | _imports_in(found)
    while waiting := waiting - seen:
        seen |= waiting
        paths = {path for name in waiting for path in _locations(name) if _is_editable(path)}
        waiting = _imports_in(paths - found)
        found |= paths
    return found


def _locations(name: str) -> Iterator[Path]:
    """A top-level package's folders, or a module's file."""
    with suppress(ImportError, ValueError):
        module = sys.modules.get(name)
        spec = find_spec(name) if module is None else None
        folders = spec.submodule_search_locations if spec else getattr(module, "__path__", None)
        file = spec.origin if spec else getattr(module, "__file__", None)
        yield from map(Path, folders or ([file] if file else []))


def _imports_in(paths: Iterable[Path]) -> set[str]:
    names = set()
    for path in paths:
        for file in [path] if path.is_file() else map(Path, files_below(path)):
            if file.suffix == ".py":
                with suppress(OSError):
                    names.update(_IMPORT.findall(b"\n" + file.read_bytes()))
    return {name.decode() for name in names}


def _is_editable(path: Path) -> bool:
    """Whether it is outside `site-packages`, where any upgrade empties the cache anyway."""
    return not {"site-packages", "dist-packages"} & set(path.parts)
