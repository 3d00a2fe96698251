"""What the reference holds, in what order and on which page. Both editions share it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....model.entries import Entry
from ....model.kinds import Kind
from ....model.layout import KindLayout
from ....model.targets import Build
from ....model.values import Key, Ref, Value
from ....runtime import types
from .addresses import Address, anchor_of, file_word, kind_stem, split
from .fields import (
    MOST_COLUMNS,
    Field,
    SortKey,
    columns_of,
    fields_of,
    magnitude,
    natural,
    short_fields,
)

CHAPTER = "chapter"
UNSHELVED = (CHAPTER, "ranking")
"""A chapter is a page of its own, and a ranking is a setting of `balance` and no rule."""
_CHAPTERS = KindLayout(order=("order",), hidden=("order", "summary"))


class Page(NamedTuple):
    stem: str
    entries: Sequence[Entry]


@dataclass(frozen=True, eq=False)
class Shelf:
    """One kind's entries. A large kind's are on several pages, and its own page only lists them."""

    kind: Kind
    stem: str
    entries: Sequence[Entry]
    pages: Sequence[Page]
    columns: Sequence[Field]
    has_summaries: bool
    """Whether its table is narrow enough to give each entry's first sentence too."""

    @property
    def is_split(self) -> bool:
        return len(self.pages) > 1


