"""Opening the samples of a release."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path


def unpacked(version, folder):
    with zipfile.ZipFile(Path(__file__).with_name(f"{version}.zip")) as archive:
        archive.extractall(folder)
    return folder


def run_python(release, program):
    """In a process that finds the release's generated packages and plugins, and today's runtime."""
    environment = {**os.environ, "PYTHONPATH": str(release / "site")}
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=release, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
