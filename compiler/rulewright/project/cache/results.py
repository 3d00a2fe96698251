"""Whole results kept in the cache, each with the evidence that it still holds.

Recalling one imports no compiler.
"""

import marshal
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

from ..folders import is_pack, real
from .fingerprints import of_pack, of_tree
from .store import Cache

Witness: TypeAlias = tuple[Literal["pack", "tree", "link"], str, str]
"""How to look at a path, the path, and what was seen there."""

_LOOKS: dict[str, Callable[[Path], str]] = {
    "pack": of_pack,
    "tree": of_tree,
    "link": lambda path: str(real(path)),
}


def witness(look: Literal["tree", "link"], path: Path) -> Witness:
    return look, str(path), _LOOKS[look](path)


def about(packs: Iterable[str | Path]) -> list[str]:
    """What the packs on a command line mean here. Messages' paths depend on the folder too."""
    meanings = (f"{pack}={real(Path(pack)) if is_pack(Path(pack)) else ''}" for pack in packs)
    return [str(Path.cwd()), *meanings]


def recall(cache: Cache, question: Sequence[str]) -> Any:
    """The answer that was kept, or `None` if there is none or something has changed since."""
    content = cache.read(("answer", *question))
    if content is None:
        return None
    witnesses, answer = marshal.loads(content)
    try:
        holds = all(_LOOKS[look](Path(path)) == seen for look, path, seen in witnesses)
    except OSError:
        return None
    return answer if holds else None


def keep(cache: Cache, question: Sequence[str], witnesses: Iterable[Witness], answer: Any) -> None:
    """`answer` is plain data or code. `witnesses` is not looked at if the cache is off."""
    if cache.usable:
        try:
            evidence = sorted(set(witnesses))
        except OSError:
            return
        cache.write(("answer", *question), marshal.dumps((evidence, answer)))
