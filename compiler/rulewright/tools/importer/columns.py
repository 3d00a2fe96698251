"""Which field each column fills."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ...model.kinds import Kind
from ...runtime import types
from .annotations import ImportAnnotations
from .cells import CellReader, is_text
from .mapping import COMMENT, IGNORE, PROFILE, VARIANTS, Decisions, endings
from .parts import PartPath, find_part, has_bands, options_of
from .table import SourceCell
from .wording import loose, resembling, split_items, split_rating
from .words import Meaning, Words, meaning_of

_COMMON_HEADERS = {
    "name": ("Title",),
    "text": ("Description",),
    "aliases": ("Alias",),
    "tags": ("Tag",),
}
DIE_HEADER = re.compile(r"\d{0,2} ?[dD] ?(?:\d{1,4}|%)(?: [Rr]oll)?|[Rr]oll|ROLL")
"""The header of a roll table's first column."""
SPECIAL = ("id", PROFILE, COMMENT, IGNORE, VARIANTS)
EXPORTED = ("kind", "id", "pack")
"""The columns by which Rulewright's own exports are known."""


class ColumnTarget(NamedTuple):
    """A field or a part of one, or one of `SPECIAL`."""

    field: str
    type: types.Type = types.TEXT
    path: PartPath = ()
    special: str | None = None
    """Which of `SPECIAL` it is. A kind may also have a field of that name."""


class Match(NamedTuple):
    target: ColumnTarget
    by: Literal["mapping", "header", "last words"]
    words: str
    """The end of the header that was matched, or all of it."""


