"""The one switch that turns every optimisation off."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from .memory import drop_remembered

_enabled = os.environ.get("RULEWRIGHT_OPTIMISE") != "0"


def optimising() -> bool:
    """False if `RULEWRIGHT_OPTIMISE=0` is set, or inside `unoptimised()`."""
    return _enabled


@contextmanager
def unoptimised() -> Iterator[None]:
    """Work out odds in the plainest way, in the whole process. Only their speed may change."""
    global _enabled
    before, _enabled = _enabled, False
    drop_remembered()
    try:
        yield
    finally:
        _enabled = before
        drop_remembered()
