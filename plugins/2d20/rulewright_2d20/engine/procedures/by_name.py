"""Every procedure of the system."""

from . import turns
from .act import ACT, FALL
from .attack.signature import ATTACK
from .recover import RECOVER
from .skill_test import FACE_TO_FACE, SKILL_TEST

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
