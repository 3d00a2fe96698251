"""The syntax tree of declarations and values. `start` and `end` are offsets into the source."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from ..diagnostics import Diagnostic
from ..source import Source
from .atoms import Boolean as Boolean
from .atoms import DiceLiteral as DiceLiteral
from .atoms import Integer as Integer
from .atoms import Number as Number
from .atoms import SpanLiteral as SpanLiteral
from .atoms import Text as Text
from .atoms import Word as Word
from .effect_tree import Expression, Statement


class Untyped(NamedTuple):
    """A YAML string: text where text is wanted, else a name or a value of the language."""

    value: str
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


class Slot(NamedTuple):
    """A line that starts with `input`, `output`, `reads` or `changes`."""

    keyword: str
    name: Word
    type: Word | SpanLiteral
    is_list: bool
    default: Value | None
    description: Text | None


class Play(NamedTuple):
    body: tuple[Statement, ...]
    start: int
    end: int
    text: str
    """From `play` to its `}`, in the canonical layout."""


class EventDefinition(NamedTuple):
    id: Word
    fields: tuple[Field, ...]
    roles: tuple[Word, ...]
    slots: tuple[Slot, ...]
    start: int
    end: int


class ProcedureDefinition(NamedTuple):
    id: Word
    name: Text | None
    fields: tuple[Field, ...]
    slots: tuple[Slot, ...]
    play: Play
    start: int
    end: int


BROKEN_EVENT, BROKEN_PROCEDURE = "define event", "define procedure"
"""The `kind` of a `Broken` that seems to define one of these."""


class Broken(NamedTuple):
    """A declaration with a syntax error. What it seems to define silences follow-on errors."""

    kind: Word | None
    id: Word | None
    name: str | None
    start: int
    end: int


Declaration: TypeAlias = (
    Definition | Patch | Removal | Test | Check | EventDefinition | ProcedureDefinition | Broken
)


class Document(NamedTuple):
    source: Source
    declarations: tuple[Declaration, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
