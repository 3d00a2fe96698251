"""The work that one odds question does, and the results that it leaves for the next.

A question is refused when its work passes a limit. Remembered results make it cheaper, but must not
decide whether it is refused. So they count as work too, and a question that passes the limit with
their help starts again with nothing remembered. That also bounds the memory that they take.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

from . import limits
from .errors import TooLargeError, TooManyStatesError
from .memory import drop_remembered, forget, on_forget

T = TypeVar("T")
Watcher: TypeAlias = Callable[[int], None]
"""Is told, now and then, how many states a question has taken so far."""

SUMS_PER_STATE = 25
"""Work is counted in sums of two weights. Playing a stage once takes about this many."""
_SUMS_BETWEEN_CHECKS = 100_000


class _Results(dict[Hashable, Any]):
    sums = 0
    """The work that went into them."""

    def drop(self) -> None:
        self.clear()
        self.sums = 0


RESULTS = _Results()
on_forget(RESULTS.drop)

_current: ContextVar[Work | None] = ContextVar("work", default=None)
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class _StartAgain(BaseException):
    """Not an `Exception`, so that nothing on the way catches it."""


class Work:
    def __init__(self) -> None:
        self.sums = 0
        self.largest_pool: tuple[int, str, str] = (0, "", "")
        """Its size, its die and its purpose."""
        self._inherited = RESULTS.sums
        self._next_check = 0

    def spend(self, sums: int) -> None:
        self.sums += sums
        if self.sums > self._next_check:
            self._check()

    def _check(self) -> None:
        room = limits.ODDS_STATES * SUMS_PER_STATE - self._inherited
        if self.sums > room:
            raise _StartAgain if self._inherited else self._refusal()
        self._next_check = min(room, self.sums + _SUMS_BETWEEN_CHECKS)
        if watcher := _watcher.get():
            watcher(self.sums // SUMS_PER_STATE)

    def _refusal(self) -> TooLargeError:
        count, symbol, purpose = self.largest_pool
        return TooManyStatesError(
            f"this question needs more than {limits.ODDS_STATES:,} states to answer exactly",
            f"use fewer dice: the largest pool is the {purpose} roll's {count}{symbol}"
            if count
            else None,
            count,
        )


def with_work(task: Callable[[Work], T]) -> T:
    """Do a task as part of the current question, or else as a question of its own."""
    work = _current.get()
    if work is not None:
        return task(work)
    # A question makes millions of tuples and frees none, so looking for garbage only wastes time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _as_a_question(task)
    finally:
        if collecting:
            gc.enable()


def _as_a_question(task: Callable[[Work], T]) -> T:
    while True:
        work = Work()
        token = _current.set(work)
        try:
            return task(work)
        except _StartAgain:
            work.sums = 0
        except TooManyStatesError:
            # No later question has room beside these results.
            work.sums = 0
            drop_remembered()
            raise
        except RecursionError:
            raise TooLargeError(
                "this question seems to have no end: a step can repeat for ever",
                "make it stop after a fixed number of times",
            ) from None
        finally:
            RESULTS.sums += work.sums
            _current.reset(token)
        # The collector is off, so results that refer to each other would otherwise stay.
        forget()


def current_work() -> Work:
    work = _current.get()
    assert work is not None, "only code inside `with_work` has work to count"
    return work


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Report the progress of long questions. The watcher may raise, to cancel one."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
