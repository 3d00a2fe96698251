"""A difference as text, Markdown or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any

from ...model.values import Value, to_json
from ...targets.export.json_format import exact_json
from ...terminal_text import columns, one_line, printable
from ..balance.axes import as_json, shown
from ..balance.rankings import RankedCandidate
from .changes import Difference, EntryChange
from .odds import Shifts
from .wording import MARKS, Description, heading, odds_heading, odds_rows, sections, summary

FORMAT = 1

_WIDTH = 100
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#$]")


def as_text(difference: Difference, odds: Sequence[Shifts]) -> Iterator[str]:
    yield from (heading(difference), summary(difference))
    for section in sections(difference):
        yield from ("", one_line(section.title))
        for name, described in section.changed:
            yield f"  ~ {one_line(name)}"
            yield from _text_changes(described)
        for verb, names in section.listed.items():
            yield _wrapped(f"  {MARKS[verb]} {verb}: ", "; ".join(names), 6)
    for shifts in odds:
        title, detail = odds_heading(shifts)
        yield from ("", one_line(title), _wrapped("  ", detail, 2))
        yield from (f"  {line}" for line in columns(odds_rows(shifts), "<>>>"))


def as_markdown(difference: Difference, odds: Sequence[Shifts]) -> Iterator[str]:
    yield from (f"# {_escaped(heading(difference))}", "", summary(difference))
    for section in sections(difference):
        yield from ("", f"## {_escaped(section.title)}", "")
        for name, described in section.changed:
            yield f"- **{_escaped(name.strip())}**"
            yield from (line for each in described for line in _markdown_change(each))
        for verb, names in section.listed.items():
            yield f"- *{verb}:* {_escaped('; '.join(names))}"
    for shifts in odds:
        title, detail = odds_heading(shifts)
        yield from ("", f"## {_escaped(title)}", "", _escaped(detail))
        if rows := [f"| {' | '.join(map(_escaped, row))} |" for row in odds_rows(shifts)]:
            yield from ("", rows[0], "|---|--:|--:|--:|", *rows[1:])


def as_json_text(difference: Difference, odds: Sequence[Shifts]) -> Iterator[str]:
    old, new = difference.old.pack, difference.new.pack
    data = {
        "format": FORMAT,
        "old": {"name": old.name, "version": old.version},
        "new": {"name": new.name, "version": new.version},
        "entries": [_entry_json(each) for each in difference.entries],
        "unchanged": difference.unchanged,
        "odds": [_odds_json(each) for each in odds],
    }
    if difference.definitions:
        data["definitions"] = [
            {
                "change": verb,
                "sort": sort,
                "id": definition.id,
                "pack": definition.pack,
                "changes": [{"part": p, "before": was, "after": now} for p, was, now in parts],
            }
            for sort, verb, definition, parts in difference.definitions
        ]
    yield exact_json(data)


def _text_changes(described: Sequence[Description]) -> Iterator[str]:
    margin = max((len(each.label) for each in described if not each.is_code), default=0)
    for label, text, is_code in described:
        if is_code:
            yield f"      {one_line(label)}"
            yield from (f"        {line}" for line in printable(text).split("\n"))
        else:
            yield _wrapped(f"      {one_line(label):{margin}}  ", text, min(margin, 30) + 8)


def _wrapped(lead: str, text: str, margin: int) -> str:
    return fill(
        one_line(text), _WIDTH, initial_indent=lead, subsequent_indent=" " * margin,
        break_long_words=False, break_on_hyphens=False,
    )  # fmt: skip


def _markdown_change(described: Description) -> Iterator[str]:
    if not described.is_code:
        yield f"  - {_escaped(described.label)}: {_escaped(described.text)}"
        return
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", described.text)), default=0))
    yield f"  - {_escaped(described.label)}:"
    yield from (
        f"    {line}" for line in (f"{fence}diff", *printable(described.text).split("\n"), fence)
    )


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))


def _entry_json(each: EntryChange) -> dict[str, Any]:
    def value(side: Value | None) -> Any:
        return None if side is None else to_json(side)

    return {
        "change": each.verb,
        "kind": each.entry.kind,
        "id": each.entry.id,
        "pack": each.entry.pack,
        "name": each.entry.name,
        "old_id": each.old.id if each.old else None,
        "changes": [
            {"part": part, "path": list(path), "before": value(before), "after": value(after)}
            for part, path, before, after in each.changes
        ],
    }


def _odds_json(shifts: Shifts) -> dict[str, Any]:
    def side(row: RankedCandidate | None) -> dict[str, Any] | None:
        if row is None:
            return None
        values = zip(shifts.standard.situations, map(str, row.values), strict=True)
        return {"mean": str(row.mean), "values": dict(values)}

    return {
        "ranking": shifts.standard.entry.id,
        "measure": shifts.standard.measure.name,
        "entries": [
            {
                "id": as_json(candidate),
                "name": shown(candidate),
                "before": side(before),
                "after": side(after),
            }
            for candidate, before, after in shifts.shifts
        ],
        "unchanged": shifts.unchanged,
    }
