"""For random homebrew, odds equal rolls. comparing.py runs as a script for many more cases."""

from collections import Counter

import pytest

from homebrew.comparing import check, random_pack

CASES = {"2d20": 100, "n2": 24, "drive": 30}


@pytest.mark.parametrize("system", CASES)
def test_odds_equal_unoptimised_odds_and_brute_force(system):
    project, cases = random_pack(system, range(CASES[system]))
    results = Counter()
    for seed, case in cases.items():
        try:
            results[check(project, case)] += 1
        except Exception as error:
            error.add_note(f"Seed {seed}: {case.procedure} {case.inputs}\n{case.rules}")
            raise
    assert results["brute force"] > len(cases) * 2 // 3, results
