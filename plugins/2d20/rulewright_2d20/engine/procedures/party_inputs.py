"""From a procedure's inputs to the world that it is played in."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, cast

from rulewright.runtime import Entry, Input, InputError, Output, Procedure, Rulebook, Table
from rulewright.runtime.types import BOOL, INT, ListOf, MapOf, Maybe, OneOf, Type, reference

from ..state.counts import Counts
from ..state.game import Game
from ..state.parties import Given, Held, Party
from ..state.profiles import profile_of
from ..state.world import World
from ..steps.conditions import holding
from ..steps.verb_handlers import game_of
from ..vocabulary.entries import Condition, DamageType
from ..vocabulary.facts import SHEET

Inputs: TypeAlias = Mapping[str, Any]

_LARGEST = 1000
_ARMOUR = reference("armour")
_USUALLY_BORNE = reference(
    "condition", "equipment", "armour", "talent", "program", "difficulty_modifier", "stealth_state"
)
# Tried in turn, since some names are used by several kinds.
BORNE = Maybe(ListOf(OneOf((_USUALLY_BORNE, reference("quality"), reference()))))
_ANY_RATING = Maybe(
    ListOf(OneOf((reference(*_USUALLY_BORNE.kinds, rated=False), reference(rated=False))))
)

_ABOUT_A_PARTY: dict[str, tuple[Type, str]] = {
    "sheet": (SHEET, "The {}'s sheet. It supplies whatever other inputs leave unsaid."),
    "has": (BORNE, "Conditions, gear, talents, modifiers or other rules that the {} bears."),
    "rounds": (INT, "The rounds left of those conditions; without it, they do not run out."),
    "tn": (INT, "The {}'s target number, for any test."),
    "focus": (INT, "The {}'s Focus, for any test; 0 without a sheet."),
    "weapon": (reference("weapon"), "What the {} has in hand; the sheet's first by default."),
    "armour": (
        OneOf((INT, _ARMOUR, ListOf(_ARMOUR))),
        "The {}'s armour: one Soak for all locations, or what is worn.",
    ),
    "cover": (OneOf((INT, reference("cover"))), "The {}'s cover, or a number of cover dice."),
    "stress": (INT, "The stress that the {} has left. With no sheet it is otherwise endless."),
    "bts": (INT, "The {}'s BTS."),
    "morale": (INT, "The {}'s fixed Morale Soak."),
    "morale_dice": (INT, "The {}'s Morale dice."),
    "security": (INT, "The {}'s Security Soak, without BTS."),
    "interference_dice": (INT, "The {}'s Interference dice."),
    "harms": (
        OneOf((INT, MapOf(reference("damage_type"), INT))),
        "The harms that the {} already has: a number, or one for each type of damage.",
    ),
    "counters": (MapOf(reference("counter"), INT), "The {}'s counters."),
    "size": (INT, "The {}'s size; a person is 1."),
    "count": (INT, "How many adversaries make up the {}'s mob, not counting a leader."),
    "leader": (reference("character", "adversary"), "Who leads the {}'s squad or crews it."),
    "player": (BOOL, "Whether the {} is a player character, who wins ties and pays into Heat."),
    "reactions": (INT, "The Reactions that the {} has already taken this round."),
}
_AT_LEAST_ONE = ("count", "rounds")
STANDING = (
    "sheet",
    "rounds",
    "stress",
    "harms",
    "counters",
    "count",
    "leader",
    "player",
    "reactions",
)
"""The inputs that give a party's lasting state, which a scene keeps for itself."""

TABLE_INPUTS = (
    Input("accept", _ANY_RATING, "Rules whose choices are answered yes."),
    Input("decline", _ANY_RATING, "Rules whose choices are answered no."),
    Input("heat_pool", Maybe(INT), "The GM's Heat; without it, enough for anything.", minimum=0),
    Input("momentum_pool", Maybe(INT), "The group's saved Momentum; likewise.", minimum=0),
)
DAMAGE_TYPE = Input(
    "damage_type",
    Maybe(reference("damage_type")),
    "The type that `stress`, `harms` and `damage` are about; physical by default.",
)


@dataclass(frozen=True, eq=False)
class Casting:
    """Which inputs describe the party in one role: input names by what they say."""

    role: str
    names: Mapping[str, str]
    player: bool
    """Whether someone with no sheet is taken for a player character."""

    def inputs(self) -> tuple[Input, ...]:
        declared = []
        for key, name in self.names.items():
            type, description = _ABOUT_A_PARTY[key]
            wanted = type if isinstance(type, Maybe) else Maybe(type)
            numeric = INT in (type, *getattr(type, "options", ()))
            bounds = (int(key in _AT_LEAST_ONE), _LARGEST) if numeric else (None, None)
            declared.append(Input(name, wanted, description.format(self.role), None, *bounds))
        return tuple(declared)

    def said(self, inputs: Inputs) -> tuple[tuple[str, Any], ...]:
        values = ((key, inputs[name]) for key, name in self.names.items())
        return tuple(pair for pair in values if pair[1] is not None)


def casting(role: str, bare: str = "", prefixed: str = "", *, player: bool) -> Casting:
    """`bare` inputs go by their own names, and `prefixed` ones start with the role's."""
    names = {"sheet": role} | {key: key for key in bare.split()}
    return Casting(role, names | {key: f"{role}_{key}" for key in prefixed.split()}, player)


ACTOR = casting("actor", " ".join(key for key in _ABOUT_A_PARTY if key != "sheet"), player=True)
RIVAL = casting("rival", prefixed="has tn focus weapon harms count leader player", player=False)
NOBODY = Casting("rival", {}, player=False)


