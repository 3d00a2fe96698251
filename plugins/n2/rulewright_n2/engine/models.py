"""A model on the table, and the rules that it carries."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import Any

from rulewright.runtime import Entry, InputError, Rulebook, remembered
from rulewright.runtime.spelling import listing

from .by_value import ByValue
from .entries import Action, Ranged

ATTACKS = ("shoot", "cc", "template")


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(ByValue):
    """One model's figures and rules. `events.ABOUT_A_MODEL` describes most of the fields."""

    name: str = "model"
    """What traces call it."""
    prefix: str = ""
    """What its inputs start with, for messages."""
    rules: tuple[Entry, ...] = ()
    suppressed: frozenset[Entry] = frozenset()
    """Rules that stay out of play, even if they are granted later."""
    skills: tuple[Entry, ...] = ()
    equipment: tuple[Entry, ...] = ()
    link: tuple[Entry, ...] = ()
    action: Action = "none"
    active: bool = False
    prevented: str | None = None
    """Why its action comes to nothing, if a rule says so."""
    attribute: int | None = None
    attribute_name: str = "attribute"
    modifier: int = 0
    aimed: bool = False
    weapon: Entry | None = None
    second_weapon: Entry | None = None
    attack_skill: Entry | None = None
    ammunition: tuple[Entry, ...] = ()
    damage: int | None = None
    weapon_burst: int = 1
    burst: int | None = None
    """As the caller gave it."""
    shots: int | None = None
    ranged: Ranged | None = None
    distance: Decimal | None = None
    unit_type: Entry | None = None
    cc: int | None = None
    arm: int = 0
    bts: int = 0
    ph: int | None = None
    wounds: int = 1
    structure: int = 0
    wounds_taken: int = 0
    operator_wounds: int = 0
    cover: bool = False

    @property
    def attacks(self) -> bool:
        return self.action in ATTACKS

    @property
    def endurance(self) -> int:
        """The wounds that knock it out."""
        return self.wounds or self.structure

    def facts(self, role: str) -> dict[str, Any]:
        facts = {
            "action": self.action,
            "active": self.active,
            "attribute": self.attribute,
            "weapon": self.weapon,
            "second_weapon": self.second_weapon,
            "attack_skill": self.attack_skill,
            "damage": self.damage,
            "skills": self.skills,
            "equipment": self.equipment,
            "link": self.link,
            "cc": self.cc,
            "ammunition": self.ammunition,
            "splits": self.shots is not None,
            "distance": None if self.distance is None else ceil(self.distance),
            "unit_type": self.unit_type,
            "arm": self.arm,
            "bts": self.bts,
            "ph": self.ph,
            "wounds": self.wounds,
            "structure": self.structure,
            "wounds_taken": self.wounds_taken,
            "fallen": self.wounds_taken >= self.endurance,
            "cover": self.cover,
        }
        return {f"{role}.{key}": value for key, value in facts.items()}

    def lacks(self, input: str, reason: str) -> InputError:
        return InputError(f"`{self.prefix}{input}` is needed: {reason}")


def carried(rules: Rulebook, *listed: Entry | None) -> tuple[Entry, ...]:
    """The standing rules, these entries at their highest levels, and all that they include."""
    entries = [entry for entry in listed if entry is not None]
    for entry in entries:
        if getattr(entry, "levelled", False):
            levels = (level.name for level in rules.all(entry.kind) if level.level_of == entry)
            raise InputError(f"{entry.name} comes in levels", f"name one: {listing(levels)}")
    highest = (entry for entry in entries if not any(_outranks(e, entry) for e in entries))
    return (*_standing(rules), *with_included(highest))


@remembered
def _standing(rules: Rulebook) -> tuple[Entry, ...]:
    return tuple(rule for rule in (*rules.all("core"), *rules.all("rule")) if rule.handlers)


def of_kind(kind: str, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """In order of name, so that the order in which they were listed does not matter."""
    return tuple(sorted((entry for entry in entries if entry.kind == kind), key=str))


def with_included(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """The entries and what they include, however deeply. What is included is added once."""
    found = list(entries)
    for entry in found:
        found.extend(more for more in getattr(entry, "includes", ()) if more not in found)
    return tuple(found)


def link_bonuses(rules: Rulebook, members: int | None, input: str) -> list[Entry]:
    if members is None:
        return []
    bonuses = rules.all("link_bonus")
    sizes = [bonus.members for bonus in bonuses]
    if not sizes or not min(sizes) <= members <= max(sizes):
        raise InputError(
            f"`{input}`: there is no Linked Team of {members}",
            f"a team has {min(sizes)} to {max(sizes)} members" if sizes else None,
        )
    return [bonus for bonus in bonuses if bonus.members <= members]


def _outranks(entry: Any, other: Any) -> bool:
    family = getattr(entry, "level_of", None)
    if family is None or family != getattr(other, "level_of", None):
        return False
    return None not in (entry.level, other.level) and entry.level > other.level
