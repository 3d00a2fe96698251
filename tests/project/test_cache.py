"""The cache may change how long a command takes, and nothing else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from rulewright.passes.resolve.declarations import PackResolver
from rulewright.project import parallel
from rulewright.project.cache import fingerprints
from rulewright.project.cache.dependencies import on_tree
from rulewright.project.cache.store import Cache
from rulewright.project.cached_package import cached_package
from rulewright.project.loading import Loader
from rulewright.project.output import building
from rulewright.runtime import unoptimised
from rulewright.targets.python import render_package
from support import REPOSITORY, Result, installed_plugins, manifest, random_edits, run, write_files
from support.packs import LOADER, codes, write_pack
from support.toy import PLUGIN_HEAD, TOY_SYSTEM, toy_pack

CARDS = f"""{PLUGIN_HEAD}
def render(build):
    yield "cards.txt", build.remember("the same key", lambda: "edition 0")

@hook
def rulewright_targets():
    return [Target("cards", "Cards", render)]
"""


class Workshop:
    """A pack on a base, a plugin and a folder of templates, any of which may change."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cards = CARDS
        write_files(folder / "base", toy_pack("base") | {"a.rules": "gadget rope { cost: 2 }"})
        files = {
            "pack.yaml": manifest(requires="../base", more="plugins: [cards]"),
            "0.rules": 'gadget hook { needs: rope; text: "On a [[rope]]." }',
        }
        write_files(folder / "pack", files)
        (folder / "templates").mkdir()

    def run(self, *arguments: str) -> Result:
        site = self.folder / "site"
        with installed_plugins(site, {"toy": TOY_SYSTEM, "cards": self.cards}):
            return run(*arguments, cwd=self.folder, fresh=True)

    def build(self, output: str, *more: str) -> tuple[int, dict[Path, bytes]]:
        result = self.run("build", "pack", "-o", output, "--templates", "templates", *more)
        root = self.folder / output
        files = {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}
        return result.status, files


