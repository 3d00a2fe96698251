"""Keeps a scene for a bot or an app: its combatants, its pools and whose turn it is."""

from functools import partial

from rulewright_2d20.scene import (
    Affliction,
    Combatant,
    RerollDecision,
    SaveError,
    SceneKeeper,
    SpendDecision,
)
from rulewright_2d20.scene_requests import answer_for

from . import RULES

__all__ = ["Affliction", "Combatant", "RerollDecision", "SaveError", "Scene", "SpendDecision"]


class Scene(SceneKeeper):
    """A scene played by the rules of this package."""

    rules = RULES


# The JSON interface sends its `scene` requests here.
answer = partial(answer_for, Scene)
