"""The parts of an entry that need more than a line, each chosen by its value's shape."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

from markupsafe import Markup

from ....model.entries import Entry
from ....model.values import DiceValue, Prose, Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap, Span
from .fields import Field, key_heading, used_members, value_heading
from .values import is_strip, spell_modifier
from .writer import DASH, Writer

_MOST_SCORES = 14
_LONGEST_WORD = 60


class Fact(NamedTuple):
    label: str
    value: str


class Heading(NamedTuple):
    label: str
    numeric: bool = False
    is_needed: bool = True
    """False if its cells are clear without it."""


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
    """A table. The first cell of each row is its heading."""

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
    """None for a value that fits on one line."""
    if isinstance(value, Prose):
        return Passage(field.label, writer.passage(value, entry, 4))
    if isinstance(value, tuple) and not field.stacked:
        return _list_block(writer, value, field.holding(value), entry)
    if isinstance(value, FrozenMap):
        return _table_block(writer, value, field.holding(value), entry)
    return None


def as_lines(writer: Writer, grid: Grid) -> Rules:
    """A table as one line for each row, where there is no room for its columns."""
    labels = [each.label if each.is_needed else "" for each in grid.headings[1:]]
    lines = []
    for first, *rest in grid.rows:
        labelled = [
            f"{writer.text(label)} {cell}".lstrip()
            for label, cell in zip(labels, rest, strict=True)
            if cell and cell != DASH
        ]
        lines.append(Fact(first, Markup(" · ".join(labelled))))
    return Rules(grid.title, lines)


def for_narrow_column(writer: Writer, blocks: Iterable[Block], most_columns: int) -> list[Block]:
    return [
        as_lines(writer, each)
        if isinstance(each, Grid) and len(each.headings) > most_columns
        else each
        for each in blocks
    ]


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
        _cell(writer, column.of_entry(entry), column, entry)
        if column.path[0] in shown
        else writer.text(writer.language.label("as before"))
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
            if not any(map(site.shows_changes_only, listed)):
                return entries_grid(writer, field.label, refs, site.columns(kinds.pop(), listed))
        if any(ref.args or site.layout(ref.key.kind).spelt_out for ref in refs):
            facts = [Fact(writer.link(ref), writer.excerpt(ref)) for ref in refs]
            return Rules(field.label, facts) if any(fact.value for fact in facts) else None
        return None
    held = field.items()
    if held.members():
        columns = used_members(held, items)
        if field.with_rules:
            return _grid_with_rules(writer, items, field, entry)
        rows = [_record_cells(writer, item, columns, entry) for item in items]
        return Grid(field.label, headings(columns), rows) if columns else None
    if any(isinstance(item, Prose) or _is_sentence(item) for item in items):
        return Rules(field.label, [Fact("", writer.value(item, held, entry)) for item in items])
    return None


def _grid_with_rules(writer: Writer, records: Sequence[Any], field: Field, entry: Entry) -> Grid:
    """Each row ends with the text of the entry that starts it."""
    first, *_, last = field.items().members()
    columns = [each for each in used_members(field.items(), records) if each.name != last.name]
    rows = []
    for record in records:
        subject, cell = first.of(record), _cell(writer, last.of(record), last, entry)
        if isinstance(subject, Ref) and (rule := writer.excerpt(subject)):
            cell = rule if cell == DASH else Markup(f"{cell}. {rule}")
        rows.append([*_record_cells(writer, record, columns, entry), cell])
    return Grid(field.label, [*headings(columns), Heading(last.label, is_needed=False)], rows)


def _table_block(
    writer: Writer, table: FrozenMap[Any, Value], field: Field, entry: Entry
) -> Block | None:
    if is_strip(table, field):
        return None
    keys, held, kinds = field.keys(), field.items(), writer.ruleset.kinds
    if held.members():
        columns = used_members(held, table.values())
        rows = [
            [writer.value(key, keys, entry), *_record_cells(writer, record, columns, entry)]
            for key, record in table.items()
        ]
        return Grid(field.label, [Heading(key_heading(kinds, field)), *headings(columns)], rows)
    if field.members():
        members = [member for member in field.members() if member.of(table) is not None]
        values = [member.of(table) for member in members]
        facts = [Fact(m.label, writer.value(m.of(table), m, entry)) for m in members]
    else:
        values = [*table.values()]
        facts = [
            Fact(writer.value(key, keys, entry), writer.value(value, held, entry))
            for key, value in table.items()
        ]
    numbers = [value for value in values if type(value) is int]
    if len(numbers) == len(facts) and min(numbers, default=0) < 0 < max(numbers, default=0):
        facts = [Fact(f.label, spell_modifier(n)) for f, n in zip(facts, numbers, strict=True)]
    figures = all(isinstance(value, int | DiceValue | Span) for value in table.values())
    if figures and len(facts) <= _MOST_SCORES and keys.type != types.SPAN:
        return Scores(field.label, facts)
    if field.members():
        return Rules(field.label, facts) if facts else None
    return Grid(
        field.label,
        [Heading(key_heading(kinds, field)), Heading(value_heading(kinds, held), held.is_numeric)],
        facts,
    )


def _record_cells(writer: Writer, record: Any, columns: Sequence[Field], entry: Entry) -> list[str]:
    return [_cell(writer, column.of(record), column, entry) for column in columns]


def _is_sentence(value: Value) -> bool:
    return isinstance(value, str) and len(value) > _LONGEST_WORD
