"""The functions that select dice from a roll, or roll some of them again."""

from typing import cast

from ...diagnostics import error, warning
from ...model.values import Key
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


def warn_of_dice_arithmetic(checker: Checker, node: ast.Call, dice: tree.Expression) -> None:
    """`roll(1d8 + 1d6)` and `roll(1d6 - 1d6)` look like sums of totals, but make one pool."""
    for part in tree.walk(dice):
        if not isinstance(part, tree.Operation) or part.operator not in ("+", "-", "negate"):
            continue
        sorts = [_written_die(each) for each in part.operands]
        if None in sorts:
            continue
        if part.operator != "+":
            message = "this takes dice out of the pool, and does not subtract what they show"
            hint = "subtract totals, as in `roll(1d20).total - roll(1d4).total`"
        elif sorts[0] != sorts[1]:
            message = "dice of different sorts cannot be added"
            hint = "list them, as in `roll([1d8, 1d6])`"
        else:
            continue
        finder = checker.context.finder
        finder.report(warning("dice-arithmetic", message, finder.at(node), hint))
        return


def _written_die(value: tree.Expression) -> Key | None:
    """The die of a pool whose number of dice is written out, such as `2d6 + bonus`."""
    if isinstance(value, tree.Operation) and value.operator in ("+", "-"):
        pools = [each for each in value.operands if each.type == types.DICE]
        sorts = [_written_die(each) for each in pools]
        return sorts[0] if sorts and None not in sorts else None
    return value.die if isinstance(value, tree.DiceConstant) else None
