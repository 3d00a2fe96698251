"""The Python of an expression."""

import builtins
import keyword
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal

from ...runtime import expressions, types
from ...runtime.dice import standard_sides
from ...runtime.spelling import attribute_name
from ...runtime.values import Span
from .. import chance, tree
from .text import Piece, Precedence, dict_literal, entry_token, string_literal, tuple_literal

_RESERVED = frozenset(
    {*keyword.kwlist, *dir(builtins), *expressions.__all__}
    | {"annotations", "ceil", "floor", "forward", "get", "it", "runtime", "standard_die", "steps"}
    | {"self", "tray", *chance.SELECTIONS}
)
_RUNTIME = "rulewright.runtime"
_HELPERS = "rulewright.runtime.expressions"
# Operations that are one call: the function, and its module unless it is built in.
_CALLS: dict[str, tuple[str, str | None]] = {
    "abs": ("abs", None),
    "all": ("all", None),
    "any": ("any", None),
    "ceil": ("ceil", "math"),
    "count": ("len", None),
    "duration": ("Duration", _RUNTIME),
    "entries": ("_entries", None),
    "floor": ("floor", "math"),
    "keys": ("tuple", None),
    "max": ("max", None),
    "min": ("min", None),
    "span": ("Span", _RUNTIME),
    "sum": ("sum", None),
    "to_decimal": ("Decimal", "decimal"),
    "to_fraction": ("Fraction", "fractions"),
    **{
        name: (name, _HELPERS)
        for name in (
            "first",
            "flatten",
            "given",
            "has",
            "otherwise",
            "pool_size",
            "rating",
            "within",
        )
    },
    **{name: (name, "rulewright.runtime.rolls") for name in chance.SELECTIONS},
}
_TAKES_GENERATOR = ("all", "any", "first", "flatten", "sum")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "in": "not in"}
_PYTHON_TYPES: dict[types.Type, tuple[str, str | None]] = {
    types.INT: ("int", None),
    types.BOOL: ("bool", None),
    types.TEXT: ("str", None),
    types.DECIMAL: ("Decimal", "decimal"),
    types.DICE: ("Dice", _RUNTIME),
}


