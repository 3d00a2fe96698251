"""The one number that a sweep takes from a distribution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ...runtime import types
from ...runtime.distribution import Distribution
from ...runtime.errors import InputError
from ...runtime.inputs import Input
from ...runtime.procedures import Output, Procedure
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import did_you_mean, listing
from .axes import as_json, every_value, read_axis, shown

_NUMBERS = (types.INT, types.DECIMAL)


class Measure(NamedTuple):
    """An output's mean or, with `values`, the chance that it is one of them."""

    name: str
    title: str
    output: str
    values: tuple[Any, ...] | None = None

    @property
    def is_chance(self) -> bool:
        return self.values is not None

    def of(self, odds: Mapping[str, Distribution[Any]]) -> Fraction:
        distribution = odds[self.output]
        if self.values is None:
            return distribution.mean()
        wanted = set(self.values)
        chances = (
            chance
            for value, chance in distribution.items()
            if value in wanted or (type(value) is tuple and wanted.intersection(value))
        )
        return sum(chances, Fraction())

    def spell(self, number: Fraction, *, signed: bool = False) -> str:
        """Rounded half up, but never to 0% or 100% unless it is exactly that."""
        places = 1 if self.is_chance else 2
        steps = int(abs(number) * (1000 if self.is_chance else 100) + Fraction(1, 2))
        sign = "-" if number < 0 else "+" * (signed and number > 0)
        if number and not steps:
            sign, steps = f"<{sign}" if number > 0 else ">-", 1
        elif self.is_chance and steps == 1000 and abs(number) < 1:
            sign, steps = f">{sign}", 999
        whole, fraction = divmod(steps, 10**places)
        return f"{sign}{whole}.{fraction:0{places}}{'%' * self.is_chance}"


def read_measure(text: str, procedure: Procedure, rules: Rulebook) -> Measure:
    """`damage`, `hit`, `harms=1..3` or `state=wounded,dead`."""
    name, equals, written = (part.strip() for part in text.partition("="))
    outputs = {output.name: output for output in procedure.outputs if output.in_odds}
    if name not in outputs:
        hint = did_you_mean(name, outputs) or f"it has {listing(outputs, 'and')}"
        raise InputError(f"`{procedure.name}` has no output called `{name}` in its odds", hint)
    output = outputs[name]
    if equals:
        return _chance(output, read_axis(_as_input(output), [written], rules).values)
    if output.type == types.BOOL:
        return Measure(name, f"chance of {name}", name, (True,))
    if output.type not in _NUMBERS:
        hint = f"ask for the chance of some of its values, as in {name}=VALUE,VALUE"
        raise InputError(f"`{name}` is not always a number, so it has no mean", hint)
    return Measure(name, f"mean {name}", name)


def usual_measures(procedure: Procedure, rules: Rulebook) -> list[Measure]:
    """The mean of each numeric output, and the chance of each true-or-false one."""
    measures = []
    for output in (output for output in procedure.outputs if output.in_odds):
        if output.type in (*_NUMBERS, types.BOOL):
            measures.append(read_measure(output.name, procedure, rules))
        elif isinstance(output.type, types.Choice):
            measures += [_chance(output, (each,)) for each in every_value(_as_input(output), rules)]
    return measures


def _as_input(output: Output) -> Input:
    type = types.present(output.type)
    return Input(output.name, type.item if isinstance(type, types.ListOf) else type, "")


def _chance(output: Output, values: tuple[Any, ...]) -> Measure:
    name = f"{output.name}={','.join(str(as_json(value)) for value in values)}"
    words = listing(map(shown, values)).replace("`", "")
    is_run = len(values) > 2 and all(type(value) is int for value in values)
    if is_run and values == tuple(range(values[0], values[0] + len(values))):
        name, words = f"{output.name}={values[0]}..{values[-1]}", f"{values[0]} to {values[-1]}"
    return Measure(name, f"chance that {output.name} is {words}", output.name, values)
