"""Warning about inputs that change nothing, and about actions that a rule prevents.

An input is unused if the question comes out the same without it. That is found by trying it, so
the answer is right for any house rule.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeAlias

from rulewright.runtime import (
    Entry,
    FrozenMap,
    Input,
    Procedure,
    Rulebook,
    RuleError,
    Table,
    remembered,
    spell,
    stage,
    weigh,
)

from .declaration import Wasted

Play: TypeAlias = Callable[[Table, Rulebook, Mapping[str, Any]], object]

# These say what a model is, and are not expected to matter in every question.
_DESCRIPTIVE = ("troop", "unit_type", "action", "means")
_OTHER_MODEL = {"active.": "reactive.", "reactive.": "active.", "": "target.", "target.": ""}
_HINTS = {
    "weapon": "the model's `action` is not an attack",
    "arm": "no ARM roll depends on it; some ammunition is resisted with `bts` or `ph`",
    "bts": "no BTS roll depends on it; most ammunition is resisted with `arm`",
    "attribute": "the model makes no roll; `action` says what it does",
    "modifier": "the model makes no roll that it could change",
    "distance": "only a `weapon` that has range bands is modified by range",
    "cover": "it means that this model is in cover, which helps only against ranged attacks",
    "using": "to dodge, shoot or fight, give `action` instead",
    "operator_wounds": "the model needs `equipment` that ejects its Operator",
}


def with_warnings(
    procedure: Procedure,
    summaries: Sequence[Play] = (),
    surely_used: Callable[[Rulebook, Mapping[str, Any]], Iterable[str]] | None = None,
) -> Procedure:
    """The procedure, with a warning for each input that makes no difference to it.

    `summaries` save playing a long procedure out. Between them they return all that the outputs
    depend on. List the quickest first, since the first difference ends a trial.
    """

    @remembered
    def find_warnings(rules: Rulebook, inputs: FrozenMap[str, Any]) -> list[tuple[str, str | None]]:
        try:
            skipped = set(surely_used(rules, inputs) if surely_used else ())
        except RuleError:
            return []
        trial = _Trial(summaries or [procedure.play], rules, inputs)
        given = (each for each in procedure.inputs if inputs[each.name] and not each.required)
        return [
            found for each in given if each.name not in skipped for found in trial.warnings(each)
        ]

    def play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
        frozen = FrozenMap(inputs.items())
        result = procedure.play(table, rules, frozen)
        if isinstance(result, Wasted):
            # Most inputs then change nothing, and a warning for each would hide the cause.
            for message in result.warnings:
                table.warn(message, "it makes no roll")
                table.note(message[0].upper() + message[1:])
            table.spare_dice()
            return result.rest
        for message, hint in find_warnings(rules, frozen):
            table.warn(message, hint)
        return result

    return replace(procedure, play=play)


class _Trial:
    """Asks one question again with changed inputs."""

    def __init__(self, plays: Sequence[Play], rules: Rulebook, inputs: Mapping[str, Any]) -> None:
        self._plays, self._rules, self._inputs = plays, rules, inputs

    def warnings(self, declared: Input) -> Iterator[tuple[str, str | None]]:
        name, value = declared.name, self._inputs[declared.name]
        field = name.rpartition(".")[2]
        if field in _DESCRIPTIVE:
            return
        if not (isinstance(value, tuple) and isinstance(value[0], Entry)):
            if self._differs({name: declared.default}) is False:
                hint = self._other_model(name, declared.default, value) or _HINTS.get(field)
                yield f"`{name}` changes nothing here", hint
            return
        for entry in dict.fromkeys(value):
            rest = tuple(each for each in value if each != entry)
            if self._differs({name: rest}) is False:
                ruled = "it is left to the table" if entry.automation == "table-ruled" else None
                hint = self._other_model(name, rest, (entry,)) or _HINTS.get(field) or ruled
                yield f"`{name}`: {spell(entry)} changes nothing here", hint

    def _other_model(self, name: str, rest: object, moved: Any) -> str | None:
        """A hint, if the value would matter had it been given for the other model."""
        field = name.rpartition(".")[2]
        prefix = _OTHER_MODEL.get(name.removesuffix(field))
        other = f"{prefix}{field}"
        if other not in self._inputs:
            return None
        if isinstance(moved, tuple):
            if set(moved) <= set(self._inputs[other]):
                return None
            moved = (*self._inputs[other], *moved)
        elif self._inputs[other]:
            return None
        return f"did you mean `{other}`?" if self._differs({name: rest, other: moved}) else None

    def _differs(self, changes: Mapping[str, Any]) -> bool | None:
        """Whether the changes make a difference; None if the question then has no answer."""
        changed = FrozenMap({**self._inputs, **changes})
        try:
            return any(
                self._answer(play, changed) != self._answer(play, self._inputs)
                for play in self._plays
            )
        except RuleError:
            return None

    def _answer(self, play: Play, inputs: Mapping[str, Any]) -> dict[object, Fraction]:
        """The chance of each result and output."""
        results, reports, total = weigh(_played.then(play, self._rules, inputs))
        return {key: Fraction(ways, total) for key, ways in (*results.items(), *reports.items())}


@stage
def _played(table: Table, play: Play, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    result = play(table, rules, inputs)
    return result.rest if isinstance(result, Wasted) else result
