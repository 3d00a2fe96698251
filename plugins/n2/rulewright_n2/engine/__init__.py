"""The order of play of the Infinity wargame, 2nd edition. It knows no entry by name."""

from .events import EVENTS
from .exchange import EXCHANGE
from .falling import FALL
from .hacking import HACK, expected_equipment
from .rolls import ATTRIBUTE_ROLL, DISCOVER, GUTS, ROLL_TABLE
from .treatment import DOCTOR, ENGINEER
from .unused_inputs import with_warnings

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES = {
    procedure.name: procedure
    for procedure in (
        EXCHANGE,
        ATTRIBUTE_ROLL,
        with_warnings(DISCOVER),
        with_warnings(HACK, surely_used=expected_equipment),
        *map(with_warnings, (DOCTOR, ENGINEER, GUTS, FALL)),
        ROLL_TABLE,
    )
}
