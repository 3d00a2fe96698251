"""A kind's fields with their labels, and how their values sort."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from ....model.entries import Entry
from ....model.kinds import Kind
from ....model.language import ENGLISH, Label, Language
from ....model.ruleset import Ruleset
from ....model.shapes import option_for
from ....model.values import DiceValue, Prose, Value
from ....runtime import types
from ....runtime.dice import standard_sides
from ....runtime.values import FrozenMap, Span
from .alphabets import natural

MOST_COLUMNS = 7
_LONGEST_CELL = 60
_INITIALS = re.compile(r"\b[b-df-hj-np-tv-xz]{2,}\b")
_COMMON_TITLES = {
    "name": Label("Name"),
    "text": Label("Text"),
    "aliases": Label("Aliases"),
    "formerly": Label("Formerly"),
    "tags": Label("Tags"),
    "source": Label("Source"),
    "ruling": Label("Ruling"),
    "at_table": Label("At table"),
    "printed": Label("Printed"),
    "gm_only": Label("GM only"),
}

SortKey: TypeAlias = tuple[float, str]
LAST: SortKey = (1e30, "")


class Field(NamedTuple):
    path: tuple[str, ...]
    label: str
    type: types.Type
    schema: Mapping[str, Any]
    kind: Kind
    default: object = None
    derive: Callable[[Entry], Any] | None = None
    """Gives what a layout shows in the field's place."""
    stacked: bool = False
    with_rules: bool = False
    language: Language = ENGLISH
    context: str = ""
    """Where a catalogue has its title, as in `field/weapon/modes/burst`. Empty for a label."""

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def is_numeric(self) -> bool:
        return self.type in (types.INT, types.DECIMAL)

    def word(self, word: str) -> str:
        """One of its choices, or a key of its table, as readers see it."""
        if isinstance(word, Label):
            return self.language.text(word)
        title = title_of(word) if isinstance(self.type, types.Choice) else word
        return self.language.text(title, self.context and f"{self.context}/value")

    def of(self, values: Mapping[str, Value]) -> "Value | None":
        """Its value in a record. An empty list or text counts as none."""
        value: Any = values
        for name in self.path:
            value = value.get(name) if value is not None else None
        return _unless_empty(value)

    def of_entry(self, entry: Entry) -> "Value | None":
        return _unless_empty(self.derive(entry)) if self.derive else self.of(entry.fields)

    def members(self) -> tuple["Field", ...]:
        """A record's members, with paths from the record."""
        if not isinstance(self.type, types.Record):
            return ()
        schemas = self.schema.get("properties", {})
        return tuple(_field(m, schemas.get(m.name), self) for m in self.type.members)

    def items(self) -> "Field":
        """What a list or a table holds."""
        if isinstance(self.type, types.ListOf):
            return self._inner(self.type.item, "items")
        held = self.type.value if isinstance(self.type, types.MapOf) else types.ANY
        return self._inner(held, "additionalProperties")

    def keys(self) -> "Field":
        key = self.type.key if isinstance(self.type, types.MapOf) else types.TEXT
        return self._inner(key, "propertyNames")

    def holding(self, value: Value) -> "Field":
        """The field narrowed to whichever of its alternatives the value is."""
        if not isinstance(self.type, types.OneOf):
            return self
        options = self.type.options
        # A plain number or text is spelt by its own type, and keeps the whole field's schema.
        shaped = tuple(each for each in options if not isinstance(each, types.Scalar))
        option = option_for(value, types.OneOf(shaped))
        if option not in shaped:
            return self._replace(type=types.ANY)
        written = self.schema.get("anyOf") or self.schema.get("oneOf") or ()
        schema = written[options.index(option)] if len(written) == len(options) else None
        return self._replace(type=option, schema=_resolved(schema, self.kind))

    def _inner(self, type: types.Type, keyword: str) -> "Field":
        schema = _resolved(self.schema.get(keyword), self.kind)
        context = self.context and self.context + ("/key" if keyword == "propertyNames" else "")
        title = str(schema.get("title", ""))
        label = title and self.language.text(title, context and f"{context}/heading")
        return Field(
            (),
            label,
            types.present(type),
            schema,
            self.kind,
            language=self.language,
            context=context,
        )


def fields_of(kind: Kind, language: Language = ENGLISH) -> dict[str, Field]:
    """Its own fields and the common ones."""
    entry = Field((), "", types.ANY, {}, kind, language=language, context=f"field/{kind.name}")
    titles = {name: title for name, title in _COMMON_TITLES.items() if name not in kind.fields}
    return {
        name: _field(member, kind.field_schema(name), entry, titles.get(name))
        for name, member in kind.all_fields.items()
    }


