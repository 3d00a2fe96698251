"""A scene that adds up what is paid and suffered in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import fields
from typing import Self, TypeAlias

from rulewright.runtime import Rulebook, remembered

from ..engine.state.counts import Counts
from ..engine.state.parties import Party
from ..engine.state.world import CREW, World
from ..scene import SceneKeeper
from ..scene.combatants import State

Tally: TypeAlias = Counter[tuple[str, str | int]]
"""Totals, by what is counted and for whom."""

_AMPLE_HEAT = 1000


class _TalliedState(State):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.tally: Tally = Counter()

    def keep_pools(self, world: World) -> None:
        """Every world that the scene plays comes here once."""
        super().keep_pools(world)
        if world.paid:
            self.tally["heat", ""] += world.paid.of("heat_spent")
            self.tally["reloads", world.parties[0].name] += world.paid.of("reloads")
        for (what, seat, _), amount in world.suffered.items():
            if what == "harms" and seat != CREW:
                self.tally["harms", world.parties[seat].name] += amount


class TalliedScene(SceneKeeper):
    def afresh(self) -> Self:
        """A copy in which nothing has been paid yet."""
        other = copy(self)
        state = other._state
        other._state = _TalliedState(
            **{each.name: getattr(state, each.name) for each in fields(state) if each.init}
        )
        return other

    def at_its_best(self) -> Self:
        """A copy with nothing that stops an action only for now, such as a lack of Heat."""
        other = self.afresh()
        other.heat = _AMPLE_HEAT
        for name, party in self.parties.items():
            other._state.parties[name] = _rested(party)
        return other

    @property
    def parties(self) -> Mapping[str, Party]:
        return self._state.parties

    def has_acted(self, name: str) -> bool:
        return name in self._state.acted

    def tally(self) -> Tally:
        """Since `afresh`: the `heat` that the GM spent, and each one's `reloads` and `harms`."""
        assert isinstance(self._state, _TalliedState)
        return self._state.tally


def _rested(party: Party) -> Party:
    leader = party.leader and _rested(party.leader)
    rested = party._replace(harms=Counts(), conditions=(), reactions=0, leader=leader)
    return rested.without_counters("attack", "turn", "round")


@remembered
def scene_type(rulebook: Rulebook) -> type[TalliedScene]:
    class Scene(TalliedScene):
        rules = rulebook

    return Scene
