"""Ask for the odds of the largest legal attack with every bundled weapon and ammunition.

    python tests/benchmarks/attack_grid.py

Each attack has 5 d20, as many Reloads as the rules allow, and a target in heavy armour and heavy
cover. It is asked from cleared caches, with no spend and with `spend=best`. A refusal ends it.
"""

import time
import warnings
from statistics import median

from rulewright.runtime import InputError, InputWarning, forget
from rulewright.testing import CompiledPack, compile_pack

HEAVY = {
    "tn": 14,
    "focus": 2,
    "d20s": 5,
    "braced": True,
    "armour": "Heavy Combat Armour",
    "cover": "Heavy Cover",
    "stress": 10,
}


def legal_attacks(pack: CompiledPack) -> list[dict[str, object]]:
    attacks = []
    for weapon in pack.rulebook.all("weapon"):
        for ammunition in pack.rulebook.all("ammunition"):
            given = HEAVY | {"weapon": weapon, "ammunition": ammunition}
            for reloads in range(weapon.burst or 0, -1, -1):
                try:
                    pack.roll("attack", given | {"reloads": reloads}, seed=1)
                except InputError:
                    continue
                attacks.append(given | {"reloads": reloads})
                break
    return attacks


def main() -> None:
    warnings.simplefilter("ignore", InputWarning)
    pack = compile_pack("infinity-beta")
    attacks = legal_attacks(pack)
    print("| Spend | Attacks | Median | Worst | The worst is |")
    print("|---|--:|--:|--:|---|")
    for spend in (None, "best"):
        timed = []
        for given in attacks:
            forget()
            start = time.process_time()
            pack.odds("attack", given | {"spend": spend})
            timed.append((time.process_time() - start, f"{given['weapon']}, {given['ammunition']}"))
        middle, (worst, which) = median(seconds for seconds, _ in timed), max(timed)
        row = f"{len(timed)} | {middle:.3f} s | {worst:.2f} s | {which}"
        print(f"| {f'`{spend}`' if spend else 'None'} | {row} |", flush=True)


if __name__ == "__main__":
    main()
