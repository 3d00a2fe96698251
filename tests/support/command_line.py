"""Running `rulewright` in this process."""

import json
import os
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from click.testing import CliRunner

from rulewright.cli.group import rulewright

from .packs import LOADER


class Result(NamedTuple):
    status: int
    stdout: str
    stderr: str
    output: str
    """Both, interleaved as a terminal shows them."""

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)


def run(
    *arguments: str | Path,
    cwd: Path | None = None,
    stdin: str | None = None,
    fresh: bool = False,
    may_crash: bool = False,
) -> Result:
    """Unless `fresh`, commands share one loader. A crash fails the test with its traceback."""
    words, loader = list(map(os.fspath, arguments)), None if fresh else LOADER
    with chdir(cwd or Path.cwd()):
        result = CliRunner().invoke(rulewright, words, stdin, catch_exceptions=False, obj=loader)
    if "error[internal-error]" in result.stderr and not may_crash:
        with mock.patch.dict(os.environ, RULEWRIGHT_DEBUG="1"):
            raise AssertionError(
                run(*arguments, cwd=cwd, stdin=stdin, fresh=fresh, may_crash=True).stderr
            )
    return Result(result.exit_code, result.stdout, result.stderr, result.output)
