"""Drafts as rules text."""

import re
from typing import cast

from ...model.values import Prose, Ref, Value, to_json
from ...passes.resolve.prose import MARKUP
from ...runtime.spelling import fold
from ...targets.export.literals import Writer, quoted
from ...targets.export.rules_format import block, field_line
from ...terminal_text import printable
from .layout import TableLayout
from .notes import row_numbers
from .rows import RowDraft


def entry_text(layout: TableLayout, draft: RowDraft) -> str:
    columns = draft.context.columns
    prose_of = (lambda prose: prose.written) if layout.is_export else _as_plain_prose
    vocabulary = draft.context.vocabulary
    writer = Writer(vocabulary.name_of, prose_of=prose_of, is_name=vocabulary.is_name)
    lines = [
        field_line(name, draft.fields[name], member.type, writer)
        for name, member in columns.fields.items()
        if name in draft.fields and not _is_default(draft.fields[name], member.default)
    ]
    head = f"{columns.kind.name} {draft.id} {quoted(draft.name)}"
    return block(head, [*map(_comment, draft.comments), *lines])


def left_out_text(layout: TableLayout, draft: RowDraft) -> str:
    """A row that could not be imported, as a comment."""
    cells = (f"{layout.table.headers[i].text}: {cell.text}" for i, cell in draft.row.cells.items())
    return _comment(f"Not imported, {row_numbers([draft.row])}: {' | '.join(cells)}")


def _comment(text: str) -> str:
    return "# " + printable(" ".join(text.split()))


def _is_default(value: Value, default: object) -> bool:
    if isinstance(value, Ref):
        return not value.args and isinstance(default, str) and fold(default) == fold(value.key.id)
    return default is not None and to_json(value) == to_json(cast(Value, default))


def _as_plain_prose(prose: Prose) -> str:
    """So that no brace or bracket is taken for a placeholder or a link."""

    def escape(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        if match["link"]:
            return rf"\[\[{match['link']}]]"
        return match[0].replace("{", "{{").replace("}", "}}")

    return MARKUP.sub(escape, prose.written)
