"""Loading a saved scene. Nothing is guessed or dropped: a fault is an error that says where."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.runtime import InputError, Rulebook, limits, types
from rulewright.runtime.inputs import read_value
from rulewright.runtime.spelling import did_you_mean, listing

from ..engine.procedures.party_inputs import grouped, party_of
from ..engine.state.counts import Counts
from ..engine.state.game import Game
from ..engine.state.parties import Held, Party
from ..engine.steps.conditions import holding
from ..engine.vocabulary.facts import SHEET
from .combatants import State
from .writing import FORMAT

_SCENE = "format pack version heat momentum round turn acted drew_from_pool combatants"
_COMBATANT = (
    "name sheet player stress harms conditions counters gear discarded weapon reloads "
    "infinity_points momentum reactions members leader"
)
_KINDS_OF_VALUE = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
}


class SaveError(InputError):
    """A saved scene is damaged, is from a later release, or names something that the rules lack."""


class _At(NamedTuple):
    """A value in the save, and the path to it."""

    value: Any
    path: str
    rules: Rulebook

    def fault(self, message: str, hint: str | None = None) -> SaveError:
        subject = f"in the save, `{self.path}`" if self.path else "the save"
        return SaveError(f"{subject} {message}", hint)

    def of(self, kind: type) -> Any:
        if type(self.value) is not kind:
            shown = json.dumps(self.value)
            shown = shown if len(shown) < 40 else _KINDS_OF_VALUE.get(type(self.value), "that")
            raise self.fault(f"must be {_KINDS_OF_VALUE[kind]}, not {shown}")
        return self.value

    def number(self, least: int = 0, most: int = 10**limits.INTEGER_DIGITS) -> int:
        number: int = self.of(int)
        if not least <= number <= most:
            bound = f"at least {least}" if number < least else f"at most {most}"
            raise self.fault(f"must be {bound}, not {number}")
        return number

    def items(self) -> Iterator[_At]:
        return (_At(v, f"{self.path}[{i}]", self.rules) for i, v in enumerate(self.of(list)))

    def members(self) -> dict[str, _At]:
        prefix = f"{self.path}." if self.path else ""
        return {key: _At(v, prefix + key, self.rules) for key, v in self.of(dict).items()}

    def record(self, required: str, optional: str = "") -> dict[str, _At]:
        members, known = self.members(), f"{required} {optional}".split()
        for key in members:
            if key not in known:
                raise self.fault(f"has an unknown key {json.dumps(key)}", did_you_mean(key, known))
        if missing := [key for key in required.split() if key not in members]:
            raise self.fault(f"lacks {listing(missing, 'and')}")
        return members

    def named(self, kind: str, id: str) -> Any:
        try:
            return self.rules.get(kind, id)
        except InputError as error:
            raise self.fault(
                f"does not fit {self.rules.pack}: {error.message}", error.hint
            ) from None

    def entry(self, *kinds: str, rated: bool = True) -> Any:
        members = self.record("kind id", "args")
        kind = members["kind"].of(str)
        if kind not in (kinds or self.rules.kinds):
            hint = f"write {listing(kinds)}" if kinds else None
            raise members["kind"].fault(f"cannot be {json.dumps(kind)}", hint)
        entry = self.named(kind, members["id"].of(str))
        arguments = (
            [each.argument() for each in members["args"].items()] if "args" in members else []
        )
        if not (rated or arguments):
            return entry
        try:
            return read_value(types.reference(kind), entry(*arguments), self.rules)
        except InputError as error:
            raise self.fault(f"has the wrong arguments: {error.message}") from None

    def maybe_entry(self, *kinds: str) -> Any:
        return None if self.value is None else self.entry(*kinds)

    def argument(self) -> object:
        if isinstance(self.value, list):
            return tuple(item.argument() for item in self.items())
        return self.entry() if isinstance(self.value, dict) else self.value

    def table(self, kind: str) -> Counts[Any]:
        rows = [(at.named(kind, id), at.number()) for id, at in self.members().items()]
        if len(dict(rows)) < len(rows):
            raise self.fault("lists one entry twice")
        return Counts(rows)


def read_save(game: Game, text: str | bytes, any_pack: bool) -> State:
    try:
        return _state(game, _At(_parsed(text), "", game.rulebook), any_pack)
    except RecursionError:
        raise SaveError("the save is nested too deeply to be a scene") from None


def _parsed(text: str | bytes) -> object:
    if not isinstance(text, str | bytes):
        raise SaveError("a save is given as JSON text", "read the file, and pass what it holds")
    if not text.strip():
        raise SaveError("the save is empty")
    try:
        source = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(source, object_pairs_hook=_without_repeats, parse_float=_whole_if_it_is)
    except SaveError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SaveError(f"the save is not JSON: {error.msg.lower()} at {place}") from None
    except UnicodeDecodeError:
        raise SaveError("the save is not Unicode text", "save it as UTF-8") from None
    except ValueError:
        raise SaveError("the save holds a number that is far too long") from None


def _whole_if_it_is(digits: str) -> float:
    """Some JSON libraries write 3 as 3.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise SaveError(f"the save gives the key {json.dumps(key)} twice in one object")
        found[key] = value
    return found


