"""The type and the Python of an expression."""

from ...diagnostics import error
from ...model.values import Key
from ...runtime import limits, types
from ...runtime.dice import standard_sides
from ...runtime.spelling import did_you_mean, fold, listing
from ...syntax import effect_tree as ast
from ...syntax import tree
from ..python import (
    FAILED,
    NOTHING,
    UNKNOWN,
    Binding,
    Typed,
    entry_token,
    string_literal,
    tuple_literal,
)
from . import calls, name_resolution, operators
from .assignability import common, converted, options_of, readable
from .context import Context


class Checker:
    def __init__(self, context: Context) -> None:
        self.context = context

    def expect(self, node: ast.Expression, wanted: types.Type, *, rated: bool = True) -> Typed:
        rated &= all(o.rated for o in options_of(wanted) if isinstance(o, types.Reference))
        return self.fit(node, self.infer(node, wanted, rated=rated), wanted)

    def fit(self, node: ast.Expression, value: Typed, wanted: types.Type) -> Typed:
        result = converted(self.context, value, wanted)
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
        message = (
            f"expected {types.describe(types.present(wanted))}, not {types.describe(value.type)}"
        )
        return self.context.mistyped(node, message, hint)

    def present(
        self, node: ast.Expression, wanted: types.Type | None = None, *, rated: bool = True
    ) -> Typed:
        value = self.infer(node, wanted, rated=rated)
        return self._absent(node) if isinstance(value.type, types.Maybe) else value

    def infer(
        self, node: ast.Expression, wanted: types.Type | None = None, *, rated: bool = True
    ) -> Typed:
        """`wanted` only helps to read bare words; `rated` says that entries need arguments."""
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
            case ast.ListExpression():
                return self._list(node, wanted, rated)
            case ast.RecordExpression():
                return self._record(node, wanted)
            case ast.Comprehension():
                return self._comprehension(node, wanted)
        return self._literal(node, wanted)

    def is_local(self, node: ast.Expression) -> bool:
        """Whether it is a word whose meaning needs no help from a wanted type."""
        context = self.context
        known = (context.variables, context.facts, context.kind.fields, ("self",))
        return isinstance(node, ast.Name) and any(node.text in names for names in known)

    def first_parameter(self, key: Key) -> types.Type | None:
        entry = self.context.finder.candidates((key.kind,), key.id, key.pack)[0]
        return entry.parameters[0].type if entry.parameters else None

    def is_rated(self, key: Key) -> bool:
        return self.first_parameter(key) is not None

    def item_of(self, node: ast.Expression) -> Typed:
        """The code of a list to loop over, with the type of its items."""
        over = operators.borne_by(self, node)
        if isinstance(over.type, types.ListOf):
            return Typed(over.type.item, self.context.looped(over.within(Binding.OR)))
        if over.type == UNKNOWN:
            return FAILED
        hint = "write `.keys` or `.values`" if isinstance(over.type, types.MapOf) else None
        return self.context.mistyped(
            node, f"expected a list, not {types.describe(over.type)}", hint
        )

    def _absent(self, node: ast.Expression) -> Typed:
        place = self.context.finder.at(node)
        hint = f"say what to use instead: `({place.text} otherwise …)`"
        self.context.finder.report(error("may-be-absent", "this may be absent", place, hint))
        return FAILED

    def _path(
        self, node: ast.Name | ast.Attribute, wanted: types.Type | None, rated: bool
    ) -> Typed:
        if wanted == UNKNOWN and not self.is_local(node) and isinstance(node, ast.Name):
            return FAILED
        if path := name_resolution.dotted(node):
            return name_resolution.meaning(self.context, *path, wanted, rated)
        assert isinstance(node, ast.Attribute)
        return name_resolution.member_of(self.context, self.infer(node.of, rated=False), node.name)

    def _literal(self, node: ast.Expression, wanted: types.Type | None) -> Typed:
        context = self.context
        match node:
            case tree.Boolean(value):
                return Typed(types.BOOL, str(value))
            case tree.Integer(value):
                return Typed(types.INT, str(value), Binding.UNARY if value < 0 else Binding.ATOM)
            case tree.Number(value):
                return Typed(types.DECIMAL, f'{context.imported("Decimal", "decimal")}("{value}")')
            case tree.SpanLiteral(least, most):
                return Typed(types.SPAN, f"{context.imported('Span')}({least}, {most})")
            case tree.DiceLiteral():
                return self._dice(node)
        assert isinstance(node, tree.Text)
        options = options_of(wanted)
        allowed = [word for o in options if isinstance(o, types.Choice) for word in o.options]
        if not allowed or types.TEXT in options:
            return Typed(types.TEXT, string_literal(node.value))
        for word in allowed:
            if fold(word) == fold(node.value):
                return Typed(types.choice(word), string_literal(word))
        hint = did_you_mean(node.value, allowed)
        return context.mistyped(node, f"expected {listing(allowed)}", hint)

    def _dice(self, node: tree.DiceLiteral) -> Typed:
        context = self.context
        die = context.finder.die(node.die, context.finder.at(node))
        if die is None:
            return FAILED
        if node.size > limits.POOL_DICE:
            message = f"a pool holds at most {limits.POOL_DICE} dice"
            context.finder.report(error("too-many-dice", message, context.finder.at(node)))
        if die.pack:
            context.uses.add(die)
            code = entry_token(die)
        else:
            code = f"{context.imported('standard_die')}({standard_sides(die.id)})"
        return Typed(types.DICE, f"{context.imported('Dice')}({node.flat}, {node.size}, {code})")

    def _lookup(self, node: ast.Lookup) -> Typed:
        table = self.infer(node.of)
        type = types.present(table.type)
        if not isinstance(type, types.MapOf):
            if type == UNKNOWN:
                return FAILED
            return self.context.mistyped(node.of, f"expected a table, not {types.describe(type)}")
        maybe = isinstance(table.type, types.Maybe)
        code = "it" if maybe else table.within(Binding.ATOM)
        with self.context.barring_requests("a lookup in a table that may be absent", maybe):
            if type.key == types.SPAN:
                row = Typed(type.value, f"{code}.at({self.expect(node.key, types.INT).code})")
            else:
                key = self.expect(node.key, type.key, rated=False)
                row = Typed(types.Maybe(type.value), f"{code}.get({key.code})")
        return name_resolution.through_absence(self.context, table, row) if maybe else row

    def _unified(
        self, nodes: tuple[ast.Expression, ...], wanted: types.Type | None, rated: bool
    ) -> tuple[types.Type, list[Typed]]:
        """One type for several values."""
        type: types.Type = NOTHING
        values = []
        for node in nodes:
            value = self.infer(node, wanted or (None if type == NOTHING else type), rated=rated)
            if wanted and not isinstance(wanted, types.OneOf):
                value = converted(self.context, value, wanted) or value
            shared = UNKNOWN if UNKNOWN in (type, value.type) else common(type, value.type)
            if shared is None and wanted and converted(self.context, value, wanted):
                shared = wanted
            if shared is None:
                message = f"expected {types.describe(type)}, not {types.describe(value.type)}"
                shared = self.context.mistyped(node, message).type
            type = shared
            values.append(value)
        return type, values

    def _conditional(self, node: ast.Conditional, wanted: types.Type | None, rated: bool) -> Typed:
        condition = self.expect(node.condition, types.BOOL).within(Binding.OR)
        type, (yes, no) = self._unified((node.yes, node.no), wanted, rated)
        code = f"{yes.within(Binding.OR)} if {condition} else {no.code}"
        return Typed(type, code, Binding.CONDITIONAL)

    def _list(self, node: ast.ListExpression, wanted: types.Type | None, rated: bool) -> Typed:
        type, items = self._unified(node.items, _item_wanted(wanted), rated)
        return Typed(types.ListOf(type), tuple_literal(item.code for item in items))

    def _comprehension(self, node: ast.Comprehension, wanted: types.Type | None) -> Typed:
        context = self.context
        over = self.item_of(node.over)
        with context.block(loop=True), context.barring_requests("a list"):
            name = context.bind(node.name, over.type)
            test = self.expect(node.condition, types.BOOL) if node.condition else None
            type, (item,) = self._unified((node.item,), _item_wanted(wanted), True)
        only = f" if {test.within(Binding.OR)}" if test else ""
        return Typed(types.ListOf(type), f"tuple({item.code} for {name} in {over.code}{only})")

    def _record(self, node: ast.RecordExpression, wanted: types.Type | None) -> Typed:
        context = self.context
        if context.event:
            return context.mistyped(node, "records can be made in formulas, not in effects")
        shape = next((o for o in options_of(wanted) if isinstance(o, types.Record)), None)
        members, pairs = [], []
        for word, expression in node.members:
            member = shape.member(word.text) if shape else None
            if shape and not member:
                return name_resolution.member_of(context, Typed(shape, ""), word)
            value = self.expect(expression, readable(member)) if member else self.infer(expression)
            members.append(types.Member(word.text, value.type))
            pairs.append(f"{string_literal(word.text)}: {value.code}")
        type = types.Record(shape.name if shape else "Record", tuple(members))
        return Typed(type, f"_record({{{', '.join(pairs)}}})")


def _item_wanted(wanted: types.Type | None) -> types.Type | None:
    listed = types.present(wanted) if wanted else None
    return listed.item if isinstance(listed, types.ListOf) else None
