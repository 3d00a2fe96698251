"""The procedure `recover`: winning back stress, or being rid of harm."""

from __future__ import annotations

from rulewright.runtime import Entry, FrozenMap, Input, InputError, Output, Rulebook, Table
from rulewright.runtime.types import BOOL, INT, Maybe, reference

from ..state.parties import Party
from ..state.world import World, pay
from ..steps.skill_rolls import Attempt, best_skill, declare, ready, roll_and_resolve
from ..steps.verb_handlers import healed, mended
from ..vocabulary.entries import Action, DamageType, Skill
from .act import ACTING, ACTION_TEST_INPUTS, TEST_OUTPUTS, begin, take_effect
from .definition import Play, procedure
from .outputs import CONDITIONS, COUNTERS, ENTRIES, TABLE_OUTPUTS, finish, lasting_marks
from .party_inputs import ACTOR, Inputs, party_inputs
from .test_inputs import attempt_from, successes_needed

PATIENT = party_inputs("patient", prefixed="has stress harms counters", player=True)


class Recovery(Entry):
    damage_type: DamageType
    restores: str
    patient: str
    skills: tuple[Skill, ...]
    difficulty: int
    difficulty_per_harm: int
    on_oneself: int
    amount: int
    adds_expertise: bool
    adds_half: Entry | None
    extra: int
    extra_cost: int | None
    action: Action | None


def _recover(table: Table, world: World, inputs: Inputs) -> World | None:
    recovery: Recovery = inputs["recovery"]
    seat = _patients_seat(world, recovery, inputs)
    table.section(str(recovery))
    situation = begin(table, world, recovery.action, recovery)
    attempt = _attempt(situation.world, seat, recovery, inputs)
    amount = _amount(world, seat, recovery, attempt.skill, inputs["amount"])

    side = declare(table, situation, attempt)
    (result,), changed = roll_and_resolve(table, *ready((side,), side.situation.world))
    situation = side.situation.with_world(changed)
    result, world = take_effect(table, situation, recovery.action, attempt.skill, result)
    if result.success and recovery.restores != "nothing":
        price = recovery.extra_cost or max(1, side.attempt.difficulty)
        world = _restore(table, world, seat, recovery, amount, price, result.momentum)
    patient = world.parties[seat]
    if recovery.damage_type in patient.stress:
        table.report("stress", patient.stress[recovery.damage_type])
    outputs = lasting_marks(world.parties[0], "")
    outputs["harms_left"] = patient.harms.of(recovery.damage_type)
    for name in ("conditions", "counters"):
        outputs[f"patient_{name}"] = lasting_marks(patient, "")[name]
    return finish(table, world, outputs)


def _patients_seat(world: World, recovery: Recovery, inputs: Inputs) -> int:
    alone = recovery.patient == "oneself" or inputs["on_oneself"]
    if alone and (PATIENT.given(inputs) or world.parties[1].profile.sheet):
        raise InputError(
            f"here the actor is the patient of {recovery}",
            "describe them with `actor`, `stress` and `harms`",
        )
    seat = 0 if alone else 1
    patient = world.parties[seat]
    track = patient.profile.tracks.get(recovery.damage_type)
    wanted = "vehicle" if recovery.patient == "vehicle" else "creature"
    if track is None or (wanted not in track.of and (alone or patient.profile.sheet)):
        raise InputError(f"{recovery} does nothing for {patient.name}")
    if recovery.restores == "harm" and not patient.harms.of(recovery.damage_type):
        name = "harms" if alone else "patient_harms"
        raise InputError(f"{patient.name} has no {track.harm} to remove", f"give `{name}`")
    return seat


def _attempt(world: World, seat: int, recovery: Recovery, inputs: Inputs) -> Attempt:
    given = inputs["difficulty"]
    difficulty = recovery.difficulty if given is None else successes_needed(given)
    difficulty += recovery.difficulty_per_harm * world.parties[seat].harms.of(recovery.damage_type)
    difficulty += 0 if seat else recovery.on_oneself
    skill = inputs["skill"] or best_skill(world.parties[0], recovery.skills)
    purpose = "recovery" if seat else "self_care"
    attempt = attempt_from(world, {**inputs, "difficulty": difficulty}, skill, purpose, "actor")
    # Mending a network does not depend on it, or Breaches would count twice against their repair.
    senses = tuple(sense for sense in attempt.relies_on if seat or sense != "systems")
    return attempt._replace(action=recovery.action, relies_on=senses)


