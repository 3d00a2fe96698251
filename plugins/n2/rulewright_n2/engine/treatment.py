"""`doctor` and `engineer`: one roll to heal or repair, at some risk."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright.runtime import Entry, Input, InputError, Output, Procedure, Rulebook, Table, spell
from rulewright.runtime.types import INT, Maybe, reference

from .attempts import take_aim
from .declaration import Encounter, declare, unless_prevented, values_after, with_prevention
from .entries import Core, core_of
from .events import ROLLING, TREATMENT_PREPARED
from .face_to_face import roll_once
from .harm import STATE, Harm, fatal_wounds, fate_of, harm_so_far
from .model_inputs import HEALTH, TRAITS, Given, model_inputs, read_model
from .models import Model, carried, of_kind, with_included
from .rolls import SUCCESS, TARGET_NUMBER

_TREATMENT = {
    "treatment.attribute": "wip",
    "treatment.modifier": 0,
    "treatment.heals": 1,
    "treatment.harms": 0,
    "treatment.fatal": False,
    "treatment.revives": False,
}


def _play(usual: str, table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> object:
    core, given = core_of(rules), Given(inputs, "patient.")
    means: Entry = inputs["means"] or getattr(core, usual)
    means = _working_part(means)
    patient = read_model(rules, given, "patient")
    if given.own("wounds_taken") is None:
        patient = replace(patient, wounds_taken=patient.endurance)
    helper = Model(
        name="helper",
        rules=carried(rules, means, *inputs["conditions"]),
        skills=of_kind("special_skill", [means]),
        equipment=of_kind("equipment", [means]),
        action="treat",
        active=True,
        modifier=inputs["modifier"],
    )
    helper, patient = declare(table, helper, patient)
    if means not in helper.rules:
        cause = spell(inputs["conditions"]) or "a rule"
        helper = replace(helper, prevented=f"prevented by {cause}: its {means} does not work")
    table.section("The treatment")
    encounter = Encounter.between(ROLLING, helper, patient)
    overkill = patient.wounds_taken - fatal_wounds(core, patient)
    facts = _TREATMENT | {"treatment.means": means, "treatment.overkill": max(overkill, 0)}
    facts["treatment.ph"] = patient.ph or 0
    outcome = encounter.outcome(table, TREATMENT_PREPARED, facts)
    helper, treatment = with_prevention(helper, outcome), values_after(outcome, facts)
    harm = (
        Harm(patient.wounds_taken) if treatment["treatment.revives"] else harm_so_far(core, patient)
    )
    if helper.prevented:
        _report(table, core, patient, harm)
        return unless_prevented(None, helper)
    name = treatment["treatment.attribute"]
    attribute = (given if name == "ph" else Given(inputs)).required(name)
    if name == "ph":
        attribute = treatment["treatment.ph"]
    helper = replace(helper, attribute=attribute, attribute_name=name.upper())
    aim = take_aim(table, encounter, helper, {means.name: treatment["treatment.modifier"]})
    success = roll_once(table, aim, means.name).total > 0
    if success:
        # Healing brings an Unconscious patient round, however many wounds it had to spare.
        wounds = harm.wounds if overkill >= 0 else min(harm.wounds, patient.endurance)
        harm = Harm(max(wounds - treatment["treatment.heals"], 0))
    else:
        harm = Harm(harm.wounds + treatment["treatment.harms"], treatment["treatment.fatal"])
    table.report("success", success)
    table.report("target_number", aim.target)
    _report(table, core, patient, harm)
    return None


def _report(table: Table, core: Core, patient: Model, harm: Harm) -> None:
    state = fate_of(table, core, patient, harm, Model()).state
    table.note(f"The patient is {state}")
    table.report("patient.state", state)
    table.report("patient.wounds_taken", harm.wounds)


def _working_part(means: Entry) -> Entry:
    """The means itself, or the one thing that it includes which heals or repairs."""
    parts = [
        entry
        for entry in with_included([means])
        if (TREATMENT_PREPARED.name, ROLLING[0]) in ((on.event, on.role) for on in entry.handlers)
    ]
    if means not in parts and len(parts) != 1:
        raise InputError(f"`means`: {means} neither heals nor repairs")
    return parts[0]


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
            *model_inputs("", "conditions"),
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
