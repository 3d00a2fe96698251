"""Reading a cell's text as a value of a field's type."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...model.values import Prose, Ref, Value
from ...runtime import limits, types
from ...runtime.spelling import listing
from ...runtime.values import FrozenMap
from .dice import Notations
from .numbers import COMMA, POINT, plain, read_number, read_span, read_whole_number
from .vocabulary import KnownName, KnownNames
from .wording import Unreadable, loose, resembling, split_items, split_rating, unquoted, unwrapped
from .words import Words

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "x", "1", "✓", "✔"), True),
    **dict.fromkeys(("false", "no", "n", "0", "✗", "✘"), False),
}
_MOST_WORDS = 12


def is_text(type: types.Type) -> bool:
    return type in (types.TEXT, types.PROSE, types.ANY)


@dataclass
class CellReader:
    """`doubts` collects the readings that were likely but not certain."""

    vocabulary: KnownNames
    notations: Notations
    numbers: str | None = None
    """What the mapping says about this field's numbers."""
    words: Words | None = None
    """What the mapping says about this field's words. They also apply within a rating or record."""
    doubts: list[str] = field(default_factory=list)

    def read(self, type: types.Type, text: str, depth: int = 0) -> Value:
        if depth > limits.NESTING:
            raise Unreadable(f"brackets are nested more than {limits.NESTING} deep")
        match types.present(type):
            case types.Reference(kinds):
                return self._reference(kinds, text, depth)
            case types.ListOf(item):
                items = self.items(item, text)
                return tuple(self.read(item, each, depth + 1) for each in items)
            case types.Choice(options):
                return _option(options, text)
            case types.OneOf(options):
                return self._one_of(options, text, depth)
            case types.Record() | types.MapOf() as table:
                return self._table(table, text, depth)
            case types.Scalar() as scalar:
                return self._scalar(scalar, text)
        raise Unreadable(f"`{text}` is not {types.describe(type)}")

    def items(self, item: types.Type, text: str) -> list[str]:
        """The items of a list. A name may hold a comma or a slash, so names are tried first."""
        parts = split_items(unwrapped(text, "[]") if not _is_list(item) else text)
        if not isinstance(item, types.Reference):
            return [_without_quotes(part, item) for part in parts]
        items: list[str] = []
        for part in parts:
            if items and self.is_name(item.kinds, f"{items[-1]}, {part}", comma=True):
                items[-1] += f", {part}"
                continue
            for joined in self._names_in(item.kinds, part, "+"):
                items += self._names_in(item.kinds, joined, "/|")
        return items

    def alternatives(self, kinds: Sequence[str], text: str) -> list[str]:
        """`N/AP` is two alternatives, but `N+E/M` is one if `E/M` is a name."""
        found: list[str] = []
        for piece in split_items(re.sub(r" or ", "/", text), "/|"):
            before = re.split(r"[+,;]", found[-1])[-1] if found else ""
            if before and self._starts_with_name(kinds, f"{before}/{re.split(r'[+,;]', piece)[0]}"):
                found[-1] += f"/{piece}"
            else:
                found.append(piece)
        return found

    def _names_in(self, kinds: Sequence[str], text: str, separators: str) -> list[str]:
        pieces = split_items(text, separators)
        are_names = len(pieces) > 1 and all(self._starts_with_name(kinds, p) for p in pieces)
        return pieces if are_names and not self.is_name(kinds, text) else [text]

    def _starts_with_name(self, kinds: Sequence[str], text: str) -> bool:
        """Whether it is a name or a word of the mapping, with or without a rating."""
        return any(
            self.is_name(kinds, name) or bool(self.words and self.words.exact(name))
            for name in (text, split_rating(text)[0])
        )

    def member(self, table: types.Record | types.MapOf, text: str) -> tuple[Value, types.Type]:
        """The key that the text names in a record or table, and the type of its value."""
        if isinstance(table, types.MapOf):
            return self.read(table.key, unquoted(text)), table.value
        name = _option([member.name for member in table.members], text)
        return name, next(member.type for member in table.members if member.name == name)

    def _scalar(self, type: types.Scalar, text: str) -> Value:
        mark = self.numbers if self.numbers in (POINT, COMMA) else None
        match type.name:
            case "int":
                return read_whole_number(text, mark, self.doubts.append)
            case "decimal":
                return read_number(text, mark, self.doubts.append)
            case "dice":
                return self.notations.read(text, self.numbers, self.doubts.append)
            case "span":
                return read_span(text, self.doubts.append)
            case "bool":
                if loose(text) not in _TRUTHS:
                    raise Unreadable(f"`{text}` is neither yes nor no")
                return _TRUTHS[loose(text)]
            case "prose":
                return Prose(text, (text,))
        return text

    def _one_of(self, options: Sequence[types.Type], text: str, depth: int) -> Value:
        """Text would fit anything, so it is the last resort."""
        others = [option for option in options if not is_text(option)]
        if len(others) < len(options) and (inner := unquoted(text)) != text:
            return self.read(next(filter(is_text, options)), inner, depth + 1)
        faults = []
        for option in sorted(others, key=lambda option: option == types.DICE):
            try:
                return self.read(option, text, depth + 1)
            except Unreadable as fault:
                faults.append(fault)
        recognised = next((fault for fault in faults if fault.recognised), None)
        if recognised or len(others) == len(options):
            described = types.describe(types.OneOf(tuple(options)))
            suggestion = next((fault.suggestion for fault in faults if fault.suggestion), None)
            raise recognised or Unreadable(f"`{text}` is not {described}", suggestion)
        if wanted := [option for option in others if not isinstance(option, types.Record)]:
            self.doubts.append(f"kept `{text}` as text: it is not {types.describe(wanted[0])}")
        return self.read(next(filter(is_text, options)), text, depth + 1)

    def _table(self, table: types.Record | types.MapOf, text: str, depth: int) -> Value:
        rows: dict[Value, Value] = {}
        for row in split_items(
            unwrapped(text, "{}"), ";\n" if ";" in text or "{" in text else ",\n"
        ):
            name, *values = split_items(row, ":=") or [""]
            name, value = (name, ": ".join(values)) if values else split_rating(row)
            if not value:
                raise Unreadable(f"`{text}` is not {types.describe(table)}")
            key, type = self.member(table, name)
            if key in rows:
                raise Unreadable(f"`{text}` gives `{name}` twice", recognised=True)
            rows[key] = self.read(type, _without_quotes(value, type), depth + 1)
        return FrozenMap(rows)

    def _reference(self, kinds: Sequence[str], text: str, depth: int) -> Ref:
        text = self._in_other_words(text) if depth else text
        text = plain(text) if self.vocabulary.find(kinds, text) is None else text
        fault = None
        for name, rating in _readings(text):
            if term := self.vocabulary.find(kinds, name):
                # `ODD: Optical Disruptor` gives one name twice.
                if self.is_name(kinds, rating) and self.vocabulary.find(kinds, rating) == term:
                    rating = rating if term.parameters else ""
                try:
                    return Ref(term.key, self._arguments(term, rating, depth))
                except Unreadable as found:
                    # A name that merely starts or ends with an entry's is not that entry.
                    if name in (text, split_rating(text)[0]):
                        fault = fault or found
        if fault is not None:
            raise Unreadable(fault.message, fault.suggestion, word=text, recognised=True)
        name = split_rating(text)[0]
        noun = " or ".join(kinds).replace("_", " ") or "entry"
        if len(self.items(types.Reference(tuple(kinds)), text)) > 1:
            raise Unreadable(f"`{text}` names more than one {noun}, where one is wanted")
        suggestion = resembling(name, self.vocabulary.names(kinds))
        raise Unreadable(f"there is no {noun} called `{name}`", suggestion, word=name)

    def _in_other_words(self, text: str) -> str:
        for word, rating in ((text, ""), split_rating(text)):
            decision = self.words.exact(word) if self.words else None
            if decision and isinstance(decision.meaning, str):
                return with_rating(decision.meaning, rating)
        return text

    def _arguments(self, term: KnownName, rating: str, depth: int) -> tuple[Value, ...]:
        wanted = [parameter.type for parameter in term.parameters]
        given = [rating] if rating and len(wanted) == 1 else split_items(rating)
        if not wanted and given:
            raise Unreadable(f"{term.name} takes no rating, but has `{rating}`", term.name)
        if len(given) != len(wanted):
            needs = " and ".join(map(types.describe, wanted))
            example = f"{term.name} 1" if wanted == [types.INT] else None
            raise Unreadable(f"{term.name} lacks its rating, which is {needs}", example)
        if wanted == [types.INT] and rating.startswith("-"):
            self.doubts.append(f"read the rating of {term.name} as {rating}, below zero")
        return tuple(self.read(t, each, depth + 1) for t, each in zip(wanted, given, strict=True))

    def is_name(self, kinds: Sequence[str], text: str, *, comma: bool = False) -> bool:
        with suppress(Unreadable):
            term = self.vocabulary.find(kinds, text)
            return term is not None and (not comma or "," in term.name)
        return False


