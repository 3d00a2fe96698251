"""Time the odds of declared procedures against icepool's pool functions, and print a table.

    python tests/benchmarks/pools.py

Both sides run in one process, their answers must be equal as fractions, and each figure is a median
of CPU time. Rulewright forgets all results before each run; icepool is imported anew, since its
caches cannot be cleared. Compiling the pack and importing are not timed.
"""

import gc
import importlib
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from statistics import median

from rulewright.project.loading import Loader
from rulewright.runtime import forget

RUNS = 7
POOLS = {
    "keep": "highest(roll(20d6), 5).total",
    "successes": "showing(roll(100d6), 5..6).count",
    "exploding": "highest(explode(roll(10d10), 10, limit: 1), 5).total",
    "sets": "roll(20d10).largest_set",
    "mixed": "highest(roll([3d6, 3d8, 3d10, 3d12]), 3).total",
}
BATTLE = """
define procedure battle {
  input attackers: int = 20
  input defenders: int = 20
  output n: int
  play {
    if attackers == 0 or defenders == 0 {
      report n = attackers - defenders
    } else {
      let attack = roll(min(3, attackers) * 1d6)
      let defence = roll(min(2, defenders) * 1d6)
      let pairs = min(2, attackers, defenders)
      let first = highest(attack, 1).total > highest(defence, 1).total
      let second = lowest(highest(attack, 2), 1).total > lowest(defence, 1).total
      let wins = (if first then 1 else 0) + (if pairs == 2 and second then 1 else 0)
      again { attackers: attackers - (pairs - wins); defenders: defenders - wins }
    }
  }
}
"""


def exploding(ice):
    """A ten brings one more die, so the pool depends on how many tens there are."""

    def kept(tens):
        return (
            ice.Pool([ice.Die([10])] * tens + [ice.d(9)] * (10 - tens) + [ice.d10] * tens)
            .highest(5)
            .sum()
        )

    return (10 @ (ice.d10 == 10)).map(kept)


def battle(ice):
    def wins(a, d):
        return ice.d6.pool(a).highest(d).sort_pair(">", ice.d6.pool(d).highest(a)).size()

    clashes = {(a, d): wins(a, d) for a in (1, 2, 3) for d in (1, 2)}

    def fight(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        pairs = min(2, attackers, defenders)
        won = clashes[min(3, attackers), min(2, defenders)]
        return won.map(lambda n: (attackers - (pairs - n), defenders - n))

    ended = ice.Die([(20, 20)]).map(fight, star=True, repeat="inf")
    return ended.map(lambda attackers, defenders: attackers - defenders, star=True)


QUESTIONS = {
    "keep": ("20d6, keep 5", lambda ice: ice.d6.pool(20).highest(5).sum()),
    "successes": ("Successes on 100d6", lambda ice: 100 @ ice.Die([0, 0, 0, 0, 1, 1])),
    "exploding": ("10d10 exploding once, keep 5", exploding),
    "sets": ("The largest set in 20d10", lambda ice: ice.d10.pool(20).largest_count()),
    "mixed": (
        "The best 3 of 12 mixed dice",
        lambda ice: ice.Pool([ice.d6, ice.d8, ice.d10, ice.d12] * 3).highest(3).sum(),
    ),
    "battle": ("A battle of 20 against 20", battle),
}


def fresh_icepool():
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    return importlib.import_module("icepool")


def timed(run, *arguments):
    gc.collect()
    start = time.process_time()
    answer = run(*arguments)
    return time.process_time() - start, answer


def main():
    rules = BATTLE + "".join(
        f"define procedure {name} {{ output n: int; play {{ report n = {code} }} }}\n"
        for name, code in POOLS.items()
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pack.yaml").write_text('format: 1\nname: pools\nversion: "1.0.0"\n')
        Path(folder, "main.rules").write_text(rules)
        rulebook = Loader().load(folder).rulebook
    print("| Question | Rulewright | icepool | Times as fast |\n|---|--:|--:|--:|")
    for name, (title, peer) in QUESTIONS.items():
        ours, theirs = [], []
        for _ in range(RUNS):
            forget()
            seconds, odds = timed(rulebook.declared_procedures()[name].odds, rulebook, {})
            ours.append(seconds)
            seconds, die = timed(peer, fresh_icepool())
            theirs.append(seconds)
        expected = {value: Fraction(n, die.denominator()) for value, n in die.items() if n}
        assert dict(odds["n"]) == expected, title
        own, other = median(ours), median(theirs)
        print(f"| {title} | {own * 1000:.1f} ms | {other * 1000:.1f} ms | {other / own:.1f} |")


if __name__ == "__main__":
    main()
