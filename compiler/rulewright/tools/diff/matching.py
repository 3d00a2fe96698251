"""Which entry of one ruleset is which of another."""

from collections.abc import Callable, Iterable

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime.spelling import fold

_Marks = Callable[[Entry], Iterable[object]]


def match_entries(old: Ruleset, new: Ruleset) -> dict[Key, Key]:
    """From old keys to new, by the surest evidence that pairs them one to one."""

    def former(entry: Entry) -> Iterable[object]:
        return entry.words("formerly")

    def id(entry: Entry) -> Iterable[object]:
        return [entry.id]

    def key(entry: Entry) -> Iterable[object]:
        return [entry.key]

    def name(entry: Entry) -> Iterable[object]:
        return [fold(entry.name)]

    def aliases(entry: Entry) -> Iterable[object]:
        return map(fold, entry.aliases)

    pairs: dict[Key, Key] = {}
    for old_marks, new_marks in (
        (key, key), (id, id), (id, former), (former, id),
        (name, name), (name, aliases), (aliases, name),
    ):  # fmt: skip
        taken = set(pairs.values())
        olds = _by_mark((e for e in old.entries.values() if e.key not in pairs), old_marks)
        news = _by_mark((e for e in new.entries.values() if e.key not in taken), new_marks)
        for mark, (before, *others) in olds.items():
            after = news.get(mark, [])
            if len(after) == 1 and not others and before not in pairs and after[0] not in taken:
                pairs[before] = after[0]
                taken.add(after[0])
    return pairs


def _by_mark(entries: Iterable[Entry], marks: _Marks) -> dict[tuple[str, object], list[Key]]:
    found: dict[tuple[str, object], list[Key]] = {}
    for entry in entries:
        for mark in dict.fromkeys(marks(entry)):
            found.setdefault((entry.kind, mark), []).append(entry.key)
    return found
