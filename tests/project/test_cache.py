"""The cache may change how long a command takes, and nothing else."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulewright.project import parallel
from rulewright.project.cache import fingerprints
from rulewright.project.cache.store import Cache
from rulewright.project.output import building
from rulewright.project.packs import parsing
from support import REPOSITORY, Result, installed_plugins, manifest, run, write_files
from support.toy import GADGET_SCHEMA, PLUGIN_HEAD, TOY_SYSTEM, toy_pack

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
        self.flags: set[str] = set()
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
        result = self.run(
            "build", "pack", "-o", output, "--templates", "templates", *self.flags, *more
        )
        root = self.folder / output
        files = {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}
        return result.status, files

    def change(self, what: str, n: int) -> None:
        folder, file = self.folder, self.folder / "pack" / f"{n % 2}.rules"
        match what:
            case "edit":
                file.write_text(f"gadget g{n % 2} {{ cost: {n}; needs: rope }}")
            case "patch":
                write_files(folder, {"pack/p.rules": f'patch gadget rope {{ name: "Rope {n}" }}'})
            case "break":
                file.write_text("gadget {")
            case "rename" if file.exists():
                file.replace(file.with_stem(str(1 - n % 2)))
            case "delete":
                file.unlink(missing_ok=True)
            case "base":
                write_files(folder, {"base/a.rules": f"gadget rope {{ cost: {n} }}"})
            case "manifest":
                more = f"plugins: [cards]\ntitle: Gear {n}"
                write_files(folder, {"pack/pack.yaml": manifest(requires="../base", more=more)})
            case "schema":
                schema = GADGET_SCHEMA.replace("default: 1", f"default: {n}") + f"x-plural: g{n}s"
                write_files(folder, {"base/schemas/gadget.schema.yaml": schema})
            case "template":
                write_files(folder / "templates", {TEMPLATE: f"Entry {n}"})
            case "plugin":
                self.cards = CARDS.replace("edition 0", f"edition {n}")
            case "flag":
                self.flags ^= {"--own"}
            case "output":
                for path in sorted((folder / "kept").rglob("*.md"))[n : n + 1]:
                    path.unlink()


TEMPLATE = "entry.md.j2"
CHANGES = (
    "edit", "patch", "rename", "break", "delete", "base", "manifest", "schema", "template",
    "plugin", "flag", "output",
)  # fmt: skip


@pytest.fixture
def workshop(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Workshop:
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return Workshop(tmp_path)


@settings(derandomize=True, max_examples=3, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(CHANGES), st.integers(0, 3)), min_size=3, max_size=4))
@example([(change, 1) for change in CHANGES if change != "break"])
def test_an_incremental_build_equals_a_clean_one(changes: list[tuple[str, int]]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        workshop = Workshop(Path(scratch))
        status, last = workshop.build("kept")
        assert status == 0
        for step, change in enumerate(changes):
            workshop.change(*change)
            status, clean = workshop.build(f"clean-{step}", "--no-cache")
            incremental = workshop.build("kept")
            if status == 0:
                assert incremental == (0, clean)
            elif change[0] != "output":
                assert incremental == (1, last)
            last = incremental[1]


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
        assert "warning[ignored-file]" in again.stderr
        workshop.change("base", 5)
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


@pytest.mark.parametrize("damage", ["flipped", "cut", "folders", "a file", "copied", "shared"])
def test_a_bad_cache_costs_only_time(workshop: Workshop, damage: str) -> None:
    expected = workshop.run("show", "pack", "hook")
    cache = workshop.folder / "cache"
    for slot in list(cache.iterdir()):
        content = slot.read_bytes()
        if damage == "flipped":
            slot.write_bytes(content.replace(b"rope", b"ripe"))
        elif damage == "cut":
            slot.write_bytes(content[:-9])
        elif damage == "folders":
            slot.unlink()
            slot.mkdir()
    if damage == "a file":
        shutil.rmtree(cache)
        cache.touch()
    elif damage == "copied":
        shutil.copytree(cache.rename(cache.with_name("original")), cache)
    elif damage == "shared":
        cache.chmod(0o777)
    with mock.patch("pickle.loads", side_effect=AssertionError("a bad slot was read")):
        assert workshop.run("show", "pack", "hook") == expected


def test_no_cache_writes_none(workshop: Workshop) -> None:
    assert workshop.run("build", "pack", "--no-cache").status == 0
    assert not (workshop.folder / "cache").exists()


def test_an_upgraded_compiler_or_schema_empties_the_cache(
    workshop: Workshop, monkeypatch: pytest.MonkeyPatch
) -> None:
    files = {"rulewright/passes/pipeline.py": "", "schemas/core/die.schema.yaml": ""}
    copy = write_files(workshop.folder / "installed", files)
    monkeypatch.setattr(
        fingerprints, "__file__", str(copy / "rulewright/project/cache/fingerprints.py")
    )
    monkeypatch.setattr(fingerprints, "data_folder", lambda: copy)
    for name in files:
        Cache().write(["slot"], b"kept")
        assert Cache().read(["slot"]) == b"kept"
        write_files(copy, {name: "# upgraded"})
        assert Cache().read(["slot"]) is None


def test_helpers_change_nothing(workshop: Workshop, monkeypatch: pytest.MonkeyPatch) -> None:
    files = {f"many/{n}.rules": f"gadget g{n} {{ cost: {n} }}" for n in range(30)}
    write_files(workshop.folder / "pack", files)
    monkeypatch.setattr(parsing, "_BYTES_WORTH_A_FORK", 0)
    monkeypatch.setattr(building, "_ENTRIES_WORTH_A_FORK", 0)
    built = []
    for helpers in (0, 2):
        monkeypatch.setattr(parallel, "_spare_cores", lambda helpers=helpers: helpers)
        built.append(workshop.build(f"out-{helpers}", "--no-cache"))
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
