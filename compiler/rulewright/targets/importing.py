"""Importing a generated package without writing it to disk."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from importlib.machinery import ModuleSpec
from itertools import count
from types import CodeType, ModuleType

from ..runtime.memory import drop_remembered


class _MemoryImporter:
    """A finder and loader. Their base classes in `importlib.abc` are slow to import."""

    def __init__(self) -> None:
        self.packages: dict[str, tuple[Collection[str], Callable[[str], CodeType]]] = {}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, file = _locate(fullname)
        if package not in self.packages or file not in self.packages[package][0]:
            return None
        return ModuleSpec(fullname, self, is_package=package == fullname)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        package, file = _locate(module.__name__)
        exec(self.packages[package][1](file), vars(module))


_importer = _MemoryImporter()
_numbers = count(1)
_temporary: ContextVar[list[str] | None] = ContextVar("temporary packages", default=None)


def import_from_memory(files: Collection[str], code_of: Callable[[str], CodeType]) -> ModuleType:
    """Each call gives a new package, so that two versions of a pack can be loaded together."""
    if _importer not in sys.meta_path:
        sys.meta_path.insert(0, _importer)
    name = f"_rulewright_in_memory_{next(_numbers)}"
    _importer.packages[name] = (files, code_of)
    if (temporary := _temporary.get()) is not None:
        temporary.append(name)
    return import_module(name)


@contextmanager
def temporary_packages() -> Iterator[None]:
    """Free the packages that are imported inside, for a program that loads one after each edit.

    Python keeps every module for ever. Do not use these packages afterwards.
    """
    names: list[str] = []
    token = _temporary.set(names)
    try:
        yield
    finally:
        _temporary.reset(token)
        for name in names:
            del _importer.packages[name]
            for module in [each for each in list(sys.modules) if _locate(each)[0] == name]:
                del sys.modules[module]
        if names:
            drop_remembered()  # Remembered odds hold the packages' entries.


def compile_module(file: str, source: str) -> CodeType:
    return compile(source, f"<generated {file}>", "exec", dont_inherit=True)


def _locate(module: str) -> tuple[str, str]:
    package, _, stem = module.partition(".")
    return package, f"{stem or '__init__'}.py"
