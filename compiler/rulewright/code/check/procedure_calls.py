"""Calls from one procedure to another."""

from collections.abc import Sequence

from ...diagnostics import error
from ...runtime import types
from ...runtime.procedures import Output, Procedure
from ...syntax import effect_tree as ast
from .. import tree
from .arguments import arguments_of
from .checker import Checker


def procedure_call(checker: Checker, node: ast.Call, procedure: Procedure) -> tree.Expression:
    context, finder = checker.context, checker.context.finder
    if not context.in_procedure:
        message = f"`{procedure.name}` is a procedure, and only another procedure can play it"
        finder.report(error("unknown-function", message, finder.at(node.function)))
        return tree.FAILED
    if node.arguments:
        name = procedure.inputs[0].name if procedure.inputs else None
        written = finder.at(node.arguments[0]).text
        hint = f"write `{name}: {written}`" if name else "it has no inputs"
        message = "the inputs of a procedure are given by name"
        finder.report(error("wrong-arguments", message, finder.at(node.arguments[0]), hint))
        return tree.FAILED
    context.calls.setdefault(procedure.name, finder.at(node))
    parameters = [types.Member(i.name, i.type, required=i.required) for i in procedure.inputs]
    inputs = arguments_of(checker, node, parameters, "inputs")
    if inputs is None:
        return tree.FAILED
    outputs = [each for each in procedure.outputs if each.in_odds]
    names = tuple(each.name for each in outputs)
    return tree.Call(_record_of(outputs), procedure.name, tuple(inputs.items()), names)


def _record_of(outputs: Sequence[Output]) -> types.Record:
    """Outputs with a dot in their name form a record inside it."""
    groups: dict[str, list[Output]] = {}
    members = []
    for output in outputs:
        group, dot, rest = output.name.partition(".")
        if dot:
            groups.setdefault(group, []).append(output._replace(name=rest))
        else:
            members.append(types.Member(output.name, output.type, output.description))
    members += [types.Member(name, _record_of(group)) for name, group in groups.items()]
    return types.Record(tree.OUTPUTS, tuple(members))
