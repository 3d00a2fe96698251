"""Says in a GM's words why the parser stopped.

Each function that takes a `ParserStop` recognises one family of mistakes, or returns `None`.
"""

from collections.abc import Collection, Sequence

from ..tokens import Mistake, Token
from . import anywhere, definitions, effects, fields, headings
from .context import ParserStop


def explain(
    text: str, tokens: Sequence[Token], expected: Collection[str], *, lone: bool
) -> Mistake:
    """The last token is the one that no rule accepts. `lone` is for a value outside any file."""
    stop = ParserStop.after(text, tokens, expected, lone=lone)
    local = {
        "heading": headings.MISTAKES,
        "fields": (definitions.missing_define, *fields.MISTAKES),
        "effect": effects.MISTAKES,
        "definition": (*definitions.MISTAKES, *fields.MISTAKES),
    }
    for recognise in (*anywhere.MISTAKES, *local[stop.area]):
        if mistake := recognise(stop):
            return mistake
    return anywhere.unexpected(stop)
