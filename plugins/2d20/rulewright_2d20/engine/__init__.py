"""The 2d20 order of play. It knows no entry by name, and imports no compiler."""

from typing import TYPE_CHECKING

from .vocabulary.events import EVENTS

__all__ = ["EVENTS", "PROCEDURES"]

if TYPE_CHECKING:
    from .procedures.by_name import PROCEDURES
else:

    def __getattr__(name: str) -> object:
        """The procedures are imported late, since most rules compile without them."""
        if name != "PROCEDURES":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .procedures.by_name import PROCEDURES

        return PROCEDURES

    def __dir__() -> list[str]:
        return [*globals(), "PROCEDURES"]
