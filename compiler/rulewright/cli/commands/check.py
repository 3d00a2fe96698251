"""`rulewright check`."""

from pathlib import Path

import click

from ...diagnostics import has_errors, in_reading_order
from ...project.report import summary, to_json
from ...project.translations.languages import translation_problems
from ..options import json_option, no_cache_option
from ..packs import default_packs, load_each
from ..ranking_check import ranking_problems
from ..terminal import complain, emit_json, note


@click.command("check")
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@json_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@no_cache_option
def command(packs: tuple[str, ...], as_json: bool, strict: bool, no_cache: bool) -> None:
    """Report every problem in packs, and write nothing.

    With no PACK: the pack in this folder, else those under ./rules, else the bundled ones.
    """
    chosen: list[str | Path] = [*(packs or default_packs())]
    projects = load_each(chosen, cache=not no_cache)
    names = [
        project.ruleset.pack.name if project.compilation else str(pack)
        for pack, project in zip(chosen, projects, strict=True)
    ]
    diagnostics = in_reading_order(
        each
        for project in projects
        for each in (
            *project.diagnostics,
            *ranking_problems(project),
            *translation_problems(project),
        )
    )
    if as_json:
        emit_json({"diagnostics": [to_json(diagnostic) for diagnostic in diagnostics]})
    else:
        complain(diagnostics)
        note(f"Checked {', '.join(names)}: {summary(diagnostics)}.")
    if has_errors(diagnostics) or (strict and diagnostics):
        raise click.exceptions.Exit(1)
