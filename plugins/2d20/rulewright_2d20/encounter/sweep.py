"""One encounter for each size of a group, to find the size that makes an even fight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.runtime import Rulebook

from .estimate import Encounter


def sweep(
    rules: Rulebook, request: Mapping[str, Any], index: int, counts: Sequence[int]
) -> list[Encounter]:
    """`index` is the group's place in `against`. All the encounters have one seed."""
    encounters: list[Encounter] = []
    for count in counts:
        against = list(request["against"])
        against[index] = {**against[index], "count": count}
        seed = encounters[0].seed if encounters else request.get("seed")
        encounters.append(Encounter(rules, {**request, "against": against, "seed": seed}))
    return encounters


def sweep_report(counts: Sequence[int], encounters: Sequence[Encounter]) -> dict[str, Any]:
    """`even` is the size whose chance is nearest a half, if the sizes reach both sides of that."""
    rows = [{"count": n, **each.report()} for n, each in zip(counts, encounters, strict=True)]
    nearest = min(rows, key=lambda row: abs(row["win_chance"] - 0.5))
    is_spanned = (
        min(row["interval"][0] for row in rows) <= 0.5 <= max(row["interval"][1] for row in rows)
    )
    totals = {key: sum(row[key] for row in rows) for key in ("runs", "wins", "losses", "undecided")}
    return {**totals, "even": nearest["count"] if is_spanned else None, "sweep": rows}
