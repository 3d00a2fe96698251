"""Matching the arguments of a call with its parameters."""

from collections.abc import Sequence

from ...diagnostics import error
from ...runtime import types
from ...runtime.spelling import did_you_mean, listing
from ...syntax import effect_tree as ast
from ..tree import FAILED, Expression
from .checker import Checker


def arguments_of(
    checker: Checker, node: ast.Call, parameters: Sequence[types.Member], noun: str = "arguments"
) -> dict[str, Expression] | None:
    """Each given argument, by its parameter's name."""
    finder, by_name = checker.context.finder, {each.name: each for each in parameters}
    if len(node.arguments) > len(parameters):
        wrong_count(checker, node, f"at most {len(parameters)}")
        return None
    given = dict(zip(by_name, node.arguments, strict=False))
    for word, value in node.named:
        if word.text not in by_name or word.text in given:
            fault = "is given twice" if word.text in given else f"is not one of its {noun}"
            hint = did_you_mean(word.text, set(by_name) - set(given))
            message = f"in `{node.function.text}`, `{word.text}` {fault}"
            finder.report(error("wrong-arguments", message, finder.at(word), hint))
            return None
        given[word.text] = value
    missing = [p.name for p in parameters if p.name not in given and _is_needed(p)]
    if missing:
        message = f"`{node.function.text}` needs {listing(missing, 'and')}"
        hint = (
            "say how many more dice one die may bring: `limit: 3`"
            if missing == ["limit"] and node.function.text == "explode"
            else None
        )
        finder.report(error("wrong-arguments", message, finder.at(node), hint))
        return None
    return {name: checker.expect(value, by_name[name].type) for name, value in given.items()}


def _is_needed(parameter: types.Member) -> bool:
    optional = parameter.default is not None or isinstance(parameter.type, types.Maybe)
    return parameter.required and not optional


def wrong_count(checker: Checker, node: ast.Call, count: str) -> Expression:
    finder = checker.context.finder
    message = (
        f"`{node.function.text}` takes {count} argument{'' if count[-2:].strip() == '1' else 's'}"
    )
    finder.report(error("wrong-arguments", message, finder.at(node)))
    return FAILED
