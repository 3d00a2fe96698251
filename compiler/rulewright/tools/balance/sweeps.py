"""One procedure's odds for every combination of some inputs."""

import math
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple, TypeAlias

from ...model.ruleset import Ruleset
from ...runtime.errors import InputError, InputWarning, RuleError, TooLargeError
from ...runtime.procedures import Procedure
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import listing
from .axes import MOST_CELLS, Axis, input_called, read_axis, shown
from .measures import Measure, read_measure, usual_measures
from .standards import Standard, procedure_called, rankings_in, read_standard

Answer: TypeAlias = tuple[Fraction, ...] | RuleError
"""A number for each measure, or why the rules give none."""

_PROBES = 200


class Sweep(NamedTuple):
    procedure: Procedure
    axes: tuple[Axis, ...]
    """The inputs that vary."""
    fixed: Mapping[str, Any]
    measures: tuple[Measure, ...]
    """The most important comes first."""
    assumed: tuple[Axis, ...] = ()
    """What `standard` supplied."""
    standard: Standard | None = None

    @property
    def size(self) -> int:
        return math.prod(len(axis.values) for axis in self.axes)

    def cells(self) -> Iterator[tuple[Any, ...]]:
        return product(*(axis.values for axis in self.axes))

    def inputs(self, cell: Sequence[Any]) -> dict[str, Any]:
        return {**self.fixed, **{a.name: v for a, v in zip(self.axes, cell, strict=True)}}


def plan_sweep(
    ruleset: Ruleset,
    rules: Rulebook,
    procedure_name: str | None,
    written: Mapping[str, Sequence[object]],
    measures: Sequence[str] = (),
) -> Sweep:
    """Plan a sweep. The pack's first ranking that fits supplies whatever was left out.

    If a procedure is named, the ranking is used only when there is no answer without it. Each cell
    then equals what `odds` gives.
    """
    procedure, standard = _subject(ruleset, rules, procedure_name, set(written))
    axes = [read_axis(input_called(name, procedure), each, rules) for name, each in written.items()]
    chosen = [read_measure(text, procedure, rules) for text in measures] or [
        *([standard.measure] if standard else []),
        *usual_measures(procedure, rules),
    ]
    if not chosen:
        raise InputError(
            f"no output of `{procedure.name}` has a mean", "give --measure OUTPUT=VALUE"
        )
    sweeps = []
    for assumed in _assumptions(standard, set(written), is_named=procedure_name is not None):
        every = sorted([*assumed, *axes], key=lambda axis: axis in axes)
        varying = tuple(axis for axis in every if len(axis.values) > 1)
        fixed = {axis.name: axis.values[0] for axis in every if len(axis.values) == 1}
        sweeps.append(
            Sweep(procedure, varying, fixed, (*dict.fromkeys(chosen),), assumed, standard)
        )
        _check_size(sweeps[-1])
        answers = (
            _answer(sweeps[-1], cell, rules)[0] for cell in islice(sweeps[-1].cells(), _PROBES)
        )
        if any(isinstance(each, tuple) for each in answers):
            break
    return sweeps[-1]


def run_sweep(sweep: Sweep, rules: Rulebook, step: Callable[[], None]) -> list[Answer]:
    """An answer for each of the cells. At least one has numbers."""
    # The last cell is usually the largest, so a question that is too large is refused at once.
    _answer(sweep, [axis.values[-1] for axis in sweep.axes], rules)
    answers, unused = [], []
    for cell in sweep.cells():
        found, warned = _answer(sweep, cell, rules)
        answers.append(found)
        unused += [] if isinstance(found, RuleError) else [warned]
        step()
    # An input is worth a warning only if the user gave it, and it changes no cell.
    for text, warning in unused[0].items() if unused else ():
        is_assumed = any(f"`{axis.name}`" in warning.message for axis in sweep.assumed)
        if not is_assumed and all(text in warned for warned in unused):
            warnings.warn(warning, stacklevel=2)
    faults = [each for each in answers if isinstance(each, RuleError)]
    if len(faults) == len(answers):
        raise faults[0]
    return answers


def answer(
    procedure: Procedure, inputs: Mapping[str, Any], measures: Sequence[Measure], rules: Rulebook
) -> Answer:
    try:
        odds = procedure.odds(rules, inputs)
    except TooLargeError as fault:
        raise TooLargeError(f"with {spell_inputs(inputs)}, {fault.message}", fault.hint) from None
    except RuleError as fault:
        return fault
    return tuple(measure.of(odds) for measure in measures)


def spell_inputs(inputs: Mapping[str, Any]) -> str:
    """The inputs as they would be typed on the command line."""
    texts = {name: shown(value) for name, value in inputs.items() if value is not None}
    return " ".join(f'{k}="{v}"' if " " in v else f"{k}={v}" for k, v in texts.items())


def _answer(
    sweep: Sweep, cell: Sequence[Any], rules: Rulebook
) -> tuple[Answer, dict[str, InputWarning]]:
    """A cell's answer, and its warnings about inputs by their text."""
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        found = answer(sweep.procedure, sweep.inputs(cell), sweep.measures, rules)
    issued = (each.message for each in caught)
    return found, {str(each): each for each in issued if isinstance(each, InputWarning)}


def _subject(
    ruleset: Ruleset, rules: Rulebook, name: str | None, inputs: set[str]
) -> tuple[Procedure, Standard | None]:
    procedures = [procedure_called(name, ruleset)] if name else ruleset.system.procedures.values()
    known = {
        each.name: len(inputs & {i.name for i in each.inputs})
        for each in procedures
        if each.has_odds
    }
    if not known:
        raise InputError(f"{ruleset.pack.name} has no procedure with odds")
    fitting = [name for name, count in known.items() if count == max(known.values())]
    entries = [each for each in rankings_in(ruleset) if each.fields["procedure"] in fitting]
    if entries:
        entry = next((each for each in entries if each.fields["compares"] in inputs), entries[0])
        standard = read_standard(entry, ruleset, rules)
        return standard.procedure, standard
    if len(fitting) != 1:
        raise InputError("which procedure is meant?", f"name {listing(fitting)} after the pack")
    return ruleset.system.procedures[fitting[0]], None


def _assumptions(
    standard: Standard | None, given: set[str], *, is_named: bool
) -> Iterator[tuple[Axis, ...]]:
    """Sets of inputs to take from the ranking, the smallest set first."""
    if standard is None or is_named:
        yield ()
    if standard is not None:
        shared = [Axis(k, (value,)) for k, value in standard.given.items() if k not in given]
        yield tuple(shared)
        if standard.compares not in given:
            yield (Axis(standard.compares, standard.candidates), *shared)


def _check_size(sweep: Sweep) -> None:
    if sweep.size > MOST_CELLS:
        sizes = " × ".join(f"{len(axis.values):,} of `{axis.name}`" for axis in sweep.axes)
        widest = max(sweep.axes, key=lambda axis: len(axis.values))
        raise TooLargeError(
            f"this sweep has {sweep.size:,} cells ({sizes}), and the most is {MOST_CELLS:,}",
            f"give `{widest.name}` fewer values",
        )
