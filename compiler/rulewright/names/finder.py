"""Looking names up on behalf of one file, and saying what is wrong when that fails."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from ..diagnostics import Diagnostic, Related, error, warning
from ..model.values import Key
from ..runtime import types
from ..runtime.dice import die_symbol, standard_sides
from ..runtime.spelling import closest, did_you_mean, fold, listing, with_article
from ..source import Place, Source
from ..syntax.dice_notation import foreign_dice
from .scope import Declared, Query, Scope

# Each suggestion reads every name of a kind, so a file full of unknown names gets only so many.
_SUGGESTIONS_PER_FILE = 200


class Spanned(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Finder:
    def __init__(
        self, scope: Scope, source: Source, lookups: dict[Query, list[Declared]] | None = None
    ) -> None:
        self.scope = scope
        self.source = source
        self.diagnostics: list[Diagnostic] = []
        self.mentions: list[tuple[Place, Key]] | None = None
        """Set it to a list to collect where entries are named."""
        self.asked: list[Query] = []
        """Every lookup so far. The file is resolved again if one of them gets a new answer."""
        self._lookups = {} if lookups is None else lookups
        self._suggested: dict[object, str | None] = {}

    def at(self, node: Spanned) -> Place:
        return Place(self.source, node.start, node.end)

    def report(self, diagnostic: Diagnostic) -> None:
        self.diagnostics.append(diagnostic)

    def candidates(
        self, kinds: tuple[str, ...], name: str, pack: str | None = None
    ) -> list[Declared]:
        query = (kinds, name, pack)
        self.asked.append(query)
        found = self._lookups.get(query)
        if found is None:
            found = self._lookups[query] = self.scope.find(kinds, name, pack)
        return found

    def choose(
        self,
        found: Sequence[Declared],
        query: Query,
        place: Place,
        *,
        by_id: bool = False,
        abstract: bool = False,
    ) -> Declared | None:
        """The one entry found, or None after reporting why there is not just one.

        `by_id` is for effects, where suggestions must be ids.
        """
        if not found:
            self._unknown(query, place, by_id)
            return None
        entry = found[0] if len(found) == 1 else self._among_several(query[1], found, place, by_id)
        if entry is None:
            return None
        name = query[1]
        if self.mentions is not None:
            self.mentions.append((place, entry.key))
        if entry.abstract and not abstract:
            self.report(
                error(
                    "abstract-reference",
                    f"`{entry.name}` is abstract, so it can only be extended or patched",
                    place,
                    related=[Related("declared here", entry.place)],
                )
            )
            return None
        if entry.formerly and fold(name) not in map(
            fold, (entry.key.id, entry.name, *entry.aliases)
        ):
            self._renamed(name, entry, place)
        return entry

    def die(self, name: str, place: Place) -> Key | None:
        found = self.candidates(("die",), name)
        if not found and standard_sides(name):
            return Key("", "die", name.lower())
        written = re.search(rf"[0-9]*{re.escape(name)}", place.text) if not found else None
        if written and (advice := foreign_dice(written[0])):
            self.report(error("unknown-die", advice[0], place, advice[1]))
            return None
        if not found:
            known = sorted({die_symbol(each.key.id) for each in self.scope.entries(("die",))})
            hint = f"write {listing([*known, 'd6', 'd20'])}, or define a `die`"
            self.report(error("unknown-die", f"there is no die called `{name}`", place, hint))
            return None
        entry = self.choose(found, (("die",), name, None), place)
        return entry.key if entry else None

    def wrong_rating(self, entry: Declared, given: int, place: Place, *, by_id: bool) -> None:
        wanted = [f"`{p.name}` ({types.describe(p.type)})" for p in entry.parameters]
        related = [Related("defined here", entry.place)]
        if given > len(wanted):
            takes = f"only {' and '.join(wanted)}" if wanted else "no rating"
            self.report(
                error("surplus-rating", f"{entry.name} takes {takes}", place, None, related)
            )
            return
        hint = None
        if [parameter.type for parameter in entry.parameters] == [types.INT]:
            hint = f"such as `{entry.key.id}(1)`" if by_id else f"such as `{place.text} 1`"
        message = f"{entry.name} needs a rating: {' and '.join(wanted)}"
        self.report(error("missing-rating", message, place, hint, related))

    def _renamed(self, name: str, entry: Declared, place: Place) -> None:
        if fold(name) in map(fold, entry.formerly):
            self.report(
                warning(
                    "former-id",
                    f"`{name}` has been renamed to `{entry.key.id}`",
                    place,
                    f"write `{entry.key.id}`; the old id still works",
                    [Related("now defined here", entry.place)],
                    entry.key.id,
                )
            )

    def _unknown(self, query: Query, place: Place, by_id: bool) -> None:
        kinds, name, pack = query
        if pack and self.scope.qualifier(pack) is None:
            packs = sorted(scope.pack.identifier for scope in self.scope.visible.values())
            self.report(
                error(
                    "unknown-qualifier",
                    f"{self.scope.pack.name} does not require a pack called `{pack}`",
                    _qualifier_before(place, pack),
                    did_you_mean(pack, packs) or f"it can name {listing(packs, 'and')}",
                )
            )
            return
        noun = listing(kinds).replace("`", "").replace("_", " ") or "entry"
        match = self._suggest(query, by_id)
        hint = f"did you mean `{match}`?" if match else None
        glued = re.fullmatch(r"(.+?)-?(\d+)", name)
        if (
            glued
            and not by_id
            and any(d.parameters for d in self.scope.find(kinds, glued[1], pack))
        ):
            match, hint = None, f"put a space before a rating: `{glued[1]} {glued[2]}`"
        others = self.scope.find((), name, pack)
        if others:
            match, hint = None, f"`{others[0].name}` is {with_article(others[0].key.kind)}"
        elif not hint and kinds:
            few = sorted(_spellings(self.scope.entries(kinds), by_id, aliases=False))
            hint = f"there are only {listing(few, 'and')}" if 1 < len(few) <= 8 else None
        fix = _as_written(match) if match and not by_id and not pack else match
        message = f"there is no {noun} called `{name}`"
        self.report(error("unknown-reference", message, place, hint, replacement=fix))

    def _suggest(self, query: Query, by_id: bool) -> str | None:
        if (query, by_id) not in self._suggested:
            if len(self._suggested) >= _SUGGESTIONS_PER_FILE:
                return None
            names = _spellings(self.scope.entries(query[0]), by_id, aliases=True)
            self._suggested[query, by_id] = closest(query[1], names)
        return self._suggested[query, by_id]

    def _among_several(
        self, name: str, found: Sequence[Declared], place: Place, by_id: bool
    ) -> Declared | None:
        """The pack's own entry, so that a name which a required pack gains later is no error."""
        keys = [entry.key for entry in found]

        def spelt(key: Key) -> str:
            if len({other.kind for other in keys}) > 1:
                return f"{key.kind}{'.' if by_id else ':'}{key.id}"
            if len({other.pack for other in keys}) > 1:
                return key.qualified_id
            return key.id

        hint = f"write {listing(map(spelt, keys[:8]))}"
        related = [
            Related(f"{with_article(each.key.kind)} of {each.key.pack}", each.place)
            for each in found[:8]
        ]
        own = [each for each in found if each.key.pack == self.scope.pack.name]
        if len(own) == 1:
            message = f"`{name}` could mean more than one entry, and is read as this pack's own"
            self.report(warning("own-entry-chosen", message, place, hint, related))
            return own[0]
        message = f"`{name}` could mean more than one entry"
        self.report(error("ambiguous-reference", message, place, hint, related))
        return None


def _qualifier_before(place: Place, pack: str) -> Place:
    start = place.source.text.rfind(f"{pack}::", max(place.start - len(pack) - 3, 0), place.end)
    return place if start < 0 else Place(place.source, start, start + len(pack))


def _spellings(entries: Iterable[Declared], by_id: bool, *, aliases: bool) -> set[str]:
    if by_id:
        return {entry.key.id for entry in entries if not entry.abstract}
    return {
        spelling
        for entry in entries
        if not entry.abstract
        for spelling in (entry.name, *(entry.aliases if aliases else ()))
    }


def _as_written(name: str) -> str:
    if all(word.isalpha() for word in name.split()):
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
