"""A scene that a bot or an app keeps: combatants and pools, which procedures advance."""

from ..engine.steps.decisions import RerollDecision, SpendDecision
from .combatants import Affliction, Combatant
from .keeper import SceneKeeper
from .reading import SaveError

__all__ = ["Affliction", "Combatant", "RerollDecision", "SaveError", "SceneKeeper", "SpendDecision"]
