"""A YAML or JSON file as plain data that remembers where each part stood."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from ...source import Place, Source

DataPath: TypeAlias = tuple[str | int, ...]


class DataFile(NamedTuple):
    source: Source
    data: Any
    """Dicts with string keys, lists, strings, ints, `Decimal`s, bools and `None`."""
    values: Mapping[DataPath, tuple[int, int]]
    keys: Mapping[DataPath, tuple[int, int]]

    def place(self, path: DataPath = (), *, key: bool = False) -> Place:
        """Where the value (or its key) at this path stands, or the nearest thing above it."""
        for length in range(len(path), -1, -1):
            found = (self.keys.get(path[:length]) if key else None) or self.values.get(
                path[:length]
            )
            if found:
                return Place(self.source, *found)
        return Place(self.source)
