"""A quicker way to the odds of a hit whose Momentum buys nothing but a fixed amount of damage.

If all that effects do to the damage is add to it, such a bonus can be added after Soak. The margin
of damage over Soak is then worked out once, and not again for each amount of Momentum. This takes
the same steps as `damage.strike` in another order, and is used only where that cannot matter.
"""

from __future__ import annotations

from functools import lru_cache

from rulewright.runtime import Dice, Table, Then, in_play, stage, weigh

from ..state.silent_table import UNHEARD
from ..state.situation import Situation
from ..vocabulary.events import DAMAGE_ROLLED
from . import spends
from .damage import EVERY_EVENT, Ended, Ending, Onward, divide, informed, locate, suffer, target_of
from .damage_dice import NOTHING_ADDED, ROLLING, damage_added, roll_damage
from .harm import Wound
from .soak import SOAKING, roll_soak
from .spends import Purchase

_SUBSTITUTES = ("attack.location", "attack.damage_type")


def shortcut(
    table: Table, situation: Situation, dice: Dice, policy: str, purchase: Purchase, ending: Ending
) -> Then[Ended] | None:
    """The rest of the hit, if it is of that simple sort."""
    bonus = _fixed_bonus(purchase)
    if bonus is None or not _is_simple(table, situation, dice, policy):
        return None
    return _past_soak.then(situation, dice, policy, bonus, ending)


@lru_cache(maxsize=1024)
def _fixed_bonus(purchase: Purchase) -> int | None:
    for handler in (handler for offer, _ in purchase for handler in offer.spend.handlers):
        if (
            (handler.event, handler.role) != (DAMAGE_ROLLED.name, "attacker")
            or (handler.verbs or handler.requests or handler.settles)
            or not set(handler.reads) <= {"spent", "bought", "self"}
            or not set(handler.changes) <= {"attack.damage"}
        ):
            return None
    rules = in_play(spends.borne_by("attacker", purchase))
    return damage_added(rules.fire(UNHEARD, DAMAGE_ROLLED, NOTHING_ADDED))


@stage
def _is_simple(table: Table, situation: Situation, dice: Dice, policy: str) -> bool:
    rolling, later, _ = divide(situation)
    if later is None or "attack.damage" in later or not rolling.passive:
        return False
    if situation.acts(SOAKING) or situation.world.parties[1].leader:
        return False
    # An effect could tell that the spends are not in play, or where the hit is yet to land.
    if any(path.endswith(".rules") for path in situation.reads(EVERY_EVENT)):
        return False
    if "attack.location" in situation.reads(ROLLING):
        return False
    return all(
        blow.additive
        and not (blow.extra_locations or blow.secondary_targets)
        and not any(path in _SUBSTITUTES for path, _ in blow.facts)
        for blow in weigh(roll_damage.then(rolling, dice, policy, later), table).results
    )


@stage
def _past_soak(
    table: Table, situation: Situation, dice: Dice, policy: str, bonus: int, ending: Ending
) -> Onward:
    margin, threshold, rest = _margin(table, situation, dice, policy)
    return suffer.then(rest, Wound(max(0, margin + bonus), threshold), ending)


Margin = tuple[int, int, Situation]
"""Damage less Soak, which may be below 0; the harm threshold; and the situation from there on."""


@stage
def _margin(table: Table, situation: Situation, dice: Dice, policy: str) -> Margin | Then[Margin]:
    return _located.then(*divide(locate(table, situation)), dice, policy)


@stage
def _located(
    table: Table,
    rolling: Situation,
    later: frozenset[str] | None,
    rest: Situation,
    dice: Dice,
    policy: str,
) -> Margin:
    blow = roll_damage(table, rolling, dice, policy, later)
    target = target_of(informed(rest, blow.facts, True) if blow.facts else rest)
    assert target is not None
    soaked = roll_soak(table, target.soaking, target.defences, blow.ignored, ())
    return blow.damage - soaked.soak, soaked.threshold, target.rest
