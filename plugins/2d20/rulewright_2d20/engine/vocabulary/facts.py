"""Everything that effects can read or change. `events` says which of them each event offers."""

from rulewright.runtime import Fact
from rulewright.runtime.types import (
    BOOL,
    DICE,
    INT,
    TEXT,
    ListOf,
    MapOf,
    Maybe,
    Type,
    choice,
    reference,
)

from .verbs import LAYER, LOCATION

ARMS = reference("weapon", "technique", "program")
SHEET = reference("character", "adversary", "vehicle", "network")
ACTION_TYPE = choice("free", "minor", "standard", "reaction")
SENSE = choice("sight", "hearing", "systems")

_PERSON = reference("character", "adversary")
_SKILL = reference("skill")
_TYPE = reference("damage_type")
_PURPOSE = choice("task", "attack", "defence", "recovery", "self_care", "called")
_ACTION = Maybe(reference("action"))

_OF_A_PARTY: dict[str, tuple[Type, str]] = {
    "sheet": (Maybe(SHEET), "The character, adversary, vehicle or network, if one was named."),
    "tags": (ListOf(TEXT), "The tags of that sheet."),
    "player": (BOOL, "Whether it is a player character."),
    "vehicle": (BOOL, "Whether it is a vehicle."),
    "leader": (Maybe(_PERSON), "The sheet of whoever leads the squad or crews the vehicle."),
    "in_turn": (BOOL, "Whether a scene has started its turn, and has not yet ended it."),
    "size": (INT, "Its size; a person is 1."),
    "members": (INT, "How many are left of a mob; otherwise 1."),
    "attributes": (MapOf(reference("attribute"), INT), "Its attributes."),
    "expertise": (MapOf(_SKILL, INT), "Its Expertise ranks."),
    "focus": (MapOf(_SKILL, INT), "Its Focus ranks."),
    "armour": (ListOf(reference("armour")), "The armour that it wears."),
    "weapon": (Maybe(reference("weapon")), "The weapon that it has in hand, if that is known."),
    "impact_damage": (Maybe(DICE), "What it deals in a collision, if it is a vehicle."),
    "bts": (INT, "Its BTS."),
    "morale": (INT, "Its fixed Morale Soak."),
    "security": (INT, "Its Security Soak, without BTS."),
    "stress": (MapOf(_TYPE, INT), "The stress that it has left, where that is known."),
    "full_stress": (MapOf(_TYPE, INT), "The size of each track that its sheet gives."),
    "harms": (MapOf(_TYPE, INT), "The harms that it has suffered."),
    "counters": (MapOf(reference("counter"), INT), "Its counters that are above 0."),
    "momentum": (INT, "Its unspent Momentum."),
    "infinity_points": (INT, "Its Infinity points."),
}


def party_facts(role: str) -> tuple[Fact, ...]:
    return tuple(Fact(f"{role}.{name}", *about) for name, about in _OF_A_PARTY.items())


def _fact(path: str, type: Type, description: str, label: str = "") -> Fact:
    return Fact(path, type, description, label=label)


EVERYWHERE = (
    _fact("pools.heat", INT, "The GM's Heat."),
    _fact("pools.momentum", INT, "The group's saved Momentum."),
    Fact("spent", INT, "In a spend, the Momentum paid for it.", only_in="spend"),
    Fact("bought", INT, "In a spend, how many times it was bought.", only_in="spend"),
    Fact("stacks", INT, "In a condition, how many times it has stacked.", only_in="condition"),
)

