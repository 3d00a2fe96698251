"""Making a character, from characteristics to starting credits."""

from collections.abc import Mapping
from typing import Any

from rulewright.runtime import Input, InputError, Output, Procedure, Rulebook, Table, types

from .careers import CareerRolls, Choices
from .entries import Career, CareerPath, EquipmentOption, core_numbers
from .learners import find_learner
from .profiles import spell_profile
from .rollers import roll_total
from .sheet import Sheet, read_specialties
from .starting_scores import starting_scores
from .unused_inputs import warn_of_unused_choices


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    path = _career_path(rules, inputs["career_path"], inputs["career"])
    specialties = read_specialties(inputs["specialties"], rules)

    warn_of_unused_choices(table, inputs)
    table.section("Characteristics")
    scores = starting_scores(table, rules, inputs)
    if inputs["beyond_maximum"]:
        scores.maximums.clear()
    sheet = Sheet(rules, scores, specialties)

    table.section("Career")
    learner = find_learner(table, rules, scores.values)
    career = inputs["career"] or _roll_career(table, rules, path)
    choices = Choices(inputs["tables"], inputs["prefer"], inputs["survival"], inputs["setback"])
    rolls = CareerRolls(table, sheet, path, career, learner, choices)
    alive = rolls.play()

    table.report("profile", spell_profile(scores.values.values()))
    table.report("alive", alive)
    table.report("career", career)
    table.report("learner_type", learner.type)
    table.report("rolls", learner.rolls)
    table.report("quota", learner.quota)
    table.report("skills", sheet.skill_list())
    table.report("history", tuple(rolls.history))
    if alive:
        _give_credits(table, inputs["equipment"] or core_numbers(rules).usual_equipment)


def _career_path(rules: Rulebook, chosen: CareerPath | None, career: Career | None) -> CareerPath:
    if chosen:
        own_paths = [path for path in rules.all("career_path") if career in path.careers.values()]
        if own_paths and chosen not in own_paths:
            raise InputError(f"{career} is a {own_paths[0]} career, not a {chosen} one")
        return chosen
    paths: list[CareerPath] = list(rules.all("career_path"))
    found = [path for path in paths if career is None or career in path.careers.values()]
    if len(found) != 1:
        raise InputError(
            "`create_character` needs the input `career_path`",
            f"choose {' or '.join(map(str, found or paths))}",
        )
    return found[0]


def _roll_career(table: Table, rules: Rulebook, path: CareerPath) -> Career:
    career = path.careers.at(roll_total(table, core_numbers(rules).career_dice, "career"))
    table.note(f"the career is {career}", path)
    return career


def _give_credits(table: Table, option: EquipmentOption) -> None:
    table.section("Equipment")
    if option.credits is None:
        table.note(" ".join(option.at_table.split()) or "the GM sets the credits", option)
    else:
        table.note(f"{option.credits:,} credits", option)
        table.report("credits", option.credits)


def _optional(name: str, kind: str, description: str) -> Input:
    return Input(name, types.Maybe(types.reference(kind)), description)


_INPUTS = (
    _optional("career_path", "career_path", "The path on which the career is rolled."),
    _optional("career", "career", "A career to take without rolling for it."),
    _optional("method", "generation_method", "How characteristics are found; by default, dice."),
    Input(
        "profile",
        types.Maybe(types.TEXT),
        "Characteristics bought or already rolled, in hexadecimal, before species adjustments.",
    ),
    Input(
        "assign",
        types.ListOf(types.reference("characteristic")),
        "Where each roll goes, in turn. The rest follow in the order of a profile.",
        (),
    ),
    _optional("species", "species", "A species whose adjustments apply."),
    Input(
        "tables",
        types.ListOf(types.reference("skill_table")),
        "The table for each skill roll, in turn. Later rolls take the first useful result.",
        (),
    ),
    Input(
        "prefer",
        types.ListOf(types.reference("skill", "specialty", "increase")),
        "Results to take first, best first, when a roll offers several.",
        (),
    ),
    Input(
        "specialties",
        types.ListOf(types.TEXT),
        "The specialty to take each time that its skill comes up: Knowledge (Black Market).",
        (),
    ),
    Input(
        "survival",
        types.choice("off", "deadly", "setback"),
        "Whether survival is rolled, and what a failure does.",
        "off",
    ),
    _optional("setback", "characteristic", "What a setback lowers; by default the highest."),
    Input(
        "beyond_maximum",
        types.BOOL,
        "Whether the history explains increases beyond the species' maximum.",
        False,
    ),
    _optional("equipment", "equipment_option", "Where the starting credits come from."),
)

_OUTPUTS = (
    Output("profile", types.TEXT, "The finished characteristics, in hexadecimal."),
    Output("alive", types.BOOL, "Whether the character lived to the end of the career."),
    Output("career", types.reference("career"), "The career that was followed."),
    Output("learner_type", types.reference("learner_type"), "How the character learns."),
    Output("rolls", types.INT, "The skill rolls that were due, before any setback."),
    Output("quota", types.INT, "How many had to be on tables of the learner's own type."),
    Output("skills", types.ListOf(types.TEXT), "Each skill, with its rank if that is above 0."),
    Output("history", types.ListOf(types.TEXT), "A line for each skill roll and survival roll."),
    Output("credits", types.Maybe(types.INT), "What there is to spend on equipment."),
)

CREATE_CHARACTER = Procedure(
    "create_character",
    "Generate characteristics, then make the skill rolls of a career.",
    _INPUTS,
    _OUTPUTS,
    _play,
    has_odds=False,
)
