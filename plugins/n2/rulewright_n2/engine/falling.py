"""`fall`: the damage of a drop, and the ARM roll against it."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from typing import Any

from rulewright.runtime import Input, InputError, Output, Procedure, Rulebook, Table
from rulewright.runtime.types import DECIMAL, INT, ListOf, Maybe

from .declaration import Encounter, declare
from .entries import core_of
from .events import DROP_MEASURED, ROLLING
from .harm import STATE, Splash, fate_of, harm_so_far
from .model_inputs import HEALTH, TRAITS, Given, model_inputs, read_model
from .models import Model
from .saves import take_splash


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    core, given = core_of(rules), Given(inputs)
    mov = given["mov"] or ()
    if mov and (len(mov) != 2 or min(mov) < 0):
        raise InputError("`mov` must be two numbers, neither below 0", "write MOV 4-2 as `4,2`")
    model, ground = declare(table, replace(read_model(rules, given, "model"), active=True), Model())
    harm = harm_so_far(core, model)
    table.section("The fall")
    facts = {"drop.mov": mov, "drop.harmless": 0}
    harmless = Encounter.between(ROLLING, model, ground).fire(table, DROP_MEASURED, facts)[
        "drop.harmless"
    ]
    inches = max(inputs["height"] - harmless, 0)
    damage = ceil(inches * core.falling_damage)
    table.note(f"Damage {damage}: {inches} inches at {core.falling_damage} each, rounded up")
    if damage:
        harm = take_splash(table, rules, model, Splash(damage, None), harm)
    table.section("The outcome")
    state = fate_of(table, core, model, harm, ground).state
    table.note(f"The model is {state}")
    table.report("damage", damage)
    table.report("state", state)


FALL = Procedure(
    "fall",
    "A fall from a height, and the ARM roll against it.",
    (
        Input("height", DECIMAL, "Inches fallen.", minimum=0),
        Input("mov", Maybe(ListOf(INT)), "The model's two MOV values."),
        *model_inputs("", "arm", *HEALTH, *TRAITS),
    ),
    (
        Output("damage", INT, "The damage of the fall; at 0 there is no roll."),
        Output("state", STATE, "The model's state afterwards."),
    ),
    _play,
)
