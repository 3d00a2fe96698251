from pathlib import Path

from rulewright.plugin import Function, System, hook
from rulewright.runtime import types

from . import engine

RULEWRIGHT_API = 1
FOLDER = Path(__file__).parent


@hook
def rulewright_systems():
    schemas = sorted(FOLDER.glob("*.schema.yaml"))
    return [
        System("duel", "Duel", schemas, engine.__name__, engine.PROCEDURES, engine.EVENTS, ["turn"])
    ]


@hook
def rulewright_functions():
    return [Function("triangle", "1 + 2 + … + n.", (types.INT,), types.INT, engine.triangle)]
