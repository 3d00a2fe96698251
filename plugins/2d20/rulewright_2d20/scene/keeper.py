"""The scene itself. Each generated package has a `Scene`, which is this with its own rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeAlias, TypeVar, cast

from rulewright.runtime import (
    Entry,
    Input,
    InputError,
    Question,
    Rulebook,
    Step,
    Table,
    dice_source,
    types,
)
from rulewright.runtime.inputs import read_input, read_inputs
from rulewright.runtime.procedures import Script
from rulewright.runtime.rolled import RolledTable
from rulewright.runtime.spelling import did_you_mean

from ..engine.procedures import turns
from ..engine.procedures.definition import Play
from ..engine.procedures.party_inputs import BORNE, STANDING, Inputs, party_of
from ..engine.state.parties import Party
from ..engine.state.world import World, gain
from ..engine.steps import conditions
from ..engine.steps.decisions import DECIDE, Decide
from ..engine.steps.turns import end_round, end_scene, end_turn, start_turn
from ..engine.steps.verb_handlers import game_of
from ..engine.vocabulary.facts import SHEET
from .combatants import Combatant, State, new_combatant, snapshot
from .forces import ride_as_mob, vehicle_name
from .momentum import settle_momentum
from .reading import read_save
from .rulings import LARGEST_MOB, Figures, Rulings, whole_number, with_figures
from .summary import summary_of
from .writing import write_save

RolledT = TypeVar("RolledT")
OddsT = TypeVar("OddsT")
Trace: TypeAlias = tuple[Step, ...]

_KEPT_BY_METHODS = {
    turns.TURN_START: "start_turn",
    turns.TURN_END: "end_turn",
    turns.TURNS: "start_turn",
    turns.ROUND_END: "end_round",
    turns.SCENE_END: "end_scene",
}


class SceneKeeper:
    """Combatants, by name, with the Heat and Momentum pools.

    A call that raises leaves the scene as it was. Calls that may roll take a `seed`, or `dice`
    scripted as for `roll`, and otherwise roll at random.
    """

    rules: ClassVar[Rulebook]

    def __init__(self, *, heat: int = 0, momentum: int = 0) -> None:
        self._game = game_of(self.rules)
        self._state = State()
        self.heat, self.momentum = heat, momentum

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _state=self._state.copy())
        return other

    @classmethod
    def from_json(cls, text: str | bytes, *, any_pack: bool = False) -> Self:
        """Load a save, or raise `SaveError`. `any_pack` allows one made with other rules."""
        scene = cls()
        scene._state = read_save(scene._game, text, any_pack)
        return scene

    def to_json(self) -> str:
        return write_save(self.rules, self._state)

    def summary(self) -> dict[str, Any]:
        """All that a screen shows of the scene, as data that JSON can hold."""
        return summary_of(self._game, self._state)

    @property
    def heat(self) -> int:
        return self._state.heat

    @heat.setter
    def heat(self, level: int) -> None:
        self._state.heat = whole_number("heat", level)

    @property
    def momentum(self) -> int:
        """The group's pool."""
        return self._state.momentum

    @momentum.setter
    def momentum(self, level: int) -> None:
        most = self._game.numbers.momentum_pool
        self._state.momentum = whole_number("momentum", level, most=most)

    @property
    def round(self) -> int:
        return self._state.round

    @round.setter
    def round(self, number: int) -> None:
        self._state.round = whole_number("round", number, 1)

    @property
    def turn(self) -> str | None:
        """Whose turn has started and not yet ended."""
        return self._state.turn

    def __getitem__(self, name: str) -> Combatant:
        return snapshot(self._party(name))

    def __iter__(self) -> Iterator[Combatant]:
        return map(snapshot, tuple(self._state.parties.values()))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._state.parties

    def add(
        self,
        sheet: Entry | str,
        name: str | None = None,
        *,
        count: int = 1,
        leader: Entry | str | None = None,
        gear: Iterable[Entry | str] = (),
    ) -> Combatant:
        """Bring in a character, a vehicle with its crew as `leader`, a network, or adversaries."""
        entry = self._read("sheet", SHEET, sheet)
        name = entry.name if name is None else name
        if not isinstance(name, str) or not name.strip():
            raise InputError("a combatant needs a name")
        if name in self:
            raise InputError(
                f"the scene already has someone called `{name}`", "give another `name`"
            )
        led_by = self._read(
            "leader", types.Maybe(types.reference("character", "adversary")), leader
        )
        party = new_combatant(
            self._game, entry, name, whole_number("count", count, 1, LARGEST_MOB), led_by
        )
        carried = self._read("gear", BORNE, [gear] if isinstance(gear, str) else list(gear))
        _refuse_conditions("gear", carried)
        party = party._replace(gear=carried)
        self._state.parties[name] = party
        return snapshot(party)

    def begin(self, scene: Entry | str) -> None:
        """Add a written scene's Heat, forces and networks. Add the player characters first."""
        entry, staged = self._read("scene", types.reference("scene"), scene), copy(self)
        staged.heat += entry.heat or 0
        for party in self._state.parties.values():
            world = gain(staged._world(party), 0, "infinity_points", entry.infinity_points)
            staged._state.keep_parties({party.name: world.parties[0]})
        for force in entry.forces:
            staged.add(force.adversary, force.name, count=force.count)
            if force.vehicle:
                count = force.count if ride_as_mob(force.vehicle) else 1
                name = vehicle_name(force.name, force.vehicle)
                staged.add(force.vehicle, name, count=count, leader=force.adversary)
        for network in entry.networks:
            if network.name not in staged:
                staged.add(network)
        self._state = staged._state

    def remove(self, name: str) -> None:
        state = self._state
        del state.parties[self._party(name).name]
        state.acted.pop(name, None)
        state.turn = None if state.turn == name else state.turn

    def adjust(
        self,
        name: str,
        *,
        stress: Figures = None,
        harms: Figures = None,
        reloads: Figures = None,
        infinity_points: int | None = None,
        momentum: int | None = None,
        members: int | None = None,
        counters: Mapping[str, int] | None = None,
        acted: bool | None = None,
        leader: bool = False,
    ) -> Combatant:
        """Set figures as the GM decides, with no rule involved.

        A bare number is for the track of the game's usual damage, or for the weapon in hand. With
        `leader`, the figures are those of the squad's leader or the vehicle's crew.
        """
        whole = self._party(name)
        if leader and whole.leader is None:
            raise InputError(f"{name} has no leader or crew")
        party = with_figures(
            self._game,
            whole.leader if leader and whole.leader else whole,
            Rulings(stress, harms, reloads, infinity_points, momentum, members, counters),
        )
        party, state = whole._replace(leader=party) if leader else party, self._state
        state.keep_parties({name: party})
        if acted:
            state.acted[name] = None
        elif acted is not None:
            state.acted.pop(name, None)
        return snapshot(party)

    def remove_condition(
        self, name: str, condition: Entry | str, *, seed: int | None = None, dice: Script = None
    ) -> Trace:
        """End a condition as the GM decides. To give one, play `procedures.apply_condition`."""
        entry = self._read("condition", types.reference("condition", rated=False), condition)
        party = self._party(name)
        if not (party.held(entry) or (party.leader and party.leader.held(entry))):
            raise InputError(f"{name} is not {entry.name}")
        return self._each([name], lambda t, w: conditions.remove(t, w, 0, entry), seed, dice)

    def play(
        self,
        question: Question[RolledT, Any],
        actor: str,
        other: str | None = None,
        *,
        seed: int | None = None,
        dice: Script = None,
        decide: Decide | None = None,
    ) -> RolledT:
        """Resolve a procedure between combatants, and keep what it does to them and the pools.

        `decide` is asked for spends and rerolls once the dice are seen.
        """
        for name in ("spend", "reroll") if decide else ():
            if question.inputs.get(name) is not None:
                raise InputError(f"`{name}` is chosen after the dice are seen", "leave it out")
        worlds: list[World] = []
        result = self._here(question, actor, other, worlds.append, decide).roll(seed, dice=dice)
        seated = zip((actor, other), worlds[0].parties, strict=True)
        self._state.keep_parties({name: party for name, party in seated if name is not None})
        self._state.keep_pools(worlds[0])
        return result

    def odds(self, question: Question[Any, OddsT], actor: str, other: str | None = None) -> OddsT:
        """The exact odds of a procedure as things stand. Nothing changes."""
        return self._here(question, actor, other, None).odds()

    def supplied(
        self, question: Question[Any, Any], actor: str, other: str | None = None
    ) -> Mapping[str, Any]:
        """What the combatants supply for inputs that a question leaves out, such as `tn`."""
        procedure = self._here(question, actor, other, None).procedure
        inputs = read_inputs(procedure.name, procedure.inputs, question.inputs, self.rules)
        return procedure.supplied(self.rules, inputs) if procedure.supplied else {}

    def start_turn(self, name: str, *, seed: int | None = None, dice: Script = None) -> Trace:
        self._between_turns()
        state = self._state
        if self._party(name).name in state.acted:
            raise InputError(f"{name} has had a turn in round {self.round}", "call `end_round`")
        trace = self._each([name], start_turn, seed, dice)
        state.turn, state.acted[name], state.drew_from_pool = name, None, False
        return trace

    def end_turn(self, *, bank: bool = True, seed: int | None = None, dice: Script = None) -> Trace:
        """Unless `bank` is false, a player saves unspent Momentum and the GM makes it Heat."""
        if self.turn is None:
            raise InputError("it is nobody's turn", "call `start_turn`")
        trace = self._each([self.turn], end_turn, seed, dice)
        self._state.turn = None
        return (*trace, *settle_momentum(self._state, self._game.numbers, bank=bank))

    def end_round(self, *, seed: int | None = None, dice: Script = None) -> Trace:
        self._between_turns()
        state, numbers = self._state, self._game.numbers
        trace = self._each(state.parties, end_round, seed, dice)
        trace += settle_momentum(state, numbers, bank=False)
        left = max(0, state.momentum - numbers.momentum_decay)
        if left != state.momentum:
            words = f"The group's Momentum goes from {state.momentum} to {left}"
            trace += (Step(words, None, "End of the round"),)
        state.momentum, state.round, state.acted = left, state.round + 1, {}
        return trace

    def end_scene(self, *, seed: int | None = None, dice: Script = None) -> Trace:
        """End what lasts for a scene, and go back to round 1. Stress, harms and pools stay."""
        self._between_turns()
        state = self._state
        trace = self._each(state.parties, end_scene, seed, dice)
        state.round, state.acted = 1, {}
        return trace

    def _between_turns(self) -> None:
        if self.turn is not None:
            raise InputError(f"it is still the turn of {self.turn}", "call `end_turn`")

    def _each(
        self,
        names: Iterable[str],
        step: Callable[[Table, World], World],
        seed: int | None,
        dice: Script,
    ) -> Trace:
        """Play a step for each combatant in turn. The scene changes only if all of them succeed."""
        source, trace, state = dice_source(seed, dice), list[Step](), self._state
        worlds: dict[str, World] = {}
        heat, momentum = state.heat, state.momentum
        for name in names:
            world = self._world(self._party(name))._replace(heat=heat, momentum=momentum)
            table = RolledTable(source)
            worlds[name] = world = table.play(step, world)
            heat, momentum = world.heat or 0, world.momentum or 0
            trace += table.trace
        source.finish()
        state.keep_parties({name: world.parties[0] for name, world in worlds.items()})
        for world in worlds.values():
            state.keep_pools(world)
        return tuple(trace)

    def _here(
        self,
        question: Question[RolledT, OddsT],
        actor: str,
        other: str | None,
        keep: Callable[[World], None] | None,
        decide: Decide | None = None,
    ) -> Question[RolledT, OddsT]:
        """The same question, put to this scene's combatants and pools."""
        procedure, played = question.procedure, question.procedure.play
        if question.rules is not self.rules or not isinstance(played, Play):
            raise InputError(f"`{procedure.name}` is not a procedure of {self.rules.pack}")
        if keep and procedure in _KEPT_BY_METHODS:
            raise InputError(
                "the scene keeps its own time", f"call `{_KEPT_BY_METHODS[procedure]}`"
            )
        if actor == other:
            raise InputError(f"{actor} cannot be on both sides")
        if other is not None and not played.parties[1].names:
            raise InputError(f"`{procedure.name}` involves only one combatant")
        present = (self._present(actor), None if other is None else self._present(other))
        pools = {"heat_pool": self.heat, "momentum_pool": self.momentum}

        def play(table: Table, rules: Rulebook, inputs: Inputs) -> object:
            _refuse_what_is_kept(played, inputs, present)
            world = played.world(table, rules, {**inputs, **pools}, present)
            if keep is None:
                return played.start(table, world, inputs)
            inputs = {**inputs, DECIDE: decide} if decide else inputs
            return keep(cast(World, table.run(played.start, (world, inputs))))

        def supplied(rules: Rulebook, inputs: Inputs) -> Inputs:
            return played.supplied(rules, {**inputs, **pools}, present)

        asked = copy(question)
        asked.procedure = replace(procedure, play=play, supplied=supplied)
        return asked

    def _present(self, name: str) -> Party:
        return self._party(name)._replace(in_turn=name == self.turn)

    def _world(self, party: Party) -> World:
        parties = (party, party_of(self._game, None, "nobody"))
        return World(self._game, parties, self._game.numbers.damage_type, self.heat, self.momentum)

    def _party(self, name: str) -> Party:
        if name not in self:
            hint = did_you_mean(str(name), self._state.parties)
            raise InputError(f"the scene has nobody called `{name}`", hint)
        return self._state.parties[name]

    def _read(self, name: str, type: types.Type, value: object) -> Any:
        return read_input(Input(name, type, ""), value, self.rules)


def _refuse_what_is_kept(played: Play, inputs: Inputs, present: tuple[Party | None, ...]) -> None:
    kept = ["heat_pool", "momentum_pool"]
    for part, party in zip(played.parties, present, strict=True):
        if party:
            kept += [part.names[key] for key in STANDING if key in part.names]
            if "has" in part.names:
                _refuse_conditions(part.names["has"], inputs[part.names["has"]] or ())
    for name in kept:
        if inputs[name] is not None:
            raise InputError(f"the scene supplies `{name}`", "leave it out")


def _refuse_conditions(name: str, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.kind == "condition":
            hint = "play `procedures.apply_condition`"
            raise InputError(f"`{name}` holds {entry}, and the scene keeps conditions itself", hint)
