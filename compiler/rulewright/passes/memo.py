"""Results kept in memory between compilations, so that only edited parts are redone."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Results by name, each valid while it was made from the very same objects."""

    def __init__(self) -> None:
        self._previous: dict[Hashable, tuple[tuple[object, ...], Any]] = {}
        self._current: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def begin(self) -> None:
        """Start a compilation. What it does not ask for is forgotten at the next."""
        self._previous, self._current = self._current, {}

    def get(
        self, name: Hashable, inputs: tuple[object, ...], make: Callable[..., T], *args: Any
    ) -> T:
        known = self._current.get(name) or self._previous.get(name)
        if known is None or len(known[0]) != len(inputs) or not all(map(is_, known[0], inputs)):
            known = (inputs, make(*args))
        self._current[name] = known
        result: T = known[1]
        return result

    def replace(self, name: Hashable, result: object) -> None:
        self._current[name] = (self._current[name][0], result)
