"""Checking a pack's `ranking` entries. That needs the generated package, so it comes last."""

from ..diagnostics import Diagnostic
from ..project.folders import bundled_packs, real
from ..project.loading import Project


def ranking_problems(project: Project) -> list[Diagnostic]:
    if not project.ok:
        return []
    ruleset = project.ruleset
    # By folder and not by name, since a copy of a bundled pack may have been edited.
    folders = set(map(real, bundled_packs().values()))
    bundled = {manifest.name for manifest in project.manifests if manifest.folder in folders}
    authors = {by.pack for entry in ruleset.of_kind("ranking") for by in entry.contributions}
    # A bundled ranking is sound, unless another pack has removed an entry that it names.
    if authors <= bundled and all(pack in bundled for *_, pack in ruleset.removed):
        return []
    from ..targets.importing import temporary_packages
    from ..targets.python import load_rulebook
    from ..tools.balance.standards import faulty_rankings

    with temporary_packages():  # The language server comes here after every edit.
        return list(faulty_rankings(ruleset, load_rulebook(ruleset)))
