"""The order of play of the Infinity wargame, 2nd edition. It knows no entry by name."""

from .events import EVENTS
from .exchange import EXCHANGE
from .falling import FALL
from .hacking import HACK
from .rolls import ATTRIBUTE_ROLL, DISCOVER, GUTS, ROLL_TABLE
from .treatment import DOCTOR, ENGINEER

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES = {
    procedure.name: procedure
    for procedure in (
        EXCHANGE, ATTRIBUTE_ROLL, DISCOVER, HACK, DOCTOR, ENGINEER, GUTS, FALL, ROLL_TABLE,
    )
}  # fmt: skip
