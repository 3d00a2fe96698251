"""Filling one entry's fields from the cells of a row."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, error, warning
from ...model.values import DiceValue, Key, Prose, Value
from ...runtime import types
from ...runtime.values import FrozenMap, Span
from ...source import Place
from ...targets.export.csv_format import cell_as_text
from .cells import CellReader, is_text, with_rating
from .columns import Columns, ColumnTarget
from .dice import Notations
from .mapping import COMMENT, IGNORE, PROFILE
from .notes import Notes, shortened
from .numbers import POINT
from .parts import Joiner, PartPath
from .table import SourceCell, SourceRow
from .vocabulary import KnownNames
from .wording import Unreadable, is_blank, loose, split_items, split_rating, squeezed
from .words import Decision, Meaning

# Who wrote a text. The mapping's words apply to the table's, and the schema's words to both.
BY_TABLE, BY_MAPPING, BY_SCHEMA = range(3)

_NOTHING = frozenset({"n/a", "n.a.", "na", "none", "null", "nil"})
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)|Err:\d+")
_THROUGH = re.compile(r" to |[-–—]")
_REMARK = re.compile(r" ?[;(]| per ")


class ImportContext(NamedTuple):
    """What all the rows of one import share."""

    columns: Columns
    vocabulary: KnownNames
    notations: Notations
    notes: Notes

    def reader(self, field: str, cell: SourceCell) -> CellReader:
        numbers = self.columns.decisions.text("numbers", field)
        is_exact = cell.stored_as == "number" and (numbers is None or "decimal" in numbers)
        words = self.columns.words(field)[0]
        return CellReader(self.vocabulary, self.notations, POINT if is_exact else numbers, words)


@dataclass(eq=False)
class RowDraft:
    """The entry that a row gives, while its cells are being read."""

    context: ImportContext
    row: SourceRow
    name: str
    id: str = ""
    is_export: bool = False
    """Whether Rulewright wrote the row, so that each cell means just what it says."""
    parent_name: str = ""
    fields: dict[str, Value] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    places: dict[str, Place] = field(default_factory=dict)
    """The cell of each field that the row speaks of, readable or not."""
    implied: dict[str, SourceCell] = field(default_factory=dict)
    """Values that apply unless the row gives its own."""
    remarks: list[tuple[ColumnTarget, SourceCell]] = field(default_factory=list)
    """What followed a value in its cell: the `per 3` of `5 per 3`."""
    parts: dict[str, dict[PartPath, Value]] = field(default_factory=dict)
    alternatives: dict[str, list[SourceCell]] = field(default_factory=dict)
    """What followed the first `/`, in fields where that separates alternatives."""
    failed: bool = False

    def report(self, problem: Diagnostic) -> None:
        self.failed |= problem.severity == "error"
        self.context.notes.report(problem, self.row)

    def decided(self, decision: str) -> None:
        self.context.notes.decided(decision, self.row)

    def gives(self, name: str) -> bool:
        """Whether the row speaks of this field, or of this part of one, such as `soak.head`."""
        target = self.context.columns.named(name)
        if target is None or not target.path:
            return name in self.places
        whole = self.fields.get(target.field)
        for key in target.path:
            whole = whole.get(key) if isinstance(whole, FrozenMap) else whole
        paths = self.parts.get(target.field, ())
        return whole is not None or any(p[: len(target.path)] == target.path for p in paths)

    def take(self, target: ColumnTarget, cell: SourceCell, author: int = BY_TABLE) -> None:
        """Read a cell into a field, item by item if that is a list, so that all faults show."""
        if self._translate(target, cell, author, whole=True):
            return
        cell = self._first_alternative(target, cell)
        if isinstance(target.type, types.ListOf):
            type, items = target.type.item, cell.items
            if self.is_export and cell.text == "[]" and items is None:
                self.store(target, (), cell)
            elif items is None:
                texts = self.context.reader(target.field, cell).items(type, cell.text)
                items = tuple(part_of(cell, text) for text in texts)
        elif cell.stored_as == "flags" and cell.items and not is_text(target.type):
            type, items = target.type, cell.items
        else:
            if target.type == types.SPAN and cell.items and len(cell.items) == 2:
                cell = cell._replace(text=" to ".join(end.text for end in cell.items))
            if self.is_export and is_text(target.type):
                cell = cell._replace(text=cell_as_text(cell.text))
            for end, part in self.ends(target, cell):
                self._take_item(end, end.type, part, author)
            return
        for item in items or ():
            if not self._translate(target, item, author, whole=False):
                self._take_item(target, type, item, author)

    def split_alternatives(self, field: str, cell: SourceCell) -> list[str]:
        type = types.present(self.context.columns.fields[field].type)
        type = type.item if isinstance(type, types.ListOf) else type
        if isinstance(type, types.Reference):
            return self.context.reader(field, cell).alternatives(type.kinds, cell.text)
        return split_items(cell.text, "/")

    def ends(self, target: ColumnTarget, cell: SourceCell) -> list[tuple[ColumnTarget, SourceCell]]:
        """The two fields that a set such as `Reach/Close` fills; for any other cell, just one."""
        far_end = self.context.columns.far_end(target.field)
        if far_end and isinstance(target.type, types.Reference):
            reader = self.context.reader(target.field, cell)
            label, rest = labelled(cell.text, self.context.columns)
            ends = reader.items(target.type, _THROUGH.sub("/", rest if label else cell.text))
            is_one = reader.is_name(target.type.kinds, cell.text)
            if len(ends) == 2 and not is_one:
                return [(target, part_of(cell, ends[0])), (far_end, part_of(cell, ends[1]))]
        return [(target, cell)]

    def take_named(self, values: Mapping[str, str], place: Place, author: int = BY_MAPPING) -> None:
        """Fields and their values, from the mapping file or the schema."""
        for name, text in values.items():
            if target := self.context.columns.named(name):
                self.take(target, SourceCell(text, place), author)

    def obey(
        self, meaning: Meaning, cell: SourceCell, subject: str, author: int = BY_MAPPING
    ) -> bool:
        """Carry out a meaning that is not just other words."""
        reason = f"as the {'mapping' if author == BY_MAPPING else 'schema'} says"
        if meaning == IGNORE:
            self.decided(f"left out {subject}, {reason}")
        elif meaning == COMMENT:
            self.comments.append(cell.text)
            self.decided(f"kept {subject} as a comment, {reason}")
        elif isinstance(meaning, str):
            return False
        else:
            self.take_named(meaning, cell.place, author)
            self.decided(f"read {subject} as {spell_fields(meaning)}, {reason}")
        return True

    def read(
        self, target: ColumnTarget, type: types.Type, cell: SourceCell
    ) -> tuple[Value, list[str]]:
        """The value and any doubts about it, without changing the draft."""
        if _SPREADSHEET_ERROR.fullmatch(cell.text) and not self.is_export:
            raise Unreadable(f"`{cell.text}` is a spreadsheet's error, not a value")
        reader = self.context.reader(target.field, cell)
        reader.numbers = reader.numbers or (POINT if self.is_export else None)
        is_last_roll = (target.field, target.path) == (self.context.columns.roll_field, ("max",))
        if is_last_roll and cell.text in ("00", "000"):  # Percentile dice show 100 as `00`.
            cell = cell._replace(text=f"1{cell.text}")
        if cell.stored_as == "date" and is_text(type):
            reader.doubts.append(f"the spreadsheet holds `{cell.text}` as a date, not as text")
        try:
            return reader.read(type, cell.text), reader.doubts
        except Unreadable as fault:
            name, rating = split_rating(cell.text)
            if cell.stored_as == "flags" and rating == "1":
                # A flag that is on may be stored as 1, which is then no rating.
                return reader.read(type, name), reader.doubts
            label, rest = labelled(cell.text, self.context.columns)
            if label != target.field:
                raise
            try:
                return reader.read(type, rest), reader.doubts
            except Unreadable as without_label:
                # The last word of an unknown name is probably part of it, and not a label.
                is_name = isinstance(type, types.Reference) and cell.text.startswith(rest)
                raise (fault if is_name else without_label) from None

    def join_parts(self) -> None:
        """Make one value of each field that several columns gave in parts."""
        columns = self.context.columns
        for name, parts in self.parts.items():
            cell = SourceCell("", self.places[name])
            joiner = Joiner(partial(self._die, name), self._touches(name))
            try:
                self.store(ColumnTarget(name), joiner.join(columns.fields[name].type, parts), cell)
            except Unreadable as fault:
                self.refuse(ColumnTarget(name), cell, fault)
        for name, value in self.fields.items():
            if isinstance(value, FrozenMap) and self._touches(name) and not self.is_export:
                self.fields[name] = _in_order(value)

    def store(self, target: ColumnTarget, value: Value, cell: SourceCell) -> None:
        self.places.setdefault(target.field, cell.place)
        if target.path:
            parts = self.parts.setdefault(target.field, {})
            merged = _merged(parts.get(target.path), value)
            parts[target.path] = value if merged is None else merged
        else:
            merged = _merged(self.fields.get(target.field), value)
            self.fields[target.field] = value if merged is None else merged
        if merged is None:
            message = f"`{target.field}` is given twice, with different values"
            hint = "correct the table, or `ignore` one of them in a mapping file"
            self.report(error("import-value", message, cell.place, hint))

    def refuse(self, target: ColumnTarget, cell: SourceCell, fault: Unreadable) -> None:
        questions, name = self.context.notes.questions, target.field
        if fault.settled_by == "numbers":
            questions.numbers[name] = fault.suggestion
            hint = f"say {fault.suggestion} under `numbers: {name}:` in a mapping file"
        else:
            word = fault.word or cell.text
            questions.values.setdefault(name, {})[word] = fault.suggestion
            guess = f"did you mean `{fault.suggestion}`? " if fault.suggestion else ""
            hint = f"{guess}{'Correct' if guess else 'correct'} the table, or say what"
            hint += f" `{shortened(word)}` means under `values: {name}:` in a mapping file"
            homes = self.context.columns.fields_for(word)
            if isinstance(target.type, types.ListOf) and homes and name not in homes:
                hint = f"it belongs in `{homes[0]}`. In a mapping file, say that its column is"
                hint += f" `{PROFILE}`, which sorts a mixed list into fields; or say what it"
                hint += f" means under `values: {name}:`"
        message = f"in `{name}`, {shortened(fault.message, 300)}"
        self.report(error("import-value", message, cell.place, hint))

    def _die(self, field: str, symbol: str | None) -> Key:
        notations = self.context.notations
        usual = self.context.columns.decisions.text("numbers", field)
        die = notations.usual_die(usual) if symbol is None else notations.die(symbol)
        if die is None:
            raise Unreadable("which die is meant?", "a die", settled_by="numbers")
        return die

    def _touches(self, field: str) -> bool:
        return self.context.columns.kind.field_schema(field).get("x-bands") == "touching"

    def _first_alternative(self, target: ColumnTarget, cell: SourceCell) -> SourceCell:
        """Set aside the other alternatives, if the schema says that this field can have them."""
        annotations = self.context.columns.annotations
        records = filter(None, map(annotations.record_of, annotations.alternatives.values()))
        varies = any(record.member(target.field) for record in records)
        if not varies or self.is_export or target.path or cell.text.lower() in _NOTHING:
            return cell
        first, *others = self.split_alternatives(target.field, cell) or [""]
        if not others:
            if target.field in annotations.alternatives and len(split_items(cell.text)) > 1:
                message = f"in `{target.field}`, read `{shortened(cell.text)}` as all together"
                hint = "write `/` between alternatives, and `+` between things that act together"
                self.report(warning("import-guess", message, cell.place, hint))
            return cell
        self.alternatives.setdefault(target.field, []).extend(
            part_of(cell, text) for text in others
        )
        return part_of(cell, first)

    def _translate(
        self, target: ColumnTarget, cell: SourceCell, author: int, *, whole: bool
    ) -> bool:
        """Follow what the mapping or the schema says that this text means, if either does."""
        mapping, schema = self.context.columns.words(target.field)
        takes_ratings = isinstance(target.type, types.Reference) or not whole
        for words, by in ((mapping, BY_MAPPING), (schema, BY_SCHEMA)):
            if by <= author or (by == BY_SCHEMA and (target.path or self.is_export)):
                continue
            decision, rating = words.find(cell.text), ""
            if decision is None and takes_ratings:
                stem, rating = split_rating(cell.text)
                decision = words.exact(stem)
            if decision is not None:
                self._follow(target, cell, decision, by, rating)
                return True
        return False

    def _follow(
        self, target: ColumnTarget, cell: SourceCell, decision: Decision, by: int, rating: str = ""
    ) -> None:
        subject, meaning = f"`{decision.word}` in `{target.field}`", decision.meaning
        if meaning == COMMENT:
            cell = cell._replace(text=f"{target.field}: {cell.text}")
        if not self.obey(meaning, cell, subject, by) and isinstance(meaning, str):
            shown = split_rating(meaning)[0] if rating else meaning
            if by == BY_MAPPING and squeezed(shown) != squeezed(decision.word):
                self.decided(f"read {subject} as `{shown}`, as the mapping says")
            self.take(target, SourceCell(with_rating(meaning, rating), cell.place), by)

    def _take_item(
        self, target: ColumnTarget, type: types.Type, cell: SourceCell, author: int
    ) -> None:
        if is_blank(cell.text) and not (self.is_export and is_text(type)):
            return
        try:
            value, doubts = self.read(target, type, cell)
        except Unreadable as fault:
            words = self.context.columns.words(target.field)[0]
            is_unknown = author == BY_TABLE and not fault.recognised
            if cell.text.lower() in _NOTHING:
                self.decided(f"read `{cell.text}` in `{target.field}` as empty")
            elif is_unknown and (decision := words.for_unknown(cell.text)):
                self._follow(target, cell, decision, BY_MAPPING)
            elif fault.recognised or not self._take_before_remark(target, type, cell):
                self.places.setdefault(target.field, cell.place)
                self.refuse(target, cell, fault)
            return
        meaning = self.context.columns.decisions.text("numbers", target.field)
        if meaning and isinstance(value, DiceValue) and cell.text.isdigit():
            self.decided(
                f"read bare numbers in `{target.field}` as `{meaning}`, as the mapping says"
            )
        for doubt in doubts:
            hint = "check it; a mapping file can settle it under `values`"
            self.report(warning("import-guess", f"in `{target.field}`, {doubt}", cell.place, hint))
        self.store(target, (value,) if isinstance(target.type, types.ListOf) else value, cell)

    def _take_before_remark(self, target: ColumnTarget, type: types.Type, cell: SourceCell) -> bool:
        remark = _REMARK.search(cell.text, 1)
        if remark is None or not cell.text[0].isdigit() or isinstance(type, types.Reference):
            return False
        self._take_item(target, type, part_of(cell, cell.text[: remark.start()]), BY_SCHEMA)
        self.remarks.append((target, part_of(cell, cell.text[remark.start() :].strip("; "))))
        return True


def labelled(text: str, columns: Columns) -> tuple[str | None, str]:
    """The field and value in `Range C`, `Burst: 2`, `T4` or `1+4§ damage`."""
    for gap in reversed(list(re.finditer(r"[:=] ?| |(?<=[^\W\d])(?=\d)", text[:60]))):
        if (name := columns.labels.get(loose(text[: gap.start()]))) and text[gap.end() :]:
            return name, text[gap.end() :].strip()
    value, _, last = text.rpartition(" ")
    return (columns.labels.get(loose(last)), value) if value and len(last) > 1 else (None, text)


def part_of(cell: SourceCell, text: str) -> SourceCell:
    """Some of a cell's text, at its own place if that can be found."""
    source, start, _ = cell.place
    found = cell.place.text.find(text)
    place = Place(source, start + found, start + found + len(text)) if found >= 0 else cell.place
    return SourceCell(text, place, cell.stored_as)


def spell_fields(values: Mapping[str, str]) -> str:
    return " and ".join(f"`{name}: {value}`" for name, value in values.items()) or "nothing"


def _merged(old: Value | None, new: Value) -> Value | None:
    """Lists, tables and prose from several columns join; anything else must agree."""
    if isinstance(old, FrozenMap) and isinstance(new, FrozenMap):
        agree = all(old[key] == value for key, value in new.items() if key in old)
        return FrozenMap({**old, **new}) if agree else None
    if isinstance(old, tuple) and isinstance(new, tuple):
        return old + new
    if isinstance(old, Prose) and isinstance(new, Prose):
        text = f"{old.written}\n\n{new.written}"
        return Prose(text, (text,))
    return new if old is None or old == new else None


def _in_order(bands: FrozenMap[Any, Value]) -> Value:
    """Touching bands, the nearest first. A single number reaches back to the band before it."""
    if not all(isinstance(span, Span) for span in bands):
        return bands
    rows, start = {}, 0
    for span in sorted(bands, key=lambda span: (span.max is None, span.max or 0)):
        is_end = span.max is not None and start < span.max == span.min
        rows[Span(start, span.max) if is_end else span] = bands[span]
        start = span.max or start
    return FrozenMap(rows)
