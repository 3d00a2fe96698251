"""A pack's `ranking` entries, read as questions that its procedures can answer."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from ...diagnostics import Diagnostic, warning
from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...runtime.errors import InputError
from ...runtime.inputs import read_input
from ...runtime.procedures import Procedure
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import did_you_mean, listing
from ...source import Place
from .axes import every_value, input_called
from .measures import Measure, read_measure


class Standard(NamedTuple):
    entry: Entry
    procedure: Procedure
    compares: str
    candidates: tuple[Any, ...]
    measure: Measure
    higher_is_better: bool
    given: Mapping[str, Any]
    situations: Mapping[str, Mapping[str, Any]]
    """Each one's own inputs, which override `given`."""


class RankingError(InputError):
    def __init__(self, message: str, place: Place, hint: str | None) -> None:
        super().__init__(f"{place}: {message}", hint)
        self.diagnostic = warning("invalid-ranking", message, place, hint)


def faulty_rankings(ruleset: Ruleset, rules: Rulebook) -> Iterator[Diagnostic]:
    """Warnings, since only `balance` and `diff --odds` are stopped by these faults."""
    for entry in rankings_in(ruleset):
        try:
            read_standard(entry, ruleset, rules)
        except RankingError as fault:
            yield fault.diagnostic


def rankings_in(ruleset: Ruleset) -> list[Entry]:
    entries = (entry for entry in ruleset.of_kind("ranking") if entry.key not in ruleset.qualified)
    return sorted(entries, key=lambda entry: (entry.fields["order"], entry.id))


def read_standard(entry: Entry, ruleset: Ruleset, rules: Rulebook) -> Standard:
    """`entry` may come from another ruleset, so that two can be asked the same questions."""
    fields = cast("Mapping[str, Any]", entry.fields)
    reading = "procedure"
    try:
        procedure = procedure_called(fields[reading], ruleset)
        reading = "compares"
        candidates = every_value(input_called(fields[reading], procedure), rules)
        reading = "measure"
        measure = read_measure(fields[reading], procedure, rules)
        reading = "given"
        given = _inputs(fields.get(reading, {}), procedure, rules)
        reading = "situations"
        situations = {
            name: _inputs(inputs, procedure, rules) for name, inputs in fields[reading].items()
        }
    except InputError as fault:
        message = f"in the ranking `{entry.id}`, {fault.message}"
        raise RankingError(message, entry.place_of(reading), fault.hint) from None
    higher = fields["better"] == "higher"
    return Standard(
        entry, procedure, fields["compares"], tuple(candidates), measure, higher, given, situations
    )


def procedure_called(name: str, ruleset: Ruleset) -> Procedure:
    procedures = {name: each for name, each in ruleset.system.procedures.items() if each.has_odds}
    if name not in procedures:
        hint = did_you_mean(name, procedures) or f"those with odds are {listing(procedures, 'and')}"
        raise InputError(f"no procedure with odds is called `{name}`", hint)
    return procedures[name]


def _inputs(written: Mapping[str, Any], procedure: Procedure, rules: Rulebook) -> dict[str, Any]:
    return {
        name: read_input(input_called(name, procedure), value, rules)
        for name, value in written.items()
    }
