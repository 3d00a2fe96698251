"""A whole import, from a file's bytes to rules text and notes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, error, has_errors, warning
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...passes.pipeline import Extensions
from ...runtime.spelling import did_you_mean, fold, listing
from ...source import Place, Source
from ...syntax.formatter import format_source
from .cells import CellReader
from .checking import PACK, compare_with_pack, compile_drafts, without_repeats
from .columns import SPECIAL, Columns
from .dice import FLAT, Notations
from .drafting import Layout, begin_draft, fill_draft, lay_out, report_columns, wanted_rows
from .ids import distinct_ids, id_for
from .mapping import PROFILE, Decisions, no_such_field
from .notes import Notes, Questions, shortened
from .numbers import COMMA, POINT
from .readers import read_tables
from .rows import Context, Draft
from .table import Table, UnreadableFileError
from .vocabulary import Term, Vocabulary
from .wording import squeezed
from .writing import entry_text, left_out_text


class Request(NamedTuple):
    path: str
    data: bytes
    kind: str
    decisions: Decisions = Decisions()
    sheets: tuple[str, ...] = ()
    encoding: str | None = None


class Imported(NamedTuple):
    text: str
    """Rules that compile. Rows that could not be imported are comments."""
    entries: int
    left_out: int
    diagnostics: tuple[Diagnostic, ...]
    decisions: tuple[str, ...]
    questions: Questions

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)


def import_table(request: Request, ruleset: Ruleset, extensions: Extensions) -> Imported:
    vocabulary, notations, notes = Vocabulary(ruleset), Notations(ruleset), Notes()
    reader = CellReader(vocabulary, notations)
    columns = Columns(ruleset.kinds[request.kind], reader, request.decisions)
    context = Context(columns, vocabulary, notations, notes)
    try:
        layouts = _draft_file(request, context)
    except UnreadableFileError as fault:
        layouts = {}
        for problem in fault.diagnostics:
            notes.report(problem)
    drafts = without_repeats(list(layouts))
    compare_with_pack(drafts, ruleset, request.kind)
    texts = {draft: entry_text(layouts[draft], draft) for draft in drafts if not draft.failed}
    compile_drafts(texts, ruleset, extensions)
    blocks = [left_out_text(layouts[each], each) if each.failed else texts[each] for each in drafts]
    failed = sum(draft.failed for draft in drafts)
    entries = len(drafts) - failed
    text = format_source(Source(PACK, "\n\n".join(blocks) + "\n")) if entries else ""
    return Imported(text, entries, failed, notes.diagnostics(), notes.decisions(), notes.questions)


def _draft_file(request: Request, context: Context) -> dict[Draft, Layout]:
    if problems := list(_mapping_problems(context)):
        raise UnreadableFileError(*problems)
    tables = read_tables(
        request.path, request.data, request.encoding, context.columns, context.notes
    )
    layouts: dict[Draft, Layout] = {}
    for layout in _chosen(tables, request, context):
        for reason, row in layout.table.skipped:
            words = shortened(" ".join(cell.text for cell in row.cells.values()))
            context.notes.decided(f"left out `{words}`, {reason}", row)
        rows = wanted_rows(layout, context)
        if rows and report_columns(layout, rows, context):
            drafts = (begin_draft(layout, row, context) for row in rows)
            layouts |= {draft: layout for draft in drafts if draft is not None}
    if not layouts and not has_errors(context.notes.diagnostics()):
        place = tables[0].headers[0].place if tables else Place(Source(request.path, ""))
        raise UnreadableFileError(error("import-file", "this file has no rows to import", place))
    for problem in _idle_lines(tables, context):
        context.notes.report(problem)
    _name(list(layouts), context)
    for draft, layout in layouts.items():
        if not draft.row.is_garbled:
            fill_draft(layout, draft)
    return layouts


def _chosen(tables: Sequence[Table], request: Request, context: Context) -> list[Layout]:
    """The sheets that were asked for, or else those most like a table of the kind."""
    names = [table.name for table in tables]
    for sheet in request.sheets:
        if fold(sheet) not in map(fold, names):
            known = listing(filter(None, names), "and") or "only one table"
            hint = did_you_mean(sheet, names) or f"it has {known}"
            place = Place(Source(request.path, ""))
            raise UnreadableFileError(error("import-file", f"no sheet is `{sheet}`", place, hint))
    layouts = [lay_out(table, context) for table in tables]
    if request.sheets:
        return [each for each in layouts if fold(each.table.name) in map(fold, request.sheets)]
    required = {name for name, member in context.columns.kind.fields.items() if member.required}
    filled = [{target.field for target in layout.targets.values()} for layout in layouts]
    best = max(filled, key=len, default=set())
    chosen = []
    for layout, fields in zip(layouts, filled, strict=True):
        is_alike = 2 * len(fields) > len(best) and 2 * len(fields & required) >= len(
            best & required
        )
        if is_alike or fields == best:
            chosen.append(layout)
            continue
        message = f"left out `{layout.table.name}`, whose columns are not those of the kind"
        hint = "to read it, name it with --sheet"
        context.notes.report(warning("import-file", message, layout.table.headers[0].place, hint))
    return chosen


def _name(drafts: Sequence[Draft], context: Context) -> None:
    """Give each draft an id, and let the rows refer to each other."""
    kind = context.columns.kind.name
    for draft in drafts:
        if draft.id and not re.fullmatch(r"[a-z][a-z0-9_]*", draft.id):
            written, draft.id = draft.id, id_for(draft.id, kind)
            draft.decided(f"wrote the id `{shortened(written)}` as `{draft.id}`")
    spellings = {fold(draft.name): draft.name for draft in reversed(drafts) if not draft.id}
    ids = distinct_ids(spellings.values(), kind, (draft.id for draft in drafts))
    for draft in drafts:
        if not draft.id:
            draft.id = ids[spellings[fold(draft.name)]]
            if draft.id != id_for(draft.name, kind):
                draft.decided(f"`{shortened(draft.name)}` is `{draft.id}`, as its own id is taken")
        context.vocabulary.add(Term(Key(PACK, kind, draft.id), draft.name))


def _idle_lines(tables: Sequence[Table], context: Context) -> Iterator[Diagnostic]:
    """A misspelt line of a mapping would otherwise do nothing, unnoticed."""
    rows = [row for table in tables for row in table.rows]
    present = {
        "column": {header.text for table in tables for header in table.headers},
        "row": {str(row.number) for row in rows} | {c.text for r in rows for c in r.cells.values()},
    }
    for noun, names in present.items():
        lines = context.columns.decisions.section(f"{noun}s")
        for key in sorted(lines.keys() - set(map(squeezed, names)) if lines else ()):
            word, _, place = lines[key]
            yield warning(
                "import-mapping", f"no {noun} is `{word}`", place, did_you_mean(word, names)
            )


def _mapping_problems(context: Context) -> Iterator[Diagnostic]:
    columns = context.columns
    decisions, kind = columns.decisions, columns.kind.name
    for path, name in decisions.field_names():
        allowed = {"values": PROFILE, "rows": "id"}.get(str(path[0]))
        if name != allowed and (name in SPECIAL or columns.named(name) is None):
            place = decisions.file.place(path, key=True)
            yield no_such_field(name, kind, list(columns.fields), place)
    for header, meaning, _ in decisions.section("columns").values():
        if columns.named(str(meaning)) is None:
            place = decisions.file.place(("columns", header))
            yield no_such_field(str(meaning), kind, [*columns.fields, *SPECIAL], place)
    for name, meaning, _ in decisions.section("numbers").values():
        if meaning not in (FLAT, POINT, COMMA) and not context.notations.die(str(meaning)):
            hint = f"write a die, {listing((FLAT, POINT, COMMA))}"
            place = decisions.file.place(("numbers", name))
            yield error("import-mapping", f"numbers cannot be `{meaning}`", place, hint)
