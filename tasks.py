"""Set up a checkout and build or test it. Needs only Python 3.11 or later.

python tasks.py build    install into .venv, and build the bundled rules into generated/
python tasks.py test     install the test tools too, and run every check that CI runs
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# The test markers that need a program which pip cannot install.
OUTSIDE_PROGRAMS = {
    "browser": "chromium",
    "firefox": "firefox-esr",
    "node": "npm",
    "webkit": "WebKitWebDriver",
}
SCRIPT_CHECKS = ROOT / "tests" / "scripts"


def run(program: str, *arguments: str) -> None:
    print("$", program, *arguments, flush=True)
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    command = [str(PROGRAMS / program), *arguments]
    # The tests start Python hundreds of times, which is slow unless it may keep its bytecode.
    environment = {**os.environ, "PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    status = subprocess.call(command, cwd=ROOT, env=environment)
    if status:
        sys.exit(status)


def check_browser_scripts() -> None:
    """Run ESLint and TypeScript's type check, where npm is installed."""
    npm = shutil.which("npm")
    for arguments in ("install --ignore-scripts --no-audit --no-fund", "run check") if npm else ():
        print("$ npm", arguments, flush=True)
        if status := subprocess.call([str(npm), *arguments.split()], cwd=SCRIPT_CHECKS):
            sys.exit(status)


def install(requirement: str) -> None:
    if not ENVIRONMENT.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--editable", requirement)


def build() -> None:
    install(".")
    run("rulewright", "build")


def test() -> None:
    missing = {mark: name for mark, name in OUTSIDE_PROGRAMS.items() if not shutil.which(name)}
    if missing and os.environ.get("CI"):
        sys.exit(f"CI runs every test, so it needs {' and '.join(missing.values())} on PATH.")
    install(".[dev]")
    run("ruff", "check")
    run("ruff", "format", "--check", "--quiet", "--exclude", "generated")
    run("lint-imports", "--no-logo")
    run("rulewright", "check", "--strict")
    run("rulewright", "fmt", "--check", "rules")
    run("rulewright", "build", "--check")
    run("mypy")
    check_browser_scripts()
    for mark, name in missing.items():
        print(f"Leaving out the {mark} tests: `{name}` is not on PATH.")
    run(
        "pytest",
        "-q",
        "-n",
        "auto",
        "--dist",
        "loadfile",
        "-m",
        " and ".join(f"not {mark}" for mark in missing),
    )


if __name__ == "__main__":
    task = {"build": build, "test": test}.get(" ".join(sys.argv[1:]))
    if task is None or sys.version_info < (3, 11):
        sys.exit(__doc__)
    task()
