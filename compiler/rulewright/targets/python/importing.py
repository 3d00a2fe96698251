"""Importing a generated package without writing it to disk."""

import sys
from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from itertools import count
from types import ModuleType


class _MemoryImporter(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self.packages: dict[str, tuple[Collection[str], Callable[[str], str]]] = {}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, file = _locate(fullname)
        if package not in self.packages or file not in self.packages[package][0]:
            return None
        return ModuleSpec(fullname, self, is_package=package == fullname)

    def exec_module(self, module: ModuleType) -> None:
        package, file = _locate(module.__name__)
        source = self.packages[package][1](file)
        exec(compile(source, f"<generated {file}>", "exec", dont_inherit=True), vars(module))


_importer = _MemoryImporter()
_numbers = count(1)


def import_from_memory(files: Collection[str], render: Callable[[str], str]) -> ModuleType:
    """Each call gives a new package, so that two versions of a pack can be loaded together."""
    if _importer not in sys.meta_path:
        sys.meta_path.insert(0, _importer)
    name = f"_rulewright_in_memory_{next(_numbers)}"
    _importer.packages[name] = (files, render)
    return import_module(name)


def _locate(module: str) -> tuple[str, str]:
    package, _, stem = module.partition(".")
    return package, f"{stem or '__init__'}.py"
