"""What the engine reads from each kind of entry.

These classes only describe; a generated package defines the real ones from the same schemas.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from rulewright.runtime import Bands, Dice, Die, Entry


class Numbers(Entry):
    test_dice: Dice
    combat_die: Die
    complication_range: int
    untrained_range: int
    face_to_face_difficulty: int
    harm_threshold: int
    damage_type: DamageType
    splash_divisor: int
    cover_wears_at: int | None
    hit_locations: Bands[HitLocation]
    momentum_pool: int
    banking_cost: int
    banking_after_drawing: bool
    """Absent from packages that release 1.0 generated."""
    momentum_decay: int
    infinity_point_limit: int
    reload_heat: int
    momentum_heat: int


class Skill(Entry):
    attribute: Entry
    group: Entry | None
    relies_on: tuple[str, ...]


class DamageType(Entry):
    soak: tuple[str, ...]
    located: bool


class Track(Entry):
    damage_type: DamageType
    of: tuple[str, ...]
    stress: str
    harm: str
    disabled_at: int
    destroyed_at: int
    vital: bool


class Range(Entry):
    band: int
    attack_type: AttackType


class AttackType(Entry):
    skill: Skill
    damage_type: DamageType
    range: Range
    defence_skills: tuple[Skill, ...]


class Arms(Entry):
    """What weapons, techniques and programs all have."""

    attack_type: AttackType | None
    skill: Skill | None
    range: Range | None
    damage: Dice | None
    qualities: tuple[Entry, ...]


class Armour(Entry):
    bts: int


class Cover(Entry):
    dice: int


class Difficulty(Entry):
    successes: int


class HitLocation(Entry):
    armour: str


class VehicleLocation(Entry):
    strikes: str
    otherwise_hits: VehicleLocation | None


class Condition(Entry):
    implies: tuple[Condition, ...]
    stacking: str
    counts_down: str
    rounds: int | None


class Spend(Entry):
    cost: int
    repeatable: bool
    most: int | None
    needs: tuple[Entry, ...]


class Counter(Entry):
    lasts: str
    per_weapon: bool


class Action(Entry):
    type: str
    skills: tuple[Skill, ...]
    attack_type: AttackType | None
    defends_against: tuple[AttackType, ...]
    uses_weapon: bool


class Group(Entry):
    led: bool
    single_out_cost: int | None


class Category(Entry):
    d20s: int
    harm_limit: int | None
    infinity_point_cost: int | None
    group: Group | None


class Ranks(Protocol):
    expertise: int
    focus: int


class Person(Entry):
    """A character or an adversary."""

    attributes: Mapping[Entry, int]
    skills: Mapping[Skill, Ranks]
    damage_bonuses: Mapping[AttackType, int]