def _state(game: Game, save: _At, any_pack: bool) -> State:
    if "format" not in save.members():
        raise SaveError("this is not a saved scene: it has no `format`")
    version = save.members()["format"].number(1)
    if version > FORMAT:
        hint = "upgrade Rulewright"
        raise SaveError(f"the save is in format {version}, and this release reads {FORMAT}", hint)
    at = save.record(_SCENE)
    at["version"].of(str)
    if at["pack"].of(str) != game.rulebook.pack and not any_pack:
        raise SaveError(
            f"the save is for {json.dumps(at['pack'].value)}, not {game.rulebook.pack}",
            "pass `any_pack=True` to play on under these",
        )
    parties: dict[str, Party] = {}
    for each in at["combatants"].items():
        party = _party(game, each, SHEET.kinds)
        if parties.setdefault(party.name, party) is not party:
            raise each.fault(f"is a second combatant called {json.dumps(party.name)}")
    turn = [] if at["turn"].value is None else [at["turn"]]
    for name in (*turn, *at["acted"].items()):
        if name.of(str) not in parties:
            raise name.fault(f"names {json.dumps(name.value)}, who is not a combatant")
    return State(
        parties,
        at["heat"].number(),
        at["momentum"].number(most=game.numbers.momentum_pool),
        at["round"].number(1),
        at["turn"].value,
        dict.fromkeys(at["acted"].value),
        at["drew_from_pool"].of(bool),
    )


def _party(game: Game, saved: _At, kinds: tuple[str, ...], *, crew: bool = False) -> Party:
    at = saved.record(_COMBATANT, "loaded")
    sheet = at["sheet"].maybe_entry(*kinds) if crew else at["sheet"].entry(*kinds)
    if not at["name"].of(str).strip():
        raise at["name"].fault("is empty")
    party = _group(game, party_of(game, sheet, at["name"].value), at)
    points = at["infinity_points"]
    party = party._replace(
        player=at["player"].of(bool),
        stress=_stress(party, at["stress"]),
        harms=_on_tracks(party, at["harms"]),
        counters=Counts(map(_counter, at["counters"].items())),
        gear=tuple(each.entry() for each in at["gear"].items()),
        discarded=frozenset(each.entry(rated=False) for each in at["discarded"].items()),
        weapon=at["weapon"].maybe_entry("weapon"),
        reloads=None if at["reloads"].value is None else at["reloads"].table("weapon"),
        infinity_points=None if points.value is None else points.number(),
        momentum=at["momentum"].number(),
        reactions=at["reactions"].number(),
    )
    for each in at["loaded"].items() if "loaded" in at else ():
        load = each.record("weapon ammunition")
        party = party.loading(
            load["weapon"].entry("weapon"), load["ammunition"].entry("ammunition")
        )
    for each in at["conditions"].items():
        held = _held(each)
        if party.held(held.condition):
            raise each.fault(f"gives {held.condition.name} a second time")
        party = holding(party, held)
    return party


def _group(game: Game, party: Party, at: dict[str, _At]) -> Party:
    leader, members = None, at["members"].number(1)
    if at["leader"].value is not None:
        crewed = party.profile.nature == "vehicle"
        leader = _party(game, at["leader"], ("character", "adversary"), crew=crewed)
    try:
        return grouped(party, members, leader)
    except InputError as error:
        raise at["leader" if leader else "members"].fault(f"is wrong: {error.message}") from None


def _on_tracks(party: Party, saved: _At) -> Counts[Any]:
    table = saved.table("damage_type")
    for type in table:
        if type not in party.profile.tracks:
            raise saved.fault(f"has {type} damage, which {party.name} does not take")
    return table


def _stress(party: Party, saved: _At) -> Counts[Any]:
    table = _on_tracks(party, saved)
    for type in party.profile.full_stress:
        if type not in table:
            raise saved.fault(f"lacks a figure for {type} damage")
    return table


def _counter(saved: _At) -> tuple[tuple[Any, Any], int]:
    at = saved.record("counter weapon count")
    return (at["counter"].entry("counter"), at["weapon"].maybe_entry("weapon")), at["count"].number(
        1
    )


def _held(saved: _At) -> Held:
    at = saved.record(" ".join(Held._fields))
    return Held(
        at["condition"].entry("condition"),
        None if at["rounds"].value is None else at["rounds"].number(1),
        at["stacks"].number(1),
        at["for_scene"].of(bool),
        at["fresh"].of(bool),
    )
