"""What a character, adversary, vehicle or network brings to a procedure, whatever its state."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from rulewright.runtime import Entry, FrozenMap, remembered

from ..vocabulary.entries import Armour, Arms, Category, DamageType, Person, Ranks, Skill, Track
from .counts import Counts
from .game import Game


@dataclass(frozen=True, eq=False)
class Profile:
    """A sheet of any of the four kinds, or none. `field` reads what only some kinds have."""

    game: Game
    sheet: Entry | None

    def field(self, name: str, otherwise: Any = None) -> Any:
        value = getattr(self.sheet, name, None)
        return otherwise if value is None else value

    @cached_property
    def nature(self) -> str:
        kind = self.sheet.kind if self.sheet else ""
        return kind if kind in ("vehicle", "network") else "creature"

    @cached_property
    def person(self) -> Person | None:
        return cast(Person, self.sheet) if self.sheet and self.nature == "creature" else None

    @cached_property
    def category(self) -> Category | None:
        return cast("Category | None", self.field("category"))

    @cached_property
    def tracks(self) -> dict[DamageType, Track]:
        return self.game.tracks(self.nature)

    @cached_property
    def full_stress(self) -> Counts[DamageType]:
        sizes = ((type, self.field(track.stress)) for type, track in self.tracks.items())
        return Counts((type, size) for type, size in sizes if size is not None)

    @cached_property
    def worn(self) -> tuple[Armour, ...]:
        return tuple(self.field("armour", ()))

    @cached_property
    def arms(self) -> tuple[Arms, ...]:
        return tuple(self.field("weapons", ()))

    @cached_property
    def d20s(self) -> int:
        return self.category.d20s if self.category else self.game.numbers.test_dice.count

    @cached_property
    def guards(self) -> tuple[Entry, ...]:
        """The programs that run at all times."""
        return tuple(each for each in self.field("programs", ()) if each.security is not None)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Everything whose effects are in play because of the sheet."""
        lists = (self.field(name, ()) for name in ("equipment", "talents", "qualities"))
        own = [entry for entry in (self.sheet, self.category) if entry]
        return (
            *own,
            *self.tracks.values(),
            *self.guards,
            *(each for found in lists for each in found),
        )

    def ranks(self, skill: Skill) -> tuple[int, int]:
        """Expertise and Focus."""
        ranks: Ranks | None = self.field("skills", {}).get(skill)
        if ranks is None:
            ranks = self.field("skill_groups", {}).get(skill.group)
        return (ranks.expertise, ranks.focus) if ranks else (0, 0)

    def target_number(self, skill: Skill | None, attribute: Entry | None = None) -> int | None:
        """With the skill's own attribute, unless another is named."""
        attribute = attribute or (skill.attribute if skill else None)
        score = self.person.attributes.get(attribute) if self.person and attribute else None
        return None if score is None else score + (self.ranks(skill)[0] if skill else 0)

    def every_rank(self, which: int) -> FrozenMap[Skill, int]:
        ranks = ((skill, self.ranks(skill)[which]) for skill in self.game.rulebook.all("skill"))
        return FrozenMap((skill, rank) for skill, rank in ranks if rank)


@remembered
def profile_of(game: Game, sheet: Entry | None) -> Profile:
    return Profile(game, sheet)
