"""Time one round of a scene, in which everyone makes a test, as the number of combatants grows.

python tests/benchmarks/scene_round.py
"""

import time
from importlib import import_module

from rulewright.testing import compile_pack


def one_round(package: str, combatants: int) -> float:
    scene = import_module(f"{package}.scene").Scene()
    test = import_module(f"{package}.procedures").skill_test(skill="Observation")
    names = [f"Gangster {number}" for number in range(combatants)]
    for name in names:
        scene.add("Long Zi Wo Gangster", name)
    start = time.process_time()
    for seed, name in enumerate(names):
        scene.start_turn(name)
        scene.play(test, name, seed=seed)
        scene.end_turn()
    scene.end_round()
    return time.process_time() - start


def main() -> None:
    package = compile_pack("infinity-beta").rulebook.package
    small, large = (min(one_round(package, count) for _ in range(3)) for count in (200, 2000))
    print(
        f"200 combatants: {small:.2f} s. 2,000: {large:.2f} s, or {large / small:.1f} times that."
    )


if __name__ == "__main__":
    main()
