"""Joint odds found die by die. This is slower than `by_worth`, and works for any readings.

After each die, every use of the pool keeps only what its reading can still need.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod
from typing import Any, NamedTuple, TypeAlias

from ..dice import Die
from ..work import SUMS_PER_STATE, Work
from .values import Face, Matching, Parts, Ranked, Reading, Step, Unread, measured, ranked

Row: TypeAlias = tuple[int, ...]
"""The face positions of some dice."""
Steps: TypeAlias = tuple[Step, ...]

_SUMS_PER_ROW = 5


class _Use(NamedTuple):
    """One place where a pool appears in a reading."""

    part: Unread
    start: Any
    add: Callable[[Any, Row], Any]
    """Takes what is kept so far, and the dice that one more original die has become."""


def joint_weights(work: Work, readings: Sequence[Reading]) -> dict[tuple[Any, ...], int]:
    uses = [use for reading in readings for use in _uses(reading, reading.parts, None)]
    sources: dict[int, list[int]] = {}
    for index, use in enumerate(uses):
        sources.setdefault(use.part.id, []).append(index)
    outcomes = [_whole_pool(work, [uses[i] for i in indexes]) for indexes in sources.values()]
    work.spend(prod(map(len, outcomes)) * SUMS_PER_STATE)
    order = [index for indexes in sources.values() for index in indexes]
    weights: dict[tuple[Any, ...], int] = {}
    for combination in product(*(each.items() for each in outcomes)):
        kept = dict(zip(order, (each for state, _ in combination for each in state), strict=True))
        in_order = (kept[index] for index in range(len(uses)))
        answers = tuple([_answer(reading, in_order) for reading in readings])
        weights[answers] = weights.get(answers, 0) + prod(weight for _, weight in combination)
    return weights


def one_die(work: Work, die: Die, paths: Sequence[Steps]) -> dict[tuple[Row, ...], int]:
    """What one original die becomes along each path of steps, jointly."""
    chances: dict[tuple[Row, ...], Fraction] = {}
    for position, chance in _faces(die).items():
        for rows, rest in _followed(work, die, (position,), list(enumerate(paths))):
            key = tuple(rows[index] for index in range(len(paths)))
            chances[key] = chances.get(key, 0) + chance * rest
    total = lcm(*(chance.denominator for chance in chances.values()))
    return {rows: int(chance * total) for rows, chance in chances.items()}


def _faces(die: Die) -> dict[int, Fraction]:
    """The chance of each face. The first of several equal faces stands for them all."""
    first: dict[tuple[int, bool], int] = {}
    counts: dict[int, int] = {}
    for position, worth in enumerate(die.faces, 1):
        same = first.setdefault((worth, position in die.effect_on), position)
        counts[same] = counts.get(same, 0) + 1
    return {position: Fraction(count, len(die.faces)) for position, count in counts.items()}


def _followed(
    work: Work, die: Die, row: Row, paths: list[tuple[int, Steps]]
) -> list[tuple[dict[int, Row], Any]]:
    """Paths that start with the same step share its dice."""
    results: list[tuple[dict[int, Row], Any]] = [({i: row for i, steps in paths if not steps}, 1)]
    for step in dict.fromkeys(steps[0] for _, steps in paths if steps):
        rest = [(index, steps[1:]) for index, steps in paths if steps[:1] == (step,)]
        own = [
            (rows, chance * later)
            for after, chance in _stepped(work, die, row, step).items()
            for rows, later in _followed(work, die, after, rest)
        ]
        work.spend(len(results) * len(own) * _SUMS_PER_ROW)
        results = [(a | b, p * q) for a, p in results for b, q in own]
    return results


def _stepped(work: Work, die: Die, row: Row, step: Step) -> dict[Row, Any]:
    rows: dict[Row, Any] = {(): 1}
    for position in row:
        matches = die.faces[position - 1] in step.worths
        if step.action == "keep" or not matches:
            ways: dict[Row, Any] = {(position,) if matches or step.action != "keep" else (): 1}
        elif step.action == "reroll":
            ways = {(new,): chance for new, chance in _faces(die).items()}
        else:
            ways = _chains(work, die, position, step)
        rows = _joined(work, die, rows, ways)
    return rows


def _chains(work: Work, die: Die, position: int, step: Step) -> dict[Row, Any]:
    faces = _faces(die)
    more: dict[Row, Any] = {
        (p,): chance for p, chance in faces.items() if die.faces[p - 1] in step.worths
    }
    last: dict[Row, Any] = {(p,): chance for p, chance in faces.items() if (p,) not in more}
    going: dict[Row, Any] = {(position,): 1}
    ended: dict[Row, Any] = {}
    for _ in range(step.limit):
        ended |= _joined(work, die, going, last)
        going = _joined(work, die, going, more)
    return ended | going


def _joined(work: Work, die: Die, first: dict[Row, Any], second: dict[Row, Any]) -> dict[Row, Any]:
    work.spend(len(first) * len(second) * SUMS_PER_STATE)
    rows: dict[Row, Any] = {}
    for (a, p), (b, q) in product(first.items(), second.items()):
        row = _in_usual_order(die, a + b)
        rows[row] = rows.get(row, 0) + p * q
    return rows


def _in_usual_order(die: Die, row: Row) -> Row:
    """Order settles only ties, and tied dice of one sort differ only if one shows an Effect."""
    return row if die.effect_on else tuple(sorted(row))


def _uses(reading: Reading, parts: Parts, within: Ranked | None) -> Iterator[_Use]:
    for part in parts:
        if isinstance(part, Ranked | Matching):
            yield from _uses(reading, part.parts, part if isinstance(part, Ranked) else None)
        elif isinstance(part, Unread) and within:
            yield _Use(part, (), partial(_add_ranked, part.die, within))
        elif isinstance(part, Unread) and reading.measure == "largest_set":
            yield _Use(part, (), lambda kept, row: tuple(sorted(kept + row)))
        elif isinstance(part, Unread):
            yield _Use(part, 0, partial(_add_number, part.die, reading))


def _add_ranked(die: Die, within: Ranked, kept: Row, row: Row) -> Row:
    best = ranked(kept + row, within.size, within.highest, lambda p: die.faces[p - 1])
    return _in_usual_order(die, best)


def _add_number(die: Die, reading: Reading, kept: Any, row: Row) -> Any:
    return kept + measured(reading.measure, (Face(die, position) for position in row))


def _whole_pool(work: Work, uses: Sequence[_Use]) -> dict[tuple[Any, ...], int]:
    _, die, size, _ = uses[0].part
    each_die = one_die(work, die, [use.part.steps for use in uses])
    states = {tuple(use.start for use in uses): 1}
    for _ in range(size):
        work.spend(len(states) * len(each_die) * len(uses) * _SUMS_PER_ROW)
        later: dict[tuple[Any, ...], int] = {}
        for (state, weight), (rows, ways) in product(states.items(), each_die.items()):
            after = tuple([u.add(*pair) for u, *pair in zip(uses, state, rows, strict=True)])
            later[after] = later.get(after, 0) + weight * ways
        states = later
    return states


def _answer(reading: Reading, kept: Iterator[Any]) -> Any:
    """`kept` has one item for each use, in the order of `_uses`."""
    numbers: list[int] = []

    def faces_of(parts: Parts) -> Iterator[Face]:
        for part in parts:
            if isinstance(part, Face):
                yield part
            elif isinstance(part, Ranked):
                yield from ranked([*faces_of(part.parts)], part.size, part.highest, _worth)
            elif isinstance(part, Matching):
                yield from (face for face in faces_of(part.parts) if face.worth in part.worths)
            elif isinstance(own := next(kept), int):
                numbers.append(own)
            else:
                yield from (Face(part.die, position) for position in own)

    answer = measured(reading.measure, faces_of(reading.parts))
    return answer + sum(numbers) if isinstance(answer, int) else answer


def _worth(face: Face) -> int:
    return face.worth
