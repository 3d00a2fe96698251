"""Results kept between compilations, so that only edited parts are redone.

Everything that the compiler keeps in memory from one compilation to the next is in a `Memo`.
`project/cache/snapshots.py` also saves memos to disk, so a result must be picklable and must not
hold the `id` of an object.
"""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Results by name. Each is reused while it was made from the very same objects."""

    def __init__(self, *, enabled: bool = True) -> None:
        """A memo that is not `enabled` keeps nothing, which saves memory in a single run."""
        self.enabled = enabled
        self.skipped: str | None = None
        """The owner whose results are not kept: a pack that is too large to save."""
        self.misses = 0
        """How many results were made, and not reused, since `begin`."""
        self._previous: dict[Hashable, tuple[tuple[object, ...], Any]] = {}
        self._current: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def __len__(self) -> int:
        return len(self._current)

    def begin(self) -> None:
        """Start a compilation. Results that it does not ask for are forgotten at the next."""
        self._previous, self._current, self.misses = self._current, {}, 0

    def get(
        self,
        name: Hashable,
        inputs: tuple[object, ...],
        make: Callable[..., T],
        *args: Any,
        still_valid: Callable[[T], bool] | None = None,
        owner: str = "",
    ) -> T:
        """The result that was kept under this name, or else `make(*args)`.

        `inputs` must hold everything that the result depends on. If some of that is known only
        once the result is made, record it in the result and check it in `still_valid`.
        `owner` is the pack that the result belongs to, if it belongs to one.
        """
        if not self.enabled or owner == self.skipped:
            return make(*args)
        known = self._current.get(name) or self._previous.get(name)
        if (
            known is None
            or len(known[0]) != len(inputs)
            or not all(map(is_, known[0], inputs))
            or (still_valid and not still_valid(known[1]))
        ):
            self.misses += 1
            known = (inputs, make(*args))
        self._current[name] = known
        result: T = known[1]
        return result

    def last(self, name: Hashable) -> Any:
        """The result that is kept under a name, even if it is out of date, or `None`."""
        known = self._current.get(name) or self._previous.get(name)
        return known and known[1]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_previous": {}, "skipped": None}
