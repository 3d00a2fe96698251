"""Joint odds found worth by worth: how many dice are worth 6, then how many 5, and so on.

The state is only how many dice are left and a few counters, so large pools stay cheap. It cannot
tell equal dice apart, and so leaves Effects, and some mixtures of steps, to `by_die`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from itertools import combinations
from math import comb, prod
from typing import Any, NamedTuple, TypeAlias

from ..work import Work
from .values import (
    Face,
    Matching,
    Parts,
    Ranked,
    Reading,
    Step,
    Unread,
    known_size,
    leaves,
    tally_of,
)

_Counters: TypeAlias = tuple[int, ...]
_States: TypeAlias = dict[tuple[int, ...], dict[_Counters, int]]
"""By the number of dice left in each group, then by the counters."""

# If a pool is read both before and after a step, its dice are seen by one reading or by both.
_OLD, _BOTH, _NEW = "old", "both", "new"
_SUMS_PER_COUNTER = 3


class _Group(NamedTuple):
    """Dice that are alike and independent."""

    source: Hashable
    weights: dict[int, int]
    """The weight of each worth."""


class _Unsuited(Exception):
    """These readings need the general method."""


def joint_weights(work: Work, readings: Sequence[Reading]) -> dict[tuple[Any, ...], int] | None:
    if any(reading.measure in ("effects", "faces") for reading in readings):
        return None
    tops = [part for reading in readings for part in reading.parts if isinstance(part, Ranked)]
    downwards = not tops or any(part.highest for part in tops)
    for direction in (downwards, not downwards):
        try:
            counting = _Counting(work, readings, direction)
            return _sweep(work, counting, *_groups(work, readings))
        except _Unsuited:
            continue
    return None


class _Counting:
    """Passes the dice of one worth through all selections.

    Each reading has two counters: its answer so far, and its dice of the present worth. Each
    `Ranked` has one: how many more dice it takes, or how many it must first let pass.
    """

    def __init__(self, work: Work, readings: Sequence[Reading], downwards: bool) -> None:
        self._work = work
        self.downwards = downwards
        self.readings = readings
        self.places: dict[Hashable, list[object]] = {}
        """Where each source of dice appears. Sources in the same places are interchangeable."""
        self._start = [0] * (2 * len(readings))
        self._plans = [self._plan(reading.parts) for reading in readings]
        self.start = tuple(self._start)
        tops = [node for plan in self._plans for node in plan]
        self._ends = [node[1] for node in tops] if all(n[0] == "take" for n in tops) else None

    def _plan(self, parts: Parts) -> list[tuple[str, Any, Any]]:
        plan: list[tuple[str, Any, Any]] = []
        for part in parts:
            if isinstance(part, Face):
                plan.append(("dice", part, []))
            elif isinstance(part, Unread):
                throws, filters = _split(part)
                worths = [step.worths for step in filters]
                plan += [
                    ("dice", (part.id, side), worths) for side in (_BOTH, _NEW if throws else _OLD)
                ]
            elif isinstance(part, Matching):
                plan.append(("match", part.worths, self._plan(part.parts)))
            else:
                takes, size = part.highest == self.downwards, known_size(part.parts)
                if not takes and size is None:
                    raise _Unsuited
                self._start.append(part.size if takes else max((size or 0) - part.size, 0))
                plan.append(
                    ("take" if takes else "pass", len(self._start) - 1, self._plan(part.parts))
                )
        for action, source, filters in plan:
            if action == "dice":
                self.places.setdefault(source, []).append((id(plan), filters))
        return plan

    def after(
        self, source: Hashable, worth: int, is_last: bool, before: _Counters, dice: int
    ) -> tuple[_Counters, bool]:
        """The counters after these dice, and whether no more dice can change an answer."""
        self._work.spend(_SUMS_PER_COUNTER * len(before))
        counters = list(before)

        def through(plan: list[tuple[str, Any, Any]]) -> int:
            count = 0
            for action, detail, inner in plan:
                if action == "dice":
                    count += dice if detail == source and all(worth in w for w in inner) else 0
                elif action == "match":
                    count += through(inner) * (worth in detail)
                else:
                    offered = through(inner)
                    used = min(offered, counters[detail])
                    counters[detail] -= used
                    count += used if action == "take" else offered - used
            return count

        for index, (reading, plan) in enumerate(zip(self.readings, self._plans, strict=True)):
            count = through(plan)
            if reading.measure == "largest_set":
                count += counters[2 * index + 1]
                counters[2 * index] = max(counters[2 * index], count)
                counters[2 * index + 1] = 0 if is_last else count
            elif reading.measure == "tally" and count:
                counters[2 * index] += count * tally_of(next(leaves(reading.parts)).die, worth)
            else:
                counters[2 * index] += count * worth if reading.measure == "total" else count
        return tuple(counters), self._ends is not None and not any(counters[i] for i in self._ends)

    def answers(self, counters: _Counters) -> tuple[int, ...]:
        return counters[: 2 * len(self.readings) : 2]


def _split(part: Unread) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Its steps up to the last that throws dice, and those after it."""
    cut = max((index + 1 for index, step in enumerate(part.steps) if step.id), default=0)
    return part.steps[:cut], part.steps[cut:]


