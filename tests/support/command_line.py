"""Running `rulewright` in this process."""

import json
import os
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from click.testing import CliRunner

from rulewright.cli import packs
from rulewright.cli.group import rulewright
from rulewright.cli.options import named_plugins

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
    *arguments: str | Path, cwd: Path | None = None, stdin: str | None = None, fresh: bool = False
) -> Result:
    """Unless `fresh`, commands share one loader. A crash fails the test with its traceback."""
    own_loader = packs.new_loader

    def shared_loader(**options: Any) -> Any:
        return own_loader(**options) if named_plugins() else LOADER

    with ExitStack() as stack:
        stack.enter_context(chdir(cwd or Path.cwd()))
        if not fresh:
            stack.enter_context(mock.patch.object(packs, "new_loader", shared_loader))
        result = CliRunner().invoke(
            rulewright, list(map(os.fspath, arguments)), stdin, catch_exceptions=False
        )
    if "error[internal-error]" in result.stderr and not os.environ.get("RULEWRIGHT_DEBUG"):
        with mock.patch.dict(os.environ, RULEWRIGHT_DEBUG="1"):
            raise AssertionError(run(*arguments, cwd=cwd, stdin=stdin, fresh=fresh).stderr)
    return Result(result.exit_code, result.stdout, result.stderr, result.output)
