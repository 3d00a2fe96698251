"""Estimates a fight by playing it many times. It imports no compiler, so it runs in a browser."""

from .estimate import Encounter

__all__ = ["Encounter"]
