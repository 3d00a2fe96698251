"""An independent model of an exchange: it names the ammunition and lists every roll of the dice."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

KEPT_BY_TOTAL_IMMUNITY = {"K1", "Monofilament", "Viral", "Plasma"}
DEAD = 99


@dataclass(frozen=True)
class Fighter:
    action: str = "none"
    attribute: int = 12
    modifier: int = 0
    burst: int = 1
    damage: int = 13
    ammunition: tuple[str, ...] = ("Normal",)
    arm: int = 0
    bts: int = 0
    endurance: int = 1
    machine: bool = False
    cover: bool = False
    unit_type: str = "LI"
    skills: tuple[str, ...] = ()

    def inputs(self, side: str) -> dict[str, Any]:
        given = dict(vars(self))
        given["structure" if given.pop("machine") else "wounds"] = given.pop("endurance")
        return {f"{side}.{name}": value for name, value in given.items()}


def states(active: Fighter, reactive: Fighter) -> tuple[dict[str, Fraction], ...]:
    """The chances of each model's own state: the active one's, then the reactive one's."""
    return _suffered(active, reactive), _suffered(reactive, active)


def _suffered(target: Fighter, attacker: Fighter) -> dict[str, Fraction]:
    rolls = product(_rolls(attacker, target).items(), _rolls(target, attacker).items())
    landed: Counter[tuple[int, int, bool]] = Counter()
    for (mine, ways), (theirs, other_ways) in rolls:
        landed[_landed(attacker, mine, target, theirs)] += ways * other_ways
    result: Counter[str] = Counter()
    for (criticals, hits, parried), ways in landed.items():
        for wounds, chance in _wounds(attacker, target, criticals, hits, parried).items():
            result[_state(target, wounds)] += chance * Fraction(ways, landed.total())
    return {state: chance for state, chance in result.items() if chance}


def _state(target: Fighter, wounds: int) -> str:
    if wounds >= target.endurance:
        return "unconscious" if wounds == target.endurance else "dead"
    return "wounded" if wounds else "unhurt"


def _target_number(model: Fighter, enemy: Fighter) -> int:
    number = model.attribute + model.modifier
    if model.action == "shoot" and enemy.cover:
        number -= 3
    if model.action == "dodge":
        number -= 6 * (enemy.action == "template") + 6 * (model.unit_type in ("TAG", "REM"))
    return number


def _rolls(model: Fighter, enemy: Fighter) -> Counter[tuple[tuple[bool, int, int], ...]]:
    """Each set of successes, as (critical, die, target number), with its number of ways."""
    count = {"none": 0, "template": 0, "dodge": 1}.get(model.action, model.burst)
    number = _target_number(model, enemy)
    return Counter(
        tuple(
            sorted(
                (die >= 40 - number if number > 20 else die == number, die, number)
                for die in dice
                if die <= number
            )
        )
        for dice in product(range(1, 21), repeat=count)
    )


def _landed(attacker: Fighter, mine: tuple, target: Fighter, theirs: tuple) -> tuple:
    if attacker.action == "template":
        return 0, 0 if target.action == "dodge" and theirs else attacker.burst, False
    if attacker.action not in ("shoot", "cc"):
        return 0, 0, False
    standing = [die for die in mine if not theirs or die > theirs[-1]]
    if standing and theirs and theirs[-1][0]:
        standing = [die for die in mine if die[0]]
    criticals = sum(die[0] for die in standing)
    parried = bool(theirs) and attacker.action == "cc" and target.action in ("cc", "dodge")
    return criticals, len(standing) - criticals, parried


@cache
def _wounds(
    attacker: Fighter, target: Fighter, criticals: int, hits: int, parried: bool
) -> dict[int, Fraction]:
    kinds = _effective_ammunition(attacker, target)
    fails = _chance_to_fail(attacker, target, kinds, parried)
    saves = 1 + ("DA" in kinds) + 2 * ("EXP" in kinds) + ("Viral" in kinds)
    frail = target.endurance == 1 and not target.machine
    kills = "Monofilament" in kinds or (frail and bool(kinds & {"Shock", "Viral", "Swarm"}))
    cost = DEAD if kills else 2 if "T2" in kinds else 1

    def after_failure(wounds: int) -> Counter[int]:
        wounds += cost
        if wounds > target.endurance:
            return Counter({DEAD: Fraction(1)})
        return after_save(wounds, fails) if "Fire" in kinds else Counter({wounds: Fraction(1)})

    def after_save(wounds: int, chance: Fraction) -> Counter[int]:
        result = Counter({end: chance * p for end, p in after_failure(wounds).items()})
        result[wounds] += 1 - chance
        return result

    spread = {0: Fraction(1)}
    for chance in [Fraction(1)] * criticals + [fails] * ((criticals + hits) * saves - criticals):
        before, spread = spread, Counter()
        for wounds, p in before.items():
            spread.update({end: p * q for end, q in after_save(wounds, chance).items()})
    return spread


def _effective_ammunition(attacker: Fighter, target: Fighter) -> set[str]:
    kinds = set(attacker.ammunition)
    if "Total Immunity" in target.skills:
        kinds &= KEPT_BY_TOTAL_IMMUNITY
    for skill, ignored in (("Shock Immunity", {"Swarm"}), ("Bioimmunity", {"Swarm", "Viral"})):
        if skill in target.skills:
            # What is left of these is one BTS roll for one wound.
            kinds = {"Nanotech" if kind in ignored else kind for kind in kinds - {"Shock"}}
    return kinds


def _chance_to_fail(attacker: Fighter, target: Fighter, kinds: set[str], parried: bool) -> Fraction:
    damage = 12 if kinds & {"K1", "Monofilament"} else attacker.damage
    cover = 3 * (target.cover and attacker.action != "cc")
    wields_monofilament = target.action == "cc" and "Monofilament" in target.ammunition
    if "Monofilament" in kinds:
        protection = 0
    elif kinds & {"Viral", "Nanotech", "Swarm"}:
        protection = -target.bts + cover
    else:
        arm = 0 if "K1" in kinds else (target.arm + 1) // 2 if "AP" in kinds else target.arm
        protection = arm + cover + 3 * (parried and not wields_monofilament)
    return Fraction(min(max(damage - protection, 0), 20), 20)
