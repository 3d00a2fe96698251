"""Parsing files on spare cores, while this process has other work."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from ..cache import pickling
from ..parallel import shared_work

T = TypeVar("T")

_FEWEST_BYTES = 50_000
"""Less than this is parsed in about the time that a worker costs."""


@contextmanager
def parsing_ahead(
    files: Mapping[Path, bytes], parse: Callable[[Path], T]
) -> Iterator[Callable[[Path], T | None]]:
    """Start workers on these files. Gives a function that takes one file's result.

    For any other file the function gives `None` at once. For one of these, it first helps the
    workers to finish them all, so ask as late as possible.
    """

    def work(path: Path) -> bytes:
        return pickling.dumps(parse(path))

    @cache
    def finished() -> dict[Path, T]:
        own = {path: parse(path) for path in shared.untaken()}
        return own | {path: pickling.loads(pickled) for path, pickled in shared.results()}

    def take(path: Path) -> T | None:
        return finished().pop(path, None) if path in files else None

    worth_it = sum(map(len, files.values())) >= _FEWEST_BYTES
    # With the small files last, nobody waits long for the final one.
    largest_first = sorted(files, key=lambda path: -len(files[path]))
    with shared_work(largest_first, work, worth_it=worth_it) as shared:
        yield take
