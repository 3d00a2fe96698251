"""Saving the compiler's memos to disk, so that the next command redoes only what was edited."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from . import pickling
from .dependencies import Dependency
from .store import Cache


class Snapshot(NamedTuple):
    """The place in the cache for one pack's memos.

    The memos check each of their results against the pack's files as they are now. An old snapshot
    therefore only costs time, and it need not be saved again after every edit.
    """

    cache: Cache
    name: Sequence[str]
    dependencies: Sequence[Dependency]
    """The plugins' files, since the memos assume that plugins do not change."""
    outside: Sequence[object]
    """The plugins' objects. The memos may refer to them, but they are not saved."""

    def load(self) -> Any:
        content = self.cache.load(self.name, self.dependencies)
        return content and pickling.loads(content, self.outside)

    def save(self, memos: object) -> None:
        with suppress(pickle.PicklingError, AttributeError, TypeError, RecursionError):
            self.cache.save(self.name, pickling.dumps(memos, self.outside), self.dependencies)
