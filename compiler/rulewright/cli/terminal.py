"""Results to stdout and messages to stderr, with control characters escaped."""

from __future__ import annotations

import os
import re
import shlex
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..project.progress import Progress, no_progress
from ..terminal_text import printable

if TYPE_CHECKING:
    import rich.progress

    from ..diagnostics import Diagnostic

_STYLES: dict[str, dict[str, Any]] = {
    "error": {"fg": "red", "bold": True},
    "warning": {"fg": "yellow", "bold": True},
    "message": {"bold": True},
    "margin": {"fg": "blue"},
    "hint": {"fg": "cyan", "bold": True},
    "heading": {"bold": True},
    "rule": {"fg": "cyan"},
    "good": {"fg": "green"},
    "quiet": {"dim": True},
}
_MOST_SHOWN = 200
_SECONDS_BEFORE_BAR = 0.5
_REFRESH_SECONDS = 0.1


def paint(text: str, part: str) -> str:
    """Safe text in the colour of its part, for `click.echo`, which drops colour off a terminal."""
    text = printable(text)
    return text if os.environ.get("NO_COLOR") or not text else click.style(text, **_STYLES[part])


def shell_word(text: str) -> str:
    """Quoted for a command that the user may copy. Windows's shell knows only double quotes."""
    if sys.platform == "win32":
        return f'"{text}"' if re.search(r"[\s&|<>^(),;=]", text) else text
    return shlex.quote(text)


def say(text: str = "") -> None:
    """A line of results."""
    click.echo(printable(text))


def note(text: str) -> None:
    """A line that is not a result."""
    click.echo(printable(text), err=True)


def emit(content: str | bytes) -> None:
    """Results for a program, byte for byte."""
    click.echo(content.encode() if isinstance(content, str) else content, nl=False)


def emit_json(data: object) -> None:
    import json

    # Only within a string can anything unsafe be left, and there `\\u` escapes mean the same.
    text = json.dumps(data, indent=2, ensure_ascii=False)
    click.echo(text if printable(text) == text else json.dumps(data, indent=2))


def painted(diagnostics: Sequence[Diagnostic]) -> str:
    """Diagnostics with their snippets. On a terminal, a very long list is cut short."""
    if not diagnostics:
        return ""
    from ..project.report import render

    shown = diagnostics[:_MOST_SHOWN] if sys.stderr.isatty() else diagnostics
    messages = [render(diagnostic, paint) for diagnostic in shown]
    if left := len(diagnostics) - len(shown):
        messages.append(f"…and {left:,} more; `check --json` lists them all.")
    return "".join(f"{message}\n\n" for message in messages)


def complain(diagnostics: Sequence[Diagnostic]) -> None:
    click.echo(painted(diagnostics), err=True, nl=False)


@contextmanager
def showing_input_warnings() -> Iterator[None]:
    """Show each of the runtime's warnings about an input once, as a diagnostic."""
    shown: set[str] = set()
    usual = warnings.showwarning

    def show(message: Any, *details: Any) -> None:
        from ..diagnostics import warning
        from ..runtime.errors import InputWarning

        if not isinstance(message, InputWarning):
            usual(message, *details)
        elif str(message) not in shown:
            shown.add(str(message))
            complain([warning("unused-input", message.message, None, message.hint)])

    with warnings.catch_warnings():
        warnings.showwarning = show  # type: ignore[assignment]
        # The runtime is not imported yet, and most commands never need it.
        warnings.filterwarnings("always", category=UserWarning)
        yield


def stop(diagnostics: Sequence[Diagnostic]) -> NoReturn:
    """Show the diagnostics and exit with status 1."""
    complain(diagnostics)
    raise click.exceptions.Exit(1)


@contextmanager
def watching() -> Iterator[Progress]:
    """A bar on a terminal's stderr, which appears only if the work takes a while."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    due, bar = time.monotonic() + _SECONDS_BEFORE_BAR, None
    with ExitStack() as stack:

        def report(activity: str, done: int, total: int | None) -> None:
            nonlocal due, bar
            if time.monotonic() >= due:
                due = time.monotonic() + _REFRESH_SECONDS
                bar = bar or stack.enter_context(_new_bar())
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(printable(activity), completed=done, total=total)
                bar.refresh()

        yield report


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[], None]]:
    """`watching`, for work of equal steps. Call the function that it gives as each step ends."""
    done = count(1)
    with watching() as report:
        yield lambda: report(description, next(done), total)


def _new_bar() -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    # It is redrawn only when told, since a thread of its own would not survive a fork.
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