_FACTS = (
    _fact("declared.action", _ACTION, "The action, if one was named."),
    _fact("declared.type", ACTION_TYPE, "How much of a turn it takes."),
    _fact("declared.reactions", INT, "The Reactions that the actor has taken this round."),
    _fact("declared.heat", INT, "Its cost in Heat.", "Heat cost"),
    _fact("declared.momentum", INT, "Its cost in Momentum.", "Momentum cost"),
    _fact("declared.infinity_points", INT, "Its cost in Infinity points.", "Infinity point cost"),
    #
    _fact("test.skill", Maybe(_SKILL), "The skill, if it is known."),
    _fact("test.attribute", Maybe(reference("attribute")), "That skill's attribute."),
    _fact("test.relies_on", ListOf(SENSE), "What the test depends on."),
    _fact("test.purpose", _PURPOSE, "Why it is made; a rule asks for a `called` one."),
    _fact("test.action", _ACTION, "The action that it is part of, if one was named."),
    _fact("test.opposed", BOOL, "Whether it is face to face."),
    _fact("test.usual_d20s", INT, "The d20s that the actor rolls when none are added."),
    _fact("test.bought_d20s", INT, "The d20s being bought."),
    _fact("test.infinity_points", INT, "The Infinity points being spent on dice."),
    _fact("test.tn", INT, "The target number.", "TN"),
    _fact("test.focus", INT, "A d20 at or under this scores two successes.", "Focus"),
    _fact("test.difficulty", INT, "The successes needed."),
    _fact("test.d20s", INT, "The d20s to roll."),
    _fact("test.complication_range", INT, "How many top faces complicate.", "Complication range"),
    _fact("test.bonus_momentum", INT, "Momentum added to a success.", "bonus Momentum"),
    _fact("test.rerolls", INT, "How many failed d20s are rolled again.", "d20 rerolls"),
    _fact("test.successes", INT, "The successes rolled, with any help."),
    _fact("test.complications", INT, "The Complications rolled.", "Complications"),
    _fact("test.success", BOOL, "Whether the test passed, or won if it is face to face."),
    _fact("test.momentum", INT, "The Momentum that it made.", "Momentum"),
    #
    _fact("offer.spend", reference("spend"), "The spend. It hears its own offer."),
    _fact("offer.damage_type", Maybe(_TYPE), "The attack's damage type, if this is an attack."),
    _fact("offer.cost", INT, "The Momentum that one purchase takes."),
    _fact("offer.most", INT, "How many times it may be bought."),
    _fact("offer.available", BOOL, "Whether it may be bought at all.", "availability"),
    #
    _fact("attack.direct", BOOL, "False for separate damage, which no test led to."),
    _fact("attack.weapon", Maybe(ARMS), "The weapon, technique or program."),
    _fact("attack.type", Maybe(reference("attack_type")), "The type of attack."),
    _fact(
        "attack.ammunition",
        Maybe(reference("ammunition")),
        "The ammunition, if named or loaded.",
    ),
    _fact("attack.defence", _ACTION, "The target's Reaction, if it makes one."),
    _fact("attack.range", Maybe(reference("range")), "How far away the target is."),
    _fact("attack.bands_beyond", INT, "How many bands the target is beyond the best range."),
    _fact("attack.bands_short", INT, "How many bands the target is short of the best range."),
    _fact("attack.engaged", BOOL, "Whether an enemy is within the attacker's Reach."),
    _fact("attack.one_handed", BOOL, "Whether the weapon is held in one hand."),
    _fact("attack.braced", BOOL, "Whether the weapon is braced."),
    _fact("attack.exploited", BOOL, "Whether the attacker exploits a weakness.", "Exploit"),
    _fact("attack.reloads", INT, "The Reloads spent to improve the attack."),
    _fact("attack.base_dice", INT, "The damage dice in the weapon's profile."),
    _fact("attack.burst", INT, "The most Reloads that may be spent.", "Burst"),
    _fact("attack.skill", Maybe(_SKILL), "The skill to test."),
    _fact("attack.damage_type", _TYPE, "The type of damage."),
    _fact("attack.difficulty", INT, "The test's difficulty."),
    _fact("attack.d20s", INT, "The test's d20s."),
    _fact("attack.complication_range", INT, "Added to the test's.", "Complication range"),
    _fact("attack.bonus_momentum", INT, "Momentum added to a hit.", "bonus Momentum"),
    _fact("attack.dice", INT, "How many damage dice are rolled.", "damage dice"),
    _fact("attack.reloads_used", INT, "The Reloads that the attack uses up.", "Reloads used"),
    _fact("attack.cancelled", BOOL, "If true, the attack ends with no test.", "cancellation"),
    _fact("attack.hit", BOOL, "Whether the attack hit."),
    _fact("attack.location", Maybe(LOCATION), "Where it strikes, if its damage has a location."),
    _fact("attack.aim", Maybe(LOCATION), "Where the attacker would choose to strike."),
    _fact("attack.damage", INT, "The damage before Soak."),
    _fact("attack.soak_ignored", INT, "How much Soak does not count.", "Soak ignored"),
    _fact("attack.extra_locations", INT, "Further locations struck.", "extra hit locations"),
    _fact("attack.secondary_targets", INT, "Further targets struck."),
    _fact("attack.harm_threshold", INT, "The damage that causes a harm."),
    _fact("attack.dealt", INT, "The damage that got through Soak."),
    _fact("attack.stress_left", Maybe(INT), "The target's stress before this damage, if known."),
    _fact("attack.harms", INT, "The harms caused."),
    #
    _fact("roll.count", INT, "How many damage dice were rolled."),
    _fact("roll.faces", ListOf(INT), "What each of them is worth, from the least."),
    _fact("roll.blanks", INT, "How many show neither damage nor an Effect."),
    _fact("roll.total", INT, "Their total, without the flat damage.", "dice total"),
    _fact("roll.effects", INT, "The Effects that they show.", "Effects"),
    _fact("roll.rerolls", INT, "How many of them may be rolled again.", "damage rerolls"),
    #
    _fact("soak.layers", ListOf(LAYER), "The Soak that counts against this damage.", "Soak used"),
    _fact("soak.cover_dice", INT, "The dice of the layer `cover`."),
    _fact("soak.morale_dice", INT, "The dice of the layer `morale_dice`.", "Morale dice"),
    _fact("soak.interference_dice", INT, "The dice of the layer `interference`."),
    _fact("soak.rerolls", INT, "How many blank Soak dice are rolled again.", "Soak rerolls"),
    _fact("soak.armour", INT, "Soak from armour at the location struck.", "armour Soak"),
    _fact("soak.cover", INT, "Soak from cover and any other Soak dice.", "cover Soak"),
    _fact("soak.morale", INT, "Fixed Soak from Morale.", "Morale Soak"),
    _fact("soak.security", INT, "Soak from Security, without BTS.", "Security Soak"),
    _fact("soak.bts", INT, "Soak from BTS.", "BTS Soak"),
    _fact("cover_roll.total", INT, "The total of the Soak dice."),
    _fact("cover_roll.effects", INT, "The Effects on the Soak dice."),
    #
    _fact("change.condition", reference("condition"), "The condition, with its arguments."),
    _fact("fall.zones", INT, "How many zones below its start the fall ends."),
    _fact("fall.deliberate", BOOL, "Whether it was a jump."),
    _fact("fall.reacts", BOOL, "Whether the actor takes a Reaction to land well."),
)
_BY_PATH = {fact.path: fact for fact in _FACTS}


def offered(reads: str, changes: str = "") -> tuple[Fact, ...]:
    """The facts with these paths, which are separated by spaces."""
    changeable = changes.split()
    paths = dict.fromkeys([*reads.split(), *changeable])
    return tuple(
        _BY_PATH[path]._replace(changeable=path in changeable, counts_dice=path.endswith("dice"))
        for path in paths
    )
