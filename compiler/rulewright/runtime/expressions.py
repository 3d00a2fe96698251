"""The operations of the effect language that compile to a call."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from . import limits
from .entries import Entry, same_entry
from .errors import RuleError, TooLargeError

T = TypeVar("T")
U = TypeVar("U")


def has(entries: Iterable[Entry], wanted: Entry) -> bool:
    """Whether the entry is among them, at any rating."""
    return any(same_entry(entry, wanted) for entry in entries)


def rating(entries: Iterable[Entry], wanted: Entry) -> int:
    """The sum of the entry's ratings among them: 0 if it is absent."""
    return sum(entry.args[0] for entry in entries if same_entry(entry, wanted) and entry.args)


def otherwise(value: T | None, fallback: T) -> T:
    return fallback if value is None else value


def maybe(value: T | None, read: Callable[[T], U | None]) -> U | None:
    return None if value is None else read(value)


def times(count: int) -> range:
    if count > limits.REPETITIONS:
        raise TooLargeError(f"an effect repeats {count} times; the limit is {limits.REPETITIONS}")
    return range(count)


def extreme(pick: Callable[[list[T]], T], values: Iterable[T]) -> T:
    items = list(values)
    if not items:
        raise RuleError(f"`{pick.__name__}` was given an empty list")
    return pick(items)


def product(left: int, right: int) -> int:
    """Multiplication that cannot grow without bound."""
    result = left * right
    if abs(result) >= 10**limits.INTEGER_DIGITS:
        raise TooLargeError(f"a product has more than {limits.INTEGER_DIGITS} digits")
    return result


def joined(left: tuple[T, ...], right: tuple[T, ...]) -> tuple[T, ...]:
    if len(left) + len(right) > limits.LIST_ITEMS:
        raise TooLargeError(f"a list has more than {limits.LIST_ITEMS:,} items")
    return left + right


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


def call(function: Callable[..., T], *arguments: Any) -> T:
    """Call a plugin's function, naming it if it fails."""
    try:
        return function(*arguments)
    except RuleError:
        raise
    except Exception as error:
        name = f"{function.__module__}.{function.__name__}"
        raise RuleError(f"the plugin function `{name}` failed: {error!r}") from error
