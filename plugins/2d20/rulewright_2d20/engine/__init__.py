"""The 2d20 order of play. It knows no entry by name, and imports no compiler."""

from . import turns
from .attack_procedure import ATTACK
from .deeds import ACT, FALL
from .events import EVENTS
from .recovery import RECOVER
from .tasks import FACE_TO_FACE, SKILL_TEST

__all__ = ["EVENTS", "PROCEDURES"]

PROCEDURES = {
    procedure.name: procedure
    for procedure in (
        SKILL_TEST,
        FACE_TO_FACE,
        ATTACK,
        ACT,
        RECOVER,
        FALL,
        turns.DAMAGE,
        turns.APPLY_CONDITION,
        turns.TURN_START,
        turns.TURN_END,
        turns.TURNS,
        turns.ROUND_END,
        turns.SCENE_END,
    )
}
