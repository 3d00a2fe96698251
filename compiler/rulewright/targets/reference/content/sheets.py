"""Sheets and cards for single entries, filled in from a system's layout."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup

from ....model.entries import Entry
from ....model.language import Label
from ....model.sheets import Boxes, FieldOf, Sheet, SheetPart
from ....model.values import DiceValue, Ref
from ....runtime.values import Span
from .addresses import anchor_of, file_word
from .alphabets import natural
from .changes import mark_of
from .fields import Field
from .print_pages import printable_entries
from .site import Site
from .values import heading_of, spell_span
from .writer import Writer

_LONGEST_RULE = 1200
_MOST_BOXES = 60
_BOXES_IN_A_GROUP = 5
_SHARED_ID = "for-everyone"
"""No entry's id has a hyphen."""


class SheetSet(NamedTuple):
    """All the sheets of one kind, which share a page or a file."""

    stem: str
    title: str
    sheet: Sheet
    entries: Sequence[Entry]
    is_partial: bool


class Cell(NamedTuple):
    text: Markup = Markup()
    boxes: Sequence[int] = ()
    """The size of each group of boxes."""

    def __bool__(self) -> bool:
        return bool(self.text or self.boxes)


class PartView(NamedTuple):
    title: str
    shape: str
    headings: Sequence[str]
    centred: Sequence[bool]
    rows: Sequence[Sequence[Cell]]


class SheetView(NamedTuple):
    id: str
    name: str
    subtitle: Sequence[Markup]
    bands: Sequence[Sequence[Sequence[PartView]]]
    """From the top down, each as one column of parts or as two."""
    pack: str
    mark: str


def sheet_sets(site: Site) -> list[SheetSet]:
    sheets = {kind: each for layout in site.build.layouts for kind, each in layout.sheets.items()}
    found = []
    for kind, sheet in sheets.items():
        group = site.kind_pages.get(kind)
        printable = printable_entries(site, group) if group else ()
        if group and (entries := [e for e in printable if not site.shows_changes_only(e)]):
            stem = f"{file_word(kind)}-{'cards' if sheet.size == 'card' else 'sheets'}"
            is_partial = len(printable) < len(group.entries)
            found.append(
                SheetSet(stem, site.language.text(sheet.title), sheet, entries, is_partial)
            )
    return found


def sheet_views(writer: Writer, group: SheetSet) -> Iterator[SheetView]:
    yield from (_sheet_view(writer, group.sheet, entry) for entry in group.entries)
    if (shared := group.sheet.shared) and (part := _part(writer, shared, group.entries[0])):
        pack = writer.site.publisher(writer.ruleset.pack.name)
        yield SheetView(_SHARED_ID, part.title, (), [[[part._replace(title="")]]], pack, "")


def _sheet_view(writer: Writer, sheet: Sheet, entry: Entry) -> SheetView:
    site, bands = writer.site, list[Sequence[Sequence[PartView]]]()
    shown = [(part.column, view) for part in sheet.parts if (view := _part(writer, part, entry))]
    for is_whole, run in groupby(shown, lambda each: each[0] == "whole"):
        parts = list(run)
        names = ("whole",) if is_whole else ("left", "right")
        columns = ([view for column, view in parts if column == name] for name in names)
        bands.append([column for column in columns if column])
    subtitle = [
        writer.text(field.label) if value is True else writer.value(value, field, entry)
        for field in site.named(entry.kind, sheet.subtitle)
        if (value := field.of_entry(entry))
    ]
    anchor = anchor_of(writer.ruleset, entry.key)
    pack = site.publisher(entry.pack)
    return SheetView(anchor, heading_of(entry), subtitle, bands, pack, mark_of(site, entry))


def _part(writer: Writer, part: SheetPart, entry: Entry) -> PartView | None:
    site, given = writer.site, part.rows
    title = site.language.text(part.title)
    if callable(given):
        rows = site.derived(lambda ruleset, each: tuple(map(tuple, given(ruleset, each))), entry)
    else:
        rows = [(FieldOf(entry.key, name),) for name in given]
    if part.shape == "table":
        return _table(writer, title, part.headings, rows)
    pairs = list(_rules(writer, rows) if part.shape == "rules" else _pairs(writer, rows))
    return PartView(title, part.shape, (), (), pairs) if pairs or part.shape == "notes" else None


