"""Time exact N2 exchanges against one 2d20 attack question, and print a Markdown table.

    python tests/benchmarks/exchange.py

The questions take turns in one process, and each figure is a median of CPU time. Every question is
asked cold: all remembered stages are dropped first. The target is a ratio of 10 or less for Burst 5
against Burst 5.
"""

import argparse
import gc
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any

from rulewright.project.loading import Loader, Project
from rulewright.runtime import forget

ATTACK = {"weapon": "Combi Rifle", "tn": 13, "focus": 2, "armour": 2, "cover": 2, "stress": 10}
HEAVY = {"weapon": "HMC", "arm": 6, "structure": 3, "cover": True}
REACTING = HEAVY | {"skills": "Total Reaction"}
TROOPER = {"weapon": "Combi Rifle", "arm": 1, "cover": True}


def duel(active: Mapping[str, Any], reactive: Mapping[str, Any]) -> dict[str, Any]:
    given = {"distance": 14, "active.attribute": 14, "reactive.attribute": 13}
    for side, model in (("active", active), ("reactive", reactive)):
        given |= {f"{side}.{name}": value for name, value in model.items()}
    return given


EXCHANGES = {
    "Burst 3 against 1": duel(TROOPER, TROOPER),
    "Burst 5 against 4": duel(HEAVY, REACTING | {"weapon": "HMG"}),
    "Burst 5 against 5": duel(HEAVY, REACTING),
    "Burst 10 against 10": duel(HEAVY | {"burst": 10}, HEAVY | {"burst": 10}),
}


def question(project: Project, procedure: str, given: Mapping[str, Any]) -> Callable[[], object]:
    chosen, rules = project.ruleset.system.procedures[procedure], project.rulebook
    return lambda: chosen.odds(rules, given)


def cold_seconds(ask: Callable[[], object]) -> float:
    forget()
    gc.collect()
    start = time.process_time()
    ask()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=21)
    rounds = parser.parse_args().rounds
    loader = Loader()
    n2, peer = loader.load("infinity-n2"), "2d20 attack, Combi Rifle against armour and cover"
    questions = {peer: question(loader.load("infinity-beta"), "attack", ATTACK)}
    questions |= {f"N2, {name}": question(n2, "exchange", g) for name, g in EXCHANGES.items()}
    for ask in questions.values():
        ask()  # Imports the packs' modules, which is not part of a question.
    samples = [{name: cold_seconds(ask) for name, ask in questions.items()} for _ in range(rounds)]
    seconds = {name: median(sample[name] for sample in samples) for name in questions}
    print("| Question | Time | Ratio |\n|---|---|---|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken * 1000:.1f} ms | {taken / seconds[peer]:.1f}× |")


if __name__ == "__main__":
    main()
