"""Who bears which rules, and how ratings of one rule add up."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from . import limits
from .dice import Dice
from .entries import Entry, same_entry, spell, with_arguments
from .errors import TooLargeError


class Borne(NamedTuple):
    """An entry, with its arguments, borne by whoever has a role."""

    role: str
    entry: Entry
    facts: tuple[tuple[str, Any], ...] = ()
    """Facts that only this entry's effects see, as (path, value)."""


Merged: TypeAlias = dict[object, tuple[tuple[str, ...], Borne]]
"""Each rule of each role, as a pair: its sort key, and the rule."""


def add_ratings(borne: Iterable[Borne]) -> tuple[Borne, ...]:
    """One item for each rule of each role, in an order that depends only on what they are.

    Numbers and dice add and lists join. Copies whose other arguments differ stay apart.
    """
    return in_order(merged_with({}, borne))


def merged_with(earlier: Merged, borne: Iterable[Borne]) -> Merged:
    merged = dict(earlier)
    for item in borne:
        role, entry, facts = item
        fixed = entry.args and tuple(None if _adds(arg) else arg for arg in entry.args)
        key = (role, entry.id, entry._origin, fixed, facts)
        if key in merged:
            summed = tuple(map(_sum, merged[key][1].entry.args, entry.args))
            item = Borne(role, with_arguments(entry, summed) if summed else entry, facts)
        merged[key] = _order(item), item
    return merged


def in_order(merged: Merged) -> tuple[Borne, ...]:
    return tuple(map(itemgetter(1), sorted(merged.values(), key=itemgetter(0))))


def without(borne: Iterable[Borne], suppressed: Iterable[Borne]) -> list[Borne]:
    banned = list(suppressed)
    return [
        item
        for item in borne
        if not any(ban.role == item.role and same_entry(ban.entry, item.entry) for ban in banned)
    ]


def _adds(argument: object) -> bool:
    return type(argument) in (int, Dice, tuple)


def _sum(left: Any, right: Any) -> Any:
    if type(left) is tuple:
        if len(left) + len(right) > limits.LIST_ITEMS:
            raise TooLargeError(f"ratings add up to a list of over {limits.LIST_ITEMS:,} items")
        return tuple(sorted(left + right, key=spell))
    return left + right if _adds(left) else left


def _order(item: Borne) -> tuple[str, ...]:
    role, entry, facts = item
    args = spell(entry.args) if entry.args else ""
    return role, entry.kind, entry.id, entry.pack, args, str(facts) if facts else ""
