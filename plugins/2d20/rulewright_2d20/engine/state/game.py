"""One ruleset, as the engine sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rulewright.runtime import Action, Ask, Borne, Entry, Rulebook, RuleError, Table

from ..vocabulary.entries import DamageType, Numbers, Track
from ..vocabulary.events import EVENTS

if TYPE_CHECKING:
    from .world import World

_EVENTS = {event.name: event for event in EVENTS}


class Referee(NamedTuple):
    """Carries out verbs and answers requests, given each role's seat.

    Doing so fires further events, so the modules that fire events cannot import it.
    """

    carry_out: Callable[[Table, World, Mapping[str, int], Action], World]
    answer: Callable[[Table, World, Mapping[str, int], Ask, Borne], tuple[object, World]]


class Game:
    def __init__(self, rulebook: Rulebook, referee: Referee) -> None:
        self.rulebook = rulebook
        self.referee = referee
        self.numbers: Numbers = rulebook.only("core")
        self.test_die = self.numbers.test_dice.die
        self.standing_rules: tuple[Entry, ...] = tuple(rulebook.all("rule"))
        self.impersonal = frozenset(Borne("", rule) for rule in self.standing_rules)

    def tracks(self, nature: str) -> dict[DamageType, Track]:
        """The track on which a creature, vehicle or network takes each type of damage."""
        found: dict[DamageType, Track] = {}
        for track in self.rulebook.all("track"):
            if nature in track.of and found.setdefault(track.damage_type, track) is not track:
                raise RuleError(
                    f"a {nature} takes {track.damage_type} damage on both "
                    f"{found[track.damage_type]} and {track}",
                    "remove one of them, or change its `of`",
                )
        return found

    @cached_property
    def condition_reads(self) -> dict[str, frozenset[str]]:
        """What a condition that is applied midway might go on to read in each event."""
        return reads_by_event(self.rulebook.all("condition"))


def reads_by_event(entries: Iterable[Entry]) -> dict[str, frozenset[str]]:
    reads: dict[str, frozenset[str]] = {}
    for entry in entries:
        for handler in entry.handlers:
            paths = handler.reads
            if handler.settles:
                paths += tuple(fact.path for fact in _EVENTS[handler.event].facts)
            reads[handler.event] = reads.get(handler.event, frozenset()).union(paths)
    return reads
