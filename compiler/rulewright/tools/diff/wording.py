"""A difference in words, for the text and Markdown forms alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from itertools import groupby
from typing import NamedTuple

from ...model.ruleset import Ruleset
from ...model.values import Prose, Ref, Value
from ..balance.axes import shown
from ..balance.sweeps import spell_inputs
from .changes import Difference, EntryChange, ValueChange
from .odds import Shifts

MARKS = {"Recalculated": "~", "Reworded": "~", "Added": "+", "Removed": "-"}
"""The lists in which entries are only named, each with its sign."""

_ANNOTATIONS = frozenset({"source", "tags", "aliases", "printed"})
_MOST_REWORDED = 20
_CONTEXT_WORDS = 4
_MOST_COMPARED = 2000


class Description(NamedTuple):
    label: str
    text: str
    is_code: bool = False


class KindChanges(NamedTuple):
    """One kind's changes."""

    title: str
    changed: list[tuple[str, list[Description]]]
    listed: dict[str, list[str]]
    """Names, under the keys of `MARKS`."""


def heading(difference: Difference) -> str:
    old, new = difference.old.pack, difference.new.pack
    return f"{old.name} {old.version} → {new.name} {new.version}"


def summary(difference: Difference) -> str:
    counts = Counter(each.verb for each in difference.entries)
    parts = [f"{counts[v]:,} {v}" for v in ("changed", "renamed", "added", "removed") if counts[v]]
    described = f"Entries: {', '.join(parts)}; {difference.unchanged:,} the same."
    verbs = Counter(each.verb for each in difference.definitions)
    defined = ", ".join(f"{count} {verb}" for verb, count in sorted(verbs.items()))
    return (described if parts else "No entry differs.") + (
        defined and f" Events and procedures: {defined}."
    )


def sections(difference: Difference) -> Iterator[KindChanges]:
    """The changes, kind by kind.

    If many entries are reworded, as between editions, wording is left out so that rules stand out.
    """
    kinds = {**difference.old.kinds, **difference.new.kinds}
    reworded = sum(any(map(_is_wording, each.changes)) for each in difference.entries)
    is_brief = reworded > _MOST_REWORDED and len({e.entry.kind for e in difference.entries}) > 1
    for kind, group in groupby(difference.entries, lambda each: each.entry.kind):
        changed = []
        listed: dict[str, list[str]] = {verb: [] for verb in MARKS}
        for each in group:
            changes = [c for c in each.changes if not (is_brief and _is_wording(c))]
            if each.verb in ("added", "removed"):
                listed[each.verb.title()].append(each.entry.name)
            elif each.verb == "changed" and all(_is_derived(c, each) for c in changes):
                listed["Recalculated" if changes else "Reworded"].append(each.entry.name)
            else:
                changed.append((each.entry.name, list(_descriptions_of(each, changes, difference))))
        yield KindChanges(kinds[kind].plural_title, changed, {k: v for k, v in listed.items() if v})
    yield from _definition_sections(difference)


def _definition_sections(difference: Difference) -> Iterator[KindChanges]:
    for sort, group in groupby(difference.definitions, lambda each: each.sort):
        changed = []
        listed: dict[str, list[str]] = {}
        for _, verb, definition, parts in group:
            if parts:
                changed.append((definition.name, [_description_of_part(*part) for part in parts]))
            else:
                listed.setdefault(verb.title(), []).append(definition.name)
        yield KindChanges(f"{sort.title()}s", changed, listed)


def _description_of_part(part: str, before: str | None, after: str | None) -> Description:
    if part == "play":
        return Description(part, _changed_lines(before or "", after or ""), True)
    if part == "text" and before and after:
        return Description(part, _reworded(before.split(), after.split()))
    return Description(part, f"{before or 'none'} → {after or 'none'}")


def _changed_lines(before: str, after: str) -> str:
    patch = list(unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=1000))[3:]
    return "\n".join(f"{line[0]} {line[1:]}" for line in patch)


def odds_heading(shifts: Shifts) -> tuple[str, str]:
    standard = shifts.standard
    question = f"{standard.procedure.name} {spell_inputs(standard.given)}".strip()
    detail = f"{question}, averaged over {', '.join(standard.situations)}"
    return (
        f"{standard.entry.name}: {standard.measure.title}",
        f"{detail}; {shifts.unchanged:,} the same.",
    )


