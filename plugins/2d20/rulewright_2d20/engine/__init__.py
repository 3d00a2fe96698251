"""The 2d20 order of play. It knows no entry by name, and imports no compiler."""

from . import turns
from .attack_procedure import ATTACK
from .events import EVENTS
from .tasks import FACE_TO_FACE, SKILL_TEST

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES = {
    procedure.name: procedure
    for procedure in (
        SKILL_TEST,
        FACE_TO_FACE,
        ATTACK,
        turns.DAMAGE,
        turns.APPLY_CONDITION,
        turns.TURN_START,
        turns.TURN_END,
        turns.TURNS,
        turns.ROUND_END,
        turns.SCENE_END,
    )
}
