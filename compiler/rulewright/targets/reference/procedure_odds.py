"""Tables of odds for a declared procedure, for example inputs that the pack itself suggests."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from ...model.charts import OddsTable
from ...model.procedures import DeclaredProcedure, Slot
from ...model.targets import Build
from ...model.values import Key
from ...runtime import types
from ...runtime.distribution import Distribution
from ...runtime.entries import Entry, spell, spell_reference
from ...runtime.errors import InputWarning, RuleError, TooLargeError
from .content.chart_view import Chance, ChanceTable, chance_table
from .content.procedures import slot_words
from .content.values import yes_or_no
from .page_cache import content_of, digest

_MOST_ROWS, _MOST_ENTRIES, _MOST_COLUMNS = 11, 6, 11
_MOST_INPUTS = 3
_EXAMPLES: dict[types.Type, str] = {
    types.INT: "10",
    types.BOOL: "false",
    types.DICE: "2d6",
    types.SPAN: "1..3",
}


def procedure_tables(build: Build) -> dict[str, list[ChanceTable]]:
    """For each procedure that the reference shows, a table for each output that has odds."""
    ruleset = build.ruleset
    procedures = [
        p for p in ruleset.procedures.values() if not build.own or p.pack == ruleset.pack.name
    ]

    def draw() -> str:
        # The inputs are only examples, so nobody needs to hear that one changes nothing.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return json.dumps({p.id: [*map(chance_table, _tables(build, p))] for p in procedures})

    if not procedures or not build.with_odds:
        return {each.id: [] for each in procedures}
    key = digest(
        "procedures",
        build.own,
        build.language.digest,
        [content_of(entry) for entry in ruleset.entries.values()],
        [(e.id, e.roles, [_content(fact) for fact in e.facts]) for e in ruleset.events.values()],
        [
            (p.id, p.play, [*map(_content, (*p.inputs, *p.outputs))])
            for p in ruleset.procedures.values()
        ],
        [(test.procedure, test.given, test.refused) for test in ruleset.tests],
    )
    return {
        id: [
            ChanceTable._make([*head, [(name, [*map(Chance._make, row)]) for name, row in rows]])
            for *head, rows in tables
        ]
        for id, tables in json.loads(build.remember(key, draw)).items()
    }


def _content(slot: Slot) -> object:
    return slot.name, slot.written_type, slot.default, slot.changeable


def _tables(build: Build, procedure: DeclaredProcedure) -> Iterator[OddsTable]:
    """Each output is shown against the first input that makes a difference to it."""
    ruleset, language = build.ruleset, build.language
    examples = _example_inputs(build, procedure)
    slots = sorted(procedure.inputs, key=lambda slot: slot.optional)
    values = {s.name: _values_to_try(build, s, examples.get(s.name)) for s in slots}
    names = [name for name, each in values.items() if len(each) > 1][:_MOST_INPUTS]

    @cache
    def rows_for(varied: str) -> dict[str, Mapping[str, Distribution[Any]]]:
        rows: dict[str, Mapping[str, Distribution[Any]]] = {}
        for label, value in values.get(varied, {language.label("Chance"): ""}).items():
            given = examples | ({varied: value} if varied else {})
            try:
                rows[label] = ruleset.system.procedures[procedure.id].odds(build.rulebook(), given)
            except TooLargeError:
                break
            except RuleError:
                continue
        return rows

    def matters(varied: str, output: str) -> bool:
        return len({frozenset(row[output].items()) for row in rows_for(varied).values()}) > 1

    def words(name: str) -> str:
        return slot_words(language, f"procedure/{procedure.id}", name)

    def assumption(slot: Slot) -> str:
        return f"{words(slot.name)} {_example_words(build, slot, examples[slot.name])}"

    for slot in procedure.outputs:
        varied = next((name for name in names if matters(name, slot.name)), "")
        if rows := rows_for(varied):
            columns, chances = _columns(build, slot, [each[slot.name] for each in rows.values()])
            assumed = ", ".join(
                assumption(s) for s in procedure.inputs if s.name in examples.keys() - {varied}
            )
            yield OddsTable(
                _capitalised(words(slot.name)),
                _capitalised(words(varied)),
                columns,
                dict(zip(rows, chances, strict=True)),
                language.label("With {inputs}.", inputs=assumed) if assumed else "",
            )


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _example_words(build: Build, slot: Slot, typed: str) -> str:
    if slot.type == types.BOOL:
        return yes_or_no(build.language, typed == "true").lower()
    kinds = slot.type.kinds if isinstance(slot.type, types.Reference) else ()
    entries = (entry for kind in kinds for entry in build.ruleset.of_kind(kind))
    meant = next((e for e in entries if typed in (e.name, build.ruleset.label(e.key))), None)
    return build.translated[meant.key].name if meant else typed


def _spelt(build: Build, value: object) -> str:
    """A value of an output."""
    if isinstance(value, Entry):
        shown = build.translated[Key(value.pack, value.kind, value.id)]
        return spell_reference(shown.name, value.args)
    if type(value) is tuple:
        return ", ".join(_spelt(build, item) for item in value) or build.language.label("None")
    return spell(value) or build.language.label("None")


def _example_inputs(build: Build, procedure: DeclaredProcedure) -> dict[str, str]:
    """A value for each required input: from the procedure's first test, or else a plain one."""
    ruleset = build.ruleset
    tests = (t for t in ruleset.tests if t.procedure == procedure.id and not t.refused)
    tested = next((test.given for test in tests), {})
    examples = {}
    for slot in (slot for slot in procedure.inputs if not slot.optional):
        if (value := tested.get(slot.name)) is not None:
            examples[slot.name] = ruleset.spell(value)
        elif slot.span or slot.type not in _EXAMPLES:
            values = list(_values_to_try(build, slot, None).values()) or [""]
            examples[slot.name] = values[len(values) // 2 if slot.span else 0]
        else:
            examples[slot.name] = _EXAMPLES[slot.type]
    return examples


def _values_to_try(build: Build, slot: Slot, example: str | None) -> dict[str, str]:
    """Each as it would be typed, by its label."""
    ruleset = build.ruleset
    if slot.type == types.BOOL:
        return {yes_or_no(build.language, each): spell(each) for each in (False, True)}
    if isinstance(slot.type, types.Reference):
        entries = [e for e in ruleset.of_kind(slot.type.kinds[0]) if not e.parameters]
        entries.sort(key=lambda entry: entry.pack != ruleset.pack.name)
        return {build.translated[e.key].name: ruleset.label(e.key) for e in entries[:_MOST_ENTRIES]}
    if slot.type != types.INT:
        return {}
    least, most = (slot.span.min, slot.span.max) if slot.span else (None, None)
    if least is not None and most is not None:
        numbers = range(least, most + 1, -(-(most - least + 1) // _MOST_ROWS))
    else:
        middle = int(
            example or (slot.default if isinstance(slot.default, int) else least or most or 0)
        )
        start = middle if 0 <= middle < 3 else middle - 3
        start = max(start, least) if least is not None else start
        numbers = range(start, start + 7 if most is None else min(start + 7, most + 1))
    return {str(number): str(number) for number in numbers}


def _columns(
    build: Build, slot: Slot, rows: Sequence[Distribution[Any]]
) -> tuple[list[str], list[list[Fraction]]]:
    language = build.language
    if slot.type == types.BOOL:
        return [yes_or_no(language, True), yes_or_no(language, False)], [
            [row[True], row[False]] for row in rows
        ]
    values = list(Distribution({value: 1 for row in rows for value in row}, 1, slot.type))
    if len(values) <= _MOST_COLUMNS:
        return [_spelt(build, v) for v in values], [[row[v] for v in values] for row in rows]
    if slot.type == types.INT:
        # Steps that almost never happen would fill the table with the same figure.
        likely = [v for v in values[1:] if any(row.at_least(v) >= Fraction(1, 200) for row in rows)]
        steps = (likely or values)[:: -(-len(likely or values) // _MOST_COLUMNS)]
        return [language.label("{number} or more", number=v) for v in steps], [
            [*map(row.at_least, steps)] for row in rows
        ]
    usual = sorted(values, key=lambda v: -sum(row[v] for row in rows))[: _MOST_COLUMNS - 1]
    chances = [[row[value] for value in usual] for row in rows]
    return [*(_spelt(build, v) for v in usual), language.label("Other")], [
        [*c, 1 - sum(c, Fraction())] for c in chances
    ]