def _amount(
    world: World, seat: int, recovery: Recovery, skill: Skill | None, given: int | None
) -> int:
    """What a success restores before Momentum."""
    if given is not None:
        return given
    healer, patient = world.parties[0].tester(), world.parties[seat].profile.person
    if (recovery.adds_expertise and not healer.person) or (recovery.adds_half and not patient):
        raise InputError(
            f"what {recovery} restores depends on a sheet", "name the `actor`, or give `amount`"
        )
    amount = recovery.amount
    if recovery.adds_expertise and skill:
        amount += healer.ranks(skill)[0]
    if recovery.adds_half and patient:
        amount += patient.attributes.get(recovery.adds_half, 0) // 2
    return amount


def _restore(
    table: Table,
    world: World,
    seat: int,
    recovery: Recovery,
    amount: int,
    price: int,
    momentum: int,
) -> World:
    """Momentum buys extras for as long as they are of use; the actor keeps the rest."""
    patient, type = world.parties[seat], recovery.damage_type
    lacking, spent = _lacking(patient, recovery), 0
    while recovery.extra and spent + price <= momentum and (lacking is None or amount < lacking):
        amount, spent = amount + recovery.extra, spent + price
    amount = amount if lacking is None else min(amount, lacking)
    table.report("restored", amount)
    table.report("spent", spent)
    track = patient.profile.tracks[type]
    if recovery.restores == "harm":
        patient, words = mended(patient, type, amount), f"is rid of {amount} × {track.harm}"
    else:
        patient, words = healed(patient, type, amount), f"regains {amount} stress"
    table.note(f"{patient.name} {words}{f', for {spent} Momentum' * (spent > 0)}", recovery)
    return pay(world.with_party(seat, patient), 0, "momentum", spent)


def _lacking(patient: Party, recovery: Recovery) -> int | None:
    """The most that can be restored, if that is known."""
    type = recovery.damage_type
    if recovery.restores == "harm":
        return patient.harms.of(type)
    full = patient.full_stress(type)
    left = patient.stress.get(type)
    return None if full is None or left is None else max(0, full - left)


class _RecoveryPlay(Play):
    """Both parties' `stress` and `harms` inputs are about the type of damage being undone."""

    def world(
        self,
        table: Table,
        rules: Rulebook,
        inputs: Inputs,
        present: tuple[Party | None, ...] = (None, None),
    ) -> World:
        typed = {**inputs, "damage_type": inputs["recovery"].damage_type}
        return super().world(table, rules, typed, present)


RECOVER = procedure(
    "recover",
    "An attempt to win back stress or be rid of harm, for oneself or for a patient.",
    (
        Input("recovery", reference("recovery"), "The method."),
        Input("on_oneself", BOOL, "Whether the actor is their own patient.", False),
        *ACTION_TEST_INPUTS,
        Input(
            "amount",
            Maybe(INT),
            "What a success restores before Momentum; the method and the sheets supply it.",
            minimum=0,
            maximum=1000,
        ),
    ),
    (
        *TEST_OUTPUTS,
        Output("restored", INT, "The stress regained, or the harms removed.", 0),
        Output("spent", INT, "The Momentum that went on restoring more.", 0),
        Output("stress", Maybe(INT), "The patient's stress afterwards, if that is known."),
        Output("harms_left", INT, "The patient's harms of this type afterwards.", 0),
        Output("conditions", CONDITIONS, "The actor's conditions afterwards.", ()),
        Output("counters", COUNTERS, "The actor's counters afterwards.", FrozenMap()),
        Output("discarded", ENTRIES, "What the actor has lost for good.", ()),
        Output("patient_conditions", CONDITIONS, "The patient's conditions afterwards.", ()),
        Output("patient_counters", COUNTERS, "The patient's counters afterwards.", FrozenMap()),
        *TABLE_OUTPUTS,
    ),
    _RecoveryPlay((ACTOR, PATIENT), _recover, ACTING, tests=(0,)),
)
