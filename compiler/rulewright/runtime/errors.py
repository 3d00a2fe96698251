"""What can go wrong while a procedure runs. Every message is fit to show to a player."""


class RuleError(Exception):
    """The rules cannot give an answer, such as when two of them set one value differently."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(f"{message} ({hint})" if hint else message)
        self.message = message
        self.hint = hint


class InputError(RuleError, ValueError):
    """An input or a scripted die is missing or wrong."""


class UnknownEntryError(InputError, KeyError):
    """No entry has that id, name or alias."""

    def __str__(self) -> str:
        return str(self.args[0])


class RenamedWarning(DeprecationWarning, FutureWarning):
    """An entry was asked for by a former id."""


class TooLargeError(RuleError):
    """The question passes one of the limits."""
