"""What an attack is made with, worked out from its inputs."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright.runtime import Dice, Entry, InputError, remembered

from ...state.game import Game
from ...state.parties import Party
from ...state.world import World
from ...vocabulary.entries import Arms, AttackType, DamageType, Range, Skill
from ..party_inputs import Inputs


class WeaponChoice(NamedTuple):
    name: str
    arms: Arms | None
    """None for a collision."""
    in_hand: Arms | None
    """The weapon whose Reloads and counters are used."""
    type: AttackType
    damage_type: DamageType
    skill: Skill
    damage: Dice
    burst: int
    nearest: Range
    furthest: Range
    """The ends of its best range."""
    rules: tuple[Entry, ...]
    ammunition: Any = None


def attack_damage_type(game: Game, inputs: Inputs, attacker: Party) -> DamageType:
    """The type that the target's `stress` and `harms` are about.

    If nothing takes the weapon's type, an effect may yet change it, so the usual one stands in.
    """
    return _taken_or_usual(game, choose_weapon(inputs, attacker).damage_type)


@remembered
def _taken_or_usual(game: Game, type: DamageType) -> DamageType:
    is_taken = any(track.damage_type == type for track in game.rulebook.all("track"))
    return type if is_taken else game.numbers.damage_type


def rules_in_use(world: World, inputs: Inputs) -> tuple[Entry, ...]:
    attacker, target = world.parties
    theirs = (
        wielded(target._replace(weapon=arms)) for arms in (target.weapon, *target.profile.arms)
    )
    own = (*choose_weapon(inputs, attacker).rules, inputs["harm_effect"])
    return (*filter(None, own), *(rule for rules in theirs for rule in rules))


def choose_weapon(inputs: Inputs, attacker: Party) -> WeaponChoice:
    action, arms = inputs["action"], inputs["weapon"]
    if arms is None and getattr(action, "uses_impact", False):
        return _collision(attacker, action.attack_type)
    arms = arms or attacker.usual_weapon()
    if arms is None:
        hint = (
            f"{attacker.name} carries none" if attacker.profile.sheet else "or give an `attacker`"
        )
        raise InputError("`attack` needs the input `weapon`", hint)
    if attacker.has_discarded(arms):
        raise InputError(f"{attacker.name} no longer has the {arms}")
    type = arms.attack_type or (arms.range.attack_type if arms.range else None)
    source = _source_of_damage(arms, inputs["using"], attacker)
    damage = _damage_of(arms, source)
    if type is None or damage is None:
        raise InputError(f"{source} deals no damage, so it cannot be used to attack")
    launched = source if getattr(arms, "fires", ()) else None
    held = source if getattr(arms, "uses_weapon", False) else arms
    ranged = arms if arms.range else held
    nearest = ranged.range or type.range
    ammunition: Any = inputs["ammunition"] or attacker.loaded_in(arms)
    if ammunition and held.kind != "weapon":
        raise InputError(f"{arms} is a {arms.kind}, and takes no ammunition")
    rules = [arms, type, *arms.qualities, getattr(arms, "size", None)]
    for extra in (launched, ammunition):
        rules += [extra, *extra.qualities] if extra else []
    return WeaponChoice(
        arms.name if source is arms else f"{arms} ({source})",
        arms,
        held if held.kind == "weapon" else attacker.weapon,
        type,
        getattr(launched or arms, "damage_type", None) or type.damage_type,
        arms.skill or type.skill,
        damage,
        getattr(held, "burst", None) or 0,
        nearest,
        getattr(ranged, "range_to", None) or nearest,
        tuple(rule for rule in rules if rule and not attacker.has_discarded(rule)),
        ammunition,
    )


def _source_of_damage(arms: Arms, using: Arms | None, attacker: Party) -> Arms:
    loads: tuple[Arms, ...] = getattr(arms, "fires", ())
    if loads:
        return using or loads[0]
    if getattr(arms, "uses_weapon", False):
        weapon = using or attacker.usual_weapon()
        if weapon is None:
            raise InputError(f"{arms} takes its damage from a weapon", "name one with `using`")
        return weapon
    if using:
        raise InputError(f"{arms} has its own damage, so `using` does not apply")
    return arms


def _damage_of(arms: Arms, source: Arms) -> Dice | None:
    """A launcher's own damage, if it has any, replaces that of its usual load, as on a sheet."""
    if arms.damage is not None and source in getattr(arms, "fires", ())[:1]:
        return arms.damage
    # A launcher behind a technique has the damage of its usual load.
    loads: tuple[Arms, ...] = getattr(source, "fires", ())
    return loads[0].damage if loads and source.damage is None else source.damage


def _collision(attacker: Party, type: AttackType | None) -> WeaponChoice:
    damage = attacker.profile.field("impact_damage")
    if damage is None or type is None:
        raise InputError(
            f"{attacker.name} has no impact damage", "the `attacker` must be a vehicle"
        )
    reach = type.range
    return WeaponChoice(
        "Impact", None, None, type, type.damage_type, type.skill, damage, 0, reach, reach, (type,)
    )


def wielded(party: Party) -> tuple[Entry, ...]:
    """The rules of the weapon that someone holds but is not attacking with."""
    if party.weapon is None or party.has_discarded(party.weapon):
        return ()
    size = getattr(party.weapon, "size", None)
    rules = (party.weapon, *party.weapon.qualities, size)
    return tuple(rule for rule in rules if rule and not party.has_discarded(rule))
