"""`rulewright new`."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from ...diagnostics import error, has_errors
from ...project.folders import bundled_packs, is_pack
from ...project.packs.manifest import name_problem
from ...project.plugins.installed import PluginHost
from ..packs import new_loader
from ..scaffolds import Base, game_files, pack_files, plugin_files
from ..terminal import say, shell_word, stop

_requires_option = click.option(
    "--requires",
    default="infinity-beta",
    show_default=True,
    metavar="PACK",
    help="The pack to build on: a bundled or installed one, or a folder.",
)


@click.group("new")
def command() -> None:
    """Start a pack, a game or a plugin, in a new folder called NAME.

    NAME is lower-case words joined by hyphens, and may come after a path. No file is overwritten.
    """


@command.command("pack")
@click.argument("name")
@_requires_option
def new_pack(name: str, requires: str) -> None:
    """Start a pack: rules of your own, with no programming.

    \b
    Examples:
      rulewright new pack house-rules
      rulewright new pack skirmish --requires infinity-n2
    """
    folder = _free_folder(name)
    _write(folder, pack_files(_name_of(folder), _base(requires, folder)))
    path = shell_word(str(folder))
    _tell(folder, f"rulewright test {path}", f"rulewright serve {path}")


@command.command("game")
@click.argument("name")
def new_game(name: str) -> None:
    """Start a game of your own: its procedures, events and kinds, with no programming.

    \b
    Example:
      rulewright new game deep-salvage
    """
    folder = _free_folder(name)
    _write(folder, game_files(_name_of(folder)))
    path = shell_word(str(folder))
    _tell(folder, f"rulewright odds {path} action skill=2", f"rulewright serve {path}")


@command.command("plugin")
@click.argument("name")
@_requires_option
def new_plugin(name: str, requires: str) -> None:
    """Start a plugin: a Python package that extends Rulewright."""
    folder = _free_folder(name)
    name = _name_of(folder)
    if PluginHost().has(name):
        _refuse_name(f"a plugin called `{name}` is already installed", "choose another name")
    if is_pack(Path(requires)):
        hint = "name a bundled pack, or one that an installed plugin brings"
        raise click.UsageError(f"a plugin cannot take the folder {requires!r} with it; {hint}.")
    _write(folder, plugin_files(name, _base(requires, folder)))
    path = shell_word(os.path.join(os.curdir, folder))  # noqa: PTH118 (pip needs the `./`)
    _tell(folder, f"pip install {path}", f"rulewright test {name}", f"pytest {path}")


def _name_of(folder: Path) -> str:
    return folder.resolve().name if folder.name in ("", os.pardir) else folder.name


def _free_folder(written: str) -> Path:
    """The folder to create. It may exist already, if it holds only hidden files such as `.git`."""
    folder = Path(written)
    name = _name_of(folder) if written.strip() else ""
    if problem := name_problem(name):
        _refuse_name(*problem)
    if name in bundled_packs():
        _refuse_name(f"`{name}` is the name of a bundled pack", f"write `my-{name}`")
    if os.path.lexists(folder) and not (
        folder.is_dir() and all(child.name.startswith(".") for child in folder.iterdir())
    ):
        hint = "choose another name, or move it away; nothing was changed"
        stop([error("already-exists", f"`{written}` already exists", None, hint)])
    return folder


def _refuse_name(message: str, hint: str) -> NoReturn:
    stop([error("invalid-pack-name", message, None, hint)])


def _base(requires: str, folder: Path) -> Base:
    graph = new_loader().graph(requires)
    if has_errors(graph.diagnostics):
        stop(graph.diagnostics)
    if any(manifest.name == _name_of(folder) for manifest in graph.manifests):
        _refuse_name(f"it would require another pack called `{_name_of(folder)}`", "rename one")
    base = graph.manifests[-1]
    path = None
    if os.path.lexists(requires) and base.folder in Path(requires, "_").resolve().parents:
        try:
            path = Path(os.path.relpath(base.folder, folder.resolve())).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            path = base.folder.as_posix()
    return Base(base.name, base.title, base.version, path)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    """All the files or none. A hidden file that is there already is kept."""
    made: list[Path] = []
    try:
        for name, text in files.items():
            path = folder / name
            if name.startswith(".") and os.path.lexists(path):
                continue
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with path.open("xb") as file:
                made.append(path)
                file.write(text.encode())
    except BaseException:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        raise


def _tell(folder: Path, *commands: str) -> None:
    say(f"Created {folder}. Its README.md says what is where. Try:")
    for each in commands:
        say(f"  {each}")
