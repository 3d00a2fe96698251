"""Warnings about inputs that are allowed, but that change nothing in the question asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from rulewright.runtime import Entry, Event, Forecast, Input, Table, spell, types
from rulewright.runtime.spelling import listing

from ..state.parties import defensive_programs
from ..state.rules_in_play import ANALYSIS
from ..state.world import World
from ..steps.decisions import DECIDE
from ..steps.skill_rolls import TESTING
from ..vocabulary.events import COMBAT
from .party_inputs import Inputs, PartyInputs

_Warning: TypeAlias = tuple[str, str | None]

# For each input about a party's Soak, the layer that it gives.
_LAYERS = {name: name for name in ("armour", "cover", "morale", "morale_dice", "security", "bts")}
_LAYERS["interference_dice"] = "interference"
# Inputs that do nothing but supply a fact, with that fact.
_ONLY_FACTS = {
    "aim": "attack.aim",
    "braced": "attack.braced",
    "engaged": "attack.engaged",
    "exploit": "attack.exploited",
    "one_handed": "attack.one_handed",
    "relies_on": "test.relies_on",
    "deliberate": "fall.deliberate",
}
# The engine uses these kinds only when an input of their own names them.
_NOT_JUST_BORNE = {
    "ammunition": "ammunition",
    "cover": "cover",
    "spend": "bought",
    "technique": "the attack",
    "weapon": "a weapon in hand",
}


class Scope(NamedTuple):
    """What a procedure can do. `definition.Play` explains the fields."""

    inputs: tuple[Input, ...]
    parties: tuple[PartyInputs, PartyInputs]
    events: tuple[Event, ...]
    tests: tuple[int, ...]
    soaks: int | None
    in_use: Callable[[World, Inputs], Iterable[Entry]]


def warn_of_unused(table: Table, scope: Scope, world: World, inputs: Inputs) -> None:
    question = _Question(scope, world, inputs)
    for message, hint in question.about_the_procedure():
        table.warn(message, hint)
    for seat, party in enumerate(scope.parties):
        for key, value in party.given(inputs):
            for message, hint in question.about_a_party(seat, key, party.names[key], value):
                table.warn(message, hint)


class _Question:
    def __init__(self, scope: Scope, world: World, inputs: Inputs) -> None:
        self._scope, self._world, self._inputs = scope, world, inputs

    @cached_property
    def _forecast(self) -> Forecast:
        """Of the whole procedure, with every entry in any role."""
        world, inputs = self._world, self._inputs
        entries = [each.entry for party in world.parties for each in party.bearing()]
        entries += (entry for party in world.parties for entry in party.later_rules())
        entries += self._scope.in_use(world, inputs)
        for name in ("action", "defence", "recovery", "spend", "condition", "qualities"):
            named = inputs.get(name)
            entries += (
                e for e in (named if type(named) is tuple else (named,)) if isinstance(e, Entry)
            )
        if inputs.get("spend") == "best" or inputs.get(DECIDE):
            entries += world.game.rulebook.all("spend")
        bearers = frozenset((None, entry) for entry in entries if entry.handlers)
        events = self._scope.events
        if not self._always_tests(0):
            events = tuple(event for event in events if event not in TESTING)
        return ANALYSIS.forecast(bearers, events)

    def _is_read(self, *paths: str) -> bool:
        return not self._forecast.reads_anywhere.isdisjoint(paths)

    def about_the_procedure(self) -> Iterator[_Warning]:
        given = self._inputs.get
        for name, fact in _ONLY_FACTS.items():
            if given(name) and not self._is_read(fact):
                hint = "it is for a called shot, so buy one with `spend`" if name == "aim" else None
                yield f"`{name}` changes nothing, since no rule in play depends on it", hint
        if given("reroll") not in (None, "none") and "roll.rerolls" not in self._forecast.changes:
            hint = "buy a reroll with `spend`"
            yield "`reroll` changes nothing, since no rule in play allows a reroll", hint
        if given("target_difficulty", 1) != 1 and not given("defence"):
            message = "`target_difficulty` changes nothing, since the target makes no defence"
            yield message, "name its Reaction with `defence`, or give the attack's `difficulty`"
        for name in ("attribute", "untrained"):
            if given(name) is not None and not self._always_tests(0):
                hint = "give a `difficulty` to call for one"
                yield f"`{name}` changes nothing, since the action has no test of its own", hint
        if given("from_pool") and not (given("spend") or given("single_out") or given(DECIDE)):
            yield "`from_pool` changes nothing, since nothing is bought", "give `spend`"
        if given("assistant_focus") and not any(type(a) is int for a in given("assistants") or ()):
            message = "`assistant_focus` changes nothing, since no helper is a target number"
            yield message, "give `assistants`"
        if given("location") and not self._soaks("armour") and not self._is_read("attack.location"):
            yield "`location` changes nothing, since armour does not soak this damage", None
        for name in ("accept", "decline"):
            for rule in given(name) or ():
                asks = any("choose" in handler.requests for handler in rule.handlers)
                if not (asks and self._forecast.notices(rule)):
                    yield f"`{name}` names {rule.name}, which offers no choice here", None

    def about_a_party(self, seat: int, key: str, name: str, value: object) -> Iterator[_Warning]:
        if key == "has" and isinstance(value, tuple):
            yield from filter(None, (self._about_borne(seat, name, entry) for entry in value))
        elif key in _LAYERS and value and not self._counts_as_soak(seat, key):
            yield self._about_soak(seat, f"`{name}`")
        elif key in ("tn", "focus") and not self._tests(seat):
            hint = "name its Reaction with `defence`" if "defence" in self._inputs else None
            yield f"`{name}` changes nothing, since {self._name(seat)} makes no test", hint
        elif key == "size" and not self._reads_about_a_party("size"):
            yield f"`{name}` changes nothing, since no rule in play depends on it", None
        elif key == "rounds" and not self._has_conditions(seat):
            yield f"`{name}` changes nothing, since no condition is given", "give one with `has`"
        elif key == "reactions" and value and not self._may_react(seat):
            yield f"`{name}` changes nothing, since {self._name(seat)} takes no Reaction", None
        elif key == "weapon" and not self._uses_weapon(seat):
            hint = "to put one of its qualities in play, name that with `has`"
            yield f"`{name}` changes nothing, since the weapon is not used here", hint

    def _name(self, seat: int) -> str:
        return self._world.parties[seat].name

    def _has_conditions(self, seat: int) -> bool:
        party = self._world.parties[seat]
        return bool(party.conditions or (party.leader and party.leader.conditions))

    def _tests(self, seat: int) -> bool:
        return self._always_tests(seat) or "test" in self._forecast.verbs

    def _always_tests(self, seat: int) -> bool:
        given = self._inputs.get
        if seat in self._scope.tests:
            return True
        if seat:
            return bool(given("defence"))
        return (
            given("difficulty") is not None
            or getattr(given("action"), "difficulty", None) is not None
        )

    def _may_react(self, seat: int) -> bool:
        return any(self._inputs.get(name) for name in (("action", "reacts"), ("defence",))[seat])

    def _uses_weapon(self, seat: int) -> bool:
        if "defence" in self._inputs or self._world.parties[seat].counters:
            return True
        if self._reads_about_a_party("weapon"):
            return True
        forecast = self._forecast
        return "mark" in forecast.verbs or any(word == "reloads" for _, word in forecast.words)

    def _reads_about_a_party(self, fact: str) -> bool:
        return self._is_read(*(f"{role}.{fact}" for role in (*COMBAT, "actor", "rival")))

    def _layers(self) -> tuple[str, ...]:
        given: tuple[str, ...] | None = self._inputs.get("soak")
        return self._world.damage_type.soak if given is None else given

    def _soaks(self, layer: str) -> bool:
        """Whether the layer may count against the procedure's own damage."""
        if layer in self._layers():
            return True
        return not self._forecast.changes.isdisjoint(("soak.layers", "attack.damage_type"))

    def _counts_as_soak(self, seat: int, key: str) -> bool:
        party = self._world.parties[seat]
        if seat == self._scope.soaks and self._soaks(_LAYERS[key]):
            return True
        if "deal" in self._forecast.verbs:
            return True
        if key == "cover":
            return isinstance(party.given.cover, Entry) and self._forecast.notices(
                party.given.cover
            )
        if key != "armour":
            return self._reads_about_a_party(key)
        # Armour brings its own effects and its BTS, and takes the place of what the sheet wears.
        worn = (*party.worn(), *party.profile.worn)
        if worn and seat != self._scope.soaks and self._reads_about_a_party("armour"):
            return True
        has_bts = party.profile.field("bts") or any(piece.bts for piece in worn)
        return any(map(self._forecast.notices, worn)) or bool(
            has_bts and self._counts_as_soak(seat, "bts")
        )

    def _about_soak(self, seat: int, what: str) -> _Warning:
        if seat != self._scope.soaks:
            return f"{what} changes nothing, since {self._name(seat)} takes no damage here", None
        names = self._scope.parties[seat].names
        right = [names[key] for key, layer in _LAYERS.items() if layer in self._layers()]
        damage = f"{self._world.damage_type.name.lower()} damage"
        hint = f"give {listing(right)}" if right else None
        return f"{what} does not soak this {damage}", hint

    def _about_borne(self, seat: int, name: str, entry: Entry) -> _Warning | None:
        right = self._input_for(seat, entry.kind)
        hint = f'write `{right}="{spell(entry)}"`' if right else None
        if right and entry.kind in _NOT_JUST_BORNE:
            return f"{entry} in `{name}` does not count as {_NOT_JUST_BORNE[entry.kind]}", hint
        needs_test = entry.kind == "terrain" and getattr(entry, "difficulty", None) is not None
        if needs_test and right and not (seat or self._always_tests(0)):
            return f"no test is made to cross {entry}", f"{hint}, or give `difficulty=0`"
        if entry.kind == "condition" or self._may_act(seat, entry):
            return None
        if defensive_programs((entry,)) and self._counts_as_soak(seat, "security"):
            return None
        if entry.kind == "armour":
            return (
                None
                if self._counts_as_soak(seat, "armour")
                else self._about_soak(seat, f"{entry} in `{name}`")
            )
        if self._forecast.notices(entry):
            hint = f"it works for the {COMBAT[1 - seat]}, so name it in `{COMBAT[1 - seat]}_has`"
        elif hint is None and entry.automation != "automated":
            hint = f"it is {entry.automation}"
        return f"{entry} in `{name}` changes nothing here", hint

    def _may_act(self, seat: int, entry: Entry) -> bool:
        forecast = self._forecast
        if not forecast.notices(entry):
            return False
        if self._scope.parties[0].role != COMBAT[0] or "deal" in forecast.verbs:
            return True
        heard = {event.name for event in forecast.events_heard}
        roles = {handler.role for handler in entry.handlers if handler.event in heard}
        return forecast.looks_for(entry) or roles != {COMBAT[1 - seat]}

    def _input_for(self, seat: int, kind: str) -> str | None:
        """The input that takes this kind of entry for this party, if there is one."""
        own, other = (set(self._scope.parties[each].names.values()) for each in (seat, 1 - seat))
        own |= {"defence"} if seat else set()
        other |= set() if seat else {"defence"}
        takers = [
            each.name
            for each in self._scope.inputs
            if not each.name.endswith(("has", "accept", "decline")) and kind in _kinds(each.type)
        ]
        return min(takers, key=lambda name: (name not in own, name in other), default=None)


def _kinds(type: types.Type) -> set[str]:
    return {
        k for part in types.parts(type) if isinstance(part, types.Reference) for k in part.kinds
    }
