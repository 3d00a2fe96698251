"""The operations of the effect language that compile to a call."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from . import limits
from .dice import Dice
from .entries import Entry, same_entry
from .errors import InputError, RuleError, TooLargeError
from .values import Span

__all__ = [
    "Steps",
    "bounded",
    "call",
    "entry_row",
    "extreme",
    "first",
    "flatten",
    "given",
    "has",
    "maybe",
    "otherwise",
    "pool_size",
    "rating",
    "single",
    "times",
    "within",
]

T = TypeVar("T")
U = TypeVar("U")


def has(entries: Iterable[Any], wanted: Any) -> bool:
    """Whether the entry is among them. On either side, one without a rating matches any rating."""
    if not hasattr(wanted, "args"):  # A field may also hold a number, or nothing.
        return wanted in entries
    return any(
        getattr(entry, "id", None) == wanted.id
        and same_entry(entry, wanted)
        and (wanted.args in ((), entry.args) or not entry.args)
        for entry in entries
    )


def entry_row(table: Mapping[Any, T], entry: Entry) -> T | None:
    """The row for an entry at its own rating, or else the row that names it without a rating."""
    if not entry.args or entry in table:
        return table.get(entry)
    return first(row for key, row in table.items() if same_entry(key, entry) and not key.args)


def rating(entries: Iterable[Entry], wanted: Entry) -> int:
    """The sum of the entry's ratings among them: 0 if it is absent."""
    ratings = (entry.args[0] for entry in entries if same_entry(entry, wanted) and entry.args)
    return sum(each for each in ratings if type(each) is int)


def otherwise(value: T | None, fallback: U) -> T | U:
    return fallback if value is None else value


def given(value: T | None) -> T:
    """An optional field that the effect's own entry is known to set."""
    if value is None:
        raise RuleError("an effect reads a field that has no value")
    return value


def maybe(value: T | None, read: Callable[[T], U | None]) -> U | None:
    return None if value is None else read(value)


def pool_size(dice: Dice) -> int:
    if dice.flat or not dice.die.pack:
        raise RuleError(f"{dice} cannot be added to a number of the game's special dice")
    return dice.count


def single(number: int) -> Span:
    return Span(number, number)


def within(number: int, span: Span, name: str) -> int:
    if number not in span:
        raise InputError(f"`{name}` must be in {span}, and comes to {number}")
    return number


def times(count: int) -> range:
    if count > limits.REPETITIONS:
        raise TooLargeError(f"an effect repeats {count} times; the limit is {limits.REPETITIONS}")
    return range(count)


def extreme(pick: Callable[[list[T]], T], values: Iterable[T]) -> T:
    items = list(values)
    if not items:
        raise RuleError(f"`{pick.__name__}` was given an empty list")
    return pick(items)


def first(items: Iterable[T]) -> T | None:
    return next(iter(items), None)


def flatten(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return bounded(tuple(item for items in lists for item in items))


def bounded(value: T) -> T:
    """Guards a `let` that is built from another, since a chain of them could double each time."""
    if isinstance(value, tuple | str):
        if _size(value) > limits.LIST_ITEMS:
            raise TooLargeError(f"a list or text grows past {limits.LIST_ITEMS:,} items")
    elif any(abs(number) >= 10**limits.INTEGER_DIGITS for number in _numbers(value)):
        raise TooLargeError(f"a number grows past {limits.INTEGER_DIGITS} digits")
    return value


def _size(value: object) -> int:
    if isinstance(value, tuple):
        return 1 + sum(map(_size, value))
    return len(value) if isinstance(value, str) else 1


def _numbers(value: object) -> tuple[int, ...]:
    if isinstance(value, Dice):
        return value.flat, value.count
    return value.as_integer_ratio() if isinstance(value, int | Fraction | Decimal) else ()


class Steps:
    """Counts the turns of all loops in one run of an effect or formula, so nesting is bounded."""

    def __init__(self) -> None:
        self._left = limits.LOOP_STEPS

    def __call__(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self._left -= 1
            if self._left < 0:
                raise TooLargeError(f"nested loops take more than {limits.LOOP_STEPS:,} steps")
            yield item


def call(function: Callable[..., T], *arguments: Any, gives: type | None = None) -> T:
    """Call a plugin's function, naming it if it fails or returns another type than it declares."""
    name = f"the plugin function `{function.__module__}.{function.__name__}`"
    try:
        result = function(*arguments)
    except RuleError:
        raise
    except Exception as error:
        raise RuleError(f"{name} failed: {error!r}") from error
    if gives is not None and type(result) is not gives:
        raise RuleError(f"{name} returned {result!r}, which is not of type `{gives.__name__}`")
    return result