def with_rating(words: str, rating: str) -> str:
    """A word's own rating replaces any that its meaning has."""
    return f"{split_rating(words)[0]} ({rating})" if rating else words


def _without_quotes(text: str, type: types.Type) -> str:
    """Where text is one of several types, quotes stay, since they tell `"3"` from `3`."""
    is_needed = isinstance(type, types.OneOf) and any(map(is_text, type.options))
    return text if is_needed else unquoted(text)


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to see a name and a rating: `Spread1`, `Blast Close`, `Light MULTI`."""
    yield text, ""
    name, rating = split_rating(text.removesuffix("."))
    if rating:
        yield name, rating
    words = re.findall(r"[^\s(),:]+", text)
    for count in range(1, len(words) if len(words) <= _MOST_WORDS else 0):
        first, last = " ".join(words[:count]), " ".join(words[count:])
        yield from ((first, last), (last, first), (f"{last} {first}", ""))


def _option(options: Sequence[str], text: str) -> str:
    found = [each for each in options if each == text] or [
        each for each in options if loose(each) == loose(text)
    ]
    if len(found) != 1:
        raise Unreadable(f"`{text}` is not {listing(options)}", resembling(text, options))
    return found[0]


def _is_list(type: types.Type) -> bool:
    return isinstance(type, types.ListOf)
