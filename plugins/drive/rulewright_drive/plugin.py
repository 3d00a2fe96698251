"""Registers the Infinity Drive system with the compiler."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.plugin import Lint, System, bundled_schemas, hook

from . import engine
from .lints import misread_profiles, unreachable_effects

if TYPE_CHECKING:
    from rulewright.plugin import Charts, Layout

RULEWRIGHT_API = 1


@hook
def rulewright_systems() -> list[System]:
    return [
        System(
            name="drive",
            title="Infinity Drive",
            schemas=bundled_schemas("drive"),
            engine=engine.__name__,
            procedures=engine.PROCEDURES,
            events=engine.EVENTS,
        )
    ]


@hook
def rulewright_lints() -> list[Lint]:
    return [Lint("drive-profiles", misread_profiles), Lint("drive-effects", unreachable_effects)]


@hook
def rulewright_layouts() -> list[Layout]:
    from .reference.layout import LAYOUT

    return [LAYOUT]


@hook
def rulewright_charts() -> list[Charts]:
    from .reference.charts import CHARTS

    return list(CHARTS)
