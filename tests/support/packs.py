"""Writing and compiling packs. One loader serves the whole run, so bundled files parse once."""

import tempfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import Any

from rulewright.project.loading import Loader, Project
from rulewright.project.report import render_all
from rulewright.runtime import Distribution, Played, dice_source
from rulewright.testing import CompiledPack

REPOSITORY = Path(__file__).resolve().parents[2]
LOADER = Loader()
assert LOADER.host.has("2d20")  # Lists the plugins now, before any test installs its own.

Files = Mapping[str, str | bytes]


def manifest(name: str = "homebrew", requires: str = "infinity-beta", more: str = "") -> str:
    """`requires` holds names separated by spaces; `../name` is a path."""
    needs = ", ".join(
        f"{Path(each).name}: {{path: {each}}}" if "/" in each else f'{each}: ">=1.0"'
        for each in requires.split()
    )
    return f'format: 1\nname: {name}\nversion: "1.0.0"\nrequires: {{{needs}}}\n{more}'


def write_files(folder: Path, files: Files) -> Path:
    """Text is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
    return folder


def write_pack(
    folder: Path,
    rules: str | Files = "",
    *,
    requires: str = "infinity-beta",
    name: str = "homebrew",
) -> Path:
    """`rules` is the text of `main.rules`, or files by path, which may include `pack.yaml`."""
    files = {"main.rules": rules} if isinstance(rules, str) else rules
    return write_files(folder, {"pack.yaml": manifest(name, requires), **files})


def compile_pack(
    rules: str | Files = "", *, requires: str = "infinity-beta", name: str = "homebrew"
) -> Project:
    """The pack compiled, errors and all."""
    with tempfile.TemporaryDirectory() as folder:
        return LOADER.load(write_pack(Path(folder), rules, requires=requires, name=name))


def compile_ok(
    rules: str | Files = "", *, requires: str = "infinity-beta", name: str = "homebrew"
) -> Project:
    return _without_errors(compile_pack(rules, requires=requires, name=name))


def compile_rules(rules: str, requires: str) -> CompiledPack:
    """Like the function of `rulewright.testing`, but the required pack is compiled only once."""
    return CompiledPack(compile_pack(rules, requires=requires, name="under-test"))


@cache
def bundled(name: str) -> Project:
    return _without_errors(LOADER.load(name))


def codes(project: Project) -> list[str]:
    return [diagnostic.code for diagnostic in project.diagnostics]


def roll(
    project: Project,
    procedure: str,
    given: Mapping[str, Any],
    dice: Mapping[str, Iterable[int]] | None = None,
    seed: int | None = None,
) -> Played:
    chosen = project.ruleset.system.procedures[procedure]
    return chosen.roll(project.rulebook, given, dice_source(seed, dice))


def odds(project: Project, procedure: str, given: Mapping[str, Any]) -> dict[str, Distribution]:
    return project.ruleset.system.procedures[procedure].odds(project.rulebook, given)


def _without_errors(project: Project) -> Project:
    assert project.ok, render_all(project.diagnostics)
    return project
