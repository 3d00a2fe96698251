"""What each column of a table fills, and the reports that say so."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import error, warning
from ...runtime import types
from ...runtime.spelling import listing, with_article
from .columns import EXPORTED, Columns, ColumnTarget, Match
from .mapping import COMMENT, IGNORE, PROFILE, endings
from .notes import shortened
from .rows import ImportContext
from .table import SourceCell, SourceRow, SourceTable
from .wording import loose, squeezed

_CODE_COLUMNS = ("parameters", "effects")
_MOST_COLUMN_WARNINGS = 3
_ENDS_IN_NAME = re.compile(r".*(?:[ _-][Nn]ame|[a-z]Name)")
_KEEP_HINT = "; or keep it as a new field with --write-fields"


class TableLayout(NamedTuple):
    """A table, and what its columns fill."""

    table: SourceTable
    matches: Mapping[int, Match]
    is_export: bool

    @property
    def fields(self) -> set[str]:
        return {match.target.field for match in self.matches.values()}

    def indexes(self, row: SourceRow, field: str) -> list[int]:
        return [i for i, m in self.matches.items() if m.target.field == field and i in row.cells]

    def cells(self, row: SourceRow, field: str) -> list[SourceCell]:
        return [row.cells[index] for index in self.indexes(row, field)]

    def columns(self, header: str) -> list[int]:
        """The column with this header, or else the columns whose nested keys end in it."""
        headers, wanted = list(enumerate(self.table.headers)), squeezed(header)
        exact = [i for i, each in headers if squeezed(each.text) == wanted]
        return exact[:1] or [i for i, h in headers if wanted in map(squeezed, endings(h.text))]


def lay_out(table: SourceTable, columns: Columns) -> TableLayout:
    headers = [header.text for header in table.headers]
    found = {index: _match(table, header, columns) for index, header in enumerate(headers)}
    matches = _nearest(table, {index: match for index, match in found.items() if match})
    named = [index for index, match in matches.items() if match.target.field == "name"]
    # Beside `Name`, a column such as `Item` or `Title` is something else.
    if plain := [index for index in named if loose(table.own_key(headers[index])) == "name"]:
        for index in set(named) - set(plain):
            if matches[index].by != "mapping":
                del matches[index]
    elif not named and not any(match.target.field == "id" for match in matches.values()):
        likely = (i for i, h in enumerate(headers) if _ENDS_IN_NAME.fullmatch(h))
        if (first := next((i for i in likely if i not in matches), None)) is not None:
            matches[first] = Match(ColumnTarget("name"), "last words", "name")
    for index, match in matches.items():
        if _is_lone_base(match, matches.values()) and (whole := columns.named(match.target.field)):
            matches[index] = match._replace(target=whole)
    is_export = tuple(headers[:3]) == EXPORTED
    if is_export:
        code = {i for i, h in enumerate(headers) if h in _CODE_COLUMNS and h not in columns.fields}
        matches = {i: m for i, m in matches.items() if i not in code and m.by != "last words"}
        matches |= {i: Match(ColumnTarget(IGNORE), "header", headers[i]) for i in (0, 2)}
    return TableLayout(table, matches, is_export)


def _match(table: SourceTable, header: str, columns: Columns) -> Match | None:
    match = columns.match(header)
    return match if match and match.by == "mapping" else columns.match(table.own_key(header))


def _is_lone_base(match: Match, matches: Iterable[Match]) -> bool:
    """`Base Damage` is the flat part of some dice only if another column gives the rest."""
    field, _, path, _ = match.target
    is_base = match.by != "mapping" and path == ("flat",) and "base" in loose(match.words)
    return is_base and sum(each.target.field == field for each in matches) == 1


def _nearest(table: SourceTable, matches: dict[int, Match]) -> dict[int, Match]:
    """Of nested keys that end in the same words, only those nearest the top count.

    `system.range` is an entry's range, and `system.mods.range` is then something else.
    """

    def depth(index: int) -> int:
        header = table.own_key(table.headers[index].text)
        return len(endings(header.removesuffix(".value")))

    def subject(match: Match) -> object:
        return squeezed(match.words) if match.by == "mapping" else match.target

    least: dict[object, int] = {}
    for index, match in matches.items():
        least[subject(match)] = min(depth(index), least.get(subject(match), depth(index)))
    decided = {match.target for match in matches.values() if match.by == "mapping"}
    return {
        index: match
        for index, match in matches.items()
        if match.by == "header"
        or (match.by == "last words" and isinstance(match.target.type, types.ListOf))
        or (
            depth(index) == least[subject(match)]
            and (match.by == "mapping" or match.target not in decided)
        )
    }


def report_columns(layout: TableLayout, rows: Sequence[SourceRow], context: ImportContext) -> bool:
    """Account for each column that has values. False if none gives the names."""
    filters = {i for header in context.columns.decisions.only() for i in layout.columns(header)}
    unknown: dict[int, list[SourceRow]] = {}
    for index, header in enumerate(layout.table.headers):
        users = [row for row in rows if index in row.cells and not row.is_garbled]
        if users and index in layout.matches:
            _report_match(layout.table, header, layout.matches[index], context)
        elif users and index not in filters and header.text not in context.notes.type_headers:
            unknown[index] = users
    _report_unknown(layout, unknown, context)
    if layout.fields.isdisjoint({"name", "id"}):
        hint = "head one `Name`, or say which it is under `columns` in a mapping file"
        message, place = "no column gives the entries' names", layout.table.headers[0].place
        context.notes.report(error("import-column", message, place, hint))
        return False
    return True


def _report_match(
    table: SourceTable, header: SourceCell, match: Match, context: ImportContext
) -> None:
    subject = f"the column `{shortened(header.text)}`"
    if match.by == "mapping":
        decided = str(context.columns.decisions.text("columns", match.words))
        actions = {IGNORE: f"left out {subject}", COMMENT: f"kept {subject} as comments"}
        action = actions.get(decided, f"read {subject} as `{decided}`")
        context.notes.decided(f"{action}, as the mapping says")
    elif match.target.special == "id" and table.own_key(header.text).startswith("_"):
        context.notes.decided(f"read {subject} as `id`; `ignore` it to make ids from the names")
    elif match.by == "last words":
        message = f"read {subject} as `{match.target.field}`, by its last words"
        key = table.own_key(header.text).removesuffix(".value")
        # One key in front, such as `system`, is usually only a wrapper.
        if key.count(".") - match.words.count(".") > 1:
            hint = "if that is wrong, `ignore` it under `columns` in a mapping file"
            context.notes.report(warning("import-guess", message, header.place, hint))
        else:
            context.notes.decided(message)


def _report_unknown(
    layout: TableLayout, unknown: Mapping[int, list[SourceRow]], context: ImportContext
) -> None:
    """One warning for each, unless there are many."""
    columns, notes, headers = context.columns, context.notes, layout.table.headers
    noun, together = with_article(columns.kind.name), []
    for index, users in unknown.items():
        header, cells = headers[index], [row.cells[index] for row in users]
        key = layout.table.own_key(header.text)
        suggestion = columns.suggestion(key, cells)
        suggestion = None if suggestion in layout.fields - {PROFILE} else suggestion
        notes.questions.columns[header.text] = suggestion
        if not columns.recognises(key):
            notes.unknown_cells.setdefault(key, []).extend(cells)
        if len(unknown) > _MOST_COLUMN_WARNINGS and not suggestion:
            together.append(header)
            continue
        guess = f"did you mean `{suggestion}`? Say" if suggestion else "say"
        if suggestion == PROFILE:
            guess = f"did you mean `{PROFILE}`, which sorts a mixed list into fields? Say"
        hint = f"{guess} what it is, or `ignore` it, under `columns` in a mapping file"
        message = f"left out the column `{shortened(header.text)}`, which is no field of {noun}"
        hint += "" if suggestion else _KEEP_HINT
        notes.report(warning("import-column", message, header.place, hint), *users)
    if together:
        names = listing((shortened(header.text) for header in together), "and")
        message = f"left out the columns that are no field of {noun}: {names}"
        hint = f"say what each is, or `ignore` it, under `columns` in a mapping file{_KEEP_HINT}"
        notes.report(warning("import-column", message, together[0].place, hint))
