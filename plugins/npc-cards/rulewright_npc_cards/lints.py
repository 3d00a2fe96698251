"""A check that compares entries with one another."""

from collections.abc import Iterator

from rulewright.plugin import Diagnostic, Entry, Related, Ruleset, warning

_LETTERS = 3


def similar_names(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Players confuse people whose names start alike. The later pack's NPC gets the warning."""
    age = {pack.name: index for index, pack in enumerate(ruleset.packs)}
    seen: dict[str, Entry] = {}
    for npc in sorted(ruleset.of_kind("npc"), key=lambda npc: age[npc.pack]):
        first = seen.setdefault(npc.name[:_LETTERS].casefold(), npc)
        if first is not npc:
            yield warning(
                "similar-npc-names",
                f"players may confuse {npc.name} with {first.name}",
                npc.place,
                "start one of the names differently",
                [Related("the other one", first.place)],
            )
