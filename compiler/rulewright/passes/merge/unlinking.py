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
from ...model.values import Conditional, Key, Link, Prose, ProsePart, Quote, Value, keys_in
from ...runtime.values import FrozenMap
from ..resolve.prose import MARKUP


def unlinked(entries: Mapping[Key, Entry], removed: Iterable[Removed]) -> Mapping[Key, Entry]:
    by_key = {each.key: each for each in removed}
    return {key: _entry(entry, by_key) for key, entry in entries.items()} if by_key else entries


def _entry(entry: Entry, removed: Mapping[Key, Removed]) -> Entry:
    changed = {}
    for name, value in entry.fields.items():
        if not removed.keys().isdisjoint(keys_in(value)):
            # A link in the removing pack's own prose is its author's to mend.
            writer = entry.history(name)[-1].pack if entry.history(name) else entry.pack
            by_others = {key: each for key, each in removed.items() if each.by != writer}
            changed[name] = _value(value, by_others)
    return replace(entry, fields=FrozenMap({**entry.fields, **changed})) if changed else entry


def _value(value: Value, removed: Mapping[Key, Removed]) -> Value:
    """Prose may stand at any depth of a field, such as in each of a list of rooms."""
    if isinstance(value, Prose):
        return _prose(value, removed)
    if isinstance(value, FrozenMap):
        return FrozenMap({key: _value(item, removed) for key, item in value.items()})
    if type(value) is tuple:
        return tuple(_value(item, removed) for item in value)
    return value


def _prose(prose: Prose, removed: Mapping[Key, Removed]) -> Prose:
    links = [part for part in prose.every_part() if isinstance(part, Link)]
    quotes = (part for part in prose.every_part() if isinstance(part, Quote))
    words: dict[Link | Quote, str] = {each: NO_VALUE for each in quotes if each.entry in removed}
    for link in links:
        if link.ref.key in removed:
            words[link] = link.words or removed[link.ref.key].name
    if not words:
        return prose
    return Prose(_written(prose.written, links, words), _parts(prose.parts, words))


def _parts(
    parts: tuple[ProsePart, ...], words: Mapping[Link | Quote, str]
) -> tuple[ProsePart, ...]:
    def plain(part: ProsePart) -> Iterable[ProsePart]:
        if isinstance(part, Conditional):
            then, otherwise = _parts(part.then, words), _parts(part.otherwise, words)
            return [replace(part, then=then, otherwise=otherwise)]
        if isinstance(part, Link) and part.parts:
            inner = tuple(words.get(p, p) if isinstance(p, Quote) else p for p in part.parts)
            return inner if part in words else [replace(part, parts=inner)]
        return [words.get(part, part) if isinstance(part, Link | Quote) else part]

    return tuple(each for part in parts for each in plain(part))


def _written(text: str, links: list[Link], words: Mapping[Link | Quote, str]) -> str:
    """`links` are those of the text, in order."""
    waiting = iter(links)
    quotes = {part.written for part in words if isinstance(part, Quote)}

    def plain(match: re.Match[str]) -> str:
        if match[0] in quotes:
            return NO_VALUE
        link = next(waiting, None) if match["link"] else None
        if link is None:
            return match[0]
        kept = words.get(link, match[0])
        for quote in quotes:
            kept = kept.replace(quote, NO_VALUE)
        return kept

    return MARKUP.sub(plain, text)
