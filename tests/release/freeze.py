"""Store what this release writes and offers, for every later release to be tested against.

    python tests/release/freeze.py

Run it once for a release. It never replaces the samples of one that is already frozen.
"""

import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from rulewright import __version__  # noqa: E402
from rulewright.cli.group import rulewright  # noqa: E402
from support import REPOSITORY, bundled, run  # noqa: E402

PACKS = ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive")


def surface() -> Iterator[str]:
    """Every public name, each with the names that lead to it."""
    for name in ("runtime", "plugin", "testing"):
        yield from (f"rulewright.{name} {n}" for n in import_module(f"rulewright.{name}").__all__)
    hooks = vars(import_module("rulewright.plugin").Hooks)
    yield from (f"hook {name}" for name in hooks if name.startswith("rulewright_"))
    for name in rulewright.list_commands(None):
        options = (flag for each in rulewright.get_command(None, name).params for flag in each.opts)
        yield from (f"command {name} {flag}" for flag in options if flag.startswith("-"))
    for pack in PACKS:
        ruleset = bundled(pack).ruleset
        system = ruleset.system
        for entry in ruleset.entries.values():
            for id in (entry.id, *entry.words("formerly")):
                yield f"{pack} {entry.kind} {id}"
                yield from (f"{pack} {entry.kind} {id} effect {e.label}" for e in entry.effects)
        for kind in ruleset.kinds.values():
            yield f"{system.name} kind {kind.name} module {kind.plural}"
            yield from (f"{system.name} kind {kind.name} field {name}" for name in kind.fields)
        for event in system.events:
            named = [
                f"{f.path}{' =' * changes}" for f in event.facts for changes in {0, f.changeable}
            ]
            named += [*event.roles, *(each.name for each in (*event.verbs, *event.requests))]
            yield from (f"{system.name} event {event.name} {name}" for name in named)
        for name, procedure in system.procedures.items():
            yield from (f"{system.name} {name} input {each.name}" for each in procedure.inputs)
            yield from (f"{system.name} {name} output {each.name}" for each in procedure.outputs)


def samples() -> Iterator[tuple[str, bytes]]:
    pack = HERE / "pack"
    yield "surface.txt", "\n".join(sorted(set(surface()))).encode()
    for format, name in (("json", "json"), ("rules", "rules"), ("yaml", "rules.yaml")):
        yield f"export.{name}", run("export", pack, "--format", format).stdout.encode()
    with tempfile.TemporaryDirectory() as folder:
        packs = (pack, "infinity-beta", "infinity-n2", "infinity-drive")
        assert run("build", *packs, "--target", "python", "-o", folder).status == 0
        for package in ("first_release", "infinity_n2", "infinity_drive"):
            yield from _files(Path(folder, "python"), "site", f"{package}/*.py")
        sys.path.insert(0, str(Path(folder, "python")))
        for package in ("first_release", "infinity_beta"):
            yield f"{package}.scene.json", _scene(package).encode()
    yield from _files(REPOSITORY / "plugins/npc-cards", "site", "rulewright_npc_cards/**/*.*")
    yield from _files(HERE.parent, "site", "duel_game/[!_]*.*")


def _scene(package: str) -> str:
    scene = import_module(f"{package}.scene").Scene()
    scene.add("Rifleman")
    scene.begin("Tales of the Long Zi Wo, Part One")
    scene.start_turn("Rifleman")
    shot = import_module(f"{package}.procedures").attack(ammunition="Fire")
    scene.play(shot, "Rifleman", "Outrider", dice={"d20": [5, 6, 1], "CD": [6, 6, 1, 3, 4, 5]})
    return scene.to_json()


def _files(folder: Path, under: str, pattern: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.glob(pattern)):
        if "__pycache__" not in path.parts:
            yield f"{under}/{path.relative_to(folder).as_posix()}", path.read_bytes()


if __name__ == "__main__":
    contents = dict(samples())
    with zipfile.ZipFile(HERE / f"{__version__}.zip", "x") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_LZMA)
