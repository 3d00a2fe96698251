"""Procedures of a single roll: any attribute, Discover, Guts and the roll tables."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rulewright.runtime import Input, Output, Procedure, Rulebook, Table
from rulewright.runtime.types import BOOL, INT, Maybe, choice, reference

from .attempts import Attempt, prepare, take_aim
from .declaration import Encounter, declare, unless_prevented
from .entries import core_of
from .events import ROLLING
from .face_to_face import D20, face_to_face, roll_once, throw
from .model_inputs import TRAITS, Given, model_inputs, read_model, rolling_wip
from .models import Model, carried

TARGET_NUMBER = Output("target_number", Maybe(INT), "The modified attribute, if a die is needed.")
SUCCESS = Output("success", BOOL, "Whether the roll succeeded.", False)
CRITICAL = Output("critical", BOOL, "Whether it succeeded with a critical.", False)


def _attribute_roll(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    model = Model(rules=carried(rules), attribute=inputs["attribute"], modifier=inputs["modifier"])
    aim = take_aim(table, Encounter.between(ROLLING, model, Model()), model, {})
    table.report("target_number", aim.target)
    if inputs["against"] is None:
        score = roll_once(table, aim, "attribute")
        winner = 0 if score.total else None
    else:
        rival = replace(model, attribute=inputs["against"], modifier=0)
        rival_aim = take_aim(table, Encounter.between(ROLLING, rival, model), rival, {})
        pools = throw(table, aim, 1, "attribute"), throw(table, rival_aim, 1, "opposing")
        winner, score, _ = face_to_face(table, core_of(rules), (aim, rival_aim), pools)
    table.report("success", winner == 0)
    table.report("critical", winner == 0 and score.criticals > 0)
    table.report("winner", "nobody" if winner is None else ("actor", "rival")[winner])


def _succeeds(table: Table, attempt: Attempt, purpose: str) -> bool:
    if attempt.aim is None:
        return attempt.automatic
    table.report("target_number", attempt.aim.target)
    return roll_once(table, attempt.aim, purpose).total > 0


def _discover(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    given = Given(inputs)
    searcher = rolling_wip(
        read_model(rules, given, "searcher", [inputs["visibility"]]),
        given,
        action="discover",
        active=True,
        aimed=True,
        ranged=core_of(rules).discover,
        distance=inputs["distance"],
    )
    hidden = read_model(rules, Given(inputs, "target."), "target")
    searcher, attempt = prepare(table, *declare(table, searcher, hidden))[0]
    table.report("success", _succeeds(table, attempt, "Discover"))
    return unless_prevented(None, searcher)


def _guts(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    given = Given(inputs)
    model = rolling_wip(read_model(rules, given, "model"), given, action="guts")
    model, attempt = prepare(table, *declare(table, model, Model()))[0]
    holds = _succeeds(table, attempt, "Guts")
    table.note("It may stay where it is" if holds else "It must make for cover")
    table.report("success", holds)
    return unless_prevented(None, model)


def _roll_table(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    chart = inputs["table"]
    result = chart.rows.at(table.roll(D20, 1, chart.name).total)
    table.note(str(result), chart)
    table.report("result", result)


ATTRIBUTE_ROLL = Procedure(
    "attribute_roll",
    "One die against any attribute, alone or Face to Face, as for Initiative or a Combat Jump.",
    (
        Input("attribute", INT, "The attribute to roll against.", minimum=0),
        Input("modifier", INT, "Added to that attribute.", 0),
        Input("against", Maybe(INT), "An opponent's modified attribute, for a Face to Face Roll."),
    ),
    (
        SUCCESS._replace(description="Whether the roll succeeded and beat any opponent's."),
        CRITICAL,
        Output("winner", choice("actor", "rival", "nobody"), "Whose success stood."),
        TARGET_NUMBER,
    ),
    _attribute_roll,
)
DISCOVER = Procedure(
    "discover",
    "A WIP roll to see through a Camouflage or Impersonation marker.",
    (
        *model_inputs("", "wip", "distance", "modifier", *TRAITS, "link", "visibility"),
        *model_inputs("target.", *TRAITS),
    ),
    (SUCCESS, TARGET_NUMBER),
    _discover,
)
GUTS = Procedure(
    "guts",
    "A WIP roll to stay in place after surviving a hit.",
    model_inputs("", "wip", "modifier", *TRAITS),
    (SUCCESS._replace(description="Whether the model may stay where it is."), TARGET_NUMBER),
    _guts,
)
ROLL_TABLE = Procedure(
    "roll_table",
    "One roll on a table such as Booty or MetaChemistry.",
    (Input("table", reference("roll_table"), "The table to roll on."),),
    (
        Output(
            "result",
            reference("weapon", "equipment", "special_skill", "civilian"),
            "What the row gives.",
        ),
    ),
    _roll_table,
)
