"""The functions that select dice from a roll, or roll some of them again."""

from typing import cast

from ...diagnostics import error
from ...runtime import limits, types
from ...syntax import effect_tree as ast
from .. import tree
from .arguments import arguments_of
from .checker import Checker

_ROLL = types.Member("roll", tree.ROLL)
_NUMBER = types.Member("n", types.INT)
_FACES = types.Member("faces", types.ListOf(types.SPAN))

ROLL_FUNCTIONS = {
    "highest": ("The n dice of a roll that are worth most.", (_ROLL, _NUMBER)),
    "lowest": ("The n dice of a roll that are worth least.", (_ROLL, _NUMBER)),
    "showing": ("The dice of a roll that match.", (_ROLL, _FACES)),
    "without": ("The dice of a roll that do not match.", (_ROLL, _FACES)),
    "reroll": ("The roll with each matching die rolled again, once.", (_ROLL, _FACES)),
    "explode": (
        "The roll with one more die for each match, up to a limit.",
        (_ROLL, _FACES, types.Member("limit", types.INT)),
    ),
}
"""The description and the parameters of each."""


def is_roll_function(checker: Checker, node: ast.Call) -> bool:
    """An entry of the same name keeps its meaning: no entry takes a roll as an argument."""
    finder, name = checker.context.finder, node.function.text
    if name not in ROLL_FUNCTIONS or not finder.candidates((), name):
        return name in ROLL_FUNCTIONS
    with checker.context.trial():
        return bool(node.arguments) and checker.infer(node.arguments[0]).type == tree.ROLL


def roll_function(checker: Checker, node: ast.Call) -> tree.Expression:
    finder, name = checker.context.finder, node.function.text
    parameters = ROLL_FUNCTIONS[name][1]
    values = arguments_of(checker, node, parameters)
    if values is None:
        return tree.FAILED
    limit = values.get("limit")
    count = limit.value if isinstance(limit, tree.Constant) else None
    if isinstance(count, int) and not 0 <= count <= limits.REPETITIONS:
        message = f"the limit of `explode` must be from 0 to {limits.REPETITIONS}"
        finder.report(error("too-many-repeats", message, finder.at(node)))
    operands = (values[parameter.name] for parameter in parameters)
    return tree.operation(tree.ROLL, cast(tree.Operator, name), *operands)
