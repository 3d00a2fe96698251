"""The user's cache folder. Whatever goes wrong with it costs only time."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..files import write_atomically
from .fingerprints import digest, of_installation

_CACHE_HOMES = {
    "darwin": ("XDG_CACHE_HOME", "Library/Caches"),
    "win32": ("LOCALAPPDATA", "AppData/Local"),
}
_SEAL_BYTES = 64
_MOST_BYTES = 1024**3
_MOST_FILES = 2000
_MOST_SECONDS = 30 * 24 * 60 * 60


def cache_folder() -> Path:
    """Importing platformdirs for this would take a tenth of the time of a warm `odds`."""
    if chosen := os.environ.get("RULEWRIGHT_CACHE"):
        return Path(chosen).absolute()
    variable, usual = _CACHE_HOMES.get(sys.platform, ("XDG_CACHE_HOME", ".cache"))
    home = Path(os.environ.get(variable, ""))
    return (home if home.is_absolute() else Path.home() / usual) / "rulewright"


class Cache:
    """Named slots of bytes. A slot reads as empty unless this very installation wrote it whole."""

    def __init__(self, *, enabled: bool = True) -> None:
        self._enabled = enabled
        self._pruned = False

    @property
    def usable(self) -> bool:
        return self._place is not None

    @cached_property
    def _place(self) -> tuple[Path, str] | None:
        """The folder, and the salt with which its slots are sealed."""
        if not self._enabled:
            return None
        try:
            folder = cache_folder()
            if not folder.is_absolute():
                return None
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            status = folder.stat()
            # Slots hold code and pickles, so no one else may be able to put one here.
            if hasattr(os, "geteuid") and (status.st_uid != os.geteuid() or status.st_mode & 0o002):
                return None
            # With the inode in the salt, a cache that was copied or came with a pack is never read.
            return folder, f"{status.st_ino} {of_installation()}"
        except (OSError, RuntimeError):
            return None

    def read(self, slot: Sequence[str]) -> bytes | None:
        if self._place is None:
            return None
        folder, salt = self._place
        try:
            with (folder / _file_name(slot)).open("rb") as file:
                seal, content = file.read(_SEAL_BYTES), file.read()
        except OSError:
            return None
        return content if seal == digest((salt, *slot, content)).encode() else None

    def write(self, slot: Sequence[str], content: bytes) -> None:
        if self._place is None:
            return
        folder, salt = self._place
        with suppress(OSError):
            seal = digest((salt, *slot, content)).encode()
            write_atomically(folder / _file_name(slot), seal + content, durable=False)
            if not self._pruned:
                self._pruned = True
                _prune(folder)


def _file_name(slot: Sequence[str]) -> str:
    return f"{digest((sys.prefix, *slot))[:40]}.cache"


def _prune(folder: Path) -> None:
    """Drop the oldest slots, and drafts that a killed process left."""
    ours = re.compile(r"[0-9a-f]{40}\.cache|\.rulewright-[0-9a-f]{12}\.tmp")
    with os.scandir(folder) as listing:
        slots = [(item.stat(), item.path) for item in listing if ours.fullmatch(item.name)]
    slots.sort(key=lambda slot: -slot[0].st_mtime)
    size, oldest = 0, time.time() - _MOST_SECONDS
    for count, (status, path) in enumerate(slots):
        size += status.st_size
        if size > _MOST_BYTES or count >= _MOST_FILES or status.st_mtime < oldest:
            Path(path).unlink(missing_ok=True)
