"""Which field each column fills."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ...model.kinds import Kind
from ...model.values import Value
from ...runtime import types
from .cells import CellReader, is_text
from .mapping import COMMENT, IGNORE, PROFILE, Decisions, Meaning, meaning_of
from .wording import Unreadable, loose, resembling

_COMMON_HEADERS = {
    "name": ("Title",),
    "text": ("Description",),
    "aliases": ("Alias",),
    "tags": ("Tag",),
}
_PARTS: Mapping[types.Type, Mapping[str, tuple[types.Type, tuple[str, ...]]]] = {
    types.DICE: {
        "flat": (types.INT, ("flat", "bonus", "base", "modifier")),
        "count": (types.INT, ("count", "dice")),
        "die": (types.TEXT, ("die",)),
    },
    types.SPAN: {
        "min": (types.INT, ("min", "minimum", "from")),
        "max": (types.INT, ("max", "maximum", "to")),
    },
}
SPECIAL = ("id", PROFILE, COMMENT, IGNORE)
EXPORTED = ("kind", "id", "pack")
"""The columns by which Rulewright's own exports are known."""


class Target(NamedTuple):
    """A field or a part of one, or one of `SPECIAL`."""

    field: str
    type: types.Type = types.TEXT
    part: Value | None = None


class Columns:
    def __init__(self, kind: Kind, reader: CellReader, decisions: Decisions) -> None:
        self.kind = kind
        self.decisions = decisions
        self._reader = reader
        self.fields = {
            name: member
            for name, member in kind.all_fields.items()
            if name not in ("printed", "abstract")
        }

    def recognises(self, header: str) -> bool:
        return self.target(header) is not None

    def target(self, header: str) -> Target | None:
        decided = self.decisions.text("columns", header)
        return self.by_header(header) if decided is None else self.named(decided)

    def named(self, name: str) -> Target | None:
        """As a mapping file names it: `damage`, `damage.flat`, `ignore`."""
        field, dot, part = name.partition(".")
        if field in self.fields:
            return self._part(field, part) if dot else self._whole(field)
        return Target(name) if name in SPECIAL else None

    def by_header(self, header: str) -> Target | None:
        header = header.removeprefix("fields.")
        if field := self.labels.get(loose(header)):
            return self._whole(field)
        if loose(header) in ("id", PROFILE):
            return Target(loose(header))
        found = set(self._parts_called(header))
        return found.pop() if len(found) == 1 else None

    def suggestion(self, header: str) -> str | None:
        near = resembling(header, self.labels)
        return self.labels[near] if near and len(near) > 2 else None

    def far_end(self, field: str) -> Target | None:
        """The field that takes the last of `Reach/Close`, by this one's `x-through`."""
        return self.named(str(self.kind.field_schema(field).get("x-through", "")))

    def phrase(self, text: str) -> Meaning | None:
        """What a word of a profile stands for, by the mapping or the kind's `x-phrases`."""
        decision = self.decisions.get("values", PROFILE, text)
        return decision.meaning if decision else self._phrases.get(loose(text))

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
    def _phrases(self) -> dict[str, Meaning]:
        phrases = self.kind.schema.get("x-phrases")
        return {
            loose(word): meaning_of({k: v for k, v in fields.items() if self.named(k)})
            for word, fields in (phrases.items() if isinstance(phrases, dict) else ())
            if isinstance(fields, dict)
        }

    def _whole(self, field: str) -> Target:
        return Target(field, types.present(self.fields[field].type))

    def _parts_called(self, header: str) -> Iterator[Target]:
        """`Damage Dice`, `soak.head`, or a key that stands alone: `Head`."""
        spelling = loose(header)
        for label, field in self.labels.items():
            if spelling.startswith(label) and len(label) > 1:
                rest = header.partition(".")[2] or spelling[len(label) :]
                yield from filter(None, [self._part(field, rest)])
            elif spelling.endswith(label) and len(label) > 1:
                yield from filter(None, [self._part(field, spelling[: -len(label)])])
        for field, member in self.kind.fields.items():
            for type in _options(member.type):
                has_named_keys = isinstance(type, types.MapOf) and not is_text(type.key)
                if isinstance(type, types.Record) or has_named_keys:
                    yield from filter(None, [self._part(field, header)])

    def _part(self, field: str, part: str) -> Target | None:
        for type in _options(self.fields[field].type):
            if isinstance(type, types.Record | types.MapOf):
                with suppress(Unreadable):
                    key, value = self._reader.member(type, part)
                    return Target(field, types.present(value), key)
            for name, (value, spellings) in _PARTS.get(type, {}).items():
                if loose(part) in spellings:
                    return Target(field, value, name)
        return None


def compound_type(type: types.Type, parts: Mapping[Value, Value]) -> types.Type | None:
    """Dice or a span, if the parts are those of one rather than the rows of a table."""
    return next((t for t in _options(type) if set(parts) <= set(_PARTS.get(t, ()))), None)


def _options(type: types.Type) -> tuple[types.Type, ...]:
    type = types.present(type)
    return type.options if isinstance(type, types.OneOf) else (type,)
