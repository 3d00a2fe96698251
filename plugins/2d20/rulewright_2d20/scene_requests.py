"""The JSON interface's `scene` request: a save and one call in, and the next save out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from rulewright.runtime import Procedure, Question, Step
from rulewright.runtime.interface.replay import Replay
from rulewright.runtime.interface.replies import json_odds, json_roll, json_supplied
from rulewright.runtime.interface.requests import (
    DICE,
    QUESTION,
    Json,
    Keys,
    Progress,
    checked,
    chosen,
)
from rulewright.runtime.procedures import Played, procedure_called
from rulewright.runtime.results import json_entry, json_step

from .engine.steps.spends import needs_an_attack
from .scene import RerollDecision, SceneKeeper, SpendDecision
from .scene.rulings import whole_number

_MOST_RUNS = 1_000_000
_RUNS_BETWEEN_REPORTS = 2
_FIGURES = (int, dict)
_PARTIES: Keys = {"actor!": str, "other": str}


class _Request(NamedTuple):
    scene: SceneKeeper
    arguments: Json
    procedures: Mapping[str, Procedure]
    progress: Progress

    def question(self) -> Question[Any, Any]:
        rules, given = self.scene.rules, self.arguments
        procedure = procedure_called(given["procedure"], self.procedures, rules.pack)
        return Question(procedure, rules, given.get("inputs", {}), dict, dict)

    def parties(self) -> tuple[str, str | None]:
        return self.arguments["actor"], self.arguments.get("other")


def answer_for(
    keeper: type[SceneKeeper],
    request: Json,
    procedures: Mapping[str, Procedure],
    progress: Progress,
) -> Json:
    (keys, respond), rest = chosen(request, "call", _CALLS)
    arguments = checked(rest, {"save": str, "any_pack": bool, **keys})
    save, any_pack = arguments.pop("save", None), arguments.pop("any_pack", False)
    scene = keeper() if save is None else keeper.from_json(save, any_pack=any_pack)
    return respond(_Request(scene, arguments, procedures, progress))


def _afterwards(scene: SceneKeeper) -> Json:
    return {"save": scene.to_json(), "scene": scene.summary()}


def _show(request: _Request) -> Json:
    return _afterwards(request.scene)


def _set(request: _Request) -> Json:
    for name, value in request.arguments.items():
        setattr(request.scene, name, value)
    return _afterwards(request.scene)


def _without_dice(method: str, request: _Request) -> Json:
    getattr(request.scene, method)(**request.arguments)
    return _afterwards(request.scene)


def _with_dice(method: str, request: _Request) -> Json:
    dice = Replay(request.arguments)
    arguments = {key: value for key, value in request.arguments.items() if key not in DICE}

    def play() -> Json:
        trace: tuple[Step, ...] = getattr(request.scene, method)(**arguments, dice=dice)
        return {"trace": list(map(json_step, trace)), **_afterwards(request.scene)}

    return dice.play(play)


def _odds(request: _Request) -> Json:
    scene, question = request.scene, request.question()
    odds = scene.odds(question, *request.parties())
    supplied = json_supplied(scene.supplied(question, *request.parties()), question.inputs)
    return {**json_odds(question.procedure, odds), "supplied": supplied}


def _play(request: _Request) -> Json:
    scene, question, dice = request.scene, request.question(), Replay(request.arguments)

    def ask(decision: SpendDecision | RerollDecision) -> Any:
        return dice.ask(_prompt(decision))

    def play() -> Json:
        decide = ask if request.arguments.get("decide") else None
        outputs = scene.play(question, *request.parties(), dice=dice, decide=decide)
        played = Played(outputs, outputs["trace"])
        return {**json_roll(question.procedure, played), **_afterwards(scene)}

    return dice.play(play)


def _encounter(request: _Request) -> Json:
    from .encounter import Encounter

    given = dict(request.arguments)
    runs = whole_number("runs", given.pop("runs", 0), most=_MOST_RUNS)
    encounter = Encounter(request.scene.rules, {"save": request.scene.to_json(), **given})
    while encounter.runs < runs:
        encounter.play(min(_RUNS_BETWEEN_REPORTS, runs - encounter.runs))
        request.progress({"encounter": encounter.report()})
    return {"encounter": encounter.report(), "example": encounter.log() if runs else []}


def _prompt(decision: SpendDecision | RerollDecision) -> Json:
    if isinstance(decision, RerollDecision):
        dice = [{"worth": worth, "effect": bool(effects)} for worth, effects in decision.dice]
        return {"for": "reroll", "dice": dice, "most": decision.most}
    offers = [
        {
            "spend": json_entry(offer.spend) | {"value": offer.spend.label},
            "cost": offer.cost,
            "most": offer.most,
            "planned": decision.planned.get(offer.spend, 0),
        }
        for offer in sorted(decision.offers, key=lambda offer: not needs_an_attack(offer.spend))
    ]
    figures = {name: getattr(decision, name) for name in ("momentum", "from_pool", "damage")}
    return {"for": "spends", "offers": offers, **figures, "effects": decision.effects}


def _method(name: str, keys: Keys) -> tuple[Keys, Callable[[_Request], Json]]:
    return keys, partial(_with_dice if "seed" in keys else _without_dice, name)


_CALLS: dict[str, tuple[Keys, Callable[[_Request], Json]]] = {
    "show": ({}, _show),
    "set": ({"heat": int, "momentum": int, "round": int}, _set),
    "odds": ({**QUESTION, **_PARTIES}, _odds),
    "play": ({**QUESTION, **_PARTIES, **DICE, "decide": bool}, _play),
    "encounter": ({"runs": int, "settings": dict, "weapons": dict, "seed": int}, _encounter),
    "add": _method("add", {"sheet!": str, "name": str, "count": int, "leader": str, "gear": list}),
    "begin": _method("begin", {"scene!": str}),
    "remove": _method("remove", {"name!": str}),
    "adjust": _method(
        "adjust",
        {
            "name!": str,
            **dict.fromkeys(("stress", "harms", "reloads"), _FIGURES),
            **dict.fromkeys(("infinity_points", "momentum", "members"), int),
            "counters": dict,
            "acted": bool,
            "leader": bool,
        },
    ),
    "remove_condition": _method("remove_condition", {"name!": str, "condition!": str, **DICE}),
    "start_turn": _method("start_turn", {"name!": str, **DICE}),
    "end_turn": _method("end_turn", {"bank": bool, **DICE}),
    "end_round": _method("end_round", DICE),
    "end_scene": _method("end_scene", DICE),
}
