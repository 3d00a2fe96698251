"""A difference in words, for the text and Markdown forms alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from itertools import groupby
from typing import NamedTuple

from ..balance.axes import shown
from ..balance.sweeps import spell_inputs
from ..model.ruleset import Ruleset
from ..model.values import Prose, Ref, Value
from .changes import Change, Difference, EntryChange
from .odds import Shifts

_WORDING = frozenset({"text", "source", "ruling", "at_table"})
_CONTEXT_WORDS = 4
_MOST_COMPARED = 2000


class Said(NamedTuple):
    label: str
    text: str
    is_code: bool = False


class Section(NamedTuple):
    """One kind's changes."""

    title: str
    changed: list[tuple[str, list[Said]]]
    listed: dict[str, list[str]]
    """The names of those that are only reworded, added or removed."""


def heading(difference: Difference) -> str:
    old, new = difference.old.pack, difference.new.pack
    return f"{old.name} {old.version} → {new.name} {new.version}"


def summary(difference: Difference) -> str:
    counts = Counter(each.verb for each in difference.entries)
    parts = [f"{counts[v]:,} {v}" for v in ("changed", "renamed", "added", "removed") if counts[v]]
    if not parts:
        return "No entry differs."
    return f"Entries: {', '.join(parts)}; {difference.unchanged:,} the same."


def sections(difference: Difference) -> Iterator[Section]:
    kinds = {**difference.old.kinds, **difference.new.kinds}
    for kind, group in groupby(difference.entries, lambda each: each.entry.kind):
        changed = []
        listed: dict[str, list[str]] = {"Reworded": [], "Added": [], "Removed": []}
        for each in group:
            if each.verb in ("added", "removed"):
                listed[each.verb.title()].append(each.entry.name)
            elif said := list(_said_of(each, difference)):
                changed.append((each.entry.name, said))
            else:
                listed["Reworded"].append(each.entry.name)
        yield Section(kinds[kind].plural_title, changed, {k: v for k, v in listed.items() if v})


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


def _said_of(entry: EntryChange, difference: Difference) -> Iterator[Said]:
    """Between two packs' own accounts of a rule, the wording always differs, and is left out."""
    assert entry.old is not None and entry.new is not None
    if entry.verb == "renamed":
        yield Said("renamed", f"{entry.old.id} → {entry.new.id}")
    packs = (
        {pack.name for pack in difference.old.packs},
        {pack.name for pack in difference.new.packs},
    )
    is_retold = entry.old.pack not in packs[1] and entry.new.pack not in packs[0]
    for change in entry.changes:
        if change.part == "effect":
            old, new = (str(side or "").splitlines() for side in (change.before, change.after))
            patch = list(unified_diff(old, new, lineterm="", n=1000))[3:]
            yield Said(
                f"effect {change.path[0]}", "\n".join(f"{x[0]} {x[1:]}" for x in patch), True
            )
        elif not (is_retold and change.path and change.path[0] in _WORDING):
            yield Said(".".join(change.path) or change.part, _described(change, difference))


def _described(change: Change, difference: Difference) -> str:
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
        now = difference.essence(item, is_old=False)
        same = next((old for old in gone if difference.essence(old, is_old=True) == now), None)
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
