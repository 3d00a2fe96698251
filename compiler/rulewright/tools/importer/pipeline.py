"""A whole import, from a file's bytes to rules text and notes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, error, has_errors, warning
from ...model.packs import Pack
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...passes.pipeline import Extensions, Memo, compile_ruleset
from ...runtime.spelling import did_you_mean, fold, listing
from ...source import Place, Source
from ...syntax.formatter import format_source
from ...syntax.yaml.data_file import DataFile
from .cells import CellReader
from .checking import PACK, compare_with_pack, compile_drafts, doubt_rolls, without_repeats
from .columns import SPECIAL, Columns
from .dice import FLAT, Notations
from .drafting import begin_draft, fill_draft
from .ids import distinct_ids, id_for
from .layout import TableLayout, lay_out, report_columns
from .mapping import PROFILE, Decisions, endings, no_such_field
from .new_fields import new_fields
from .notes import Notes, Questions, shortened
from .numbers import COMMA, POINT
from .readers import read_tables
from .rows import ImportContext, RowDraft
from .selection import tables_of_the_kind, wanted_rows
from .table import SourceTable, UnreadableFileError
from .vocabulary import KnownName, KnownNames
from .wording import squeezed
from .writing import entry_text, left_out_text


class ImportRequest(NamedTuple):
    path: str
    data: bytes
    kind: str
    decisions: Decisions = Decisions()
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    adds_fields: bool = False
    """Whether each column that fills no field becomes a new field."""


class Imported(NamedTuple):
    text: str
    """Rules that compile. Rows that could not be imported are comments."""
    entries: int
    left_out: int
    diagnostics: tuple[Diagnostic, ...]
    decisions: tuple[str, ...]
    questions: Questions
    new_fields: Mapping[str, Any]
    """The schemas of the fields that the rules need, and that the kind does not yet have."""

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)


def import_table(request: ImportRequest, ruleset: Ruleset, extensions: Extensions) -> Imported:
    layouts, notes = _drafts(request, ruleset)
    fields = (
        new_fields(notes.unknown_cells, ruleset.kinds[request.kind]) if request.adds_fields else {}
    )
    if fields:
        ruleset = _with_fields(ruleset, extensions, request.kind, fields)
        layouts, notes = _drafts(request, ruleset)
    drafts = without_repeats(list(layouts))
    doubt_rolls(drafts)
    compare_with_pack(drafts, ruleset, request.kind)
    texts = {draft: entry_text(layouts[draft], draft) for draft in drafts if not draft.failed}
    compile_drafts(texts, ruleset, extensions)
    blocks = [left_out_text(layouts[each], each) if each.failed else texts[each] for each in drafts]
    failed = sum(draft.failed for draft in drafts)
    entries = len(drafts) - failed
    text = format_source(Source(PACK, "\n\n".join(blocks) + "\n")) if entries else ""
    return Imported(
        text, entries, failed, notes.diagnostics(), notes.decisions(), notes.questions, fields
    )


def _drafts(request: ImportRequest, ruleset: Ruleset) -> tuple[dict[RowDraft, TableLayout], Notes]:
    vocabulary, notations, notes = KnownNames(ruleset), Notations(ruleset), Notes()
    reader = CellReader(vocabulary, notations)
    columns = Columns(ruleset.kinds[request.kind], reader, request.decisions)
    try:
        return _draft_file(request, ImportContext(columns, vocabulary, notations, notes)), notes
    except UnreadableFileError as fault:
        for problem in fault.diagnostics:
            notes.report(problem)
        return {}, notes


def _with_fields(
    ruleset: Ruleset, extensions: Extensions, kind: str, fields: Mapping[str, Any]
) -> Ruleset:
    """The ruleset, with one more pack that adds these fields to the kind."""
    source = Source(f"{kind}.schema.yaml", "")
    schema = DataFile(source, {"x-extends": True, "properties": fields}, {}, {})
    name, top = f"{PACK}-fields", ruleset.pack
    pack = Pack(
        name, "1.0.0", name, top.system, Place(source), requires=(top.name,), schemas=(schema,)
    )
    return compile_ruleset([*ruleset.packs, pack], extensions, Memo()).ruleset


def _draft_file(request: ImportRequest, context: ImportContext) -> dict[RowDraft, TableLayout]:
    if problems := list(context.columns.annotations.problems()) or list(_mapping_problems(context)):
        raise UnreadableFileError(*problems)
    tables = read_tables(
        request.path, request.data, request.encoding, context.columns, context.notes
    )
    layouts: dict[RowDraft, TableLayout] = {}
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
    for problem in _unused_lines(tables, context):
        context.notes.report(problem)
    _name(list(layouts), context)
    for draft, layout in layouts.items():
        if not draft.row.is_garbled:
            fill_draft(layout, draft)
    return layouts


def _chosen(
    tables: Sequence[SourceTable], request: ImportRequest, context: ImportContext
) -> list[TableLayout]:
    """The sheets that were asked for, or else those most like a table of the kind."""
    names = [table.name for table in tables]
    for sheet in request.sheets:
        if fold(sheet) not in map(fold, names):
            known = listing(filter(None, names), "and") or "only one table"
            hint = did_you_mean(sheet, names) or f"it has {known}"
            place = Place(Source(request.path, ""))
            raise UnreadableFileError(error("import-file", f"no sheet is `{sheet}`", place, hint))
    layouts = [lay_out(table, context.columns) for table in tables]
    if request.sheets:
        return [each for each in layouts if fold(each.table.name) in map(fold, request.sheets)]
    return tables_of_the_kind(layouts, context)


def _name(drafts: Sequence[RowDraft], context: ImportContext) -> None:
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
        context.vocabulary.add(KnownName(Key(PACK, kind, draft.id), draft.name))


def _unused_lines(tables: Sequence[SourceTable], context: ImportContext) -> Iterator[Diagnostic]:
    """A misspelt line of a mapping would otherwise do nothing, unnoticed."""
    rows = [row for table in tables for row in table.rows]
    headers = [header.text for table in tables for header in table.headers]
    headers += [key for table in tables for key in table.variant_keys]
    present = {
        "column": {words for header in headers for words in endings(header)},
        "row": {str(row.number) for row in rows} | {c.text for r in rows for c in r.cells.values()},
    }
    present["row"] |= context.notes.row_names
    for noun, names in present.items():
        lines = context.columns.decisions.section(f"{noun}s")
        for key in sorted(lines.keys() - set(map(squeezed, names)) if lines else ()):
            word, _, place = lines[key]
            yield warning(
                "import-mapping", f"no {noun} is `{word}`", place, did_you_mean(word, names)
            )


def _mapping_problems(context: ImportContext) -> Iterator[Diagnostic]:
    columns = context.columns
    decisions, kind = columns.decisions, columns.kind.name
    for path, name in decisions.field_names():
        allowed = {"values": PROFILE, "rows": "id"}.get(str(path[0]))
        is_column = path[:1] == ("values",) and len(path) == 2 and decisions.get("columns", name)
        target = columns.named(name)
        if name != allowed and not is_column and (target is None or target.special):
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
