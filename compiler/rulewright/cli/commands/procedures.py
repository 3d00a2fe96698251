"""`rulewright procedures`."""

import click

from ...runtime import types
from ...runtime.entries import spell
from ...runtime.inputs import Input
from ...runtime.procedures import Procedure
from ...terminal_text import columns, one_line
from ..game import load_game
from ..terminal import paint, say, shell_word


@click.command("procedures")
@click.argument("pack")
@click.argument("procedure", required=False)
def command(pack: str, procedure: str | None) -> None:
    """List a pack's procedures, or the inputs and outputs of one.

    These are what `roll`, `odds`, `balance` and test blocks run.
    """
    game = load_game(pack)
    if procedure is not None:
        _describe(game.procedure(procedure))
        return
    for line in columns([(each.name, each.description) for each in game.procedures.values()]):
        say(line)
    example = f"rulewright procedures {shell_word(pack)} PROCEDURE"
    click.echo(paint(f"\nFor its inputs: {example}", "quiet"))


def _describe(procedure: Procedure) -> None:
    click.echo(f"{paint(procedure.name, 'heading')}  {one_line(procedure.description)}")
    click.echo(paint("\nInputs", "heading"))
    _list([(each.name, f"{each.description} ({_terms(each)})") for each in procedure.inputs])
    click.echo(paint("\nOutputs", "heading"))
    _list(
        [
            (each.name, each.description + ("" if each.in_odds else " (not in odds)"))
            for each in procedure.outputs
        ]
    )


def _list(rows: list[tuple[str, str]]) -> None:
    formatter = click.HelpFormatter(max_width=100)
    if rows:
        with formatter.indentation():
            formatter.write_dl(rows)
    say(formatter.getvalue().rstrip() or "  none")


def _terms(declared: Input) -> str:
    terms = [types.describe(types.present(declared.type))]
    if declared.minimum is not None:
        terms.append(f"at least {declared.minimum}")
    if declared.maximum is not None:
        terms.append(f"at most {declared.maximum}")
    if declared.required:
        terms.append("required")
    elif declared.default is not None and (default := spell(declared.default)):
        terms.append(f"default {default}")
    return "; ".join(terms)
