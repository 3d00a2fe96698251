"""Whoever makes a test or check, as the inputs describe them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rulewright.runtime import Dice, Entry, Input, InputError, Rulebook, Table, types

from .entries import Character, Difficulty, core_numbers, skill_of
from .profiles import read_profile

TEST_INPUTS = (
    Input(
        "characteristic",
        types.OneOf((types.INT, types.reference("characteristic"))),
        "The characteristic's value; or its name, with a `character` or a `profile`.",
        minimum=0,
    ),
    Input(
        "difficulty",
        types.Maybe(types.reference("difficulty")),
        "How hard the task is; by default the usual difficulty.",
    ),
    Input(
        "character",
        types.Maybe(types.reference("character")),
        "Supplies the profile, ranks, species and traits.",
    ),
    Input("profile", types.Maybe(types.TEXT), "A hexadecimal profile, such as 76A5877."),
    Input("species", types.Maybe(types.reference("species")), "A species whose effects apply."),
    Input("traits", types.ListOf(types.reference("trait")), "Traits whose effects apply.", ()),
)
_SKILL_INPUTS = (
    Input(
        "rank",
        types.Maybe(types.INT),
        "The skill's rank; by default the character's, or else 0.",
        minimum=0,
    ),
    Input("skill", types.Maybe(types.reference("skill", "specialty")), "The skill in use."),
)

CHECK_INPUTS = (TEST_INPUTS[0], *_SKILL_INPUTS, *TEST_INPUTS[1:])


class Roller(NamedTuple):
    score: int
    characteristic: Entry | None
    difficulty: Difficulty
    rank: int
    skill: Entry | None
    rules: tuple[Entry, ...]
    """Every entry whose effects the roller bears."""


def read_roller(rules: Rulebook, inputs: Mapping[str, Any], prefix: str = "") -> Roller:
    """The roller described by the inputs whose names start with `prefix`."""
    given = {
        name.removeprefix(prefix): value
        for name, value in inputs.items()
        if name.startswith(prefix)
    }
    core = core_numbers(rules)
    difficulty = given["difficulty"] or core.usual_difficulty
    named = given["characteristic"] if isinstance(given["characteristic"], Entry) else None
    taught = given.get("skill")
    skill = skill_of(taught) if taught else None
    rank = _rank(given, prefix) if "rank" in given else 0
    if rank > core.highest_rank:
        raise InputError(f"`{prefix}rank` must be at most {core.highest_rank}, not {rank}")
    borne = tuple(filter(None, (core, difficulty, named, skill, taught, *_personal_rules(given))))
    return Roller(_score(rules, given, prefix), named, difficulty, rank, skill, borne)


def roll_total(table: Table, dice: Dice, purpose: str) -> int:
    return dice.flat + table.roll(dice.die, dice.count, purpose, effects=False).total


def _personal_rules(given: Mapping[str, Any]) -> Iterator[Entry | None]:
    character: Character | None = given["character"]
    yield from given["traits"]
    yield given["species"] or (character.species if character else None)
    if character:
        yield from (character, *character.traits)


def _score(rules: Rulebook, given: Mapping[str, Any], prefix: str) -> int:
    characteristic, profile = given["characteristic"], given["profile"]
    if profile is None and given["character"]:
        profile = given["character"].profile
    scores = None if profile is None else read_profile(profile, rules)
    if isinstance(characteristic, int):
        return characteristic
    if scores is None:
        raise InputError(
            f"the value of {characteristic} is not known",
            f"give a `{prefix}character` or a `{prefix}profile`, "
            f"or a number as `{prefix}characteristic`",
        )
    return scores[characteristic]


def _rank(given: Mapping[str, Any], prefix: str) -> int:
    rank: int | None = given["rank"]
    character: Character | None = given["character"]
    taught: Entry | None = given["skill"]
    if rank is not None or character is None:
        return rank or 0
    if taught is None:
        raise InputError(f"say which `{prefix}skill` {character} uses, or give a `{prefix}rank`")
    if taught in character.skills:
        return character.skills[taught]
    if skill_of(taught).free:
        return 0
    branches = [held.name for held in character.skills if skill_of(held) == taught]
    raise InputError(
        f"{character} has no rank in {taught}, and so cannot attempt it",
        f"name a specialty: {', '.join(branches)}" if branches else None,
    )
