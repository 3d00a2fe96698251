"""The syntax tree of declarations and values. `start` and `end` are offsets into the source."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ..diagnostics import Diagnostic
from ..source import Source

if TYPE_CHECKING:
    from .effect_tree import Expression, Statement


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Integer(NamedTuple):
    value: int
    start: int
    end: int


class Number(NamedTuple):
    value: Decimal
    start: int
    end: int


class Boolean(NamedTuple):
    value: bool
    start: int
    end: int


class Text(NamedTuple):
    """A string, unescaped and dedented. Where a reference is wanted it is a name."""

    value: str
    start: int
    end: int


class Untyped(NamedTuple):
    """A YAML string: text where text is wanted, else a name or a value of the language."""

    value: str
    start: int
    end: int


class DiceLiteral(NamedTuple):
    flat: int
    size: int
    die: str
    start: int
    end: int


class SpanLiteral(NamedTuple):
    min: int | None
    max: int | None
    start: int
    end: int


class Phrase(NamedTuple):
    """Bare words, or a quoted name with a qualifier or arguments: `pack::Armour Piercing 2`."""

    pack: str | None
    name: str
    arguments: tuple[Value, ...]
    """Those in parentheses, or the one number, span or dice that ends the words."""
    whole: str
    """Name and arguments as written, to be tried as one name; just the name if it is quoted."""
    name_start: int
    name_end: int
    start: int
    end: int


class ListLiteral(NamedTuple):
    """`a, b` or `[a, b]`. One value without brackets or a comma is not wrapped."""

    items: tuple[Value, ...]
    start: int
    end: int


class RecordLiteral(NamedTuple):
    fields: tuple[Field, ...]
    start: int
    end: int


class Formula(NamedTuple):
    expression: Expression
    start: int
    end: int


Value: TypeAlias = (
    Integer
    | Number
    | Boolean
    | Text
    | Untyped
    | DiceLiteral
    | SpanLiteral
    | Phrase
    | ListLiteral
    | RecordLiteral
    | Formula
)
Operator: TypeAlias = Literal[":", "+=", "-="]


class Field(NamedTuple):
    key: Word | Integer | SpanLiteral | Text | Untyped
    """A `Word` key may hold dots (`active.burst`) or spaces (`Close Combat`)."""
    operator: Operator
    value: Value


class Parameter(NamedTuple):
    """`x: int`, or `gains: [quality]` for a list."""

    name: Word
    type: Word
    is_list: bool


class Effect(NamedTuple):
    """`on EVENT as ROLE named LABEL when CONDITION { … }`; its span is its source text."""

    event: Word
    role: Word | None
    label: Word | None
    condition: Expression | None
    body: tuple[Statement, ...]
    start: int
    end: int
    text: str
    """The effect in the canonical layout, so that no output depends on how a file was indented."""


class Body(NamedTuple):
    fields: tuple[Field, ...] = ()
    effects: tuple[Effect, ...] = ()
    dropped: tuple[Word, ...] = ()
    """The labels of `remove effect LABEL`."""

    def fields_given(self) -> frozenset[str]:
        """The fields that it gives a plain value."""
        plain = (line for line in self.fields if not isinstance(line.value, Formula))
        return frozenset(str(line.key[0]) for line in plain)


class Definition(NamedTuple):
    kind: Word
    id: Word
    parameters: tuple[Parameter, ...]
    name: Text | None
    parent: Phrase | None
    body: Body
    start: int
    end: int


class Patch(NamedTuple):
    kind: Word
    target: Phrase
    body: Body
    start: int
    end: int


class Removal(NamedTuple):
    kind: Word
    target: Phrase
    start: int
    end: int


class Test(NamedTuple):
    name: Text
    fields: tuple[Field, ...]
    start: int
    end: int


class Check(NamedTuple):
    message: Text
    fields: tuple[Field, ...]
    start: int
    end: int


class Broken(NamedTuple):
    """A declaration with a syntax error. What it seems to define silences follow-on errors."""

    kind: Word | None
    id: Word | None
    name: str | None
    start: int
    end: int


Declaration: TypeAlias = Definition | Patch | Removal | Test | Check | Broken


class Document(NamedTuple):
    source: Source
    declarations: tuple[Declaration, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
