"""What a loaded project depends on, as witnesses for the cache."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..bundled import data_folder
from .cache.results import Witness, witness
from .loading import Project
from .plugins.installed import Plugin


def of_project(project: Project) -> Iterator[Witness]:
    for manifest, seen in zip(project.manifests, project.fingerprints, strict=True):
        yield "pack", str(manifest.folder), seen
        for requirement in manifest.requires:
            if requirement.path is not None:
                yield witness("link", manifest.folder / requirement.path.replace("\\", "/"))
    yield from of_plugins(project.plugins)


def of_plugins(plugins: Iterable[Plugin]) -> list[Witness]:
    """Their code, schemas and templates, but for what is in the cache's own seal already."""
    paths = sorted({path for plugin in plugins for path in _paths(plugin)})
    trees = [Path(__file__).parent.parent, data_folder() / "schemas"]
    sealed = len(trees)
    for path in paths:
        if not any(path.is_relative_to(tree) for tree in trees):
            trees.append(path)
    return [witness("tree", path) for path in trees[sealed:]]


def _paths(plugin: Plugin) -> Iterator[Path]:
    brings = plugin.contributions
    yield from (*brings["kinds"], *brings["templates"])
    yield from (path for system in brings["systems"] for path in system.schemas)
    modules = {
        getattr(plugin.module, "__name__", ""),
        *plugin.imported,
        *(system.engine for system in brings["systems"]),
        *(getattr(function.call, "__module__", "") for function in brings["functions"]),
    }
    for name in modules:
        top = sys.modules.get(name.partition(".")[0])
        if hasattr(top, "__path__"):
            yield from map(Path, top.__path__)  # type: ignore[union-attr]
        elif file := getattr(top, "__file__", None):
            yield Path(file)