class ExpressionWriter:
    """Writes the expressions of one function, and collects the imports that they need."""

    def __init__(self, modules: Iterable[str]) -> None:
        """`modules` are those of the generated package, which no local name may hide."""
        self.imports: set[tuple[str, str]] = set()
        self.counts_steps = False
        """Whether the function needs `steps = Steps()`."""
        self.tray: str | None = None
        """The name of the `rolls.Tray`, if rolls are kept as single dice."""
        self._taken = set(modules)
        self._names: dict[tree.Variable | str, str] = {tree.SELF: "self"}
        self._loop_depth = 0

    def imported(self, name: str, module: str | None = _RUNTIME) -> str:
        if module:
            self.imports.add((module, name))
        return name

    def helper(self, name: str) -> str:
        return self.imported(name, _HELPERS)

    def name(self, named: tree.Variable | str) -> str:
        """What a variable, or the fact with this path, is called in Python."""
        if named not in self._names:
            wanted = (named if isinstance(named, str) else named.name).replace(".", "_")
            while wanted in self._taken or wanted in _RESERVED:
                wanted += "_"
            self._taken.add(wanted)
            self._names[named] = wanted
        return self._names[named]

    @contextmanager
    def loop(self, items: str) -> Iterator[str]:
        """Gives the code to loop over. Loops inside loops share one count of steps."""
        if self._loop_depth:
            self.counts_steps = True
            self.helper("Steps")
            items = f"steps({items})"
        self._loop_depth += 1
        yield items
        self._loop_depth -= 1

    def code(self, node: tree.Expression) -> str:
        return self.write(node).code

    def write(self, node: tree.Expression) -> Piece:
        match node:
            case tree.Constant():
                return self._constant(node.value)
            case tree.DiceConstant(_, flat, size, die):
                code = entry_token(die) if die.pack else self._standard_die(die.id)
                return Piece(f"{self.imported('Dice')}({flat}, {size}, {code})")
            case tree.Local():
                return Piece(self.name(node.variable))
            case tree.Fact():
                return Piece(self.name(node.path))
            case tree.NamedEntry(_, key, arguments):
                given = "" if arguments is None else f"({self.listed(arguments)})"
                return Piece(entry_token(key) + given)
            case tree.Member(_, of, name) if self.tray and of.type == tree.ROLL:
                return Piece(f"{self.tray}.{name}({self.code(of)})")
            case tree.Member(type, of, name, True):
                absent = "()" if isinstance(type, types.ListOf) else "None"
                return Piece(f'getattr({self.code(of)}, "{attribute_name(name)}", {absent})')
            case tree.Member(_, of, name):
                is_id = name == "id" and isinstance(of.type, types.Reference)
                return Piece(f"{self._atom(of)}.{name if is_id else attribute_name(name)}")
            case tree.IfPresent():
                return self._if_present(node)
            case tree.Conditional(_, condition, yes, no):
                first, test = (self.write(part).within(Precedence.OR) for part in (yes, condition))
                return Piece(f"{first} if {test} else {self.code(no)}", Precedence.CONDITIONAL)
            case tree.ListValue():
                return Piece(tuple_literal(map(self.code, node.items)))
            case tree.RecordValue():
                return Piece(f"_record({self.mapping(node.members)})")
            case tree.Comprehension():
                return Piece(f"tuple({self._generator(node)})")
            case tree.PluginCall():
                return self._plugin_call(node)
            case tree.Request(tree.ROLL, _, ((_, dice),)) if self.tray:
                return Piece(f"{self.tray}.roll({self.code(dice)})")
            case tree.Request():
                return Piece(f"(yield {self.ask(node)})")
            case tree.Operation():
                return self._operation(node)
        raise NotImplementedError(node)

    def listed(self, nodes: Iterable[tree.Expression]) -> str:
        return ", ".join(map(self.code, nodes))

    def mapping(self, pairs: Iterable[tuple[str, tree.Expression]]) -> str:
        return dict_literal((name, self.code(value)) for name, value in pairs)

    def ask(self, node: tree.Request) -> str:
        arguments = self.mapping(node.arguments)
        return f"{self.imported('Ask')}({string_literal(node.name)}, {arguments})"

    def _atom(self, node: tree.Expression) -> str:
        return self.write(node).within(Precedence.ATOM)

    def _comparable(self, node: tree.Expression) -> Piece:
        """Rolls are equal if their totals and Effects are."""
        if self.tray and chance.holds_rolls(node.type):
            return Piece(f"{self.tray}.summary({self.code(node)})")
        return self.write(node)

    def _constant(self, value: object) -> Piece:
        if isinstance(value, Decimal):
            return Piece(f'{self.imported("Decimal", "decimal")}("{value}")')
        if isinstance(value, Span):
            return Piece(f"{self.imported('Span')}({value.min}, {value.max})")
        if isinstance(value, str):
            return Piece(string_literal(value))
        is_negative = isinstance(value, int) and value < 0
        return Piece(repr(value), Precedence.UNARY if is_negative else Precedence.ATOM)

    def _standard_die(self, id: str) -> str:
        return f"{self.imported('standard_die')}({standard_sides(id)})"

    def _if_present(self, node: tree.IfPresent) -> Piece:
        self._names[node.variable] = "it"
        value, inner = self.code(node.value), self.code(node.inner)
        code = f"{self.helper('maybe')}({value}, lambda it: {inner})"
        if isinstance(node.type, types.ListOf):
            return Piece(f"{code} or ()", Precedence.OR)
        return Piece(code)

    def _generator(self, node: tree.Comprehension) -> str:
        with self.loop(self.write(node.over).within(Precedence.OR)) as items:
            name = self.name(node.variable)
            test = node.condition and self.write(node.condition).within(Precedence.OR)
            return f"{self.code(node.item)} for {name} in {items}{f' if {test}' if test else ''}"

    def _plugin_call(self, node: tree.PluginCall) -> Piece:
        function, alias = node.function, f"plugin_{node.function.name}"
        self.imported(f"{function.call.__name__} as {alias}", function.call.__module__)
        parts = [alias, *(self._comparable(each).code for each in node.arguments)]
        if isinstance(function.returns, types.ListOf):
            parts.append("gives=tuple")
        elif function.returns in _PYTHON_TYPES:
            parts.append(f"gives={self.imported(*_PYTHON_TYPES[function.returns])}")
        return Piece(f"{self.helper('call')}({', '.join(parts)})")

    def _operation(self, node: tree.Operation) -> Piece:
        operator, operands = node.operator, node.operands
        first = operands[0]
        match operator:
            case "not":
                return self.write(first).negated()
            case "negate":
                return Piece(f"-{self._atom(first)}", Precedence.UNARY)
            case "and" | "or":
                return self._logic(operator, operands)
            case "/" if first.type == operands[1].type == types.INT:
                return Piece(f"{self.imported('Fraction', 'fractions')}({self.listed(operands)})")
            case "+" | "-":
                return self._infix(operator, operands, Precedence.SUM)
            case "*" | "/":
                return self._infix(operator, operands, Precedence.PRODUCT)
            case _ if operator in _OPPOSITES:
                return self._infix(operator, operands, Precedence.COMPARISON)
            case "reroll" | "explode":
                return Piece(f"{self.tray}.{operator}({self.listed(operands)})")
            case "exists":
                return self._exists(first)
            case "otherwise" if not isinstance(first.type, types.Maybe):
                return self.write(first)
            case "join":
                return Piece(tuple_literal(f"*{self._atom(each)}" for each in operands))
            case "values":
                return Piece(f"tuple({self._atom(first)}.values())")
            case "row" if _may_ignore_rating(*operands):
                return Piece(f"{self.helper('entry_row')}({self.listed(operands)})")
            case "band" | "row":
                method = "at" if operator == "band" else "get"
                return Piece(f"{self._atom(first)}.{method}({self.code(operands[1])})")
            case "to_span" if isinstance(first, tree.Constant) and isinstance(first.value, int):
                return self._constant(Span(first.value, first.value))
            case "to_span":
                return Piece(f"{self.helper('single')}({self.code(first)})")
            case "to_spans":
                return Piece(f"tuple(map({self.helper('single')}, {self.code(first)}))")
            case "min" | "max" if len(operands) == 1:
                is_lazy = isinstance(first, tree.Comprehension)
                items = f"({self._iterable(first)})" if is_lazy else self.code(first)
                return Piece(f"{self.helper('extreme')}({operator}, {items})")
        given = self._iterable(first) if operator in _TAKES_GENERATOR else self.listed(operands)
        return Piece(f"{self.imported(*_CALLS[operator])}({given})")

    def _iterable(self, node: tree.Expression) -> str:
        return self._generator(node) if isinstance(node, tree.Comprehension) else self.code(node)

    def _logic(self, operator: str, operands: Iterable[tree.Expression]) -> Piece:
        own = Precedence.AND if operator == "and" else Precedence.OR
        # Python's readers, and its linters, want `and` inside `or` bracketed.
        sides = map(self.write, operands)
        parts = (s.code if s.precedence == own else s.within(Precedence.NOT) for s in sides)
        return Piece(f" {operator} ".join(parts), own)

    def _infix(self, operator: str, operands: Iterable[tree.Expression], own: Precedence) -> Piece:
        left, right = map(self._comparable if operator in _OPPOSITES else self.write, operands)
        # Python would chain two comparisons, so those are bracketed on both sides.
        first, second = left.within(own + (own == Precedence.COMPARISON)), right.within(own + 1)
        reverse = _OPPOSITES.get(operator)
        opposite = Piece(f"{first} {reverse} {second}", own) if reverse else None
        return Piece(f"{first} {operator} {second}", own, opposite)

    def _exists(self, value: tree.Expression) -> Piece:
        if isinstance(value.type, types.ListOf | types.MapOf):
            return Piece(f"bool({self.code(value)})")
        code = self.write(value).within(Precedence.SUM)
        absent = Piece(f"{code} is None", Precedence.COMPARISON)
        return Piece(f"{code} is not None", Precedence.COMPARISON, absent)


def _may_ignore_rating(table: tree.Expression, key: tree.Expression) -> bool:
    """Whether the key may be a rated entry, and the table a pack's, which may leave ratings out."""
    is_entry = isinstance(key.type, types.Reference)
    return is_entry and not tree.bare_entry(key) and not isinstance(table, tree.Fact)
