"""Answers about a pack that are kept in the cache, so that asking again needs no compiler."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from ..project.cache.store import Cache
from ..project.folders import is_pack, real
from .options import named_plugins
from .packs import load, warnings_text

if TYPE_CHECKING:
    from ..project.loading import Project

T = TypeVar("T")


def question_about(packs: Iterable[str | Path], *words: str) -> list[str]:
    """A key for the cache, with all that the command line and the terminal add to the words."""
    display = f"{sys.stderr.isatty()} {bool(os.environ.get('NO_COLOR'))}"
    meanings = (f"{pack}={real(Path(pack))} {is_pack(Path(pack))}" for pack in packs)
    # The paths in messages depend on the working folder.
    return ["answer", *words, display, " ".join(named_plugins()), str(Path.cwd()), *meanings]


def cached_answer(
    pack: str,
    question: Sequence[str],
    answer: Callable[[Project], T],
    *,
    cache: Cache | None = None,
    brief: bool = False,
) -> T:
    """`answer(load(pack))`, from the cache if nothing has changed since it was last asked.

    `question` must hold everything but the pack that the answer depends on. The answer is plain
    data: text, bytes, numbers, and tuples, lists and dicts of them.
    """
    store, key = cache or Cache(), question_about([pack], *question)
    result: T
    if known := store.load(key):
        warnings, result = known
        click.echo(warnings, err=True, nl=False)
        return result
    project = load(pack, cache=store, brief=brief)
    result = answer(project)
    if store.usable:
        warnings = warnings_text(project, pack, brief)
        store.save(key, (warnings, result), project.dependencies)
    return result
