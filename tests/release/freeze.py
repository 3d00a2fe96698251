"""Store what this release writes and offers, for every later release to be tested against.

    python tests/release/freeze.py

Run it once for a release. It never replaces the samples of one that is already frozen.
"""

import json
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
from rulewright.cli.plugin_commands import bundled_commands  # noqa: E402
from rulewright.runtime import Table  # noqa: E402
from rulewright.runtime.declared import Play  # noqa: E402
from rulewright.runtime.interface import Interface  # noqa: E402
from rulewright_2d20.encounter import Encounter  # noqa: E402
from rulewright_2d20.scene import Combatant, SceneKeeper  # noqa: E402
from support import REPOSITORY, bundled, run  # noqa: E402

PACKS = ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive")
SECOND = HERE / "second"
REQUESTS = (
    {"do": "odds", "procedure": "haggle", "inputs": {"goods": "Nailer", "tn": 10}},
    {"do": "roll", "procedure": "skill_test", "inputs": {"tn": 12}, "real_dice": True, "seed": 1},
    {
        "do": "roll", "procedure": "skill_test", "inputs": {"tn": 12}, "real_dice": True, "seed": 1,
        "answers": [[4, 12]],
    },
    {"do": "odds", "procedure": "skill_test", "inputs": {"tn": 10}, "given": {"success": True}},
    {"do": "odds", "procedure": "haggle", "inputs": {"god": "Nailer"}},
)  # fmt: skip
_SHOT = {
    "call": "play", "procedure": "attack", "actor": "Ana", "other": "Thugs", "decide": True,
    "real_dice": True, "seed": 1, "inputs": {"weapon": "Knife"},
}  # fmt: skip
_DICE = [[1, 2], [10], None]
SCENE_CALLS = (
    {"call": "add", "sheet": "Ana"},
    {"call": "add", "sheet": "Long Zi Wo Gangster", "name": "Thugs", "count": 3},
    {"call": "set", "heat": 4, "momentum": 1},
    {"call": "start_turn", "name": "Ana", "seed": 1},
    _SHOT | {"answers": _DICE},
    _SHOT | {"answers": [*_DICE, {"re_roll_damage": 1}]},
    _SHOT | {"answers": [*_DICE, {"bonus_damage": 1}]},
    {"call": "adjust", "name": "Ana", "stress": 3},
    {"call": "end_turn", "seed": 1},
    {"call": "end_round", "seed": 1},
    {"call": "remove", "name": "Thugs"},
    {"call": "end_scene", "seed": 1},
)


def surface() -> Iterator[str]:
    """Every public name, each with the names that lead to it."""
    for name in ("runtime", "plugin", "testing", "command_line"):
        yield from (f"rulewright.{name} {n}" for n in import_module(f"rulewright.{name}").__all__)
    hooks = vars(import_module("rulewright.plugin").Hooks)
    yield from (f"hook {name}" for name in hooks if name.startswith("rulewright_"))
    for kept in (Table, SceneKeeper, Combatant, Encounter, Play):
        yield from (f"class {kept.__name__} {name}" for name in dir(kept) if name[0] != "_")
    for name in (*rulewright.list_commands(None), *bundled_commands()):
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
        packs = (pack, SECOND / "expansion", SECOND / "game")
        packs += ("infinity-beta", "infinity-n2", "infinity-drive")
        assert run("build", *packs, "--target", "python", "-o", folder).status == 0
        kept = ("first_release", "second_release", "second_game", "infinity_n2", "infinity_drive")
        for package in kept:
            yield from _files(Path(folder, "python"), "site", f"{package}/*.py")
        sys.path.insert(0, str(Path(folder, "python")))
        for package in ("first_release", "infinity_beta"):
            yield f"{package}.scene.json", _scene(package).encode()
        yield "interface.json", json.dumps(list(_conversation())).encode()
    for format, name in (("json", "json"), ("rules", "rules"), ("yaml", "rules.yaml")):
        yield f"game.{name}", run("export", SECOND / "game", "--format", format).stdout.encode()
    yield from _files(REPOSITORY / "plugins/npc-cards", "site", "rulewright_npc_cards/**/*.*")
    yield from _files(HERE.parent, "site", "duel_game/[!_]*.*")


def _conversation() -> Iterator[tuple[str, object, object]]:
    """Packages, requests to their JSON interface, and the answers."""
    yield "second_game", {"do": "describe"}, Interface("second_game").answer({"do": "describe"})
    rules, save = Interface("second_release"), {}
    yield from (("second_release", each, rules.answer(each)) for each in REQUESTS)
    for call in SCENE_CALLS:
        request = {"do": "scene", **call, **save}
        answer = rules.answer(request)
        assert "error" not in answer, answer
        save = {"save": answer["save"]} if "save" in answer else save
        yield "second_release", request, answer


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
