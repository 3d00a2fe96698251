"""Several outputs of one procedure together: for calls, and for odds under a condition."""

from collections.abc import Mapping
from typing import Any

from . import types
from .distribution import Distribution
from .entries import spell
from .errors import InputError
from .exact import weigh
from .inputs import read_inputs, read_value
from .procedures import Procedure
from .recording import recorded
from .rulebook import Rulebook
from .spelling import did_you_mean, listing
from .table import Table, Then
from .values import FrozenMap


def outputs_of(
    table: Table,
    procedure: Procedure,
    rules: Rulebook,
    given: FrozenMap[str, Any],
    wanted: tuple[str, ...],
) -> tuple[Any, ...]:
    """A stage that plays a procedure and gives the values of the wanted outputs."""
    if not procedure.has_odds and not table.tracing:
        raise InputError(f"`{procedure.name}` has too many outcomes for odds", "roll it instead")
    ended: Any = table.run(recorded, (frozenset(wanted), _start, (procedure, rules, given)))
    values = {each.name: each.default for each in procedure.outputs} | dict(ended[1])
    return tuple(values[name] for name in wanted)


def _start(table: Table, procedure: Procedure, rules: Rulebook, given: Mapping[str, Any]) -> Any:
    return procedure.play(table, rules, read_inputs(procedure.name, procedure.inputs, given, rules))


def odds_given(
    procedure: Procedure, rules: Rulebook, inputs: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Distribution[Any]]:
    """The odds of each other output, where the outputs in `given` have those values."""
    outputs = {each.name: each for each in procedure.outputs if each.in_odds}
    values = tuple(_read_output(procedure, name, value, rules) for name, value in given.items())
    read = read_inputs(procedure.name, procedure.inputs, inputs, rules)
    frozen = FrozenMap(
        (name, value) for name, value in read.items() if inputs.get(name) is not None
    )

    def matching(*more: str) -> dict[Any, int]:
        rows = weigh(Then(outputs_of, (procedure, rules, frozen, (*given, *more)))).results
        return {row[-1]: n for row, n in rows.items() if row[: len(values)] == values}

    separate = procedure.odds(rules, inputs)
    if not matching():
        said = " and ".join(f"`{n}` is {spell(v)}" for n, v in zip(given, values, strict=True))
        raise InputError(f"it never happens that {said}")
    odds = {}
    for name, output in outputs.items():
        if name not in given:
            weights = (
                matching(name) if len(separate[name]) > 1 else dict.fromkeys(separate[name], 1)
            )
            odds[name] = Distribution(weights, sum(weights.values()), output.type)
    return odds


def _read_output(procedure: Procedure, name: str, value: object, rules: Rulebook) -> Any:
    outputs = {each.name: each.type for each in procedure.outputs if each.in_odds}
    if name not in outputs:
        hint = did_you_mean(str(name), outputs) or f"it has {listing(outputs, 'and')}"
        raise InputError(f"the odds of `{procedure.name}` have no output called `{name}`", hint)
    wanted = outputs[name]
    if value == "none" and isinstance(wanted, types.Maybe | types.ListOf):
        return None if isinstance(wanted, types.Maybe) else ()
    try:
        return read_value(wanted, value, rules)
    except InputError as error:
        raise InputError(f"`{name}`: {error.message}", error.hint) from None
