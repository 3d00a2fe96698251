"""`rulewright show`."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from ...runtime.errors import InputError
from ...runtime.spelling import did_you_mean, fold, listing, loose_spellings, loosely
from ...terminal_text import one_line, printable, width
from ..cached_answers import cached_answer
from ..terminal import note, paint

if TYPE_CHECKING:
    from ...project.loading import Project

EntryData: TypeAlias = dict[str, Any]

_VALUE_CELLS = 28
_RATED = re.compile(r"([^(]*[^(\s])(?: [0-9]+| ?\(.*\))")


@click.command("show")
@click.argument("pack")
@click.argument("name", nargs=-1, required=True, metavar="[KIND:]NAME")
def command(pack: str, name: tuple[str, ...]) -> None:
    """Show one entry, with who defined and who patched each of its values.

    NAME is an id, name or alias, in any letter case.

    \b
    Examples:
      rulewright show infinity-beta "Combi Rifle"
      rulewright show infinity-beta quality:vicious
    """
    entry = _find(cached_answer(pack, ["show"], _all_entries, brief=True), " ".join(name))
    cells = min(shutil.get_terminal_size((100, 24)).columns, 100)
    click.echo("\n".join(_lines(entry, cells)))


def _all_entries(project: Project) -> list[EntryData]:
    """All at once, so that the next entry asked for needs no compiler either."""
    from ..show_data import entry_data

    return entry_data(project)


def _find(entries: Sequence[EntryData], wanted: str) -> EntryData:
    kind, colon, name = wanted.partition(":")
    of_kind = [entry for entry in entries if fold(entry["kind"]) == fold(kind)] if colon else []
    found = _named(entries, wanted) or _named(of_kind, name)
    found = [entry for entry in found if not entry["is_abstract"]] or found
    if not found and (rated := _RATED.fullmatch(name if of_kind else wanted)):
        found = [entry for entry in _named(of_kind or entries, rated[1]) if entry["takes_rating"]]
    if len(found) > 1:
        choices = listing(f"{entry['kind']}:{entry['label']}" for entry in found)
        raise InputError(f"`{wanted}` could mean more than one entry", f"write {choices}")
    if found:
        return found[0]
    entries, name = (of_kind, name) if of_kind else (entries, wanted)
    for entry in entries:
        if fold(name) in map(fold, entry["formerly"]):
            note(f"`{name}` is now `{entry['id']}`.")
            return entry
    hint = did_you_mean(name, (each for entry in entries for each in entry["names"]))
    if colon and not of_kind:
        hint = hint or did_you_mean(kind, {entry["kind"] for entry in entries})
    raise InputError(f"there is no {kind if of_kind else 'entry'} called `{name}`", hint)


def _named(entries: Sequence[EntryData], name: str) -> list[EntryData]:
    pack, _, bare = fold(name).rpartition("::")
    found = [entry for entry in entries if bare in map(fold, (entry["id"], *entry["names"]))]
    loose = loosely(bare)
    found = found or [e for e in entries if any(loose in loose_spellings(n) for n in e["names"])]
    if pack:
        return [
            entry for entry in found if entry["pack"].replace("-", " ") == pack.replace("-", " ")
        ]
    held = {(entry["kind"], entry["id"]) for entry in found if entry["label"] == entry["id"]}
    return [c for c in found if c["label"] == c["id"] or (c["kind"], c["id"]) not in held]


def _lines(entry: EntryData, cells: int) -> Iterator[str]:
    yield f"{paint(one_line(entry['title']), 'heading')}  {entry['kind']}:{entry['label']}"
    yield paint(one_line("; ".join(entry["facts"])), "quiet")
    margin = max((len(name) for name, *_ in entry["fields"]), default=0) + 4
    if entry["fields"]:
        yield ""
    for name, value, history in entry["fields"]:
        first, *rest = _field(value, history, max(cells - margin, 20))
        yield paint(f"  {name}".ljust(margin), "rule") + first
        yield from ((" " * margin + line).rstrip() for line in rest)
    for text, origin in entry["effects"]:
        yield ""
        yield paint(f"  # {one_line(origin)}", "quiet")
        yield from (f"  {line}".rstrip() for line in printable(text).splitlines())


def _field(value: str, history: Sequence[tuple[str, str]], cells: int) -> list[str]:
    """The value, then where it came from: beside it if that is one step and it is short."""
    lines = [
        wrapped
        for line in printable(value).split("\n")
        for wrapped in textwrap.wrap(line, cells, break_long_words=False) or [""]
    ]
    if len(history) > 1:
        steps = [(one_line(step), one_line(origin)) for step, origin in history]
        room = max(_VALUE_CELLS, *(width(step) for step, _ in steps))
        return lines + [paint(_beside(*step, room), "quiet") for step in steps]
    origin = one_line(history[0][1]) if history else "default"
    if len(lines) == 1 and width(lines[0]) <= _VALUE_CELLS:
        return [_beside(lines[0], paint(origin, "quiet"), _VALUE_CELLS)]
    return [*lines, _beside("", paint(origin, "quiet"), _VALUE_CELLS)]


def _beside(left: str, right: str, room: int) -> str:
    return f"{left}{' ' * max(room - width(left), 0)}  {right}"