class Site:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.ruleset = ruleset = build.ruleset
        self.packs = {pack.name: pack for pack in ruleset.packs}
        self._layouts = {k: v for layout in build.layouts for k, v in layout.kinds.items()}
        self._layouts[CHAPTER] = _CHAPTERS
        self.fields = {name: self._fields(kind) for name, kind in ruleset.kinds.items()}
        self.chapters = [
            Page(f"chapter-{file_word(anchor_of(ruleset, chapter.key))}", (chapter,))
            for chapter in self._listed(CHAPTER)
        ]
        listed = {name: self._listed(name) for name in ruleset.kinds if name not in UNSHELVED}
        self.shelves = {
            name: self._shelf(ruleset.kinds[name], entries)
            for name, entries in listed.items()
            if entries
        }
        self.addresses = {page.entries[0].key: Address(page.stem) for page in self.chapters} | {
            entry.key: Address(page.stem, anchor_of(ruleset, entry.key))
            for shelf in self.shelves.values()
            for page in shelf.pages
            for entry in page.entries
        }

    def layout(self, kind: str) -> KindLayout:
        return self._layouts.get(kind) or KindLayout()

    @cached_property
    def unplaced(self) -> Sequence[Shelf]:
        """The kinds that no layout knows, such as a pack's own."""
        placed = {
            k for each in self.build.layouts for kinds in each.sections.values() for k in kinds
        }
        shelves = (shelf for name, shelf in self.shelves.items() if name not in placed)
        return sorted(shelves, key=lambda shelf: natural(shelf.kind.plural_title))

    @cached_property
    def sections(self) -> Mapping[str, Sequence[Shelf]]:
        """The navigation. A kind that a pack declares stands under that pack's title."""
        sections: dict[str, list[Shelf]] = {}
        waiting = dict(self.shelves)
        for layout in self.build.layouts:
            for title, kinds in layout.sections.items():
                sections.setdefault(title, []).extend(waiting.pop(k) for k in kinds if k in waiting)
        rest = "More" if any(sections.values()) else "Rules"
        for shelf in self.unplaced:
            title = self.publisher(shelf.kind.pack) if shelf.kind.pack else rest
            sections.setdefault(title, []).append(shelf)
        return {title: shelves for title, shelves in sections.items() if shelves}

    @cached_property
    def users(self) -> Mapping[Key, Mapping[str, Sequence[Entry]]]:
        """For each entry, those that name it, by their kind."""
        users: dict[Key, dict[str, list[Entry]]] = {}
        for entry in self.entries():
            for key in self.uses[entry.key]:
                if key != entry.key:
                    users.setdefault(key, {}).setdefault(entry.key.kind, []).append(entry)
        return users

    @cached_property
    def former_ids(self) -> Mapping[tuple[str, str], Key]:
        """Which entry answers to an id, by kind: its holder, or else one that once had it."""
        entries = self.ruleset.entries
        former = {(k.kind, old): k for k, e in entries.items() for old in e.words("formerly")}
        return former | {(k.kind, k.id): k for k in entries if (k.kind, k.id) in former}

    @cached_property
    def uses(self) -> Mapping[Key, Collection[Key]]:
        """For each entry, those that it names or extends."""
        return {
            key: {*entry.uses(), *([entry.parent] if entry.parent else [])}
            for key, entry in self.ruleset.entries.items()
        }

    def entries(self) -> Iterator[Entry]:
        yield from (page.entries[0] for page in self.chapters)
        for shelves in self.sections.values():
            for shelf in shelves:
                yield from shelf.entries

    def is_homebrew(self, pack: str) -> bool:
        """Whether its additions and changes are marked: it is unofficial and builds on another."""
        if self.build.own:
            return pack == self.ruleset.pack.name
        return not self.packs[pack].official and bool(self.packs[pack].requires)

    def publisher(self, pack: str) -> str:
        """A pack's title. The official packs that make up one game all go by the game's."""
        if self.packs[pack].official:
            return [each.title for each in self.ruleset.packs if each.official][-1]
        return self.packs[pack].title

    def changers(self, entry: Entry) -> list[str]:
        """The homebrew packs that patch an entry of another pack."""
        if len(entry.contributions) < 2:
            return []
        return [pack for pack in entry.patched_by if pack != entry.pack and self.is_homebrew(pack)]

    def is_borrowed(self, entry: Entry) -> bool:
        """Whether only this pack's changes to it may be shown."""
        return self.build.own and entry.pack != self.ruleset.pack.name

    def shown_fields(self, entry: Entry) -> Collection[str]:
        if not self.is_borrowed(entry):
            return self.fields[entry.kind].keys()
        pack = self.ruleset.pack.name
        return [name for name in entry.fields if any(o.pack == pack for o in entry.history(name))]

    def sort_key(self, value: "Value | None", field: Field) -> SortKey:
        """As `magnitude`, but a reference sorts as its entry does on its own page."""
        if isinstance(value, tuple) and value and isinstance(value[0], Ref):
            return self.sort_key(value[0], field)[0], natural(self.ruleset.spell(value))
        if isinstance(value, Ref):
            entry = self.ruleset[value]
            for by in self.named(entry.kind, self.layout(entry.kind).order)[:1]:
                return magnitude(by.of(entry.fields), by.type, self.ruleset)[0], natural(entry.name)
        return magnitude(value, field.type, self.ruleset)

    def named(self, kind: str, names: Sequence[str]) -> list[Field]:
        return [self.fields[kind][name] for name in names if name in self.fields[kind]]

    def columns(self, kind: str, entries: Sequence[Entry]) -> Sequence[Field]:
        layout = self.layout(kind)
        if layout.columns is not None:
            return columns_of(self.named(kind, layout.columns), entries)
        names = [name for name in self.ruleset.kinds[kind].fields if name not in layout.hidden]
        return columns_of(short_fields(self.named(kind, names), entries), entries)[:MOST_COLUMNS]

    def _fields(self, kind: Kind) -> dict[str, Field]:
        shown_as = self.layout(kind.name).shown_as
        return {n: field._replace(shown_as=shown_as.get(n)) for n, field in fields_of(kind).items()}

    def _listed(self, kind: str) -> list[Entry]:
        entries = [
            entry
            for entry in self.ruleset.of_kind(kind)
            if not self.is_borrowed(entry) or self.changers(entry)
        ]
        order = self.named(kind, self.layout(kind).order) if entries else []
        return sorted(
            entries,
            key=lambda entry: (
                [self.sort_key(field.of(entry.fields), field) for field in order],
                natural(entry.name),
            ),
        )

    def _shelf(self, kind: Kind, entries: Sequence[Entry]) -> Shelf:
        stem = kind_stem(kind.plural)
        parts = list(split(entries))
        pages = [
            Page(f"{stem}--{file_word(anchor_of(self.ruleset, part[0].key))}", part)
            for part in parts
        ]
        shown = [entry for entry in entries if not self.is_borrowed(entry)]
        columns = [c for c in self.columns(kind.name, shown) if c.type != types.PROSE]
        narrow = 0 < len(columns) <= 3 and not any(
            isinstance(c.type, types.ListOf) for c in columns[1:]
        )
        summaries = narrow and 2 * sum("text" in entry.fields for entry in shown) > len(entries)
        return Shelf(
            kind, stem, entries, pages if parts[1:] else [Page(stem, entries)], columns, summaries
        )
