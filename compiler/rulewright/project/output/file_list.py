"""The list that `build` keeps in each folder of the files that it wrote there."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

FILE_LIST = ".rulewright-files"

_HEADING = "# Format 1. `rulewright build` wrote these files, and touches no others.\n"
_LINE = re.compile(r"^([0-9a-f]{16}) (.+?)\r?$", re.MULTILINE)


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def file_list_text(checksums: Mapping[str, str]) -> bytes:
    return (
        _HEADING + "".join(f"{checksums[name]} {name}\n" for name in sorted(checksums))
    ).encode()


def read_file_list(folder: Path) -> dict[str, str]:
    """Each file's checksum, by its path from the folder. Empty if there is no file list."""
    content = read_plain_file(folder / FILE_LIST) or b""
    return {name: seen for seen, name in _LINE.findall(content.decode(errors="replace"))}


def is_intact(folder: Path) -> bool:
    """Whether the folder still holds every file in its file list, as it was written."""
    checksums = read_file_list(folder)
    return (folder / FILE_LIST).is_file() and all(
        (content := read_plain_file(folder / name)) is not None and checksum(content) == seen
        for name, seen in checksums.items()
    )


def file_lists(target: Path) -> list[tuple[str, bytes | None]]:
    """The file lists of a target's folder (with an empty name) and of each pack's folder in it."""
    found = ((name, read_plain_file(target / name / FILE_LIST)) for name in ["", *_folders(target)])
    return [(name, content) for name, content in found if content is not None]


def read_plain_file(path: Path) -> bytes | None:
    """`None` for anything but an ordinary file: a link is never something that `build` wrote."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _folders(path: Path) -> list[str]:
    if not path.is_dir():
        return []
    with os.scandir(path) as listing:
        return sorted(item.name for item in listing if item.is_dir(follow_symlinks=False))
