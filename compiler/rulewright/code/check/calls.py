"""Calls: built-in functions, plugins' functions, requests, and entries with arguments."""

from collections.abc import Callable
from typing import Any

from ...diagnostics import error
from ...model.system import Function
from ...runtime import types
from ...runtime.events import Request
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax import effect_tree as ast
from ...syntax.tree import Word
from .. import tree
from ..tree import FAILED, NOTHING, UNKNOWN, Constant, Expression, operation
from . import name_resolution
from .arguments import arguments_of, wrong_count
from .assignability import fits, options_of
from .checker import Checker
from .operators import borne_by
from .procedure_calls import procedure_call
from .rolls import ROLL_FUNCTIONS, is_roll_function, roll_function, warn_of_dice_arithmetic

_ROLL = Request(
    "roll",
    "Roll dice.",
    (types.Member("dice", types.OneOf((types.DICE, types.ListOf(types.DICE)))),),
    tree.ROLL,
)


def call(checker: Checker, node: ast.Call, wanted: types.Type | None) -> Expression:
    context, name = checker.context, node.function.text
    if node.function.pack is None and "." not in name:
        if context.in_procedure and not node.arguments and name in context.vocabulary.procedures:
            return procedure_call(checker, node, context.vocabulary.procedures[name])
        offered = (*(context.event.requests if context.event else ()), _ROLL)
        if request := next((each for each in offered if each.name == name), None):
            return _request(checker, node, request)
        if name in BUILT_IN:
            least, most, check = BUILT_IN[name]
            if not least <= len(node.arguments) <= most or node.named:
                return wrong_count(checker, node, f"{least}{' or more' if most > least else ''}")
            return check(checker, node)
        if name in context.vocabulary.functions:
            return _plugin_function(checker, node, context.vocabulary.functions[name])
        if is_roll_function(checker, node):
            return roll_function(checker, node)
        if not context.finder.candidates((), name):
            if procedure := context.vocabulary.procedures.get(name):
                return procedure_call(checker, node, procedure)
            if name in context.vocabulary.declared.in_error or _unknown_function(
                checker, node, wanted
            ):
                return FAILED
    return _rated_entry(checker, node, wanted)


def _unknown_function(checker: Checker, node: ast.Call, wanted: types.Type | None) -> bool:
    """Report it, unless an entry is wanted and it looks like no function."""
    context, name = checker.context, node.function.text
    events = context.vocabulary.events
    offering = [event.name for event in events if any(r.name == name for r in event.requests)]
    known = {*BUILT_IN, "roll", *ROLL_FUNCTIONS, *context.vocabulary.functions}
    known.update(context.vocabulary.procedures if context.in_procedure else ())
    match = closest(name, known | {request.name for event in events for request in event.requests})
    if offering:
        hint = f"it is offered by {listing(offering, 'and')}"
    elif name in ("floor", "ceil", "round"):
        match, hint = None, "write `x / 2 rounded down` or `x / 2 rounded up`"
    elif match:
        hint = f"did you mean `{match}`?"
    elif any(isinstance(option, types.Reference) for option in options_of(wanted)):
        return False
    elif context.in_procedure:
        hint = f"the procedures are {listing(context.vocabulary.procedures, 'and')}"
    else:
        hint = "if a plugin brings it, list the plugin under `plugins` in pack.yaml"
    place, message = context.finder.at(node.function), f"`{name}` cannot be called here"
    fix = None if offering else match
    context.finder.report(error("unknown-function", message, place, hint, replacement=fix))
    return True


def _rated_entry(checker: Checker, node: ast.Call, wanted: types.Type | None) -> Expression:
    context, head, rest = checker.context, node.function, []
    if "." in head.text:
        kind, _, id = head.text.partition(".")
        rest = [Word(id, head.end - len(id), head.end)]
        head = head._replace(text=kind, end=head.end - len(id) - 1)
    entry, _ = name_resolution.entry_named(
        context, head, rest, wanted or types.reference(), len(node.arguments)
    )
    if entry is None or not entry.sound:
        return FAILED
    given = list(node.arguments)
    if len(entry.parameters) == 1 < len(given) and isinstance(
        entry.parameters[0].type, types.ListOf
    ):
        given = [ast.ListExpression(tuple(given), given[0].start, given[-1].end)]
    if not node.named and len(given) != len(entry.parameters):
        context.finder.wrong_rating(entry, len(given), context.finder.at(node), by_id=True)
        return FAILED
    values = arguments_of(checker, node._replace(arguments=tuple(given)), entry.parameters)
    if values is None:
        return FAILED
    ordered = tuple(values[parameter.name] for parameter in entry.parameters)
    return tree.NamedEntry(types.reference(entry.key.kind), entry.key, ordered)


def _request(checker: Checker, node: ast.Call, request: Request) -> Expression:
    context = checker.context
    if context.no_requests:
        message = f"`{request.name}` cannot be used in {context.no_requests}"
        hint = "give it a `let` of its own in the effect's body" if context.event else None
        context.finder.report(error("misplaced-request", message, context.finder.at(node), hint))
        return FAILED
    context.requests.setdefault(request.name, node)
    values = arguments_of(checker, node, request.parameters)
    if values is None:
        return FAILED
    if request is _ROLL:
        warn_of_dice_arithmetic(checker, node, values["dice"])
    defaults: dict[str, Any] = {each.name: each.default for each in request.parameters}
    pairs = (
        (each.name, values.get(each.name) or Constant(each.type, defaults[each.name]))
        for each in request.parameters
    )
    return tree.Request(request.returns, request.name, tuple(pairs))


