"""Duel: a tiny invented game, for testing the language apart from any real one."""

import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rulewright.project.loading import Loader, Project
from rulewright.project.plugins.installed import PluginHost
from rulewright.project.report import render_all
from support import write_files

from . import plugin


def new_loader() -> Loader:
    return Loader(host=PluginHost({"duel": plugin}))


_shared_loader = cache(new_loader)


def pack(name: str, *requires: str) -> dict[str, str]:
    """The manifest of a pack in the folder `name`, which requires its siblings."""
    needs = ", ".join(f"{each}: {{path: ../{each}}}" for each in requires)
    text = f'format: 1\nname: {name}\nversion: "1.0.0"\nsystem: duel\nrequires: {{{needs}}}\n'
    return {f"{name}/pack.yaml": text}


def compile_packs(files: Mapping[str, str], root: str = "top") -> Project:
    with tempfile.TemporaryDirectory() as folder:
        return _shared_loader().load(write_files(Path(folder), files) / root)


def compile_rules(rules: str, more: Mapping[str, str] | None = None) -> Project:
    """One pack, `top`; `more` holds further files of it."""
    files = {"main.rules": rules, **(more or {})}
    return compile_packs(pack("top") | {f"top/{name}": text for name, text in files.items()})


def sound(project: Project) -> Project:
    assert project.ok, render_all(project.diagnostics)
    return project


def fields(project: Project, id: str) -> dict[str, str]:
    """An entry's fields as a book would print them."""
    ruleset = sound(project).ruleset
    entry = next(each for each in ruleset.entries.values() if ruleset.label(each.key) == id)
    return {name: ruleset.spell(value) for name, value in entry.fields.items()}
