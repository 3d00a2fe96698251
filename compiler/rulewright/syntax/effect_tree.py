"""The syntax tree of effects, formulas and the `play` of procedures."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from .atoms import Boolean, DiceLiteral, Integer, Number, SpanLiteral, Text, Word


class Name(NamedTuple):
    """`x`, or `infinity_beta::vicious`."""

    pack: str | None
    text: str
    start: int
    end: int


class Attribute(NamedTuple):
    of: Expression
    name: Word
    start: int
    end: int


class Lookup(NamedTuple):
    """`table[key]`."""

    of: Expression
    key: Expression
    start: int
    end: int


class Call(NamedTuple):
    """`f(a, name: b)`. A comprehension that is the only argument needs no brackets.

    In `quality.shock(2)` the function's text is `quality.shock`.
    """

    function: Name
    arguments: tuple[Expression, ...]
    named: tuple[tuple[Word, Expression], ...]
    start: int
    end: int


class Unary(NamedTuple):
    """`operator` is `-`, `not`, `rounded up` or `rounded down`."""

    operator: str
    operand: Expression
    start: int
    end: int


class Binary(NamedTuple):
    """`operator` is one of `+ - * / == != < <= > >= and or has in otherwise`."""

    operator: str
    left: Expression
    right: Expression
    start: int
    end: int


class Conditional(NamedTuple):
    """`if condition then yes else no`."""

    condition: Expression
    yes: Expression
    no: Expression
    start: int
    end: int


class SpanExpression(NamedTuple):
    """`1..tn`, `..tn` or `(tn + 1)..`."""

    least: Expression | None
    most: Expression | None
    start: int
    end: int


class ListExpression(NamedTuple):
    items: tuple[Expression, ...]
    start: int
    end: int


class RecordExpression(NamedTuple):
    members: tuple[tuple[Word, Expression], ...]
    start: int
    end: int


class Comprehension(NamedTuple):
    """`[item for name in over if condition]`."""

    item: Expression
    name: Word
    over: Expression
    condition: Expression | None
    start: int
    end: int


# A `DiceLiteral` here has no flat part, since `+` is arithmetic.
Expression: TypeAlias = (
    Integer
    | Number
    | Boolean
    | Text
    | DiceLiteral
    | SpanLiteral
    | Name
    | Attribute
    | Lookup
    | Call
    | Unary
    | Binary
    | Conditional
    | SpanExpression
    | ListExpression
    | RecordExpression
    | Comprehension
)


class Let(NamedTuple):
    name: Word
    value: Expression
    start: int
    end: int


class Adjust(NamedTuple):
    """`a.b += v`, `scale a.b by v`, `cap a.b at v` and the like."""

    operator: Literal["=", "+=", "-=", "scale", "cap", "floor"]
    target: Name | Attribute
    value: Expression
    """For `scale … by 1/2 rounded up` this is the whole `Unary("rounded up", 1/2)`."""
    start: int
    end: int


class If(NamedTuple):
    """`else if` is an `If` that stands alone in `otherwise`."""

    condition: Expression
    body: tuple[Statement, ...]
    otherwise: tuple[Statement, ...]
    start: int
    end: int


class Repeat(NamedTuple):
    times: Expression
    body: tuple[Statement, ...]
    start: int
    end: int


class ForEach(NamedTuple):
    name: Word
    over: Expression
    body: tuple[Statement, ...]
    start: int
    end: int


class Clause(NamedTuple):
    """`to target`, or with a unit `for 1 round`."""

    preposition: Word
    value: Expression
    unit: Word | None


class Command(NamedTuple):
    """`VERB [SUBJECT] [CLAUSE…]`; also `grant`, `suppress`, `note`, `bear`, `forbid`, `again`."""

    verb: Word
    subject: Expression | None
    clauses: tuple[Clause, ...]
    start: int
    end: int


class Fire(NamedTuple):
    event: Word
    facts: tuple[tuple[Word, Expression], ...]
    start: int
    end: int


class Report(NamedTuple):
    output: Word
    value: Expression
    start: int
    end: int


Statement: TypeAlias = Let | Adjust | If | Repeat | ForEach | Command | Fire | Report