def _plugin_function(checker: Checker, node: ast.Call, function: Function) -> Expression:
    if len(node.arguments) != len(function.parameters) or node.named:
        return wrong_count(checker, node, str(len(function.parameters)))
    pairs = zip(node.arguments, function.parameters, strict=True)
    values = tuple(checker.expect(argument, type) for argument, type in pairs)
    return tree.PluginCall(function.returns, function, values)


def _list_of(
    checker: Checker, node: ast.Expression, *allowed: types.Type
) -> tuple[Expression, types.Type]:
    """A list, and the type of its items."""
    value = checker.present(node, rated=False)
    if value.type == UNKNOWN:
        return FAILED, UNKNOWN
    if isinstance(value.type, types.ListOf):
        for item in allowed:
            if fits(value.type.item, item):
                return value, item if value.type.item == NOTHING else value.type.item
    wanted = types.describe(types.ListOf(allowed[0]))
    message = f"expected {wanted}, not {types.describe(value.type)}"
    return checker.context.mistyped(node, message), UNKNOWN


def _extreme(checker: Checker, node: ast.Call) -> Expression:
    name: tree.Operator = "min" if node.function.text == "min" else "max"
    if len(node.arguments) == 1:
        items, item = _list_of(checker, node.arguments[0], types.INT, types.DECIMAL)
        return operation(item, name, items)
    values = [checker.present(argument) for argument in node.arguments]
    type = types.DECIMAL if any(value.type == types.DECIMAL for value in values) else types.INT
    pairs = zip(node.arguments, values, strict=True)
    return operation(type, name, *(checker.fit(written, value, type) for written, value in pairs))


def _abs(checker: Checker, node: ast.Call) -> Expression:
    return operation(types.INT, "abs", checker.expect(node.arguments[0], types.INT))


def _sum(checker: Checker, node: ast.Call) -> Expression:
    items, item = _list_of(checker, node.arguments[0], types.INT, types.DECIMAL)
    total = operation(item, "sum", items)
    # The sum of an empty list is a whole number in Python.
    return operation(item, "to_decimal", total) if item == types.DECIMAL else total


def _count(checker: Checker, node: ast.Call) -> Expression:
    value = checker.present(node.arguments[0], rated=False)
    if value.type == UNKNOWN or isinstance(value.type, types.ListOf | types.MapOf):
        return operation(types.INT, "count", value)
    message = f"expected a list or a table, not {types.describe(value.type)}"
    return checker.context.mistyped(node.arguments[0], message)


def _any_or_all(checker: Checker, node: ast.Call) -> Expression:
    items, _ = _list_of(checker, node.arguments[0], types.BOOL)
    return operation(types.BOOL, "any" if node.function.text == "any" else "all", items)


def _first(checker: Checker, node: ast.Call) -> Expression:
    items, item = _list_of(checker, node.arguments[0], types.ANY)
    if item == UNKNOWN:
        return FAILED
    return operation(types.Maybe(types.present(item)), "first", items)


def _flatten(checker: Checker, node: ast.Call) -> Expression:
    lists, item = _list_of(checker, node.arguments[0], types.ListOf(types.ANY))
    return operation(item, "flatten", lists)


def _exists(checker: Checker, node: ast.Call) -> Expression:
    return operation(types.BOOL, "exists", checker.infer(node.arguments[0], rated=False))


def _rating(checker: Checker, node: ast.Call) -> Expression:
    context, (whole, part) = checker.context, node.arguments
    among = checker.fit(whole, borne_by(checker, whole), types.ListOf(types.reference()))
    entry = checker.infer(part, among.type, rated=False)
    if UNKNOWN in (among.type, entry.type):
        return FAILED
    named = tree.bare_entry(entry)
    if not isinstance(entry.type, types.Reference) or (
        named and checker.first_parameter(named) != types.INT
    ):
        return context.mistyped(part, "expected an entry that has a number as its rating")
    return operation(types.INT, "rating", among, entry)


def _entries(checker: Checker, node: ast.Call) -> Expression:
    context, kind = checker.context, node.arguments[0]
    if context.event:
        return context.mistyped(
            node, "`entries` is for formulas, checks and procedures, not effects"
        )
    if not isinstance(kind, ast.Name) or kind.text not in context.vocabulary.kinds:
        hint = did_you_mean(context.finder.at(kind).text, context.vocabulary.kinds)
        return context.mistyped(kind, "expected a kind of entry", hint)
    listed = types.ListOf(types.reference(kind.text))
    return operation(listed, "entries", Constant(types.TEXT, kind.text))


BUILT_IN: dict[str, tuple[int, int, Callable[[Checker, ast.Call], Expression]]] = {
    "abs": (1, 1, _abs),
    "all": (1, 1, _any_or_all),
    "any": (1, 1, _any_or_all),
    "count": (1, 1, _count),
    "entries": (1, 1, _entries),
    "exists": (1, 1, _exists),
    "first": (1, 1, _first),
    "flatten": (1, 1, _flatten),
    "max": (1, 100, _extreme),
    "min": (1, 100, _extreme),
    "rating": (2, 2, _rating),
    "sum": (1, 1, _sum),
}
"""The least and most arguments of each, and its check."""
