"""All that is remembered between questions, with one way to drop it."""

import gc
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_MOST_RESULTS = 4096
_clearers: list[Callable[[], None]] = []


def remembered(function: F) -> F:
    """Decorator that keeps a pure function's most recent results, until `forget` is called."""
    cached = lru_cache(maxsize=_MOST_RESULTS)(function)
    on_forget(cached.cache_clear)
    return cast(F, cached)


def on_forget(clear: Callable[[], None]) -> None:
    _clearers.append(clear)


def forget() -> None:
    """Drop everything that the runtime and the engines remember. No result changes."""
    drop_remembered()
    # A few scattered objects can keep Python from giving the memory back. Some wait for a full
    # collection, and others are attribute names in the interpreter's own cache.
    for name in ("_clear_internal_caches", "_clear_type_cache"):
        if clear := getattr(sys, name, None):
            clear()
            break
    gc.collect()


def drop_remembered() -> None:
    """`forget`, but quicker, for a process that will use the memory again."""
    for clear in _clearers:
        clear()
