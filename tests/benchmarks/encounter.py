"""Time an attack inside an encounter beside a bare `roll`, and watch memory as the runs grow.

python tests/benchmarks/encounter.py
"""

import gc
import sys
import time
from importlib import import_module
from statistics import mean

from rulewright.testing import compile_pack
from rulewright_2d20.encounter import Encounter

REQUEST = {"party": ["Rifleman", "Hacker"], "against": [{"sheet": "Gangster", "count": 6}]}
FIGHTS = 50
TURNS = 20
"""Each is timed this often, in turn, so that a busy machine slows both alike."""


def inside(encounter: Encounter) -> float:
    """All the time of the fights, turns and rounds included, over the attacks made."""
    before, start = encounter.report()["attacks"], time.process_time()
    encounter.play(FIGHTS)
    return (time.process_time() - start) / (encounter.report()["attacks"] - before)


def bare(package: str) -> float:
    """The attacks of the fight's first round, with no scene."""
    attack = import_module(f"{package}.procedures").attack
    usual = {"range": "Medium", "spend": "Bonus Damage"}
    questions = [
        attack(attacker=name, target="Gangster", target_count=6, reloads=1, **usual)
        for name in REQUEST["party"]
    ]
    questions.append(
        attack(attacker="Gangster", attacker_count=6, target="Hacker", defence="Dodge", **usual)
    )
    start = time.process_time()
    for seed in range(80):
        for question in questions:
            question.roll(seed)
    return (time.process_time() - start) / (80 * len(questions))


def main() -> None:
    rules = compile_pack("infinity-beta").rulebook
    encounter = Encounter(rules, REQUEST | {"seed": 1})
    pairs = [(inside(encounter), bare(rules.package)) for _ in range(TURNS)]
    ours, theirs = map(mean, zip(*pairs, strict=True))
    print(f"An attack: {ours * 1000:.2f} ms of CPU inside, {theirs * 1000:.2f} ms bare.")
    print(f"That is {ours / theirs:.2f} times a bare roll.")
    # The engine's memory is dropped after each of these counts, so they are its peaks.
    for runs in (1500, 2000, 4000):
        encounter.play(runs - encounter.runs)
        gc.collect()
        print(f"After {runs:,} fights, Python holds {sys.getallocatedblocks():,} blocks.")


if __name__ == "__main__":
    main()
