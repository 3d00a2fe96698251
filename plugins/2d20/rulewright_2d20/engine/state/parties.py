"""Someone or something in a procedure, and its state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, cast

from rulewright.runtime import Borne, Entry, FrozenMap, remembered, same_entry
from rulewright.runtime.bearers import add_ratings

from ..vocabulary.entries import (
    Armour,
    Arms,
    Condition,
    Counter,
    Cover,
    DamageType,
    HitLocation,
    Skill,
)
from .counts import Counts
from .profiles import Profile

STATES = ("active", "disabled", "destroyed")
Bearing: TypeAlias = frozenset[Borne]
"""All that a party bears, with no role yet."""


class Held(NamedTuple):
    """A condition that someone has. With no `rounds` it does not run out."""

    condition: Condition
    rounds: int | None = None
    stacks: int = 1
    for_scene: bool = False
    fresh: bool = False
    """Gained since its bearer's turn began, so the end of that turn uses none of it up."""


class Given(NamedTuple):
    """What a procedure's inputs say about a party, overruling its sheet."""

    has: tuple[Entry, ...] = ()
    tn: int | None = None
    focus: int | None = None
    armour: int | tuple[Armour, ...] | None = None
    cover: int | Entry | None = None
    bts: int | None = None
    morale: int | None = None
    morale_dice: int | None = None
    security: int | None = None
    interference_dice: int | None = None
    size: int | None = None


