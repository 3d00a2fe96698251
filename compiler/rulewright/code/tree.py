"""The typed tree: effects, formulas and procedures after checking, before any Python is written.

Every name is resolved, every conversion is a node, and every expression has its type.
"""

from __future__ import annotations

from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from ..model.system import Function
from ..model.values import Key
from ..runtime import types
from ..runtime.values import Span

UNKNOWN = types.Scalar("unknown", "a value in error")
"""The type of what was already reported. It fits everywhere, so that no more errors follow."""
NOTHING = types.Scalar("nothing", "nothing")
"""The item type of `[]`."""
ROLL = types.Scalar("roll", "a roll")
OUTPUTS = "Outputs"
"""The name of the record that a procedure gives."""

SELF = "self"
"""The path of the entry that has the effect or formula."""


class Variable:
    """A parameter, or a `let` or loop name. Each is set once, and is equal only to itself."""

    __slots__ = ("name", "type")

    def __init__(self, name: str, type: types.Type) -> None:
        self.name = name
        self.type = type


class Constant(NamedTuple):
    type: types.Type
    value: bool | int | str | Decimal | Span | None


class DiceConstant(NamedTuple):
    type: types.Type
    flat: int
    size: int
    die: Key
    """Its pack is empty for a numbered die that has no entry."""


class Local(NamedTuple):
    type: types.Type
    variable: Variable


class Fact(NamedTuple):
    """Something that the event offers, or `SELF`."""

    type: types.Type
    path: str


class NamedEntry(NamedTuple):
    type: types.Type
    key: Key
    arguments: tuple[Expression, ...] | None = None
    """None if it is named without arguments, and so matches any rating."""


class Member(NamedTuple):
    type: types.Type
    of: Expression
    name: str
    partial: bool = False
    """Whether only some of the kinds that `of` may be have this field."""


class IfPresent(NamedTuple):
    """`inner`, with `variable` set to `value`, unless `value` is absent."""

    type: types.Type
    value: Expression
    variable: Variable
    inner: Expression


class Conditional(NamedTuple):
    type: types.Type
    condition: Expression
    yes: Expression
    no: Expression


class ListValue(NamedTuple):
    type: types.Type
    items: tuple[Expression, ...]


class RecordValue(NamedTuple):
    type: types.Type
    members: tuple[tuple[str, Expression], ...]


class Comprehension(NamedTuple):
    type: types.Type
    over: Expression
    variable: Variable
    condition: Expression | None
    item: Expression


Operator: TypeAlias = Literal[
    "+", "-", "*", "/", "negate", "ceil", "floor", "abs", "min", "max",
    "==", "!=", "<", "<=", ">", ">=", "and", "or", "not",
    "in", "has", "rating", "exists", "otherwise", "given",
    "join", "sum", "count", "any", "all", "first", "flatten", "entries",
    "keys", "values", "band", "row",
    "to_decimal", "to_fraction", "to_span", "to_spans", "pool_size", "duration", "within",
    "highest", "lowest", "showing", "without", "reroll", "explode",
    "span", "apart", "item",
]  # fmt: skip


class Operation(NamedTuple):
    """A built-in operator, function or conversion.

    `and` and `or` may skip their second operand. `otherwise` skips it only if the type of the first
    says that it is never absent. Most operators are named as in the language. These are not:

    - `row` and `band` are `table[key]`; `band` is for a table of spans.
    - `join` is `+` on lists, and `span` is `a..b`.
    - `given` is an optional field that the effect's own entry sets.
    - `pool_size` is the 2 of `2CD`, and `within` refuses a number that is outside a span.
    - `apart` works out a list as a stage of its own, and `item` reads one value of that list.
    """

    type: types.Type
    operator: Operator
    operands: tuple[Expression, ...]


class PluginCall(NamedTuple):
    type: types.Type
    function: Function
    arguments: tuple[Expression, ...]


