"""Running the examples on a page of the manual, from top to bottom, in one scratch folder.

    rules [requires=PACK]   compiles without a warning, by itself, and its test blocks pass
    rules fragment          parses
    LANGUAGE file=PATH      is written to PATH in the scratch folder
    console                 each `$ command` is run, and prints what is shown under it
    python                  runs, with the generated packages importable

In shown output `…` matches anything, and on a line by itself any number of lines. A command must
succeed unless its output shows an error or it ends with `# fails`.
"""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from markdown_it import MarkdownIt

from rulewright.project.folders import bundled_packs
from rulewright.project.report import render_all
from rulewright.rule_tests import run_test
from rulewright.source import Source
from rulewright.syntax.parser import parse
from rulewright.targets.python import render_package

from .command_line import run
from .packs import bundled, compile_pack, write_files

_SHOWS_FAILURE = re.compile(r"^(error|Error|FAIL)\b", re.MULTILINE)
_NEEDS_SHELL = re.compile(r"[|<>&;*$`]")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


class Example(NamedTuple):
    line: int
    language: str
    options: dict[str, str]
    text: str


def examples(markdown: str) -> Iterator[Example]:
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence" and token.map:
            language, *words = token.info.split() or ["text"]
            options = {key: value for key, _, value in (word.partition("=") for word in words)}
            yield Example(token.map[0] + 1, language, options, token.content)


def shows(shown: str, printed: str) -> bool:
    """Whether the output is as shown. Spaces at the ends of lines do not count."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in _lines(shown)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in _lines(printed))) is not None


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip("\n").splitlines()]


class Reader:
    """Someone who follows a page at their own keyboard."""

    def __init__(self, scratch: Path) -> None:
        self._home = self._folder = scratch / "page"
        self._installed = scratch / "installed"
        self._generated = scratch / "generated"
        self._names: dict[str, object] = {"__name__": "__main__"}
        self._imported: dict[str, object] = {}
        self._home.mkdir()

    def follow(self, page: Path) -> None:
        for example in examples(page.read_text("utf-8")):
            try:
                self._follow(example)
            except Exception as problem:
                problem.add_note(f"in the example at {page}:{example.line}")
                raise

    def _follow(self, example: Example) -> None:
        _, language, options, text = example
        assert options.keys() <= {"file", "fragment", "requires"}, f"unknown option in {options}"
        if "file" in options:
            write_files(self._home, {options["file"]: text.encode()})
        elif language == "rules" and "fragment" in options:
            problems = parse(Source("example.rules", text)).diagnostics
            assert not problems, render_all(problems)
        elif language == "rules":
            self._compile(text, options.get("requires", "infinity-beta"))
        elif language == "console":
            before, *steps = re.split(r"^\$ ((?:.*\\\n)*.*)\n", text, flags=re.MULTILINE)
            assert not before.strip(), "a console example starts with `$ command`"
            for command, shown in zip(steps[::2], steps[1::2], strict=True):
                self._type(command.replace("\\\n", " "), shown)
        elif language == "python":
            self._execute(text)

    def _compile(self, text: str, requires: str) -> None:
        project = compile_pack(text, requires=requires.replace(",", " "))
        assert not project.diagnostics, render_all(project.diagnostics)
        for test in project.ruleset.tests:
            problems = run_test(project.ruleset, project.rulebook, test)
            assert not problems, render_all(problems)

    def _type(self, command: str, shown: str) -> None:
        status, printed = self._run(command)
        fails = command.endswith("# fails") or bool(_SHOWS_FAILURE.search(shown))
        report = f"$ {command}\n{printed}\n(exit status {status})"
        assert bool(status) == fails, report
        assert not shown.strip() or shows(shown, printed), f"{report}\nThe page shows:\n{shown}"

    def _run(self, command: str) -> tuple[int, str]:
        program, *arguments = shlex.split(command, comments=True)
        plain = not _NEEDS_SHELL.search(_QUOTED.sub("", command))
        if plain and program == "cd":
            self._folder = (self._folder / arguments[0]).resolve(strict=True)
            return 0, ""
        if plain and program == "rulewright":
            with self._importing_from(self._installed):
                result = run(*arguments, cwd=self._folder, fresh=self._installed.exists())
            return result.status, result.output
        done = subprocess.run(
            command,
            shell=True,
            cwd=self._folder,
            env=os.environ | self._environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        return done.returncode, done.stdout

    def _environment(self) -> dict[str, str]:
        """`pip install` goes to a folder of the page's own, and fetches nothing."""
        return {
            "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
            "PYTHONPATH": str(self._installed),
            "PYTHONUNBUFFERED": "1",
            "PIP_TARGET": str(self._installed),
            "PIP_NO_DEPS": "1",
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",  # For this one option pip reads 0 as "on".
        }

    def _execute(self, code: str) -> None:
        for name in bundled_packs():
            package = name.replace("-", "_")
            if package in code and not (self._generated / package).exists():
                write_files(self._generated / package, render_package(bundled(name).ruleset))
        built = self._folder / "generated" / "python"
        with chdir(self._folder), self._importing_from(built, self._generated, self._installed):
            exec(compile(code, "example", "exec"), self._names)

    @contextmanager
    def _importing_from(self, *roots: Path) -> Iterator[None]:
        """The page's packages stay apart from any of the same names that other tests import."""
        own = {child.stem for root in roots for child in root.glob("*")}
        others = _take_modules(own)
        sys.modules.update({n: m for n, m in self._imported.items() if n.partition(".")[0] in own})
        try:
            with mock.patch.object(sys, "path", [*map(str, roots), *sys.path]):
                for root in roots:
                    sys.path_importer_cache.pop(str(root), None)
                yield
        finally:
            self._imported |= _take_modules(own)
            sys.modules.update(others)


def _take_modules(packages: set[str]) -> dict[str, object]:
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
