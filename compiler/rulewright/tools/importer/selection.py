"""Choosing the tables and rows of a file that hold the kind being imported."""

from collections.abc import Mapping, Sequence

from ...diagnostics import error, warning
from ...model.kinds import Kind
from ...runtime.spelling import did_you_mean, with_article
from .cells import is_text
from .layout import TableLayout
from .notes import shortened
from .rows import ImportContext
from .table import SourceRow
from .wording import is_blank, loose, squeezed

_TYPE_HEADERS = ("type", "kind", "category", "itemtype", "itemcategory", "entrytype")


def tables_of_the_kind(layouts: Sequence[TableLayout], context: ImportContext) -> list[TableLayout]:
    """Those that are not named after another kind, and whose columns suit this one best."""
    kind, required = context.columns.kind, context.columns.required
    others = {index: _other_kind(each, context) for index, each in enumerate(layouts)}
    candidates = [each for index, each in enumerate(layouts) if not others[index]]
    best = max((each.fields for each in candidates or layouts), key=len, default=set())
    chosen = []
    for index, layout in enumerate(layouts):
        fields, table, other = layout.fields, layout.table, others[index]
        is_alike = 2 * len(fields) > len(best)
        is_alike &= 2 * len(fields & required) >= len(best & required)
        hint = "to read it, " + ("name it with --sheet" if table.name else "import it by itself")
        if other and candidates:
            message = f"left out `{table.name}`, which is named after the kind `{other.name}`"
        elif not (is_alike or fields == best):
            subject = f"`{table.name}`" if table.name else "this table"
            message = f"left out {subject}, whose columns are not those of the kind"
        elif other:
            chosen.append(layout)
            message = f"read `{table.name}` as {kind.plural}, though it names another kind"
            hint = f"if that is wrong, use `--kind {other.name}`"
        else:
            chosen.append(layout)
            continue
        context.notes.report(warning("import-file", message, table.headers[0].place, hint))
    return chosen


def _other_kind(layout: TableLayout, context: ImportContext) -> Kind | None:
    """The kind that a table is named after, unless its columns show that it holds this one."""
    kind = context.columns.kind
    other = _kind_called(layout.table.name.rpartition(".")[2], context)
    own = layout.fields & kind.fields.keys()
    return other if other and other is not kind and own <= other.fields.keys() else None


def _kind_called(text: str, context: ImportContext) -> Kind | None:
    kinds = (context.columns.kind, *context.vocabulary.ruleset.kinds.values())
    spelling = _spelling(text)
    for kind in kinds:
        if spelling in map(_spelling, (kind.name, kind.plural, kind.title, kind.plural_title)):
            return kind
    return None


def _spelling(name: str) -> str:
    """The same for British and American English: `Colour` and `Color`, `Defence` and `Defense`."""
    return loose(name).replace("our", "or").replace("ence", "ense").replace("z", "s")


def wanted_rows(layout: TableLayout, context: ImportContext) -> list[SourceRow]:
    """The rows that the mapping's `only` allows, and that are not of another kind."""
    only = context.columns.decisions.only()
    only |= {"kind": [context.columns.kind.name]} if layout.is_export else {}
    rows = _allowed_rows(layout, only, context)
    index = _type_column(layout, context)
    if layout.is_export or any(index in layout.columns(header) for header in only):
        return rows
    if index is not None:
        rows = _without_other_kinds(layout, rows, index, context)
    if not only:
        _doubt_strangers(layout, rows, context)
    return rows


def _allowed_rows(
    layout: TableLayout, only: Mapping[str, list[str]], context: ImportContext
) -> list[SourceRow]:
    rows = list(layout.table.rows)
    for header, values in only.items():
        indexes = layout.columns(header)
        if not indexes:
            place = context.columns.decisions.place("only", header)
            hint = did_you_mean(header, (each.text for each in layout.table.headers))
            context.notes.report(error("import-mapping", f"no column is `{header}`", place, hint))
            return []
        kept, allowed = [], set(map(squeezed, values))
        for row in rows:
            text = _text_in(row, indexes)
            if squeezed(text) in allowed:
                kept.append(row)
            else:
                shown = f"`{shortened(text)}`" if text else "empty"
                context.notes.decided(f"left out, since `{header}` is {shown}", row)
        rows = kept
    return rows


