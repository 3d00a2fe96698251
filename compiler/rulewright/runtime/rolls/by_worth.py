"""Joint odds found worth by worth: how many dice are worth 6, then how many 5, and so on.

The state is only how many dice are left and a few counters, so large pools stay cheap. It cannot
tell equal dice apart, and so leaves Effects, and some mixtures of steps, to `by_die`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb, prod
from typing import Any, NamedTuple, TypeAlias

from ..work import Work
from .values import Face, Matching, Parts, Ranked, Reading, Step, Unread, known_size, leaves

_Counters: TypeAlias = tuple[int, ...]
_States: TypeAlias = dict[tuple[int, ...], dict[_Counters, int]]
"""By the number of dice left in each group, then by the counters."""


class _Group(NamedTuple):
    """Dice that are alike and independent."""

    source: Hashable
    weights: dict[int, int]
    """Of each worth."""


class _Unsuited(Exception):
    """These readings need the general method."""


def joint_weights(work: Work, readings: Sequence[Reading]) -> dict[tuple[Any, ...], int] | None:
    if any(reading.measure in ("effects", "faces") for reading in readings):
        return None
    tops = [part for reading in readings for part in reading.parts if isinstance(part, Ranked)]
    downwards = not tops or any(part.highest for part in tops)
    for direction in (downwards, not downwards):
        try:
            counting = _Counting(readings, direction)
            return _sweep(work, counting, *_groups(work, readings))
        except _Unsuited:
            continue
    return None


class _Counting:
    """Passes the dice of one worth through all selections.

    Each reading has two counters: its answer so far, and its dice of the present worth. Each
    `Ranked` has one: how many more dice it takes, or how many it must first let pass.
    """

    def __init__(self, readings: Sequence[Reading], downwards: bool) -> None:
        self.downwards = downwards
        self.readings = readings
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
                plan.append(("dice", part.id, [step.worths for step in _split(part)[1]]))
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
        return plan

    def after(
        self, before: _Counters, source: Hashable, worth: int, dice: int, is_last: bool
    ) -> tuple[_Counters, bool]:
        """The counters after these dice, and whether no more dice can change an answer."""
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
    sources: dict[Hashable, Face | Unread] = {}
    for leaf in (leaf for reading in readings for leaf in leaves(reading.parts)):
        own = leaf if isinstance(leaf, Face) else leaf._replace(steps=_split(leaf)[0])
        if sources.setdefault(leaf if isinstance(leaf, Face) else leaf.id, own) != own:
            raise _Unsuited
    groups: list[_Group] = []
    sizes: dict[tuple[int, ...], int] = {(): 1}
    for source, leaf in sources.items():
        weights, own_sizes = (
            ([{leaf.worth: 1}], {(1,): 1}) if isinstance(leaf, Face) else _pool(work, leaf)
        )
        groups += [_Group(source, each) for each in weights]
        work.spend(len(sizes) * len(own_sizes))
        sizes = {(*a, *b): p * q for a, p in sizes.items() for b, q in own_sizes.items()}
    return groups, sizes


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
    states: _States = {row: {counting.start: weight} for row, weight in sizes.items()}
    unswept = [sum(group.weights.values()) for group in groups]
    finished: dict[_Counters, int] = {}
    for worth in sorted({w for g in groups for w in g.weights}, reverse=counting.downwards):
        present = [index for index, group in enumerate(groups) if worth in group.weights]
        for index in present:
            ways = groups[index].weights[worth]
            unswept[index] -= ways
            rest = unswept[index]
            moves: dict[_Counters, dict[int, tuple[_Counters, bool]]] = {}
            later: _States = {}
            for left, weights in states.items():
                size = left[index]
                # How many of them have this worth, the weight of that, and where it leads.
                choices = [
                    (
                        n,
                        comb(size, n) * ways**n,
                        later.setdefault((*left[:index], size - n, *left[index + 1 :]), {}),
                    )
                    for n in range(0 if rest else size, size + 1)
                ]
                steps = 0
                for counters, weight in weights.items():
                    known = moves.setdefault(counters, {})
                    for dice, factor, into in choices:
                        steps += 1
                        move = known.get(dice)
                        if move is None:
                            move = known[dice] = counting.after(
                                counters, groups[index].source, worth, dice, index == present[-1]
                            )
                        if move[1]:
                            # More dice of this worth would give the same answers.
                            tail = sum(f * rest ** (size - n) for n, f, _ in choices if n >= dice)
                            tail *= prod(unswept[i] ** n for i, n in enumerate(left) if i != index)
                            finished[move[0]] = finished.get(move[0], 0) + weight * tail
                            break
                        into[move[0]] = into.get(move[0], 0) + weight * factor
                work.spend(2 * steps + len(choices))
            states = {left: weights for left, weights in later.items() if weights}
    results: dict[tuple[Any, ...], int] = {}
    for weights in (finished, *states.values()):
        for counters, weight in weights.items():
            answers = counting.answers(counters)
            results[answers] = results.get(answers, 0) + weight
    return results
