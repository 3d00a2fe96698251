"""`rulewright odds`."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import click

from ...runtime.distribution import Distribution
from ...runtime.entries import spell
from ...runtime.procedures import Output
from ...runtime.results import json_key, worth_showing
from ...runtime.work import watched_by
from ...terminal_text import bar, columns, one_line
from ..game import load_game
from ..options import json_option, read_pairs
from ..terminal import emit_json, paint, watching


@click.command("odds")
@click.argument("pack")
@click.argument("procedure")
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option(
    "--given",
    "conditions",
    multiple=True,
    metavar="OUTPUT=VALUE",
    help="Give the odds of the other outputs where this one has this value. It may be repeated.",
)
@json_option
def command(
    pack: str, procedure: str, inputs: tuple[str, ...], conditions: tuple[str, ...], as_json: bool
) -> None:
    """Give the exact chances of each result of a procedure.

    Percentages are rounded, and minor outputs that nothing affects are left out; --json gives them
    all, as exact fractions. `rulewright procedures PACK` lists the procedures and their inputs.

    \b
    Examples:
      rulewright odds infinity-beta attack weapon="Combi Rifle" tn=13 armour=1 stress=8
      rulewright odds infinity-beta attack weapon=Knife tn=13 stress=8 --given hit=true
    """
    given, known = read_pairs(inputs), read_pairs(conditions)
    game = load_game(pack)
    chosen = game.procedure(procedure)
    with watching() as report, watched_by(lambda n: report(f"Weighed {n:,} states", 0, None)):
        if known:
            from ...runtime.joint_outputs import odds_given

            odds = odds_given(chosen, game.rulebook, given, known)
        else:
            odds = chosen.odds(game.rulebook, given)
    if as_json:
        emit_json({"outputs": {name: _fractions(each) for name, each in odds.items()}})
    else:
        telling = worth_showing(chosen, lambda o: list(odds.get(o.name, ())) == [o.default])
        if known:
            said = " and ".join(f"{name} is {spell(value)}" for name, value in known.items())
            click.echo(paint(one_line(f"Where {said}:"), "quiet") + "\n")
        shown = (output for output in telling if output.name in odds)
        click.echo("\n\n".join("\n".join(_table(each, odds[each.name])) for each in shown))


def percentage(chance: Fraction) -> str:
    """To two places, but never 0% for what can happen nor 100% for what can fail to."""
    hundredths = int(chance * 10_000 + Fraction(1, 2))
    if hundredths == 0 and chance > 0:
        return "<0.01%"
    if hundredths == 10_000 and chance < 1:
        return ">99.99%"
    return f"{hundredths // 100}.{hundredths % 100:02}%"


def _fractions(distribution: Distribution[Any]) -> dict[str, str]:
    chances: dict[str, Fraction] = {}
    for value, chance in distribution.items():
        key = json_key(value)
        chances[key] = chances.get(key, Fraction()) + chance
    return {key: str(chance) for key, chance in chances.items() if chance}


def _table(output: Output, distribution: Distribution[Any]) -> Iterator[str]:
    heading = paint(one_line(output.name), "heading")
    description = paint(one_line(output.description), "quiet")
    if len(distribution) == 1:
        yield f"{heading}  always {one_line(_label(next(iter(distribution))))}"
        return
    yield f"{heading}  {description}" if output.description else heading
    if all(type(value) in (int, Decimal) for value in distribution):
        rows = [("", "chance", "at least", "")]
        remaining = Fraction(1)
        for value, chance in distribution.items():
            rows.append((_label(value), percentage(chance), percentage(remaining), bar(chance)))
            remaining -= chance
        rows.append(("mean", f"{float(distribution.mean()):.2f} ", "", ""))
        lines = columns(rows, ">>>")
    else:
        chances = distribution.items()
        lines = columns([(_label(v), percentage(p), bar(p)) for v, p in chances], "<>")
    yield from (f"  {line}" for line in lines)


def _label(value: object) -> str:
    return spell(value) or "none"
