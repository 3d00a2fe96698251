"""Throwing and reading rolls.

For odds, each reading goes every way that is still possible after the earlier readings of the same
dice. So odds track what is read, and never the dice themselves.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from .. import limits
from ..dice import Dice, Die, Roll
from ..errors import RuleError, TooLargeError
from ..exact import Explorer, Weighed
from ..recording import plain
from ..table import Table
from ..values import Span
from ..work import RESULTS
from .joint import added, joint_weights
from .selections import worths_of
from .values import (
    SUMS,
    Face,
    Measure,
    Part,
    Parts,
    Reading,
    Step,
    Thrown,
    Unread,
    faces_in,
    known_faces,
    known_size,
    leaves,
    measured,
    unread_in,
)

Answers: TypeAlias = tuple[tuple[Reading, Any], ...]


class Seen(NamedTuple):
    """What has been read of the dice that are still needed."""

    answers: Answers = ()
    last_id: int = 0


NOTHING_SEEN = Seen()


class Tray:
    """The dice of one effect or of one stage of a procedure."""

    def __init__(self, table: Table, purpose: str, seen: Seen = NOTHING_SEEN) -> None:
        self.table = table
        self._purpose = purpose
        self._answers, self._last_id = seen

    def roll(self, dice: Dice | Sequence[Dice]) -> Thrown:
        pools = (dice,) if isinstance(dice, Dice) else dice
        parts = [
            part for pool in pools for part in self._throw(pool.die, pool.count, self._purpose)
        ]
        return Thrown(tuple(parts), sum(pool.flat for pool in pools))

    def reroll(self, roll: Thrown, faces: Sequence[Span]) -> Thrown:
        parts = list(self._single_dice(roll))
        matches = []
        for index, part in enumerate(parts):
            if isinstance(part, Unread):
                parts[index] = self._with_step(part, Step("reroll", worths_of(part, faces)))
            elif any(part.worth in span for span in faces):
                matches.append(index)
        for die, run in groupby(matches, lambda index: parts[index].die):
            indexes = list(run)
            for index, new in zip(indexes, self._each(die, len(indexes), "second"), strict=True):
                parts[index] = new
        return Thrown(tuple(parts), roll.flat)

    def explode(self, roll: Thrown, faces: Sequence[Span], limit: int) -> Thrown:
        """Each new die stands after the die that brought it."""
        if not 0 <= limit <= limits.REPETITIONS:
            raise RuleError(
                f"the limit of `explode` must be from 0 to {limits.REPETITIONS}, not {limit}"
            )
        parts: list[Part] = []
        for part in self._single_dice(roll):
            left = limit
            while left and isinstance(part, Face) and any(part.worth in span for span in faces):
                parts.append(part)
                part, left = self._each(part.die, 1, "extra")[0], left - 1
            if left and isinstance(part, Unread):
                part = self._with_step(part, Step("explode", worths_of(part, faces), limit=left))
            parts.append(part)
            if len(parts) > limits.LIST_ITEMS:
                raise TooLargeError(f"a roll grows past {limits.LIST_ITEMS:,} dice")
        return Thrown(tuple(parts), roll.flat)

    def total(self, roll: Thrown) -> int:
        return roll.flat + int(self._read("total", roll.parts))

    def effects(self, roll: Thrown) -> int:
        has_any = any(leaf.die.effect_on for leaf in leaves(roll.parts))
        return int(self._read("effects", roll.parts)) if has_any else 0

    def count(self, roll: Thrown) -> int:
        size = known_size(roll.parts)
        return int(self._read("count", roll.parts)) if size is None else size

    def largest_set(self, roll: Thrown) -> int:
        return int(self._read("largest_set", roll.parts))

    def summary(self, value: Any) -> Any:
        """The value with each roll in it as its total and Effects."""
        if isinstance(value, Thrown):
            return Roll(self.total(value), self.effects(value))
        return tuple(map(self.summary, value)) if type(value) is tuple else value

    def seen(self, values: Iterable[object], also: Iterable[int] = ()) -> Seen:
        """Only what matters to the rolls among these values, or to the dice with the ids `also`."""
        if not self._last_id:
            return NOTHING_SEEN
        unread = list(dice_in(values))
        answers = self._about({*also, *(each.id for each in unread)})
        unread += (each for reading, _ in answers for each in unread_in(reading.parts))
        ids = (id for each in unread for id in (each.id, *(step.id for step in each.steps)))
        return Seen(answers, max(ids, default=0))

    def _about(self, ids: set[int]) -> Answers:
        """The answers about these dice, and about others that were read together with them."""
        if self._answers:
            self.table.count_steps(len(self._answers))
        waiting = {pair: {each.id for each in unread_in(pair[0].parts)} for pair in self._answers}
        while linked := [pair for pair, own in waiting.items() if not own.isdisjoint(ids)]:
            ids = ids.union(*map(waiting.pop, linked))
        return tuple(pair for pair in self._answers if pair not in waiting)

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _throw(self, die: Die, count: int, purpose: str) -> list[Face | Unread]:
        pool = self.table.throw(die, count, purpose)
        if pool.size and not pool.shown:
            return [Unread(self._new_id(), die, pool.size)]
        return [Face(die, position) for position in pool.shown]

    def _each(self, die: Die, count: int, purpose: str) -> list[Face | Unread]:
        """One part for each die."""
        thrown: list[Face | Unread] = []
        while len(thrown) < count:
            parts = self._throw(die, min(count - len(thrown), limits.POOL_DICE), purpose)
            if isinstance(first := parts[0], Unread):
                parts = [Unread(self._new_id(), die, 1) for _ in range(first.size)]
            thrown += parts
        return thrown

    def _with_step(self, part: Unread, step: Step) -> Unread:
        if not step.worths:
            return part
        return part._replace(steps=(*part.steps, step._replace(id=self._new_id())))

    def _single_dice(self, roll: Thrown) -> Iterator[Face | Unread]:
        """Which dice are highest or lowest depends on all the others, so those are read here."""
        for part in roll.parts:
            if isinstance(part, Face | Unread):
                yield part
                continue
            die, *others = {leaf.die for leaf in leaves(part.parts)}
            if others or die.effect_on or not self.table.optimising:
                yield from self._read("faces", (part,))
            else:
                # Order settles only ties, and among these dice ties do not matter.
                yield from faces_in(die, self._read("tally", (part,)))

    def _read(self, measure: Measure, parts: tuple[Part, ...]) -> Any:
        if (faces := known_faces(parts)) is not None:
            return measured(measure, faces)
        reading = Reading(measure, parts)
        earlier = self._about({each.id for each in unread_in(parts)}) if self._answers else ()
        for asked, answer in earlier:
            if asked == reading:
                return answer
        answer = plain(self.table).run(_every_answer, (earlier, reading))
        self._answers += ((reading, answer),)
        return answer


def dice_in(values: Iterable[object]) -> Iterator[Unread]:
    for value in values:
        if isinstance(value, Thrown):
            yield from unread_in(value.parts)
        elif type(value) is tuple:
            yield from dice_in(value)


def _every_answer(table: Table, earlier: Answers, reading: Reading) -> Any:
    assert isinstance(table, Explorer), "only odds have unread dice"
    measure, parts = reading
    linked, fresh = _split(earlier, parts) if measure in SUMS and table.optimising else (parts, ())
    if linked and fresh:
        # The joint odds of the linked dice then serve again, whatever is added to them.
        weights = added(
            table.work,
            _weights(table, earlier, Reading(measure, linked)),
            _weights(table, (), Reading(measure, fresh)),
        )
    else:
        weights = _weights(table, earlier, reading)
    return table.all_of(Weighed(weights, {}, sum(weights.values())))


def _split(earlier: Answers, parts: Parts) -> tuple[Parts, Parts]:
    """The parts that may depend on the earlier answers, and those that do not."""
    selected = tuple(part for part in parts if not isinstance(part, Face | Unread))
    read = (*selected, *(part for reading, _ in earlier for part in reading.parts))
    ids = {each.id for each in unread_in(read)}
    linked: list[Part] = []
    fresh: list[Part] = []
    for part in parts:
        is_linked = any(each.id in ids for each in unread_in((part,)))
        (linked if is_linked else fresh).append(part)
    return tuple(linked), tuple(fresh)


def _weights(table: Explorer, earlier: Answers, reading: Reading) -> dict[Any, int]:
    """The weight of each answer that the earlier ones allow."""
    readings = (*(asked for asked, _ in earlier), reading)
    by_earlier: dict[Any, dict[Any, int]] | None = RESULTS.get((_weights, readings))
    if by_earlier is None:
        by_earlier = {}
        for answers, weight in joint_weights(table.work, readings, table.optimising).items():
            by_earlier.setdefault(answers[:-1], {})[answers[-1]] = weight
        RESULTS[_weights, readings] = by_earlier
    return by_earlier[tuple(answer for _, answer in earlier)]
