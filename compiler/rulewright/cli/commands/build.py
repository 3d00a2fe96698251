"""`rulewright build`."""

from pathlib import Path

import click

from ...project.cache.store import Cache
from ...project.folders import real, shown
from ...project.output.file_list import file_lists, is_intact
from ..build_request import BuildRequest
from ..cached_answers import question_about
from ..options import (
    language_option,
    no_cache_option,
    no_charts_option,
    own_option,
    players_option,
    pyodide_option,
    templates_option,
)
from ..packs import default_packs
from ..terminal import note


@click.command("build")
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="DIR", help="[default: generated]"
)
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="NAME",
    help="Write only this: python, markdown, html, pdf, play or a plugin's. May be repeated.",
)
@language_option
@own_option
@players_option
@templates_option
@no_charts_option
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The size of the pdf target's pages.  [default: a4]",
)
@pyodide_option
@click.option("--check", is_flag=True, help="Write nothing, and fail if DIR is out of date.")
@no_cache_option
def command(
    packs: tuple[str, ...],
    output: Path | None,
    targets: tuple[str, ...],
    language: str | None,
    own: bool,
    players: bool,
    templates: tuple[Path, ...],
    no_charts: bool,
    paper: str | None,
    pyodide: Path | None,
    check: bool,
    no_cache: bool,
) -> None:
    """Write each pack's Python package and its Markdown and HTML reference.

    They go in DIR/python/PACK, DIR/markdown/PACK and DIR/html/PACK. A build that fails changes
    nothing, and files that you put there yourself are never touched.

    With no PACK: the pack in this folder, else those under ./rules, else the bundled ones.
    """
    if output is None and not real(Path("generated")).is_relative_to(real(Path())):
        raise click.UsageError("./generated is a link out of this folder; name a DIR with -o.")
    if paper and not set(targets) - {"python", "markdown", "html"}:
        raise click.UsageError("--paper is for a book; add --target pdf.")
    if pyodide and not set(targets) - {"python", "markdown", "html", "pdf"}:
        raise click.UsageError("--pyodide is for the play app; add --target play.")
    chosen: tuple[str | Path, ...] = packs or tuple(default_packs())
    request = BuildRequest(
        chosen,
        not packs and len(chosen) > 1,
        real(output or Path("generated")),
        targets,
        own,
        tuple(map(real, templates)),
        not no_charts,
        check,
        paper or "a4",
        language,
        players,
        pyodide=pyodide and real(pyodide),
    )
    cache = Cache(enabled=not no_cache)
    question = question_about(chosen, "build", repr(request._replace(check=False)))
    # A players' edition always looks for what other builds have put beside it since.
    if players or not _is_up_to_date(request.root, cache, question):
        from ..full_build import run_build

        run_build(request, cache, question)


def _is_up_to_date(root: Path, cache: Cache, question: list[str]) -> bool:
    """Whether nothing has changed since this same build, neither in its sources nor its output."""
    last = cache.load(question)
    if last is None:
        return False
    warnings, folders, known = last
    try:
        if any(file_lists(root / target) != seen for target, seen in known.items()):
            return False
        if not all(real(root / name) == root / name and is_intact(root / name) for name in folders):
            return False
    except OSError:
        return False
    click.echo(warnings, err=True, nl=False)
    note(f"{shown(root)} is up to date.")
    return True
