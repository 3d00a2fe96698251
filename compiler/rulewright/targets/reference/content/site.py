"""What the reference holds, in what order and on which page. All formats share it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from ....model.entries import Entry
from ....model.kinds import Kind
from ....model.language import Language
from ....model.layout import KindLayout
from ....model.ruleset import Ruleset
from ....model.targets import Build
from ....model.values import Key, Ref, Value, keys_in
from ....model.wording import in_words_of
from ....runtime import types
from .addresses import Address, anchor_of, file_word, kind_stem, split
from .alphabets import natural
from .fields import (
    MOST_COLUMNS,
    Field,
    SortKey,
    columns_of,
    fields_of,
    magnitude,
    short_fields,
)
from .reads import Reads, recorded

CHAPTER = "chapter"
_WITHOUT_A_TABLE = (CHAPTER, "ranking")
"""A chapter is a page of its own. A ranking is a setting of `balance`, and not a rule."""
_BUILT_IN_LAYOUTS = {
    CHAPTER: KindLayout(order=("order",), hidden=("order", "summary")),
    "die": KindLayout(hidden=("notations",)),
}
MOST_USERS = 24


class Page(NamedTuple):
    stem: str
    entries: Sequence[Entry]


@dataclass(frozen=True, eq=False)
class KindPages:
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
        self.source_build = build
        """With the ruleset as it was written, from which odds and other figures are worked out."""
        self.build = build = build._replace(ruleset=build.translated)
        self.language = build.language
        self.reads = Reads()
        self.ruleset = recorded(build.ruleset, self.reads)
        """Pages must read entries through this, or they will not be rebuilt when those change."""
        self.source = recorded(self.source_build.ruleset, self.reads)
        """The same, untranslated."""
        ruleset = build.ruleset
        self.packs = {pack.name: pack for pack in ruleset.packs}
        self._layouts = _BUILT_IN_LAYOUTS | {
            kind: each for layout in build.layouts for kind, each in layout.kinds.items()
        }
        self._hidden_tags = {tag for layout in build.layouts for tag in layout.hidden_tags}
        self.schema_fields = {name: self._labelled(kind) for name, kind in ruleset.kinds.items()}
        self.fields = {name: self._fields(kind) for name, kind in ruleset.kinds.items()}
        self.chapters = [
            Page(f"chapter-{file_word(anchor_of(ruleset, chapter.key))}", (chapter,))
            for chapter in self._listed(CHAPTER)
        ]
        listed = {
            name: self._listed(name) for name in ruleset.kinds if name not in _WITHOUT_A_TABLE
        }
        self.kind_pages = {
            name: self._kind_pages(ruleset.kinds[name], entries)
            for name, entries in listed.items()
            if entries
        }
        self._addresses = {page.entries[0].key: Address(page.stem) for page in self.chapters} | {
            entry.key: Address(page.stem, anchor_of(ruleset, entry.key))
            for group in self.kind_pages.values()
            for page in group.pages
            for entry in page.entries
        }

    def address(self, key: Key) -> Address | None:
        """Where an entry is. None if this reference leaves it out."""
        self.reads.add(("entry", key))
        return self._addresses.get(key)

    def users_of(self, key: Key) -> Mapping[str, Sequence[Key]]:
        """The entries that name this one, by their kind. A page may show `MOST_USERS` of each."""
        self.reads.add(("users", key))
        return self._users.get(key, {})

    def former_anchors(self, entry: Entry) -> list[str]:
        """Old ids that no entry has taken since, so that old links still work."""
        ids = [old for old in entry.words("formerly") if old.isidentifier() and old != entry.id]
        return [old for old in dict.fromkeys(ids) if self._former_ids[entry.kind, old] == entry.key]

    def tags(self, entry: Entry) -> list[str]:
        own = self.build.ruleset.kinds[entry.kind].fields
        is_marked = entry.fields.get("gm_only") is True and "gm_only" not in own
        mark = [self.language.label("GM only")] if is_marked else []
        return [*mark, *(self.language.text(tag, "shared/tag") for tag in self.own_tags(entry))]

    def own_tags(self, entry: Entry) -> list[str]:
        """Those that are written in the entry and shown, untranslated."""
        return [tag for tag in entry.words("tags") if tag not in self._hidden_tags]

    def other_language(self, entry: Entry) -> str:
        """The language of its text, if that is not the page's because it has no translation."""
        text, source = entry.prose(), self.source[entry.key].prose()
        if text is None or source is None or text.written != source.written:
            return ""
        writer = next((each.pack for each in entry.history("text")[-1:]), entry.pack)
        code = self.packs[writer].language
        return "" if self.language.is_like(code) else code

    def layout(self, kind: str) -> KindLayout:
        return self._layouts.get(kind) or KindLayout()

    @cached_property
    def unplaced(self) -> Sequence[KindPages]:
        """The kinds that no layout knows, such as a pack's own."""
        placed = {
            k for each in self.build.layouts for kinds in each.sections.values() for k in kinds
        }
        groups = (group for name, group in self.kind_pages.items() if name not in placed)
        return sorted(groups, key=lambda group: natural(group.kind.plural_title, self.language))

    @cached_property
    def sections(self) -> Mapping[str, Sequence[KindPages]]:
        """The navigation. A kind that a pack declares is listed under that pack's title."""
        sections: dict[str, list[KindPages]] = {}
        waiting = dict(self.kind_pages)
        for layout in self.build.layouts:
            for title, kinds in layout.sections.items():
                groups = sections.setdefault(self.language.text(title), [])
                groups += (waiting.pop(kind) for kind in kinds if kind in waiting)
        language = self.language
        rest = language.label("More") if any(sections.values()) else language.label("Rules")
        for group in self.unplaced:
            title = self.publisher(group.kind.pack) if group.kind.pack else rest
            sections.setdefault(title, []).append(group)
        return {title: groups for title, groups in sections.items() if groups}

    @cached_property
    def _users(self) -> Mapping[Key, Mapping[str, Sequence[Key]]]:
        users: dict[Key, dict[str, list[Key]]] = {}
        for entry in self.entries():
            for key in self.uses[entry.key]:
                if key != entry.key:
                    users.setdefault(key, {}).setdefault(entry.key.kind, []).append(entry.key)
        return users

    @cached_property
    def _former_ids(self) -> Mapping[tuple[str, str], Key]:
        """The entry that each old id leads to, by kind: the one that has it now, or had it."""
        entries = self.build.ruleset.entries
        former = {(k.kind, old): k for k, e in entries.items() for old in e.words("formerly")}
        return former | {(k.kind, k.id): k for k in entries if (k.kind, k.id) in former}

    @cached_property
    def uses(self) -> Mapping[Key, Collection[Key]]:
        """For each entry, those that it names or extends."""
        return {
            key: {*entry.uses(), *([entry.parent] if entry.parent else [])}
            for key, entry in self.source_build.ruleset.entries.items()
        }

    def entries(self) -> Iterator[Entry]:
        yield from (page.entries[0] for page in self.chapters)
        for groups in self.sections.values():
            for group in groups:
                yield from group.entries

    @cached_property
    def untranslated(self) -> "Site":
        """The same site in the words that the packs were written in."""
        if not self.language.messages:
            return self
        return Site(self.source_build._replace(language=Language(self.ruleset.pack.language)))

    def is_homebrew(self, pack: str) -> bool:
        """Whether its additions and changes are marked: it is unofficial and builds on another."""
        if self.build.own:
            return pack == self.ruleset.pack.name
        return not self.packs[pack].official and bool(self.packs[pack].requires)

    def publisher(self, pack: str) -> str:
        """A pack's title. The official packs that make up one game all use the game's title."""
        if self.packs[pack].official:
            return [each.title for each in self.ruleset.packs if each.official][-1]
        return self.packs[pack].title

    def homebrew_titles(self) -> list[str]:
        return [pack.title for pack in self.ruleset.packs if self.is_homebrew(pack.name)]

    def changers(self, entry: Entry) -> list[str]:
        """The homebrew packs that patch an entry of another pack."""
        if len(entry.contributions) < 2:
            return []
        return [pack for pack in entry.patched_by if pack != entry.pack and self.is_homebrew(pack)]

    def shows_changes_only(self, entry: Entry) -> bool:
        """Whether only this pack's changes to it may be shown."""
        return self.build.own and entry.pack != self.ruleset.pack.name

    def shown_fields(self, entry: Entry) -> Collection[str]:
        if not self.shows_changes_only(entry):
            return self.fields[entry.kind].keys()
        pack = self.ruleset.pack.name
        return [name for name in entry.fields if any(o.pack == pack for o in entry.history(name))]

    def sort_key(self, value: "Value | None", field: Field) -> SortKey:
        """As `magnitude`, but a reference sorts as its entry does on its own page."""
        if isinstance(value, tuple) and value and isinstance(value[0], Ref | tuple):
            return self.sort_key(value[0], field)[0], natural(
                self.ruleset.spell(value), self.language
            )
        if isinstance(value, Ref):
            entry = self.ruleset[value]
            for by in self.named(entry.kind, self.layout(entry.kind).order)[:1]:
                rank = magnitude(by.of_entry(entry), by, self.ruleset)[0]
                return rank, natural(entry.name, self.language)
        return magnitude(value, field, self.ruleset)

    def named(self, kind: str, names: Sequence[str]) -> list[Field]:
        return [self.fields[kind][name] for name in names if name in self.fields[kind]]

    def visible_fields(self, kind: str) -> list[str]:
        """The kind's own fields and its derived values, without the hidden ones."""
        layout = self.layout(kind)
        names, columns = list(self.ruleset.kinds[kind].fields), list(layout.columns or ())
        for name in (each for each in layout.derived if each not in names):
            # It comes after the same field as it does in the kind's table.
            before = columns[: columns.index(name)] if name in columns else names
            names.insert(next((names.index(n) + 1 for n in before[::-1] if n in names), 0), name)
        return [name for name in names if name not in layout.hidden]

    def columns(self, kind: str, entries: Sequence[Entry]) -> Sequence[Field]:
        layout = self.layout(kind)
        if layout.columns is not None:
            return columns_of(self.named(kind, layout.columns), entries)
        names = self.visible_fields(kind)
        return columns_of(short_fields(self.named(kind, names), entries), entries)[:MOST_COLUMNS]

    def _fields(self, kind: Kind) -> dict[str, Field]:
        """Its fields as they are shown, with what its layout replaces or adds."""
        layout, fields = self.layout(kind.name), dict(self.schema_fields[kind.name])
        for name in layout.shown_as.keys() & fields.keys():
            show = partial(_shown_as, layout.shown_as[name])
            fields[name] = fields[name]._replace(derive=partial(self.derived, show))
        for name, each in layout.derived.items():
            label = self.language.text(each.label)
            fields[name] = Field((name,), label, each.type, {}, kind)._replace(
                derive=partial(self.derived, each.value),
                language=self.language,
                stacked=each.stacked,
                with_rules=each.with_rules,
            )
        return fields

    def _labelled(self, kind: Kind) -> dict[str, Field]:
        labels = {n: self.language.text(each) for n, each in self.layout(kind.name).labels.items()}
        fields = fields_of(kind, self.language)
        return {
            name: each._replace(label=labels.get(name, each.label)) for name, each in fields.items()
        }

    def derived(self, derive: Callable[[Ruleset, Entry], Any], entry: Entry) -> Any:
        """A derived value. It is worked out untranslated, since a layout may read names."""
        if not self.language.messages:
            return derive(self.ruleset, entry)
        source = self.source[entry.key]
        value = derive(self.source, source)
        # A troop's card has the names of its weapons' firing modes.
        named = ((self.source[key], self.ruleset[key]) for key in dict.fromkeys(keys_in(value)))
        return in_words_of(value, *named, (source, entry))

    def _listed(self, kind: str) -> list[Entry]:
        entries = [
            entry
            for entry in self.ruleset.of_kind(kind)
            if not self.shows_changes_only(entry) or self.changers(entry)
        ]
        order = self.named(kind, self.layout(kind).order) if entries else []
        return sorted(
            entries,
            key=lambda entry: (
                [self.sort_key(field.of_entry(entry), field) for field in order],
                natural(entry.name, self.language),
            ),
        )

    def _kind_pages(self, kind: Kind, entries: Sequence[Entry]) -> KindPages:
        stem = kind_stem(kind.plural)
        parts = list(split(entries))
        pages = [
            Page(f"{stem}--{file_word(anchor_of(self.ruleset, part[0].key))}", part)
            for part in parts
        ]
        shown = [entry for entry in entries if not self.shows_changes_only(entry)]
        columns = [c for c in self.columns(kind.name, shown) if c.type != types.PROSE]
        narrow = 0 < len(columns) <= 3 and not any(
            isinstance(c.type, types.ListOf) for c in columns[1:]
        )
        summaries = narrow and 2 * sum("text" in entry.fields for entry in shown) > len(entries)
        return KindPages(
            kind, stem, entries, pages if parts[1:] else [Page(stem, entries)], columns, summaries
        )


def _shown_as(show: Callable[[Mapping[str, Any]], Any], ruleset: Ruleset, entry: Entry) -> Any:
    return show(entry.fields)
