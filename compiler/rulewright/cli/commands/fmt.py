"""`rulewright fmt`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from ...diagnostics import Diagnostic, error
from ...project.files import read_bytes, reason, write_atomically
from ...project.folders import bundled_packs, contents, is_pack, real, shown
from ...project.packs.discovery import packs_below
from ...runtime.limits import SOURCE_BYTES
from ...source import Place, Source
from ...syntax.decoding import decode
from ...syntax.formatter import format_document
from ...syntax.parser import parse
from ...terminal_text import counted
from ..terminal import complain, emit, note, say, stop


@click.command("fmt")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--check", is_flag=True, help="List the files that would change, and write nothing.")
def command(paths: tuple[str, ...], check: bool) -> None:
    """Put .rules files into the one canonical layout.

    PATH is a file, a pack, or a folder of packs; by default this folder. With `-`, standard input
    is formatted to standard output. A file with a syntax error is reported and left alone.
    """
    if paths == ("-",):
        _format_stream(check)
        return
    files = sorted({real(file) for path in paths or (".",) for file in _files(path)})
    problems: list[Diagnostic] = []
    changed = 0
    for file in files:
        differs, found = _format_file(file, check)
        problems += found
        changed += differs
        if differs:
            say(shown(file))
    complain(problems)
    verb = "Would reformat" if check else "Reformatted"
    note(f"{verb} {changed:,} of {counted(len(files), 'file')}.")
    if problems or (check and changed):
        raise click.exceptions.Exit(1)


def _files(given: str) -> Iterator[Path]:
    path = Path(given)
    if not os.path.lexists(path):
        if given not in bundled_packs():
            raise click.UsageError(f"there is no file, folder or pack `{given}`")
        path = bundled_packs()[given]
    if not path.is_dir():
        if path.suffix != ".rules":
            raise click.UsageError(f"`{given}` is not a .rules file")
        yield path
        return
    for folder in (real(path),) if is_pack(path) else (real(path), *packs_below(path)):
        yield from (file for file in contents(folder).rules if file.suffix == ".rules")


def _format_file(file: Path, check: bool) -> tuple[bool, tuple[Diagnostic, ...]]:
    """Whether formatting changes the file, and the errors that prevented formatting."""
    try:
        before = read_bytes(file)
        after, problems = _formatted(shown(file), before)
        if after != before and not check:
            # Replacing a file needs no permission to write it, so ask for that first.
            file.open("ab").close()
            write_atomically(file, after)
    except OSError as problem:
        message = f"this file cannot be formatted: {reason(problem)}"
        return False, (error("cannot-format", message, Place(Source(shown(file), ""))),)
    return after != before, problems


def _format_stream(check: bool) -> None:
    before = sys.stdin.buffer.read(SOURCE_BYTES + 1)
    after, problems = _formatted("<stdin>", before)
    if problems:
        stop(problems)
    if not check:
        emit(after)
    elif after != before:
        raise click.exceptions.Exit(1)


def _formatted(path: str, data: bytes) -> tuple[bytes, tuple[Diagnostic, ...]]:
    source, problems = decode(path, data)
    if problems:
        return data, problems
    document = parse(source)
    if document.diagnostics:
        return data, document.diagnostics
    return format_document(document).encode(), ()
