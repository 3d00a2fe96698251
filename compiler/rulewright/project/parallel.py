"""Sharing work among the processor's cores."""

import marshal
import mmap
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, Generic, TypeVar

T = TypeVar("T")

_MOST_WORKERS = 3


class SharedWork(Generic[T]):
    """Items that forked workers work through while this process does the same.

    Workers only ever save time. Whatever one has not finished, because it raised or died or there
    was none, is for this process to do, so errors are met here and in the usual order.
    """

    def __init__(self, items: Sequence[T], stack: ExitStack) -> None:
        self._items = items
        self._stack = stack
        self._taken = stack.enter_context(mmap.mmap(-1, len(items) + 1))
        self._workers: dict[int, IO[bytes]] = {}
        stack.callback(self._stop_workers)

    def untaken(self) -> Iterator[T]:
        """Take items one by one. If two processes take the same one, it is merely done twice."""
        return (self._items[index] for index in self._take())

    def results(self) -> Iterator[tuple[T, Any]]:
        """Wait for the workers, and give what they have made."""
        for worker, file in list(self._workers.items()):
            with suppress(ChildProcessError):
                os.waitpid(worker, 0)
            del self._workers[worker]
            file.seek(0)
            with suppress(EOFError, ValueError):
                while True:
                    index, result = marshal.load(file)
                    yield self._items[index], result

    def _take(self) -> Iterator[int]:
        for index in range(len(self._items)):
            if not self._taken[index]:
                self._taken[index] = 1
                yield index

    def start_worker(self, work: Callable[[T], Any]) -> None:
        file = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        parent = os.getpid()
        if worker := os.fork():
            self._workers[worker] = file
            return
        try:
            for index in self._take():
                if os.getppid() != parent:
                    break
                marshal.dump((index, work(self._items[index])), file)
                file.flush()
        finally:
            os._exit(0)

    def _stop_workers(self) -> None:
        for worker in self._workers:
            with suppress(OSError):
                os.kill(worker, signal.SIGKILL)
                os.waitpid(worker, 0)


@contextmanager
def shared_work(
    items: Sequence[T], work: Callable[[T], Any], *, worth_it: bool
) -> Iterator[SharedWork[T]]:
    """Start workers, if there are cores to spare. `work` must give plain data."""
    with ExitStack() as stack:
        shared = SharedWork(items, stack)
        with suppress(OSError):
            for _ in range(min(_spare_cores(), len(items)) if worth_it else 0):
                shared.start_worker(work)
        yield shared


def _spare_cores() -> int:
    if not hasattr(os, "fork") or _thread_count() > 1:  # A fork loses other threads.
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) - 1, _MOST_WORKERS)


def _thread_count() -> int:
    """With those that a library such as Typst has started, where the system lists them."""
    try:
        return len(os.listdir("/proc/self/task"))  # noqa: PTH208
    except OSError:
        return threading.active_count()
