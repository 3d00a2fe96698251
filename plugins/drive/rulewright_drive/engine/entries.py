"""What the engine reads from each kind of entry.

These classes only describe; a generated package defines the real ones from the same schemas.
"""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, Protocol, cast

from rulewright.runtime import Bands, Dice, Entry, Rulebook, Span


class Characteristic(Entry):
    position: int


class Difficulty(Entry):
    test_dice: Dice
    check_dice: Dice


class Grade(Entry):
    succeeds: bool


class Skill(Entry):
    free: bool
    requires: Mapping[Characteristic, Span]
    requires_one_of: Mapping[Characteristic, Span]
    specialties: Literal["listed", "open"] | None


class Specialty(Entry):
    skill: Skill


class Increase(Entry):
    characteristic: Characteristic
    points: int


class LearnerType(Entry):
    characteristics: tuple[Characteristic, ...]
    quota: Decimal
    bonus_rolls: int


class SkillTable(Entry):
    learning: LearnerType
    results: Bands[Entry]


class Career(Entry):
    tables: tuple[SkillTable, ...]


class CareerPath(Entry):
    careers: Bands[Career]
    later_tables: tuple[SkillTable, ...]
    survival: Mapping[LearnerType, int]


class GenerationMethod(Entry):
    points: int | None
    dice: Dice | None
    range: Span


class Species(Entry):
    adjustments: Mapping[Characteristic, int]
    dice: Mapping[Characteristic, Dice]


class EquipmentOption(Entry):
    credits: int | None


class Character(Entry):
    profile: str
    species: Species | None
    skills: Mapping[Entry, int]
    traits: tuple[Entry, ...]


class Setback(Protocol):
    rolls: int
    points: int
    points_at_end: int


class Numbers(Entry):
    target: int
    usual_difficulty: Difficulty
    modifiers: Bands[int]
    modifier_step: int
    grades: Bands[Grade]
    highest_rank: int
    lowest_characteristic: int
    usual_method: GenerationMethod
    usual_equipment: EquipmentOption
    career_dice: Dice
    skill_dice: Dice
    skill_rerolls: int
    rolls_per_term: int
    survival_dice: Dice
    setback: Setback


def core_numbers(rules: Rulebook) -> Numbers:
    core: Numbers = rules.only("core")
    return core


def characteristics(rules: Rulebook) -> list[Characteristic]:
    """In the order of a profile."""
    return sorted(rules.all("characteristic"), key=lambda each: each.position)


def skill_of(taught: Entry) -> Skill:
    """A skill itself, or the skill of a specialty."""
    return cast(Specialty, taught).skill if taught.kind == "specialty" else cast(Skill, taught)
