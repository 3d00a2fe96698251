"""Infinity Drive's checks, written as declared procedures, have the odds that its engine gives."""

from itertools import product

import pytest

from support import compile_ok, odds

RULES = """
define procedure check_total {
  input characteristic: 0..
  input rank: 0..
  input difficulty: difficulty
  output total: int
  play {
    let last = max(band.max otherwise 0 for band in numbers.modifiers.keys)
    let beyond = max(0, characteristic - last) / numbers.modifier_step rounded up
    let modifier = numbers.modifiers[min(characteristic, last)] + beyond
    report total = roll(difficulty.check_dice).total + rank + modifier
  }
}

define procedure own_check {
  input characteristic: 0..
  input rank: 0..
  input difficulty: difficulty
  output success: bool
  output grade: grade
  output margin: int
  play {
    let check = check_total(characteristic: characteristic, rank: rank, difficulty: difficulty)
    let margin = check.total - numbers.target
    report margin = margin
    report grade = numbers.grades[margin]
    report success = numbers.grades[margin].succeeds
  }
}

define procedure own_opposed {
  input score: 0..
  input rank: 0..
  input difficulty: difficulty
  input rival_score: 0..
  output success: bool
  output margin: int
  output actor_grade: grade
  output rival_grade: grade
  play {
    let actor = check_total(characteristic: score, rank: rank, difficulty: difficulty)
    let rival = check_total(characteristic: rival_score, rank: 1, difficulty: normal)
    let margin = actor.total - rival.total
    if margin == 0 {
      again
    }
    report success = margin > 0
    report margin = margin
    report actor_grade = numbers.grades[margin]
    report rival_grade = numbers.grades[-margin]
  }
}
"""
CASES = list(product((0, 7, 13, 17, 21), (0, 3), ("easy", "normal", "difficult", "impossible")))


@pytest.fixture(scope="module")
def project():
    return compile_ok(RULES, requires="infinity-drive")


def test_the_skill_check(project):
    for score, rank, difficulty in CASES:
        given = {"characteristic": score, "rank": rank, "difficulty": difficulty}
        assert odds(project, "own_check", given) == odds(project, "skill_check", given)


def test_the_opposed_check(project):
    for score, rank, difficulty in CASES:
        given = {"score": score, "rank": rank, "difficulty": difficulty, "rival_score": 9}
        actor = {"characteristic": score, "rank": rank, "difficulty": difficulty}
        sides = {f"actor.{name}": value for name, value in actor.items()}
        engine = odds(
            project, "opposed_check", sides | {"rival.characteristic": 9, "rival.rank": 1}
        )
        expected = {name.replace(".", "_"): each for name, each in engine.items()}
        assert odds(project, "own_opposed", given) == expected