class Party(NamedTuple):
    profile: Profile
    name: str
    player: bool
    stress: Counts[DamageType]
    """What is left of each track. One that is not listed never runs out."""
    given: Given = Given()
    harms: Counts[DamageType] = Counts()
    conditions: tuple[Held, ...] = ()
    counters: Counts[tuple[Counter, Entry | None]] = Counts()
    gear: tuple[Entry, ...] = ()
    discarded: frozenset[Entry] = frozenset()
    weapon: Arms | None = None
    members: int = 1
    leader: Party | None = None
    """Who leads the squad or crews the vehicle."""
    within: Party | None = None
    """The squad or vehicle from which an attack has picked this party out."""
    momentum: int = 0
    reactions: int = 0
    in_turn: bool = False
    infinity_points: int | None = None
    reloads: Counts[Entry] | None = None
    """Like Infinity points, these are counted only in a scene."""
    loaded: FrozenMap[Entry, Entry] = FrozenMap()
    """The weapons that now hold something other than the first ammunition in their loadout."""

    def bearing(self) -> Bearing:
        cover = self.given.cover
        extras = (*self.gear, *self.given.has, *self.worn(), *self._added_guards())
        if isinstance(cover, Entry):
            extras += (cover,)
        if self.leader and self.host() is not self.profile:
            extras += self.host().guards
        held = tuple((each.condition, each.stacks) for each in self.conditions)
        return _bearing(self.profile, extras, held, self.discarded)

    def bears_as(self, other: Party) -> bool:
        """A quick way to tell that `bearing` has not changed."""
        return self is other or (
            self.profile is other.profile
            and self.leader is other.leader
            and self.given is other.given
            and self.conditions is other.conditions
            and self.gear is other.gear
            and self.discarded is other.discarded
        )

    def later_rules(self) -> tuple[Entry, ...]:
        """What the engine itself may yet put in play in this party's seat."""
        return (*self._stand_ins(), *self._implied())

    def _implied(self) -> list[Condition]:
        """All that its conditions imply. `bearing` hides one while another rating of it is held."""
        parties = (self, *(other for other in (self.leader, self.within) if other))
        found = [each for p in parties for held in p.conditions for each in held.condition.implies]
        for condition in found:
            found += [each for each in condition.implies if each not in found]
        return found

    def _stand_ins(self) -> Iterator[Entry]:
        """What is borne by anyone who might take this party's place in the course of an attack."""
        for other in (self.leader, self.within):
            if other:
                yield from (each.entry for each in other.bearing())
                cover = (other if other is self.within else self).profile.field("crew_cover")
                yield from (cover,) if isinstance(cover, Entry) else ()

    def usual_weapon(self) -> Arms | None:
        """The first on its sheet that it still has."""
        arms = self.profile.arms
        return next((each for each in arms if not self.has_discarded(each)), next(iter(arms), None))

    def loadout(self, weapon: Entry | None) -> tuple[Entry, ...]:
        """The ammunition that it, or its crew or leader, carries for a weapon."""
        sheets = (self.profile, self.tester())
        found = (each.field("loadout", {}).get(weapon) for each in sheets)
        return next(filter(None, found), ())

    def loaded_in(self, weapon: Entry) -> Entry | None:
        return self.loaded.get(weapon) or next(iter(self.loadout(weapon)), None)

    def loading(self, weapon: Entry | None, ammunition: Entry | None) -> Party:
        """Ammunition that it carries stays in the weapon. Any other is for one attack."""
        if not (weapon and ammunition) or ammunition not in (carried := self.loadout(weapon)):
            return self
        others = {key: held for key, held in self.loaded.items() if key != weapon}
        changed = {} if ammunition == carried[0] else {weapon: ammunition}
        return self._replace(loaded=FrozenMap(others | changed))

    def has_discarded(self, entry: Entry) -> bool:
        return bool(self.discarded) and any(same_entry(entry, gone) for gone in self.discarded)

    def held(self, condition: Entry) -> Held | None:
        if condition.args and getattr(condition, "stacking", None) == "separate":
            return next((h for h in self.conditions if h.condition == condition), None)
        return next((h for h in self.conditions if same_entry(h.condition, condition)), None)

    def can_have(self, condition: Entry) -> bool:
        # A package generated by release 1.0.0 has no such field.
        natures = getattr(condition, "of", ())
        return not natures or self.profile.nature in natures

    def worn(self) -> tuple[Armour, ...]:
        armour = self.given.armour
        worn = self.profile.worn if armour is None else () if isinstance(armour, int) else armour
        added = (cast(Armour, e) for e in (*self.gear, *self.given.has) if e.kind == "armour")
        return tuple(piece for piece in (*worn, *added) if not self.has_discarded(piece))

    def armour_at(self, location: Entry | None) -> int:
        """With no location, as for damage that has none, the weakest point is struck."""
        if isinstance(self.given.armour, int):
            return self.given.armour
        if location is None:
            return min(
                (self.armour_at(at) for at in self.locations() if not strikes_crew(at)), default=0
            )
        if location.kind == "vehicle_location":
            return int(self.profile.field("soak", {}).get(location, 0))
        zone = cast(HitLocation, location).armour
        return max((getattr(piece, zone) for piece in self.worn()), default=0)

    def locations(self) -> tuple[Entry, ...]:
        """What each face of the test die strikes."""
        return _locations(self.profile)

    def struck_at(self, location: Entry) -> Entry | None:
        """Where a hit on this location lands. None for a vehicle's arm or a creature's hull."""
        # Armour that is given as a number is the same everywhere, so any location will do.
        if location.kind != self.locations()[0].kind and not isinstance(self.given.armour, int):
            return None
        return _or_substitute(self.profile, location)

    def bts(self) -> int:
        if self.given.bts is not None:
            return self.given.bts
        own = self.profile.field("bts", 0) if self.given.armour is None else 0
        return int(max([own, *(piece.bts for piece in self.worn())]))

    def security(self) -> int:
        """Sheets print Security with BTS counted in."""
        host = self.host()
        printed = host.field("security", 0) - host.field("bts", 0)
        added = (program.security or 0 for program in self._added_guards())
        return _given_or(self.given.security, max(printed, 0, *added))

    def _added_guards(self) -> tuple[Any, ...]:
        return defensive_programs((*self.gear, *self.given.has))

    def host(self) -> Profile:
        """Whose network it is on: a vehicle with no Firewall is part of its commander's."""
        adopted = self.profile.nature == "vehicle" and self.profile.field("firewall") is None
        return self.tester() if adopted else self.profile

    def full_stress(self, type: DamageType) -> int | None:
        """The size of a track, if that is known. A vehicle may use its crew's Firewall."""
        own = self.profile.full_stress.get(type)
        if own is None and (crew := self.crew()) and type in self.profile.tracks:
            return crew.profile.full_stress.get(type)
        return own

    def morale(self) -> int:
        return _given_or(self.given.morale, self.profile.field("morale", 0))

    def cover_dice(self) -> int:
        cover = self.given.cover
        return cast(Cover, cover).dice if isinstance(cover, Entry) else cover or 0

    def tester(self) -> Profile:
        """Whose skills it tests with."""
        return (self.acting_leader() or self).profile

    def acting_leader(self) -> Party | None:
        """Its crew or leader. A squad acts as a mob while its leader is out of action."""
        leader = self.squad_leader()
        return None if leader and leader.is_out_of_action() else self.leader

    def is_out_of_action(self) -> bool:
        """Whether harms have disabled it, or a condition incapacitates it."""
        if self.harms and self.state() != "active":
            return True
        if not self.conditions:
            return False
        held = _with_implied((each.condition, 1) for each in self.conditions)
        # A package generated by release 1.0.0 has no such field.
        return any(getattr(condition, "incapacitates", False) for condition, _ in held)

    def target_number(self, skill: Skill | None, attribute: Entry | None = None) -> int | None:
        if self.given.tn is not None:
            return self.given.tn
        return self.tester().target_number(skill, attribute)

    def usual_d20s(self) -> int:
        if self.profile.nature != "creature":
            return self.members * (self.tester() if self.tester().sheet else self.profile).d20s
        leader = self.acting_leader()
        return self.members * self.profile.d20s + (leader.profile.d20s if leader else 0)

    def is_group(self) -> bool:
        return self.members > 1 or self.squad_leader() is not None

    def squad_leader(self) -> Party | None:
        return self.leader if self.profile.nature == "creature" else None

    def crew(self) -> Party | None:
        return self.leader if self.profile.nature == "vehicle" else None

    def state(self) -> str:
        limit = self.profile.category.harm_limit if self.profile.category else None
        worst = 0
        for type, harms in self.harms.items():
            track = self.profile.tracks[type]
            if track.vital or self.profile.nature == "network":
                worst = max(worst, (harms >= track.disabled_at) + (harms >= track.destroyed_at))
            worst = max(worst, limit is not None and harms >= limit)
        return STATES[worst]

    def counter_key(self, counter: Counter) -> tuple[Counter, Entry | None]:
        return counter, self.weapon if counter.per_weapon else None

    def marked(self, counters: Mapping[Counter, int]) -> Party:
        """With just these counters, for the weapon in hand."""
        marks = ((self.counter_key(counter), n) for counter, n in counters.items() if n)
        return self._replace(counters=Counts(marks))

    def visible_counters(self) -> Counts[Counter]:
        seen = self.counters.keeping(lambda key: key == self.counter_key(key[0]))
        return Counts(sorted(((key[0], n) for key, n in seen.items()), key=lambda row: row[0].id))

    def without_counters(self, *lasting: str) -> Party:
        if not self.counters:
            return self
        return self._replace(counters=self.counters.keeping(lambda k: k[0].lasts not in lasting))


