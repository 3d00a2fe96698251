"""`doctor` and `engineer`: one roll to heal or repair, at some risk."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright.runtime import Entry, Input, InputError, Output, Procedure, Rulebook, Table
from rulewright.runtime.types import INT, Maybe, reference

from .attempts import take_aim
from .declaration import Encounter
from .entries import core_of
from .events import ROLLING, TREATMENT_PREPARED
from .face_to_face import roll_once
from .harm import STATE, Harm, fate_of, harm_so_far
from .model_inputs import HEALTH, TRAITS, Given, model_inputs, read_model
from .models import Model, carried
from .rolls import SUCCESS, TARGET_NUMBER

_TREATMENT = {
    "treatment.attribute": "wip",
    "treatment.modifier": 0,
    "treatment.heals": 1,
    "treatment.harms": 0,
    "treatment.fatal": False,
}


def _play(usual: str, table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    core, given = core_of(rules), Given(inputs, "patient.")
    means: Entry = inputs["means"] or getattr(core, usual)
    if not any(handler.event == TREATMENT_PREPARED.name for handler in means.handlers):
        raise InputError(f"`means`: {means} neither heals nor repairs")
    patient = read_model(rules, given, "patient")
    if given.own("wounds_taken") is None:
        patient = replace(patient, wounds_taken=patient.endurance)
    harm = harm_so_far(core, patient)
    helper = Model(rules=carried(rules, means), action="treat", modifier=inputs["modifier"])
    encounter = Encounter(ROLLING, helper, patient)
    encounter.rules.note_table_rulings(table)
    treatment = encounter.fire(table, TREATMENT_PREPARED, _TREATMENT)
    name = treatment["treatment.attribute"]
    attribute = (given if name == "ph" else Given(inputs)).required(name)
    helper = replace(helper, attribute=attribute, attribute_name=name.upper())
    aim = take_aim(table, encounter, helper, {means.name: treatment["treatment.modifier"]})
    success = roll_once(table, aim, means.name).total > 0
    if success:
        harm = Harm(max(min(harm.wounds, patient.endurance) - treatment["treatment.heals"], 0))
    else:
        harm = Harm(harm.wounds + treatment["treatment.harms"], treatment["treatment.fatal"])
    state = fate_of(table, core, patient, harm, Model()).state
    table.note(f"The patient is {state}")
    table.report("success", success)
    table.report("patient.state", state)
    table.report("patient.wounds_taken", harm.wounds)
    table.report("target_number", aim.target)


def _procedure(name: str, description: str) -> Procedure:
    taken = "The wounds that it has; by default just enough to be Unconscious."
    return Procedure(
        name,
        description,
        (
            Input(
                "means",
                Maybe(reference("special_skill", "equipment")),
                f"What is used, if not the {name.title()} skill.",
            ),
            *model_inputs("", "troop", "wip", "modifier"),
            *model_inputs("patient.", "ph", *HEALTH[:2], *TRAITS),
            Input("patient.wounds_taken", Maybe(INT), taken, minimum=0),
        ),
        (
            SUCCESS,
            Output("patient.state", STATE, "The patient's state afterwards."),
            Output("patient.wounds_taken", INT, "The wounds that it then has."),
            TARGET_NUMBER,
        ),
        partial(_play, name),
    )


DOCTOR = _procedure("doctor", "Healing by a Doctor, a MediKit, an AutoMediKit or Regeneration.")
ENGINEER = _procedure("engineer", "An Engineer's attempt to repair Structure or free a model.")
