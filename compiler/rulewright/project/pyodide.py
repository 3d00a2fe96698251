"""Pyodide, the Python that the play app runs on: where its files come from, and their checks."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, NamedTuple

from ..diagnostics import error
from ..model.targets import TargetError
from .cache.store import cache_folder
from .files import reason, write_atomically
from .folders import shown

_SECONDS = 300
_LARGEST_FILE = 32 * 1024 * 1024
_NOTICE = """\
These files are Pyodide {version}, unchanged. Pyodide is under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/) and holds CPython, which is under the Python Software Foundation
License. Its source is at https://github.com/pyodide/pyodide.
"""


class Release(NamedTuple):
    version: str
    address: str
    """Of an archive that holds the files."""
    hashes: Mapping[str, str]
    """The SHA-256 of each file that the app needs."""


PINNED = Release(
    "314.0.8",
    "https://github.com/pyodide/pyodide/releases/download/314.0.8/pyodide-core-314.0.8.tar.bz2",
    {
        "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
)


class _UnusableError(Exception):
    """Why one source gave nothing, as the end of a sentence."""


class Pyodide:
    """Finds the files when they are first wanted. No source is trusted: every hash is checked."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        use_cache: bool = True,
        announce: Callable[[str], None] = lambda words: None,
        release: Release = PINNED,
    ) -> None:
        self._folder, self._use_cache = folder, use_cache
        self._announce, self._release = announce, release
        self._name = f"pyodide-{release.version}"
        self._files: dict[str, bytes] = {}

    def __call__(self) -> dict[str, bytes]:
        """Each file by its path in the app. Raises `TargetError`."""
        if not self._files:
            found = self._named(self._folder) if self._folder else self._cached() or self._fetched()
            found["NOTICE.txt"] = _NOTICE.format(version=self._release.version).encode()
            self._files = {f"{self._name}/{name}": content for name, content in found.items()}
        return self._files

    def _named(self, folder: Path) -> dict[str, bytes]:
        # The release unpacks as `pyodide`, and npm's archive as `package`.
        inner = (folder / name for name in ("", "pyodide", "package", "node_modules/pyodide"))
        place = next((each for each in inner if os.path.isfile(each / "pyodide.mjs")), folder)  # noqa: PTH113
        try:
            return self._from_folder(place)
        except _UnusableError as problem:
            raise self._missing(f"is not in `{shown(folder)}`: {problem}") from None

    def _cached(self) -> dict[str, bytes]:
        with suppress(_UnusableError, RuntimeError):
            return self._from_folder(cache_folder() / self._name) if self._use_cache else {}
        return {}

    def _fetched(self) -> dict[str, bytes]:
        problems = []
        for source, fetch in (("npm", self._from_npm), ("its release", self._from_release)):
            try:
                files = fetch()
            except _UnusableError as problem:
                problems.append(f"from {source} ({problem})")
                continue
            with suppress(OSError, RuntimeError):  # Without a cache it is only fetched again.
                self._keep(files)
            return files
        raise self._missing(f"could not be had {' or '.join(problems)}")

    def _keep(self, files: Mapping[str, bytes]) -> None:
        if self._use_cache:
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            (cache_folder() / self._name).mkdir(exist_ok=True)
            for name, content in files.items():
                write_atomically(cache_folder() / self._name / name, content, durable=False)

    def _from_folder(self, folder: Path) -> dict[str, bytes]:
        try:
            paths = (folder / name for name in self._release.hashes)
            return self._checked({path.name: path.read_bytes() for path in paths if path.is_file()})
        except OSError as problem:
            raise _UnusableError(reason(problem)) from None

    def _from_npm(self) -> dict[str, bytes]:
        import subprocess
        import tempfile

        npm = shutil.which("npm")
        if npm is None:
            raise _UnusableError("it is not installed")
        self._announce(f"Fetching Pyodide {self._release.version} with npm.")
        command = [npm, "pack", f"pyodide@{self._release.version}", "--ignore-scripts"]
        command += ["--prefer-offline", "--fetch-retries=0"]
        # In an empty folder, no project's own settings for npm apply.
        with tempfile.TemporaryDirectory() as folder:
            try:
                subprocess.run(
                    command,
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=_SECONDS,
                    check=True,
                )
                with Path(folder, f"{self._name}.tgz").open("rb") as archive:
                    return self._from_archive(archive)
            except (OSError, subprocess.SubprocessError):
                raise _UnusableError(f"`npm pack {command[2]}` failed") from None

    def _from_release(self) -> dict[str, bytes]:
        from http.client import HTTPException
        from urllib.request import urlopen

        self._announce(f"Fetching {self._release.address}")
        try:
            with urlopen(self._release.address, timeout=_SECONDS / 10) as archive:
                return self._from_archive(archive)
        except (OSError, HTTPException) as problem:
            raise _UnusableError(str(getattr(problem, "reason", problem))) from None

    def _from_archive(self, stream: IO[bytes]) -> dict[str, bytes]:
        """Nothing is unpacked to disk, so the names in the archive can do no harm."""
        import tarfile

        files = {}
        try:
            with tarfile.open(fileobj=stream, mode="r|*") as archive:
                for member in archive:
                    name = member.name.rpartition("/")[2]
                    wanted = name in self._release.hashes and member.size <= _LARGEST_FILE
                    if wanted and member.isfile() and (file := archive.extractfile(member)):
                        files[name] = file.read()
        except (tarfile.TarError, EOFError):
            raise _UnusableError("the archive is damaged") from None
        return self._checked(files)

    def _checked(self, files: dict[str, bytes]) -> dict[str, bytes]:
        for name, wanted in self._release.hashes.items():
            if name not in files:
                raise _UnusableError(f"`{name}` is missing")
            if sha256(files[name]).hexdigest() != wanted:
                raise _UnusableError(f"`{name}` is damaged or from another version")
        return {name: files[name] for name in self._release.hashes}

    def _missing(self, what: str) -> TargetError:
        message = f"the play app needs Pyodide {self._release.version}, which {what}"
        hint = f"download {self._release.address}, unpack it, and name that folder with --pyodide"
        return TargetError([error("missing-pyodide", message, None, hint)])
