"""A declared procedure as the compiler knows it, before its code is loaded."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

from .distribution import Distribution
from .inputs import Input, read_inputs
from .procedures import Output, Played, Procedure
from .rolled import DiceSource
from .rulebook import Rulebook
from .table import Table


class StandIn(Procedure):
    """Has the inputs and outputs, and passes each question on to the rulebook's own procedure."""

    @classmethod
    def named(
        cls, name: str, description: str, inputs: tuple[Input, ...], outputs: tuple[Output, ...]
    ) -> Self:
        return cls(name, description, inputs, outputs, partial(_play, name))

    def roll(self, rules: Rulebook, given: Mapping[str, Any], dice: DiceSource) -> Played:
        return _loaded(rules, self.name).roll(rules, given, dice)

    def odds(self, rules: Rulebook, given: Mapping[str, Any]) -> dict[str, Distribution[Any]]:
        return _loaded(rules, self.name).odds(rules, given)


def _loaded(rules: Rulebook, name: str) -> Procedure:
    procedure: Procedure = rules.declared_procedures()[name]
    return procedure


def _play(name: str, table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    procedure = _loaded(rules, name)
    return procedure.play(table, rules, read_inputs(name, procedure.inputs, inputs, rules))
