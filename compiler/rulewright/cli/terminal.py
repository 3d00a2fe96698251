"""Results to stdout and messages to stderr, with nothing in them that could steer a terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..terminal_text import printable

if TYPE_CHECKING:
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


def paint(text: str, part: str) -> str:
    """Safe text in the colour of its part, for `click.echo`, which drops colour off a terminal."""
    text = printable(text)
    return text if os.environ.get("NO_COLOR") or not text else click.style(text, **_STYLES[part])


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


def complain(diagnostics: Sequence[Diagnostic]) -> None:
    """Show diagnostics with their snippets. A terminal is spared the end of a very long list."""
    from ..project.report import render

    shown = diagnostics[:_MOST_SHOWN] if sys.stderr.isatty() else diagnostics
    for diagnostic in shown:
        click.echo(render(diagnostic, paint) + "\n", err=True)
    if len(shown) < len(diagnostics):
        note(f"…and {len(diagnostics) - len(shown):,} more; `check --json` lists them all.\n")


def stop(diagnostics: Sequence[Diagnostic]) -> NoReturn:
    """Show the diagnostics and exit with status 1."""
    complain(diagnostics)
    raise click.exceptions.Exit(1)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal's stderr. Call the function that it gives as each step ends."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda: bar.advance(task)
