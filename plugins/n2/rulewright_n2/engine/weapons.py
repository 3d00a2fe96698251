"""Reading a fighter: its action, its weapon and the mode in which that is fired."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple, cast

from rulewright.runtime import Entry, InputError, Rulebook, spell
from rulewright.runtime.spelling import fold, listing

from .entries import Action, AttackSkill, Mode, Ranged, Weapon
from .model_inputs import Given, read_model
from .models import ATTACKS, Model, of_kind, with_included


class _Load(NamedTuple):
    """A mode that is not in the weapon's own list."""

    name: str
    ammunition: tuple[Entry, ...]
    burst: int


def read_fighter(
    rules: Rulebook, given: Given, side: str, distance: Decimal | None, zone: Entry | None
) -> Model:
    action = _action(given)
    skill = _attack_skill(given, action)
    if skill and skill.attack:
        action = skill.attack
    attacks = action in ATTACKS
    weapon: Weapon | None = given.own("weapon") if attacks else None
    second = _second_weapon(rules, given, weapon) if action == "cc" else None
    mode = _mode(given, weapon, second, reacting=side == "reactive") if weapon else None
    if attacks and not weapon and given.own("mode"):
        raise InputError(f"`{given.prefix}mode` needs `{given.prefix}weapon`")
    loaded = mode.ammunition if mode else given.own("ammunition") if attacks else ()
    ammunition = of_kind(
        "ammunition", with_included(dict.fromkeys(loaded or (skill.fires if skill else ())))
    )
    entries = cast(tuple[Entry | None, Entry | None], (weapon, second))
    attribute = (skill.rolls_against or "wip") if skill else _attribute_name(action, weapon)
    stated = given.own("attribute")
    model = read_model(rules, given, f"{side} model", (*entries, *ammunition, zone))
    model = replace(model, ph=stated if model.ph is None and attribute == "ph" else model.ph)
    return replace(
        model,
        action=action,
        active=side == "active",
        attribute=given[attribute] if stated is None else stated,
        attribute_name=attribute.upper(),
        aimed=action == "shoot",
        weapon=entries[0],
        second_weapon=entries[1],
        attack_skill=cast(Entry | None, skill),
        ammunition=ammunition,
        damage=_damage(given, weapon, skill, model),
        weapon_burst=mode.burst if mode else 1,
        burst=given.own("burst"),
        shots=given.own("shots") if attacks else None,
        ranged=cast(Ranged | None, weapon or skill) if action == "shoot" else None,
        distance=distance,
    )


def _attack_skill(given: Given, action: Action) -> AttackSkill | None:
    """The skill that `using` names, or the only one that can make an attack with no weapon."""
    named: list[Any] = [e for e in dict.fromkeys(given.own("using")) if getattr(e, "attack", None)]
    if len(named) + (given.own("weapon") is not None) > 1:
        attacks = (*named, given.own("weapon"))
        raise InputError(
            f"`{given.prefix}using`: {listing((str(e) for e in attacks if e), 'and')} are "
            "separate attacks",
            "name only one",
        )
    if named and given.own("action") in ("dodge", "none", "resist"):
        return None
    if not named and not any(given.own(name) for name in ("weapon", "damage", "ammunition")):
        named = [e for e in set(given.traits()) if getattr(e, "attack", None) == action]
    return named[0] if len(named) == 1 else None


def _second_weapon(rules: Rulebook, given: Given, weapon: Weapon | None) -> Weapon | None:
    """The one that is named, or the only one that supplies the rest of the ammunition."""
    second: Weapon | None = given.own("second_weapon")
    if second and not weapon:
        raise InputError(f"`{given.prefix}second_weapon` needs `{given.prefix}weapon`")
    if second and not second.close_combat:
        raise InputError(
            f"`{given.prefix}second_weapon`: {second.name} cannot be used in close combat"
        )
    if second or not weapon:
        return second
    rest = _special(given.own("ammunition")) - _special(weapon.ammunition)
    blades = [w for w in rules.all("weapon") if w.attack == "cc" and _special(w.ammunition) == rest]
    return blades[0] if rest and len(blades) == 1 else None


