"""Loading installed plugins one at a time, so that a failure names the plugin that caused it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cached_property, partial
from inspect import isfunction
from typing import Any, TypeVar

import pluggy

from ...diagnostics import Diagnostic, error
from ...frozen import Frozen
from ...plugin import API_VERSION, Hooks
from ...runtime.spelling import did_you_mean, listing
from ...source import Place
from ..cache.dependencies import Dependency
from ..cache.store import Cache
from .entry_points import GROUP, EntryPoint, installed_entry_points
from .source_files import plugin_dependencies
from .validation import problem_with

T = TypeVar("T")

_PREFIX = "rulewright_"
HOOKS = tuple(name.removeprefix(_PREFIX) for name in vars(Hooks) if name.startswith(_PREFIX))
_FOR_THE_REFERENCE = ("charts", "layouts")


class PluginError(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


class Plugin(Frozen):
    """A plugin that is loaded and fits the API."""

    name: str
    module: object
    contributions: Mapping[str, tuple[Any, ...]]
    """By hook, without its prefix: `systems`, `targets`…"""
    dependencies: tuple[Dependency, ...] = ()
    """Its files as they were when it was loaded, which is the code that this process runs."""
    is_bundled: bool = False
    """Whether it comes with Rulewright."""


class _Contributions(Mapping[str, tuple[Any, ...]]):
    """Calls some hooks at once, and each of the others when it is first asked for."""

    def __init__(self, collect: Callable[[str], tuple[Any, ...]], now: Iterable[str]) -> None:
        self._collect = collect
        self._collected = {hook: collect(hook) for hook in now}

    def __getitem__(self, hook: str) -> tuple[Any, ...]:
        if hook in HOOKS and hook not in self._collected:
            self._collected[hook] = self._collect(hook)
        return self._collected[hook]

    def __iter__(self) -> Iterator[str]:
        return iter(HOOKS)

    def __len__(self) -> int:
        return len(HOOKS)


class PluginHost:
    """The installed plugins. None is imported until it is asked for by name."""

    def __init__(
        self, modules: Mapping[str, object] | None = None, cache: Cache | None = None
    ) -> None:
        """`modules` count as installed plugins, by name."""
        self._modules = dict(modules or {})
        self._cache = cache or Cache(enabled=False)
        self._loaded: dict[int, Plugin] = {}

    @cached_property
    def entry_points(self) -> dict[str, list[EntryPoint]]:
        found: dict[str, list[EntryPoint]] = {}
        for point in installed_entry_points(self._cache):
            found.setdefault(_normal(point.name), []).append(point)
        return found

    @property
    def names(self) -> list[str]:
        return sorted({*self._modules, *(points[0].name for points in self.entry_points.values())})

    @property
    def bundled(self) -> list[str]:
        """The names of the plugins that come with Rulewright."""
        every = self.entry_points.values()
        return [points[0].name for points in every if {p.distribution for p in points} == {GROUP}]

    def has(self, name: str) -> bool:
        return name in self._modules or _normal(name) in self.entry_points

    def origin(self, name: str) -> str:
        """The distribution that installed a plugin, with its version."""
        points = self.entry_points.get(_normal(name), [])
        return ", ".join(f"{p.distribution} {p.version}" for p in points if p.distribution)

    def load(self, name: str, place: Place | None = None) -> Plugin:
        """The plugin with all that it brings. Raises `PluginError`, located at `place`."""
        before = set(sys.modules)
        try:
            module = self._modules[name] if name in self._modules else self._import(name)
            if id(module) not in self._loaded:  # One module may have several entry points.
                is_bundled = name not in self._modules and name in self.bundled
                plugin = register(name, module, is_bundled=is_bundled)
                imported = None if is_bundled else sys.modules.keys() - before
                files = plugin_dependencies(module, plugin.contributions, imported)
                self._loaded[id(module)] = replace(plugin, dependencies=files)
        except PluginError as problem:
            raise PluginError(problem.diagnostic._replace(place=place)) from problem.__cause__
        return self._loaded[id(module)]

    def plugin_in_traceback(self, problem: BaseException) -> str | None:
        """The plugin whose code ran last before an exception, if any did."""
        from traceback import walk_tb

        owners = {
            point.module.partition(".")[0]: point.name
            for points in reversed(self.entry_points.values())
            for point in points
        }
        for frame, _ in reversed(list(walk_tb(problem.__traceback__))):
            if owner := owners.get(frame.f_globals.get("__name__", "").partition(".")[0]):
                return owner
        return None

    def _import(self, name: str) -> object:
        points = self.entry_points.get(_normal(name))
        if not points:
            hint = did_you_mean(name, self.names) or "install it with pip, beside Rulewright"
            message = f"the plugin `{name}` is not installed"
            raise PluginError(error("missing-plugin", message, None, hint))
        if len({(point.module, point.attribute) for point in points}) > 1:
            owners = listing((p.distribution or p.module for p in points), "and")
            message = f"{owners} each install a plugin called `{name}`"
            raise PluginError(error("plugin-clash", message, None, "uninstall one of them"))
        return guarded(name, "as it was imported", points[0].load)


def register(name: str, module: object, *, is_bundled: bool = False) -> Plugin:
    """Check a plugin against the API, and call each of its hooks once.

    A bundled plugin is known to be sound, so its hooks for the reference wait until they are used.
    """
    version = getattr(module, "RULEWRIGHT_API", None)
    if version != API_VERSION:
        said = "does not say which API it uses" if version is None else f"uses API {version!r}"
        hint = f"upgrade the older of the two; a plugin sets `RULEWRIGHT_API = {API_VERSION}`"
        message = f"the plugin `{name}` {said}, and this Rulewright offers API {API_VERSION}"
        raise PluginError(error("plugin-api", message, None, hint))
    # Each plugin has its own manager, so that its failure cannot lose another plugin's results.
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(Hooks)
    _check_hook_names(name, module, manager)
    try:
        manager.register(module, name)
    except pluggy.PluginValidationError:
        hint = "a hook is a plain function that takes no arguments"
        raise _invalid(name, "has a hook that cannot be called", hint) from None
    now = [hook for hook in HOOKS if not (is_bundled and hook in _FOR_THE_REFERENCE)]
    contributions = _Contributions(partial(_collect, name, manager), now)
    return Plugin(name, module, contributions, is_bundled=is_bundled)


def guarded(plugin: str, when: str, action: Callable[[], T]) -> T:
    """Run a plugin's code. What it prints goes to stderr, and its exceptions name the plugin."""
    try:
        with redirect_stdout(sys.stderr):
            return action()
    except (Exception, SystemExit) as problem:
        if os.environ.get("RULEWRIGHT_DEBUG"):
            sys.excepthook(type(problem), problem, problem.__traceback__)
        raise PluginError(failure(plugin, when, problem)) from problem


