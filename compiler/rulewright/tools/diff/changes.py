"""The differences between two rulesets."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import DiceValue, Key, Prose, Ref, Value
from ...runtime.spelling import alphabetical
from ...runtime.values import FrozenMap
from ...targets.export.selection import parameter_list
from .definitions import DefinitionChange, definition_changes
from .matching import match_entries


class ValueChange(NamedTuple):
    part: Literal["name", "parameters", "field", "effect"]
    path: tuple[str, ...]
    """A field and the keys within it, or an effect's label."""
    before: Value | None
    after: Value | None


class EntryChange(NamedTuple):
    old: Entry | None
    new: Entry | None
    changes: tuple[ValueChange, ...] = ()

    @property
    def entry(self) -> Entry:
        entry = self.new or self.old
        assert entry is not None
        return entry

    @property
    def verb(self) -> Literal["added", "removed", "renamed", "changed"]:
        if self.old is None or self.new is None:
            return "added" if self.old is None else "removed"
        return "changed" if self.old.id == self.new.id else "renamed"


class Difference(NamedTuple):
    old: Ruleset
    new: Ruleset
    pairs: Mapping[Key, Key]
    entries: tuple[EntryChange, ...] = ()
    """By kind, and then by name."""
    unchanged: int = 0
    definitions: tuple[DefinitionChange, ...] = ()

    def comparable(self, value: object, *, is_old: bool) -> Hashable:
        """The value to compare: an entry is the same under a new id or in another pack."""
        match value:
            case Ref(key, args):
                return self.pairs.get(key, key) if is_old else key, self.comparable(
                    args, is_old=is_old
                )
            case DiceValue(flat, count, die):
                return flat, count, (self.pairs.get(die, die) if is_old else die).id
            case Prose(written):
                return written
            case bool():
                return str(value), bool
            case tuple():
                return tuple(self.comparable(item, is_old=is_old) for item in value)
            case FrozenMap():
                return frozenset(self.comparable(row, is_old=is_old) for row in value.items())
        return value


def compare(old: Ruleset, new: Ruleset, kind: str | None = None) -> Difference:
    difference = Difference(old, new, match_entries(old, new))
    matched = set(difference.pairs.values())
    found = [EntryChange(None, entry) for entry in new.entries.values() if entry.key not in matched]
    for key, before in old.entries.items():
        after = new[difference.pairs[key]] if key in difference.pairs else None
        changes = tuple(_changes(before, after, difference)) if after else ()
        found.append(EntryChange(before, after, changes))
    found = [each for each in found if kind in (None, each.entry.kind)]
    changed = [each for each in found if each.changes or each.verb != "changed"]
    changed.sort(key=lambda each: (each.entry.kind, alphabetical(each.entry.name), each.entry.key))
    return difference._replace(
        entries=tuple(changed),
        unchanged=len(found) - len(changed),
        definitions=() if kind else tuple(definition_changes(old, new)),
    )


def _changes(old: Entry, new: Entry, difference: Difference) -> Iterator[ValueChange]:
    if old.name != new.name:
        yield ValueChange("name", (), old.name, new.name)
    if parameter_list(old) != parameter_list(new):
        yield ValueChange(
            "parameters", (), parameter_list(old) or None, parameter_list(new) or None
        )
    for name in {**difference.new.kinds[new.kind].all_fields, **old.fields}:
        # A rename is reported itself, so the `formerly` that comes with it is not.
        if name != "formerly" or old.id == new.id:
            yield from _within((name,), old.fields.get(name), new.fields.get(name), difference)
    before, after = _effects(old), _effects(new)
    for label in {**before, **after}:
        if before.get(label, "").split() != after.get(label, "").split():
            yield ValueChange("effect", (label,), before.get(label), after.get(label))


def _within(
    path: tuple[str, ...], before: Value | None, after: Value | None, difference: Difference
) -> Iterator[ValueChange]:
    if (old_rows := _by_first_member(before)) and (new_rows := _by_first_member(after)):
        changes = list(_within(path, old_rows, new_rows, difference))
        if changes:
            yield from changes
            return
    if isinstance(before, FrozenMap) and isinstance(after, FrozenMap):
        olds: dict[Hashable, Any] = {difference.comparable(key, is_old=True): key for key in before}
        news: dict[Hashable, Any] = {difference.comparable(key, is_old=False): key for key in after}
        for row in {**olds, **news}:
            label = (
                difference.new.spell(news[row]) if row in news else difference.old.spell(olds[row])
            )
            pair = before.get(olds.get(row)), after.get(news.get(row))
            yield from _within((*path, label), *pair, difference)
        return
    was, now = (
        difference.comparable(before, is_old=True),
        difference.comparable(after, is_old=False),
    )
    if was != now and {was, now} - {None, (), frozenset()}:
        yield ValueChange("field", path, before, after)


def _by_first_member(value: Value | None) -> FrozenMap[Any, Value] | None:
    """A list of records as a table, if a first member such as a name tells them apart."""
    items = value if isinstance(value, tuple) else ()
    rows: dict[Any, Value] = {
        next(iter(i.values())): i for i in items if isinstance(i, FrozenMap) and i
    }
    return FrozenMap(rows) if len(rows) == len(items) else None


def _effects(entry: Entry) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for effect in entry.effects:
        texts.setdefault(effect.label, []).append(effect.text)
    return {label: "\n".join(sorted(each)) for label, each in texts.items()}
