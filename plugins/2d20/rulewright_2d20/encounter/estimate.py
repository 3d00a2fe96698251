"""Many fights from one starting point, and what they come to."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import sqrt
from typing import Any

from rulewright.runtime import Input, InputError, Rulebook, forget
from rulewright.runtime.inputs import read_input
from rulewright.runtime.spelling import did_you_mean, listing
from rulewright.runtime.types import INT, Maybe

from .attacks import Attacks, Way
from .fight import Fight, headcount
from .line_up import Fighter, line_up
from .settings import described, read_settings
from .tallied_scene import Tally

_KEYS = ("party", "against", "scene", "save", "weapons", "settings", "seed")
_Z_95 = 1.959964
_FIGHTS_REMEMBERED = 500
"""The engine remembers the states that it meets, and fights go on meeting new ones."""


class Encounter:
    """A fight to be played again and again. Requests and reports are plain JSON data.

    Fights are numbered from 0, and each has its own dice, which follow from the seed and its
    number. So the result does not depend on how they are shared among batches or processes.
    """

    def __init__(self, rules: Rulebook, request: Mapping[str, Any]) -> None:
        _check(rules, request)
        seed = read_input(Input("seed", Maybe(INT), ""), request.get("seed"), rules)
        self.seed: int = int.from_bytes(os.urandom(3)) if seed is None else seed
        self._settings = read_settings(rules, request.get("settings") or {})
        self._line_up = line_up(rules, request)
        self._attacks = Attacks(self._line_up, self._settings)
        self._tally: Tally = Counter()
        self._played_here = 0
        self._notes = (*self._line_up.notes, *dict.fromkeys(self._notes_on_attacks()))

    @property
    def runs(self) -> int:
        """How many fights have been played."""
        return self._tally["runs", ""]

    def play(self, runs: int) -> None:
        """Play this many more."""
        self.add(self.tally(range(self.runs, self.runs + runs)))

    def tally(self, numbers: Iterable[int]) -> dict[tuple[str, str | int], int]:
        """The totals of these fights, which count only once they are given to `add`."""
        totals: Tally = Counter()
        for number in numbers:
            if self._played_here and self._played_here % _FIGHTS_REMEMBERED == 0:
                forget()
            self._played_here += 1
            totals.update(self._fight(number).play())
        return dict(totals)

    def add(self, totals: Mapping[tuple[str, str | int], int]) -> None:
        self._tally.update(totals)

    def log(self, number: int = 0) -> list[dict[str, Any]]:
        """One fight, line by line: its `round`, `text` and `steps`, and the `heat` afterwards."""
        lines: list[dict[str, Any]] = []
        self._fight(number, lines).play()
        return lines

    def report(self) -> dict[str, Any]:
        """The fights so far. Before the first, every count, chance and mean is 0."""
        tally, runs = self._tally, self.runs
        lengths = sorted((int(n), times) for (what, n), times in tally.items() if what == "rounds")
        low, high = _interval(tally["wins", ""], runs)
        chance = self._mean("wins")
        return {
            "runs": runs,
            **{ending: tally[ending, ""] for ending in ("wins", "losses", "undecided")},
            "win_chance": chance,
            "margin": max(chance - low, high - chance),
            "interval": [low, high],
            "mean_rounds": sum(n * times for n, times in lengths) / (runs or 1),
            "rounds": {str(n): times for n, times in lengths},
            "mean_heat_spent": self._mean("heat"),
            "attacks": tally["attacks", ""],
            "combatants": [self._about(fighter) for fighter in self._line_up.fighters],
            "starting_heat": self._line_up.scene.heat + self._settings["heat"],
            "settings": list(described(self._settings)),
            "notes": list(self._notes),
            "seed": self.seed,
        }

    def _fight(self, number: int, log: list[dict[str, Any]] | None = None) -> Fight:
        return Fight(self._line_up, self._settings, self._attacks, f"{self.seed} {number}", log)

    def _mean(self, what: str, who: str = "") -> float:
        return self._tally[what, who] / (self.runs or 1)

    def _about(self, fighter: Fighter) -> dict[str, Any]:
        name = fighter.name
        usual = next(iter(self._usual_ways(fighter)), None)
        return {
            "name": name,
            "side": fighter.side,
            "count": headcount(self._line_up.scene.parties[name]),
            "weapon": usual and usual.weapon.name,
            "out_of_action": self._mean("out", name),
            "destroyed": self._mean("destroyed", name),
            **{f"mean_{what}": self._mean(what, name) for what in ("harms", "fallen", "reloads")},
            "mean_lost_turns": self._mean("lost_turns", name),
        }

    def _usual_ways(self, fighter: Fighter) -> list[Way]:
        """The first that it would try against each enemy whom it can attack."""
        enemies = (other for other in self._line_up.fighters if other.side != fighter.side)
        return [way for enemy in enemies for way in self._attacks.ways(fighter, enemy)[:1]]

    def _notes_on_attacks(self) -> Iterator[str]:
        """Whatever the rules refuse of what was asked for."""
        for fighter in self._line_up.fighters:
            name, tactics = fighter.name, self._attacks.tactics[fighter.side]
            usual = self._usual_ways(fighter)
            if not usual:
                yield f"{name} has no attack that can be used on the other side."
                continue
            wanted = fighter.weapon or self._line_up.scene.parties[name].usual_weapon()
            used = {entry for way in usual for entry in (way.weapon, *way.spends)}
            for entry in (wanted, *tactics.named_spends):
                if entry and entry not in used:
                    yield f"{name} does without {entry}: {self._attacks.refusals[name, entry]}."
            if usual[0].must_close:
                yield f"{name} must close in before using the {usual[0].weapon}."


def _check(rules: Rulebook, request: Mapping[str, Any]) -> None:
    if not {"core", "adversary", "track"} <= set(rules.kinds):
        raise InputError(f"`{rules.pack}` is not a 2d20 pack", "an encounter plays a 2d20 fight")
    if not isinstance(request, Mapping) or not isinstance(request.get("settings") or {}, Mapping):
        raise InputError("an encounter and its `settings` are each a table by name")
    for key in request:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f"it takes {listing(_KEYS, 'and')}"
            raise InputError(f"an encounter cannot have `{key}`", hint)


def _interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval, which does not shrink to nothing when one side always wins."""
    spread = _Z_95 * sqrt(wins * (runs - wins) / (runs or 1) + _Z_95**2 / 4)
    middle, whole = wins + _Z_95**2 / 2, runs + _Z_95**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)
