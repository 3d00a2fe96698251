"""Playing a career: terms of skill rolls, each followed by a survival roll."""

from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulewright.runtime import Entry, InputError, RuleError, Table

from .entries import Career, CareerPath, Characteristic, SkillTable, core_numbers
from .learners import Learner
from .rollers import roll_total
from .sheet import Offer, Sheet


class Choices(NamedTuple):
    """What the player decides along the way."""

    tables: Sequence[SkillTable]
    preferred: Sequence[Entry]
    survival: Literal["off", "deadly", "setback"]
    setback: Characteristic | None


class CareerRolls:
    """Makes one career's rolls, changes the sheet, and keeps a line of history for each roll."""

    def __init__(
        self,
        table: Table,
        sheet: Sheet,
        path: CareerPath,
        career: Career,
        learner: Learner,
        choices: Choices,
    ) -> None:
        self.history: list[str] = []
        self._table = table
        self._sheet = sheet
        self._core = core_numbers(sheet.rules)
        self._path = path
        self._career = career
        self._learner = learner
        self._choices = choices
        self._picked = deque(choices.tables)
        self._made = 0
        self._left = learner.rolls
        self._quota_left = learner.quota

    def play(self) -> bool:
        """Returns whether the character survives."""
        if len(self._picked) > self._left:
            raise InputError(f"`tables` names {len(self._picked)} tables for {self._left} rolls")
        term = 0
        while self._left > 0:
            term += 1
            self._table.section(f"Term {term}")
            for _ in range(min(self._core.rolls_per_term, self._left)):
                self._roll_skill(self._tables_to_read(term))
            if self._choices.survival != "off" and not self._survive():
                return False
        return True

    def _tables_to_read(self, term: int) -> list[SkillTable]:
        """The table that the player picked for this roll, or else all that are allowed."""
        own = self._learner.type
        open_tables = [*self._career.tables, *(self._path.later_tables if term > 1 else ())]
        allowed = [
            each for each in open_tables if each.learning == own or self._quota_left < self._left
        ]
        if not allowed:
            raise RuleError(f"{self._career} has no {own} table on which to meet the quota")
        if not self._picked:
            # The quota is met first, which keeps the most choice for later.
            return sorted(allowed, key=lambda each: self._quota_left > 0 and each.learning != own)
        picked = self._picked.popleft()
        if picked in allowed:
            return [picked]
        if picked in open_tables:
            reason = f"the quota needs every roll that is left to be {own}"
        elif picked in self._path.later_tables:
            reason = "it opens only after the first term"
        else:
            reason = f"it is not a table of the {self._career} career"
        raise InputError(
            f"roll {self._made + 1} cannot be made on {picked}: {reason}",
            f"choose from {', '.join(map(str, allowed))}",
        )

    def _roll_skill(self, tables: Sequence[SkillTable]) -> None:
        total = roll_total(self._table, self._core.skill_dice, "skill")
        offers = {each: self._sheet.offer(each.results.at(total)) for each in tables}
        chosen = min(offers, key=lambda each: self._preference(offers[each]))
        offer, line = offers[chosen], f"{total} on {chosen}"
        for _ in range(self._core.skill_rerolls):
            if not offer.unmet:
                break
            total = roll_total(self._table, self._core.skill_dice, "repeated skill")
            line += f": {offer.result} needs {offer.unmet}; rolled again, {total}"
            offer = self._sheet.offer(chosen.results.at(total))
        if offer.useful:
            outcome = self._sheet.take(offer)
        else:
            why = f"{offer.result} needs {offer.unmet}" if offer.unmet else offer.full
            outcome = f"{why}, so the roll is lost"
        self._made += 1
        self._left -= 1
        self._quota_left -= chosen.learning == self._learner.type
        self._record(f"Roll {self._made}, {line}: {outcome}")

    def _preference(self, offer: Offer) -> tuple[bool, bool, int]:
        """A sort key: useful results, then those that allow a reroll, then the preferred."""
        preferred = self._choices.preferred
        names = (offer.result, offer.subject and offer.subject.skill)
        place = next((n for n, each in enumerate(preferred) if each in names), len(preferred))
        return not offer.useful, not offer.unmet, place

    def _survive(self) -> bool:
        number = self._path.survival.get(self._learner.type)
        if number is None:
            raise RuleError(f"{self._path} has no survival number for {self._learner.type}")
        total = roll_total(self._table, self._core.survival_dice, "survival")
        deadly = self._choices.survival == "deadly"
        outcome = "comes through" if total > number else "dies" if deadly else self._set_back()
        self._record(f"Survival, {total} to beat {number}: {outcome}")
        return total > number or not deadly

    def _set_back(self) -> str:
        cost, scores = self._core.setback, self._sheet.scores.values
        lowered = self._choices.setback or max(scores, key=scores.__getitem__)
        value = self._sheet.lower(lowered, cost.points if self._left else cost.points_at_end)
        lost = min(cost.rolls, self._left)
        self._left -= lost
        rolls = f" and the rolls left to {self._left}" if lost else ""
        return f"a setback takes {lowered} to {value}{rolls}"

    def _record(self, line: str) -> None:
        self.history.append(line)
        self._table.note(line)