@pytest.fixture
def workshop(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Workshop:
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return Workshop(tmp_path)


@pytest.mark.parametrize("seed", [1])
def test_random_edits_give_what_a_clean_run_gives(tmp_path: Path, seed: int) -> None:
    random_edits.Workshop(tmp_path.resolve(), seed).edit_and_compare(16)


@pytest.mark.parametrize(
    "name", ["assets/_data/a.css", "assets/__pycache__/a", "assets/" + "a/" * 20 + "a"]
)
def test_an_edit_anywhere_among_the_templates_is_seen(workshop: Workshop, name: str) -> None:
    write_files(workshop.folder / "templates", {name: "old"})
    assert workshop.build("out")[1][Path("html/homebrew", name)] == b"old"
    write_files(workshop.folder / "templates", {name: "new"})
    assert workshop.build("out", "--check")[0] == 1
    assert workshop.build("out")[1][Path("html/homebrew", name)] == b"new"


def test_a_target_s_pages_follow_the_template_folders_and_their_order(workshop: Workshop) -> None:
    workshop.cards = CARDS.replace('"edition 0"', '" ".join(f.name for f in build.templates)')
    write_files(workshop.folder, {"red/a": "", "blue/a": ""})
    for folders in (["red", "blue"], ["blue", "red"], ["red"]):
        options = [word for name in folders for word in ("--templates", name)]
        assert workshop.run("build", "pack", "--target", "cards", *options).status == 0
        cards = workshop.folder / "generated/cards/homebrew/cards.txt"
        assert cards.read_text().split() == folders


def test_a_package_made_with_a_plugin_is_not_used_without_it(workshop: Workshop) -> None:
    pack, plugin = on_tree(workshop.folder / "pack"), on_tree(workshop.folder / "base")
    for plugins, watched in ((["a"], [pack, plugin]), ([], [pack]), (["b"], [pack])):
        source = {"__init__.py": f"PLUGINS = {plugins}"}
        with cached_package(Cache(), "pack", plugins, watched, [*source], source.get) as package:
            assert plugins == package.PLUGINS


def test_a_link_to_a_folder_above_it_is_followed_once(tmp_path: Path) -> None:
    write_files(tmp_path, {"inner/file": ""})
    (tmp_path / "inner" / "up").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    assert len(list(fingerprints.files_below(tmp_path))) == 2


def test_a_running_server_does_not_save_old_code_s_pages_as_new(workshop: Workshop) -> None:
    """The plugin is edited after a long-lived process has imported it."""
    site = workshop.folder / "site"
    with installed_plugins(site, {"toy": TOY_SYSTEM, "cards": CARDS}):
        project = Loader(cache=Cache()).load(workshop.folder / "pack")
        workshop.cards = CARDS.replace("edition 0", "edition 1")
        write_files(site, {"plugin_cards.py": workshop.cards})
        (target,) = building.choose_targets(project, ["cards"])
        options = building.Options(templates=[workshop.folder / "templates"])
        building.render(project, target, options, Cache())
    assert workshop.build("out")[1][Path("cards/homebrew/cards.txt")] == b"edition 1"


def test_a_manifest_named_through_a_link_that_moves_is_seen(workshop: Workshop) -> None:
    other = shutil.copytree(workshop.folder / "base", workshop.folder / "other")
    write_files(other, {"a.rules": "gadget rope { cost: 7 }"})
    link = workshop.folder / "link"
    for version, cost in (("base", " 2 "), ("other", " 7 ")):
        link.unlink(missing_ok=True)
        link.symlink_to(version)
        assert cost in workshop.run("show", "link/pack.yaml", "rope").stdout


@pytest.mark.parametrize("required", ["infinity-beta", "infinity-n2", "infinity-drive"])
def test_after_an_edit_only_the_edited_file_is_resolved(workshop: Workshop, required: str) -> None:
    pack = write_pack(workshop.folder / "mine", 'chapter mine { text: "Old." }', requires=required)
    assert Loader(cache=Cache()).load(pack).ok
    write_files(pack, {"main.rules": 'chapter mine { text: "New." }'})
    with mock.patch.object(
        PackResolver, "_resolve", autospec=True, side_effect=PackResolver._resolve
    ) as resolve:
        project = Loader(cache=Cache()).load(pack)
    assert [call.args[1].source.text for call in resolve.mock_calls] == [
        (pack / "main.rules").read_text()
    ]
    assert render_package(project.ruleset) == render_package(LOADER.load(pack).ruleset)


@pytest.mark.parametrize(
    "command",
    [("build", "pack"), ("show", "pack", "hook"), ("odds", "pack", "throw", "target=3")],
    ids=lambda command: command[0],
)
def test_asking_again_needs_no_compiler(workshop: Workshop, command: tuple[str, ...]) -> None:
    write_files(workshop.folder, {"pack/old.rules.txt": ""})
    first = workshop.run(*command)
    with mock.patch("rulewright.cli.packs.new_loader", side_effect=SystemExit(99)):
        again = workshop.run(*command)
        assert (again.status, again.stdout) == (0, first.stdout)
        assert ("warning[ignored-file]" if "build" in command else "1 warning") in again.stderr
        write_files(workshop.folder, {"base/a.rules": "gadget rope { cost: 5 }"})
        assert workshop.run(*command).status == 99


def test_an_edit_that_keeps_size_and_time_is_seen(workshop: Workshop) -> None:
    file = workshop.folder / "base" / "a.rules"
    assert " 2 " in workshop.run("show", "pack", "rope").stdout
    before = file.stat()
    file.write_text(file.read_text().replace("2", "7"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert " 7 " in workshop.run("show", "pack", "rope").stdout


def test_a_required_link_that_is_pointed_elsewhere_is_seen(workshop: Workshop) -> None:
    base = workshop.folder / "base"
    other = shutil.copytree(base.rename(base.with_name("v1")), base.with_name("v2"))
    write_files(other, {"a.rules": "gadget rope { cost: 7 }"})
    for version, cost in (("v1", " 2 "), ("v2", " 7 ")):
        base.unlink(missing_ok=True)
        base.symlink_to(version)
        assert cost in workshop.run("show", "pack", "rope").stdout


@pytest.mark.parametrize(
    "damage",
    ["flipped", "cut", "folders", "a file", "copied", "shared", "group folder", "group files"],
)
def test_a_bad_cache_costs_only_time(workshop: Workshop, damage: str) -> None:
    expected = workshop.run("show", "pack", "hook")
    cache = workshop.folder / "cache"
    for slot in list(cache.iterdir()):
        content = slot.read_bytes()
        if damage == "flipped":
            slot.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
        elif damage == "cut":
            slot.write_bytes(content[:-9])
        elif damage == "folders":
            slot.unlink()
            slot.mkdir()
        elif damage == "group files":
            slot.chmod(0o664)
    if damage == "a file":
        shutil.rmtree(cache)
        cache.touch()
    elif damage == "copied":
        shutil.copytree(cache.rename(cache.with_name("original")), cache)
    elif damage == "shared":
        cache.chmod(0o777)
    elif damage == "group folder":
        cache.chmod(0o775)
    with mock.patch("marshal.loads", side_effect=AssertionError("a bad slot was read")):
        assert workshop.run("show", "pack", "hook") == expected


def test_the_cache_works_whatever_the_umask(workshop: Workshop) -> None:
    before = os.umask(0)
    try:
        Cache().save(["name"], 1)
    finally:
        os.umask(before)
    assert Cache().load(["name"]) == 1


def test_unoptimised_runs_share_no_results_with_others(workshop: Workshop) -> None:
    """Without optimisations a chart may pass the work limit, and that refusal is cached."""
    with unoptimised():
        Cache().save(["chart"], "refused")
        assert Cache().load(["chart"]) == "refused"
    assert Cache().load(["chart"]) is None


def test_a_plugin_may_list_its_functions_in_any_order(
    workshop: Workshop, monkeypatch: pytest.MonkeyPatch
) -> None:
    """A hook that loops over a set gives another order in each process."""
    workshop.cards = f"""{PLUGIN_HEAD}
import os
from rulewright.runtime import types

def double(n): return 2 * n
def triple(n): return 3 * n

@hook
def rulewright_functions():
    calls = [double, triple][:: int(os.environ["DIRECTION"])]
    return [Function(call.__name__, "", (types.INT,), types.INT, call) for call in calls]
"""
    for direction, number, cost in (("1", 10, " 20 "), ("-1", 11, " 22 ")):
        monkeypatch.setenv("DIRECTION", direction)
        rules = f"gadget hook {{ cost: = double({number}) }}"
        write_files(workshop.folder / "pack", {"0.rules": rules})
        assert cost in workshop.run("show", "pack", "hook").stdout


@pytest.mark.parametrize(
    ("word", "code"), [('"throw":', "unknown-choice"), ('"target"', "unknown-field")]
)
def test_a_test_block_follows_a_system_whose_procedures_vary(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, word: str, code: str
) -> None:
    """The procedure's name, or its input's, starts with whatever is in the environment."""
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    system = "import os\n" + TOY_SYSTEM.replace(word, f'os.environ["PREFIX"] + {word}')
    rules = 'test "A hit" { run: throw; given: { target: 1 }; expect: { hit: true } }'
    pack = write_files(tmp_path / "pack", toy_pack() | {"main.rules": rules})
    for prefix, found in (("", []), ("other_", [code])):
        monkeypatch.setenv("PREFIX", prefix)
        with installed_plugins(tmp_path / "site", {"toy": system}):
            assert codes(Loader(cache=Cache()).load(pack, again=False)) == found


def test_no_cache_writes_none(workshop: Workshop) -> None:
    assert workshop.run("build", "pack", "--no-cache").status == 0
    assert not (workshop.folder / "cache").exists()


def test_an_upgraded_compiler_or_schema_empties_the_cache(
    workshop: Workshop, monkeypatch: pytest.MonkeyPatch
) -> None:
    files = {"rulewright/passes/pipeline.py": "", "schemas/core/die.schema.yaml": ""}
    copy = write_files(workshop.folder / "installed", files)
    monkeypatch.setattr(fingerprints, "INSTALLED_TREES", (copy / "rulewright", copy / "schemas"))
    for name in files:
        Cache().save(["name"], b"kept")
        assert Cache().load(["name"]) == b"kept"
        write_files(copy, {name: "# upgraded"})
        assert Cache().load(["name"]) is None


def test_workers_change_nothing(workshop: Workshop, monkeypatch: pytest.MonkeyPatch) -> None:
    files = {f"many/{n}.rules": f"gadget g{n} {{ cost: {n} }}" for n in range(30)}
    write_files(workshop.folder / "pack", files)
    monkeypatch.setattr(building, "_ENTRIES_WORTH_A_FORK", 0)
    built = []
    for workers in (0, 2):
        monkeypatch.setattr(parallel, "_spare_cores", lambda workers=workers: workers)
        built.append(workshop.build(f"out-{workers}", "--no-cache"))
    assert built[0] == built[1] and built[0][0] == 0


def test_warm_odds_import_no_heavy_library(workshop: Workshop) -> None:
    command = [sys.executable, "-X", "importtime", "-m", "rulewright", "odds", "infinity-drive"]
    for _ in range(2):
        done = subprocess.run(
            [*command, "skill_check", "characteristic=8"],
            cwd=REPOSITORY,
            capture_output=True,
            text=True,
            check=True,
        )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"lark", "jsonschema", "jinja2", "ruamel.yaml", "pluggy", "rich"}
