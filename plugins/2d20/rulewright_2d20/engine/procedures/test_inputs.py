"""The inputs that describe a skill test, which several procedures share."""

from __future__ import annotations

from rulewright.runtime import Entry, Input, InputError, Output, limits
from rulewright.runtime.types import BOOL, INT, ListOf, Maybe, OneOf, reference

from ..state.parties import Party
from ..state.profiles import profile_of
from ..state.world import World
from ..steps.skill_rolls import Attempt, attempt_by
from ..vocabulary.entries import Difficulty, Skill
from .party_inputs import Inputs

DIFFICULTY = OneOf((INT, reference("difficulty")))
ATTRIBUTE = Maybe(reference("attribute"))
SPENDS = ListOf(reference("spend"))


def count_input(name: str, description: str) -> Input:
    """A number of dice or points, which is 0 unless given."""
    return Input(name, INT, description, 0, 0, limits.POOL_DICE)


TEST_INPUTS = (
    Input("tn", Maybe(INT), "The target number; a sheet supplies it.", None, 0, 1000),
    Input("attribute", ATTRIBUTE, "The attribute to test, if it is not the skill's usual one."),
    Input("focus", Maybe(INT), "The Focus: the sheet's, or 0.", None, 0, 1000),
    Input("difficulty", DIFFICULTY, "The difficulty before modifiers.", 1, 0, 1000),
    Input(
        "d20s",
        Maybe(INT),
        "The d20s before any are bought or added by rules: the sheet's, or 2.",
        minimum=0,
        maximum=limits.POOL_DICE,
    ),
    Input("untrained", Maybe(BOOL), "Whether the skill is untrained; a sheet supplies it."),
    count_input("bought_d20s", "Extra d20s bought with Heat."),
    count_input("infinity_points", "Infinity points spent on d20s that already show a 1."),
    Input(
        "assistants",
        Maybe(ListOf(OneOf((INT, reference("character", "adversary"))))),
        "Each helper's target number or sheet.",
    ),
    count_input("assistant_focus", "The Focus of helpers who have no sheet."),
)
FROM_POOL = count_input("from_pool", "Momentum that spends may also take from the group's pool.")
MOMENTUM = Output("momentum", INT, "The Momentum made, before any is spent.", 0)
COMPLICATIONS = Output("complications", INT, "The Complications rolled.", 0)


def successes_needed(difficulty: int | Difficulty) -> int:
    return difficulty if isinstance(difficulty, int) else difficulty.successes


def attempt_from(
    world: World, inputs: Inputs, skill: Skill | None, purpose: str, role: str
) -> Attempt:
    """The test that `TEST_INPUTS` describe, made by whoever has seat 0."""
    party, numbers = world.parties[0], world.game.numbers
    attempt = attempt_by(party, skill, purpose, inputs["tn"], inputs["attribute"])
    if attempt is None:
        raise unknown_target_number(party, skill, "tn", role)
    complication_range = attempt.complication_range
    if inputs["untrained"] is not None:
        complication_range = (
            numbers.complication_range + inputs["untrained"] * numbers.untrained_range
        )
    d20s = attempt.d20s if inputs["d20s"] is None else inputs["d20s"]
    helpers = inputs["assistants"] or ()
    if len(helpers) > limits.POOL_DICE:
        raise InputError(f"a test can have at most {limits.POOL_DICE} assistants")
    return attempt._replace(
        focus=attempt.focus if inputs["focus"] is None else inputs["focus"],
        difficulty=successes_needed(inputs["difficulty"]),
        usual_d20s=d20s,
        d20s=d20s + inputs["bought_d20s"],
        complication_range=complication_range,
        bought_d20s=inputs["bought_d20s"],
        infinity_points=inputs["infinity_points"],
        assistants=tuple(_helper(world, each, skill, inputs) for each in helpers),
    )


def _helper(
    world: World, helper: int | Entry, skill: Skill | None, inputs: Inputs
) -> tuple[int, int]:
    if isinstance(helper, int):
        return helper, inputs["assistant_focus"]
    profile = profile_of(world.game, helper)
    tn = profile.target_number(skill, inputs["attribute"])
    if tn is None:
        raise InputError(f"{helper} has no target number for this test", "name the `skill`")
    return tn, profile.ranks(skill)[1] if skill else 0


def unknown_target_number(party: Party, skill: Skill | None, name: str, role: str) -> InputError:
    if party.profile.nature == "vehicle":
        hint = "or name its crew, as the vehicle's leader"
    elif party.profile.person and skill is None:
        hint = "or name the skill, to take it from the sheet"
    elif party.profile.sheet:
        hint = f"its sheet gives none for {skill}" if skill else "its sheet gives none"
    else:
        hint = f"or give `{role}`, a sheet to take it from"
    return InputError(f"the test needs `{name}`, the target number of {party.name}", hint)


def pool_momentum(world: World, inputs: Inputs) -> int:
    wanted: int = inputs["from_pool"]
    if wanted and not world.parties[0].player:
        raise InputError("only player characters can take Momentum from the group's pool")
    if world.momentum is not None and wanted > world.momentum:
        raise InputError(f"`from_pool` is {wanted}, but the group's pool has {world.momentum}")
    return wanted
