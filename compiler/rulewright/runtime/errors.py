"""What can go wrong while a procedure runs. Every message is fit to show to a player."""

from typing import Any


class RuleError(Exception):
    """The rules cannot give an answer, such as when two of them set one value differently."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(f"{message} ({hint})" if hint else message)
        self.message = message
        self.hint = hint
        self.rule: Any = None
        """The entry whose effect was running, if one was."""
        self.event: str | None = None
        """The event on which that effect was running."""
        self._divided_in: tuple[str, ...] = ()
        """After a division by zero, the names of the functions that were running."""


def division_by_zero(title: object, cause: ArithmeticError) -> RuleError:
    from traceback import walk_tb

    error = RuleError(f"{title} divides by zero")
    error._divided_in = tuple(frame.f_code.co_name for frame, _ in walk_tb(cause.__traceback__))
    return error


class InputError(RuleError, ValueError):
    """An input or a scripted die is missing or wrong."""


class ScriptError(InputError):
    """The scripted dice do not fit the roll."""


class UnknownEntryError(InputError, KeyError):
    """No entry has that id, name or alias."""

    def __str__(self) -> str:
        return str(self.args[0])


class RenamedWarning(DeprecationWarning, FutureWarning):
    """An entry was asked for by a former id."""


class InputWarning(UserWarning):
    """An input is allowed, but changes nothing in this question."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(f"{message} ({hint})" if hint else message)
        self.message = message
        self.hint = hint


class TooLargeError(RuleError):
    """The question passes one of the limits."""


class TooManyStatesError(TooLargeError):
    """Exact odds would take too much work."""

    def __init__(self, message: str, hint: str | None = None, largest_pool: int = 0) -> None:
        super().__init__(message, hint)
        self.largest_pool = largest_pool


class DroppedFactError(RuntimeError):
    """An effect read a fact that its engine did not supply. That is a fault in the engine."""
