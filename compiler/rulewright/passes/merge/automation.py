"""Marking the entries that a declared procedure uses as automated, even without an effect."""

from dataclasses import replace

from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...runtime import types


def with_procedures_counted(ruleset: Ruleset) -> Ruleset:
    procedures = ruleset.procedures.values()
    if not procedures:
        return ruleset
    named = {key for each in procedures for key in each.code.uses}
    fields = {pair for each in procedures for pair in each.code.fields_read}
    output_types = (
        part for p in procedures for slot in p.outputs for part in types.parts(slot.type)
    )
    results = {kind for t in output_types if isinstance(t, types.Reference) for kind in t.kinds}

    def counted(entry: Entry) -> Entry:
        if entry.automation != "table-ruled":
            return entry
        is_read = any((entry.kind, name) in fields for name in entry.fields)
        if not (is_read or entry.key in named or entry.kind in results):
            return entry
        left = entry.prose("at_table")
        return replace(
            entry, automation="partly automated" if left and left.written else "automated"
        )

    return replace(ruleset, entries={key: counted(each) for key, each in ruleset.entries.items()})
