"""`rulewright encounter`. Every use of the plugin loads this module, so it imports little."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ..encounter import Encounter

_COUNTED = re.compile(r"(.*[^:]):\s*([0-9]{1,9})(?:\s*(?:\.\.|-)\s*([0-9]{1,9}))?\s*")
_TAKE_SEVERAL = ("--party", "--against")
_MOST_BATCHES = 200
_MOST_SIZES = 30


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `--party A B` as `--party A --party B`, which is the only form that click knows."""
        words: list[str] = []
        option = None
        for word in args:
            if word.startswith("-"):
                option = next((each for each in _TAKE_SEVERAL if word.split("=")[0] == each), None)
            elif option and words[-1] != option:
                words.append(option)
            words.append(word)
        return super().parse_args(ctx, words)


@click.command("encounter", cls=_Command, short_help="Estimate how a 2d20 fight will go.")
@click.argument("pack")
@click.option("--party", multiple=True, required=True, metavar="NAME…", help="The characters.")
@click.option(
    "--against",
    multiple=True,
    metavar="NAME[:COUNT]…",
    help="Their enemies. A COUNT such as 2..8 tries each size in turn.",
)
@click.option("--scene", metavar="NAME", help="Fight this scene's forces, with its Heat.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change something that the output says is assumed. May be repeated.",
)
@click.option(
    "--weapon",
    "weapons",
    multiple=True,
    metavar="NAME=WEAPON",
    help="What someone attacks with, in place of the first on their sheet.",
)
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=400,
    show_default=True,
    metavar="N",
    help="How many fights to play. Four times as many halve the margin of error.",
)
@click.option("--seed", type=int, metavar="N", help="Play the same fights as before.")
@click.option("--log", count=True, help="Also tell the first fight. Twice shows every roll.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON, for programs.")
def command(
    pack: str,
    party: tuple[str, ...],
    against: tuple[str, ...],
    scene: str | None,
    settings: tuple[str, ...],
    weapons: tuple[str, ...],
    runs: int,
    seed: int | None,
    log: int,
    as_json: bool,
) -> None:
    """Play a 2d20 fight many times, and estimate the party's chance of winning.

    There is no map, so the range, cover and tactics are assumed. The output lists them.

    \b
    Examples:
      rulewright encounter infinity-beta --party Rifleman Hacker --against Gangster:4 Specialist
      rulewright encounter infinity-beta --party Rifleman --against Gangster:2..8
      rulewright encounter infinity-beta --party Rifleman Marksman --scene "Scene 1" \\
        --set range=Close --set party.cover="Light Cover"
    """
    from rulewright.command_line import emit_json, load_rules

    from ..encounter import Encounter
    from ..encounter.sweep import sweep, sweep_report
    from . import encounter_text

    if not against and scene is None:
        raise click.UsageError("Say whom the party fights, with --against or --scene.")
    friends, enemies = ([_counted(text) for text in names] for names in (party, against))
    swept = [index for index, (_, counts) in enumerate(enemies) if len(counts) > 1]
    if len(swept) > 1 or any(len(counts) > 1 for _, counts in friends):
        raise click.UsageError("Only one name, after --against, can have a span of counts.")
    if swept and log:
        raise click.UsageError("--log tells one fight, so give one count and not a span.")
    request = {
        "party": [{"sheet": name, "count": counts[0]} for name, counts in friends],
        "against": [{"sheet": name, "count": counts[0]} for name, counts in enemies],
        "scene": scene,
        "settings": _pairs("--set", settings),
        "weapons": _pairs("--weapon", weapons),
        "seed": seed,
    }
    rules = load_rules(pack)
    if swept:
        name, counts = enemies[swept[0]]
        encounters = sweep(rules, request, swept[0], counts)
        _play(encounters, runs)
        report = sweep_report(counts, encounters)
        lines = encounter_text.sweep_lines(name, report)
    else:
        encounter = Encounter(rules, request)
        _play([encounter], runs)
        report = encounter.report() | ({"log": encounter.log()} if log else {})
        lines = encounter_text.report_lines(report, every_roll=log > 1)
    if as_json:
        emit_json(report)
    else:
        click.echo("\n".join(lines))


def _counted(text: str) -> tuple[str, range]:
    match = _COUNTED.fullmatch(text)
    if match is None:
        return text, range(1, 2)
    counts = range(int(match[2]), int(match[3] or match[2]) + 1)
    if not 0 < len(counts) <= _MOST_SIZES:
        raise click.UsageError(
            f"A span goes from the smaller count to the larger, in at most {_MOST_SIZES} sizes: "
            f"{text!r}"
        )
    return match[1].strip(), counts


def _pairs(option: str, pairs: Sequence[str]) -> dict[str, Any]:
    found = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise click.UsageError(f"{option} takes a name, `=` and a value, not {pair!r}.")
        if key in found:
            raise click.UsageError(f"{option} gives {key!r} twice.")
        found[key] = value
    return found


def _play(encounters: Sequence[Encounter], runs: int) -> None:
    """In batches, which other cores share. There are no more of them for more runs."""
    from rulewright.command_line import shared_work, watching

    size = -(-runs // _MOST_BATCHES)
    batches = [(each, start) for each in encounters for start in range(0, runs, size)]

    def tally(index: int) -> dict[Any, int]:
        encounter, start = batches[index]
        return encounter.tally(range(start, min(start + size, runs)))

    left = set(range(len(batches)))

    def count(index: int, totals: dict[Any, int]) -> None:
        if index in left:
            left.remove(index)
            batches[index][0].add(totals)

    with (
        shared_work(sorted(left), tally, worth_it=runs * len(encounters) > 20) as shared,
        watching() as progress,
    ):
        for index in shared.untaken():
            progress("Fighting", index, len(batches))
            count(index, tally(index))
        for index, totals in shared.results():
            count(index, totals)
    for index in sorted(left):
        count(index, tally(index))
