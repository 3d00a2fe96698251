from collections.abc import Mapping
from typing import Any

from rulewright.runtime import (
    Ask,
    Borne,
    Event,
    Fact,
    Input,
    Output,
    Procedure,
    Request,
    Rulebook,
    Table,
    Verb,
    in_play,
    types,
)

_TRAITS = types.ListOf(types.reference("trait"))
READY = Event(
    "ready",
    "Before the dice.",
    ("striker", "foe"),
    (
        Fact("blow.dice", types.DICE, "What will be rolled.", changeable=True),
        Fact("blow.blade", types.reference("blade"), "The blade in use."),
        Fact("foe.guard", types.INT, "Taken off the blow.", changeable=True),
    ),
    grants=True,
    bears=("trait",),
)
STRUCK = Event(
    "struck",
    "After the dice.",
    ("striker", "foe"),
    (
        Fact("roll.total", types.INT, "The dice."),
        Fact("blow.hurt", types.INT, "Before the guard.", changeable=True),
        Fact("blow.style", types.choice("cut", "thrust"), "How it lands.", changeable=True),
        Fact("foe.guard", types.INT, "Taken off the blow."),
    ),
    verbs=(
        Verb(
            "mark",
            "Leave a trait.",
            types.reference("trait"),
            {"to": types.PARTY, "for": types.Maybe(types.DURATION)},
        ),
    ),
    requests=(
        Request(
            "dare",
            "Whether the stake is small.",
            (types.Member("stake", types.INT), types.Member("most", types.INT, default=3)),
            types.BOOL,
        ),
    ),
    bears=("trait",),
)
EVENTS = (READY, STRUCK)


def triangle(n: int) -> int:
    return n * (n + 1) // 2


def _answer(table: Table, ask: Ask, borne: Borne) -> bool:
    return bool(ask.arguments["stake"] <= ask.arguments["most"])


def _strike(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    blade, guard = inputs["blade"], inputs["foe.guard"]
    borne = [Borne("striker", each) for each in (blade, *blade.traits)]
    borne += [Borne("foe", each) for each in inputs["foe.traits"]]
    facts = {"blow.dice": blade.dice, "blow.blade": blade, "foe.guard": guard}
    ready = in_play(borne).fire(table, READY, facts)
    dice, guard = ready.value("blow.dice", blade.dice), ready.value("foe.guard", guard)
    total = dice.flat + table.roll(dice.die, dice.count, "blow").total
    facts = {"roll.total": total, "blow.hurt": total, "blow.style": "cut", "foe.guard": guard}
    struck = ready.in_play.fire(table, STRUCK, facts, _answer)
    table.report("hurt", struck.value("blow.hurt", total) - guard)
    table.report("style", struck.value("blow.style", "cut"))
    table.report("foe.marks", tuple(action.subject for action in struck.actions))


STRIKE = Procedure(
    "strike",
    "One blow.",
    (
        Input("blade", types.reference("blade"), "What strikes."),
        Input("foe.guard", types.INT, "Taken off the blow.", 0, minimum=0),
        Input("foe.traits", _TRAITS, "What the foe bears.", ()),
    ),
    (
        Output("hurt", types.INT, "After the guard."),
        Output("style", types.choice("cut", "thrust"), "How it landed."),
        Output("foe.marks", _TRAITS, "Traits left on the foe."),
    ),
    _strike,
)
PROCEDURES = {"strike": STRIKE}
