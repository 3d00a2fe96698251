"""The entry points through which installed distributions offer plugins."""

from functools import reduce
from importlib import import_module
from typing import NamedTuple

from ..cache.store import Cache

GROUP = "rulewright"


class EntryPoint(NamedTuple):
    name: str
    module: str
    attribute: str
    distribution: str
    version: str

    def load(self) -> object:
        return reduce(getattr, filter(None, self.attribute.split(".")), import_module(self.module))


def installed_entry_points(cache: Cache) -> list[EntryPoint]:
    """In alphabetical order. They are cached because `importlib.metadata` is slow to import."""
    rows = cache.load(["entry points"])
    if rows is None:
        from importlib.metadata import entry_points

        rows = []
        for point in entry_points(group=GROUP):
            metadata = point.dist and point.dist.metadata  # Each use of it parses a file.
            origin = (metadata["Name"], metadata["Version"]) if metadata else ("", "")
            rows.append((point.name, point.module, point.attr or "", *origin))
        rows.sort()
        cache.save(["entry points"], rows)
    return [EntryPoint(*row) for row in rows]
