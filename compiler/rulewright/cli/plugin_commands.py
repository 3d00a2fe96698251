"""The commands that plugins bring."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..project.cache.store import Cache
from ..project.folders import is_pack
from .options import named_plugins
from .terminal import stop

if TYPE_CHECKING:
    from ..project.plugins.installed import Plugin, PluginHost


def plugin_commands() -> dict[str, click.Command]:
    """Those of the plugins that `--plugin` names, or that the pack in this folder uses."""
    from ..project.plugins.contributions import clashes

    host = _new_host()
    plugins = [host.load(name) for name in named_plugins()]
    if not plugins and is_pack(Path()):
        from ..project.loading import Loader

        plugins = list(Loader(host=host).graph(Path()).plugins)
    plugins = list(dict.fromkeys(plugins))
    if problems := clashes(plugins):
        stop(problems)
    return _commands(plugin for plugin in plugins if not plugin.is_bundled)


def bundled_commands() -> dict[str, tuple[str, str]]:
    """Those of the plugins that come with Rulewright, which need no `--plugin`.

    Each has its plugin's name and its summary. They are cached, so that `--help` loads no plugin.
    """
    cache = Cache()
    found: dict[str, tuple[str, str]] | None = cache.load(["bundled commands"])
    if found is None:
        host = _new_host()
        plugins = [host.load(name) for name in host.bundled]
        found = {
            name: (plugin.name, command.get_short_help_str(60))
            for plugin in plugins
            for name, command in _commands([plugin]).items()
        }
        cache.save(["bundled commands"], found, [d for each in plugins for d in each.dependencies])
    return found


def bundled_command(name: str) -> click.Command | None:
    known = bundled_commands().get(name)
    return _commands([_new_host().load(known[0])])[name] if known else None


def _new_host() -> PluginHost:
    from ..project.plugins.installed import PluginHost

    return PluginHost(cache=Cache())


def _commands(plugins: Iterable[Plugin]) -> dict[str, click.Command]:
    return {each.name: each for plugin in plugins for each in plugin.contributions["commands"]}
