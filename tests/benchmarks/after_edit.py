"""Time `check` and `odds` after one edit to Derelict Salvage, beside release 1.0.0.

    python tests/benchmarks/after_edit.py

The release is taken from git. Each version runs on its own copy of the pack, with its own bundled
packs and its own cache, and the two take turns. Each time is the median CPU time of a process.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from compile_speed import Cost, measure, print_table
from released import REPOSITORY, python_path, unpack_release

ROUNDS = 25
COMMANDS = {
    "check": ["check", "pack"],
    "odds": ["odds", "pack", "attack", "weapon=Bone Saw", "tn=12", "armour=1", "stress=10"],
}
EDITS = {
    "a weapon's damage": ("weapons.rules", "damage: 1+3CD", "damage: {n}+3CD"),
    "an effect": ("weapons.rules", "attack.harms += 1", "attack.harms += {n}"),
    "a chapter's text": ("house_rules.rules", "Salvage crews", "{n} salvage crews"),
}


class Version:
    def __init__(self, checkout: Path, folder: Path) -> None:
        self._original = checkout / "plugins" / "derelict-salvage"
        self._folder = folder
        self._environment = os.environ | {
            "PYTHONPATH": python_path(checkout),
            "RULEWRIGHT_CACHE": str(folder / "cache"),
        }
        shutil.copytree(self._original, folder / "pack")

    def run(self, command: list[str], edit: tuple[str, str, str], number: int) -> Cost:
        name, old, new = edit
        text = (self._original / name).read_text("utf-8")
        if old not in text:
            sys.exit(f"{name} no longer holds `{old}`")
        (self._folder / "pack" / name).write_text(
            text.replace(old, new.format(n=number), 1), "utf-8"
        )
        words = [sys.executable, "-P", "-m", "rulewright", *command]
        return measure(words, self._folder, self._environment)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        release = unpack_release(Path(scratch))
        versions = [
            Version(release, Path(scratch, "old")),
            Version(REPOSITORY, Path(scratch, "new")),
        ]
        rows = []
        for name, command in COMMANDS.items():
            for what, edit in EDITS.items():
                costs = [
                    [version.run(command, edit, number) for version in versions]
                    for number in range(2, ROUNDS + 3)
                ][1:]  # The first round fills the caches.
                old, new = (
                    Cost(*map(median, zip(*each, strict=True))) for each in zip(*costs, strict=True)
                )
                ratios = (
                    median(before.cpu_seconds / now.cpu_seconds for before, now in costs),
                    median(before.seconds / now.seconds for before, now in costs),
                )
                cells = [
                    f"{each.cpu_seconds:.2f} s, {each.megabytes:.0f} MB" for each in (new, old)
                ]
                rows.append([f"`{name}`", what, *cells, *(f"{each:.2f}" for each in ratios)])
    heading = ["Command", "After editing", "Now", "Release 1.0.0"]
    print_table([*heading, "Times faster in CPU time", "In elapsed time"], rows)


if __name__ == "__main__":
    main()
