"""A game system, and the functions that plugins add to the language."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..runtime.events import Event
from ..runtime.procedures import Procedure
from ..runtime.types import Type
from ..runtime.values import FrozenMap


@dataclass(frozen=True, eq=False)
class System:
    """A game's kinds, events and procedures, and the engine that plays them."""

    name: str
    title: str
    schemas: Sequence[Path]
    """One `KIND.schema.yaml` for each kind."""
    engine: str
    """A module, importable without the compiler, whose `PROCEDURES` maps names to procedures."""
    procedures: Mapping[str, Procedure]
    events: Sequence[Event] = ()
    duration_units: Sequence[str] = ()
    """In the singular; effects may add an `s`."""
    python_modules: Mapping[str, str] = FrozenMap()
    """Extra modules for generated packages, as name and source. They may `from . import RULES`."""


NO_SYSTEM = System(name="", title="", schemas=(), engine="", procedures=FrozenMap())
"""That of a game whose packs declare all its events and procedures."""


class Function(NamedTuple):
    """A function that effects and formulas may call.

    `call` is pure and typed, and stands at the top of a module that imports no compiler.
    """

    name: str
    description: str
    parameters: tuple[Type, ...]
    returns: Type
    call: Callable[..., Any]
