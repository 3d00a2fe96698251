"""Arithmetic, comparison and membership."""

from typing import cast

from ...runtime import types
from ...runtime.analysis import RULES_FACT
from ...syntax import effect_tree as ast
from ...syntax.tree import Text
from .. import tree
from ..tree import FAILED, UNKNOWN, Expression, Operator, bare_entry, operation
from .assignability import NUMBERS, common, comparable, converted, fits, options_of
from .checker import Checker

_ORDERINGS = ("<", "<=", ">", ">=")
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


def unary(checker: Checker, node: ast.Unary) -> Expression:
    context = checker.context
    if node.operator == "not":
        return operation(types.BOOL, "not", checker.expect(node.operand, types.BOOL))
    operand = checker.present(node.operand)
    if operand.type == UNKNOWN:
        return FAILED
    if node.operator == "-" and operand.type in (*NUMBERS, types.DICE):
        return operation(operand.type, "negate", operand)
    if operand.type not in NUMBERS:
        return context.mistyped(node.operand, f"expected a number, not {_name(operand)}")
    return operation(types.INT, "ceil" if node.operator == "rounded up" else "floor", operand)


def binary(checker: Checker, node: ast.Binary, wanted: types.Type | None) -> Expression:
    operator = cast(Operator, node.operator)
    match operator:
        case "and" | "or":
            sides = (checker.expect(side, types.BOOL) for side in (node.left, node.right))
            return operation(types.BOOL, operator, *sides)
        case "has":
            return _membership(checker, node.left, node.right)
        case "in":
            return _membership(checker, node.right, node.left)
        case "==" | "!=":
            return _equality(checker, node)
        case "otherwise":
            return _otherwise(checker, node, wanted)
    listed = _list_to_join(checker, node, wanted)
    left = checker.present(node.left, listed)
    right = checker.present(
        node.right, left.type if isinstance(left.type, types.ListOf) else listed
    )
    if UNKNOWN in (left.type, right.type):
        return FAILED
    if node.operator in _ORDERINGS:
        if left.type not in NUMBERS or right.type not in NUMBERS:
            message = f"cannot compare {_name(left)} with {_name(right)}"
            return checker.context.mistyped(
                node, message, _hint(left, right) or f"`{node.operator}` compares numbers"
            )
        return operation(types.BOOL, operator, left, right)
    if operator == "/" and not (isinstance(right, tree.Constant) and right.value):
        checker.context.divisions.add(checker.context.finder.at(node))
    return _arithmetic(operator, left, right) or checker.context.mistyped(
        node,
        f"cannot {_VERBS[node.operator]} {_name(left)} and {_name(right)}",
        _hint(left, right),
    )


def _list_to_join(
    checker: Checker, node: ast.Binary, wanted: types.Type | None
) -> types.ListOf | None:
    """The wanted type, if it is a list that this `+` may make by joining its two sides."""
    if node.operator != "+" or not isinstance(wanted, types.ListOf):
        return None
    sides = (node.left, node.right)
    # An `if` would turn its numbers into lists, which would be joined and not added.
    if any(isinstance(side, ast.Conditional) for side in sides):
        with checker.context.trial():
            if all(checker.infer(side).type in (*NUMBERS, types.DICE) for side in sides):
                return None
    return wanted


def borne_by(checker: Checker, node: ast.Expression) -> Expression:
    """A collection, where a role stands for all that it bears.

    A variable that has a role's name comes first, if it is a collection itself.
    """
    context = checker.context
    name = node.text if isinstance(node, ast.Name) else ""
    role, variable = context.role_named(name), context.variables.get(name)
    if role is None or (variable and _item_type(variable.type)):
        return checker.present(node, rated=False)
    return tree.Fact(context.facts[role + RULES_FACT].type, role + RULES_FACT)


def _arithmetic(operator: Operator, left: Expression, right: Expression) -> Expression | None:
    both = {left.type, right.type}
    if both <= set(NUMBERS):
        if operator == "/" or types.FRACTION in both:
            left = converted(left, types.FRACTION) or left
            right = converted(right, types.FRACTION) or right
            both = {types.FRACTION}
        type = next(each for each in reversed(NUMBERS) if each in both)
    elif operator in "+-" and both in ({types.DICE}, {types.DICE, types.INT}):
        if operator == "-" and left.type == types.INT:
            return None
        type = types.DICE
    elif operator == "*" and both == {types.DICE, types.INT}:
        type = types.DICE
    elif operator == "+" and both == {tree.ROLL}:
        type = tree.ROLL
    elif operator == "+":
        return _joined(left, right)
    else:
        return None
    return operation(type, operator, left, right)


