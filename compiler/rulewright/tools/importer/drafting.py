"""From a table's rows to drafts of entries."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import error, warning
from ...runtime import types
from ...runtime.spelling import did_you_mean, with_article
from .columns import EXPORTED, SPECIAL, Target
from .mapping import COMMENT, IGNORE, PROFILE
from .notes import shortened
from .profiles import take_profile, take_remarks
from .rows import Context, Draft, spell_fields
from .table import Cell, Row, Table
from .wording import is_blank, loose, squeezed

_CODE_COLUMNS = ("parameters", "effects")
_TOTALS = frozenset({"total", "totals", "grandtotal", "subtotal", "sum", "average"})


class Layout(NamedTuple):
    """A table, and what its columns fill."""

    table: Table
    targets: Mapping[int, Target]
    is_export: bool

    def cells(self, row: Row, field: str) -> list[Cell]:
        return [
            row.cells[i] for i, t in self.targets.items() if t.field == field and i in row.cells
        ]

    def column(self, header: str) -> int | None:
        found = (
            i for i, h in enumerate(self.table.headers) if squeezed(h.text) == squeezed(header)
        )
        return next(found, None)


def lay_out(table: Table, context: Context) -> Layout:
    columns = context.columns
    found = {index: columns.target(header.text) for index, header in enumerate(table.headers)}
    targets = {index: target for index, target in found.items() if target}
    named = [index for index, target in targets.items() if target.field == "name"]
    # Beside `Name`, a column such as `Item` or `Title` is something else.
    if plain := [index for index in named if loose(table.headers[index].text) == "name"]:
        for index in set(named) - set(plain):
            if columns.decisions.get("columns", table.headers[index].text) is None:
                del targets[index]
    is_export = tuple(header.text for header in table.headers[:3]) == EXPORTED
    if is_export:
        code = {i for i, header in enumerate(table.headers) if header.text in _CODE_COLUMNS}
        code -= {i for i in code if table.headers[i].text in columns.fields}
        targets = {index: target for index, target in targets.items() if index not in code}
        targets |= {0: Target(IGNORE), 2: Target(IGNORE)}
    return Layout(table, targets, is_export)


def wanted_rows(layout: Layout, context: Context) -> list[Row]:
    """The rows that the mapping's `only` allows; of an export, those of the kind."""
    only = context.columns.decisions.only()
    only |= {"kind": [context.columns.kind.name]} if layout.is_export else {}
    rows = list(layout.table.rows)
    for header, values in only.items():
        index = layout.column(header)
        if index is None:
            place = context.columns.decisions.place("only", header)
            hint = did_you_mean(header, (each.text for each in layout.table.headers))
            context.notes.report(error("import-mapping", f"no column is `{header}`", place, hint))
            return []
        kept, allowed = [], set(map(squeezed, values))
        for row in rows:
            text = row.cells[index].text if index in row.cells else ""
            if squeezed(text) in allowed:
                kept.append(row)
            else:
                shown = f"`{shortened(text)}`" if text else "empty"
                context.notes.decided(f"left out, since `{header}` is {shown}", row)
        rows = kept
    return rows


def report_columns(layout: Layout, rows: Sequence[Row], context: Context) -> bool:
    """Account for each column that has values. False if none gives the names."""
    columns, notes = context.columns, context.notes
    filters = set(map(layout.column, columns.decisions.only()))
    filled = {target.field for target in layout.targets.values()}
    for index, header in enumerate(layout.table.headers):
        users = [row for row in rows if index in row.cells and not row.is_garbled]
        decided = columns.decisions.text("columns", header.text)
        if users and decided is not None:
            subject = f"the column `{header.text}`"
            actions = {IGNORE: f"left out {subject}", COMMENT: f"kept {subject} as comments"}
            action = actions.get(decided, f"read {subject} as `{decided}`")
            notes.decided(f"{action}, as the mapping says")
        elif users and index not in layout.targets and index not in filters:
            suggestion = columns.suggestion(header.text)
            suggestion = None if suggestion in filled else suggestion
            notes.questions.columns[header.text] = suggestion
            guess = f"did you mean `{suggestion}`? Say" if suggestion else "say"
            hint = f"{guess} what it is, or `ignore` it, under `columns` in a mapping file"
            message = f"left out the column `{shortened(header.text)}`, which is no field"
            message += f" of {with_article(columns.kind.name)}"
            notes.report(warning("import-column", message, header.place, hint), *users)
    if filled.isdisjoint({"name", "id"}):
        hint = "head one `Name`, or say which it is under `columns` in a mapping file"
        place = layout.table.headers[0].place
        notes.report(error("import-column", "no column gives the entries' names", place, hint))
        return False
    return True


