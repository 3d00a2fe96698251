"""What makes a 2d20 procedure: the parties, the world that they start in, and what is played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import cast

from rulewright.runtime import Entry, Event, Input, Output, Procedure, Rulebook, Table
from rulewright.runtime.rolled import RolledTable, SeededDice

from ..state.game import Game
from ..state.parties import Party
from ..state.world import World
from ..steps.verb_handlers import game_of
from ..vocabulary.entries import DamageType
from .costly_inputs import Blame, costliest_input
from .party_inputs import TABLE_INPUTS, Inputs, PartyInputs, described_party
from .supplied import supplied_by_party
from .unused_inputs import Scope, warn_of_unused


def _named_type(game: Game, inputs: Inputs, first: Party | None) -> DamageType:
    return cast(DamageType, inputs.get("damage_type") or game.numbers.damage_type)


def _nothing_more(world: World, inputs: Inputs) -> Iterable[Entry]:
    return ()


@dataclass(frozen=True, eq=False)
class Play:
    """A procedure as the engine and scenes play it: from one world to the next."""

    parties: tuple[PartyInputs, PartyInputs]
    play: Callable[[Table, World, Inputs], object]
    """Ends by returning the world, unless that is `optimising`; see `outputs.finish`."""
    events: tuple[Event, ...]
    """Those that it may fire itself, in order."""
    tests: tuple[int, ...] = ()
    """The seats that always make a test."""
    soaks: int | None = None
    """The seat that the procedure itself deals damage to."""
    damage_type: Callable[[Game, Inputs, Party], DamageType] = _named_type
    """The type that the procedure is about, given the first party."""
    in_use: Callable[[World, Inputs], Iterable[Entry]] = _nothing_more
    """What it puts in play besides the parties' rules and the entries that inputs name."""
    inputs: tuple[Input, ...] = ()
    supplies: Callable[[World, Inputs], Inputs] | None = None
    """What sheets supply for its own inputs, where they are left out."""

    def __call__(self, table: Table, rules: Rulebook, inputs: Inputs) -> object:
        return self.start(table, self.world(table, rules, inputs), inputs)

    def start(self, table: Table, world: World, inputs: Inputs) -> object:
        scope = Scope(self.inputs, self.parties, self.events, self.tests, self.soaks, self.in_use)
        warn_of_unused(table, scope, world, inputs)
        return self.play(table, world, inputs)

    def supplied(
        self, rules: Rulebook, inputs: Inputs, present: tuple[Party | None, ...] = (None, None)
    ) -> Inputs:
        world = self.world(RolledTable(SeededDice(0)), rules, inputs, present)
        figures = dict(self.supplies(world, inputs)) if self.supplies else {}
        for seat, part in enumerate(self.parties):
            figures |= supplied_by_party(world, seat, part)
        return figures

    def world(
        self,
        table: Table,
        rules: Rulebook,
        inputs: Inputs,
        present: tuple[Party | None, ...] = (None, None),
    ) -> World:
        """A scene passes the parties that are `present` in it."""
        game = game_of(rules)
        one, other = self.parties
        usual = _named_type(game, inputs, None)
        first = described_party(game, one, one.given(inputs), usual, present[0])
        type = self.damage_type(game, inputs, first)
        return World(
            game,
            (first, described_party(game, other, other.given(inputs), type, present[1])),
            type,
            inputs["heat_pool"],
            inputs["momentum_pool"],
            inputs["accept"] or (),
            inputs["decline"] or (),
            optimising=table.optimising,
        )


def procedure(
    name: str,
    description: str,
    inputs: tuple[Input, ...],
    outputs: tuple[Output, ...],
    play: Play,
    blame: Blame = costliest_input,
) -> Procedure:
    """Adds the inputs for the two parties and for the table. `inputs` come first."""
    own = {each.name: each for each in inputs}
    shared = (*play.parties[0].inputs(), *play.parties[1].inputs(), *TABLE_INPUTS)
    declared = (*inputs, *(each for each in shared if each.name not in own))
    play = replace(play, inputs=declared)
    return Procedure(
        name, description, declared, outputs, play, blame=blame, supplied=play.supplied
    )