class Request(NamedTuple):
    """A question that the engine answers, such as a roll or a test."""

    type: types.Type
    name: str
    arguments: tuple[tuple[str, Expression], ...]


class Call(NamedTuple):
    """Playing another procedure."""

    type: types.Type
    procedure: str
    inputs: tuple[tuple[str, Expression], ...]
    outputs: tuple[str, ...]
    """Those that may be read."""


Expression: TypeAlias = (
    Constant
    | DiceConstant
    | Local
    | Fact
    | NamedEntry
    | Member
    | IfPresent
    | Conditional
    | ListValue
    | RecordValue
    | Comprehension
    | Operation
    | PluginCall
    | Request
    | Call
)

FAILED = Constant(UNKNOWN, None)


class Let(NamedTuple):
    variable: Variable
    value: Expression


class Change(NamedTuple):
    operator: Literal["=", "+=", "-=", "scale", "cap", "floor"]
    path: str
    value: Expression
    rounded: str | None = None
    """`up` or `down`, for scaling by a fraction."""


class Command(NamedTuple):
    """`grant`, `suppress`, `note`, or one of the system's verbs."""

    verb: str
    subject: Expression | None
    clauses: tuple[tuple[str, Expression], ...]


class If(NamedTuple):
    condition: Expression
    body: Block
    otherwise: Block


class Repeat(NamedTuple):
    times: Expression
    body: Block


class ForEach(NamedTuple):
    over: Expression
    variable: Variable
    body: Block


class Bear(NamedTuple):
    entries: Expression
    role: str


class Fire(NamedTuple):
    event: str
    facts: tuple[tuple[str, Expression], ...]
    variables: tuple[Variable, ...]
    """One for each fact, named by its path, which holds its changed value."""
    spans: tuple[tuple[str, Span], ...]
    """The spans within which facts must stay."""


class Report(NamedTuple):
    output: str
    value: Expression


class Forbid(NamedTuple):
    reason: Expression


class Again(NamedTuple):
    inputs: tuple[tuple[str, Expression], ...]
    """All of them, changed or not."""


Statement: TypeAlias = (
    Let | Change | Command | If | Repeat | ForEach | Bear | Fire | Report | Forbid | Again
)
Block: TypeAlias = tuple[Statement, ...]
Node: TypeAlias = Expression | Statement


class Effect(NamedTuple):
    parameters: tuple[Variable, ...]
    """Those of its entry."""
    condition: Expression | None
    body: Block


class Play(NamedTuple):
    """The `play` of a declared procedure."""

    inputs: tuple[Variable, ...]
    body: Block


Root: TypeAlias = Node | Effect | tuple[Node, ...] | list[Node]
"""A list is the result of `walk`, for asking several questions without walking again."""
_NODE_TYPES = frozenset(get_args(Node))


def operation(type: types.Type, operator: Operator, *operands: Expression) -> Operation:
    return Operation(type, operator, operands)


def bare_entry(value: Expression) -> Key | None:
    """The entry, if the value names one without arguments."""
    return value.key if isinstance(value, NamedEntry) and value.arguments is None else None


def children(root: object) -> list[Node]:
    """The nodes directly inside a node, or inside a tuple of nodes, in the order of evaluation."""
    parts: Any = root
    found = []
    for part in parts:
        if type(part) in _NODE_TYPES:
            found.append(part)
        elif type(part) is tuple:
            found += children(part)
    return found


def walk(root: Root) -> list[Node]:
    """Every node, each before those inside it."""
    if isinstance(root, list):
        return root
    nodes: list[Node] = []
    pending: list[Any] = [root] if type(root) in _NODE_TYPES else [*reversed(root)]
    while pending:
        part = pending.pop()
        if type(part) in _NODE_TYPES:
            nodes.append(part)
            pending += part[::-1]
        elif type(part) is tuple:
            pending += part[::-1]
    return nodes
