"""One ruleset, as the engine sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from rulewright.runtime import Action, Ask, Borne, Entry, Rulebook, RuleError, Table

from ..vocabulary.entries import DamageType, Numbers, Track

WorldT = TypeVar("WorldT")


class VerbHandlers(NamedTuple, Generic[WorldT]):
    """Carries out verbs and answers requests, given each role's seat.

    Doing so fires further events, so the modules that fire events cannot import them.
    """

    carry_out: Callable[[Table, WorldT, Mapping[str, int], Action], WorldT]
    answer: Callable[[Table, WorldT, Mapping[str, int], Ask, Borne], tuple[object, WorldT]]


class Game:
    def __init__(self, rulebook: Rulebook, verbs: VerbHandlers[Any]) -> None:
        self.rulebook = rulebook
        self.verbs = verbs
        self.numbers: Numbers = rulebook.only("core")
        self.test_die = self.numbers.test_dice.die
        self.standing_rules: tuple[Entry, ...] = tuple(rulebook.all("rule"))
        self.standing_rules_only = frozenset(Borne("", rule) for rule in self.standing_rules)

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
