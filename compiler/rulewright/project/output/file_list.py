"""The list that `build` keeps in each folder of the files that it wrote there."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

LEDGER = ".rulewright-files"

_HEADING = "# Format 1. `rulewright build` wrote these files, and touches no others.\n"
_LINE = re.compile(r"^([0-9a-f]{16}) (.+?)\r?$", re.MULTILINE)


def mark(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def ledger_text(marks: Mapping[str, str]) -> bytes:
    return (_HEADING + "".join(f"{marks[name]} {name}\n" for name in sorted(marks))).encode()


def read_ledger(folder: Path) -> dict[str, str]:
    """Each file's mark, by its path from the folder. Empty if there is no ledger."""
    content = read_plain_file(folder / LEDGER) or b""
    return {name: seen for seen, name in _LINE.findall(content.decode(errors="replace"))}


def is_intact(folder: Path) -> bool:
    """Whether the folder still holds every file in its ledger, as it was written."""
    marks = read_ledger(folder)
    return (folder / LEDGER).is_file() and all(
        (content := read_plain_file(folder / name)) is not None and mark(content) == seen
        for name, seen in marks.items()
    )


def ledgers(target: Path) -> list[tuple[str, bytes | None]]:
    """The ledger of a target's folder, under the name ``, and of each pack's folder in it."""
    found = ((name, read_plain_file(target / name / LEDGER)) for name in ["", *_folders(target)])
    return [(name, content) for name, content in found if content is not None]


def read_plain_file(path: Path) -> bytes | None:
    """`None` for anything but an ordinary file: a link is never something that `build` wrote."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _folders(path: Path) -> list[str]:
    if not path.is_dir():
        return []
    with os.scandir(path) as listing:
        return sorted(item.name for item in listing if item.is_dir(follow_symlinks=False))
