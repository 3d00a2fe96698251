"""Suggestions as the editor lists them."""

from lsprotocol import types as lsp

from ...runtime.spelling import fold
from .completion import offer_at
from .hover import about_entry, markdown
from .positions import Positions
from .session import File
from .suggestions import Suggestion

# Beyond this the list is narrowed here, and the editor asks again with each letter.
_MOST = 300


def completion_list(file: File, positions: Positions, offset: int) -> lsp.CompletionList:
    typed, offered = offer_at(file, offset)
    found = list(dict.fromkeys(offered))
    is_partial = len(found) > _MOST
    if is_partial:
        wanted = fold(typed.lstrip('"'))
        found = [each for each in found if wanted in fold(each.label)][:_MOST]
    quote = '"' if typed.startswith('"') else ""
    start = max(file.text.rfind("\n", 0, offset) + 1, offset - len(typed))
    # The editor may have closed the quote already, and the suggestion brings its own.
    end = offset + (len(quote) if file.text.startswith(quote, offset) else 0)
    replaced = positions.range(start, end)
    items = [
        lsp.CompletionItem(
            label=each.label,
            kind=each.icon,
            detail=each.detail or None,
            documentation=_documentation(file, each),
            sort_text=f"{rank:04}",
            filter_text=quote + each.label,
            text_edit=lsp.TextEdit(replaced, each.insert or each.label),
        )
        for rank, each in enumerate(found)
    ]
    return lsp.CompletionList(is_incomplete=is_partial, items=items)


def _documentation(file: File, suggestion: Suggestion) -> lsp.MarkupContent | str | None:
    if suggestion.entry and file.compilation:
        return markdown(about_entry(file.compilation, suggestion.entry))
    return suggestion.description or None
