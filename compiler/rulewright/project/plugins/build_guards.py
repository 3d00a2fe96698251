"""Running a plugin's part of a build, so that its failure names the plugin."""

from collections.abc import Callable
from typing import TypeVar

from ...model.charts import Charts, EntryCharts
from ...model.targets import TargetError
from ...runtime.errors import RuleError
from .installed import PluginError, guarded

T = TypeVar("T")


def guarded_for_build(plugin: str, when: str, action: Callable[[], T]) -> T:
    """A failure becomes a `TargetError`. Errors about the rules are not the plugin's fault."""
    try:
        return guarded(plugin, when, action)
    except PluginError as problem:
        if isinstance(problem.__cause__, TargetError | RuleError):
            raise problem.__cause__ from None
        raise TargetError([problem.diagnostic]) from problem


def guarded_charts(plugin: str, charts: Charts) -> Charts:
    def guard(function: Callable[..., T]) -> Callable[..., T]:
        return lambda *args: guarded_for_build(plugin, "in its charts", lambda: function(*args))

    draw = guard(lambda *args: list(charts.draw(*args)))
    if isinstance(charts, EntryCharts):
        return charts._replace(profile=guard(charts.profile), draw=draw)
    return charts._replace(draw=draw)