def _groups(
    work: Work, readings: Sequence[Reading]
) -> tuple[list[_Group], dict[tuple[int, ...], int]]:
    """The groups, and a weight for each row of their sizes."""
    sources: dict[Hashable, dict[Face | Unread, None]] = {}
    for leaf in (leaf for reading in readings for leaf in leaves(reading.parts)):
        own = leaf if isinstance(leaf, Face) else leaf._replace(steps=_split(leaf)[0])
        sources.setdefault(leaf if isinstance(leaf, Face) else leaf.id, {})[own] = None
    groups: list[_Group] = []
    sizes: dict[tuple[int, ...], int] = {(): 1}
    for first, *others in sources.values():
        own_sizes: dict[Any, int] = {(1,): 1}
        if isinstance(first, Face):
            groups.append(_Group(first, {first.worth: 1}))
        elif others:
            sides, own_sizes = _before_and_after(work, [first, *others])
            groups += [_Group((first.id, side), dict(weights)) for side, weights in sides]
        else:
            pools, own_sizes = _pool(work, first)
            groups += [_Group((first.id, _BOTH), dict(weights)) for weights in pools]
        work.spend(len(sizes) * len(own_sizes))
        sizes = {(*a, *b): p * q for a, p in sizes.items() for b, q in own_sizes.items()}
    return groups, sizes


def _before_and_after(
    work: Work, forms: Sequence[Face | Unread]
) -> tuple[list[tuple[str, dict[int, int]]], dict[Any, int]]:
    """The groups of a pool that is read as it was thrown, and also after one step."""
    pools = sorted((each for each in forms if isinstance(each, Unread)), key=lambda p: len(p.steps))
    if [len(pool.steps) for pool in pools] != [0, 1]:
        raise _Unsuited
    id, die, size, (step,) = pools[1]
    faces, sides = Counter(die.faces), len(die.faces)
    matching = {worth: n for worth, n in faces.items() if worth in step.worths}
    others = {worth: n for worth, n in faces.items() if worth not in step.worths}
    is_reroll = step.action == "reroll"
    later = () if is_reroll else (step._replace(limit=step.limit - 1),)
    sizes: dict[Any, int] = {}
    for matches in range(0 if others else size, size + 1):
        new, new_sizes = _pool(work, Unread(id, die, matches, later))
        ways = comb(size, matches) * sides ** ((size - matches) * (step.limit or 1))
        sizes |= {(matches, size - matches, *row): ways * n for row, n in new_sizes.items()}
    groups = [(_OLD if is_reroll else _BOTH, matching), (_BOTH, others)]
    return [*groups, *((_NEW, each) for each in new)], sizes


def _pool(work: Work, pool: Unread) -> tuple[list[dict[int, int]], dict[Any, int]]:
    faces, sides = Counter(pool.die.faces), len(pool.die.faces)
    if [step.action for step in pool.steps] == ["explode"]:
        return _exploded(work, pool, faces)
    weights = dict(faces)
    for action, worths, _, _ in pool.steps:
        if action != "reroll":
            raise _Unsuited
        again = sum(weights[worth] for worth in worths)
        weights = {w: n * sides * (w not in worths) + again * faces[w] for w, n in weights.items()}
    return [weights], {(pool.size,): 1}


