"""The exact distribution of what a pool of dice scores."""

from collections import Counter
from math import gcd
from typing import TypeAlias

from . import limits
from .table import Pool, Scores
from .work import RESULTS, Work

Sums: TypeAlias = tuple[dict[tuple[int, ...], int], int]
"""The weight of each row of sums, and the total of the weights."""
_Faces: TypeAlias = tuple[tuple[int, int], ...]


def pool_sums(work: Work, pool: Pool, scores: Scores) -> Sums:
    """What `Table.tally` can give."""
    if pool.size and len(pool.possible) < len(scores):
        scores = tuple(scores[position - 1] for position in pool.possible)
    key = (pool_sums, pool.size, scores)
    known: Sums | None = RESULTS.get(key)
    if known is None:
        known = RESULTS[key] = _unpacked(work, pool.size, scores)
    return known


def _unpacked(work: Work, size: int, scores: Scores) -> Sums:
    """Each row is packed into one integer, since those add much faster than tuples do."""
    counts = Counter(scores)
    least = [min(column) for column in zip(*counts, strict=True)]
    widest = max((n - low for row in counts for n, low in zip(row, least, strict=True)), default=0)
    width = (widest * max(size, limits.POOL_DICE)).bit_length()
    shared = gcd(*counts.values())
    faces = tuple(
        (sum((n - least[i]) << (i * width) for i, n in enumerate(row)), ways // shared)
        for row, ways in counts.items()
    )
    packed, mask = _convolved(work, size, faces), (1 << width) - 1
    work.spend(len(packed) * (2 + len(least)))
    columns = [
        [(row >> (i * width) & mask) + low * size for row in packed] for i, low in enumerate(least)
    ]
    rows = zip(*columns, strict=True) if columns else [()]
    return dict(zip(rows, packed.values(), strict=True)), (len(scores) // shared) ** size


def _convolved(work: Work, size: int, faces: _Faces) -> dict[int, int]:
    by_size: list[dict[int, int]] = RESULTS.setdefault((_convolved, faces), [{0: 1}])
    while (count := len(by_size)) <= size:
        fewer = by_size[count - 1]
        work.spend(len(fewer) * len(faces))
        sums: dict[int, int] = {}
        for score, ways in faces:
            for before, weight in fewer.items():
                after = before + score
                sums[after] = sums.get(after, 0) + weight * ways
        # A slice, so that two threads which both get here add it only once.
        by_size[count : count + 1] = [sums]
    return by_size[size]
