"""`rulewright translate`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...diagnostics import Diagnostic
from ...project.files import write_atomically
from ...project.folders import TRANSLATIONS, real, shown
from ...terminal_text import counted
from ..options import language_from, no_cache_option
from ..packs import load
from ..terminal import note, stop

if TYPE_CHECKING:
    from ...project.translations.po_file import PoEntry, PoFile


@click.command("translate")
@click.argument("pack", default=".")
@click.option(
    "--language",
    metavar="CODE",
    callback=language_from,
    required=True,
    help="Such as es, de or pt-BR.",
)
@click.option("--own", is_flag=True, help="Add only what the pack's own entries and changes need.")
@click.option(
    "--templates",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Add the labels of these templates too. May be repeated.",
)
@no_cache_option
def command(
    pack: str, language: str, own: bool, templates: tuple[Path, ...], no_cache: bool
) -> None:
    """Write or update a pack's translations/CODE.po, for Poedit, Weblate or a text editor.

    It lists every name, text and title that the pack shows. Existing translations are kept, and one
    whose source has changed is marked as fuzzy. Use it with `build --language CODE`.
    """
    from ...project.output.building import Options, untranslated_build
    from ...project.translations import locales, po_format, template, updating
    from ...project.translations.catalogues import catalogues_for

    project = load(pack, cache=not no_cache, brief=True)
    folder, ruleset = project.folders[-1], project.ruleset
    if real(Path(pack)) not in (folder, folder / "pack.yaml"):
        raise click.UsageError(
            f"`{pack}` is installed, and an upgrade would delete its translation. "
            "Translate a pack of your own that requires it; `rulewright new` starts one."
        )
    path = folder / TRANSLATIONS / f"{language.replace('-', '_')}.po"
    old = updating.new_catalogue(ruleset.pack.title, language)
    inherited: dict[tuple[str, str], str] = {}
    for catalogue in catalogues_for(project, language):
        file = catalogue.read()
        if isinstance(file, Diagnostic):
            stop([file])
        if catalogue.pack == ruleset.pack.name and catalogue.code == language:
            path, old = catalogue.path, file
        else:
            inherited |= {each.key: each.forms[-1] for each in file.entries if each.is_usable}

    build = untranslated_build(project, Options(templates=tuple(map(real, templates))))
    wanted = template.wanted_messages(project, build, language)
    listed = {each.key for each in wanted}
    if own:
        needed = template.wanted_messages(project, build._replace(own=True), language)
        listed = {each.key for each in needed} - inherited.keys()
    if not wanted and not old.entries:
        raise click.UsageError(f"`{ruleset.pack.name}` is already written in `{language}`.")
    fields = updating.header_fields(ruleset.pack.name, language, ruleset.pack.language)
    new = updating.updated(old, wanted, listed, inherited, fields)
    # A translator's tool lays the file out in its own way, which is no reason to write it again.
    is_changed = (new.header, new.entries) != (old.header, old.entries)
    if is_changed:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, po_format.write_po(new))
    note(f"{shown(path)}{'' if is_changed else ' is up to date'}: {_summary(new, inherited)}.")
    if locales.name_of(language) is None:
        note(f"`{language}` is not a known language, so it gets English plurals and numbers.")


def _summary(file: PoFile, inherited: Collection[object]) -> str:
    def state(entry: PoEntry) -> str:
        if entry.has_translation:
            return "translated" if entry.is_usable else "fuzzy"
        return "translated elsewhere" if entry.key in inherited else "untranslated"

    states = Counter(state(each) for each in file.entries if not each.is_obsolete)
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(states.items()))
    obsolete = len(file.entries) - states.total()
    kept = f"; {obsolete:,} no longer needed, kept at the end" * bool(obsolete)
    return f"{counted(states.total(), 'message')} ({counts}){kept}"
