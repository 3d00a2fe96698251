"""Time exact odds against icepool, and print a Markdown table.

    python tests/benchmarks/odds.py

The question: 2 to 5 d20, 3 to 12 combat dice, Vicious 2, Armour Piercing 2, armour and heavy cover,
with all Momentum on Bonus Damage. Both sides run in one process from cleared caches, their answers
must be equal as fractions, and each figure is a median of CPU time.

Staged icepool is written for this one question alone. It knows that Momentum can be added after
Soak, and it shares each stage among the cells of the sweep.
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import median
from typing import Any, NamedTuple

import icepool

from rulewright.runtime import forget
from rulewright.testing import compile_rules
from rulewright_2d20.engine import PROCEDURES

WEAPON = """
weapon benchmark {
  range: Medium
  damage: 1+3CD
  size: Two Handed
  qualities: Vicious 2, Armour Piercing 2
}
"""
FOCUS, STRESS = 2, 10


class Cell(NamedTuple):
    d20s: int
    dice: int
    armour: int
    tn: int


Answer = tuple[Any, Any]
"""The chances of each amount of damage, and of each number of harms."""

LARGEST = [Cell(5, 12, 4, 14)]
SWEEP = [Cell(*cell) for cell in product(range(2, 6), range(3, 13), range(5), range(10, 15))]


def with_rulewright(rules: Any) -> Callable[[Sequence[Cell]], list[Answer]]:
    fixed = {
        "weapon": rules.get("weapon", "benchmark"),
        "cover": rules.get("cover", "heavy_cover"),
        "spend": rules.get("spend", "bonus_damage"),
        "focus": FOCUS,
        "stress": STRESS,
    }

    def answer(cell: Cell) -> Answer:
        given = {"d20s": cell.d20s, "bonus_dice": cell.dice - 3, "armour": cell.armour}
        odds = PROCEDURES["attack"].odds(rules, {**fixed, **given, "tn": cell.tn})
        return odds["damage"], odds["harms"]

    return lambda cells: [answer(cell) for cell in cells]


def successes_of(d20s: int, tn: int) -> Any:
    return d20s @ icepool.d20.map(lambda face: 2 if face <= FOCUS else int(face <= tn))


def damage_dice(count: int) -> Any:
    faces = [(1, 0), (2, 0), (0, 0), (0, 0), (0, 0), (0, 1)]
    return count @ icepool.Die([icepool.Vector(face) for face in faces])


def cover_dice() -> Any:
    return 4 @ icepool.Die([1, 2, 0, 0, 0, 0])


def past_soak(roll: Any, cover: int, armour: int) -> int:
    total, effects = roll
    return 1 + total + 2 * effects - max(0, armour + cover - 2 * effects)


def with_momentum(successes: int, net: int) -> int:
    return max(0, net + successes - 1) if successes else 0


def and_harms(damage: Any) -> Answer:
    return damage, damage.map(lambda dealt: (dealt >= 5) + (dealt >= STRESS))


def with_staged_icepool(cells: Sequence[Cell]) -> list[Answer]:
    successes, rolls, cover = cache(successes_of), cache(damage_dice), cover_dice()

    @cache
    def net(dice: int, armour: int) -> Any:
        return icepool.map(past_soak, rolls(dice), cover, armour, star=False)

    return [
        and_harms(icepool.map(with_momentum, successes(d20s, tn), net(dice, armour)))
        for d20s, dice, armour, tn in cells
    ]


def with_tuned_icepool(cells: Sequence[Cell]) -> list[Answer]:
    """Momentum is added with icepool's own `+`. A miss takes away more than any roll can deal."""
    rolls, cover = cache(damage_dice), cover_dice()

    @cache
    def net(dice: int, armour: int) -> Any:
        return icepool.map(past_soak, rolls(dice), cover, armour, star=False)

    @cache
    def momentum(d20s: int, tn: int) -> Any:
        return successes_of(d20s, tn).map(lambda successes: successes - 1 if successes else -1000)

    return [
        and_harms((momentum(d20s, tn) + net(dice, armour)).clip(0, None))
        for d20s, dice, armour, tn in cells
    ]


def with_one_map(cells: Sequence[Cell]) -> list[Answer]:
    def dealt(successes: int, roll: Any, cover: int, armour: int) -> int:
        return with_momentum(successes, past_soak(roll, cover, armour))

    successes, rolls, cover = cache(successes_of), cache(damage_dice), cover_dice()
    return [
        and_harms(icepool.map(dealt, successes(d20s, tn), rolls(dice), cover, armour, star=False))
        for d20s, dice, armour, tn in cells
    ]


def clear_caches() -> None:
    """Forget every remembered stage, and whatever else either library keeps between questions."""
    forget()
    for name, module in list(sys.modules.items()):
        if name.startswith("icepool"):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()
    gc.collect()


def fractions(answer: Answer) -> list[dict[int, Fraction]]:
    return [
        {value: Fraction(n, each.denominator()) for value, n in each.items() if n}
        if isinstance(each, icepool.Die)
        else dict(each)
        for each in answer
    ]


def race(
    contenders: Sequence[Callable[..., Any]], cells: Sequence[Cell], rounds: int
) -> list[float]:
    seconds: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        answers = []
        for contender, taken in zip(contenders, seconds, strict=True):
            clear_caches()
            start = time.process_time()
            found = contender(cells)
            taken.append(time.process_time() - start)
            answers.append([fractions(answer) for answer in found])
        if any(other != answers[0] for other in answers):
            sys.exit("The answers differ.")
    return [median(taken) for taken in seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="for the sweep; 5 times more for one")
    parser.add_argument("--quick", action="store_true", help="leave out the slow one-map sweep")
    options = parser.parse_args()
    ours = with_rulewright(compile_rules(WEAPON, "infinity-beta").rulebook)
    races = [
        ("Largest question", "staged", with_staged_icepool, LARGEST, 5 * options.rounds),
        ("1,000-cell sweep", "staged", with_staged_icepool, SWEEP, options.rounds),
        ("1,000-cell sweep", "staged and tuned", with_tuned_icepool, SWEEP, options.rounds),
        ("1,000-cell sweep", "one `map`", with_one_map, SWEEP, 1),
    ]
    print("| Question | icepool written as | Rulewright | icepool | Times faster |")
    print("|---|---|--:|--:|--:|")
    for name, style, peer, cells, rounds in races[: -1 if options.quick else None]:
        own, theirs = race([ours, peer], cells, rounds)
        times = f"{own * 1000:,.1f} ms | {theirs * 1000:,.1f} ms"
        print(f"| {name} | {style} | {times} | {theirs / own:.2f} |", flush=True)


if __name__ == "__main__":
    main()
