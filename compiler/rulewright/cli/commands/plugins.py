"""`rulewright plugins`."""

from collections.abc import Iterator

import click

from ...project.plugins.contributions import clashes, name_of
from ...project.plugins.installed import Plugin, PluginError, PluginHost
from ...terminal_text import columns, one_line
from ..terminal import complain, paint, say, stop


@click.command("plugins")
def command() -> None:
    """List the installed plugins and what each brings.

    This loads every one of them. Other commands load a plugin only if a manifest or --plugin names
    it, or if it brings a required pack or system.
    """
    host = PluginHost()
    names: dict[Plugin, list[str]] = {}
    problems = []
    for name in host.names:
        try:
            names.setdefault(host.load(name), []).append(name)
        except PluginError as problem:
            problems.append(problem.diagnostic)
            click.echo(f"{_heading(host, [name])}\n  {paint('cannot be loaded', 'error')}\n")
    for plugin, own in names.items():
        click.echo(_heading(host, own))
        for line in columns(list(_rows(plugin))) or ["brings nothing"]:
            say(f"  {line}")
        say()
    # Plugins that clash do no harm until one pack uses both.
    warnings = [each._replace(severity="warning") for each in clashes(list(names))]
    if problems:
        stop([*problems, *warnings])
    complain(warnings)


def _heading(host: PluginHost, names: list[str]) -> str:
    return f"{paint(one_line(', '.join(names)), 'heading')}  {one_line(host.origin(names[0]))}"


def _rows(plugin: Plugin) -> Iterator[tuple[str, str]]:
    for hook, items in plugin.contributions.items():
        if items and hook in ("charts", "layouts", "templates"):
            yield hook, str(len(items))
        elif items:
            yield hook, ", ".join(map(name_of, items))
        for system in items if hook == "systems" else ():
            yield "procedures", ", ".join(system.procedures)