def _without_other_kinds(
    layout: TableLayout, rows: list[SourceRow], index: int, context: ImportContext
) -> list[SourceRow]:
    """Leave out the rows whose type clearly is another kind, and warn of the doubtful ones.

    A type may also be a class within the kind, and merely share a word with another kind.
    """
    kind, table = context.columns.kind, layout.table
    groups: dict[str, list[SourceRow]] = {}
    for row in rows:
        if text := _text_in(row, [index]):
            groups.setdefault(text, []).append(row)
    named = {text: _kind_called(text, context) for text in groups}
    given = {text: _fields_given(layout, group, kind) for text, group in groups.items()}
    has_this = any(each is kind for each in named.values())
    lists_kinds = has_this or table.has_typed_rows

    def is_foreign(text: str) -> bool:
        other = named[text]
        if other is kind or (has_this and table.has_typed_rows):
            return other is not kind
        if other:
            ours = given[text] - other.fields.keys()
            theirs = _columns_of(other, layout, groups[text])
            return len(theirs) > len(ours) or (lists_kinds and len(theirs) == len(ours))
        return lists_kinds and not given[text] and any(given.values())

    # No row is left out if the mapping chooses the rows, or says what the column is.
    is_decided = bool(context.columns.decisions.only()) or index in layout.matches
    foreign = set() if is_decided else set(filter(is_foreign, groups))
    header = table.headers[index].text
    hint = f"to choose the rows yourself, list `{header}` under `only` in a mapping file"
    left_out: set[int] = set()
    for text, group in groups.items():
        dropped = group if text in foreign else []
        other = named[text]
        if has_this and other and other is not kind and not (dropped or is_decided):
            # One field of ours is too little to overrule the type.
            ours = (_fields_given(layout, [row], kind) - other.fields.keys() for row in group)
            dropped = [row for row, fields in zip(group, ours, strict=True) if len(fields) < 2]
        left_out.update(map(id, dropped))
        is_doubted = named[text] is not kind and (named[text] or lists_kinds or foreign)
        doubted = [row for row in group if is_doubted and id(row) not in left_out]
        reason = f"`{header}` is `{shortened(text)}`"
        for message, some in (
            (f"left out, since {reason}", dropped),
            (f"read as {with_article(kind.name)}, though {reason}", doubted),
        ):
            if some:
                context.notes.report(warning("import-row", message, some[0].place, hint), *some)
    if has_this or foreign:
        context.notes.type_headers.add(header)
    return [row for row in rows if id(row) not in left_out]


def _type_column(layout: TableLayout, context: ImportContext) -> int | None:
    """The column that best says what kind of thing each row is."""
    scores = {}
    for index, header in enumerate(layout.table.headers):
        match = layout.matches.get(index)
        if loose(header.text) in _TYPE_HEADERS and (not match or is_text(match.target.type)):
            texts = {_text_in(row, [index]) for row in layout.table.rows}
            kinds = [kind for text in texts if (kind := _kind_called(text, context))]
            is_foundrys = layout.table.has_typed_rows and header.text == "type"
            scores[index] = is_foundrys, any(k is context.columns.kind for k in kinds), len(kinds)
    return max(scores, key=scores.__getitem__, default=None)


def _fields_given(layout: TableLayout, rows: Sequence[SourceRow], kind: Kind) -> set[str]:
    """Added fields show nothing, since `--write-fields` makes one of any column."""
    used = _filled_columns(rows)
    fields = {match.target.field for index, match in layout.matches.items() if index in used}
    return (fields & kind.fields.keys()).difference(*(each.fields for each in kind.extensions))


def _columns_of(other: Kind, layout: TableLayout, rows: Sequence[SourceRow]) -> set[str]:
    """The columns that the rows fill which mean nothing here, and are fields of that kind."""
    headers = (layout.table.headers[i].text for i in _filled_columns(rows) - layout.matches.keys())
    return set(map(loose, headers)) & set(map(loose, other.fields))


def _filled_columns(rows: Sequence[SourceRow]) -> set[int]:
    return {i for row in rows for i, cell in row.cells.items() if not is_blank(cell.text)}


def _doubt_strangers(
    layout: TableLayout, rows: Sequence[SourceRow], context: ImportContext
) -> None:
    """With no type to go by, a row of another kind shows by filling other columns than the rest."""
    kind = context.columns.kind
    usual = _filled_columns([row for row in rows if _fields_given(layout, [row], kind)])
    message = f"read as {with_article(kind.name)}, though it gives no field of one"
    hint = "if it is something else, choose the rows under `only` or `rows` in a mapping file"
    for row in rows if usual else ():
        if _filled_columns([row]) - usual - layout.matches.keys():
            context.notes.report(warning("import-row", message, row.place, hint), row)


def _text_in(row: SourceRow, indexes: Sequence[int]) -> str:
    return next((row.cells[index].text for index in indexes if index in row.cells), "")
