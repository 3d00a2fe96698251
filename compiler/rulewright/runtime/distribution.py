"""The exact chances of one output."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from . import types
from .entries import spell

T = TypeVar("T")


class Distribution(Mapping[T, Fraction]):
    """Each possible value, in order, with its chance. An impossible value's chance is 0.

    Entries are ordered by their field `order`, if they have one.
    """

    __slots__ = ("_total", "_type", "_weights")

    def __init__(self, weights: Mapping[T, int], total: int, type: types.Type = types.ANY) -> None:
        self._weights = weights
        self._total = total
        self._type = types.present(type)

    def __getitem__(self, value: T) -> Fraction:
        return Fraction(self._weights.get(value, 0), self._total)

    def __contains__(self, value: object) -> bool:
        return value in self._weights

    def __iter__(self) -> Iterator[T]:
        return iter(sorted(self._weights, key=self._order))

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"{{{', '.join(f'{value!r}: {chance}' for value, chance in self.items())}}}"

    def mean(self) -> Fraction:
        """The expected value of a numeric output; for true or false, the chance of true."""
        weights: Mapping[Any, int] = self._weights
        weighted = sum(value * n for value, n in weights.items())
        if isinstance(weighted, Decimal):
            # Decimal arithmetic rounds to 28 digits, and weights can be far longer.
            weighted = sum(Fraction(value) * n for value, n in weights.items())
        return Fraction(weighted) / self._total

    def at_least(self, number: int) -> Fraction:
        weights: Mapping[Any, int] = self._weights
        return Fraction(sum(n for value, n in weights.items() if value >= number), self._total)

    def _order(self, value: Any) -> tuple[int, Any]:
        if isinstance(value, int | Decimal):
            return 1, value
        if isinstance(self._type, types.Choice) and value in self._type.options:
            return 1, self._type.options.index(value)
        if type(order := getattr(value, "order", None)) is int:
            return 1, order
        return (0, 0) if value is None else (2, spell(value))