def _table(
    writer: Writer, title: str, headings: Sequence[str], rows: Sequence[Sequence[Any]]
) -> PartView | None:
    labels, centred, columns = [], [], list[list[Cell]]()
    for heading, *values in zip(headings, *rows, strict=True):
        cells = [_cell(writer, value) for value in values]
        if any(cells):
            fields = (_field(writer, value) for value in values if isinstance(value, FieldOf))
            label = next((field.label for field in fields if field), "")
            labels.append(writer.language.text(heading or label))
            is_short = all(len(cell.text.striptags()) <= 5 and not cell.boxes for cell in cells)
            centred.append(is_short and bool(columns))
            columns.append(cells)
    return (
        PartView(title, "table", labels, centred, [*zip(*columns, strict=True)])
        if columns
        else None
    )


def _pairs(writer: Writer, rows: Sequence[Sequence[Any]]) -> Iterator[tuple[Cell, Cell]]:
    for *label, value in rows:
        if cell := _cell(writer, value):
            field = None if label else _field(writer, value)
            yield _cell(writer, field.label if field else tuple(label)), cell


def _rules(writer: Writer, rows: Sequence[Sequence[Any]]) -> Iterator[tuple[Cell, Cell]]:
    """A rule that is there at several ratings is spelt out once, with a letter for its rating.

    Rules that share a name are told apart by their kinds.
    """
    notes: dict[Ref, Any] = {}
    for row in rows:
        noted = (cell if type(cell) is tuple else (cell, None) for cell in row if cell)
        notes |= sorted(noted, key=lambda n: natural(writer.ruleset[n[0]].name, writer.language))
    ratings = Counter(ref.key for ref in notes)
    names = Counter(writer.ruleset[key].name for key in ratings)
    for ref in dict.fromkeys(Ref(ref.key) if ratings[ref.key] > 1 else ref for ref in notes):
        if text := writer.excerpt(ref, _LONGEST_RULE):
            rule = writer.ruleset[ref]
            name = writer.link(ref, None if ref.args else heading_of(rule))
            kind = writer.ruleset.kinds[rule.kind].title if names[rule.name] > 1 else None
            note = _words(writer, (kind, notes.get(ref)))
            yield Cell(Markup(f"{name} ({note})") if note else name), Cell(text)


def _field(writer: Writer, cell: FieldOf) -> Field | None:
    return writer.site.fields[cell.entry.kind].get(cell.name)


def _cell(writer: Writer, value: Any) -> Cell:
    if not isinstance(value, Boxes):
        return Cell(_words(writer, value))
    if value.count > _MOST_BOXES:
        return Cell(writer.text(f"______ / {value.count}"))
    whole, rest = divmod(max(value.count, 0), _BOXES_IN_A_GROUP)
    return Cell(boxes=[_BOXES_IN_A_GROUP] * whole + [rest] * bool(rest))


def _words(writer: Writer, value: Any) -> Markup:
    match value:
        case None:
            return Markup()
        case FieldOf(key):
            field, entry = _field(writer, value), writer.ruleset[key]
            held = field and field.of_entry(entry)
            return Markup() if field is None or held is None else writer.value(held, field, entry)
        case Ref():
            return writer.link(value)
        case Span():
            return writer.text(spell_span(value, writer.language))
        case tuple():
            items = [words for item in value if (words := _words(writer, item))]
            has_commas = any(", " in item.striptags() for item in items)
            return Markup("; " if has_commas else ", ").join(items)
        case Label():
            named = {
                name: writer.ruleset[each].name if isinstance(each, Ref) else each
                for name, each in value.values.items()
            }
            return writer.text(writer.language.text(Label(value.source, value.plural, **named)))
        case str():
            return writer.text(writer.language.text(value))
        case DiceValue():
            return writer.text(str(value))
    return writer.text(writer.language.number(value).replace("-", "−"))
