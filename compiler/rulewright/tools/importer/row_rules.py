"""The notations that involve several cells of a row, as the kind's schema teaches them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from ...diagnostics import error
from ...model.values import Value
from ...runtime import types
from ...runtime.values import FrozenMap
from .annotations import RowRule
from .columns import ColumnTarget
from .rows import BY_SCHEMA, RowDraft, spell_fields
from .table import SourceCell
from .wording import Unreadable, is_blank, squeezed
from .words import PLACEHOLDER, filled_in, match_pattern

# Stands for a slash within a name, such as `E/M`, while a pattern looks for the other slashes.
_INNER_SLASH = "\ue000"


class FilledCell(NamedTuple):
    target: ColumnTarget
    cell: SourceCell


def apply_notations(
    draft: RowDraft, cells: Sequence[FilledCell], in_table: set[str]
) -> list[FilledCell]:
    """Carry out each of `x-notations` that fits, and return the cells that are left to read."""
    left = list(cells)
    for rule in draft.context.columns.annotations.notations:
        whole = {t.field: cell for t, cell in left if not t.path and not is_blank(cell.text)}
        present = {target.field for target, cell in left if not is_blank(cell.text)}
        parts = _placeholders(draft, rule, whole)
        if parts is None or not _has_and_lacks(rule, present, in_table):
            continue
        used = [name for name, texts in rule.when.items() if PLACEHOLDER.search(texts[0])]
        left = [each for each in left if not any(each.cell is whole[name] for name in used)]
        values = cast(Mapping[str, str], filled_in(rule.read, parts))
        written = {name: whole[name].text for name in used or rule.when}
        draft.decided(f"read {spell_fields(written)} as {spell_fields(values)}, as the schema says")
        draft.take_named(values, whole[used[0]].place if used else draft.row.place, BY_SCHEMA)
    return left


def apply_implied(draft: RowDraft, in_table: set[str]) -> None:
    """Fill in what `x-implies` concludes from the other fields, unless the row gives it."""
    for rule in draft.context.columns.annotations.implied:
        present = {name for name, value in draft.fields.items() if value not in ((), FrozenMap())}
        values = {name: text for name, text in rule.read.items() if name not in draft.places}
        holds = all(
            name in present and draft.fields[name] in _values(draft, name, texts)
            for name, texts in rule.when.items()
        )
        if holds and _has_and_lacks(rule, present, in_table) and values.keys() == rule.read.keys():
            draft.decided(f"gave it {spell_fields(values)}, which follows from its other fields")
            draft.take_named(values, draft.row.place, BY_SCHEMA)


def join_alternatives(draft: RowDraft) -> None:
    """Make a record of each alternative after the first: the `DA` of `AP/DA`."""
    columns = draft.context.columns
    for field, into in columns.annotations.alternatives.items():
        record = columns.annotations.record_of(into)
        assert record is not None
        given = {m.name: each for m in record.members if (each := draft.alternatives.get(m.name))}
        count = len(given.get(field, ()))
        if odd := next((name for name, cells in given.items() if len(cells) != count), None):
            message = f"`{odd}` has {len(given[odd]) + 1} alternatives, and `{field}` {count + 1}"
            hint = f"give one value or one for each, or write out `{into}` in a column of its own"
            draft.report(error("import-value", message, given[odd][0].place, hint))
        elif count:
            records = tuple(_alternative(draft, record, field, given, n) for n in range(count))
            draft.store(ColumnTarget(into), records, given[field][0])
            draft.decided(f"read the alternatives in `{field}`, after the first, as `{into}`")


def _alternative(
    draft: RowDraft,
    record: types.Record,
    field: str,
    given: Mapping[str, list[SourceCell]],
    index: int,
) -> Value:
    """It is named by its own words, and shares with the entry whatever it does not give."""
    columns = draft.context.columns
    other = RowDraft(draft.context, draft.row, draft.name)
    for name, cells in given.items():
        other.take(ColumnTarget(name, types.present(columns.fields[name].type)), cells[index])
    draft.failed |= other.failed
    # What the record has no room for belongs to the entry, as it would after the first alternative.
    draft.comments += other.comments
    draft.remarks += other.remarks
    for name, value in other.fields.items():
        if record.member(name) is None:
            draft.store(ColumnTarget(name), value, given[field][index])
    values: dict[str, object] = {}
    for name, *_ in record.members:
        if name == "name":
            values[name] = given[field][index].text
        elif name in given or name in other.fields:
            values[name] = other.fields.get(name)
        elif name in columns.kind.fields:
            values[name] = draft.fields.get(name, columns.fields[name].default)
    return FrozenMap((name, cast(Value, v)) for name, v in values.items() if v is not None)


def _placeholders(
    draft: RowDraft, rule: RowRule, cells: Mapping[str, SourceCell]
) -> dict[str, str] | None:
    """The text of each placeholder, if every cell that the rule names fits."""
    parts: dict[str, str] = {}
    for name, texts in rule.when.items():
        cell = cells.get(name)
        if cell is None or draft.context.columns.words(name)[0].find(cell.text):
            return None
        if not PLACEHOLDER.search(texts[0]):
            known = list(_values(draft, name, texts))
            is_same = any(each in known for each in _values(draft, name, [cell.text]))
            if not is_same and squeezed(cell.text) not in map(squeezed, texts):
                return None
            continue
        text = cell.text
        if name in draft.context.columns.annotations.alternatives:
            pieces = draft.split_alternatives(name, cell)
            text = "/".join(piece.replace("/", _INNER_SLASH) for piece in pieces)
        found = next(filter(None, (match_pattern(pattern, text) for pattern in texts)), None)
        if found is None:
            return None
        parts |= {key: part.replace(_INNER_SLASH, "/") for key, part in found.items()}
    return parts


def _values(draft: RowDraft, field: str, texts: Sequence[str]) -> Iterator[Value]:
    """Those of the texts that can be read as values of the field."""
    target = draft.context.columns.named(field)
    assert target is not None
    for text in texts:
        with suppress(Unreadable):
            yield draft.read(target, target.type, SourceCell(text, draft.row.place))[0]


def _has_and_lacks(rule: RowRule, present: set[str], in_table: set[str]) -> bool:
    absent = present.isdisjoint(rule.lacks + rule.blank)
    return absent and present.issuperset(rule.has) and in_table.issuperset(rule.blank)
