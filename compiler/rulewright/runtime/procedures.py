"""Procedures, and questions put to them."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from .distribution import Distribution
from .errors import InputError, InputWarning, TooLargeError, TooManyStatesError
from .exact import WARNING, Explorer, Weighed
from .inputs import Input, read_inputs
from .rolled import DiceSource, RolledTable, ScriptedDice, SeededDice
from .rulebook import Rulebook
from .spelling import attribute_name, did_you_mean, fold, listing
from .table import Step, Table
from .types import Type
from .work import Work, with_work

RolledT = TypeVar("RolledT")
OddsT = TypeVar("OddsT")
Script: TypeAlias = Mapping[str, Iterable[int]] | DiceSource | None
"""Face positions for each die, or something that gives them as they are needed."""

_LARGE_POOL = 20


class Output(NamedTuple):
    """One output of a procedure. It is `default` wherever play ends without reporting it."""

    name: str
    type: Type
    description: str
    default: Any = None
    in_odds: bool = True
    """False for detail that only a single roll gives; report it unless `table.optimising`."""


class Played(NamedTuple):
    outputs: dict[str, Any]
    trace: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Procedure:
    """Part of a game's order of play, written once for seeded, scripted and exact dice.

    `play` gets the table, the rules and the checked inputs. It raises `InputError` for inputs
    that do not go together, and usually ends with `return first_stage.then(…)`.
    """

    name: str
    description: str
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    play: Callable[[Table, Rulebook, Mapping[str, Any]], object]
    has_odds: bool = True
    blame: Callable[[Mapping[str, Any]], str | None] | None = None
    """Given the inputs of a question that is too large for odds, says which one to change."""
    supplied: Callable[[Rulebook, Mapping[str, Any]], Mapping[str, Any]] | None = None
    """Given the checked inputs, says what sheets supply for some that were left out."""

    def roll(self, rules: Rulebook, given: Mapping[str, Any], dice: DiceSource) -> Played:
        table = RolledTable(dice)
        try:
            table.play(self.play, rules, self._read(given, rules))
        finally:
            _issue(table.warnings)
        if not table.spares_dice:
            dice.finish()
        outputs = {each.name: table.outputs.get(each.name, each.default) for each in self.outputs}
        return Played(outputs, tuple(table.trace))

    def odds(self, rules: Rulebook, given: Mapping[str, Any]) -> dict[str, Distribution[Any]]:
        if not self.has_odds:
            raise InputError(f"`{self.name}` has too many outcomes for odds", "roll it instead")
        inputs = self._read(given, rules)
        _, reports, total = self._weighed(rules, inputs)
        weights: defaultdict[str, dict[Any, int]] = defaultdict(dict)
        for (name, value), weight in reports.items():
            weights[name][value] = weight
        _issue(weights.pop(WARNING, ()))
        odds = dict(self._default_odds)
        for name, ways in weights.items():
            output = self._outputs_by_name[name]
            unreported = total - sum(ways.values())
            if unreported < 0:
                raise RuntimeError(f"the procedure reported `{output.name}` twice")
            if unreported:
                ways[output.default] = ways.get(output.default, 0) + unreported
            if output.in_odds:
                odds[output.name] = Distribution(ways, total, output.type)
        return odds

    def _read(self, given: Mapping[str, Any], rules: Rulebook) -> dict[str, Any]:
        """`read_inputs`, without a look at the many optional inputs that are left out."""
        defaults, positions, required = self._about_inputs
        if not given.keys() <= defaults.keys():
            return read_inputs(self.name, self.inputs, given, rules)
        wanted = sorted(required.union(map(positions.__getitem__, given)))
        return defaults | read_inputs(self.name, [self.inputs[at] for at in wanted], given, rules)

    @cached_property
    def _about_inputs(self) -> tuple[dict[str, Any], dict[str, int], frozenset[int]]:
        return (
            {each.name: each.default for each in self.inputs},
            {each.name: at for at, each in enumerate(self.inputs)},
            frozenset(at for at, each in enumerate(self.inputs) if each.required),
        )

    @cached_property
    def _outputs_by_name(self) -> dict[str, Output]:
        return {output.name: output for output in self.outputs}

    @cached_property
    def _default_odds(self) -> dict[str, Distribution[Any]]:
        """The odds of a question that reports nothing."""
        wanted = (output for output in self.outputs if output.in_odds)
        return {each.name: Distribution({each.default: 1}, 1, each.type) for each in wanted}

    def _weighed(self, rules: Rulebook, inputs: Mapping[str, Any]) -> Weighed[Any]:
        def explore(work: Work) -> Weighed[Any]:
            return Explorer(work).explore(lambda table: self.play(table, rules, inputs), ())

        try:
            return with_work(explore)
        except TooManyStatesError as error:
            hint = self.blame and self.blame(inputs)
            # The inputs do not show how many dice a weapon or a homebrew rule throws.
            if hint and error.largest_pool >= _LARGE_POOL:
                hint = f"{hint}, or {error.hint}"
            raise TooLargeError(error.message, hint or error.hint) from None


def procedure_called(name: str, procedures: Mapping[str, Procedure], pack: str) -> Procedure:
    for procedure in procedures.values():
        if fold(procedure.name) == fold(name.replace("-", " ")):
            return procedure
    known = f"it has {listing(procedures, 'and')}"
    raise InputError(
        f"`{pack}` has no procedure called `{name}`",
        did_you_mean(name, procedures)
        or (known if procedures else "declare one with `define procedure`"),
    )


def _issue(found: Iterable[tuple[str, str | None]]) -> None:
    """Each warning points at the first caller outside Rulewright and its engines."""
    for message, hint in found:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("rulewright"):
            frame, level = frame.f_back, level + 1
        warnings.warn(InputWarning(message, hint), stacklevel=level)


class Question(Generic[RolledT, OddsT]):
    """A procedure with its inputs, as a generated package returns it."""

    def __init__(
        self,
        procedure: Procedure,
        rules: Rulebook,
        inputs: Mapping[str, Any],
        rolled: Callable[..., RolledT],
        odds: Callable[..., OddsT],
    ) -> None:
        self.procedure = procedure
        self.rules = rules
        self.inputs = inputs
        self._rolled = rolled
        self._odds = odds

    def roll(self, seed: int | None = None, *, dice: Script = None) -> RolledT:
        """Resolve it once: at random, from a seed, or on face positions scripted for each die."""
        outputs, trace = self.procedure.roll(self.rules, self.inputs, dice_source(seed, dice))
        return self._rolled(trace=trace, **_attributes(outputs))

    def odds(self) -> OddsT:
        """The exact distribution of each output."""
        return self._odds(**_attributes(self.procedure.odds(self.rules, self.inputs)))


class Group:
    """Dotted outputs as attributes: `active.state` is `result.active.state`."""

    def __init__(self, members: Mapping[str, Any]) -> None:
        vars(self).update(members)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("results cannot be changed")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Group) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self)))

    def __repr__(self) -> str:
        return f"({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


def dice_source(seed: int | None, script: Script) -> DiceSource:
    if script is None:
        return SeededDice(seed)
    if seed is not None:
        raise InputError("give a seed or scripted dice, not both")
    return script if isinstance(script, DiceSource) else ScriptedDice(script)


def _attributes(outputs: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    groups: dict[str, dict[str, Any]] = {}
    for name, value in outputs.items():
        group, dot, rest = name.partition(".")
        if dot:
            groups.setdefault(group, {})[rest] = value
        else:
            flat[attribute_name(name)] = value
    return flat | {attribute_name(name): Group(_attributes(g)) for name, g in groups.items()}


def dotted(group: str, record: object) -> dict[str, Any]:
    """A record of inputs, or a mapping of them, under their dotted names."""
    members = record if isinstance(record, Mapping) else vars(record) if record else {}
    return {f"{group}.{name.removesuffix('_')}": value for name, value in members.items()}
