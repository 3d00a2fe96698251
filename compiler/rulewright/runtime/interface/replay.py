"""A roll that stops to ask, with no state kept between requests.

The same seed and the same answers always lead to the same point. So a roll that needs one more
answer just stops, and the next request plays it again from the start.
"""

import os
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from ..dice import Die
from ..errors import ScriptError
from ..results import json_step
from ..rolled import Paused, ScriptedDice, SeededDice
from .requests import Json, RequestError


class Replay:
    """A `DiceSource` for a request that has the keys of `DICE`."""

    def __init__(self, request: Mapping[str, Any]) -> None:
        if request.get("answers") and "seed" not in request:
            raise RequestError("`answers` need a `seed`", "send the one that came with the prompt")
        self._seed: int = request.get("seed", int.from_bytes(os.urandom(4)))
        self._random = SeededDice(self._seed)
        self._real_dice: bool = request.get("real_dice", False)
        self._answers = deque[Any](request.get("answers", ()))
        self._throws: list[Json] = []

    def play(self, roll: Callable[[], Json]) -> Json:
        """What `roll` gives, or else the prompt at which it stopped, with the dice so far."""
        try:
            answer = roll()
        except Paused as pause:
            answer = {"prompt": pause.prompt, "trace": list(map(json_step, pause.trace))}
        return {**answer, "throws": self._throws, "seed": self._seed}

    def ask(self, prompt: Json) -> Any:
        if not self._answers:
            raise Paused(prompt)
        return self._answers.popleft()

    def draw(self, die: Die, count: int, purpose: str) -> tuple[int, ...]:
        if not count:
            return ()
        throw: Json = {"die": die.symbol, "purpose": purpose}
        typed = None
        if self._real_dice:
            faces = [json_face(die, position) for position in range(1, len(die.faces) + 1)]
            typed = self.ask({"for": "dice", **throw, "count": count, "faces": faces})
        if typed is None:
            shown = self._random.draw(die, count, purpose)
        elif isinstance(typed, list) and len(typed) == count:
            shown = ScriptedDice({die.id: typed}).draw(die, count, purpose)
        else:
            raise ScriptError(f"the {purpose} roll needs a list of {count} {die.symbol}")
        self._throws.append({**throw, "faces": [json_face(die, each) for each in shown]})
        return shown

    def finish(self) -> None:
        if self._answers:
            raise ScriptError("there are more answers than this roll asks for")


def json_face(die: Die, position: int) -> Json:
    worth, effect = die.faces[position - 1], position in die.effect_on
    return {"position": position, "worth": worth, "effect": effect}
