"""One fight, played to its end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from rulewright.runtime import InputError, Step

from ..engine.state.parties import Party
from .attacks import Attacks, Way
from .line_up import Fighter, LineUp
from .settings import SIDES
from .tallied_scene import Tally

_ENDINGS = {
    "wins": "The party wins",
    "losses": "The party loses",
    "undecided": "The fight is still undecided",
}


class Fight:
    """In each turn a fighter makes one attack, or else closes in."""

    def __init__(
        self,
        line_up: LineUp,
        settings: Mapping[str, Any],
        attacks: Attacks,
        seed: str,
        log: list[dict[str, Any]] | None = None,
    ) -> None:
        self._line_up, self._settings, self._attacks, self._log = line_up, settings, attacks, log
        self._scene = line_up.scene.afresh()
        self._random = Random(seed)
        self._turns_closing = Counter[str]()
        self._tally = self._scene.tally()
        self._round = 0

    def play(self) -> Tally:
        first = self._settings["first"]
        first = self._random.choice(SIDES) if first == "random" else first
        order = sorted(self._line_up.fighters, key=lambda fighter: fighter.side != first)
        self._scene.heat += self._settings["heat"]
        if self._scene.turn is not None:
            self._scene.end_turn(seed=self._seed())
        ending = self._ending()
        while ending is None and self._round < self._settings["rounds"]:
            self._round += 1
            ending = self._play_round(order)
        ending = ending or "undecided"
        self._record(f"{_ENDINGS[ending]} after {self._round} round{'s' * (self._round != 1)}")
        return self._totals(ending)

    def _play_round(self, order: list[Fighter]) -> str | None:
        for fighter in order:
            if self._is_fighting(fighter) and not self._scene.has_acted(fighter.name):
                self._play_turn(fighter)
                if ending := self._ending():
                    return ending
        self._record(None, self._scene.end_round(seed=self._seed()))
        return self._ending()

    def _play_turn(self, fighter: Fighter) -> None:
        scene = self._scene
        self._record(None, scene.start_turn(fighter.name, seed=self._seed()))
        if self._is_fighting(fighter):
            self._act(fighter)
        self._record(None, scene.end_turn(seed=self._seed()))

    def _act(self, fighter: Fighter) -> None:
        reason = "it has no weapon that can be used on the enemy"
        for target in self._targets(fighter):
            for way in self._attacks.ways(fighter, target):
                closed = self._turns_closing[fighter.name] >= self._settings["closing_turns"]
                if way.must_close and not closed:
                    self._turns_closing[fighter.name] += 1
                    self._record(f"{fighter.name} closes in, to use the {way.weapon}")
                    return
                if (refusal := self._attack(fighter, target, way)) is None:
                    return
                reason = refusal
        self._tally["lost_turns", fighter.name] += 1
        self._record(f"{fighter.name} cannot attack: {reason}")

    def _attack(self, fighter: Fighter, target: Fighter, way: Way) -> str | None:
        """Make the fullest attack that the rules allow, or else say why they allow none."""
        scene, refusal = self._scene, None
        by, against = scene.parties[fighter.name], scene.parties[target.name]
        for question in self._attacks.choices(way, fighter.side, by, against, scene.heat):
            question.tracing = self._log is not None
            try:
                result = scene.play(question, fighter.name, target.name, seed=self._seed())
            except InputError as error:
                refusal = error.message
                continue
            if by.player and result.complications:
                scene.heat += result.complications * self._settings["complication_heat"]
            self._tally["attacks", ""] += 1
            if self._log is not None:
                self._record(self._told(fighter, target, question.inputs, result), result.trace)
            return None
        return refusal

    def _targets(self, fighter: Fighter) -> list[Fighter]:
        enemies = self._standing(SIDES[fighter.side == SIDES[0]])
        match self._attacks.tactics[fighter.side].targets:
            case "random":
                self._random.shuffle(enemies)
            case "weakest":
                enemies.sort(key=lambda enemy: _strength(self._scene.parties[enemy.name]))
        return enemies

    def _standing(self, side: str) -> list[Fighter]:
        fighters = self._line_up.fighters
        return [each for each in fighters if each.side == side and self._is_fighting(each)]

    def _is_fighting(self, fighter: Fighter) -> bool:
        party = self._scene.parties[fighter.name]
        crew = party.crew()
        return not (party.is_out_of_action() or (crew and crew.is_out_of_action()))

    def _ending(self) -> str | None:
        """If both sides fall together, the party has not won."""
        if not self._standing("party"):
            return "losses"
        return None if self._standing("opposition") else "wins"

    def _totals(self, ending: str) -> Tally:
        tally = self._tally
        tally.update([("runs", ""), (ending, ""), ("rounds", self._round)])
        for fighter in self._line_up.fighters:
            name = fighter.name
            before, after = self._line_up.scene.parties[name], self._scene.parties[name]
            is_out = not self._is_fighting(fighter)
            tally["out", name] += is_out
            tally["destroyed", name] += after.state() == "destroyed"
            tally["fallen", name] += headcount(before) - (0 if is_out else headcount(after))
        return tally

    def _seed(self) -> int:
        return self._random.getrandbits(64)

    def _told(self, by: Fighter, target: Fighter, inputs: Mapping[str, Any], result: Any) -> str:
        extras = [
            f"{number} {noun}{'s' * (number > 1)}"
            for key, noun in (
                ("reloads", "Reload"),
                ("bought_d20s", "bought d20"),
                ("infinity_points", "Infinity point"),
            )
            if (number := inputs.get(key))
        ]
        text = f"{by.name} uses {inputs['weapon']}"
        text += f" ({', '.join(extras)})" if extras else ""
        text += f" on {target.name}"
        text += f", who answers with {inputs['defence']}" if inputs["defence"] else ""
        if not result.hit:
            return f"{text}: a miss"
        damage = result.damage + result.other_damage + result.crew_damage
        harms = result.harms + result.other_harms + result.crew_harms
        text += f": {damage} damage" + (f", {harms} harm{'s' * (harms > 1)}" if harms else "")
        if not self._is_fighting(target):
            return f"{text}; out of action"
        left = headcount(self._scene.parties[target.name])
        was_group = headcount(self._line_up.scene.parties[target.name]) > 1
        return f"{text}; {left} left" if harms and was_group else text

    def _record(self, text: str | None, trace: Iterable[Step] = ()) -> None:
        """With no text, the steps are the news, as when someone burns at the start of a turn."""
        if self._log is not None:
            steps = [str(step) for step in trace]
            if text or steps:
                line = {"text": text or "; ".join(steps), "steps": steps if text else []}
                self._log.append({"round": self._round, "heat": self._scene.heat, **line})


def headcount(party: Party) -> int:
    return party.members + (party.squad_leader() is not None)


def _strength(party: Party) -> tuple[int, int, int]:
    """Lowest for the fewest members, then the most harms, then the least of the usual stress."""
    stress = party.stress.of(party.profile.game.numbers.damage_type)
    return headcount(party), -sum(party.harms.values()), stress