def _exploded(
    work: Work, pool: Unread, faces: Counter[int]
) -> tuple[list[dict[int, int]], dict[Any, int]]:
    """Two groups: the dice that matched, and those that did not."""
    _, worths, _, limit = pool.steps[0]
    matching = {worth: n for worth, n in faces.items() if worth in worths}
    others = {worth: n for worth, n in faces.items() if worth not in worths}
    ways = {(0, pool.size): 1}  # By the matches so far, and the chains that go on.
    for _ in range(limit + 1):
        work.spend(len(ways) * pool.size)
        later: dict[tuple[int, int], int] = {}
        for (matches, going), weight in ways.items():
            for new in range(0 if others else going, going + 1):
                key = (matches + new, new)
                later[key] = later.get(key, 0) + weight * comb(going, new)
        ways = later
    # Dice that are never thrown count too, so that every way is out of the same total.
    most, sides = pool.size * (limit + 1), len(pool.die.faces)
    sizes = {(matches, pool.size - going): weight for (matches, going), weight in ways.items()}
    return [matching, others], {row: n * sides ** (most - sum(row)) for row, n in sizes.items()}


def _sweep(
    work: Work, counting: _Counting, groups: list[_Group], sizes: dict[tuple[int, ...], int]
) -> dict[tuple[Any, ...], int]:
    """Each worth is taken out of the groups' weights as it is passed."""
    states: _States = {row: {counting.start: weight} for row, weight in sizes.items()}
    finished: dict[_Counters, int] = {}
    for worth in sorted({w for g in groups for w in g.weights}, reverse=counting.downwards):
        present = [index for index, group in enumerate(groups) if worth in group.weights]
        for first, second in combinations(present, 2):
            one, other = groups[first], groups[second]
            is_alike = counting.places[one.source] == counting.places[other.source]
            if is_alike and one.weights and one.weights == other.weights:
                other.weights.clear()
                states = _merged(states, first, second)
        present = [index for index in present if groups[index].weights]
        for index in present:
            move = cache(partial(counting.after, groups[index].source, worth, index == present[-1]))
            ways = groups[index].weights.pop(worth)
            rest = [sum(group.weights.values()) for group in groups]
            states = _stepped(work, states, index, ways, rest, move, finished)
    results: dict[tuple[Any, ...], int] = {}
    for weights in (finished, *states.values()):
        for counters, weight in weights.items():
            answers = counting.answers(counters)
            results[answers] = results.get(answers, 0) + weight
    return results


def _merged(states: _States, first: int, second: int) -> _States:
    """Two groups become one, as a d8 that is known to be below 7 is a d6."""
    merged: _States = {}
    for left, weights in states.items():
        sizes = list(left)
        sizes[first], sizes[second] = left[first] + left[second], 0
        into = merged.setdefault(tuple(sizes), {})
        for counters, weight in weights.items():
            into[counters] = into.get(counters, 0) + weight
    return merged


def _stepped(
    work: Work,
    states: _States,
    index: int,
    ways: int,
    rest: list[int],
    move: Callable[[_Counters, int], tuple[_Counters, bool]],
    finished: dict[_Counters, int],
) -> _States:
    """The states after one group has shown all its dice of one worth, which has `ways` faces.

    `rest` is each group's weight of the worths still to come. States whose answers are settled go
    to `finished`.
    """
    later: _States = {}
    for left, weights in states.items():
        size, steps = left[index], 0
        going = list(weights.items())
        others = prod(rest[i] ** n for i, n in enumerate(left) if i != index)
        undecided = (ways + rest[index]) ** size  # The weight of this many dice or more.
        for dice in range(size + 1):
            factor = comb(size, dice) * ways**dice
            is_possible = rest[index] or dice == size
            after = (*left[:index], size - dice, *left[index + 1 :])
            into, still = later.setdefault(after, {}), []
            steps += len(going) + 1
            for pair in going:
                counters, is_settled = move(pair[0], dice)
                if is_settled:
                    finished[counters] = finished.get(counters, 0) + pair[1] * undecided * others
                    continue
                still.append(pair)
                if is_possible:
                    into[counters] = into.get(counters, 0) + pair[1] * factor
            going, undecided = still, undecided - factor * rest[index] ** (size - dice)
            if not going:
                break
        # Weights of many digits take longer to multiply.
        work.spend(steps * (4 + max(weights.values()).bit_length() // 100))
    return {left: weights for left, weights in later.items() if weights}