def failure(plugin: str, when: str, problem: BaseException) -> Diagnostic:
    message = f"the plugin `{plugin}` failed {when}: {type(problem).__name__}: {problem}"
    hint = "tell its author; set RULEWRIGHT_DEBUG=1 to see where it failed"
    return error("plugin-failed", message.removesuffix(": "), None, hint)


def _check_hook_names(name: str, module: object, manager: pluggy.PluginManager) -> None:
    known = [_PREFIX + hook for hook in HOOKS]
    for attribute in dir(module):
        marked = manager.parse_hookimpl_opts(module, attribute)
        hook = (marked and marked.get("specname")) or attribute
        is_meant = marked or (hook.startswith(_PREFIX) and isfunction(getattr(module, attribute)))
        if is_meant and hook not in known and not (marked and marked.get("optionalhook")):
            hint = did_you_mean(hook, known) or f"the hooks are {listing(known, 'and')}"
            raise _invalid(name, f"defines `{hook}`, which is not a hook", hint)
        if not marked and hook in known:
            raise _invalid(name, f"defines `{hook}` without `@hook`", "put `@hook` above it")


def _collect(name: str, manager: pluggy.PluginManager, hook: str) -> tuple[Any, ...]:
    call = getattr(manager.hook, _PREFIX + hook)
    items = guarded(name, f"in `{_PREFIX}{hook}`", lambda: tuple(_flattened(call())))
    for item in items:
        if fault := guarded(name, f"in `{_PREFIX}{hook}`", partial(problem_with, hook, item)):
            raise _invalid(name, f"gives {fault.what} from `{_PREFIX}{hook}`", fault.hint)
    return items


def _flattened(results: Iterable[Any]) -> Iterator[Any]:
    """A hook that returns one contribution, not a list of them, is understood too."""
    for result in results:
        several = isinstance(result, Iterable) and not isinstance(result, str)
        yield from result if several and not hasattr(result, "_fields") else [result]


def _invalid(name: str, fault: str, hint: str) -> PluginError:
    return PluginError(error("invalid-plugin", f"the plugin `{name}` {fault}", None, hint))


def _normal(name: str) -> str:
    return name.lower().replace("_", "-")
