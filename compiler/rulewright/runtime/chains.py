"""Where a walk through finitely many states ends, exactly, even if it can return to a state."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from .work import SUMS_PER_STATE, Work

S = TypeVar("S", bound=Hashable)


class Trapped(Exception, Generic[S]):
    """The walk can reach a state from which it never ends."""

    def __init__(self, state: S) -> None:
        self.state = state


def last_states(work: Work, moves: Mapping[S, Mapping[S, Fraction]], start: S) -> dict[S, Fraction]:
    """The chance that the walk ends in each state, which it does if it takes no move."""
    arriving = {start: Fraction(1)}
    ends: dict[S, Fraction] = {}
    for circle in reversed(list(_circles(moves, start))):
        for state, visits in _visits(work, moves, circle, arriving).items():
            own = moves[state]
            work.spend(_cost(visits) * (len(own) + 1))
            for later, chance in own.items():
                arriving[later] = arriving.get(later, 0) + visits * chance
            if stopping := 1 - sum(own.values()):
                ends[state] = visits * stopping
    return ends


def _cost(number: Fraction) -> int:
    return SUMS_PER_STATE // 2 + number.denominator.bit_length() // 64


def _visits(
    work: Work,
    moves: Mapping[S, Mapping[S, Fraction]],
    circle: list[S],
    arriving: Mapping[S, Fraction],
) -> dict[S, Fraction]:
    """How often each state of a circle is visited, on average, by Gaussian elimination.

    A state's visits are what arrives from outside, plus a share of the visits of other states.
    """
    outside = {state: arriving.get(state, Fraction(0)) for state in circle}
    shares: dict[S, dict[S, Fraction]] = {state: {} for state in circle}
    users: dict[S, set[S]] = {state: set() for state in circle}
    for state in circle:
        for later, chance in moves[state].items():
            if later in shares:
                shares[later][state] = chance
                users[state].add(later)
    for state in circle:
        own = shares[state]
        leaving = 1 - own.pop(state, Fraction(0))
        if not leaving:
            raise Trapped(state)
        outside[state] /= leaving
        for other in own:
            own[other] /= leaving
            users[other].discard(state)
        for user in users.pop(state) - {state}:
            row, share = shares[user], shares[user].pop(state)
            work.spend(_cost(share) * (len(own) + 1))
            outside[user] += share * outside[state]
            for other, part in own.items():
                row[other] = row.get(other, 0) + share * part
                users[other].add(user)
    visits: dict[S, Fraction] = {}
    for state in reversed(circle):
        visits[state] = outside[state] + sum(part * visits[o] for o, part in shares[state].items())
    return visits


def _circles(moves: Mapping[S, Mapping[S, Fraction]], start: S) -> Iterator[list[S]]:
    """The strongly connected components, each before those that lead to it (Tarjan's method)."""
    number, lowest, waiting = {start: 0}, {start: 0}, [start]
    path = [(start, iter(moves[start]), 0)]
    while path:
        state, untried, height = path[-1]
        for later in untried:
            if later not in number:
                number[later] = lowest[later] = len(number)
                path.append((later, iter(moves[later]), len(waiting)))
                waiting.append(later)
                break
            if later in lowest:
                lowest[state] = min(lowest[state], number[later])
        else:
            path.pop()
            if lowest[state] < number[state]:
                lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[state])
                continue
            circle, waiting[height:] = waiting[height:], []
            for done in circle:
                del lowest[done]
            yield circle