def columns_of(fields: Iterable[Field], entries: Sequence[Entry]) -> tuple[Field, ...]:
    """A column for each field that says something about an entry; a record has one per member."""
    return tuple(
        column
        for field in fields
        for column in _spread(field)
        if any(not is_blank(column, column.of_entry(entry)) for entry in entries)
    )


def short_fields(fields: Iterable[Field], entries: Sequence[Entry]) -> Iterator[Field]:
    """Those whose values fit in a table's cell."""
    for field in fields:
        parts = field.members() or (
            field.items() if isinstance(field.type, types.ListOf) else field,
        )
        if field.type == types.TEXT:
            if all(len(str(field.of_entry(entry))) <= _LONGEST_CELL for entry in entries):
                yield field
        elif field.schema.get("x-bands") == "touching" or all(_is_word(p.type) for p in parts):
            yield field


def used_members(record: Field, records: Iterable[Any]) -> list[Field]:
    """The members that say something in at least one of these records."""
    records = list(records)
    return [m for m in record.members() if any(not is_blank(m, m.of(r)) for r in records)]


def key_heading(kinds: Mapping[str, Kind], table: Field) -> str:
    keys, language = table.keys(), table.language
    if keys.label or keys.type != types.SPAN:
        return keys.label or _kind_title(kinds, keys) or language.label("For")
    return language.label("heading|Roll") if "x-covers" in table.schema else language.label("Value")


def value_heading(kinds: Mapping[str, Kind], held: Field) -> str:
    return held.label or _kind_title(kinds, held) or held.language.label("Result")


def is_blank(field: Field, value: "Value | None") -> bool:
    """Whether it is absent, or a default that readers assume.

    Such a default is zero, empty or false. In a system's own kind it may also be true.
    """
    usual = value == field.default and (not value or (value is True and not field.kind.pack))
    return value is None or usual


def title_of(word: str) -> str:
    """`extra_heavy` as `Extra heavy`. A word with no vowel is taken for initials."""
    words = _INITIALS.sub(lambda found: found[0].upper(), word.replace("_", " "))
    return words[:1].upper() + words[1:]


def magnitude(value: "Value | None", field: Field, ruleset: Ruleset) -> SortKey:
    """Where a value falls in a sorted column: dice by their mean, choices in the schema's order."""
    type, language = field.type, field.language
    if isinstance(value, int | Decimal):
        return float(value), ""
    if isinstance(value, tuple) and value and isinstance(value[0], int | Span):
        return magnitude(value[0], field, ruleset)[0], natural(ruleset.spell(value), language)
    if isinstance(value, DiceValue):
        return value.flat + value.count * _mean_face(value, ruleset), ""
    if isinstance(value, Span):
        return -LAST[0] if value.min is None else value.min, ""
    if isinstance(value, FrozenMap) and all(isinstance(key, Span) for key in value):
        return max((key.max or key.min or 0 for key in value), default=0), ""
    if isinstance(type, types.Choice) and value in type.options:
        return type.options.index(str(value)), ""
    return LAST if value is None else (0, natural(ruleset.spell(value), language))


def _unless_empty(value: "Value | None") -> "Value | None":
    empty = isinstance(value, tuple | str | FrozenMap) and not value
    return None if empty or (isinstance(value, Prose) and not value.written.strip()) else value


def _kind_title(kinds: Mapping[str, Kind], field: Field) -> str:
    named = field.type.kinds if isinstance(field.type, types.Reference) else ()
    return kinds[named[0]].title if len(named) == 1 else ""


def _mean_face(dice: DiceValue, ruleset: Ruleset) -> float:
    die = ruleset.entries.get(dice.die)
    faces: Any = die.fields["faces"] if die else (1, standard_sides(dice.die.id) or 1)
    return float(sum(faces) / len(faces))


def _field(member: types.Member, written: object, within: Field, label: str | None = None) -> Field:
    title = written.get("title") if isinstance(written, Mapping) else None
    kind, context = within.kind, within.context and f"{within.context}/{member.name}"
    return Field(
        (member.name,),
        within.language.text(label or str(title or title_of(member.name)), context),
        types.present(member.type),
        _resolved(written, kind),
        kind,
        member.default,
        language=within.language,
        context=context,
    )


def _resolved(schema: object, kind: Kind) -> Mapping[str, Any]:
    if not isinstance(schema, Mapping):
        return {}
    name = str(schema.get("$ref", "")).removeprefix("#/$defs/")
    target = kind.schema.get("$defs", {}).get(name)
    return {**_resolved(target, kind), **schema} if target else schema


def _spread(field: Field) -> Sequence[Field]:
    return [m._replace(path=field.path + m.path) for m in field.members()] or [field]


def _is_word(type: types.Type) -> bool:
    if isinstance(type, types.OneOf):
        return all(map(_is_word, type.options))
    scalar = isinstance(type, types.Scalar) and type not in (types.PROSE, types.ANY)
    return scalar or isinstance(type, types.Choice | types.Reference)
