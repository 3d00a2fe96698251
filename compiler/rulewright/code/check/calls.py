"""Calls: built-in functions, plugins' functions, requests, and entries with arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...diagnostics import error
from ...model.system import Function
from ...runtime import types
from ...runtime.events import Request
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax import effect_tree as ast
from ...syntax.tree import Word
from ..python import FAILED, NOTHING, UNKNOWN, Binding, Typed, entry_token, string_literal
from . import name_resolution
from .assignability import converted, fits, options_of
from .operators import borne_by

if TYPE_CHECKING:
    from .expressions import Checker

_ROLL = Request("roll", "Roll dice.", (types.Member("dice", types.DICE),), name_resolution.ROLL)
_PYTHON_TYPES: dict[types.Type, tuple[str, str | None]] = {
    types.INT: ("int", None),
    types.BOOL: ("bool", None),
    types.TEXT: ("str", None),
    types.DECIMAL: ("Decimal", "decimal"),
    types.DICE: ("Dice", "rulewright.runtime"),
}


def call(checker: Checker, node: ast.Call, wanted: types.Type | None) -> Typed:
    context, name = checker.context, node.function.text
    if node.function.pack is None and "." not in name:
        offered = (*(context.event.requests if context.event else ()), _ROLL)
        if request := next((each for each in offered if each.name == name), None):
            return _request(checker, node, request)
        if name in BUILT_IN:
            least, most, check = BUILT_IN[name]
            if not least <= len(node.arguments) <= most or node.named:
                return _wrong_count(checker, node, f"{least}{' or more' if most > least else ''}")
            return check(checker, node)
        if name in context.vocabulary.functions:
            return _plugin_function(checker, node, context.vocabulary.functions[name])
        if not context.finder.candidates((), name) and _unknown_function(checker, node, wanted):
            return FAILED
    return _rated_entry(checker, node, wanted)


def _unknown_function(checker: Checker, node: ast.Call, wanted: types.Type | None) -> bool:
    """Report it, unless an entry is wanted and it looks like no function."""
    context, name = checker.context, node.function.text
    events = context.vocabulary.system.events
    offering = [event.name for event in events if any(r.name == name for r in event.requests)]
    known = {*BUILT_IN, "roll", *context.vocabulary.functions}
    match = closest(name, known | {request.name for event in events for request in event.requests})
    if offering:
        hint = f"it is offered by {listing(offering, 'and')}"
    elif name in ("floor", "ceil", "round"):
        match, hint = None, "write `x / 2 rounded down` or `x / 2 rounded up`"
    elif match:
        hint = f"did you mean `{match}`?"
    elif any(isinstance(option, types.Reference) for option in options_of(wanted)):
        return False
    else:
        hint = "if a plugin brings it, list the plugin under `plugins` in pack.yaml"
    place, message = context.finder.at(node.function), f"`{name}` cannot be called here"
    fix = None if offering else match
    context.finder.report(error("unknown-function", message, place, hint, replacement=fix))
    return True


def _rated_entry(checker: Checker, node: ast.Call, wanted: types.Type | None) -> Typed:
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
    values = _arguments(checker, node._replace(arguments=tuple(given)), entry.parameters)
    if values is None:
        return FAILED
    code = ", ".join(values[parameter.name] for parameter in entry.parameters)
    return Typed(types.reference(entry.key.kind), f"{entry_token(entry.key)}({code})")


def _arguments(
    checker: Checker, node: ast.Call, parameters: Sequence[types.Member]
) -> dict[str, str] | None:
    """Each given argument's code, by its parameter's name."""
    finder, by_name = checker.context.finder, {each.name: each for each in parameters}
    if len(node.arguments) > len(parameters):
        _wrong_count(checker, node, f"at most {len(parameters)}")
        return None
    given = dict(zip(by_name, node.arguments, strict=False))
    for word, value in node.named:
        if word.text not in by_name or word.text in given:
            fault = "is given twice" if word.text in given else "is not one of its arguments"
            hint = did_you_mean(word.text, set(by_name) - set(given))
            message = f"in `{node.function.text}`, `{word.text}` {fault}"
            finder.report(error("wrong-arguments", message, finder.at(word), hint))
            return None
        given[word.text] = value
    missing = [p.name for p in parameters if p.name not in given and _is_needed(p)]
    if missing:
        message = f"`{node.function.text}` needs {listing(missing, 'and')}"
        finder.report(error("wrong-arguments", message, finder.at(node)))
        return None
    return {name: checker.expect(value, by_name[name].type).code for name, value in given.items()}


def _is_needed(parameter: types.Member) -> bool:
    optional = parameter.default is not None or isinstance(parameter.type, types.Maybe)
    return parameter.required and not optional


def _wrong_count(checker: Checker, node: ast.Call, count: str) -> Typed:
    finder = checker.context.finder
    message = (
        f"`{node.function.text}` takes {count} argument{'' if count[-2:].strip() == '1' else 's'}"
    )
    finder.report(error("wrong-arguments", message, finder.at(node)))
    return FAILED


def _request(checker: Checker, node: ast.Call, request: Request) -> Typed:
    context = checker.context
    if context.no_requests:
        message = f"`{request.name}` cannot be used in {context.no_requests}"
        hint = "give it a `let` of its own in the effect's body" if context.event else None
        context.finder.report(error("misplaced-request", message, context.finder.at(node), hint))
        return FAILED
    context.requests.setdefault(request.name, node)
    values = _arguments(checker, node, request.parameters)
    if values is None:
        return FAILED
    pairs = (
        f"{string_literal(p.name)}: {values.get(p.name, repr(p.default))}"
        for p in request.parameters
    )
    ask = f"{context.imported('Ask')}({string_literal(request.name)}, {{{', '.join(pairs)}}})"
    return Typed(request.returns, f"(yield {ask})")


def _plugin_function(checker: Checker, node: ast.Call, function: Function) -> Typed:
    if len(node.arguments) != len(function.parameters) or node.named:
        return _wrong_count(checker, node, str(len(function.parameters)))
    context = checker.context
    pairs = zip(node.arguments, function.parameters, strict=True)
    values = [checker.expect(argument, type).code for argument, type in pairs]
    if isinstance(function.returns, types.ListOf):
        values.append("gives=tuple")
    elif function.returns in _PYTHON_TYPES:
        name, module = _PYTHON_TYPES[function.returns]
        values.append(f"gives={context.imported(name, module) if module else name}")
    alias = f"plugin_{function.name}"
    context.imported(f"{function.call.__name__} as {alias}", function.call.__module__)
    return Typed(function.returns, f"{context.operation('call')}({', '.join([alias, *values])})")


def _list_of(checker: Checker, node: ast.Expression, *allowed: types.Type) -> Typed:
    """A list's code, with the type of its items."""
    value = checker.present(node, rated=False)
    if value.type == UNKNOWN:
        return FAILED
    if isinstance(value.type, types.ListOf):
        for item in allowed:
            if fits(value.type.item, item):
                known = item if value.type.item == NOTHING else value.type.item
                generator = isinstance(node, ast.Comprehension)
                return Typed(known, value.code[len("tuple(") : -1] if generator else value.code)
    wanted = types.describe(types.ListOf(allowed[0]))
    return checker.context.mistyped(node, f"expected {wanted}, not {types.describe(value.type)}")