# `steps.spare_rounds` relies on there being no fact about how long a condition has left.
PARTY_FACTS: dict[str, Callable[[Party], Any]] = {
    "sheet": lambda party: party.profile.sheet,
    "tags": lambda party: party.profile.field("tags", ()),
    "player": lambda party: party.player,
    "vehicle": lambda party: party.profile.nature == "vehicle",
    "leader": lambda party: party.leader and party.leader.profile.sheet,
    "in_turn": lambda party: party.in_turn,
    "size": lambda party: _given_or(party.given.size, party.profile.field("size", 1)),
    "members": lambda party: party.members,
    "attributes": lambda party: party.tester().field("attributes", FrozenMap()),
    "expertise": lambda party: party.tester().every_rank(0),
    "focus": lambda party: party.tester().every_rank(1),
    "armour": Party.worn,
    "weapon": lambda p: None if p.weapon is None or p.has_discarded(p.weapon) else p.weapon,
    # A ram that strikes the crew has still hit the vehicle.
    "impact_damage": lambda party: (party.within or party).profile.field("impact_damage"),
    "bts": Party.bts,
    "morale": Party.morale,
    "security": Party.security,
    "stress": lambda party: party.stress,
    "full_stress": lambda party: party.profile.full_stress,
    "harms": lambda party: party.harms,
    "counters": Party.visible_counters,
    "momentum": lambda party: party.momentum,
    "infinity_points": lambda party: party.infinity_points or 0,
}


def defensive_programs(entries: Iterable[Entry]) -> tuple[Any, ...]:
    """The programs that give Security, among these entries or on the devices among them."""
    found = (each for entry in entries for each in (entry, *getattr(entry, "programs", ())))
    return tuple(each for each in found if each.kind == "program" and cast(Any, each).security)


def _given_or(given: int | None, printed: int) -> int:
    return printed if given is None else given


@remembered
def _bearing(
    profile: Profile,
    extras: tuple[Entry, ...],
    held: tuple[tuple[Condition, int], ...],
    discarded: frozenset[Entry],
) -> Bearing:
    kept = (
        entry
        for entry in (*profile.game.standing_rules, *profile.entries, *extras)
        if not any(same_entry(entry, gone) for gone in discarded)
    )
    conditions = (Borne("", each, (("stacks", n),)) for each, n in _with_implied(held))
    return frozenset((*add_ratings(Borne("", entry) for entry in kept), *conditions))


def _with_implied(held: Iterable[tuple[Condition, int]]) -> list[tuple[Condition, int]]:
    found = list(held)
    for condition, _ in found:
        for implied in condition.implies:
            if not any(same_entry(implied, other) for other, _ in found):
                found.append((implied, 1))
    return found


@remembered
def _locations(profile: Profile) -> tuple[Entry, ...]:
    game = profile.game
    table = profile.field("hit_locations") or game.numbers.hit_locations
    return tuple(_or_substitute(profile, table.at(face)) for face in game.test_die.faces)


def _or_substitute(profile: Profile, location: Entry) -> Entry:
    """A vehicle with no weapons is hit elsewhere."""
    return location if profile.arms else getattr(location, "otherwise_hits", None) or location


def strikes_crew(location: Entry | None) -> bool:
    return getattr(location, "strikes", None) == "crew"
