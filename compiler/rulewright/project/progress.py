"""How long work says where it has got to."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int | None], None]
"""Takes what is being done, how many steps are done, and how many there are, if that is known."""


def unwatched(activity: str, done: int, total: int | None) -> None:
    """Progress that no one sees."""
