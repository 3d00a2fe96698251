"""Checking what a hook returns, so that a mistake in a plugin is never blamed on a pack."""

import inspect
import re
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, get_args

from ... import plugin
from ...model.system import Function, System
from ...runtime import types
from ...runtime.spelling import listing

_TYPES = {
    "systems": "System",
    "functions": "Function",
    "lints": "Lint",
    "targets": "Target",
    "layouts": "Layout",
    "charts": "Charts",
}
"""By their names in the API, which imports some of them late."""


class Problem(NamedTuple):
    what: str
    hint: str


def problem_with(hook: str, item: object) -> Problem | None:
    wanted = _type_from(hook)
    if not isinstance(item, wanted):
        names = (each.__name__ for each in get_args(wanted) or [wanted])
        return Problem(f"a `{type(item).__name__}`", f"return a list of {listing(names)}")
    if isinstance(item, Path):
        return _missing(item)
    if isinstance(item, Function):
        return _function_problem(item)
    return _system_problem(item) if isinstance(item, System) else None


def _type_from(hook: str) -> Any:
    if hook == "commands":
        return import_module("click").Command
    return getattr(plugin, _TYPES[hook]) if hook in _TYPES else Path


def _missing(path: Path) -> Problem | None:
    if path.exists():
        return None
    return Problem(f"the missing file `{path.name}`", "see that its wheel includes the file")


def _function_problem(function: Function) -> Problem | None:
    call, what = function.call, f"the function `{function.name}`"
    if not re.fullmatch(r"[a-z][a-z0-9_]*", function.name):
        return Problem(f"{what}, whose name no effect can write,", "use lower snake case")
    if not all(isinstance(each, types.Type) for each in (*function.parameters, function.returns)):
        hint = "use those of `rulewright.runtime.types`, such as `INT`"
        return Problem(f"{what} with types that are not the language's", hint)
    home = sys.modules.get(getattr(call, "__module__", ""))
    if not inspect.isroutine(call) or getattr(home, call.__name__, None) is not call:
        hint = "define it with `def` at the top of a module"
        return Problem(f"{what}, which generated code cannot import,", hint)
    try:
        inspect.signature(call).bind(*function.parameters)
    except TypeError:
        return Problem(f"{what} with the wrong number of parameters", "list one type for each")
    except ValueError:  # Some functions written in C do not say what they take.
        pass
    return None


def _system_problem(system: System) -> Problem | None:
    is_found = system.engine in sys.modules or find_spec(system.engine)
    if not is_found or not _has_procedures(import_module(system.engine)):
        hint = "`engine` is the name of a module that defines `PROCEDURES`"
        return Problem(f"the system `{system.name}` without an engine", hint)
    return next(filter(None, map(_missing, system.schemas)), None)


def _has_procedures(engine: object) -> bool:
    """`dir` is asked first, so that an engine may put off importing them."""
    return "PROCEDURES" in dir(engine) or hasattr(engine, "PROCEDURES")
