"""The 2d20 order of play. It knows no entry by name, and imports no compiler."""

from .procedures import turns
from .procedures.act import ACT, FALL
from .procedures.attack.signature import ATTACK
from .procedures.recover import RECOVER
from .procedures.skill_test import FACE_TO_FACE, SKILL_TEST
from .vocabulary.events import EVENTS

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