class Columns:
    def __init__(self, kind: Kind, reader: CellReader, decisions: Decisions) -> None:
        self.kind = kind
        self.decisions = decisions
        self.annotations = ImportAnnotations(kind)
        self.fields = {
            name: member
            for name, member in kind.all_fields.items()
            if name not in ("printed", "abstract")
        }
        self._reader = reader
        self._matches: dict[str, Match | None] = {}
        self._words: dict[str, tuple[Words, Words]] = {}

    def recognises(self, header: str) -> bool:
        return self.match(header) is not None

    def is_prose(self, header: str) -> bool:
        target = self.target(header)
        return target is not None and target.type == types.PROSE

    def target(self, header: str) -> ColumnTarget | None:
        match = self.match(header)
        return match.target if match else None

    def match(self, header: str) -> Match | None:
        if header not in self._matches:
            self._matches[header] = self._match(header)
        return self._matches[header]

    def named(self, name: str) -> ColumnTarget | None:
        """As a mapping file names it: `damage`, `damage.flat`, `ignore`."""
        field, dot, part = name.partition(".")
        if field in self.fields:
            return self._part(field, part) if dot else self._whole(field)
        return ColumnTarget(name, special=name) if name in SPECIAL else None

    def by_header(self, header: str) -> ColumnTarget | None:
        header = header.removeprefix("fields.")
        if field := self.labels.get(loose(header)):
            return self._whole(field)
        if loose(header) in ("id", PROFILE):
            return self.named(loose(header))
        if found := set(self._parts_called(header)):
            return found.pop() if len(found) == 1 else None
        if DIE_HEADER.fullmatch(header) and self.roll_field:
            return self._whole(self.roll_field)
        # `Weapon Range` is the range of a weapon.
        field = self.labels.get(loose(header).removeprefix(loose(self.kind.name)))
        return self._whole(field) if field and field in self.kind.fields else None

    def suggestion(self, header: str, cells: Iterable[SourceCell]) -> str | None:
        """The field that the header resembles, or `profile` if the names suit several fields."""
        near = resembling(header, self.labels)
        field = self.labels[near] if near and len(near) > 2 else None
        if field not in self._named_kinds:
            return field
        texts = {item.text for cell in cells for item in cell.items or (cell,)}
        homes = [self.fields_for(name) for text in texts for name in split_items(text)]
        return PROFILE if any(each and field not in each for each in homes) else field

    def fields_for(self, text: str) -> list[str]:
        """The fields that take the entry of this name, which may have a rating."""
        return [
            field
            for field, kinds in self._named_kinds.items()
            if any(self._reader.is_name(kinds, name) for name in (text, split_rating(text)[0]))
        ]

    def far_end(self, field: str) -> ColumnTarget | None:
        """The field that takes the last of `Reach/Close`, by this one's `x-through`."""
        return self.named(str(self.kind.field_schema(field).get("x-through", "")))

    def words(self, field: str) -> tuple[Words, Words]:
        """What a field's words mean: first by the mapping, and then by the schema."""
        if field not in self._words:
            self._words[field] = self.decisions.words(field), self.annotations.words(field)
        return self._words[field]

    def phrase(self, text: str) -> Meaning | None:
        """What a word of a profile stands for, by the mapping or the kind's `x-phrases`."""
        decision = self.words(PROFILE)[0].find(text)
        return decision.meaning if decision else self._phrases.get(loose(text))

    @cached_property
    def required(self) -> set[str]:
        """The fields that the table itself must give."""
        defaults = {line.word for line in self.decisions.section("defaults").values()}
        return {name for name, member in self.kind.fields.items() if member.required} - defaults

    @cached_property
    def roll_field(self) -> str | None:
        """The field for a roll table's numbers: the kind's only span."""
        spans = [name for name, member in self.kind.fields.items() if member.type == types.SPAN]
        return spans[0] if len(spans) == 1 else None

    @cached_property
    def labels(self) -> dict[str, str]:
        """Fields by each loose spelling of their headers. A field's own name wins."""
        labels = {loose(name): name for name in self.fields}
        for name in self.fields:
            schema = self.kind.field_schema(name)
            synonyms = schema.get("x-headers", ())
            synonyms = synonyms if isinstance(synonyms, list) else ()
            for header in (schema.get("title", name), *synonyms, *_COMMON_HEADERS.get(name, ())):
                labels.setdefault(loose(str(header)), name)
        for noun in (self.kind.name, self.kind.title, self.kind.plural, "item"):
            labels.setdefault(loose(noun), "name")
            labels.setdefault(loose(noun) + "name", "name")
        return labels

    @cached_property
    def _named_kinds(self) -> dict[str, tuple[str, ...]]:
        """For each field that holds a name or a list of names, the kinds that it takes."""
        found = {}
        for name, member in self.kind.fields.items():
            type = types.present(member.type)
            type = type.item if isinstance(type, types.ListOf) else type
            if isinstance(type, types.Reference):
                found[name] = type.kinds
        return found

    @cached_property
    def _phrases(self) -> dict[str, Meaning]:
        phrases = self.kind.schema.get("x-phrases")
        return {
            loose(word): meaning_of({k: v for k, v in fields.items() if self.named(k)})
            for word, fields in (phrases.items() if isinstance(phrases, dict) else ())
            if isinstance(fields, dict)
        }

    def _match(self, header: str) -> Match | None:
        for words in endings(header):
            if (decided := self.decisions.text("columns", words)) is not None:
                target = self.named(decided)
                return Match(target, "mapping", words) if target else None
        if target := self.by_header(header):
            return Match(target, "header", header)
        # Many programs keep a value under the key `value`, beside its label or its limits.
        for words in (*endings(header)[1:], *endings(header.removesuffix(".value"))):
            target = self.by_header(words) if words != "value" else None
            if target and target.field in self.fields:
                return Match(target, "last words", words)
        return None

    def _whole(self, field: str) -> ColumnTarget:
        return ColumnTarget(field, types.present(self.fields[field].type))

    def _parts_called(self, header: str) -> Iterator[ColumnTarget]:
        """`Damage Dice`, `soak.head`, `Short Mod`, or a key that stands alone: `Head`."""
        spelling, (first, _, others) = loose(header), header.partition(".")
        for label, field in self.labels.items():
            if spelling.startswith(label) and len(label) > 1:
                rest = others if others and loose(first) == label else spelling[len(label) :]
                part = self._part(field, rest)
                if part is None and has_bands(self.fields[field].type):
                    part = self._part(field, f"{label}.{rest}")
                yield from filter(None, [part])
            elif spelling.endswith(label) and len(label) > 1 and not others:
                yield from filter(None, [self._part(field, spelling[: -len(label)])])
        for field, member in self.kind.fields.items():
            for type in options_of(member.type):
                has_names = isinstance(type, types.MapOf) and not is_text(type.key)
                if isinstance(type, types.Record) or has_names:
                    part = self._part(field, header)
                    # `hp.max` is not a band of whichever field has bands.
                    if part and not (has_bands(type) and isinstance(part.path[0], str)):
                        yield part

    def _part(self, field: str, text: str) -> ColumnTarget | None:
        part = find_part(self._reader, self.fields[field].type, text)
        return ColumnTarget(field, part.type, part.path) if part else None
