"""A character that is being created, and what one result of a skill table does to them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from rulewright.runtime import Entry, InputError, Rulebook, Span

from .entries import Characteristic, Increase, Skill, Specialty, core_numbers, skill_of
from .starting_scores import Scores


class Subject(NamedTuple):
    """What a rank is held in: a skill, or one specialty of it."""

    skill: Skill
    name: str


class Offer(NamedTuple):
    """What would happen if the character took a result."""

    result: Entry
    subject: Subject | None = None
    unmet: str = ""
    """The prerequisites that the character lacks."""
    full: str = ""
    """Why it can rise no further."""

    @property
    def useful(self) -> bool:
        return not (self.unmet or self.full)


@dataclass
class Sheet:
    rules: Rulebook
    scores: Scores
    wanted_specialties: list[Subject]
    """The player's choices that have not been used yet."""
    ranks: dict[Subject, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        free = (skill for skill in self.rules.all("skill") if skill.free)
        self.ranks.update((Subject(skill, skill.name), 0) for skill in free)

    def offer(self, result: Entry) -> Offer:
        if result.kind == "increase":
            raised = cast(Increase, result).characteristic
            most = self.scores.maximums.get(raised)
            at_most = most is not None and self.scores.values[raised] >= most
            return Offer(result, full=f"{raised} is at its maximum" if at_most else "")
        subject = self._subject(result)
        full = f"{subject.name} is at the highest rank" if self._at_highest_rank(subject) else ""
        return Offer(result, subject, self._unmet(subject.skill), full)

    def take(self, offer: Offer) -> str:
        """Apply a useful offer, and say what it did."""
        subject = offer.subject
        if subject is None:
            increase = cast(Increase, offer.result)
            raised = increase.characteristic
            value = self.scores.values[raised] + increase.points
            self.scores.values[raised] = min(value, self.scores.maximums.get(raised, value))
            return f"{raised} rises to {self.scores.values[raised]}"
        if offer.result == subject.skill and subject in self.wanted_specialties:
            self.wanted_specialties.remove(subject)
        if subject in self.ranks:
            self.ranks[subject] += 1
            return f"{subject.name} rises to rank {self.ranks[subject]}"
        self.ranks[subject] = 0
        return f"learns {subject.name} at rank 0"

    def lower(self, characteristic: Characteristic, points: int) -> int:
        value = self.scores.values[characteristic]
        least = min(value, core_numbers(self.rules).lowest_characteristic)
        self.scores.values[characteristic] = max(value - points, least)
        return self.scores.values[characteristic]

    def skill_list(self) -> tuple[str, ...]:
        """In alphabetical order, with no number for rank 0."""
        held = sorted(self.ranks.items(), key=lambda item: item[0].name.casefold())
        return tuple(f"{subject.name} {rank}" if rank else subject.name for subject, rank in held)

    def _subject(self, result: Entry) -> Subject:
        """For a bare skill with specialties: the player's next choice, else one already held."""
        skill = skill_of(result)
        if result != skill or skill.specialties is None:
            return Subject(skill, result.name)
        for subject in self.wanted_specialties:
            if subject.skill == skill:
                return subject
        for subject in self.ranks:
            if subject.skill == skill and not self._at_highest_rank(subject):
                return subject
        return Subject(skill, f"{skill.name} (to be chosen)")

    def _at_highest_rank(self, subject: Subject) -> bool:
        return (
            subject in self.ranks and self.ranks[subject] >= core_numbers(self.rules).highest_rank
        )

    def _unmet(self, skill: Skill) -> str:
        values = self.scores.values
        lacking = [
            _spell_need(each, span)
            for each, span in skill.requires.items()
            if values[each] not in span
        ]
        options = skill.requires_one_of.items()
        if options and not any(values[each] in span for each, span in options):
            lacking.append(" or ".join(_spell_need(each, span) for each, span in options))
        return " and ".join(lacking)


def read_specialties(names: Iterable[str], rules: Rulebook) -> list[Subject]:
    """Specialties as a player writes them: `Telepathy`, `Knowledge (Black Market)`."""
    spelt: dict[str, Subject] = {}
    subjects = (_read_specialty(" ".join(name.strip('"').split()), rules) for name in names)
    return [spelt.setdefault(subject.name.casefold(), subject) for subject in subjects]


def _read_specialty(name: str, rules: Rulebook) -> Subject:
    match = re.fullmatch(r"([^()]+?) ?\( ?([^()]*[^() ]) ?\)", name)
    skill: Skill | None = rules.get("skill", match[1]) if match else None
    spellings = (name, f"{skill} ({match[2]})", match[2]) if match else (name,)
    for spelling in spellings:
        listed: Specialty | None = rules.index("specialty").find(spelling)
        if listed and skill in (None, listed.skill):
            return Subject(listed.skill, listed.name)
    if match is None or skill is None:
        raise InputError(f"`{name}` does not name a specialty", "write it as `Skill (Specialty)`")
    if skill.specialties == "open":
        return Subject(skill, f"{skill} ({match[2]})")
    known = [each.name for each in rules.all("specialty") if each.skill == skill]
    raise InputError(
        f"{skill} has no specialty called `{match[2]}`",
        f"it has {', '.join(known)}" if known else None,
    )


def _spell_need(characteristic: Characteristic, span: Span) -> str:
    if span.max is None:
        return f"{characteristic} {span.min}"
    if span.min is None:
        return f"{characteristic} {span.max} or less"
    return f"{characteristic} {span}"
