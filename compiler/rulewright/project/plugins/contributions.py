"""Collecting what the active plugins contribute, and finding clashes between them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...code.check.calls import BUILT_IN
from ...diagnostics import Diagnostic, error
from ...model.lint import Lint
from ...model.ruleset import Ruleset
from ...source import Place
from .command_names import COMMANDS
from .installed import Plugin, PluginError, guarded

BUILT_IN_PLUGIN = "rulewright"

_TAKEN: dict[str, Iterable[str]] = {"commands": COMMANDS, "functions": (*BUILT_IN, "roll")}
_EXCLUSIVE = ("systems", "kinds", "functions", "targets", "commands")


class PluginItem(NamedTuple):
    plugin: str
    item: Any


def name_of(item: Any) -> str:
    """What a contribution is called; a schema file is named after its kind."""
    return item.name.partition(".")[0] if isinstance(item, Path) else str(item.name)


def items_from_hook(plugins: Iterable[Plugin], hook: str) -> list[PluginItem]:
    """One hook's contributions. Where a name must be unique, only the first is given."""
    found = [
        PluginItem(plugin.name, item) for plugin in plugins for item in plugin.contributions[hook]
    ]
    if hook not in _EXCLUSIVE:
        return found
    first: dict[str, PluginItem] = {}
    for each in found:
        first.setdefault(name_of(each.item), each)
    return list(first.values())


def clashes(plugins: Sequence[Plugin]) -> list[Diagnostic]:
    problems = []
    for hook in _EXCLUSIVE:
        owners = dict.fromkeys(_TAKEN.get(hook, ()), BUILT_IN_PLUGIN)
        for plugin in plugins:
            if hook == "commands" and plugin.is_bundled:
                continue  # It gives way, so that a new release takes no name from a plugin.
            for name in map(name_of, plugin.contributions[hook]):
                if name in owners:
                    problems.append(clash(owners[name], plugin.name, hook[:-1], name))
                owners.setdefault(name, plugin.name)
    return problems


def clash(first: str, second: str, noun: str, name: str) -> Diagnostic:
    message = f"the plugins `{first}` and `{second}` both bring a {noun} called `{name}`"
    if first == BUILT_IN_PLUGIN:
        message = f"the plugin `{second}` brings a {noun} called `{name}`, which is built in"
    elif first == second:
        message = f"the plugin `{first}` brings two {noun}s called `{name}`"
    return error("plugin-clash", message, None, "leave a plugin out, or have the name changed")


def guarded_lint(plugin: str, lint: Lint) -> Lint:
    """The lint, with its own failure as a diagnostic, so that the other lints still run."""

    def findings(ruleset: Ruleset) -> list[Diagnostic]:
        found = list(lint.run(ruleset))
        for each in found:
            if not (isinstance(each, Diagnostic) and isinstance(each.place, Place | None)):
                raise TypeError("a lint gives what `error` and `warning` make, each at a `Place`")
        return found

    def run(ruleset: Ruleset) -> list[Diagnostic]:
        try:
            return guarded(plugin, f"in its lint `{lint.name}`", lambda: findings(ruleset))
        except PluginError as problem:
            return [problem.diagnostic]

    return Lint(lint.name, run)
