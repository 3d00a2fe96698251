"""A row for each NPC, for a spreadsheet or a mail merge."""

import csv
import io
from collections.abc import Iterator

from rulewright.plugin import Build, Entry, Prose, Ruleset

_COLUMNS = {
    "Job": "job",
    "Wants": "wants",
    "Secret": "secret",
    "Carries": "carries",
    "Notes": "text",
}


def render_cards(build: Build) -> Iterator[tuple[str, str]]:
    ruleset = build.ruleset
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(["Name", *_COLUMNS])
    for npc in ruleset.of_kind("npc"):
        if not build.own or ruleset.pack.name in (npc.pack, *npc.patched_by):
            cells = [npc.name, *(_spell(ruleset, npc, field) for field in _COLUMNS.values())]
            writer.writerow(map(_never_a_formula, cells))
    yield "cards.csv", sheet.getvalue()


def _spell(ruleset: Ruleset, npc: Entry, field: str) -> str:
    value = npc.fields.get(field, "")
    return ruleset.plain_text(value, npc) if isinstance(value, Prose) else ruleset.spell(value)


def _never_a_formula(cell: str) -> str:
    text = " ".join(cell.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
