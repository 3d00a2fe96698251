"""Arithmetic, comparison and membership."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...runtime import types
from ...syntax import effect_tree as ast
from ...syntax import tree
from ..python import FAILED, UNKNOWN, Binding, Typed
from .assignability import NUMBERS, common, comparable, converted, fits

if TYPE_CHECKING:
    from .expressions import Checker

_ORDERINGS = ("<", "<=", ">", ">=")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "in": "not in"}
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


def unary(checker: Checker, node: ast.Unary) -> Typed:
    context = checker.context
    if node.operator == "not":
        return checker.expect(node.operand, types.BOOL).negated()
    operand = checker.present(node.operand)
    if operand.type == UNKNOWN:
        return FAILED
    if node.operator == "-" and operand.type in (*NUMBERS, types.DICE):
        return Typed(operand.type, f"-{operand.within(Binding.ATOM)}", Binding.UNARY)
    if operand.type not in NUMBERS:
        return context.mistyped(node.operand, f"expected a number, not {_name(operand)}")
    rounding = context.imported("ceil" if node.operator == "rounded up" else "floor", "math")
    return Typed(types.INT, f"{rounding}({operand.code})")


def binary(checker: Checker, node: ast.Binary, wanted: types.Type | None) -> Typed:
    match node.operator:
        case "and" | "or":
            binding = Binding.AND if node.operator == "and" else Binding.OR
            # Python's readers, and its linters, want `and` inside `or` bracketed.
            sides = (checker.expect(side, types.BOOL) for side in (node.left, node.right))
            parts = (s.code if s.binding == binding else s.within(Binding.NOT) for s in sides)
            return Typed(types.BOOL, f" {node.operator} ".join(parts), binding)
        case "has":
            return _membership(checker, node.left, node.right)
        case "in":
            return _membership(checker, node.right, node.left)
        case "==" | "!=":
            return _equality(checker, node)
        case "otherwise":
            return _otherwise(checker, node, wanted)
    listed = wanted if node.operator == "+" and isinstance(wanted, types.ListOf) else None
    left = checker.present(node.left, listed)
    right = checker.present(
        node.right, left.type if isinstance(left.type, types.ListOf) else listed
    )
    if UNKNOWN in (left.type, right.type):
        return FAILED
    if node.operator in _ORDERINGS:
        if left.type not in NUMBERS or right.type not in NUMBERS:
            message = f"cannot compare {_name(left)} with {_name(right)}"
            return checker.context.mistyped(node, message, f"`{node.operator}` compares numbers")
        return _infix(types.BOOL, left, node.operator, right, Binding.COMPARISON)
    return _arithmetic(checker, node.operator, left, right) or checker.context.mistyped(
        node,
        f"cannot {_VERBS[node.operator]} {_name(left)} and {_name(right)}",
        "use `.count` for the number of dice" if types.DICE in (left.type, right.type) else None,
    )


def borne_by(checker: Checker, node: ast.Expression) -> Typed:
    """A collection, where a role stands for all that it bears."""
    role = checker.context.role_named(node.text) if isinstance(node, ast.Name) else None
    if role is None:
        return checker.present(node, rated=False)
    return checker.context.read(f"{role}.rules", checker.context.facts[f"{role}.rules"].type)


def _arithmetic(checker: Checker, operator: str, left: Typed, right: Typed) -> Typed | None:
    context, both = checker.context, {left.type, right.type}
    binding = Binding.SUM if operator in "+-" else Binding.PRODUCT
    if both <= set(NUMBERS):
        if operator == "/" and both == {types.INT}:
            fraction = context.imported("Fraction", "fractions")
            return Typed(types.FRACTION, f"{fraction}({left.code}, {right.code})")
        if operator == "/" or types.FRACTION in both:
            left = converted(context, left, types.FRACTION) or left
            right = converted(context, right, types.FRACTION) or right
            both = {types.FRACTION}
        type = next(each for each in reversed(NUMBERS) if each in both)
    elif operator in "+-" and both in ({types.DICE}, {types.DICE, types.INT}):
        if operator == "-" and left.type == types.INT:
            return None
        type = types.DICE
    elif operator == "*" and both == {types.DICE, types.INT}:
        type = types.DICE
    elif operator == "+":
        return _joined(checker, left, right)
    else:
        return None
    return _infix(type, left, operator, right, binding)


def _joined(checker: Checker, left: Typed, right: Typed) -> Typed | None:
    if fits(left.type, types.TEXT) and fits(right.type, types.TEXT):
        return _infix(types.TEXT, left, "+", right, Binding.SUM)
    lists = [
        side
        if isinstance(side.type, types.ListOf)
        else Typed(types.ListOf(side.type), f"({side.code},)")
        for side in (left, right)
    ]
    type = common(lists[0].type, lists[1].type)
    if type is None or (lists[0] is not left and lists[1] is not right):
        return None
    return Typed(type, f"(*{lists[0].within(Binding.ATOM)}, *{lists[1].within(Binding.ATOM)})")


def _equality(checker: Checker, node: ast.Binary) -> Typed:
    # A bare word takes its meaning from the other side, so that side is read first.
    first, second = node.left, node.right
    if isinstance(first, ast.Name | tree.Text) and not checker.is_local(first):
        first, second = second, first
    left = checker.infer(first, rated=False)
    right = checker.infer(second, left.type, rated=False)
    if not comparable(left.type, right.type):
        return checker.context.mistyped(node, f"{_name(left)} can never equal {_name(right)}")
    if right.bare_entry and not left.bare_entry and checker.is_rated(right.bare_entry):
        same = f"{checker.context.operation('has')}(({left.code},), {right.code})"
        found = Typed(types.BOOL, same)
        return found if node.operator == "==" else found.negated()
    return _infix(types.BOOL, left, node.operator, right, Binding.COMPARISON)


def _membership(checker: Checker, whole: ast.Expression, part: ast.Expression) -> Typed:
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
    if isinstance(held, types.Reference) and isinstance(item.type, types.Reference):
        return Typed(types.BOOL, f"{context.operation('has')}({collection.code}, {item.code})")
    return _infix(types.BOOL, item, "in", collection, Binding.COMPARISON)


def _item_type(collection: types.Type) -> types.Type | None:
    match collection:
        case types.ListOf(item) | types.MapOf(item, _):
            return item
    return types.INT if collection == types.SPAN else None


def _otherwise(checker: Checker, node: ast.Binary, wanted: types.Type | None) -> Typed:
    value = checker.infer(node.left, wanted)
    inner = types.present(value.type)
    fallback = checker.infer(node.right, inner)
    fallback = converted(checker.context, fallback, inner) or fallback
    type = common(inner, types.present(fallback.type))
    if type is None:
        message = f"expected {types.describe(inner)} to fall back on, not {_name(fallback)}"
        return checker.context.mistyped(node.right, message)
    if not isinstance(value.type, types.Maybe):
        return value
    type = types.Maybe(type) if isinstance(fallback.type, types.Maybe) else type
    return Typed(type, f"{checker.context.operation('otherwise')}({value.code}, {fallback.code})")


def _infix(type: types.Type, left: Typed, operator: str, right: Typed, binding: Binding) -> Typed:
    # Python would chain two comparisons, so those are bracketed on both sides.
    first = left.within(binding + (binding == Binding.COMPARISON))
    second = right.within(binding + 1)
    opposite = f"{first} {_OPPOSITES[operator]} {second}" if operator in _OPPOSITES else None
    return Typed(type, f"{first} {operator} {second}", binding, opposite=opposite)


def _name(value: Typed) -> str:
    return types.describe(value.type)