def _joined(left: Expression, right: Expression) -> Expression | None:
    if fits(left.type, types.TEXT) and fits(right.type, types.TEXT):
        return operation(types.TEXT, "+", left, right)
    lists = [
        side
        if isinstance(side.type, types.ListOf)
        else tree.ListValue(types.ListOf(side.type), (side,))
        for side in (left, right)
    ]
    type = common(lists[0].type, lists[1].type)
    if type is None or (lists[0] is not left and lists[1] is not right):
        return None
    return operation(type, "join", *lists)


def _equality(checker: Checker, node: ast.Binary) -> Expression:
    # A bare word takes its meaning from the other side, so that side is read first.
    first, second = node.left, node.right
    if isinstance(first, ast.Name | Text) and not checker.is_local(first):
        first, second = second, first
    left = checker.infer(first, rated=False)
    right = checker.infer(second, left.type, rated=False)
    if not comparable(left.type, right.type):
        return checker.context.mistyped(
            node, f"{_name(left)} can never equal {_name(right)}", _hint(left, right)
        )
    if bare_entry(left) and not bare_entry(right):
        left, right = right, left
    named = bare_entry(right)
    if named and not bare_entry(left) and checker.first_parameter(named) is not None:
        same = operation(types.BOOL, "has", tree.ListValue(types.ListOf(left.type), (left,)), right)
        return same if node.operator == "==" else operation(types.BOOL, "not", same)
    return operation(types.BOOL, "==" if node.operator == "==" else "!=", left, right)


def _may_be_entry(type: types.Type) -> bool:
    return any(isinstance(each, types.Reference) for each in options_of(type))


def _membership(checker: Checker, whole: ast.Expression, part: ast.Expression) -> Expression:
    context = checker.context
    if isinstance(whole, ast.ListExpression):
        item = checker.infer(part, rated=False)
        collection = checker.infer(whole, types.ListOf(types.present(item.type)), rated=False)
    else:
        collection = borne_by(checker, whole)
        item = checker.infer(part, _item_type(collection.type) or UNKNOWN, rated=False)
    held = _item_type(collection.type)
    if held is None and collection.type != UNKNOWN:
        message = f"expected a list, a table, a span or a role, not {_name(collection)}"
        return context.mistyped(whole, message)
    if held is None or item.type == UNKNOWN:
        return FAILED
    if not (
        fits(item.type, held) if collection.type == types.SPAN else comparable(item.type, held)
    ):
        return context.mistyped(part, f"expected {types.describe(held)}, not {_name(item)}")
    if _may_be_entry(held) and _may_be_entry(item.type):
        return operation(types.BOOL, "has", collection, item)
    return operation(types.BOOL, "in", item, collection)


def _item_type(collection: types.Type) -> types.Type | None:
    match collection:
        case types.ListOf(item) | types.MapOf(item, _):
            return item
    return types.INT if collection == types.SPAN else None


def _otherwise(checker: Checker, node: ast.Binary, wanted: types.Type | None) -> Expression:
    value = checker.infer(node.left, wanted)
    inner = types.present(value.type)
    fallback = checker.infer(node.right, inner)
    fallback = converted(fallback, inner) or fallback
    type = common(inner, types.present(fallback.type))
    if type is None:
        message = f"expected {types.describe(inner)} to fall back on, not {_name(fallback)}"
        return checker.context.mistyped(node.right, message)
    if not isinstance(value.type, types.Maybe):
        type = value.type
    elif isinstance(fallback.type, types.Maybe):
        type = types.Maybe(type)
    return operation(type, "otherwise", value, fallback)


def _hint(left: Expression, right: Expression) -> str | None:
    if {left.type, right.type} == {types.SPAN, types.INT}:
        return "write `x in 1..5` to test a number, and `1..(x + 1)` to work out an end"
    if tree.ROLL in (left.type, right.type):
        return "read the roll's `.total` or its `.count`"
    return "use `.count` for the number of dice" if types.DICE in (left.type, right.type) else None


def _name(value: Expression) -> str:
    return types.describe(value.type)
