"""`rulewright fmt`'s layout of a whole file."""

from collections.abc import Iterator

from ..source import Source
from . import scanner
from .cursor import Cursor
from .parser import parse
from .token_layout import lay_out
from .tokens import SEPARATORS, Token
from .tree import Document


def format_source(source: Source) -> str:
    """The text in the canonical layout; unchanged if it has a syntax error."""
    return format_document(parse(source))


def format_document(document: Document) -> str:
    source = document.source
    if document.diagnostics:
        return source.text
    laid_out = lay_out(source.text, _tokens(source.text), 0, len(source.text))
    formatted = laid_out and f"{laid_out}\n"
    if formatted != source.text:
        again = parse(Source(source.path, formatted))
        if meaning(again.declarations) != meaning(document.declarations):
            raise AssertionError(f"formatting would change the meaning of {source.path}")
    return formatted


def meaning(node: object) -> object:
    """A syntax tree without its positions."""
    if not isinstance(node, tuple):
        return node
    names: tuple[str, ...] = getattr(node, "_fields", ("",) * len(node))
    parts = zip(names, node, strict=True)
    kept = (meaning(part) for name, part in parts if not name.endswith(("start", "end")))
    return type(node).__name__, *kept


def _tokens(text: str) -> Iterator[Token]:
    cursor = Cursor(text, whole_fields=False)
    while cursor.skip(SEPARATORS):
        for token in scanner.declaration(cursor):
            yield token
        if token.type != "END":
            yield cursor.end()
