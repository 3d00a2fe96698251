"""Who bears which rules, and how ratings of one rule add up."""

from collections.abc import Iterable
from typing import Any, NamedTuple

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


def add_ratings(borne: Iterable[Borne]) -> tuple[Borne, ...]:
    """One item for each rule of each role, in an order that depends only on what they are.

    Numbers and dice add and lists join. Copies whose other arguments differ stay apart.
    """
    merged: dict[object, Borne] = {}
    for item in borne:
        args = item.entry.args
        fixed = args and tuple(None if _adds(arg) else arg for arg in args)
        key = (item.role, item.entry.id, item.entry._origin, fixed, item.facts)
        other = merged.get(key)
        if other is None:
            merged[key] = item
        elif args:
            summed = tuple(map(_sum, other.entry.args, args))
            merged[key] = item._replace(entry=with_arguments(item.entry, summed))
    return tuple(sorted(merged.values(), key=_order))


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
