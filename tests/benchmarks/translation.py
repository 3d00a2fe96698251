"""Time a build of Derelict Salvage without its translation, with it unused, and in Spanish.

    python tests/benchmarks/translation.py

The cases take turns, with no cache. Each figure is the median CPU time of a process.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from compile_speed import measure, print_table
from released import REPOSITORY

ROUNDS = 5
CASES = {
    "No catalogue": ["without"],
    "A catalogue that is not used": ["with"],
    "`--language es`": ["with", "--language", "es"],
}


def main() -> None:
    pack = REPOSITORY / "plugins" / "derelict-salvage"
    build = [sys.executable, "-P", "-m", "rulewright", "build", "--own", "--no-cache"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(pack, folder / "with")
        shutil.copytree(pack, folder / "without", ignore=shutil.ignore_patterns("translations"))

        def seconds(arguments: list[str]) -> float:
            shutil.rmtree(folder / "generated", ignore_errors=True)
            return measure([*build, *arguments], folder).cpu_seconds

        rounds = [[*map(seconds, CASES.values())] for _ in range(ROUNDS)]
    times = [*map(median, zip(*rounds, strict=True))]
    rows = [
        [name, f"{time:.2f} s", f"{time / times[0]:.2f}"]
        for name, time in zip(CASES, times, strict=True)
    ]
    print_table(["Build", "CPU time", "Ratio to the first"], rows)


if __name__ == "__main__":
    main()
