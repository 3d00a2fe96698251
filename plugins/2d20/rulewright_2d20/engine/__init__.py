"""The 2d20 order of play. It knows no entry by name, and imports no compiler."""

from rulewright.runtime import Procedure

from .events import EVENTS

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES: dict[str, Procedure] = {}
