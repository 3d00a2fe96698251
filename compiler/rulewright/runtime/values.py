"""Spans, durations and immutable tables."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from .errors import RuleError

K = TypeVar("K")
V_co = TypeVar("V_co", covariant=True)

_HASH_IF_EMPTY = hash(frozenset())


@dataclass(frozen=True, slots=True)
class Span:
    """Whole numbers from `min` to `max`, both included; `None` leaves an end open."""

    min: int | None
    max: int | None

    def __contains__(self, number: int) -> bool:
        return (self.min is None or self.min <= number) and (self.max is None or number <= self.max)

    def __str__(self) -> str:
        if self.min is not None and self.min == self.max:
            return str(self.min)
        return f"{'' if self.min is None else self.min}..{'' if self.max is None else self.max}"


@dataclass(frozen=True, slots=True)
class Duration:
    """How long something lasts: `2 rounds`."""

    count: int
    unit: str

    def __str__(self) -> str:
        return f"{self.count} {self.unit}{'' if self.count == 1 else 's'}"


class FrozenMap(Mapping[K, V_co]):
    """An immutable, hashable mapping that keeps the order in which it was written."""

    __slots__ = ("_items",)

    @overload
    def __init__(self, items: dict[K, V_co], /) -> None: ...
    @overload
    def __init__(self, items: Iterable[tuple[K, V_co]] = (), /) -> None: ...
    def __init__(self, items: Any = (), /) -> None:
        self._items: dict[K, V_co] = dict(items)

    def __getitem__(self, key: K) -> V_co:
        return self._items[key]

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items())) if self._items else _HASH_IF_EMPTY

    def __eq__(self, other: object) -> bool:
        return (
            self._items == other._items if isinstance(other, FrozenMap) else super().__eq__(other)
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._items!r})"

    def items(self) -> ItemsView[K, V_co]:
        return self._items.items()


class Bands(FrozenMap[Span, V_co]):
    """A table whose rows are spans, such as a roll table."""

    __slots__ = ()

    def at(self, number: int) -> V_co:
        """The one row that covers the number."""
        rows = [span for span in self if number in span]
        if len(rows) != 1:
            raise RuleError(
                f"{len(rows) or 'no'} rows of the table cover {number}",
                f"its rows are {', '.join(map(str, self))}",
            )
        return self[rows[0]]
