"""What the engine reads from a pack's entries. schemas/n2 describes each field."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Protocol, TypeAlias

from rulewright.runtime import Bands, Entry, Rulebook

Action: TypeAlias = Literal[
    "shoot", "cc", "dodge", "template", "none", "discover", "guts", "hack", "treat", "resist"
]


class Mode(Protocol):
    """One way to fire a weapon."""

    @property
    def name(self) -> str: ...
    @property
    def ammunition(self) -> tuple[Entry, ...]: ...
    @property
    def burst(self) -> int: ...


class OtherMode(Mode, Protocol):
    @property
    def in_reaction(self) -> bool: ...


class Weapon(Mode, Protocol):
    """A weapon is itself its usual mode."""

    attack: Action
    attribute: str
    ranges: Bands[int]
    damage: int | None
    ph_damage: int | None
    modes: Sequence[OtherMode]
    close_combat: bool


class AttackSkill(Protocol):
    """A special skill that is an attack of its own."""

    name: str
    attack: Action | None
    rolls_against: str | None
    ranges: Bands[int]
    damage: int | None
    fires: tuple[Entry, ...]


class Ranged(Protocol):
    name: str
    ranges: Bands[int]


class HackingAction(Protocol):
    name: str
    successes: int | None
    targets: Sequence[Entry]
    target_bts: int | None
    inflicts: Entry | None
    on_critical: Entry | None
    duel: bool


class Core(Protocol):
    ties: Literal["higher_attribute", "cancel"]
    wounds_to_die: int
    falling_damage: Decimal
    discover: Ranged
    doctor: Entry
    engineer: Entry
    hacking_defence: HackingAction


def core_of(rules: Rulebook) -> Core:
    core: Core = rules.only("core")
    return core
