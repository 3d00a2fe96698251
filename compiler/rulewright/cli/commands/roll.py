"""`rulewright roll`."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from ...runtime.entries import spell
from ...runtime.procedures import Played, Procedure, dice_source
from ...runtime.results import json_step, json_value, worth_showing
from ...terminal_text import columns, one_line
from ..game import load_game
from ..options import json_option, read_pairs
from ..terminal import emit_json, paint

_SCRIPT = re.compile(r"\s*([^=\s]+)\s*=\s*([0-9]{1,9}(?:\s*,\s*[0-9]{1,9})*)?[\s,]*")
_LONGEST_LIST = 72


@click.command("roll")
@click.argument("pack")
@click.argument("procedure")
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--seed", type=int, metavar="N", help="Roll the same dice as before.")
@click.option(
    "--dice",
    multiple=True,
    metavar="DIE=1,2,…",
    help="Use these face positions, from 1, in the order of play. Give it once for each die.",
)
@json_option
def command(
    pack: str,
    procedure: str,
    inputs: tuple[str, ...],
    seed: int | None,
    dice: tuple[str, ...],
    as_json: bool,
) -> None:
    """Resolve a procedure once, and explain each step.

    `rulewright procedures PACK` lists the procedures and their inputs.

    \b
    Examples:
      rulewright roll infinity-beta attack weapon="Combi Rifle" tn=13 stress=8 --seed 7
      rulewright roll infinity-beta skill_test tn=12 --dice d20=4,17
    """
    if dice and seed is not None:
        raise click.UsageError("Give --seed or --dice, not both.")
    given, script = read_pairs(inputs), _script(dice) if dice else None
    if script is None and seed is None:
        seed = int.from_bytes(os.urandom(3))
    game = load_game(pack)
    chosen = game.procedure(procedure)
    played = chosen.roll(game.rulebook, given, dice_source(seed, script))
    if as_json:
        outputs = {name: json_value(value) for name, value in played.outputs.items()}
        emit_json({"outputs": outputs, "trace": list(map(json_step, played.trace)), "seed": seed})
    else:
        click.echo("\n".join(_lines(chosen, played, seed)))


def _script(options: Sequence[str]) -> dict[str, list[int]]:
    script: dict[str, list[int]] = {}
    for option in options:
        match = _SCRIPT.fullmatch(option)
        if match is None:
            raise click.UsageError(f"--dice takes a die and its faces, as in d20=4,17: {option!r}")
        faces = map(int, match[2].split(",")) if match[2] else ()
        script.setdefault(match[1].casefold(), []).extend(faces)
    return script


def _lines(procedure: Procedure, played: Played, seed: int | None) -> Iterator[str]:
    for section, steps in groupby(played.trace, lambda step: step.section):
        if section:
            yield paint(one_line(section), "heading")
        for step in steps:
            rule = paint(one_line(f"{step.rule}: "), "rule") if step.rule else ""
            yield f"  {rule}{one_line(step.text)}"
    yield ""
    yield paint("Result", "heading")
    rows = [
        ("" if index else output.name, line)
        for output in worth_showing(procedure, lambda o: played.outputs[o.name] == o.default)
        for index, line in enumerate(_spelt(played.outputs[output.name]))
    ]
    yield from (f"  {line}" for line in columns(rows))
    if seed is not None:
        yield ""
        yield paint(f"Roll it again with --seed {seed}", "quiet")


def _spelt(value: object) -> list[str]:
    """A list goes one item a line if it is long, or if its items hold commas."""
    whole = spell(value) or "none"
    items = list(map(spell, value)) if type(value) is tuple else []
    return items if items and (len(whole) > _LONGEST_LIST or "," in "".join(items)) else [whole]
