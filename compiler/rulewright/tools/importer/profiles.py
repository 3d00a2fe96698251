"""One-line profiles, in which an item's form shows which field it fills."""

import re

from ...diagnostics import warning
from ...runtime import types
from ...runtime.spelling import listing
from .cells import is_text
from .columns import ColumnTarget
from .mapping import PROFILE
from .notes import shortened
from .rows import RowDraft, labelled, part_of, spell_fields
from .table import SourceCell
from .wording import Unreadable, is_blank, resembling, split_items, split_rating, unwrapped

_SENTENCE_END = re.compile(r"\.(?: +(?=[^\W\d_])|$)")
_MOST_WORDS = 8


def take_profile(draft: RowDraft, cell: SourceCell) -> None:
    """`Range C, 1+4§, Burst 2; 2H, Spread 1. Prose may follow.`"""
    items, prose = [*_SENTENCE_END.split(cell.text, maxsplit=1), ""][:2]
    written = cell.items or [part_of(cell, text) for text in split_items(items)]
    prose = "" if cell.items else prose
    doubtful = []
    for each in written:
        for item in _split(draft, each):
            if not _take_plain(draft, item):
                doubtful.append(item)
    for item in doubtful:
        _take_by_elimination(draft, item)
    if prose:
        draft.decided("kept the sentences after the profile as `text`")
        draft.take(ColumnTarget("text", types.PROSE), part_of(cell, prose))


def take_remarks(draft: RowDraft) -> None:
    """What followed a value in its cell fills other fields, or else is kept as a comment."""
    while draft.remarks:
        target, cell = draft.remarks.pop(0)
        for text in split_items(unwrapped(cell.text, "()"), ";"):
            item = part_of(cell, text)
            if _labelled_target(draft, item):
                _take_plain(draft, item)
                continue
            draft.comments.append(f"{target.field}: {text}")
            message = f"`{target.field}` has no room for `{shortened(text)}`: kept it as a comment"
            hint = f"a mapping file can settle the whole cell under `values: {target.field}:`"
            draft.report(warning("import-guess", message, item.place, hint))


def _split(draft: RowDraft, item: SourceCell) -> list[SourceCell]:
    """`1+4CD physical` is two items with no comma between them."""
    words = item.text.split(" ")
    if len(words) <= _MOST_WORDS and not _is_known(draft, item):
        for count in range(len(words) - 1, 0, -1):
            halves = [part_of(item, " ".join(half)) for half in (words[:count], words[count:])]
            if all(_is_known(draft, half) for half in halves):
                return halves
    return [item]


def _is_known(draft: RowDraft, item: SourceCell) -> bool:
    is_phrase = draft.context.columns.phrase(item.text) is not None
    return is_phrase or bool(_labelled_target(draft, item) or _candidates(draft, item))


def _take_plain(draft: RowDraft, item: SourceCell) -> bool:
    """Take an item that can mean only one thing."""
    columns = draft.context.columns
    meaning = columns.phrase(item.text)
    if meaning is not None and not isinstance(meaning, str):
        for name, text in meaning.items():
            target = columns.named(name)
            if target and isinstance(target.type, types.ListOf):
                draft.take_named({name: text}, item.place)
            else:
                draft.implied[name] = SourceCell(text, item.place)
        if meaning:
            draft.decided(f"read `{item.text}` as {spell_fields(meaning)}")
        else:
            draft.decided(f"left out `{item.text}`, which sets no field")
        return True
    if meaning is not None:
        if draft.obey(meaning, item, f"`{item.text}`"):
            return True
        draft.decided(f"read `{item.text}` as `{meaning}`, as the mapping says")
        item = item._replace(text=meaning)
    if found := _labelled_target(draft, item):
        draft.take(*found)
    elif len(candidates := _candidates(draft, item)) == 1:
        draft.take(candidates[0], item)
    else:
        return is_blank(item.text)
    return True


def _take_by_elimination(draft: RowDraft, item: SourceCell) -> None:
    """A word that names things of two kinds fills the field that nothing else has filled."""
    columns = draft.context.columns
    candidates = _candidates(draft, item)
    filled = {*draft.places, *draft.implied}
    free = [t for t in candidates if t.field not in filled or isinstance(t.type, types.ListOf)]
    needed = [t for t in free if columns.fields[t.field].required and t.field not in filled]
    if len(chosen := needed or free) == 1:
        draft.decided(f"`{item.text}` fits several fields; read it as `{chosen[0].field}`")
        draft.take(chosen[0], item)
        return
    label, rest = labelled(item.text, columns)
    if not candidates and label and (target := columns.named(label)) and not is_text(target.type):
        draft.take(target, part_of(item, rest))
    elif candidates:
        message = f"`{item.text}` could be {listing(target.field for target in candidates)}"
        draft.refuse(
            ColumnTarget(PROFILE), item, Unreadable(message, f"{candidates[0].field} {item.text}")
        )
    elif decision := columns.words(PROFILE)[0].for_unknown(item.text):
        if not draft.obey(decision.meaning, item, f"`{item.text}`"):
            draft.refuse(ColumnTarget(PROFILE), item, Unreadable(f"`{item.text}` fits no field"))
    else:
        suggestion = resembling(split_rating(item.text)[0], _known_names(draft))
        draft.refuse(
            ColumnTarget(PROFILE), item, Unreadable(f"`{item.text}` fits no field", suggestion)
        )


def _labelled_target(draft: RowDraft, item: SourceCell) -> tuple[ColumnTarget, SourceCell] | None:
    label, rest = labelled(item.text, draft.context.columns)
    target = draft.context.columns.named(label) if label and label != "name" else None
    if target is None or (is_text(target.type) and ":" not in item.text):
        return None
    value = part_of(item, rest)
    return (target, value) if is_blank(rest) or _fits(draft, target, value) else None


def _candidates(draft: RowDraft, item: SourceCell) -> list[ColumnTarget]:
    """The fields that an item without a label could fill."""
    found = [target for target in _unlabelled_targets(draft) if _fits(draft, target, item)]
    usual = draft.context.columns.kind.schema.get("x-profile", ())
    return [target for target in found if target.field in usual] or found


def _unlabelled_targets(draft: RowDraft) -> list[ColumnTarget]:
    targets = [
        ColumnTarget(name, types.present(member.type))
        for name, member in draft.context.columns.kind.fields.items()
    ]
    return [target for target in targets if _is_known_by_form(target.type)]


def _is_known_by_form(type: types.Type) -> bool:
    """Whether a value of this type can be known by its form, as a number or text cannot."""
    if isinstance(type, types.ListOf):
        return _is_known_by_form(type.item)
    if isinstance(type, types.OneOf):
        return all(map(_is_known_by_form, type.options))
    return isinstance(type, types.Reference | types.Choice) or type == types.DICE


def _fits(draft: RowDraft, target: ColumnTarget, item: SourceCell) -> bool:
    mapping, schema = draft.context.columns.words(target.field)
    if any(map(mapping.exact, (item.text, split_rating(item.text)[0]))) or schema.find(item.text):
        return True
    try:
        for field, part in draft.ends(target, item):
            draft.read(field, field.type, part)
    except Unreadable as fault:
        return fault.recognised
    return True


def _known_names(draft: RowDraft) -> list[str]:
    names = []
    for target in _unlabelled_targets(draft):
        type = target.type.item if isinstance(target.type, types.ListOf) else target.type
        if isinstance(type, types.Reference):
            names += draft.context.vocabulary.names(type.kinds)
    return names
