"""`fuzz_cache.py` for a real game: `python tests/fuzz/fuzz_cache_bundled.py SEED EDITS`.

It changes one number at a time in copies of Derelict Salvage and of the packs below it. Every
command is a process of its own, and the builds include the charts.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
PACKS = ("plugins/derelict-salvage", "rules/infinity-beta", "rules/infinity-core")
ODDS = ("odds", "derelict-salvage", "attack", "weapon=Arc Welder", "tn=12", "armour=2", "--json")
# A figure in a field or an effect, but not in a test block.
FIGURE = re.compile(r"(?m)^(?! *(?:given|dice|expect|#)) +[\w.]+(?::| [-+]?=) [^\"\n]*?\b([1-8])\b")


def results(folder: Path, output: str, cache: Path) -> list[object]:
    environment = os.environ | {"RULEWRIGHT_CACHE": str(cache)}

    def run(*words: str) -> tuple[int, bytes, bytes]:
        command = [sys.executable, "-m", "rulewright", *words]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        return done.returncode, done.stdout, done.stderr

    found: list[object] = [checked := run("check", "derelict-salvage")]
    if checked[0] == 0:
        found += [run(*ODDS), run("build", "derelict-salvage", "-o", output)[0]]
        files = sorted(path for path in (folder / output).rglob("*") if path.is_file())
        found += [(path.relative_to(folder / output), path.read_bytes()) for path in files]
    return found


def main(seed: int, edits: int, folder: Path) -> None:
    chance = random.Random(seed)
    for pack in PACKS:
        manifest = shutil.copytree(REPOSITORY / pack, folder / Path(pack).name) / "pack.yaml"
        text = manifest.read_text("utf-8")
        manifest.write_text(re.sub(r'(infinity-\w+): ".*"', r"\1: {path: ../\1}", text), "utf-8")
    no_cache = folder / "derelict-salvage" / "pack.yaml" / "cache"  # It cannot be made.
    assert len(results(folder, "kept", folder / "cache")) > 1
    for _ in range(edits):
        files = sorted((folder / Path(chance.choice(PACKS)).name).rglob("*.rules"))
        texts = {path: path.read_text("utf-8") for path in files}
        path, figure = chance.choice([(p, m) for p in files for m in FIGURE.finditer(texts[p])])
        before, (start, end) = texts[path], figure.span(1)
        path.write_text(f"{before[:start]}{int(figure[1]) + 1}{before[end:]}", "utf-8")
        print(f"{path.relative_to(folder)}: {figure[0].strip()}", flush=True)
        shutil.rmtree(folder / "clean", ignore_errors=True)
        clean = results(folder, "clean", no_cache)
        assert results(folder, "kept", folder / "cache") == clean
        if len(clean) == 1:
            path.write_text(before, "utf-8")
    print(f"No difference in {edits} edits")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]), int(sys.argv[2]), Path(scratch).resolve())
