"""Filling one entry's fields from the cells of a row."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...diagnostics import Diagnostic, error, warning
from ...model.values import DiceValue, Prose, Value
from ...runtime import types
from ...runtime.values import FrozenMap, Span
from ...source import Place
from .cells import CellReader, is_text
from .columns import Columns, Target, compound_type
from .dice import Notations
from .mapping import COMMENT, IGNORE, Meaning
from .notes import Notes, shortened
from .numbers import POINT
from .table import Cell, Row
from .vocabulary import Vocabulary
from .wording import Unreadable, is_blank, loose, split_rating, squeezed

_NOTHING = frozenset({"n/a", "n.a.", "na", "none", "null", "nil"})
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)|Err:\d+")
_THROUGH = re.compile(r" to |[-–—]")
_REMARK = re.compile(r" ?[;(]| per ")


class Context(NamedTuple):
    """What all the rows of one import share."""

    columns: Columns
    vocabulary: Vocabulary
    notations: Notations
    notes: Notes

    def reader(self, field: str, cell: Cell) -> CellReader:
        numbers = self.columns.decisions.text("numbers", field)
        is_exact = cell.stored_as == "number" and (numbers is None or "decimal" in numbers)
        return CellReader(self.vocabulary, self.notations, POINT if is_exact else numbers)


@dataclass(eq=False)
class Draft:
    """An entry in the making."""

    context: Context
    row: Row
    name: str
    id: str = ""
    fields: dict[str, Value] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    places: dict[str, Place] = field(default_factory=dict)
    """The cell of each field that the row speaks of, readable or not."""
    implied: dict[str, Cell] = field(default_factory=dict)
    """Values that apply unless the row gives its own."""
    remarks: list[tuple[Target, Cell]] = field(default_factory=list)
    """What followed a value in its cell: the `per 3` of `5 per 3`."""
    parts: dict[str, dict[Value, Value]] = field(default_factory=dict)
    failed: bool = False

    def report(self, problem: Diagnostic) -> None:
        self.failed |= problem.severity == "error"
        self.context.notes.report(problem, self.row)

    def decided(self, decision: str) -> None:
        self.context.notes.decided(decision, self.row)

    def take(self, target: Target, cell: Cell, *, mapped: bool = True) -> None:
        """Read a cell into a field, item by item if that is a list, so that all faults show."""
        if mapped and self._follow_mapping(target, cell, whole=True):
            return
        if not isinstance(target.type, types.ListOf):
            for end, part in self.ends(target, cell):
                self._take_item(end, end.type, part)
            return
        items = cell.items
        if items is None:
            texts = self.context.reader(target.field, cell).items(target.type.item, cell.text)
            items = tuple(part_of(cell, text) for text in texts)
        for item in items:
            if not (mapped and self._follow_mapping(target, item, whole=False)):
                self._take_item(target, target.type.item, item)

    def ends(self, target: Target, cell: Cell) -> list[tuple[Target, Cell]]:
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

    def take_named(self, values: Mapping[str, str], place: Place) -> None:
        """Fields and their values, from the mapping file."""
        for name, text in values.items():
            if target := self.context.columns.named(name):
                self.take(target, Cell(text, place), mapped=False)

    def obey(self, meaning: Meaning, cell: Cell, subject: str) -> bool:
        """Carry out a meaning that is not just other words."""
        if meaning == IGNORE:
            self.decided(f"left out {subject}, as the mapping says")
        elif meaning == COMMENT:
            self.comments.append(cell.text)
            self.decided(f"kept {subject} as a comment, as the mapping says")
        elif isinstance(meaning, str):
            return False
        else:
            self.take_named(meaning, cell.place)
            self.decided(f"read {subject} as {spell_fields(meaning)}, as the mapping says")
        return True

    def read(self, target: Target, type: types.Type, cell: Cell) -> tuple[Value, list[str]]:
        """The value and any doubts about it, without changing the draft."""
        if _SPREADSHEET_ERROR.fullmatch(cell.text):
            raise Unreadable(f"`{cell.text}` is a spreadsheet's error, not a value")
        reader = self.context.reader(target.field, cell)
        if cell.stored_as == "date" and is_text(type):
            reader.doubts.append(f"the spreadsheet holds `{cell.text}` as a date, not as text")
        try:
            return reader.read(type, cell.text), reader.doubts
        except Unreadable:
            label, rest = labelled(cell.text, self.context.columns)
            if label != target.field:
                raise
            return reader.read(type, rest), reader.doubts

    def join_parts(self) -> None:
        """Make one value of each field that several columns gave in parts."""
        for name, parts in self.parts.items():
            compound = compound_type(self.context.columns.fields[name].type, parts)
            numbers = {key: part for key, part in parts.items() if isinstance(part, int)}
            value: Value = FrozenMap(parts)
            if compound == types.SPAN:
                value = Span(numbers.get("min"), numbers.get("max"))
            elif compound == types.DICE:
                notations = self.context.notations
                symbol = parts.get("die") or self.context.columns.decisions.text("numbers", name)
                die = notations.die(str(symbol)) if "die" in parts else None
                die = die if "die" in parts else notations.usual_die(symbol and str(symbol))
                if die is None:
                    fault = Unreadable("which die is meant?", "a die", settled_by="numbers")
                    self.refuse(Target(name), Cell("", self.places[name]), fault)
                    continue
                value = DiceValue(numbers.get("flat", 0), numbers.get("count", 0), die)
            self._store(Target(name), value, Cell("", self.places[name]))

    def refuse(self, target: Target, cell: Cell, fault: Unreadable) -> None:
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
        message = f"in `{name}`, {shortened(fault.message, 300)}"
        self.report(error("import-value", message, cell.place, hint))

    def _follow_mapping(self, target: Target, cell: Cell, *, whole: bool) -> bool:
        decisions = self.context.columns.decisions
        decision, rating = decisions.get("values", target.field, cell.text), ""
        takes_ratings = isinstance(target.type, types.Reference) or not whole
        if decision is None and takes_ratings:
            stem, rating = split_rating(cell.text)
            decision = decisions.get("values", target.field, stem)
        if decision is None:
            return False
        subject, meaning = f"`{decision.word}` in `{target.field}`", decision.meaning
        if meaning == COMMENT:
            cell = cell._replace(text=f"{target.field}: {cell.text}")
        if not self.obey(meaning, cell, subject) and isinstance(meaning, str):
            text = f"{split_rating(meaning)[0]} ({rating})" if rating else meaning
            shown = split_rating(meaning)[0] if rating else meaning
            if squeezed(shown) != squeezed(decision.word):
                self.decided(f"read {subject} as `{shown}`, as the mapping says")
            self.take(target, Cell(text, cell.place), mapped=False)
        return True

    def _take_item(self, target: Target, type: types.Type, cell: Cell) -> None:
        if is_blank(cell.text):
            return
        try:
            value, doubts = self.read(target, type, cell)
        except Unreadable as fault:
            if cell.text.lower() in _NOTHING:
                self.decided(f"read `{cell.text}` in `{target.field}` as empty")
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
        self._store(target, (value,) if isinstance(target.type, types.ListOf) else value, cell)

    def _take_before_remark(self, target: Target, type: types.Type, cell: Cell) -> bool:
        remark = _REMARK.search(cell.text, 1)
        if remark is None or not cell.text[0].isdigit() or isinstance(type, types.Reference):
            return False
        self._take_item(target, type, part_of(cell, cell.text[: remark.start()]))
        self.remarks.append((target, part_of(cell, cell.text[remark.start() :].strip("; "))))
        return True

    def _store(self, target: Target, value: Value, cell: Cell) -> None:
        self.places.setdefault(target.field, cell.place)
        if target.part is None:
            merged = _merged(self.fields.get(target.field), value)
            self.fields[target.field] = value if merged is None else merged
        else:
            parts = self.parts.setdefault(target.field, {})
            merged = _merged(parts.get(target.part), value)
            parts[target.part] = value if merged is None else merged
        if merged is None:
            message = f"`{target.field}` is given twice, with different values"
            hint = "correct the table, or `ignore` one of them in a mapping file"
            self.report(error("import-value", message, cell.place, hint))


def labelled(text: str, columns: Columns) -> tuple[str | None, str]:
    """The field and value in `Range C`, `Burst: 2`, `T4` or `1+4§ damage`."""
    for gap in reversed(list(re.finditer(r"[:=] ?| |(?<=[^\W\d])(?=\d)", text[:60]))):
        if (name := columns.labels.get(loose(text[: gap.start()]))) and text[gap.end() :]:
            return name, text[gap.end() :].strip()
    value, _, last = text.rpartition(" ")
    return (columns.labels.get(loose(last)), value) if value and len(last) > 1 else (None, text)


def part_of(cell: Cell, text: str) -> Cell:
    """Some of a cell's text, at its own place if that can be found."""
    source, start, _ = cell.place
    found = cell.place.text.find(text)
    place = Place(source, start + found, start + found + len(text)) if found >= 0 else cell.place
    return Cell(text, place, cell.stored_as)


def spell_fields(values: Mapping[str, str]) -> str:
    return " and ".join(f"`{name}: {value}`" for name, value in values.items()) or "nothing"


def _merged(old: Value | None, new: Value) -> Value | None:
    """Lists and prose from several columns join; anything else must agree."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        return old + new
    if isinstance(old, Prose) and isinstance(new, Prose):
        text = f"{old.written}\n\n{new.written}"
        return Prose(text, (text,))
    return new if old is None or old == new else None
