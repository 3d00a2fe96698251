"""Parses `.rules` text by the grammar, one declaration at a time."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..diagnostics import Diagnostic, error
from ..runtime.limits import SOURCE_BYTES
from ..source import Place, Source
from . import fast_path
from .cursor import Cursor
from .decoding import forbidden_characters, too_large
from .tokens import SEPARATORS, Mistake, PastLimit, Token
from .tree import Broken, Declaration, Document, Removal, Value

_MOST_MISTAKES = 1000
_FIRST_LINE = re.compile(".{1,500}")


class ValueSyntaxError(ValueError):
    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def parse(source: Source, earlier: Document | None = None) -> Document:
    """Never fails: a declaration with a mistake becomes `Broken`, and has a diagnostic.

    Given an `earlier` version of the file, it reuses the declarations whose text is unchanged.
    """
    text = source.text
    refusal = (too_large(source),) if len(text) > SOURCE_BYTES else forbidden_characters(source)
    if refusal:
        return Document(source, (Broken(None, None, None, 0, len(text)),), refusal)
    declarations: list[Declaration] = []
    diagnostics: list[Diagnostic] = []
    cursor, known = Cursor(text), _by_first_line(earlier)
    while cursor.skip(SEPARATORS):
        start = cursor.position
        if quick := fast_path.declaration(text, start) or (known and _reused(known, text, start)):
            declarations.append(quick)
            cursor.position = quick.end
            continue
        try:
            declarations.append(_by_grammar("declaration", cursor))
        except Mistake as mistake:
            if len(diagnostics) == _MOST_MISTAKES:
                diagnostics.append(_diagnostic(source, _giving_up(start)))
                declarations.append(Broken(None, None, None, start, len(text)))
                break
            diagnostics.append(_diagnostic(source, mistake))
            _recover(text, start, max(start, cursor.position - 1), declarations)
            cursor = Cursor(text, declarations[-1].end)
    return Document(source, tuple(declarations), tuple(diagnostics))


def _by_first_line(document: Document | None) -> dict[str, tuple[str, Declaration]]:
    """Each declaration that ends in a brace, with its text. What follows cannot change one."""
    if document is None or document.diagnostics:
        return {}
    texts = ((document.source.text[node.start : node.end], node) for node in document.declarations)
    return {
        text.partition("\n")[0]: (text, node)
        for text, node in texts
        if text.endswith("}") and not isinstance(node, Removal)
    }


def _reused(
    known: Mapping[str, tuple[str, Declaration]], text: str, start: int
) -> Declaration | None:
    line = _FIRST_LINE.match(text, start)
    written, node = known.get(line[0] if line else "", ("", None))
    if node is None or not text.startswith(written, start):
        return None
    return node if start == node.start else _shifted(node, start - node.start)


def _recover(text: str, start: int, reached: int, declarations: list[Declaration]) -> None:
    from . import recovery

    broken = recovery.broken(text, start, reached)
    if declarations and recovery.is_member(text, start):
        broken = recovery.cut_short(declarations.pop(), broken.end)
    declarations.append(broken)


def _giving_up(position: int) -> PastLimit:
    message = f"this file has more than {_MOST_MISTAKES:,} syntax errors; the rest is not read"
    return PastLimit(message, position, position + 1, "is it a file of rules?")


def parse_value(text: str, offset: int = 0) -> Value:
    """One value or formula, with positions as if the text began at `offset`."""
    if forbidden_characters(Source("", text)):
        raise ValueSyntaxError("this holds a character that text cannot hold")
    cursor = Cursor(text)
    try:
        value = fast_path.lone_value(text) or _by_grammar("lone_value", cursor)
    except Mistake as mistake:
        raise ValueSyntaxError(mistake.message, mistake.hint) from None
    node: Value = value.node if isinstance(value, Token) else value
    return _shifted(node, offset) if offset else node


def _shifted(node: Any, offset: int) -> Any:
    if not isinstance(node, tuple):
        return node
    if type(node) is tuple:
        return tuple(_shifted(part, offset) for part in node)
    return type(node)(
        *(
            part + offset if name.endswith(("start", "end")) else _shifted(part, offset)
            for name, part in zip(node._fields, node, strict=True)  # type: ignore[attr-defined]
        )
    )


def _by_grammar(rule: str, cursor: Cursor) -> Any:
    """The scanner and the tables are loaded late, since many edits need only the fast path."""
    from . import lalr, scanner

    fed: list[Token] = []

    def tokens() -> Iterator[Token]:
        for token in (scanner.lone_value if rule == "lone_value" else scanner.declaration)(cursor):
            fed.append(token)
            yield token
        fed.append(Token(lalr.LAST_TOKEN, cursor.position, cursor.position))
        yield fed[-1]

    try:
        return lalr.run(rule, tokens())
    except lalr.RefusedError as refusal:
        from .errors import explain

        raise explain(cursor.text, fed, refusal.expected, lone=rule == "lone_value") from None


def _diagnostic(source: Source, mistake: Mistake) -> Diagnostic:
    place = Place(source, mistake.start, mistake.end)
    if isinstance(mistake, PastLimit):
        return error("past-limit", mistake.message, place, mistake.hint)
    return error("syntax", mistake.message, place, mistake.hint, (), mistake.replacement)
