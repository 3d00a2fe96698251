"""Mistakes of quoting, comments and brackets, which look alike wherever they stand."""

import json

from ..recovery import line_start, margin, starts_declaration
from ..tokens import KEY, Mistake, Token
from .context import ParserStop, at, shown

_CLOSER = {"(": ")", "[": "]", "{": "}"}
# In the order in which a message offers them.
_WANTED = {
    "LITERAL": "a value",
    "SCALAR": "a value",
    "PHRASE": "a name",
    "AT": "`at`",
    "UP": "`up`",
    "DOWN": "`down`",
    "COLON": "`:`",
    "EQUAL": "`=`",
    "LABEL": "a name and `:`",
    "WORD": "a name",
}


def _wrong_quotes(stop: ParserStop) -> Mistake | None:
    curly = stop.sees(r'[“”„«»‘’‚]([^“”«»"\n]*+)[“”«»"]') or stop.sees(r"[‘’‚]([^\n]*)[‘’]")
    if quoted := curly or stop.sees(r"'([^\n]*?)'(?!\w)") or stop.sees(r"`([^`\n]++)`"):
        kind = "curly quotes" if curly else "single quotes" if quoted[0][0] == "'" else "backticks"
        hint = 'put straight double quotes around it: `"`'
        if curly:
            hint += "; word processors curl them, so use a plain text editor"
        fix = json.dumps(quoted[1], ensure_ascii=False)
        return at(quoted, f"this text stands in {kind}", hint, fix)
    if quote := stop.sees("[“”„«»‘‚]++"):
        return at(quote, "a curly quote cannot open or close text", 'use straight quotes: `"`')
    return None


def _foreign_comment(stop: ParserStop) -> Mistake | None:
    start = stop.token.start - (stop.previous == "TIMES")
    if marker := stop.sees(r"//|/\*|<!--", start) or (not stop.row and stop.sees("--(?= )")):
        fix = "#" if marker[0] in ("//", "--") else None
        return at(marker, f"`{marker[0]}` does not start a comment", "comments start with `#`", fix)
    if marker := stop.sees("<{7}|={7}|>{7}"):
        hint = "keep one side of the conflict and delete the markers"
        return at(marker, "this is the marker of an unfinished merge", hint)
    return None


def _invisible(stop: ParserStop) -> Mistake | None:
    for index, character in enumerate(stop.written, stop.token.start):
        if not character.isprintable() and character not in "\n\t\u200c\u200d":
            if stop.token.type in ("UNKNOWN", "UNQUOTED"):
                message = f"{shown(character)} cannot stand here"
                return Mistake(message, index, index + 1, "delete it", "")
            break
    return None


def _unclosed(stop: ParserStop) -> Mistake | None:
    if not stop.unclosed:
        return None
    innermost = stop.unclosed[-1]
    opener = stop.of(innermost)
    start = stop.accepted[0].start
    ran_on = stop.line > start and starts_declaration(
        stop.text, stop.line, margin(stop.text, start)
    )
    ran_on = ran_on or stop.token.start >= len(stop.text)
    if opener == "{":
        field_in_block = innermost.type == "BLOCK" and _is_outdented_field(stop, innermost)
        return _never_closed(stop, _likeliest_brace(stop)) if ran_on or field_in_block else None
    later_line = stop.line > innermost.start
    if stop.written in (")", "]", "}") and stop.written != _CLOSER[opener] and not later_line:
        if stop.written == "}":
            return _never_closed(stop, innermost)
        closer = _CLOSER[opener]
        return stop.here(f"`{stop.written}` cannot close `{opener}`", f"write `{closer}`", closer)
    left_behind = later_line and margin(stop.text, stop.line) <= margin(stop.text, innermost.start)
    left_behind = left_behind and stop.written != _CLOSER[opener]
    if ran_on or left_behind or stop.written in ("{", "}"):
        return _never_closed(stop, innermost)
    return None


def _is_outdented_field(stop: ParserStop, block: Token) -> bool:
    member = stop.sees(rf"[ \t]*+(?:{KEY}|on )", stop.line)
    if member is None or stop.line <= block.start:
        return False
    return margin(stop.text, stop.line) <= margin(stop.text, block.start)


def _likeliest_brace(stop: ParserStop) -> Token:
    """The `{` that probably lacks its `}`, judging by the indentation."""
    text = stop.text
    for opener, closer in stop.braces:
        alone = not text[line_start(text, closer.start) : closer.start].strip()
        if alone and margin(text, closer.start) < margin(text, opener.start):
            return opener
    return stop.unclosed[-1]


def _never_closed(stop: ParserStop, bracket: Token) -> Mistake:
    opener = stop.of(bracket)
    hint = f"add `{_CLOSER[opener]}` where it should end"
    return at(bracket, f"this `{opener}` is never closed", hint)


def _never_opened(stop: ParserStop) -> Mistake | None:
    if stop.written in (")", "]") and all(stop.of(token) == "{" for token in stop.unclosed[-1:]):
        return stop.here(f"this `{stop.written}` closes nothing", "delete it", "")
    return None


def unexpected(stop: ParserStop) -> Mistake:
    """The last resort, from what the grammar would have accepted."""
    wanted = [words for type, words in _WANTED.items() if type in stop.expected]
    if "END" in stop.expected or ("PLUS" in stop.expected and "LITERAL" not in stop.expected):
        wanted = []
    what = "`up` or `down`" if "UP" in stop.expected else next(iter(wanted), None)
    if stop.at_line_end:
        after = f" after {shown(stop.of(stop.row[-1]))}" if stop.row else ""
        return stop.missing(f"{what or 'something'} is missing{after}")
    if what:
        return stop.here(f"{what} should stand here, not {shown(stop.written)}")
    hint = "if something new starts here, put `;` or a line break before it"
    if stop.written in ("+", "-", "*", "/") and stop.row and stop.row[-1].type in ("UP", "DOWN"):
        hint = "put what is rounded in brackets, as in `(x / 2 rounded down) + 1`"
    return stop.here(f"{shown(stop.written)} cannot stand here", hint if stop.row else None)


MISTAKES = (_invisible, _wrong_quotes, _foreign_comment, _unclosed, _never_opened)
