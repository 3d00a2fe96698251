"""What the operating system offers for changing a folder all at once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_AT_WORKING_FOLDER = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS.


def exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step. False if the system or the file system cannot."""
    if sys.platform == "win32":
        return False
    import ctypes

    library = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(library, "renameat2"):
        return not library.renameat2(_AT_WORKING_FOLDER, one, _AT_WORKING_FOLDER, other, _EXCHANGE)
    return hasattr(library, "renamex_np") and not library.renamex_np(one, other, _EXCHANGE)


if sys.platform == "win32":

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Wait for other builds into this folder. The lock never outlives its process."""
        import msvcrt

        handle = os.open(folder / ".rulewright-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        try:
            while True:
                with suppress(OSError):  # It gives up after ten seconds.
                    msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
                    break
            yield
        finally:
            os.close(handle)

else:

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Wait for other builds into this folder. The lock never outlives its process."""
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Some network file systems cannot lock a folder.
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