def odds_rows(shifts: Shifts) -> list[tuple[str, ...]]:
    """A row of headings, and one for each entry whose odds differ."""
    spell = shifts.standard.measure.spell
    rows: list[tuple[str, ...]] = [(shifts.standard.compares, "before", "after", "change")]
    for shift in shifts.shifts:
        means = (spell(side.mean) if side else "–" for side in (shift.before, shift.after))
        change = "" if shift.change is None else spell(shift.change, signed=True)
        rows.append((shown(shift.candidate), *means, change))
    return rows if shifts.shifts else []


def _is_wording(change: ValueChange) -> bool:
    is_prose = isinstance(change.before, Prose) or isinstance(change.after, Prose)
    return change.part == "field" and (is_prose or change.path[0] in _ANNOTATIONS)


def _is_derived(change: ValueChange, entry: EntryChange) -> bool:
    """Whether one formula gave both values, so that the real change is in another entry."""
    if change.part != "field" or entry.old is None or entry.new is None:
        return False
    old, new = ([o.place.text for o in e.history(change.path[0])] for e in (entry.old, entry.new))
    return old == new and any(text.startswith("=") for text in new)


def _descriptions_of(
    entry: EntryChange, changes: Sequence[ValueChange], difference: Difference
) -> Iterator[Description]:
    if entry.old is not None and entry.verb == "renamed":
        yield Description("renamed", f"{entry.old.id} → {entry.entry.id}")
    for change in changes:
        if change.part == "effect":
            lines = _changed_lines(str(change.before or ""), str(change.after or ""))
            yield Description(f"effect {change.path[0]}", lines, True)
        else:
            yield Description(".".join(change.path) or change.part, _described(change, difference))


def _described(change: ValueChange, difference: Difference) -> str:
    before, after = change.before, change.after
    if isinstance(before, Prose) and isinstance(after, Prose):
        return _reworded(before.written.split(), after.written.split())
    olds, news = before or (), after or ()
    if isinstance(olds, tuple) and isinstance(news, tuple):
        are_names = all(isinstance(item, Ref | str) for item in olds + news)
        if are_names and (items := list(_item_changes(olds, news, difference))):
            return ", ".join(items)
    return f"{_spelt(before, difference.old)} → {_spelt(after, difference.new)}"


def _item_changes(
    olds: Sequence[Value], news: Sequence[Value], difference: Difference
) -> Iterator[str]:
    gone, come = list(olds), []
    for item in news:
        now = difference.comparable(item, is_old=False)
        same = next((old for old in gone if difference.comparable(old, is_old=True) == now), None)
        if same is None:
            come.append(item)
        else:
            gone.remove(same)
    for item in come:
        key = item.key if isinstance(item, Ref) else None
        rerated = [
            old
            for old in gone
            if isinstance(old, Ref) and key and difference.pairs.get(old.key) == key
        ]
        if rerated:
            gone.remove(rerated[0])
        was = f"{difference.old.spell(rerated[0])} → " if rerated else "+ "
        yield was + difference.new.spell(item)
    yield from (f"− {difference.old.spell(item)}" for item in gone)


def _reworded(old: Sequence[str], new: Sequence[str]) -> str:
    """The words that changed, as `[-old-]{+new+}`, with a few on each side."""
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) > _MOST_COMPARED)
    if old == new:
        return "only its spacing"
    if matcher.ratio() < 0.5:
        return f"[-{' '.join(old)}-] {{+{' '.join(new)}+}}"
    parts = []
    for verb, start, end, new_start, new_end in matcher.get_opcodes():
        was, now = " ".join(old[start:end]), " ".join(new[new_start:new_end])
        lead = old[start:end][:_CONTEXT_WORDS] if start else []
        tail = old[start:end][-_CONTEXT_WORDS:] if end < len(old) else []
        if verb != "equal":
            parts.append((was and f"[-{was}-]") + (now and f"{{+{now}+}}"))
        else:
            parts.append(" ".join([*lead, "…", *tail]) if end - start > 2 * _CONTEXT_WORDS else was)
    return " ".join(parts)


def _spelt(value: Value | None, ruleset: Ruleset) -> str:
    return "none" if value is None else " ".join(ruleset.spell(value).split()) or "none"
