"""From a table's rows to drafts of entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ...diagnostics import error, warning
from ...model.values import Ref, Value
from ...runtime import types
from ...runtime.spelling import with_article
from .columns import ColumnTarget
from .layout import TableLayout
from .mapping import COMMENT, IGNORE, PROFILE, VARIANTS
from .markup import lost_marks, without_html
from .notes import shortened
from .profiles import take_profile, take_remarks
from .row_rules import FilledCell, apply_implied, apply_notations, join_alternatives
from .rows import ImportContext, RowDraft, spell_fields
from .table import SourceCell, SourceRow
from .wording import is_blank, loose

_TOTALS = frozenset({"total", "totals", "grandtotal", "subtotal", "sum", "average"})


def begin_draft(layout: TableLayout, row: SourceRow, context: ImportContext) -> RowDraft | None:
    """A draft with only its name and any id; nothing for a row that is no entry."""
    parent, names = (_names(layout, row, inherited) for inherited in (True, False))
    ids = [row.cells[i].text for i in layout.indexes(row, "id") if i not in row.inherited]
    name = next(iter(names or [id.replace("_", " ").title() for id in ids]), "")
    draft = RowDraft(context, row, name, next(iter(ids), ""), layout.is_export)
    if parent:
        _name_variant(layout, draft, parent[0])
    context.notes.row_names.add(draft.name)
    fix = _fix_for(draft)
    if fix == IGNORE:
        draft.decided(f"left out `{shortened(draft.name)}`, as the mapping says")
        return None
    if not fix and (reason := _why_no_entry(layout, draft)):
        hint = "if it is an entry, fill in its other cells"
        words = draft.name or " ".join(cell.text for cell in row.cells.values())
        message = f"left out `{shortened(words)}`, which {reason}"
        draft.report(warning("import-row", message, row.place, hint))
        return None
    if isinstance(fix, Mapping):
        draft.name, draft.id = fix.get("name", draft.name), fix.get("id", draft.id)
    if row.fault is not None:
        draft.report(row.fault)
    if is_blank(draft.name) or re.fullmatch(r"#[A-Z/0]+[!?]?", draft.name):
        hint = f"give it one, or write `{row.number}: ignore` under `rows` in a mapping file"
        draft.report(error("import-row", "there is no name", row.place, hint))
    elif len(set(names)) > 1:
        hint = "`ignore` all but one of those columns in a mapping file"
        draft.report(error("import-row", "the columns of names disagree", row.place, hint))
    return draft


def fill_draft(layout: TableLayout, draft: RowDraft) -> None:
    fix = _fix_for(draft)
    corrected = dict(fix) if isinstance(fix, Mapping) else {}
    replaced = list(filter(None, map(draft.context.columns.named, corrected)))
    cells = [each for each in _cells(layout, draft) if not _is_within(each.target, replaced)]
    if not layout.is_export:
        cells = apply_notations(draft, cells, layout.fields)
    for target, cell in sorted(cells, key=lambda each: each.target.special == PROFILE):
        if target.special == PROFILE:
            take_profile(draft, cell)
        elif target.special == COMMENT:
            draft.comments.append(cell.text)
        else:
            draft.take(target, cell)
    take_remarks(draft)
    if corrected:
        draft.decided(
            f"corrected `{draft.name}` with {spell_fields(corrected)}, as the mapping says"
        )
        fields = {name: text for name, text in corrected.items() if name not in ("name", "id")}
        for name in fields:
            draft.fields.pop(name, None)
        draft.take_named(fields, draft.row.place)
    _fill_gaps(draft)
    draft.join_parts()
    join_alternatives(draft)
    take_remarks(draft)  # Corrections, defaults and alternatives may have brought more.
    if draft.row.inherited:
        draft.fields = {name: _each_name_once(value) for name, value in draft.fields.items()}
    if not layout.is_export and not draft.failed:
        apply_implied(draft, layout.fields)
    _require_fields(draft)


def _is_within(target: ColumnTarget, others: Iterable[ColumnTarget]) -> bool:
    """Whether it is one of these fields or parts, or is a part of one."""
    return any((o.field, o.path) == (target.field, target.path[: len(o.path)]) for o in others)


def _names(layout: TableLayout, row: SourceRow, inherited: bool) -> list[str]:
    indexes = (i for i in layout.indexes(row, "name") if (i in row.inherited) == inherited)
    texts = (row.cells[index].text for index in indexes)
    plain = texts if layout.is_export else (without_html(t, as_markdown=False) for t in texts)
    return [" ".join(text.split()) for text in plain]


def _name_variant(layout: TableLayout, draft: RowDraft, parent: str) -> None:
    """`Warden (Gunner)`. A parent that gives no field is only a heading, and lends no name."""
    row, own = draft.row, draft.context.columns.kind.fields
    draft.parent_name = parent
    if not draft.name:
        draft.name = str(row.variant)
        hint = "say which nested key is `name`, under `columns` in a mapping file"
        message = "numbered the nested records, which have no names"
        draft.report(warning("import-guess", message, row.place, hint))
    elif not any(m.target.field in own for i, m in layout.matches.items() if i in row.inherited):
        return
    draft.name = draft.name if parent in draft.name else f"{parent} ({draft.name})"


def _cells(layout: TableLayout, draft: RowDraft) -> Iterator[FilledCell]:
    """The cells that fill fields. The mapping's words for a single column are applied here."""
    row, columns = draft.row, draft.context.columns
    shared = Counter(
        match.target.field for match in layout.matches.values() if match.by != "last words"
    )
    own = {
        match.target for i, match in layout.matches.items() if i in row.cells.keys() - row.inherited
    }
    for index, cell in row.cells.items():
        match, header = layout.matches.get(index), layout.table.headers[index].text
        if match is None or match.target.field in ("id", IGNORE):
            continue
        target = match.target
        if target.special == VARIANTS:
            continue
        adds_up = isinstance(target.type, types.ListOf) or target.type == types.PROSE
        if index in row.inherited and target in own and not adds_up and not target.special:
            continue
        if not layout.is_export:
            for mark in lost_marks(cell.text):
                message = f"imported all of `{shortened(header)}`, though part of it {mark}"
                hint = "delete that part from the rules if it does not belong there"
                draft.report(warning("import-row", message, cell.place, hint))
            cell = cell._replace(
                text=without_html(cell.text, as_markdown=target.type == types.PROSE)
            )
        if target.field == "name":
            continue
        is_column = match.by == "mapping" and match.words not in columns.fields
        if is_column and (decision := columns.words(match.words)[0].find(cell.text)):
            subject = f"`{decision.word}` in the column `{match.words}`"
            if draft.obey(decision.meaning, cell, subject):
                continue
            draft.decided(f"read {subject} as `{decision.meaning}`, as the mapping says")
            cell = SourceCell(str(decision.meaning), cell.place)
        if target.special == COMMENT:
            cell = cell._replace(text=f"{header}: {cell.text}")
        elif target.type == types.PROSE and not layout.is_export and not is_blank(cell.text):
            is_own = match.by != "mapping" or columns.by_header(match.words) == target
            if not is_own and shared[target.field] > 1:
                cell = cell._replace(text=f"{header}: {cell.text}")
        yield FilledCell(target, cell)


