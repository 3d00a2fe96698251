"""Mistakes in `define event` and `define procedure`, outside `play`."""

from ..tokens import Mistake
from .context import ParserStop, at, shown

_FORMS = {
    "input": '`input name: type = default "description"`',
    "output": '`output name: type = default "description"`',
    "reads": '`reads group.name: type "description"`',
    "changes": '`changes group.name: type "description"`',
    "role": "`role name`",
    "play": "`play { … }`",
}
_HOLDS = {
    "EVENT": "an event holds `text:`, `role`, `reads` and `changes`",
    "PROCEDURE": "a procedure holds `text:`, `input`, `output` and `play { … }`",
}
_STATEMENT = r"(?:let|if|else|repeat|for|bear|fire|report|forbid|again|note)\b"


def missing_define(stop: ParserStop) -> Mistake | None:
    """`procedure attempt { input … }` is read as an entry until its first `input`."""
    first = stop.accepted[0] if stop.accepted else None
    if first is None or stop.row or stop.sees(rf"(?:{'|'.join(_FORMS)})[ \t]") is None:
        return None
    word = stop.of(first)
    if word in ("event", "procedure"):
        return at(first, f"`define` is missing before `{word}`", None, f"define {word}")
    if word == "define":
        return at(
            first,
            "this definition has no name",
            "write `define event NAME {` or `define procedure NAME {`",
        )
    return None


def _heading(stop: ParserStop) -> Mistake | None:
    if stop.types[:1] != ("DEFINE",):
        return None
    form = "define event NAME {" if stop.types[1] == "EVENT" else 'define procedure NAME "Name" {'
    hint = f"write `{form}`, with the name as one word in lower snake case"
    if stop.written == "(":
        hint = "give each input a line of its own inside the braces: `input name: type`"
    if stop.at_line_end or stop.on_new_line:
        return stop.missing("a `{` is missing after this", hint, " {")
    return stop.here(f"{shown(stop.written)} cannot stand in this heading", hint)


def _member(stop: ParserStop) -> Mistake | None:
    if stop.row or len(stop.unclosed) > 1:
        return None
    sort = stop.accepted[1].type
    hint = _HOLDS[sort]
    if sort == "PROCEDURE" and stop.sees(_STATEMENT):
        hint = "statements go inside `play { … }`"
    elif stop.written == "on":
        hint = "an effect goes between the braces of an entry"
    return stop.here(f"{shown(stop.written)} cannot stand here", hint)


def _line(stop: ParserStop) -> Mistake | None:
    keyword = stop.of(stop.row[0]) if stop.row else ""
    if keyword not in _FORMS or ("EQUAL" in stop.types and stop.token.type == "UNQUOTED"):
        return None
    hint = f"write {_FORMS[keyword]}"
    if (
        keyword not in ("role", "play")
        and stop.types[-1] in ("WORD", "COLON")
        and len(stop.row) < 4
    ):
        hint += (
            "; a type is `int`, `bool`, `dice`, `span`, a kind, `[kind]` or a span such as `0..6`"
        )
    if stop.at_line_end:
        return stop.missing(f"this `{keyword}` is not complete", hint)
    return stop.here(f"{shown(stop.written)} cannot stand here", hint)


MISTAKES = (_heading, _member, _line)
