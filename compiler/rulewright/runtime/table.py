"""The table at which a procedure is played, whether with real dice or with all dice at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

from . import limits
from .dice import Die, Roll
from .entries import Entry
from .errors import TooLargeError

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
    """Whether notes are kept. Test it before formatting one in a busy stage."""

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
        return Then(self.function, args)


def stage(function: Callable[Concatenate[Table, P], R | Then[R]]) -> Stage[P, R]:
    """Decorator that makes a `Stage`."""
    return Stage(function)


@lru_cache(maxsize=256)
def face_scores(die: Die, effects: bool = True) -> Scores:
    """Each face's worth and Effects, for `Table.tally`."""
    return tuple(
        (worth, int(effects and position in die.effect_on))
        for position, worth in enumerate(die.faces, 1)
    )
