"""The inputs that describe a party, and the party that they come to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from rulewright.runtime import (
    Entry,
    Input,
    InputError,
    remembered,
)
from rulewright.runtime.types import BOOL, INT, ListOf, MapOf, Maybe, OneOf, Type, reference

from ..state.counts import Counts
from ..state.game import Game
from ..state.parties import Given, Held, Party
from ..state.profiles import profile_of
from ..steps.conditions import holding, is_for_crew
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
class PartyInputs:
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

    def given(self, inputs: Inputs) -> tuple[tuple[str, Any], ...]:
        names = self.names.items()
        return tuple([(key, value) for key, name in names if (value := inputs[name]) is not None])


def party_inputs(role: str, bare: str = "", prefixed: str = "", *, player: bool) -> PartyInputs:
    """`bare` inputs go by their own names, and `prefixed` ones start with the role's."""
    names = {"sheet": role} | {key: key for key in bare.split()}
    return PartyInputs(role, names | {key: f"{role}_{key}" for key in prefixed.split()}, player)


ACTOR = party_inputs(
    "actor", " ".join(key for key in _ABOUT_A_PARTY if key != "sheet"), player=True
)
RIVAL = party_inputs(
    "rival", prefixed="has tn focus weapon harms count leader player", player=False
)
NOBODY = PartyInputs("rival", {}, player=False)


def party_of(game: Game, sheet: Entry | None, name: str, player: bool = False) -> Party:
    """Someone at full strength. A vehicle always has a crew, if only a nameless one."""
    profile = profile_of(game, sheet)
    player = sheet.kind == "character" if sheet else player
    crew = party_of(game, None, f"the crew of {name}") if profile.nature == "vehicle" else None
    weapon = profile.arms[0] if profile.arms else None
    return Party(profile, name, player, profile.full_stress, weapon=weapon, leader=crew)


def grouped(party: Party, count: int, leader: Party | None) -> Party:
    """A mob, a squad, or a vehicle with its crew."""
    if party.profile.nature == "vehicle":
        crew = leader or party.leader
        assert crew is not None
        if count > 1:
            _check_forms_mobs(party)
            if crew.profile.sheet:
                _check_forms_mobs(crew)
        shared = [(type, n) for type, n in crew.stress.items() if type in party.profile.tracks]
        stress = Counts([*shared, *party.stress.items()])
        return party._replace(leader=crew, player=crew.player, stress=stress, members=count)
    if count == 1 and leader is None:
        return party
    _check_forms_mobs(party)
    if leader and not _group_led(leader):
        raise InputError(
            f"{leader.name} cannot lead a squad", "its category must have a led `group`"
        )
    return party._replace(members=count, leader=leader)


def _check_forms_mobs(party: Party) -> None:
    if _group_led(party) is not False:
        raise InputError(f"{party.name} cannot form a mob", "its category must have such a `group`")


def _group_led(party: Party) -> bool | None:
    category = party.profile.category if party.profile.nature != "network" else None
    return category.group.led if category and category.group else None


@remembered
def described_party(
    game: Game,
    part: PartyInputs,
    given: tuple[tuple[str, Any], ...],
    type: DamageType,
    present: Party | None,
) -> Party:
    stated = dict(given)
    party = present or _newcomer(game, part, stated, type)
    has = stated.get("has", ())
    for condition in (cast(Condition, entry) for entry in has if entry.kind == "condition"):
        held = Held(condition, stated.get("rounds", condition.rounds))
        if is_for_crew(party, condition):
            party = party._replace(leader=party.leader and holding(party.leader, held))
        else:
            party = holding(party, held)
    stated["has"] = tuple(entry for entry in has if entry.kind != "condition")
    if isinstance(stated.get("armour"), Entry):
        stated["armour"] = (stated["armour"],)
    if party.profile.nature != "creature" and isinstance(stated.get("armour"), tuple):
        raise InputError(f"{party.name} cannot wear armour", "give `armour` as a number")
    figures = Given(**{key: stated[key] for key in Given._fields if key in stated})
    return party._replace(given=figures, weapon=stated.get("weapon", party.weapon))


def _newcomer(game: Game, part: PartyInputs, stated: Inputs, type: DamageType) -> Party:
    sheet, leader = stated.get("sheet"), stated.get("leader")
    party = party_of(game, sheet, sheet.name if sheet else f"the {part.role}", part.player)
    party = grouped(party, stated.get("count", 1), leader and party_of(game, leader, leader.name))
    harms = stated.get("harms", {})
    harms = {type: harms} if isinstance(harms, int) else harms
    counters = stated.get("counters", {})
    for harmed in (*harms, *([type] if "stress" in stated else [])):
        if harmed not in party.profile.tracks:
            raise InputError(f"{party.name} takes no {harmed.name.lower()} damage")
    if any(number < 0 for number in (*harms.values(), *counters.values())):
        raise InputError(f"the {part.role}'s harms and counters cannot be below 0")
    party = party._replace(
        stress=party.stress.setting(type, stated["stress"]) if "stress" in stated else party.stress,
        harms=Counts((harmed, n) for harmed, n in harms.items() if n),
        player=stated.get("player", party.player),
        reactions=stated.get("reactions", 0),
        weapon=stated.get("weapon", party.weapon),
    )
    return party.marked(counters)
