"""Checking an expression against the type that is wanted of it."""

from abc import ABC, abstractmethod

from ...diagnostics import error
from ...model.values import Key
from ...runtime import types
from ...syntax import effect_tree as ast
from ..tree import FAILED, ROLL, Expression
from .assignability import converted, options_of
from .context import Context


class Checker(ABC):
    """What the checks of calls and operators use for their operands. See `ExpressionChecker`."""

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def infer(
        self, node: ast.Expression, wanted: types.Type | None = None, *, rated: bool = True
    ) -> Expression:
        """The expression with its type, which may not be the one that is wanted.

        `wanted` helps to read bare words, and the parts of a list or an `if` are converted to it.
        `rated` says that entries need their arguments.
        """

    def expect(self, node: ast.Expression, wanted: types.Type, *, rated: bool = True) -> Expression:
        """`infer`, and then `fit`."""
        rated &= all(o.rated for o in options_of(wanted) if isinstance(o, types.Reference))
        return self.fit(node, self.infer(node, wanted, rated=rated), wanted)

    def fit(self, node: ast.Expression, value: Expression, wanted: types.Type) -> Expression:
        """The node's value converted to the wanted type, or `FAILED` after reporting why not."""
        result = converted(value, wanted)
        if result is not None:
            return result
        if isinstance(value.type, types.Maybe):
            return self._absent(node)
        hint = None
        if value.type in (types.FRACTION, types.DECIMAL) and wanted == types.INT:
            hint = "add `rounded up` or `rounded down`"
        elif value.type == types.INT and wanted == types.BOOL:
            hint = f"compare it: `{self.context.finder.at(node).text} > 0`"
        elif value.type == types.DICE and wanted == types.INT:
            hint = "`.count` is the number of dice, and `roll(…).total` rolls them"
        elif value.type == types.DICE and wanted == ROLL:
            hint = f"roll them: `roll({self.context.finder.at(node).text})`"
        elif value.type == ROLL and wanted == types.INT:
            hint = "read its `.total` or its `.count`"
        message = (
            f"expected {types.describe(types.present(wanted))}, not {types.describe(value.type)}"
        )
        return self.context.mistyped(node, message, hint)

    def present(
        self, node: ast.Expression, wanted: types.Type | None = None, *, rated: bool = True
    ) -> Expression:
        """`infer`, but it is an error if the value may be absent."""
        value = self.infer(node, wanted, rated=rated)
        return self._absent(node) if isinstance(value.type, types.Maybe) else value

    def is_local(self, node: ast.Expression) -> bool:
        """Whether it is a word whose meaning needs no help from a wanted type."""
        context = self.context
        known = (context.variables, context.facts, context.fields, ("self",))
        return isinstance(node, ast.Name) and any(node.text in names for names in known)

    def first_parameter(self, key: Key) -> types.Type | None:
        entry = self.context.finder.candidates((key.kind,), key.id, key.pack)[0]
        return entry.parameters[0].type if entry.parameters else None

    def _absent(self, node: ast.Expression) -> Expression:
        place = self.context.finder.at(node)
        hint = f"say what to use instead: `({place.text} otherwise …)`"
        self.context.finder.report(error("may-be-absent", "this may be absent", place, hint))
        return FAILED