def _each_name_once(value: Value) -> Value:
    """A nested record may repeat what the outer one lists."""
    if isinstance(value, tuple) and all(isinstance(each, Ref) for each in value):
        return tuple(dict.fromkeys(value))
    return value


def _fix_for(draft: RowDraft) -> str | Mapping[str, str] | None:
    keys = filter(None, (str(draft.row.number), draft.name, draft.parent_name))
    fixes = (draft.context.columns.decisions.get("rows", key) for key in keys)
    return next((fix.meaning for fix in fixes if fix), None)


def _why_no_entry(layout: TableLayout, draft: RowDraft) -> str | None:
    columns = draft.context.columns
    names = layout.cells(draft.row, "name")
    others = [cell for cell in draft.row.cells.values() if cell not in names]
    read = [cell.text for index, cell in draft.row.cells.items() if index in layout.matches]
    if all(map(is_blank, read)):
        return "gives neither a name nor any field"
    if loose(draft.name) in _TOTALS and not any(re.search(r"[^\W\d]", c.text) for c in others):
        return "looks like a row of totals"
    needs_more = any(member.required for member in columns.kind.fields.values())
    is_heading = needs_more or (draft.name.isupper() and len(layout.fields) > 3)
    if is_heading and not others and len(layout.table.headers) > 1:
        return "stands alone in its row, like a heading"
    return None


def _fill_gaps(draft: RowDraft) -> None:
    columns = draft.context.columns
    for name, cell in draft.implied.items():
        if not draft.gives(name):
            draft.take_named({name: cell.text}, cell.place)
    for name in columns.annotations.parent_name_fields if draft.parent_name else ():
        if name not in draft.places:
            draft.take_named({name: draft.parent_name}, draft.row.place)
    for name, meaning, place in columns.decisions.section("defaults").values():
        if not draft.gives(name):
            draft.decided(f"gave `{name}` the mapping's default, `{meaning}`")
            draft.take_named({name: str(meaning)}, place)


def _require_fields(draft: RowDraft) -> None:
    kind = draft.context.columns.kind
    for name, member in kind.fields.items():
        if member.required and member.default is None and name not in draft.places:
            draft.context.notes.questions.defaults[name] = None
            message = f"there is no `{name}`, which {with_article(kind.name)} needs"
            hint = "fill it in, or give a value under `defaults` in a mapping file"
            draft.report(error("import-row", message, draft.row.place, hint))
