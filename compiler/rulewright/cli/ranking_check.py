"""Checking a pack's `ranking` entries. That needs the generated package, so it comes last."""

from ..diagnostics import Diagnostic
from ..project.loading import Project


def ranking_problems(project: Project) -> list[Diagnostic]:
    if not project.ok:
        return []
    ruleset = project.ruleset
    official = {pack.name for pack in ruleset.packs if pack.official}
    authors = {by.pack for entry in ruleset.of_kind("ranking") for by in entry.contributions}
    # A bundled ranking is sound, unless another pack has removed an entry that it names.
    if authors <= official and all(pack in official for *_, pack in ruleset.removed):
        return []
    from ..targets.importing import temporary_packages
    from ..targets.python import load_rulebook
    from ..tools.balance.standards import faulty_rankings

    with temporary_packages():  # The language server comes here after every edit.
        return list(faulty_rankings(ruleset, load_rulebook(ruleset)))
