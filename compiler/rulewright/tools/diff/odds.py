"""The odds of two rulesets in the same rankings, and how they differ."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ...runtime.errors import InputError
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import alphabetical
from ..balance.axes import shown
from ..balance.rankings import RankedCandidate, key_of, rank, size_of
from ..balance.standards import Standard, rankings_in, read_standard
from .changes import Difference


class Shift(NamedTuple):
    """One entry's results. A side is absent if it lacks the entry, or cannot rank it."""

    candidate: Any
    before: RankedCandidate | None
    after: RankedCandidate | None

    @property
    def change(self) -> Fraction | None:
        return self.after.mean - self.before.mean if self.before and self.after else None


class Shifts(NamedTuple):
    standard: Standard
    shifts: tuple[Shift, ...]
    """The greatest gain first."""
    unchanged: int


class CommonQuestion(NamedTuple):
    """One ranking, as each side reads it."""

    old: Standard
    new: Standard

    @property
    def size(self) -> int:
        return size_of(self.old) + size_of(self.new)


def common_questions(
    difference: Difference, old_rules: Rulebook, new_rules: Rulebook, warn: Callable[[str], None]
) -> list[CommonQuestion]:
    """The rankings that both sides can answer. For each id, the new side's is tried first."""
    questions: dict[str, CommonQuestion] = {}
    faults: dict[str, InputError] = {}
    for entry in (*rankings_in(difference.new), *rankings_in(difference.old)):
        if entry.id not in questions:
            try:
                old = read_standard(entry, difference.old, old_rules)
                questions[entry.id] = CommonQuestion(
                    old, read_standard(entry, difference.new, new_rules)
                )
            except InputError as fault:
                faults.setdefault(entry.id, fault)
    for id in sorted(faults.keys() - questions.keys()):
        warn(f"The two packs cannot both answer `{id}`: {faults[id].message}")
    return list(questions.values())


def shifts_in(
    question: CommonQuestion,
    difference: Difference,
    rules: tuple[Rulebook, Rulebook],
    step: Callable[[], None],
) -> Shifts:
    before = rank(question.old, difference.old, rules[0], step).ranked
    after = rank(question.new, difference.new, rules[1], step).ranked
    every = list(_paired(before, after, difference))
    moved = [s for s in every if not (s.before and s.after and s.before.values == s.after.values)]
    moved.sort(
        key=lambda s: (
            s.change is None,
            -(s.change or 0),
            s.after is None,
            alphabetical(shown(s.candidate)),
        )
    )
    return Shifts(question.new, tuple(moved), len(every) - len(moved))


def _paired(
    before: tuple[RankedCandidate, ...], after: tuple[RankedCandidate, ...], difference: Difference
) -> Iterator[Shift]:
    olds: dict[object, RankedCandidate] = {}
    for row in before:
        key = key_of(row.candidate)
        olds[row.candidate if key is None else difference.pairs.get(key, key)] = row
    for row in after:
        yield Shift(row.candidate, olds.pop(key_of(row.candidate) or row.candidate, None), row)
    yield from (Shift(row.candidate, row, None) for row in olds.values())
