"""Reading d20s: Normal Rolls and Face to Face Rolls.

A Face to Face Roll is read from the best face down, and only until the loser's best die shows.
Its exact odds therefore grow with the size of the pools, and not with the ways they can fall.
"""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime import Pool, Table, Then, stage, standard_die

from .entries import Core

D20 = standard_die(20)
NO_CRITICALS = len(D20.faces) + 1


class Aim(NamedTuple):
    """What a roll needs."""

    target: int
    critical_from: int

    @property
    def criticals(self) -> range:
        return range(max(self.critical_from, 1), min(self.target, len(D20.faces)) + 1)

    @property
    def best_ordinary(self) -> int:
        return min(self.target, self.critical_from - 1, len(D20.faces))


class Score(NamedTuple):
    """The successes that stand."""

    criticals: int = 0
    ordinary: int = 0

    @property
    def total(self) -> int:
        return self.criticals + self.ordinary


class Verdict(NamedTuple):
    winner: int | None
    """0 or 1."""
    score: Score = Score()
    contested: bool = False
    """Whether the loser succeeded too. It is tracked only if it could change something."""


class _Unread(NamedTuple):
    """One side's dice that have not been read yet, none of them a critical."""

    side: int
    pool: Pool
    best_ordinary: int
    wins_ties: bool
    track_success: bool
    """Whether it matters that this side succeeded, should it lose."""


class _Lead(NamedTuple):
    winner: int | None
    wasted: int
    """The winner's dice that fail or are cancelled."""
    contested: bool


def throw(table: Table, aim: Aim | None, count: int, purpose: str, margin: int = 0) -> Pool:
    """No die is thrown if none could succeed, or fail by `margin` or less."""
    if aim is None or aim.target + margin <= 0:
        return table.throw(D20, 0, purpose)
    pool = table.throw(D20, count, purpose)
    if pool.shown:
        readings = (f"{face} {_reading(aim, face)}" for face in pool.shown)
        table.note(f"Against {aim.target}: {', '.join(readings)}")
    return pool


def _reading(aim: Aim, face: int) -> str:
    if face in aim.criticals:
        return "is a critical"
    return "succeeds" if face <= aim.target else "fails"


def normal_roll(table: Table, aim: Aim, pool: Pool, margin: int = 0) -> tuple[Score, int]:
    """The successes, and how many dice failed by `margin` or less."""
    scores = tuple(
        (
            int(face in aim.criticals),
            int(face <= aim.best_ordinary),
            int(0 < face - aim.target <= margin),
        )
        for face in D20.faces
    )
    criticals, ordinary, near_misses = table.tally(pool, scores)
    return Score(criticals, ordinary), near_misses


def roll_once(table: Table, aim: Aim, purpose: str) -> Score:
    return normal_roll(table, aim, throw(table, aim, 1, purpose))[0]


def face_to_face(
    table: Table,
    core: Core,
    aims: tuple[Aim, Aim],
    pools: tuple[Pool, Pool],
    *,
    track_contest: bool = False,
) -> Verdict:
    """Leaving out `track_contest` halves the number of ways in which it can end."""
    edge = aims[0].target - aims[1].target if core.ties == "higher_attribute" else 0
    return _face_to_face(table, aims, pools, (edge > 0, edge < 0), track_contest)


@stage
def _face_to_face(
    table: Table,
    aims: tuple[Aim, Aim],
    pools: tuple[Pool, Pool],
    wins_ties: tuple[bool, bool],
    track_success: bool,
) -> Verdict:
    parts = [table.split(pool, aim.criticals) for pool, aim in zip(pools, aims, strict=True)]
    criticals = [part[0] for part in parts]
    if criticals[0].size and criticals[1].size:
        ranks = [(_highest(table, criticals[side]), wins_ties[side]) for side in (0, 1)]
        if ranks[0] == ranks[1]:
            return Verdict(None)
        side = int(ranks[1] > ranks[0])
        return Verdict(side, Score(criticals[side].size), track_success)
    first, second = (
        _Unread(s, parts[s][1], aims[s].best_ordinary, wins_ties[s], track_success) for s in (0, 1)
    )
    face = max(first.best_ordinary, second.best_ordinary)
    if criticals[0].size or criticals[1].size:
        leader, rival = (first, second) if criticals[0].size else (second, first)
        lead = _count_lead(table, leader, rival, face + 1)
    elif second.wins_ties:
        lead = _find_lead(table, second, first, face)
    else:
        lead = _find_lead(table, first, second, face)
    if lead.winner is None:
        return Verdict(None)
    landed, rest = parts[lead.winner]
    return Verdict(lead.winner, Score(landed.size, rest.size - lead.wasted), lead.contested)


@stage
def _highest(table: Table, pool: Pool) -> int | Then[int]:
    face = pool.possible[-1]
    shown, rest = table.split(pool, (face,))
    return face if shown.size else _highest.then(rest)


@stage
def _find_lead(table: Table, first: _Unread, second: _Unread, face: int) -> _Lead | Then[_Lead]:
    """Neither has a success above `face`. If either wins ties, it is `first`."""
    if face <= 0:
        return _Lead(None, 0, False)
    first_rest = _read_face(table, first, face)
    if first_rest.pool.size == first.pool.size:
        second_rest = _read_face(table, second, face)
        if second_rest.pool.size == second.pool.size:
            return _find_lead.then(first_rest, second_rest, face - 1)
        return _count_lead.then(second_rest, first_rest, face - 1)
    if first.wins_ties:
        return _count_lead.then(first_rest, second, face)
    rival = _unless_showing(table, second, face)
    if rival is None:
        return _Lead(None, first_rest.pool.size, second.track_success)
    return _count_lead.then(first_rest, rival, face - 1)


@stage
def _count_lead(table: Table, leader: _Unread, rival: _Unread, face: int) -> _Lead | Then[_Lead]:
    """The rival has no success above `face`, so the leader's successes above it are safe.

    They have been read already. So have those on `face` itself, if the leader wins ties.
    """
    if face <= 0 or not (leader.pool.size or rival.track_success):
        return _Lead(leader.side, leader.pool.size, False)
    unseen = _unless_showing(table, rival, face)
    if unseen is None:
        return _Lead(leader.side, leader.pool.size, rival.track_success)
    return _count_lead.then(_read_face(table, leader, face - leader.wins_ties), unseen, face - 1)


@stage
def _unless_showing(table: Table, dice: _Unread, face: int) -> _Unread | None:
    """The dice, if none is a success on this face. How many are would not matter."""
    rest = _read_face(table, dice, face)
    return rest if rest.pool.size == dice.pool.size else None


def _read_face(table: Table, dice: _Unread, face: int) -> _Unread:
    """The dice without the successes on this face."""
    if not (0 < face <= dice.best_ordinary and dice.pool.size):
        return dice
    return _Unread(dice.side, table.split(dice.pool, (face,))[1], *dice[2:])
