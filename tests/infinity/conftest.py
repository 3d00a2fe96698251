from importlib import import_module
from types import SimpleNamespace

import pytest

from rulewright.testing import CompiledPack
from support import bundled


@pytest.fixture(scope="session")
def beta() -> CompiledPack:
    return CompiledPack(bundled("infinity-beta"))


@pytest.fixture(scope="session")
def screen() -> CompiledPack:
    return CompiledPack(bundled("infinity-2018"))


@pytest.fixture(scope="session")
def package(beta: CompiledPack) -> SimpleNamespace:
    """The modules of the Python generated from infinity-beta."""
    names = ("procedures", "scene", "weapons")
    return SimpleNamespace(**{n: import_module(f"{beta.rulebook.package}.{n}") for n in names})
