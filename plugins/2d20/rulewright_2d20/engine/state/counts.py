"""An immutable table of numbers that is quick to hash, since states are made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rulewright.runtime import FrozenMap
from rulewright.runtime.errors import DroppedFactError

K = TypeVar("K")


class Counts(FrozenMap[K, int]):
    __slots__ = ("_hash", "_pairs")

    def __init__(self, items: dict[K, int] | Iterable[tuple[K, int]] = ()) -> None:
        self._items = dict(items)
        self._pairs = frozenset(self._items.items())
        self._hash = hash(self._pairs)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._pairs == other._pairs if isinstance(other, Counts) else super().__eq__(other)

    def of(self, key: K) -> int:
        return self._items.get(key, 0)

    def setting(self, key: K, number: int) -> Counts[K]:
        return Counts({**self._items, key: number})

    def plus(self, key: K, amount: int) -> Counts[K]:
        """A count that comes to 0 is left out, so that equal states are equal."""
        if not amount:
            return self
        total = self.of(key) + amount
        return self.setting(key, total) if total else self.keeping(lambda other: other != key)

    def keeping(self, wanted: Callable[[K], bool]) -> Counts[K]:
        return Counts((key, number) for key, number in self.items() if wanted(key))


class PartialCounts(FrozenMap[K, int]):
    """A fact from which some rows were dropped. Looking one up, or listing the rows, raises."""

    __slots__ = ("_dropped",)

    def __init__(self, counts: Counts[K], dropped: frozenset[K]) -> None:
        super().__init__(counts.items())
        self._dropped = dropped

    def __getitem__(self, key: K) -> int:
        if key in self._dropped:
            raise DroppedFactError(f"a rule reads the row `{key}`, which the engine has dropped")
        return super().__getitem__(key)

    def __iter__(self) -> Iterator[K]:
        raise DroppedFactError("a rule reads a whole table, of which the engine has dropped rows")
