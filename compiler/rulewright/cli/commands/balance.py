"""`rulewright balance`."""

from collections.abc import Iterable, Iterator, Sequence

import click

from ...project.loading import Project
from ...runtime.errors import InputError, RuleError
from ...targets.export.csv_format import csv_lines
from ...terminal_text import one_line
from ...tools.balance import data, grids
from ...tools.balance.axes import ALL, shown
from ...tools.balance.measures import read_measure
from ...tools.balance.rankings import Ranking, rank, size_of
from ...tools.balance.standards import rankings_in, read_standard
from ...tools.balance.svg import as_svg
from ...tools.balance.sweeps import Sweep, plan_sweep, run_sweep, spell_inputs
from ..game import LoadedGame
from ..options import json_option, read_pairs
from ..packs import load
from ..terminal import emit, emit_json, note, progress

_MAIN_MEASURES = 4


@click.command("balance")
@click.argument("pack")
@click.argument("words", nargs=-1, metavar="[PROCEDURE] [KEY=VALUES]...")
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "json", "svg"], case_sensitive=False),
    default="table",
    show_default=True,
)
@json_option
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="OUTPUT[=VALUES]",
    help="An output's mean, or the chance of some of its values. May be repeated.",
)
def command(
    pack: str, words: tuple[str, ...], format: str, as_json: bool, measures: tuple[str, ...]
) -> None:
    """Rank a pack's entries in its standard situations, or sweep any inputs.

    With no KEY=VALUES it ranks, and flags homebrew that outdoes the official entries. VALUES is
    one value, `all`, a span such as 0..5, or several of these separated by commas.

    \b
    Examples:
      rulewright balance infinity-beta
      rulewright balance infinity-beta weapon=all armour=0..5
      rulewright balance infinity-beta skill_test tn=8..16 d20s=2..5 --format svg > tests.svg
    """
    is_named = bool(words) and "=" not in words[0] and words[1:2] != ("=",)
    written: dict[str, list[object]] = {}
    for pair in words[is_named:]:
        for key, value in read_pairs([pair]).items():
            written.setdefault(key, []).append(value)
    project = load(pack)
    game = LoadedGame(project.rulebook, project.ruleset.system.procedures)
    procedure = game.procedure(words[0]).name if is_named else None
    format = "json" if as_json else format
    if written:
        sweep = plan_sweep(project.ruleset, project.rulebook, procedure, written, measures)
        _show_sweep(sweep, project, format, all_measures=bool(measures))
    else:
        _show_rankings(_rankings(project, procedure, measures), format)


def _show_sweep(sweep: Sweep, project: Project, format: str, *, all_measures: bool) -> None:
    if sweep.standard and sweep.assumed:
        inputs = {name: values[0] if len(values) == 1 else ALL for name, values in sweep.assumed}
        question = f"{sweep.procedure.name} {spell_inputs(inputs)}"
        note(f"Assuming `{question}`, from the ranking `{sweep.standard.entry.id}`.")
    with progress("Sweeping", sweep.size) as step:
        answers = run_sweep(sweep, project.rulebook, step)
    is_wide = format == "table" and len(sweep.axes) < 2
    measures = sweep.measures if all_measures or is_wide else sweep.measures[:1]
    if format == "json":
        emit_json(data.sweep_json(sweep, answers))
    elif format == "csv":
        emit("".join(csv_lines(data.sweep_rows(sweep, answers))))
    else:
        found = grids.sweep_grids(sweep, answers, measures)
        found = (
            [grids.side_by_side(found, len(found) if all_measures else _MAIN_MEASURES)]
            if is_wide
            else found
        )
        emit(as_svg(found) if format == "svg" else _paragraphs(map(grids.as_text, found)))
    pairs = zip(sweep.cells(), answers, strict=True)
    faults = [(shown(cell[0]), fault) for cell, fault in pairs if isinstance(fault, RuleError)]
    for gap in grids.gaps(faults):
        note(f"Some cells are empty for {sweep.axes[0].name}: {one_line(gap)}")


def _rankings(project: Project, procedure: str | None, measures: Sequence[str]) -> list[Ranking]:
    ruleset, rules = project.ruleset, project.rulebook
    entries = [e for e in rankings_in(ruleset) if procedure in (None, e.fields["procedure"])]
    if not entries:
        subject = f" for `{procedure}`" if procedure else ""
        hint = "declare a `ranking` entry, or sweep some inputs with KEY=VALUES"
        raise InputError(f"{ruleset.pack.name} has no standard situations{subject}", hint)
    standards = [read_standard(entry, ruleset, rules) for entry in entries]
    if measures:
        standards = [
            each._replace(measure=read_measure(text, each.procedure, rules))
            for each in standards
            for text in measures
        ]
    with progress("Ranking", sum(map(size_of, standards))) as step:
        return [rank(standard, ruleset, rules, step) for standard in standards]


def _show_rankings(rankings: Sequence[Ranking], format: str) -> None:
    if format == "json":
        emit_json(data.rankings_json(rankings))
    elif format == "csv":
        emit("".join(csv_lines(data.ranking_rows(rankings))))
        for ranking in rankings:
            for gap in grids.left_out(ranking):
                note(one_line(gap))
    elif format == "svg":
        emit(as_svg([grids.ranking_grid(ranking) for ranking in rankings]))
    else:
        emit(_paragraphs(map(_ranking_text, rankings)))


def _ranking_text(ranking: Ranking) -> Iterator[str]:
    yield from grids.as_text(grids.ranking_grid(ranking))
    flags = [(row.candidate, flag) for row in ranking.ranked for flag in row.flags]
    if flags:
        yield from ("", "Flagged homebrew")
        yield from (one_line(f"  {shown(candidate)} {flag.message}.") for candidate, flag in flags)


def _paragraphs(paragraphs: Iterable[Iterable[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"
