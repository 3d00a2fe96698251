"""The table at which a procedure is played, whether with real dice or with all dice at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

from . import limits
from .dice import Die, Roll
from .entries import Entry
from .errors import TooLargeError
from .memory import remembered

P = ParamSpec("P")
R = TypeVar("R")
Scores: TypeAlias = tuple[tuple[int, ...], ...]


class Pool(NamedTuple):
    """Dice that were thrown but not yet read. Read a pool once, by `split` or by `tally`."""

    size: int
    possible: tuple[int, ...]
    """The face positions that these dice may show."""
    shown: tuple[int, ...] = ()
    """What they do show; empty when odds are being worked out."""


class Step(NamedTuple):
    """One line of a trace, with the rule behind it if there is one."""

    text: str
    rule: Entry | None = None
    section: str = ""

    def __str__(self) -> str:
        return f"{self.rule}: {self.text}" if self.rule else self.text


class Then(NamedTuple, Generic[R]):
    """Returned by a stage to hand over to the next. Make one with `Stage.then`."""

    function: Callable[..., R | Then[R]]
    args: tuple[Any, ...]


class Table(ABC):
    """All that a procedure may do besides pure computation."""

    tracing = False
    """Whether notes are kept. Test it only to skip the formatting of one."""
    optimising = False
    """Whether a stage may drop what an `Analysis` shows that no rule needs. Never so in a roll."""

    def throw(self, die: Die, count: int, purpose: str) -> Pool:
        """Throw dice, to be read later. A count below zero throws none."""
        if count > limits.POOL_DICE:
            raise TooLargeError(
                f"the {purpose} roll needs {count} dice, and a pool holds {limits.POOL_DICE}",
                "use fewer dice",
            )
        return self._throw(die, max(count, 0), purpose)

    def roll(self, die: Die, count: int, purpose: str, *, effects: bool = True) -> Roll:
        """Throw and add up. If nothing reads the Effects, `effects=False` gives 0 and is faster."""
        return Roll(*self.tally(self.throw(die, count, purpose), face_scores(die, effects)))

    def end_with(self, pool: Pool, scores: Scores, result: Callable[[tuple[int, ...]], R]) -> R:
        """`result(table.tally(pool, scores))`, for a stage to return at once.

        For odds the stage is then not played again for each sum. `result` may not hand over.
        """
        return result(self.tally(pool, scores))

    def warn(self, message: str, hint: str | None = None) -> None:  # noqa: B027
        """Say that an input changes nothing. Call it from a procedure's `play`, not a stage."""

    def spare_dice(self) -> None:  # noqa: B027
        """Let scripted dice be left over, after a warning that a roll is not made."""

    def count_steps(self, steps: int) -> None:  # noqa: B027
        """Count effects that are about to run towards the limit on one roll or question."""

    @abstractmethod
    def split(self, pool: Pool, positions: Collection[int]) -> tuple[Pool, Pool]:
        """The dice that show one of these positions, and the rest."""

    @abstractmethod
    def tally(self, pool: Pool, scores: Scores) -> tuple[int, ...]:
        """Add up, column by column, what each die scores: `scores[position - 1]`."""

    @abstractmethod
    def report(self, output: str, value: Hashable) -> None:
        """Give one of the procedure's outputs, once. Later stages can then forget it."""

    @abstractmethod
    def note(self, text: str, rule: Entry | None = None) -> None:
        """Add a line to the trace."""

    @abstractmethod
    def section(self, title: str) -> None:
        """Put the notes that follow under a heading."""

    @abstractmethod
    def run(self, function: Callable[..., R | Then[R]], args: tuple[Any, ...]) -> R:
        """Play a stage. Engines call the `Stage` instead."""

    @abstractmethod
    def _throw(self, die: Die, count: int, purpose: str) -> Pool: ...


class Stage(Generic[P, R]):
    """A step of play: a pure function of the table and small, hashable, positional arguments.

    For exact odds it runs once for each way its dice can fall. Equal results are merged and the
    answer is kept, so questions that reach a stage with equal arguments share the work.
    """

    def __init__(self, function: Callable[Concatenate[Table, P], R | Then[R]]) -> None:
        self.function: Callable[..., R | Then[R]] = function
        self.__doc__ = function.__doc__

    def __call__(self, table: Table, /, *args: P.args, **_: P.kwargs) -> R:
        if _:
            raise TypeError("a stage takes positional arguments only")
        return table.run(self.function, args)

    def then(self, /, *args: P.args, **_: P.kwargs) -> Then[R]:
        """`return later.then(…)` equals `return later(table, …)`, and is much faster for odds.

        A stage may hand over to itself with equal arguments, to roll again; its odds stay exact.
        """
        if _:
            raise TypeError("a stage takes positional arguments only")
        # This is `Then(self.function, args)`, in half the time.
        return tuple.__new__(Then, (self.function, args))


def stage(function: Callable[Concatenate[Table, P], R | Then[R]]) -> Stage[P, R]:
    """Decorator that makes a `Stage`."""
    return Stage(function)


@remembered
def face_scores(die: Die, effects: bool = True) -> Scores:
    """Each face's worth and Effects, for `Table.tally`."""
    return tuple(
        (worth, int(effects and position in die.effect_on))
        for position, worth in enumerate(die.faces, 1)
    )
