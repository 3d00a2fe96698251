"""Release 1.0.0, taken from git, as a peer for benchmarks."""

import os
import shutil
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
RELEASE = "eb3cf90"
_CODE_FOLDERS = ("compiler", "plugins/2d20", "plugins/n2", "plugins/drive")


def unpack_release(scratch: Path) -> Path:
    archive, release = scratch / "release.tar", scratch / "release"
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=REPOSITORY, check=True)
    shutil.unpack_archive(archive, release)
    return release


def python_path(checkout: Path) -> str:
    """The `PYTHONPATH` that makes a process use this checkout's code."""
    return os.pathsep.join(str(checkout / name) for name in _CODE_FOLDERS)
