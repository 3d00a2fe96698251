"""The attacks that a fighter's tactics call for. The rules decide which of them are allowed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any, NamedTuple

from rulewright.runtime import Entry, InputError, Question, Rulebook, dice_source
from rulewright.runtime.inputs import read_inputs
from rulewright.runtime.rolled import RolledTable

from ..engine.procedures.attack.signature import ATTACK
from ..engine.state.parties import Party
from ..engine.steps.skill_rolls import best_skill
from .line_up import Fighter, LineUp
from .settings import SIDES, tactics_of

_OUTPUTS = {output.name: output.default for output in ATTACK.outputs}


class _UntracedTable(RolledTable):
    tracing = False

    def note(self, text: str, rule: Entry | None = None) -> None:
        pass


class Attack(Question[SimpleNamespace, SimpleNamespace]):
    """An attack that is rolled often, so its inputs are read once and it need keep no trace."""

    tracing = False

    def __init__(self, rules: Rulebook, given: Mapping[str, Any]) -> None:
        inputs = read_inputs(ATTACK.name, ATTACK.inputs, given, rules)
        super().__init__(ATTACK, rules, inputs, SimpleNamespace, SimpleNamespace)

    def roll(self, seed: int | None = None, *, dice: Any = None) -> SimpleNamespace:
        table = (RolledTable if self.tracing else _UntracedTable)(dice_source(seed, dice))
        table.play(self.procedure.play, self.rules, self.inputs)
        return SimpleNamespace(trace=table.trace, **(_OUTPUTS | table.outputs))


class Way(NamedTuple):
    """One weapon against one target, as far as that can be settled before the fight."""

    weapon: Entry
    inputs: tuple[tuple[str, Any], ...]
    must_close: bool
    reloads: int
    """The most that the tactics and the weapon's Burst allow."""
    spends: tuple[Entry, ...]
    defence: Entry | None


class Attacks:
    """Finds out what is allowed by trying it on a copy of the scene."""

    def __init__(self, line_up: LineUp, settings: Mapping[str, Any]) -> None:
        self._scene, self._settings = line_up.scene, settings
        self.tactics = {side: tactics_of(settings, side) for side in SIDES}
        self.ways = cache(self._ways)
        self._question = cache(self._new_question)
        self.refusals: dict[tuple[str, Entry], str] = {}
        """Why a fighter cannot use a weapon or a spend, for those that have been tried."""

    def choices(self, way: Way, side: str, by: Party, target: Party, heat: int) -> Iterator[Attack]:
        """What to try in turn: all that the tactics want, and then less and less of it."""
        own, theirs = self.tactics[side], self.tactics[SIDES[side == SIDES[0]]]
        reloads, d20s, points = way.reloads, own.bought_d20s, own.infinity_points
        if by.reloads is not None:
            reloads = min(reloads, by.reloads.of(way.weapon))
        elif not by.player and (price := by.profile.game.numbers.reload_heat):
            reloads = min(reloads, heat // price)
        if by.infinity_points is not None:
            points = min(points, by.infinity_points)
        defends = way.defence is not None and target.reactions < theirs.dodges
        counts = (range(most, -1, -1) for most in (reloads, d20s, points))
        for *extras, defence in product(*counts, (way.defence, None) if defends else (None,)):
            yield self._question(way.inputs, *extras, defence)

    def _new_question(
        self,
        inputs: tuple[tuple[str, Any], ...],
        reloads: int = 0,
        d20s: int = 0,
        points: int = 0,
        defence: Entry | None = None,
    ) -> Attack:
        more = {"reloads": reloads, "bought_d20s": d20s, "infinity_points": points}
        given = {name: value for name, value in (*inputs, *more.items()) if value}
        return Attack(self._scene.rules, {"defence": defence, **given})

    def _ways(self, fighter: Fighter, target: Fighter) -> tuple[Way, ...]:
        party = self._scene.parties[fighter.name]
        crew = party.tester()
        own = (*party.profile.arms, *crew.arms, *crew.field("techniques", ()))
        weapons = dict.fromkeys(filter(None, (fighter.weapon, *own, self._settings["unarmed"])))
        return tuple(filter(None, (self._way(fighter, target, weapon) for weapon in weapons)))

    def _way(self, fighter: Fighter, target: Fighter, weapon: Any) -> Way | None:
        tactics, theirs = self.tactics[fighter.side], self.tactics[target.side]
        inputs: dict[str, Any] = {"weapon": weapon, "braced": tactics.braced}

        def tried(about: Entry | None = None, **more: Any) -> SimpleNamespace | None:
            scene = self._scene.at_its_best()
            question = self._new_question(tuple((inputs | more).items()))
            try:
                return scene.play(question, fighter.name, target.name, seed=0)
            except InputError as refusal:
                if about:
                    self.refusals[fighter.name, about] = refusal.message
                return None

        plain = tried(range=self._settings["range"])
        must_close = plain is None
        if not must_close:
            inputs["range"] = self._settings["range"]
        elif (plain := tried(weapon)) is None:
            return None
        type = weapon.attack_type or weapon.range.attack_type
        if type.range.band > 0:
            inputs["cover"] = target.cover or theirs.cover
        spends = tuple(each for each in tactics.named_spends if tried(each, spend=(each,)))
        inputs["spend"] = "best" if tactics.spend == "best" else spends
        defences = self._defences(target, type) if theirs.dodges else []
        defence = next((each for each in defences if tried(defence=each)), None)
        assert plain is not None
        reloads = min(tactics.reloads, plain.burst)
        return Way(weapon, tuple(inputs.items()), must_close, reloads, spends, defence)

    def _defences(self, target: Fighter, type: Any) -> list[Entry]:
        """The Reactions against this type of attack, starting with the one it is best at."""
        party = self._scene.parties[target.name]

        def skill(action: Any) -> tuple[int, int]:
            best = best_skill(party, action.skills or type.defence_skills)
            return party.target_number(best) or 0, party.tester().ranks(best)[1] if best else 0

        actions = (each for each in self._scene.rules.all("action") if type in each.defends_against)
        return sorted(actions, key=skill, reverse=True)
