"""Comparing drafts with each other and with the pack, and compiling them as a pack of their own."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Entry
from ...model.packs import Pack
from ...model.ruleset import Ruleset
from ...model.values import DiceValue, Value
from ...passes.pipeline import Extensions, Memo, compile_ruleset
from ...runtime.dice import die_symbol
from ...runtime.spelling import fold
from ...source import Place, Source
from ...syntax.parser import parse
from ...targets.export.literals import Writer
from .notes import row_numbers, shortened
from .rows import Draft

PACK = "imported-rows"
"""The name of the pack in which drafts are tried out."""

_REUSED_ID = "reused-id"


def without_repeats(drafts: Sequence[Draft]) -> list[Draft]:
    """Drop a row that repeats another, and refuse one that contradicts another."""
    firsts: dict[str, Draft] = {}
    kept = []
    for draft in drafts:
        first = firsts.setdefault(draft.id, draft)
        if first is not draft and not first.failed and not draft.failed:
            related = [Related("the first is here", first.row.place)]
            subject = f"`{shortened(draft.name)}` is also in {row_numbers([first.row])}"
            if differences := _differences(first.fields, draft.fields, draft):
                hint = "rename one, or `ignore` it under `rows` in a mapping file"
                message = f"{subject}, with {differences}"
                draft.report(error("import-duplicate", message, draft.row.place, hint, related))
            else:
                message = f"{subject}; imported it once"
                draft.report(warning("import-duplicate", message, draft.row.place, None, related))
                continue
        kept.append(draft)
    return kept


def compare_with_pack(drafts: Sequence[Draft], ruleset: Ruleset, kind: str) -> None:
    entries = [entry for entry in ruleset.of_kind(kind) if entry.key not in ruleset.qualified]
    by_id = {entry.id: entry for entry in entries}
    by_name = {fold(entry.name): entry for entry in entries}
    usual_dice = _dice_by_field(entries)
    for draft in (draft for draft in drafts if not draft.failed):
        if entry := by_id.get(draft.id) or by_name.get(fold(draft.name)):
            _report_existing(draft, entry)
        for name, value in draft.fields.items():
            usual = usual_dice.get(name, set())
            if isinstance(value, DiceValue) and len(usual) == 1 and value.die.id not in usual:
                symbol = die_symbol(min(usual))
                message = f"in `{name}`, kept `{value}`, though the pack uses only {symbol} there"
                draft.report(warning("import-guess", message, draft.places[name]))


def compile_drafts(texts: Mapping[Draft, str], ruleset: Ruleset, extensions: Extensions) -> None:
    """Report what the compiler finds. Leaving out a row may break one that names it, so repeat."""
    memo = Memo()
    while drafts := [draft for draft in texts if not draft.failed]:
        source = Source(PACK, "".join(texts[draft] + "\n" for draft in drafts))
        ends = list(accumulate(len(texts[draft]) + 1 for draft in drafts))
        pack = Pack(
            PACK, "1.0.0", PACK, ruleset.pack.system, Place(source),
            requires=(ruleset.pack.name,), documents=(parse(source),),
        )  # fmt: skip
        for found in compile_ruleset([*ruleset.packs, pack], extensions, memo).diagnostics:
            if found.place and found.place.source is source and found.code != _REUSED_ID:
                index = min(bisect_right(ends, found.place.start), len(drafts) - 1)
                drafts[index].report(_in_the_table(found, found.place, drafts[index]))
        if not any(draft.failed for draft in drafts):
            return


def _in_the_table(found: Diagnostic, place: Place, draft: Draft) -> Diagnostic:
    line = place.source.line(place.source.position(place.start)[0])
    cell = draft.places.get(line.partition(":")[0].strip(), draft.row.place)
    related = tuple(each for each in found.related if each.place.source is not place.source)
    return found._replace(place=cell, related=related, replacement=None)


def _report_existing(draft: Draft, entry: Entry) -> None:
    own = draft.context.columns.kind.fields
    theirs = {
        name: value for name, value in entry.fields.items() if name in draft.fields and name in own
    }
    ours = {name: value for name, value in draft.fields.items() if name in own}
    differences = _differences(theirs, ours, draft)
    message = f"{entry.pack} already has `{entry.name}`, with {differences}"
    if not differences:
        message = f"{entry.pack} already has an entry of this name, with the same values"
    hint = "to change that entry, `patch` it; or rename or `ignore` this row in a mapping file"
    draft.report(warning("import-duplicate", message, draft.row.place, hint))


def _differences(old: Mapping[str, Value], new: Mapping[str, Value], draft: Draft) -> str:
    """`damage` 1+5CD rather than 1+4CD."""
    by_id = Writer(lambda key: key.id)

    def spelt(value: Value | None) -> str:
        ruleset = draft.context.vocabulary.ruleset
        return "nothing" if value is None else shortened(ruleset.spell(value))

    def settled(value: Value | None) -> list[str]:
        items = () if value is None else value if isinstance(value, tuple) else (value,)
        return sorted(map(by_id.value, items))

    return "; ".join(
        f"`{name}` {spelt(old.get(name))} rather than {spelt(new.get(name))}"
        for name in {**old, **new}
        if settled(old.get(name)) != settled(new.get(name))
    )


def _dice_by_field(entries: Sequence[Entry]) -> dict[str, set[str]]:
    dice: dict[str, set[str]] = {}
    for entry in entries:
        for name, value in entry.fields.items():
            if isinstance(value, DiceValue):
                dice.setdefault(name, set()).add(value.die.id)
    return dice
