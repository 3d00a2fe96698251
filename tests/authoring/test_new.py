"""`rulewright new`. test_fresh_install.py installs the plugin that it makes."""

import os
from pathlib import Path

import pytest

from support import run, write_files, write_pack


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "base", ["infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive"]
)
def test_a_new_pack_checks_tests_and_builds(base, tmp_path):
    assert run("new", "pack", "house-rules", "--requires", base, cwd=tmp_path).status == 0
    folder = tmp_path / "house-rules"
    for command in ("check --strict", "fmt --check", "build --target python"):
        result = run(*command.split(), cwd=folder)
        assert result.status == 0, result.output
    assert "1 passed, 0 failed" in run("test", cwd=folder).stdout


@pytest.mark.parametrize("name", ["no", "null", "x", "d20-rules", "pack", "test", "a-1"])
def test_names_that_mean_something_else_in_yaml_or_rules(name, tmp_path):
    write_pack(tmp_path / "base", name="base", requires="infinity-drive")
    assert run("new", "pack", f"new/{name}", "--requires", "base", cwd=tmp_path).status == 0
    exported = run("export", tmp_path / "new" / name, "--format", "json", "--kind", "chapter")
    assert name in {entry["pack"] for entry in exported.json["entries"]}


@pytest.mark.parametrize("what", ["pack", "plugin"])
@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("House Rules", "write `house-rules`"),
        ("house_rules", "write `house-rules`"),
        ("2fast", "starting with a letter"),
        ("", "starting with a letter"),
        ("class", "write `class-pack`"),
        ("random", "write `random-pack`"),
        ("con", "Windows"),
        ("rulewright-extra", "leave out `rulewright`"),
        ("infinity-beta", "a bundled pack"),
    ],
)
def test_an_awkward_name_is_refused(what, name, hint, tmp_path):
    result = run("new", what, name, cwd=tmp_path)
    assert result.status == 1
    assert hint in result.stderr
    assert tree(tmp_path) == {}


def test_a_plugin_cannot_take_an_installed_name(tmp_path):
    assert "already installed" in run("new", "plugin", "drive", cwd=tmp_path).stderr


def test_a_missing_base_is_refused(tmp_path):
    result = run("new", "pack", "mine", "--requires", "infinity-bet", cwd=tmp_path)
    assert "did you mean `infinity-beta`" in result.stderr
    assert tree(tmp_path) == {}


@pytest.mark.parametrize("what", ["pack", "plugin"])
@pytest.mark.parametrize("mine", ["mine", "mine/README.md", "mine/notes.txt"])
def test_nothing_is_overwritten(what, mine, tmp_path):
    before = tree(write_files(tmp_path, {mine: "my own"}))
    result = run("new", what, "mine", cwd=tmp_path)
    assert (result.status, tree(tmp_path)) == (1, before)
    assert "already-exists" in result.stderr


def test_a_new_repository_may_become_the_pack(tmp_path):
    folder = write_files(tmp_path / "mine", {".git/HEAD": "", ".gitignore": "my own"})
    assert run("new", "pack", ".", cwd=folder).status == 0
    assert 'name: "mine"' in (folder / "pack.yaml").read_text()
    assert (folder / ".gitignore").read_text() == "my own"


def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch):
    open_file = Path.open

    def disk_fills(path, *arguments, **options):
        if path.name == "pyproject.toml":
            raise OSError(28, os.strerror(28), str(path))
        return open_file(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", disk_fills)
    result = run("new", "plugin", "deep/mine", cwd=tmp_path)
    assert (result.status, tree(tmp_path)) == (1, {})
