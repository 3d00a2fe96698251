"""`rulewright export`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

import click

from ...runtime.errors import InputError
from ...runtime.spelling import did_you_mean, fold, listing
from ..cached_answers import cached_answer
from ..options import no_cache_option
from ..packs import load
from ..terminal import emit

if TYPE_CHECKING:
    from ...model.kinds import Kind
    from ...project.loading import Project

_PARTS_PER_WRITE = 100
"""Larger blocks are slower, since each needs fresh memory from the system."""


@click.command("export")
@click.argument("pack")
@click.option(
    "--format",
    type=click.Choice(["json", "yaml", "csv", "rules"], case_sensitive=False),
    default="json",
    show_default=True,
    help="JSON is for programs and CSV for spreadsheets; YAML and rules compile again.",
)
@click.option("--kind", metavar="KIND", help="Only the entries of this kind.")
@no_cache_option
def command(pack: str, format: str, kind: str | None, no_cache: bool) -> None:
    """Write a pack and all that it requires, with patches and `extends` applied.

    An export as YAML or rules starts with a comment that tells how to compile it again.

    \b
    Example:
      rulewright export infinity-beta --format csv --kind weapon > weapons.csv
    """

    def blocks(project: Project) -> Iterator[bytes]:
        render = import_module(f"rulewright.targets.export.{format}_format").render
        name = None if kind is None else kind_called(kind, project.ruleset.kinds).name
        parts = iter(render(project.ruleset, name))
        while block := list(islice(parts, _PARTS_PER_WRITE)):
            yield "".join(block).encode()

    if no_cache:  # Nothing is kept, so the export need never be in memory whole.
        export: Iterable[bytes] = blocks(load(pack, cache=False))
    else:
        export = cached_answer(pack, ("export", format, repr(kind)), lambda p: list(blocks(p)))
    for block in export:
        emit(block)


def kind_called(name: str, kinds: Mapping[str, Kind]) -> Kind:
    """The kind that `--kind` names, in the singular or the plural."""
    spelling = fold(name.replace("-", " "))
    found = [kind for kind in kinds.values() if spelling == fold(kind.name)]
    found += [kind for kind in kinds.values() if spelling == fold(kind.plural)]
    if not found:
        hint = did_you_mean(name, kinds) or f"the kinds are {listing(kinds, 'and')}"
        raise InputError(f"there is no kind called `{name}`", hint)
    return found[0]