def _extreme(checker: Checker, node: ast.Call) -> Typed:
    name, context = node.function.text, checker.context
    if len(node.arguments) == 1:
        items = _list_of(checker, node.arguments[0], types.INT, types.DECIMAL)
        listed = (
            f"({items.code})" if isinstance(node.arguments[0], ast.Comprehension) else items.code
        )
        return Typed(items.type, f"{context.operation('extreme')}({name}, {listed})")
    values = [checker.present(argument) for argument in node.arguments]
    type = types.DECIMAL if any(value.type == types.DECIMAL for value in values) else types.INT
    pairs = zip(node.arguments, values, strict=True)
    return Typed(type, f"{name}({', '.join(checker.fit(n, v, type).code for n, v in pairs)})")


def _abs(checker: Checker, node: ast.Call) -> Typed:
    return Typed(types.INT, f"abs({checker.expect(node.arguments[0], types.INT).code})")


def _sum(checker: Checker, node: ast.Call) -> Typed:
    items = _list_of(checker, node.arguments[0], types.INT, types.DECIMAL)
    total = Typed(items.type, f"sum({items.code})")
    if items.type == types.DECIMAL:
        return converted(checker.context, total._replace(type=types.INT), types.DECIMAL) or total
    return total


def _count(checker: Checker, node: ast.Call) -> Typed:
    value = checker.present(node.arguments[0], rated=False)
    if value.type == UNKNOWN or isinstance(value.type, types.ListOf | types.MapOf):
        return Typed(types.INT, f"len({value.code})")
    message = f"expected a list or a table, not {types.describe(value.type)}"
    return checker.context.mistyped(node.arguments[0], message)


def _any_or_all(checker: Checker, node: ast.Call) -> Typed:
    items = _list_of(checker, node.arguments[0], types.BOOL)
    return Typed(types.BOOL, f"{node.function.text}({items.code})")


def _first(checker: Checker, node: ast.Call) -> Typed:
    items = _list_of(checker, node.arguments[0], types.ANY)
    if items.type == UNKNOWN:
        return FAILED
    code = f"{checker.context.operation('first')}({items.code})"
    return Typed(types.Maybe(types.present(items.type)), code)


def _flatten(checker: Checker, node: ast.Call) -> Typed:
    lists = _list_of(checker, node.arguments[0], types.ListOf(types.ANY))
    return Typed(lists.type, f"{checker.context.operation('flatten')}({lists.code})")


def _exists(checker: Checker, node: ast.Call) -> Typed:
    value = checker.infer(node.arguments[0], rated=False)
    if isinstance(value.type, types.ListOf | types.MapOf):
        return Typed(types.BOOL, f"bool({value.code})")
    code = value.within(Binding.SUM)
    return Typed(types.BOOL, f"{code} is not None", Binding.COMPARISON, opposite=f"{code} is None")


def _rating(checker: Checker, node: ast.Call) -> Typed:
    context, (whole, part) = checker.context, node.arguments
    among = checker.fit(whole, borne_by(checker, whole), types.ListOf(types.reference()))
    entry = checker.infer(part, among.type, rated=False)
    if UNKNOWN in (among.type, entry.type):
        return FAILED
    named = entry.bare_entry
    if not isinstance(entry.type, types.Reference) or (
        named and checker.first_parameter(named) != types.INT
    ):
        return context.mistyped(part, "expected an entry that has a number as its rating")
    if named:
        context.ratings_read.add(named)
    return Typed(types.INT, f"{context.operation('rating')}({among.code}, {entry.code})")


def _entries(checker: Checker, node: ast.Call) -> Typed:
    context, kind = checker.context, node.arguments[0]
    if context.event:
        return context.mistyped(node, "`entries` is for formulas and checks, not effects")
    if not isinstance(kind, ast.Name) or kind.text not in context.vocabulary.kinds:
        hint = did_you_mean(context.finder.at(kind).text, context.vocabulary.kinds)
        return context.mistyped(kind, "expected a kind of entry", hint)
    return Typed(types.ListOf(types.reference(kind.text)), f"_entries({string_literal(kind.text)})")


BUILT_IN: dict[str, tuple[int, int, Callable[[Checker, ast.Call], Typed]]] = {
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
