"""Reading and writing single files."""

import errno
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..runtime import limits


def read_bytes(path: Path) -> bytes:
    """A regular file's content, cut just past the size limit so that decoding refuses it."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):  # Opening a pipe would wait for ever.
        raise OSError(errno.EINVAL, "it is not an ordinary file", str(path))
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limits.SOURCE_BYTES) + 1)


def write_atomically(
    path: Path, *parts: str | bytes, durable: bool = True, private: bool = False
) -> None:
    """Leave the file with all its old content or all its new `parts`. Text is written as UTF-8.

    A link is written through. An existing file keeps its permissions, unless the file is to be
    `private`: then only its owner can read or write it.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():  # Such as /dev/stdout, which must stay as it is.
        path.write_bytes(b"".join(map(as_bytes, parts)))
        return
    draft = target.with_name(f".rulewright-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.writelines(map(as_bytes, parts))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if target.exists() and not private:
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, str(path)) from None
    finally:
        with suppress(OSError):  # Usually it is gone, or was never made.
            draft.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows cannot delete a read-only file.
            draft.unlink()


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def reason(problem: OSError) -> str:
    """Why a file operation failed, as the end of a sentence."""
    said = problem.strerror or str(problem)
    return said[:1].lower() + said[1:]
