"""The files with which `new` starts a pack, a game or a plugin."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from packaging.version import Version

from ... import __version__
from ...plugin import API_VERSION
from ...project.packs.manifest import FORMAT

_HERE = Path(__file__).parent


class Base(NamedTuple):
    """The pack on which the new one builds."""

    name: str
    title: str
    version: str
    path: str | None
    """From the new pack's folder, unless it is found by name."""


def pack_files(name: str, base: Base) -> dict[str, str]:
    return _render("pack", name, base)


def game_files(name: str) -> dict[str, str]:
    return _render("game", name, None)


def plugin_files(name: str, base: Base) -> dict[str, str]:
    pack = pack_files(name, base)
    own = {f"{_module(name)}/pack/{file}": pack[file] for file in ("pack.yaml", "main.rules")}
    return _render("plugin", name, base) | own


def _module(name: str) -> str:
    return f"rulewright_{name.replace('-', '_')}"


def _render(scaffold: str, name: str, base: Base | None) -> dict[str, str]:
    """A template's path is its file's, with `MODULE` for the package and `DOT` for a first dot."""
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    values = {
        "name": name,
        "title": name.replace("-", " ").title(),
        "identifier": name.replace("-", "_"),
        "module": _module(name),
        "base": base,
        "base_version": base and Version(base.version).public,
        "format": FORMAT,
        "api": API_VERSION,
        "version": __version__,
    }
    files = {}
    for template in sorted((_HERE / scaffold).rglob("*.j2")):
        path = template.relative_to(_HERE / scaffold).as_posix()
        target = path.removesuffix(".j2").replace("DOT", ".").replace("MODULE", _module(name))
        files[target] = environment.get_template(f"{scaffold}/{path}").render(values)
    return files
