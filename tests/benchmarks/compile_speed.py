"""Time whole processes against CUE, textX and ruamel.yaml + jsonschema, and print Markdown tables.

    micromamba create -y -p /tmp/cue -c conda-forge cue
    python tests/benchmarks/compile_speed.py --cue /tmp/cue/bin/cue

The contenders take turns, and each figure is a median. Bytecode is cached, as it is after
`pip install`. A cold export runs with `--no-cache`. A cold build starts with no output and an empty
cache, and fills both.

`--skip` leaves out slow peers, or the builds: `--sizes 50000 --skip CUE textX YAML build`.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

from catalogue import write_catalogue

RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))
PEERS = str(Path(__file__).with_name("compile_peers.py"))
SMALL, MEDIUM, LARGE = 500, 5_000, 50_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the process and its workers together."""
    megabytes: float
    """The peak of the largest process."""


Costs = Mapping[str, Cost]


def measure(command: list[str], folder: Path, environment: Mapping[str, str] | None = None) -> Cost:
    """Run in a folder, and leave the output there as `stdout`."""
    with (folder / "stdout").open("wb") as out, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=out, stderr=messages
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{messages.read(2000).decode(errors='replace')}")
    return Cost(
        seconds,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def in_turn(contenders: Mapping[str, Callable[[], Cost]], rounds: int) -> Costs:
    taken = [[run() for run in contenders.values()] for _ in range(rounds)]
    return {
        name: Cost(*map(median, zip(*costs, strict=True)))
        for name, costs in zip(contenders, zip(*taken, strict=True), strict=True)
    }


def exports(folder: Path, count: int, cue: str, rounds: int, skip: Collection[str] = ()) -> Costs:
    def contender(command: list[str], place: Path) -> Callable[[], Cost]:
        def run() -> Cost:
            cost = measure(command, place)
            # Counted piecemeal: a child's peak memory starts from that of this process.
            with (place / "stdout").open("rb") as output:
                found = sum(
                    block.count(b"**Patt") for block in iter(lambda: output.read(2**20), b"")
                )
            if not count * 0.999 <= found <= count:
                sys.exit(f"{' '.join(command)} exported {found} of {count} entries")
            return cost

        return run

    ours = [RULEWRIGHT, "export", "pack", "--format", "json", "--no-cache"]
    contenders = {
        "Rulewright": contender(ours, folder),
        "CUE": contender([cue, "export", "."], folder / "cue"),
        "tuned CUE": contender([cue, "export", "."], folder / "cue-tuned"),
        "textX": contender([sys.executable, PEERS, "textx", "pack"], folder),
        "YAML": contender([sys.executable, PEERS, "yaml", "yaml"], folder),
    }
    return in_turn({name: run for name, run in contenders.items() if name not in skip}, rounds)


def builds(folder: Path, rounds: int) -> Costs:
    def build() -> Cost:
        return measure([RULEWRIGHT, "build", "pack"], folder)

    def cold() -> Cost:
        shutil.rmtree(folder / "generated", ignore_errors=True)
        shutil.rmtree(os.environ["RULEWRIGHT_CACHE"], ignore_errors=True)
        return build()

    def edited() -> Cost:
        file = folder / "pack" / "weapons_002.rules"
        file.write_text(file.read_text("utf-8").replace("** is ", "** is still ", 1), "utf-8")
        return build()

    return in_turn({"cold": cold, "one file edited": edited, "nothing changed": build}, rounds)


def questions(folder: Path, rounds: int) -> Costs:
    attack = ["attack", "weapon=Combi Rifle", "tn=13", "armour=1", "stress=8"]
    commands = {
        "python -c pass": [sys.executable, "-c", "pass"],
        "odds": [RULEWRIGHT, "odds", "infinity-beta", *attack],
        "show": [RULEWRIGHT, "show", "infinity-beta", "Combi Rifle"],
    }
    contenders = {name: lambda c=command: measure(c, folder) for name, command in commands.items()}
    in_turn(contenders, 1)  # Warms the cache, and Python's own.
    return in_turn(contenders, rounds)


def ratios(
    exported: Mapping[int, Costs], built: Mapping[int, Costs], asked: Costs
) -> Iterator[tuple[str, Cost, Cost]]:
    """What is compared, and the two costs."""
    for size in (MEDIUM, LARGE):
        for peer, cost in list(exported.get(size, {}).items())[1:]:
            yield f"Cold export of {size:,}, to {peer}", exported[size]["Rulewright"], cost
    if MEDIUM in built:
        for case in ("one file edited", "nothing changed"):
            yield f"Build of 5,000 with {case}, to cold", built[MEDIUM][case], built[MEDIUM]["cold"]
    if MEDIUM in built and LARGE in built:
        yield "Cold build of 50,000, to 5,000", built[LARGE]["cold"], built[MEDIUM]["cold"]
    for command in ("odds", "show"):
        yield f"Warm `{command}`, to `python -c pass`", asked[command], asked["python -c pass"]


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def print_costs(title: str, by_size: Mapping[int, Costs]) -> None:
    def cell(cost: Cost | None) -> str:
        return f"{cost.cpu_seconds:.2f} s, {cost.megabytes:,.0f} MB" if cost else "not run"

    names = list(next(iter(by_size.values())))
    rows = [[f"{size:,}", *map(cell, map(costs.get, names))] for size, costs in by_size.items()]
    print_table([title, *names], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cue", default=shutil.which("cue"), required=not shutil.which("cue"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[SMALL, MEDIUM, LARGE])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--skip", nargs="+", default=[], choices=["CUE", "textX", "YAML", "build"])
    options = parser.parse_args()
    exported, built = {}, {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        os.environ["RULEWRIGHT_CACHE"] = f"{scratch}/cache"
        cue, warm_up = str(Path(options.cue).absolute()), Path(scratch, "warm-up")
        write_catalogue(warm_up, 300)
        exports(warm_up, 300, cue, 1, options.skip)
        measure([RULEWRIGHT, "build", "pack", "--no-charts"], warm_up)
        asked = questions(warm_up, 2 * options.rounds + 1)
        for size in sorted(options.sizes):
            folder = Path(scratch, str(size))
            write_catalogue(folder, size)
            print(f"Measuring {size:,} entries", file=sys.stderr)
            exported[size] = exports(folder, size, cue, options.rounds, options.skip)
            if "build" not in options.skip:
                built[size] = builds(folder, options.rounds)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    rows = [
        [what, *(f"{one / two:.2f}" for one, two in zip(ours, other, strict=True))]
        for what, ours, other in ratios(exported, built, asked)
    ]
    print_table(["Measure", "Elapsed time", "CPU time", "Peak memory"], rows)
    print_costs("CPU time to check and export", exported)
    if built:
        print_costs("CPU time to build", built)
    print_table(list(asked), [[f"{cost.cpu_seconds * 1000:.0f} ms" for cost in asked.values()]])


if __name__ == "__main__":
    main()