def begin_draft(layout: Layout, row: Row, context: Context) -> Draft | None:
    """A draft with only its name and any id; nothing for a row that is no entry."""
    names = [" ".join(cell.text.split()) for cell in layout.cells(row, "name")]
    ids = [cell.text for cell in layout.cells(row, "id")]
    name = next(iter(names or [id.replace("_", " ").title() for id in ids]), "")
    draft = Draft(context, row, name, next(iter(ids), ""))
    fix = _fix_for(draft)
    if fix == IGNORE:
        draft.decided(f"left out `{shortened(name)}`, as the mapping says")
        return None
    if not fix and (reason := _why_no_entry(layout, draft)):
        hint = "if it is an entry, fill in its other cells"
        words = name or " ".join(cell.text for cell in row.cells.values())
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


def fill_draft(layout: Layout, draft: Draft) -> None:
    fix = _fix_for(draft)
    corrected = dict(fix) if isinstance(fix, Mapping) else {}
    shared = Counter(target.field for target in layout.targets.values())
    profiles = []
    for index, cell in draft.row.cells.items():
        target, header = layout.targets.get(index), layout.table.headers[index].text
        if target is None or target.field in corrected or target.field in ("name", "id", IGNORE):
            continue
        if target.field == COMMENT:
            draft.comments.append(f"{header}: {cell.text}")
        elif target.field == PROFILE:
            profiles.append(cell)
        elif target.type == types.PROSE and not layout.is_export and not is_blank(cell.text):
            is_own = shared[target.field] == 1 or draft.context.columns.by_header(header) == target
            draft.take(
                target, cell._replace(text=cell.text if is_own else f"{header}: {cell.text}")
            )
        else:
            draft.take(target, cell)
    for cell in profiles:
        take_profile(draft, cell)
    take_remarks(draft)
    if corrected:
        draft.decided(
            f"corrected `{draft.name}` with {spell_fields(corrected)}, as the mapping says"
        )
        fields = {name: text for name, text in corrected.items() if name not in ("name", *SPECIAL)}
        for name in fields:
            draft.fields.pop(name, None)
        draft.take_named(fields, draft.row.place)
    _fill_gaps(draft)
    draft.join_parts()
    _require_fields(draft)


def _fix_for(draft: Draft) -> str | Mapping[str, str] | None:
    decisions = draft.context.columns.decisions
    fix = decisions.get("rows", str(draft.row.number)) or decisions.get("rows", draft.name)
    return fix.meaning if fix else None


def _why_no_entry(layout: Layout, draft: Draft) -> str | None:
    columns = draft.context.columns
    names = layout.cells(draft.row, "name")
    others = [cell for cell in draft.row.cells.values() if cell not in names]
    read = [cell.text for index, cell in draft.row.cells.items() if index in layout.targets]
    if all(map(is_blank, read)):
        return "gives neither a name nor any field"
    if loose(draft.name) in _TOTALS and not any(re.search(r"[^\W\d]", c.text) for c in others):
        return "looks like a row of totals"
    needs_more = any(member.required for member in columns.kind.fields.values())
    if needs_more and not others and len(layout.table.headers) > 1:
        return "stands alone in its row, like a heading"
    return None


def _fill_gaps(draft: Draft) -> None:
    for name, cell in draft.implied.items():
        if name not in draft.places:
            draft.take_named({name: cell.text}, cell.place)
    for name, meaning, place in draft.context.columns.decisions.section("defaults").values():
        if name not in draft.places:
            draft.decided(f"gave `{name}` the mapping's default, `{meaning}`")
            draft.take_named({name: str(meaning)}, place)


def _require_fields(draft: Draft) -> None:
    kind = draft.context.columns.kind
    for name, member in kind.fields.items():
        if member.required and member.default is None and name not in draft.places:
            draft.context.notes.questions.defaults[name] = None
            message = f"there is no `{name}`, which {with_article(kind.name)} needs"
            hint = "fill it in, or give a value under `defaults` in a mapping file"
            draft.report(error("import-row", message, draft.row.place, hint))
