"""Registers the 2d20 system with the compiler."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import click

from rulewright.plugin import Lint, System, bundled_schemas, hook
from rulewright.runtime import Procedure

from . import engine
from .commands import encounter
from .engine.vocabulary.verbs import DURATION_UNITS
from .lints import missing_core, unreachable_effects

if TYPE_CHECKING:
    from rulewright.plugin import Charts, Layout

RULEWRIGHT_API = 1

_SCENE_MODULE = '''\
"""Keeps a scene for a bot or an app: its combatants, its pools and whose turn it is."""

from functools import partial

from rulewright_2d20.scene import (
    Affliction,
    Combatant,
    RerollDecision,
    SaveError,
    SceneKeeper,
    SpendDecision,
)
from rulewright_2d20.scene_requests import answer_for

from . import RULES

__all__ = ["Affliction", "Combatant", "RerollDecision", "SaveError", "Scene", "SpendDecision"]


class Scene(SceneKeeper):
    """A scene played by the rules of this package."""

    rules = RULES


# The JSON interface sends its `scene` requests here.
answer = partial(answer_for, Scene)
'''


class _Procedures(Mapping[str, Procedure]):
    """The engine's procedures, which are imported only once they are looked at."""

    def __getitem__(self, name: str) -> Procedure:
        return engine.PROCEDURES[name]

    def __iter__(self) -> Iterator[str]:
        return iter(engine.PROCEDURES)

    def __len__(self) -> int:
        return len(engine.PROCEDURES)


@hook
def rulewright_systems() -> list[System]:
    return [
        System(
            name="2d20",
            title="2d20",
            schemas=bundled_schemas("2d20"),
            engine=engine.__name__,
            procedures=_Procedures(),
            events=engine.EVENTS,
            duration_units=DURATION_UNITS,
            python_modules={"scene": _SCENE_MODULE},
        )
    ]


@hook
def rulewright_lints() -> list[Lint]:
    return [Lint("missing-core", missing_core), Lint("unreachable-effects", unreachable_effects)]


@hook
def rulewright_layouts() -> list[Layout]:
    from .reference.layout import LAYOUT

    return [LAYOUT]


@hook
def rulewright_charts() -> list[Charts]:
    from .reference.charts import CHARTS

    return list(CHARTS)


@hook
def rulewright_commands() -> list[click.Command]:
    return [encounter.command]