def party_of(game: Game, sheet: Entry | None, name: str, player: bool = False) -> Party:
    """Someone at full strength. A vehicle always has a crew, if only a nameless one."""
    profile = profile_of(game, sheet)
    player = sheet.kind == "character" if sheet else player
    crew = party_of(game, None, f"the crew of {name}") if profile.nature == "vehicle" else None
    weapon = profile.arms[0] if profile.arms else None
    return Party(profile, name, player, profile.full_stress, weapon=weapon, leader=crew)


def grouped(party: Party, count: int, leader: Party | None) -> Party:
    """A mob, a squad, or a vehicle with its crew."""
    if party.profile.nature == "vehicle" and count == 1:
        crew = leader or party.leader
        assert crew is not None
        shared = [(type, n) for type, n in crew.stress.items() if type in party.profile.tracks]
        stress = Counts([*shared, *party.stress.items()])
        return party._replace(leader=crew, player=crew.player, stress=stress)
    if count == 1 and leader is None:
        return party
    if _group_led(party) is not False:
        raise InputError(f"{party.name} cannot form a mob", "its category must have such a `group`")
    if leader and not _group_led(leader):
        raise InputError(
            f"{leader.name} cannot lead a squad", "its category must have a led `group`"
        )
    return party._replace(members=count, leader=leader)


def _group_led(party: Party) -> bool | None:
    category = party.profile.category if party.profile.nature == "creature" else None
    return category.group.led if category and category.group else None


@lru_cache(maxsize=4096)
def _cast(
    game: Game,
    part: Casting,
    said: tuple[tuple[str, Any], ...],
    type: DamageType,
    present: Party | None,
) -> Party:
    told = dict(said)
    party = present or _newcomer(game, part, told, type)
    has = told.get("has", ())
    for condition in (cast(Condition, entry) for entry in has if entry.kind == "condition"):
        party = holding(party, Held(condition, told.get("rounds", condition.rounds)))
    told["has"] = tuple(entry for entry in has if entry.kind != "condition")
    if isinstance(told.get("armour"), Entry):
        told["armour"] = (told["armour"],)
    if party.profile.nature != "creature" and isinstance(told.get("armour"), tuple):
        raise InputError(f"{party.name} cannot wear armour", "give `armour` as a number")
    given = Given(**{key: told[key] for key in Given._fields if key in told})
    return party._replace(given=given, weapon=told.get("weapon", party.weapon))


def _newcomer(game: Game, part: Casting, told: Inputs, type: DamageType) -> Party:
    sheet, leader = told.get("sheet"), told.get("leader")
    party = party_of(game, sheet, sheet.name if sheet else f"the {part.role}", part.player)
    party = grouped(party, told.get("count", 1), leader and party_of(game, leader, leader.name))
    harms = told.get("harms", {})
    harms = {type: harms} if isinstance(harms, int) else harms
    counters = told.get("counters", {})
    for harmed in (*harms, *([type] if "stress" in told else [])):
        if harmed not in party.profile.tracks:
            raise InputError(f"{party.name} takes no {harmed.name.lower()} damage")
    if any(number < 0 for number in (*harms.values(), *counters.values())):
        raise InputError(f"the {part.role}'s harms and counters cannot be below 0")
    party = party._replace(
        stress=party.stress.setting(type, told["stress"]) if "stress" in told else party.stress,
        harms=Counts((harmed, n) for harmed, n in harms.items() if n),
        player=told.get("player", party.player),
        reactions=told.get("reactions", 0),
        weapon=told.get("weapon", party.weapon),
    )
    return party.marked(counters)


def _named_type(game: Game, inputs: Inputs, first: Party | None) -> DamageType:
    return cast(DamageType, inputs.get("damage_type") or game.numbers.damage_type)


@dataclass(frozen=True, eq=False)
class Move:
    """A procedure as the engine and scenes play it: from one world to the next."""

    castings: tuple[Casting, Casting]
    play: Callable[[Table, World, Inputs], object]
    """Ends by returning the world if the table is tracing; see `outcomes.conclude`."""
    damage_type: Callable[[Game, Inputs, Party], DamageType] = _named_type
    """The type that the procedure is about, given the first party."""

    def __call__(self, table: Table, rules: Rulebook, inputs: Inputs) -> object:
        return self.play(table, self.world(rules, inputs), inputs)

    def world(
        self, rules: Rulebook, inputs: Inputs, present: tuple[Party | None, ...] = (None, None)
    ) -> World:
        """A scene passes the parties that are `present` in it."""
        game = game_of(rules)
        one, other = self.castings
        first = _cast(game, one, one.said(inputs), _named_type(game, inputs, None), present[0])
        type = self.damage_type(game, inputs, first)
        return World(
            game,
            (first, _cast(game, other, other.said(inputs), type, present[1])),
            type,
            inputs["heat_pool"],
            inputs["momentum_pool"],
            inputs["accept"] or (),
            inputs["decline"] or (),
        )


def procedure(
    name: str, description: str, inputs: tuple[Input, ...], outputs: tuple[Output, ...], move: Move
) -> Procedure:
    """Adds the inputs for the move's parties and for the table. `inputs` come first."""
    own = {each.name: each for each in inputs}
    shared = (*move.castings[0].inputs(), *move.castings[1].inputs(), *TABLE_INPUTS)
    declared = (*inputs, *(each for each in shared if each.name not in own))
    return Procedure(name, description, declared, outputs, move)
