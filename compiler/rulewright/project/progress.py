"""The callback through which slow work reports its progress."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int | None], None]
"""Takes what is being done, how many steps are done, and how many there are, if that is known."""


def no_progress(activity: str, done: int, total: int | None) -> None:
    """Ignore progress reports."""
