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
    from ..tools.balance.standards import faulty_rankings

    return list(faulty_rankings(ruleset, project.rulebook))
