"""Time diagnostics after an edit in a 5,000-entry pack against a cold `rulewright check`.

    python tests/benchmarks/editing_speed.py

An edit is timed from sending the changed buffer to the real server until that version's diagnostics
arrive. The cold check is a whole process with `--no-cache`. They take turns; figures are medians.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from catalogue import write_catalogue

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.editor import Editor

FILE = "weapons_000.rules"
# What is replaced in the file, by what, and how many diagnostics that must give.
EDITS = {
    "Change a value": ("burst: 1", "burst: 4", 0),
    "Misspell a reference": ("Vicious", "Vicous", 1),
    "Leave a field half typed": ("burst: 1", "bur", 1),
    "Add an entry": ("weapon ", "weapon added extends pattern_1 { burst: 5 }\n\nweapon ", 0),
    "Change an id": ("pattern_0", "pattern_zero", 0),
}


def cold_check(pack: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "rulewright", "check", str(pack), "--no-cache"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


async def measure(pack: Path, rounds: int) -> None:
    editor = await Editor.start(pack)
    text = editor.text(FILE)
    usual = len(await editor.check(FILE, text))
    cold: list[float] = []
    taken: dict[str, list[float]] = {name: [] for name in EDITS}
    for _ in range(rounds):
        cold.append(cold_check(pack))
        for name, (old, new, expected) in EDITS.items():
            start = time.perf_counter()
            found = await editor.check(FILE, text.replace(old, new, 1))
            taken[name].append(time.perf_counter() - start)
            if len(found) != usual + expected:
                sys.exit(f"{name}: expected {expected} new diagnostics, and got {found}")
            await editor.check(FILE, text)
    await editor.stop()
    print("| Action | Time | Share of a cold check |\n|---|--:|--:|")
    for name, times in {"Cold check": cold, **taken}.items():
        print(f"| {name} | {median(times) * 1000:.0f} ms | {median(times) / median(cold):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5_000)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_catalogue(Path(scratch), arguments.entries)
        asyncio.run(measure(Path(scratch).resolve() / "pack", arguments.rounds))


if __name__ == "__main__":
    main()
