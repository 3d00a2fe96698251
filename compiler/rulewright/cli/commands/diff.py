"""`rulewright diff`."""

import click
from packaging.version import Version

from ...diagnostics import Diagnostic, warning
from ...project.loading import Project
from ...runtime.errors import InputError
from ...tools.diff.changes import Difference, compare
from ...tools.diff.formats import as_json_text, as_markdown, as_text
from ...tools.diff.odds import Shifts, common_questions, shifts_in
from ..options import json_option
from ..packs import load
from ..terminal import complain, emit, note, progress
from .export import kind_called

_FORMATS = {"text": as_text, "markdown": as_markdown, "json": as_json_text}


@click.command("diff")
@click.argument("a")
@click.argument("b")
@click.option(
    "--format",
    type=click.Choice(list(_FORMATS), case_sensitive=False),
    default="text",
    show_default=True,
)
@json_option
@click.option("--kind", metavar="KIND", help="Only the entries of this kind.")
@click.option("--odds", is_flag=True, help="Add what the changes do to the packs' rankings.")
def command(a: str, b: str, format: str, as_json: bool, kind: str | None, odds: bool) -> None:
    """Show what changed from pack A to pack B, by entry and field.

    Each is compared with all that it requires, and with its patches applied. A and B may be two
    versions of one pack in different folders.

    \b
    Example:
      rulewright diff infinity-beta infinity-2018 --odds
    """
    old, new = load(a), load(b)
    kinds = {**old.ruleset.kinds, **new.ruleset.kinds}
    difference = compare(old.ruleset, new.ruleset, kind and kind_called(kind, kinds).name)
    shifts = _shifts(difference, old, new) if odds else []
    emit("\n".join(_FORMATS["json" if as_json else format](difference, shifts)) + "\n")
    complain(_version_problems(difference))


def _version_problems(difference: Difference) -> list[Diagnostic]:
    """Warn if the rules changed but the version did not rise, since `requires` relies on it."""
    old, new = difference.old.pack, difference.new.pack
    if (
        old.name != new.name
        or not (difference.entries or difference.definitions)
        or Version(new.version) > Version(old.version)
    ):
        return []
    is_equal = Version(new.version) == Version(old.version)
    change = f"is still {new.version}" if is_equal else f"went down from {old.version}"
    message = f"the rules of {new.name} changed, but its version {change}"
    hint = f"give it a version above {old.version}" + ("" if is_equal else ", or swap A and B")
    return [warning("version-not-raised", message, new.place, hint)]


def _shifts(difference: Difference, old: Project, new: Project) -> list[Shifts]:
    if old.ruleset.system.name != new.ruleset.system.name:
        raise InputError("packs of different systems have no odds in common", "leave out --odds")
    rules = old.rulebook, new.rulebook
    questions = common_questions(difference, *rules, note)
    if not questions:
        hint = "declare a `ranking` that both can answer, or leave out --odds"
        raise InputError("there are no standard situations in which to compare the odds", hint)
    with progress("Comparing odds", sum(question.size for question in questions)) as step:
        return [shifts_in(question, difference, rules, step) for question in questions]
