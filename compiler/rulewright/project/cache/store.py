"""The user's cache folder. Whatever goes wrong with it costs only time."""

import marshal
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ...runtime.optimisation import optimising
from ..files import write_atomically
from .dependencies import Dependency, is_current
from .fingerprints import digest, of_installation

T = TypeVar("T")

_CACHE_HOMES = {
    "darwin": ("XDG_CACHE_HOME", "Library/Caches"),
    "win32": ("LOCALAPPDATA", "AppData/Local"),
}
_CHECKSUM_BYTES = 64
_MOST_BYTES = 1024**3
_MOST_FILES = 2000
_MOST_SECONDS = 30 * 24 * 60 * 60


def cache_folder() -> Path:
    """The usual place on this system, unless `RULEWRIGHT_CACHE` names another.

    platformdirs is not used, since importing it takes a tenth of the time of a warm `odds`.
    """
    if chosen := os.environ.get("RULEWRIGHT_CACHE"):
        return Path(chosen).absolute()
    variable, usual = _CACHE_HOMES.get(sys.platform, ("XDG_CACHE_HOME", ".cache"))
    home = Path(os.environ.get(variable, ""))
    return (home if home.is_absolute() else Path.home() / usual) / "rulewright"


class Cache:
    """Values by name. Each is a file, which is ignored unless this installation wrote all of it."""

    def __init__(self, *, enabled: bool = True) -> None:
        self._enabled = enabled
        self._pruned = False

    @property
    def usable(self) -> bool:
        return self._place is not None

    @cached_property
    def _place(self) -> tuple[Path, str] | None:
        """The folder, and the salt that goes into the checksum of each file."""
        if not self._enabled:
            return None
        try:
            folder = cache_folder()
            if not folder.is_absolute():
                return None
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            status = folder.stat()
            if _others_can_write(status):
                return None
            # With the inode in the salt, a cache that was copied or came with a pack is never read.
            # Without optimisations a chart may pass the work limit, so those runs stay apart too.
            return folder, f"{status.st_ino} {optimising()} {of_installation()}"
        except (OSError, RuntimeError):
            return None

    def load(self, name: Sequence[str], dependencies: Sequence[Dependency] | None = None) -> Any:
        """The value saved under a name, or `None` if there is none or it is out of date.

        If `dependencies` are given, it must have been saved with the same ones in the same order.
        Otherwise, those that it was saved with are checked on disk.
        """
        if self._place is None:
            return None
        folder, salt = self._place
        try:
            with (folder / _file_name(name)).open("rb", buffering=0) as file:
                if _others_can_write(os.fstat(file.fileno())):
                    return None
                checksum, content = file.read(_CHECKSUM_BYTES), file.read()
        except OSError:
            return None
        if checksum != digest((salt, *name, content)).encode():
            return None
        saved, value = marshal.loads(content)
        if dependencies is None:
            return value if all(map(is_current, set(saved))) else None
        return value if list(dependencies) == saved else None

    def save(
        self, name: Sequence[str], value: Any, dependencies: Iterable[Dependency] = ()
    ) -> None:
        """`value` is plain data. It may depend only on `name`, `dependencies` and the compiler."""
        if self._place is None:
            return
        folder, salt = self._place
        content = marshal.dumps((list(dependencies), value))
        with suppress(OSError):
            checksum = digest((salt, *name, content)).encode()
            path = folder / _file_name(name)
            write_atomically(path, checksum, content, durable=False, private=True)
            if not self._pruned:
                self._pruned = True
                _prune(folder)

    @contextmanager
    def pieces(
        self, name: Sequence[str], dependencies: Sequence[Dependency] = ()
    ) -> Iterator["Pieces"]:
        """Many small results under one name. Those that were asked for are saved at the end."""
        pieces = Pieces(self.load(name, dependencies) or {}, enabled=self.usable)
        yield pieces
        if pieces.used.keys() != pieces.saved.keys():
            pieces.saved.clear()  # Frees the unused pieces before the rest are saved.
            self.save(name, pieces.used, dependencies)


class Pieces:
    """Small results, such as pages or parsed files, of which an edit changes only a few."""

    def __init__(self, saved: dict[str, Any], *, enabled: bool) -> None:
        self.saved = saved
        self.used: dict[str, Any] = {}
        self._enabled = enabled

    def get(self, key: str, make: Callable[[], T]) -> T:
        """`key` is a digest of all that the piece depends on. `make` gives plain data."""
        if not self._enabled:
            return make()
        if key not in self.used:
            self.used[key] = self.saved[key] if key in self.saved else make()
        piece: T = self.used[key]
        return piece

    def get_text(self, key: str, make: Callable[[], str]) -> str:
        """`get` for a page. It is kept compressed, since all of a large site is in memory."""
        import zlib

        if not self._enabled:
            return make()
        packed = self.get(key, lambda: zlib.compress(make().encode(errors="surrogatepass"), 1))
        return zlib.decompress(packed).decode(errors="surrogatepass")

    def get_object(self, key: str, make: Callable[[], T]) -> T:
        """`get` for any object that can be pickled."""
        from . import pickling

        if not self._enabled:
            return make()
        if key in self.saved:
            piece: T = pickling.loads(self.get(key, bytes))
        else:
            piece = make()
            self.used[key] = pickling.dumps(piece)
        return piece


def _others_can_write(status: os.stat_result) -> bool:
    """Such a file is not read: the cache holds code, and anyone can compute its checksums."""
    return hasattr(os, "geteuid") and (
        status.st_uid != os.geteuid() or bool(status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
    )


def _file_name(name: Sequence[str]) -> str:
    return f"{digest((sys.prefix, *name))[:40]}.cache"


def _prune(folder: Path) -> None:
    """Delete the oldest files, and temporary files that a killed process left."""
    ours = re.compile(r"[0-9a-f]{40}\.cache|\.rulewright-[0-9a-f]{12}\.tmp")
    with os.scandir(folder) as listing:
        files = [(item.stat(), item.path) for item in listing if ours.fullmatch(item.name)]
    files.sort(key=lambda file: -file[0].st_mtime)
    size, oldest = 0, time.time() - _MOST_SECONDS
    for count, (status, path) in enumerate(files):
        size += status.st_size
        if size > _MOST_BYTES or count >= _MOST_FILES or status.st_mtime < oldest:
            Path(path).unlink(missing_ok=True)