def _special(ammunition: Sequence[Any]) -> set[Entry]:
    return {each for each in ammunition if each.special}


def _action(given: Given) -> Action:
    asked: Action | None = given.own("action")
    weapon: Weapon | None = given.own("weapon")
    if weapon is None:
        stated = any(given.own(name) for name in ("attribute", "damage", "ammunition", "burst"))
        return asked or ("shoot" if stated else "none")
    if asked in ("dodge", "none", "resist"):
        return cast(Action, asked)
    if weapon.attack == "none":
        raise InputError(f"`{given.prefix}weapon`: {weapon.name} is never aimed at a model")
    if asked == "cc" and weapon.close_combat:
        return "cc"
    if asked in (None, weapon.attack) or (asked, weapon.attack) == ("shoot", "template"):
        return weapon.attack
    use = {"cc": "in close combat", "shoot": "to shoot", "template": "as a direct template"}
    raise InputError(
        f"`{given.prefix}action`: {weapon.name} cannot be used {use[str(asked)]}",
        f"its action is `{weapon.attack}`",
    )


def _attribute_name(action: Action, weapon: Weapon | None) -> str:
    if action == "shoot":
        return weapon.attribute if weapon else "bs"
    # A template needs no roll, but WIP decides whether one can be fired blind.
    return {"cc": "cc", "dodge": "ph"}.get(action, "wip")


def _mode(given: Given, weapon: Weapon, second: Weapon | None, *, reacting: bool) -> Mode:
    name, wanted = given.own("mode"), given.own("ammunition")
    modes: Sequence[Mode] = (weapon, *weapon.modes)
    if second:
        both = tuple(dict.fromkeys((*weapon.ammunition, *second.ammunition)))
        modes = (_Load(weapon.name, both, weapon.burst),)
        if _special(wanted) <= _special(both):
            wanted = ()
    elif _may_replace(weapon, wanted):
        modes = (_Load(weapon.name, wanted, weapon.burst),)
    if name is not None:
        modes = [mode for mode in weapon.modes if fold(mode.name) == fold(name)]
        if not modes:
            names = listing(mode.name for mode in weapon.modes)
            raise InputError(
                f"`{given.prefix}mode`: {weapon.name} has no mode called `{name}`",
                f"leave it out, or choose {names}" if weapon.modes else "it has only one mode",
            )
    loading = [mode for mode in modes if not wanted or set(mode.ammunition) == set(wanted)]
    if not loading:
        loads = " or ".join(_spell_load(mode.ammunition) for mode in modes)
        raise InputError(
            f"`{given.prefix}ammunition`: {weapon.name} cannot load {_spell_load(wanted)}"
            + (f" in its {modes[0].name} mode" if name else ""),
            f"it fires {loads}" if loads else None,
        )
    chosen = loading[0]
    if reacting and not getattr(chosen, "in_reaction", True):
        raise InputError(f"{weapon.name} cannot fire in its {chosen.name} mode in reaction")
    return chosen


def _may_replace(weapon: Weapon, wanted: Sequence[Any]) -> bool:
    """Whether the wanted ammunition can take the place of the weapon's one special type."""
    if len(wanted) != 1 or not wanted[0].replaces_special or weapon.damage is None:
        return False
    return not weapon.modes and len(weapon.ammunition) == len(_special(weapon.ammunition)) == 1


def _spell_load(ammunition: Sequence[Entry]) -> str:
    return " + ".join(map(spell, ammunition))


def _damage(
    given: Given, weapon: Weapon | None, skill: AttackSkill | None, model: Model
) -> int | None:
    stated: int | None = given.own("damage")
    if stated is None and skill:
        return skill.damage
    if stated is not None or weapon is None:
        return stated
    if weapon.ph_damage is None:
        return weapon.damage
    if model.ph is None:
        raise model.lacks("ph", f"the damage of {weapon.name} comes from its wielder's PH")
    return model.ph + weapon.ph_damage
