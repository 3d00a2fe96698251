"""The order of play in Infinity Drive. Every number and name comes from the rules."""

from .characteristic_test import CHARACTERISTIC_TEST
from .creation import CREATE_CHARACTER
from .events import EVENTS
from .skill_check import OPPOSED_CHECK, SKILL_CHECK

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES = {
    procedure.name: procedure
    for procedure in (CHARACTERISTIC_TEST, SKILL_CHECK, OPPOSED_CHECK, CREATE_CHARACTER)
}
