"""Links to entries that another pack has removed.

A pack cannot know what will be removed from it, and may gain links in any version. So such a link
becomes plain words, a quoted value becomes a dash, and neither stops the removal.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...model.entries import Entry
from ...model.quoting import NO_VALUE
from ...model.ruleset import Removed
from ...model.values import Conditional, Key, Link, Prose, ProsePart, Quote
from ...runtime.values import FrozenMap
from ..resolve.prose import MARKUP


def unlinked(entries: Mapping[Key, Entry], removed: Iterable[Removed]) -> Mapping[Key, Entry]:
    by_key = {each.key: each for each in removed}
    return {key: _entry(entry, by_key) for key, entry in entries.items()} if by_key else entries


def _entry(entry: Entry, removed: Mapping[Key, Removed]) -> Entry:
    changed = {}
    for name, value in entry.fields.items():
        if not isinstance(value, Prose):
            continue
        links = [part for part in value.every_part() if isinstance(part, Link)]
        dead: dict[Link | Quote, Removed] = {}
        dead |= {link: removed[link.ref.key] for link in links if link.ref.key in removed}
        quotes = (part for part in value.every_part() if isinstance(part, Quote))
        dead |= {q: removed[q.entry] for q in quotes if q.entry and q.entry in removed}
        # A link in the removing pack's own prose is its author's to mend.
        writer = entry.history(name)[-1].pack if dead and entry.history(name) else entry.pack
        words = {
            part: (part.words or each.name) if isinstance(part, Link) else NO_VALUE
            for part, each in dead.items()
            if each.by != writer
        }
        if words:
            changed[name] = Prose(_written(value.written, links, words), _parts(value.parts, words))
    return replace(entry, fields=FrozenMap({**entry.fields, **changed})) if changed else entry


def _parts(
    parts: tuple[ProsePart, ...], words: Mapping[Link | Quote, str]
) -> tuple[ProsePart, ...]:
    def plain(part: ProsePart) -> ProsePart:
        if isinstance(part, Conditional):
            then, otherwise = _parts(part.then, words), _parts(part.otherwise, words)
            return replace(part, then=then, otherwise=otherwise)
        return words.get(part, part) if isinstance(part, Link | Quote) else part

    return tuple(map(plain, parts))


def _written(text: str, links: list[Link], words: Mapping[Link | Quote, str]) -> str:
    """`links` are those of the text, in order."""
    waiting = iter(links)
    quotes = {part.written for part in words if isinstance(part, Quote)}

    def plain(match: re.Match[str]) -> str:
        if match[0] in quotes:
            return NO_VALUE
        link = next(waiting, None) if match["link"] else None
        return words.get(link, match[0]) if link else match[0]

    return MARKUP.sub(plain, text)
