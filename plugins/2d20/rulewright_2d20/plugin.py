"""Registers the 2d20 system with the compiler."""

from rulewright.plugin import System, bundled_schemas, hook

from . import engine
from .engine.verbs import DURATION_UNITS

RULEWRIGHT_API = 1


@hook
def rulewright_systems() -> list[System]:
    return [
        System(
            name="2d20",
            title="2d20",
            schemas=bundled_schemas("2d20"),
            engine=engine.__name__,
            procedures=engine.PROCEDURES,
            events=engine.EVENTS,
            duration_units=DURATION_UNITS,
        )
    ]
