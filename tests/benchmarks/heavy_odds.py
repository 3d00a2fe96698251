"""Time the heaviest kinds of odds question beside release 1.0.0, and print a Markdown table.

    python tests/benchmarks/heavy_odds.py

Each question runs in a process of its own for each version, with that version's bundled rules. The
odds of damage and of harms must be equal as fractions. The versions take turns, and each time is
the least CPU time of all its rounds. The memory is what the question adds to the process's peak.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from released import REPOSITORY, python_path, unpack_release

TURNS, ROUNDS = 3, 3
HEAVY = {
    "tn": 14,
    "focus": 2,
    "d20s": 5,
    "armour": "Heavy Combat Armour",
    "cover": "Heavy Cover",
    "stress": 10,
}
SPITFIRE = HEAVY | {"weapon": "Spitfire", "spend": "Bonus Damage"}
QUESTIONS = {
    "Spitfire, 2 Reloads": ("attack", SPITFIRE | {"reloads": 2}),
    "Spitfire, 3 Reloads": ("attack", SPITFIRE | {"reloads": 3}),
    "Combi Rifle, 2 Reloads, `spend=best`": (
        "attack",
        HEAVY | {"weapon": "Combi Rifle", "reloads": 2, "spend": "best"},
    ),
    "Sword, `spend=best`": ("attack", HEAVY | {"weapon": "Sword", "spend": "best"}),
    "Burning 3, 10 turns": ("turns", {"has": "Burning 3", "turns": 10, "stress": 10}),
    "Burning 2 for 3 rounds, 10 turns": (
        "turns",
        {"has": "Burning 2", "rounds": 3, "turns": 10, "stress": 10},
    ),
}


def answer(name: str) -> None:
    """Runs in the child process."""
    import infinity_beta

    from rulewright.runtime import forget
    from rulewright_2d20.engine import PROCEDURES

    procedure, given = QUESTIONS[name]
    rules = infinity_beta.RULES
    for kind in rules.kinds:
        rules.all(kind)
    before, seconds = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
    for _ in range(ROUNDS):
        forget()
        start = time.process_time()
        odds = PROCEDURES[procedure].odds(rules, given)
        seconds.append(time.process_time() - start)
        if len(seconds) == 1:
            added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(json.dumps([min(seconds), added / 1024, repr([odds["damage"], odds["harms"]])]))


def ask(checkout: Path, name: str) -> tuple[float, float, str]:
    path = os.pathsep.join([python_path(checkout), str(checkout / "generated" / "python")])
    environment = os.environ | {"PYTHONPATH": path}
    command = [sys.executable, __file__, name]
    return tuple(json.loads(subprocess.check_output(command, env=environment)))


def main() -> None:
    print("| Question | Now | Release 1.0.0 | Times faster | Memory now | Memory in 1.0.0 |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        release = unpack_release(Path(scratch))
        for name in QUESTIONS:
            turns = [(ask(REPOSITORY, name), ask(release, name)) for _ in range(TURNS)]
            (now, used, odds), (then, used_then, same) = map(min, zip(*turns, strict=True))
            if odds != same:
                sys.exit(f"The answers to {name} differ.")
            times = f"{now:.2f} s | {then:.2f} s | {then / now:.1f}"
            print(f"| {name} | {times} | {used:.0f} MB | {used_then:.0f} MB |", flush=True)


if __name__ == "__main__":
    answer(sys.argv[1]) if sys.argv[1:] else main()
