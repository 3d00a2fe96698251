"""Registers the Infinity Drive system with the compiler."""

from rulewright.plugin import Lint, System, bundled_schemas, hook

from . import engine
from .lints import misread_profiles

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
    return [Lint("drive-profiles", misread_profiles)]
