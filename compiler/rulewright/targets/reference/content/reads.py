"""Recording what a page reads while it is rendered, so that it is rebuilt when that changes."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias, TypeVar

from ....model.entries import Entry
from ....model.ruleset import Ruleset
from ....model.values import Key

T = TypeVar("T")
Read: TypeAlias = tuple[Literal["entry", "users", "kind"], Key]
"""An entry, the list of entries that use one, or all entries of the key's kind."""


class Reads:
    def __init__(self) -> None:
        self._current: set[Read] = set()
        self._results: dict[Hashable, tuple[Any, set[Read]]] = {}

    def add(self, read: Read) -> None:
        self._current.add(read)

    def record(self, make: Callable[[], T]) -> tuple[T, set[Read]]:
        """The result, and what was read to make it."""
        outer, self._current = self._current, set()
        try:
            return make(), self._current
        finally:
            outer |= self._current
            self._current = outer

    def once(self, name: Hashable, make: Callable[[], T]) -> T:
        """Make a piece once for many pages. Each of those pages counts as reading its sources."""
        known = self._results.get(name)
        if known is None:
            known = self._results[name] = self.record(make)
        else:
            self._current |= known[1]
        result: T = known[0]
        return result


class _RecordedEntries(Mapping[Key, Entry]):
    def __init__(self, ruleset: Ruleset, reads: Reads) -> None:
        self.ruleset = ruleset
        self.reads = reads

    def __getitem__(self, key: Key) -> Entry:
        self.reads.add(("entry", key))
        return self.ruleset.entries[key]

    def __iter__(self) -> Iterator[Key]:
        for kind in self.ruleset.kinds:
            self.reads.add(("kind", Key("", kind, "")))
        return iter(self.ruleset.entries)

    def __len__(self) -> int:
        return sum(1 for _ in self)


@dataclass(frozen=True, eq=False)
class _RecordedRuleset(Ruleset):
    entries: _RecordedEntries

    def of_kind(self, kind: str) -> tuple[Entry, ...]:
        self.entries.reads.add(("kind", Key("", kind, "")))
        return self.entries.ruleset.of_kind(kind)


def recorded(ruleset: Ruleset, reads: Reads) -> Ruleset:
    """The same ruleset, which reports every entry that is asked for."""
    values = {field.name: getattr(ruleset, field.name) for field in fields(ruleset)}
    values["entries"] = _RecordedEntries(ruleset, reads)
    return _RecordedRuleset(**values)
