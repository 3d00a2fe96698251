"""The typed tree of an expression."""

import re

from ...diagnostics import error, warning
from ...runtime import limits, types
from ...runtime.spelling import did_you_mean, fold, listing
from ...runtime.values import Span
from ...syntax import effect_tree as ast
from ...syntax import tree as syntax
from .. import tree
from ..tree import FAILED, NOTHING, UNKNOWN, Constant, Expression, operation
from . import calls, name_resolution, operators
from .assignability import common, converted, fits, options_of, readable
from .checker import Checker

# What prose would read as a value or a condition. Doubled braces and code are plain there too.
_PROSE_MARKUP = re.compile(
    r"`[^`\n]*+`|\{\{|(?P<markup>\{(?:\+?[A-Za-z][\w:.]*+|(?:else )?if [^{}\n]++)\})"
)


class ExpressionChecker(Checker):
    def infer(
        self, node: ast.Expression, wanted: types.Type | None = None, *, rated: bool = True
    ) -> Expression:
        match node:
            case ast.Name() | ast.Attribute():
                return self._path(node, wanted, rated)
            case ast.Call():
                return calls.call(self, node, wanted)
            case ast.Unary():
                return operators.unary(self, node)
            case ast.Binary():
                return operators.binary(self, node, wanted)
            case ast.Lookup():
                return self._lookup(node)
            case ast.Conditional():
                return self._conditional(node, wanted, rated)
            case ast.SpanExpression(least, most):
                open_end = Constant(types.Maybe(types.INT), None)
                ends = (self.expect(end, types.INT) if end else open_end for end in (least, most))
                return operation(types.SPAN, "span", *ends)
            case ast.ListExpression():
                return self._list(node, wanted, rated)
            case ast.RecordExpression():
                return self._record(node, wanted)
            case ast.Comprehension():
                return self._comprehension(node, wanted)
        return self._literal(node, wanted)

    def loop_items(self, node: ast.Expression) -> tuple[Expression, types.Type]:
        """A list to loop over, and the type of its items."""
        over = operators.borne_by(self, node)
        if isinstance(over.type, types.ListOf):
            return over, over.type.item
        if over.type == UNKNOWN:
            return FAILED, UNKNOWN
        hint = "write `.keys` or `.values`" if isinstance(over.type, types.MapOf) else None
        if over.type == types.SPAN:
            hint = "list its numbers, as in `[1, 2, 3]`, or write `repeat 3 { … }`"
        message = f"expected a list, not {types.describe(over.type)}"
        return self.context.mistyped(node, message, hint), UNKNOWN

    def _path(
        self, node: ast.Name | ast.Attribute, wanted: types.Type | None, rated: bool
    ) -> Expression:
        if wanted == UNKNOWN and not self.is_local(node) and isinstance(node, ast.Name):
            return FAILED
        if path := name_resolution.dotted(node):
            return name_resolution.meaning(self.context, *path, wanted, rated)
        assert isinstance(node, ast.Attribute)
        return name_resolution.member_of(self.context, self.infer(node.of, rated=False), node.name)

    def _literal(self, node: ast.Expression, wanted: types.Type | None) -> Expression:
        context = self.context
        match node:
            case syntax.Boolean(value):
                return Constant(types.BOOL, value)
            case syntax.Integer(value):
                return Constant(types.INT, value)
            case syntax.Number(value):
                return Constant(types.DECIMAL, value)
            case syntax.SpanLiteral(least, most):
                if least is not None and most is not None and least > most:
                    place, fix = context.finder.at(node), f"{most}..{least}"
                    found = warning("backwards-span", "this span is empty", place, f"write `{fix}`")
                    context.finder.report(found._replace(replacement=fix))
                return Constant(types.SPAN, Span(least, most))
            case syntax.DiceLiteral():
                return self._dice(node)
        assert isinstance(node, syntax.Text)
        options = options_of(wanted)
        allowed = [word for o in options if isinstance(o, types.Choice) for word in o.options]
        if not allowed or types.TEXT in options:
            self._warn_of_braces(node)
            return Constant(types.TEXT, node.value)
        for word in allowed:
            if fold(word) == fold(node.value):
                return Constant(types.choice(word), word)
        hint = did_you_mean(node.value, allowed)
        return context.mistyped(node, f"expected {listing(allowed)}", hint)

    def _warn_of_braces(self, node: syntax.Text) -> None:
        finder = self.context.finder
        for match in _PROSE_MARKUP.finditer(node.value):
            if markup := match["markup"]:
                message = f"`{markup}` is shown as typed, because only prose fills in braces"
                hint = "reword this text without it; the entry's `text` can show the value"
                finder.report(warning("plain-braces", message, finder.at(node), hint))
                return

    def _dice(self, node: syntax.DiceLiteral) -> Expression:
        context = self.context
        die = context.finder.die(node.die, context.finder.at(node))
        if die is None:
            return FAILED
        if node.size > limits.POOL_DICE:
            message = f"a pool holds at most {limits.POOL_DICE} dice"
            context.finder.report(error("too-many-dice", message, context.finder.at(node)))
        return tree.DiceConstant(types.DICE, node.flat, node.size, die)

    def _lookup(self, node: ast.Lookup) -> Expression:
        table = self.infer(node.of)
        type = types.present(table.type)
        if not isinstance(type, types.MapOf):
            if type == UNKNOWN:
                return FAILED
            return self.context.mistyped(node.of, f"expected a table, not {types.describe(type)}")
        maybe = isinstance(table.type, types.Maybe)
        present = tree.Variable("it", type)
        rows = tree.Local(type, present) if maybe else table
        with self.context.barring_requests("a lookup in a table that may be absent", maybe):
            if type.key == types.SPAN:
                row = operation(type.value, "band", rows, self.expect(node.key, types.INT))
            else:
                key = self.expect(node.key, type.key, rated=False)
                row = operation(types.Maybe(type.value), "row", rows, key)
        return name_resolution.if_present(table, present, row) if maybe else row

    def _unified(
        self, nodes: tuple[ast.Expression, ...], wanted: types.Type | None, rated: bool
    ) -> tuple[types.Type, list[Expression]]:
        """One type for several values."""
        type: types.Type = NOTHING
        values: list[Expression] = []
        for node in nodes:
            value = self.infer(node, wanted or (None if type == NOTHING else type), rated=rated)
            if wanted and not isinstance(wanted, types.OneOf):
                value = converted(value, wanted) or value
            shared = UNKNOWN if UNKNOWN in (type, value.type) else common(type, value.type)
            if shared is None and wanted and converted(value, wanted):
                self._check_earlier(nodes, values, wanted)
                shared = wanted
            if shared is None:
                message = f"expected {types.describe(type)}, not {types.describe(value.type)}"
                shared = self.context.mistyped(node, message).type
            type = shared
            values.append(value)
        # Two different words have only text in common, which is too wide for a choice of words.
        if wanted and not fits(type, wanted) and all(fits(v.type, wanted) for v in values):
            type = wanted
        return type, values

    def _check_earlier(
        self, nodes: tuple[ast.Expression, ...], values: list[Expression], wanted: types.Type
    ) -> None:
        """Report those of the values so far that do not fit, as `x / 2` does not in `[x / 2, 0]`.

        Release 1.0 accepted this in effects and formulas, so there it is only a warning.
        """
        found = self.context.finder.diagnostics
        before = len(found)
        for node, value in zip(nodes, values, strict=False):
            self.fit(node, value, wanted)
        if not self.context.in_procedure:
            found[before:] = [each._replace(severity="warning") for each in found[before:]]

    def _conditional(
        self, node: ast.Conditional, wanted: types.Type | None, rated: bool
    ) -> Expression:
        condition = self.expect(node.condition, types.BOOL)
        type, (yes, no) = self._unified((node.yes, node.no), wanted, rated)
        return tree.Conditional(type, condition, yes, no)

    def _list(self, node: ast.ListExpression, wanted: types.Type | None, rated: bool) -> Expression:
        type, items = self._unified(node.items, _item_wanted(wanted), rated)
        return tree.ListValue(types.ListOf(type), tuple(items))

    def _comprehension(self, node: ast.Comprehension, wanted: types.Type | None) -> Expression:
        context = self.context
        over, item_type = self.loop_items(node.over)
        with context.block(loop=True), context.barring_requests("a list"):
            variable = context.bind(node.name, item_type)
            test = self.expect(node.condition, types.BOOL) if node.condition else None
            type, (item,) = self._unified((node.item,), _item_wanted(wanted), True)
        return tree.Comprehension(types.ListOf(type), over, variable, test, item)

    def _record(self, node: ast.RecordExpression, wanted: types.Type | None) -> Expression:
        context = self.context
        if context.event or context.in_procedure:
            place = "effects" if context.event else "procedures"
            return context.mistyped(node, f"records can be made in formulas, not in {place}")
        shape = next((o for o in options_of(wanted) if isinstance(o, types.Record)), None)
        members = []
        pairs: list[tuple[str, Expression]] = []
        for word, expression in node.members:
            if any(word.text == name for name, _ in pairs):
                message = f"`{word.text}` is given twice, and only the last value counts"
                context.finder.report(warning("duplicate-field", message, context.finder.at(word)))
            member = shape.member(word.text) if shape else None
            if shape and not member:
                return name_resolution.member_of(context, Constant(shape, None), word)
            value = self.expect(expression, readable(member)) if member else self.infer(expression)
            members.append(types.Member(word.text, value.type))
            pairs.append((word.text, value))
        type = types.Record(shape.name if shape else "Record", tuple(members))
        return tree.RecordValue(type, tuple(pairs))


def _item_wanted(wanted: types.Type | None) -> types.Type | None:
    listed = types.present(wanted) if wanted else None
    return listed.item if isinstance(listed, types.ListOf) else None
