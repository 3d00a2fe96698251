"""Digests of all that a page depends on, under which it is remembered from build to build."""

from collections.abc import Callable, Iterable
from hashlib import sha256

from ...model.entries import Entry
from ...model.values import Key
from .content.entry_view import MOST_USERS, changes_of, former_anchors
from .content.site import Site

# An adversary's page lists a weapon (1), whose quality (2) has a preview that names a rule (3).
_REACH = 3


class Fingerprints:
    def __init__(self, site: Site, templates: str) -> None:
        self._site = site
        self._entries: dict[Key, bytes] = {}
        build, ruleset = site.build, site.ruleset
        self._everywhere = digest(
            templates,
            build.own,
            [(layout.sections, layout.screen) for layout in build.layouts],
            # A function's `repr` differs in every run, and its plugin's version stands for it.
            [site.layout(kind)._replace(shown_as={}) for kind in ruleset.kinds],
            [(p.name, p.version, p.title, p.official, p.requires) for p in ruleset.packs],
            [(kind.name, kind.pack, kind.schema) for kind in ruleset.kinds.values()],
            [(page.stem, page.entries[0].name) for page in site.chapters],
            list(site.shelves),
        )

    def remember(self, details: object, entries: Iterable[Entry], make: Callable[[], str]) -> str:
        """`make` may show these entries, with their links and users, and whatever `details` has."""
        site = self._site
        shown = [entry.key for entry in entries]
        users = [
            (key, len(group), [user.key for user in group[:MOST_USERS]])
            for key in shown
            for group in site.users.get(key, {}).values()
        ]
        reached = edge = {*shown, *(user for _, _, group in users for user in group)}
        for _ in range(_REACH):
            edge = {used for key in edge for used in site.uses.get(key, ())} - reached
            reached = reached | edge
        total = sha256(digest(self._everywhere, details, users).encode())
        for key in (*shown, *sorted(reached.difference(shown))):
            total.update(self._of(key))
        return site.build.remember(total.hexdigest(), make)

    def _of(self, key: Key) -> bytes:
        if key not in self._entries:
            site = self._site
            entry = site.ruleset.entries.get(key)
            placing = entry and (
                site.addresses.get(key),
                key in site.ruleset.qualified,
                former_anchors(site, entry),
                changes_of(site, entry),
                site.is_borrowed(entry) and site.shown_fields(entry),
            )
            self._entries[key] = digest(entry and content_of(entry), placing).encode()
        return self._entries[key]


def content_of(entry: Entry) -> object:
    effects = [(effect.pack, effect.text, sorted(effect.code.uses)) for effect in entry.effects]
    fields = list(entry.fields.items())
    return entry.key, entry.name, entry.parameters, fields, effects, entry.automation, entry.parent


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
