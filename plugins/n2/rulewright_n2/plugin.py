"""The `n2` system: the Infinity wargame, 2nd edition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.plugin import Lint, System, bundled_schemas, hook

from . import engine
from .lints import over_availability, unreachable_effects

if TYPE_CHECKING:
    from rulewright.plugin import Charts, Layout

RULEWRIGHT_API = 1


@hook
def rulewright_systems() -> list[System]:
    return [
        System(
            name="n2",
            title="Infinity, 2nd edition",
            schemas=bundled_schemas("n2"),
            engine=engine.__name__,
            procedures=engine.PROCEDURES,
            events=engine.EVENTS,
        )
    ]


@hook
def rulewright_lints() -> list[Lint]:
    return [Lint("availability", over_availability), Lint("n2-effects", unreachable_effects)]


@hook
def rulewright_layouts() -> list[Layout]:
    from .reference.layout import LAYOUT

    return [LAYOUT]


@hook
def rulewright_charts() -> list[Charts]:
    from .reference.charts import CHARTS

    return list(CHARTS)
