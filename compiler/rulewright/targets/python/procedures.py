"""The typed function and classes that wrap each procedure."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ...code.python import string_literal
from ...runtime import types
from ...runtime.inputs import Input
from ...runtime.procedures import Output, Procedure
from ...runtime.spelling import attribute_name
from .annotations import Annotations
from .classes import Class
from .layout import INDENT, docstring, statement
from .naming import Namer

T = TypeVar("T", Input, Output)


class Wrapper(NamedTuple):
    name: str
    function: str
    input_records: list[Class]
    output_groups: list[Class]
    result: Class
    odds: Class
    parameters: list[str]
    docstring: str
    inputs: list[str]


def wrapper_of(procedure: Procedure, annotations: Annotations, namer: Namer) -> Wrapper:
    stem = _camel(procedure.name)
    plain, groups = _grouped(procedure.inputs)
    parameters = [_input(each, annotations, ",") for each in plain]
    inputs = [f"{string_literal(each.name)}: {attribute_name(each.name)}," for each in plain]
    records = []
    for group, members in groups.items():
        name = stem + _camel(group)
        lines = [
            line
            for each in members
            for line in (_input(each, annotations), docstring(each.description, INDENT))
        ]
        records.append(Class(name, docstring(f"The inputs `{group}.…`.", INDENT), lines))
        mapping = f"{annotations.use('Mapping', 'collections.abc')}[str, object]"
        optional = "" if any(each.required for each in members) else " | None = None"
        parameters.append(f"{INDENT}{attribute_name(group)}: {name} | {mapping}{optional},")
        dotted = annotations.use("dotted", "rulewright.runtime.procedures")
        inputs.append(f"**{dotted}({string_literal(group)}, {attribute_name(group)}),")
    nested: list[Class] = []
    result = _outputs(
        namer.claim(f"{stem}Result"), procedure.outputs, annotations, nested, odds=False
    )
    result.members.append(f"{INDENT}trace: tuple[{annotations.use('Step')}, ...]")
    in_odds = [each for each in procedure.outputs if each.in_odds and procedure.has_odds]
    odds = _outputs(namer.claim(f"{stem}Odds"), in_odds, annotations, nested, odds=True)
    described = "".join(
        f"\n{INDENT}{attribute_name(each.name)}: {each.description}"
        for each in plain
        if each.description
    )
    return Wrapper(
        name=procedure.name,
        function=namer.claim(attribute_name(procedure.name)),
        input_records=records,
        output_groups=nested,
        result=result._replace(docstring=docstring(f"One roll of `{procedure.name}`.", INDENT)),
        odds=odds._replace(docstring=docstring(f"The exact odds of `{procedure.name}`.", INDENT)),
        parameters=parameters,
        docstring=docstring(
            (procedure.description or f"The procedure `{procedure.name}`.")
            + (described and f"\n\nArgs:{described}"),
            INDENT,
        ),
        inputs=inputs,
    )


def _input(declared: Input, annotations: Annotations, ending: str = "") -> str:
    type, default = declared.type, declared.default
    if declared.required:
        shown = ""
    elif isinstance(default, int | str) or default in ((), None):
        shown = f" = {string_literal(default) if isinstance(default, str) else default}"
    else:
        type, shown = types.Maybe(types.present(type)), " = None"
    name = attribute_name(declared.name)
    return statement([f"{INDENT}{name}: {annotations.of_input(type)}{shown}{ending}"])


def _outputs(
    name: str,
    outputs: Sequence[Output],
    annotations: Annotations,
    nested: list[Class],
    *,
    odds: bool,
) -> Class:
    plain, groups = _grouped(outputs)
    lines = []
    for output in plain:
        type = annotations.of(output.type)
        type = f"{annotations.use('Distribution')}[{type}]" if odds else type
        lines.append(statement([f"{INDENT}{attribute_name(output.name)}: {type}"]))
        lines += [docstring(output.description, INDENT)] if output.description else []
    for group, members in groups.items():
        annotations.use("Protocol", "typing")
        nested.append(_outputs(name + _camel(group), members, annotations, nested, odds=odds))
        lines.append(f"{INDENT}{attribute_name(group)}: {nested[-1].name}")
    return Class(name, "", lines)


def _grouped(declared: Sequence[T]) -> tuple[list[T], dict[str, list[T]]]:
    """Those without a dot in their name, and the rest by their first word."""
    groups: dict[str, list[T]] = {}
    for each in declared:
        group, dot, rest = each.name.partition(".")
        if dot:
            groups.setdefault(group, []).append(each._replace(name=rest))
    return [each for each in declared if "." not in each.name], groups


def _camel(name: str) -> str:
    return name.title().replace("_", "")
