"""Comparing drafts with each other and with the pack, and compiling them as a pack of their own."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Entry
from ...model.packs import Pack
from ...model.ruleset import Ruleset
from ...model.shapes import with_defaults
from ...model.values import DiceValue, Value
from ...passes.pipeline import Extensions, Memo, compile_ruleset
from ...runtime.dice import die_symbol
from ...runtime.spelling import fold
from ...runtime.values import Span
from ...source import Place, Source
from ...syntax.parser import parse
from ...targets.export.literals import Writer
from .notes import row_numbers, shortened
from .rows import RowDraft

PACK = "imported-rows"
"""The name of the pack in which drafts are tried out."""

_REUSED_ID = "reused-id"


def without_repeats(drafts: Sequence[RowDraft]) -> list[RowDraft]:
    """Drop a row that repeats another, and refuse one that contradicts another."""
    firsts: dict[str, RowDraft] = {}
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


def doubt_rolls(drafts: Sequence[RowDraft]) -> None:
    """Warn of a roll that does not fit with the one in the next row."""
    for before, draft in pairwise(drafts):
        name = draft.context.columns.roll_field or ""
        previous, roll = before.fields.get(name), draft.fields.get(name)
        if not (isinstance(previous, Span) and isinstance(roll, Span)):
            continue
        # Some tables leave the column of ends empty for a single roll.
        if name in before.parts and previous.max is None and (roll.min or 0) > (previous.min or 0):
            message = f"in `{name}`, `{previous}` has no end, and so covers the next row too"
            hint = "if it is a single number, write that number as its end too"
            before.report(warning("import-guess", message, before.places[name], hint))
        # A d10 shows 10 as 0, and some tables print it so.
        if previous.max == 9 and roll == Span(0, 0):
            message = f"in `{name}`, read `0` as 0, though after 9 it may mean 10"
            hint = f'if it does, write `"0": 10` under `values: {name}:` in a mapping file'
            draft.report(warning("import-guess", message, draft.places[name], hint))


def compare_with_pack(drafts: Sequence[RowDraft], ruleset: Ruleset, kind: str) -> None:
    entries = [entry for entry in ruleset.of_kind(kind) if entry.key not in ruleset.qualified]
    by_id = {entry.id: entry for entry in entries}
    by_name = {fold(alias): entry for entry in entries for alias in entry.aliases}
    by_name |= {fold(entry.name): entry for entry in entries}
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


def compile_drafts(texts: Mapping[RowDraft, str], ruleset: Ruleset, extensions: Extensions) -> None:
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


def _in_the_table(found: Diagnostic, place: Place, draft: RowDraft) -> Diagnostic:
    line = place.source.line(place.source.position(place.start)[0])
    cell = draft.places.get(line.partition(":")[0].strip(), draft.row.place)
    related = tuple(each for each in found.related if each.place.source is not place.source)
    return found._replace(place=cell, related=related, replacement=None)


def _report_existing(draft: RowDraft, entry: Entry) -> None:
    compared = {*draft.context.columns.kind.fields, "text"} & draft.fields.keys()
    theirs = {name: value for name, value in entry.fields.items() if name in compared}
    ours = {name: value for name, value in draft.fields.items() if name in compared}
    message = f"{entry.pack} already has an entry of this name"
    if differences := _differences(theirs, ours, draft):
        message = f"{entry.pack} already has `{entry.name}`, with {differences}"
    elif compared:
        message += ", which agrees with the table's values"
    hint = "to change that entry, `patch` it; or rename or `ignore` this row in a mapping file"
    draft.report(warning("import-duplicate", message, draft.row.place, hint))


def _differences(old: Mapping[str, Value], new: Mapping[str, Value], draft: RowDraft) -> str:
    """`damage` 1+5CD rather than 1+4CD."""
    by_id = Writer(lambda key: key.id)

    def spelt(name: str) -> str:
        """The items that only one list has, or else both values from where they differ."""
        values = (of(old, name), of(new, name))
        ruleset = draft.context.vocabulary.ruleset
        for word, (longer, shorter) in (("also holding", values), ("lacking", values[::-1])):
            if isinstance(longer, tuple) and isinstance(shorter, tuple) and shorter:
                known = comparable(shorter)
                extra = tuple(item for item in longer if comparable((item,))[0] not in known)
                if len(shorter) + len(extra) == len(longer):
                    return f"{word} {shortened(ruleset.spell(extra), 120)}"
        texts = ["nothing" if value is None else ruleset.spell(value) for value in values]
        pairs = enumerate(zip_longest(*texts))
        shared = next((index for index, (one, other) in pairs if one != other), 0)
        start = texts[0].rfind(" ", 0, max(0, shared - 20)) + 1
        start *= max(map(len, texts)) > 60
        return " rather than ".join(shortened("…" * bool(start) + text[start:]) for text in texts)

    def comparable(value: Value | None) -> list[str]:
        items = () if value is None else value if isinstance(value, tuple) else (value,)
        return sorted(" ".join(by_id.value(item).replace("\\n", " ").split()) for item in items)

    def of(fields: Mapping[str, Value], name: str) -> Value | None:
        type = draft.context.columns.fields[name].type
        return with_defaults(fields[name], type) if name in fields else None

    return "; ".join(
        f"`{name}` {spelt(name)}"
        for name in {**old, **new}
        if comparable(of(old, name)) != comparable(of(new, name))
    )


def _dice_by_field(entries: Sequence[Entry]) -> dict[str, set[str]]:
    dice: dict[str, set[str]] = {}
    for entry in entries:
        for name, value in entry.fields.items():
            if isinstance(value, DiceValue):
                dice.setdefault(name, set()).add(value.die.id)
    return dice
