"""`rulewright test`."""

import click

from ...rule_tests import run_test
from ...terminal_text import counted, one_line
from ..packs import load
from ..terminal import complain, paint, say


@click.command("test")
@click.argument("pack", default=".")
def command(pack: str) -> None:
    """Run a pack's test blocks, but not those of the packs that it requires.

    With no PACK: the pack in this folder.
    """
    project = load(pack)
    ruleset = project.ruleset
    failed = 0
    for test in ruleset.tests:
        problems = run_test(ruleset, project.rulebook, test)
        verdict = paint("FAIL", "error") if problems else paint("ok  ", "good")
        click.echo(f"{verdict} {one_line(test.name)}")
        complain(problems)
        failed += bool(problems)
    total = len(ruleset.tests)
    if not total:
        say(f"{ruleset.pack.name} has no test blocks.")
    else:
        say(f"\n{counted(total, 'test')}: {total - failed} passed, {failed} failed.")
    if failed:
        raise click.exceptions.Exit(1)
