"""The parts of an entry that need more than a line, each chosen by its value's shape."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

from markupsafe import Markup

from ....model.entries import Entry
from ....model.values import DiceValue, Prose, Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap, Span
from .fields import Field, is_blank
from .writer import Writer, is_strip, spell_modifier

_MOST_SCORES = 14
_LONGEST_WORD = 60
_AS_BEFORE = Markup("as before")


class Fact(NamedTuple):
    label: str
    value: str


class Heading(NamedTuple):
    label: str
    numeric: bool = False


@dataclass(frozen=True, slots=True)
class Scores:
    """Figures in boxes."""

    shape: ClassVar[str] = "scores"
    title: str
    facts: Sequence[Fact]


@dataclass(frozen=True, slots=True)
class Rules:
    """References, each with what it says."""

    shape: ClassVar[str] = "rules"
    title: str
    facts: Sequence[Fact]


@dataclass(frozen=True, slots=True)
class Grid:
    """A table. A row's first cell heads it."""

    shape: ClassVar[str] = "grid"
    title: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Passage:
    shape: ClassVar[str] = "passage"
    title: str
    text: Markup


Block: TypeAlias = Scores | Rules | Grid | Passage


def block_for(writer: Writer, value: Value, field: Field, entry: Entry) -> Block | None:
    """Nothing for a value that reads well on one line."""
    if isinstance(value, Prose):
        return Passage(field.label, writer.passage(value, entry, 4))
    if isinstance(value, tuple):
        return _list_block(writer, value, field.holding(value), entry)
    if isinstance(value, FrozenMap):
        return _table_block(writer, value, field.holding(value), entry)
    return None


def entries_grid(writer: Writer, title: str, refs: Sequence[Ref], columns: Sequence[Field]) -> Grid:
    """A row for each entry, all of one kind."""
    rows = []
    for ref in refs:
        entry = writer.ruleset[ref]
        rows.append([writer.link(ref), *cells(writer, entry, columns)])
    kind = writer.ruleset.kinds[refs[0].key.kind]
    return Grid(title, [Heading(kind.title), *headings(columns)], rows)


def cells(writer: Writer, entry: Entry, columns: Sequence[Field]) -> list[Markup]:
    shown = writer.site.shown_fields(entry)
    return [
        _cell(writer, column.of(entry.fields), column, entry)
        if column.path[0] in shown
        else _AS_BEFORE
        for column in columns
    ]


def headings(columns: Iterable[Field]) -> list[Heading]:
    return [Heading(c.label, c.is_numeric) for c in columns]


def _cell(writer: Writer, value: "Value | None", field: Field, entry: Entry) -> Markup:
    return writer.value(None if value is False and not field.default else value, field, entry)


def _list_block(
    writer: Writer, items: tuple[Value, ...], field: Field, entry: Entry
) -> Block | None:
    site = writer.site
    refs = [item for item in items if isinstance(item, Ref)]
    if len(refs) == len(items):
        kinds = {ref.key.kind for ref in refs}
        if field.name in site.layout(entry.kind).tables and len(kinds) == 1:
            listed = [site.ruleset[ref] for ref in refs]
            if not any(map(site.is_borrowed, listed)):
                return entries_grid(writer, field.label, refs, site.columns(kinds.pop(), listed))
        if any(ref.args or site.layout(ref.key.kind).spelt_out for ref in refs):
            facts = [Fact(writer.link(ref), writer.gist(ref)) for ref in refs]
            return Rules(field.label, facts) if any(fact.value for fact in facts) else None
        return None
    held = field.items()
    if held.members():
        columns = _used_members(held, items)
        rows = [_record_cells(writer, item, columns, entry) for item in items]
        return Grid(field.label, headings(columns), rows) if columns else None
    if any(isinstance(item, Prose) or _is_sentence(item) for item in items):
        return Rules(field.label, [Fact("", writer.value(item, held, entry)) for item in items])
    return None


def _table_block(
    writer: Writer, table: FrozenMap[Any, Value], field: Field, entry: Entry
) -> Block | None:
    if is_strip(table, field):
        return None
    keys, held = field.keys(), field.items()
    if held.members():
        columns = _used_members(held, table.values())
        rows = [
            [writer.value(key, keys, entry), *_record_cells(writer, record, columns, entry)]
            for key, record in table.items()
        ]
        return Grid(field.label, [_key_heading(writer, field), *headings(columns)], rows)
    if field.members():
        members = [member for member in field.members() if member.of(table) is not None]
        facts = [Fact(m.label, writer.value(m.of(table), m, entry)) for m in members]
    else:
        facts = [
            Fact(writer.value(key, keys, entry), writer.value(value, held, entry))
            for key, value in table.items()
        ]
    numbers = [value for value in table.values() if type(value) is int]
    if len(numbers) == len(facts) and min(numbers, default=0) < 0 < max(numbers, default=0):
        facts = [Fact(f.label, spell_modifier(n)) for f, n in zip(facts, numbers, strict=True)]
    figures = all(isinstance(value, int | DiceValue | Span) for value in table.values())
    if figures and len(facts) <= _MOST_SCORES and keys.type != types.SPAN:
        return Scores(field.label, facts)
    if field.members():
        return Rules(field.label, facts) if facts else None
    return Grid(field.label, [_key_heading(writer, field), _value_heading(writer, held)], facts)


def _used_members(record: Field, records: Iterable[Any]) -> list[Field]:
    records = list(records)
    return [m for m in record.members() if any(not is_blank(m, m.of(r)) for r in records)]


def _record_cells(writer: Writer, record: Any, columns: Sequence[Field], entry: Entry) -> list[str]:
    return [_cell(writer, column.of(record), column, entry) for column in columns]


def _key_heading(writer: Writer, field: Field) -> Heading:
    keys = field.keys()
    if keys.label or keys.type != types.SPAN:
        return Heading(keys.label or _kind_title(writer, keys) or "For")
    return Heading("Roll" if "x-covers" in field.schema else "Value")


def _value_heading(writer: Writer, held: Field) -> Heading:
    return Heading(held.label or _kind_title(writer, held) or "Result", held.is_numeric)


def _kind_title(writer: Writer, field: Field) -> str:
    kinds = field.type.kinds if isinstance(field.type, types.Reference) else ()
    return writer.ruleset.kinds[kinds[0]].title if len(kinds) == 1 else ""


def _is_sentence(value: Value) -> bool:
    return isinstance(value, str) and len(value) > _LONGEST_WORD
