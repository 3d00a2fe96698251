"""The commands that plugins bring."""

from collections.abc import Collection
from pathlib import Path

import click

from ..project.contributions import brought, clash, clashes
from ..project.folders import is_pack
from ..project.loading import Loader
from .options import named_plugins
from .terminal import stop


def plugin_commands(reserved: Collection[str]) -> dict[str, click.Command]:
    """Those of the plugins that `--plugin` names, or that the pack in this folder uses."""
    loader = Loader()
    plugins = [loader.host.load(name) for name in named_plugins()]
    if not plugins and is_pack(Path()):
        plugins = list(loader.graph(Path()).plugins)
    plugins = list(dict.fromkeys(plugins))
    found = brought(plugins, "commands")
    problems = clashes(plugins) + [
        clash("rulewright", plugin, "command", command.name)
        for plugin, command in found
        if command.name in reserved
    ]
    if problems:
        stop(problems)
    return {command.name: command for _, command in found}
