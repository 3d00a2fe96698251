"""The modules that the packages and engines of release 1.0.0 import stay where they are."""

from importlib import import_module

import pytest

from support import REPOSITORY

RELEASED = {
    "rulewright.__main__": "main",
    "rulewright.highlight": "RulesLexer",
    "rulewright.runtime.bearers": "add_ratings",
    "rulewright.runtime.expressions": (
        "Steps bounded call extreme first flatten given has maybe otherwise pool_size rating times"
    ),
    "rulewright.runtime.inputs": "read_input read_value",
    "rulewright.runtime.limits": "INTEGER_DIGITS ODDS_STATES POOL_DICE REPETITIONS",
    "rulewright.runtime.modules": "lazy_modules lazy_names",
    "rulewright.runtime.procedures": "dotted",
    "rulewright.runtime.spelling": "did_you_mean fold listing",
    "rulewright.runtime.types": (
        "ANY BOOL DECIMAL DICE DURATION FRACTION INT PARTY PROSE SPAN TEXT Choice ListOf MapOf "
        "Maybe Member OneOf Record Reference Scalar Type choice describe parts present reference"
    ),
    "rulewright_2d20.engine": "EVENTS PROCEDURES",
    "rulewright_2d20.plugin": "rulewright_systems",
    "rulewright_2d20.scene": "Affliction Combatant SaveError SceneKeeper",
    "rulewright_drive.engine": "EVENTS PROCEDURES",
    "rulewright_drive.plugin": "rulewright_systems",
    "rulewright_n2.engine": "EVENTS PROCEDURES",
    "rulewright_n2.plugin": "rulewright_systems",
}


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names(module):
    found = import_module(module)
    assert [name for name in RELEASED[module].split() if not hasattr(found, name)] == []


def test_the_manual_names_each_released_module_of_the_runtime():
    page = (REPOSITORY / "docs" / "plugins.md").read_text("utf-8")
    runtime = [module for module in RELEASED if module.startswith("rulewright.runtime.")]
    assert [module for module in runtime if f"`{module}`" not in page] == []
