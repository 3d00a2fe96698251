"""Reading a fighter: its action, its weapon and the mode in which that is fired."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import cast

from rulewright.runtime import Entry, InputError, Rulebook, spell
from rulewright.runtime.spelling import fold, listing

from .entries import Action, Mode, Ranged, Weapon
from .model_inputs import Given, read_model
from .models import Model, with_included


def read_fighter(
    rules: Rulebook, given: Given, side: str, distance: Decimal | None, zone: Entry | None
) -> Model:
    action = _action(given)
    attacks = action in ("shoot", "cc", "template")
    weapon: Weapon | None = given.own("weapon") if attacks else None
    mode = _mode(given, weapon, reacting=side == "reactive") if weapon else None
    if attacks and not weapon and given.own("mode"):
        raise InputError(f"`{given.prefix}mode` needs `{given.prefix}weapon`")
    loaded = mode.ammunition if mode else given.own("ammunition") if attacks else ()
    ammunition = with_included(dict.fromkeys(loaded))
    entry = cast(Entry | None, weapon)
    attribute = _attribute_name(action, weapon)
    stated = given.own("attribute")
    model = read_model(rules, given, f"{side} model", (entry, *ammunition, zone))
    return replace(
        model,
        action=action,
        active=side == "active",
        attribute=given[attribute] if stated is None else stated,
        attribute_name=attribute.upper(),
        aimed=action == "shoot",
        weapon=entry,
        ammunition=ammunition,
        damage=_damage(given, weapon, model),
        weapon_burst=mode.burst if mode else 1,
        burst=given.own("burst"),
        shots=given.own("shots") if attacks else None,
        ranged=cast(Ranged | None, weapon) if action == "shoot" else None,
        distance=distance,
        ph=stated if model.ph is None and attribute == "ph" else model.ph,
    )


def _action(given: Given) -> Action:
    asked: Action | None = given.own("action")
    weapon: Weapon | None = given.own("weapon")
    if weapon is None:
        stated = any(given.own(name) for name in ("attribute", "damage", "ammunition", "burst"))
        return asked or ("shoot" if stated else "none")
    if asked in ("dodge", "none"):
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


def _mode(given: Given, weapon: Weapon, *, reacting: bool) -> Mode:
    name, wanted = given.own("mode"), given.own("ammunition")
    modes: Sequence[Mode] = (weapon, *weapon.modes)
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


def _spell_load(ammunition: Sequence[Entry]) -> str:
    return " + ".join(map(spell, ammunition))


def _damage(given: Given, weapon: Weapon | None, model: Model) -> int | None:
    stated: int | None = given.own("damage")
    if stated is not None or weapon is None:
        return stated
    if weapon.ph_damage is None:
        return weapon.damage
    if model.ph is None:
        raise model.lacks("ph", f"the damage of {weapon.name} comes from its wielder's PH")
    return model.ph + weapon.ph_damage
