"""The commands that plugins bring."""

from pathlib import Path

import click

from ..project.folders import is_pack
from ..project.loading import Loader
from ..project.plugins.contributions import clashes, items_from_hook
from .options import named_plugins
from .terminal import stop


def plugin_commands() -> dict[str, click.Command]:
    """Those of the plugins that `--plugin` names, or that the pack in this folder uses."""
    loader = Loader()
    plugins = [loader.host.load(name) for name in named_plugins()]
    if not plugins and is_pack(Path()):
        plugins = list(loader.graph(Path()).plugins)
    plugins = list(dict.fromkeys(plugins))
    if problems := clashes(plugins):
        stop(problems)
    return {command.name: command for _, command in items_from_hook(plugins, "commands")}
