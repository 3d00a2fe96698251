"""Keeping pages from one build to the next, for as long as all that they read stays the same."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256

from ...model.entries import Entry
from ...model.values import Key, Prose
from .content.changes import packs_changing_effects
from .content.reads import Read
from .content.site import MOST_USERS, Site

_READS, _TEXT = "R", "T"


class PageCache:
    def __init__(self, site: Site, common: object) -> None:
        """`common` is what every page may show besides entries, such as the navigation."""
        self._site = site
        self._fingerprints: dict[Read, bytes] = {}
        self._fields: dict[tuple[str, int], str] = {}
        build, ruleset = site.build, site.build.ruleset
        self._common = digest(
            common,
            build.own,
            build.language.digest,
            [(layout.sections, layout.screen, layout.hidden_tags) for layout in build.layouts],
            # A function's `repr` differs in every run. Its plugin's version stands for it.
            [site.layout(kind)._replace(shown_as={}, derived={}) for kind in ruleset.kinds],
            [
                (p.name, p.version, p.title, p.official, p.requires, p.language)
                for p in ruleset.packs
            ],
            [(kind.name, kind.pack, kind.schema) for kind in ruleset.kinds.values()],
        )

    def remember(self, details: object, entries: Iterable[Entry], make: Callable[[], str]) -> str:
        """`make` may show `details`, these entries, and whatever it reads from the site.

        A stored value is either the text, or a list of further reads. The present values of those
        reads then give the next key to look under.
        """
        render = cache(lambda: self._site.reads.record(make))
        reads: list[Read] = [("entry", entry.key) for entry in entries]
        key = digest(self._common, details)
        checked: set[Read] = set()

        def next_step() -> str:
            text, found = render()
            unchecked = sorted(found - checked)
            return _READS + json.dumps(unchecked) if unchecked else _TEXT + str(text)

        while True:
            checked.update(reads)
            key = sha256(b"".join([key.encode(), *map(self._fingerprint, reads)])).hexdigest()
            stored = self._site.build.remember(key, next_step)
            if stored.startswith(_TEXT):
                return stored[1:]
            reads = [(what, Key(*entry)) for what, entry in json.loads(stored[1:])]

    def _fingerprint(self, read: Read) -> bytes:
        if read not in self._fingerprints:
            what, key = read
            text = repr((what, *key, self._value(read)))
            self._fingerprints[read] = sha256(text.encode()).digest()
        return self._fingerprints[read]

    def _field(self, name: str, value: object) -> str:
        """Equal values are mostly one object, so each is written out once."""
        if isinstance(value, Prose):
            return f"{name} {value.written!r} {value.parts != (value.written,) and value.parts!r}"
        if (name, id(value)) not in self._fields:
            self._fields[name, id(value)] = f"{name} {value!r}"
        return self._fields[name, id(value)]

    def _value(self, read: Read) -> object:
        site, ruleset = self._site, self._site.build.ruleset
        what, key = read
        if what == "kind":
            return [self._fingerprint(("entry", each.key)) for each in ruleset.of_kind(key.kind)]
        if what == "users":
            return [(len(users), users[:MOST_USERS]) for users in site.users_of(key).values()]
        entry = ruleset.entries.get(key)
        if entry is None:
            return None
        # The fields are most of an entry, and `repr` would be slow to quote them a second time.
        fields = "\n".join([self._field(name, value) for name, value in entry.fields.items()])
        return (
            content_of(entry, without=entry.fields),
            sha256(fields.encode()).hexdigest(),
            site.address(key),
            key in ruleset.qualified,
            site.former_anchors(entry),
            site.changers(entry) and (entry.patched_by, packs_changing_effects(entry)),
            entry.earlier,
            bool(site.language.messages) and content_of(site.source_build.ruleset[key]),
            site.shows_changes_only(entry) and site.shown_fields(entry),
        )


def content_of(entry: Entry, without: Iterable[str] = ()) -> object:
    """All that an entry says, apart from where it was written."""
    effects = [(effect.pack, effect.text, sorted(effect.code.uses)) for effect in entry.effects]
    fields = [(name, value) for name, value in entry.fields.items() if name not in without]
    return *entry.key, entry.name, entry.parameters, fields, effects, entry.automation, entry.parent


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
