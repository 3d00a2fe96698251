"""What the modules of a generated package use to load their names lazily."""

import sys
import warnings
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

from .errors import RenamedWarning


def lazy_names(
    module: str, *, former: Mapping[str, str] | None = None, shards: Sequence[str] = ()
) -> Callable[[str], Any]:
    """A module's `__getattr__`, for former ids and for a kind too large for one file.

    `shards` holds the first constant of each of the files `_MODULE_1`, `_MODULE_2`, ….
    """
    package, _, stem = module.rpartition(".")

    def shard(number: int) -> Any:
        return import_module(f"{package}._{stem}_{number}")

    def find(name: str) -> Any:
        if former and name in former:
            warnings.warn(f"{name} is now {former[name]}", RenamedWarning, stacklevel=2)
            return getattr(sys.modules[module], former[name])
        found = None
        if shards and name == "ALL":
            every = (entry for n in range(len(shards)) for entry in shard(n + 1)._ENTRIES)
            found = tuple(sorted(every, key=lambda entry: (entry.id, entry.pack)))
        elif shards and name[:1].isupper():
            found = getattr(shard(max(bisect_right(shards, name), 1)), name, None)
        if found is None:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        setattr(sys.modules[module], name, found)
        return found

    return find


def lazy_modules(package: str, names: Sequence[str]) -> Callable[[str], Any]:
    """A package's `__getattr__`, which imports each of its modules when first named."""

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return find
