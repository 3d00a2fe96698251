"""Rolls as values: dice that can be selected, rolled again and read more than once."""

from .selections import highest, lowest, showing, without
from .tray import Tray
from .values import Thrown

__all__ = ["Thrown", "Tray", "highest", "lowest", "showing", "without"]
