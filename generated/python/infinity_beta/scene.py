"""Keeps a scene for a bot or an app: its combatants, its pools and whose turn it is."""

from rulewright_2d20.scene import Affliction, Combatant, SaveError, SceneKeeper

from . import RULES

__all__ = ["Affliction", "Combatant", "SaveError", "Scene"]


class Scene(SceneKeeper):
    """A scene played by the rules of this package."""

    rules = RULES
