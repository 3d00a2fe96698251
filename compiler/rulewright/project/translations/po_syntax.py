"""Checking the syntax of a `.po` file. Babel reads on past a mistake, and would lose text."""

import re
import unicodedata

from babel.messages.pofile import escape

from ...diagnostics import Diagnostic, error
from ...source import Place, Source

_LINE = re.compile(r"(#~\s*)?(msgctxt|msgid_plural|msgid|msgstr(?:\[[0-9]\])?)?\s*(.*)")
_BYTE = r"\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2}"
_STRING = re.compile(rf'"(?>[^"\\]|\\[\\"abfnrtv]|{_BYTE})*+')
_ESCAPES = re.compile(rf"(?P<bytes>(?>{_BYTE})++)|\\.")
_FOLLOWERS = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
    "msgstr": ("msgctxt", "msgid"),
} | {f"msgstr[{n}]": ("msgctxt", "msgid", f"msgstr[{n + 1}]") for n in range(10)}


def checked_lines(source: Source) -> list[str] | Diagnostic:
    """Each line in the form that Babel expects, or the first mistake."""
    lines, last, last_place, start = [], "", Place(source), 0
    was_obsolete = False
    for written in source.text.split("\n"):
        line = written.strip()
        end = start + len(written.rstrip())
        place, start = Place(source, end - len(line), end), start + len(written) + 1
        if not line or line.startswith("#~|") or line == "#~":
            lines.append("")
        elif line.startswith("#") and not line.startswith("#~"):
            if "msgid" not in _FOLLOWERS[last] or last == "msgctxt":
                return _unfinished(last, last_place)
            lines.append(_comment(line, len(lines)))
            last = ""
        else:
            obsolete, keyword, string = _LINE.fullmatch(line).groups("")  # type: ignore[union-attr]
            if problem := _string_problem(string, place, keyword):
                return problem
            if keyword not in _FOLLOWERS[last] and (keyword or not last):
                return broken(
                    f"`{_FOLLOWERS[last][-1 if not last else 0]}` is expected here", place
                )
            goes_on = last == "msgctxt" or keyword not in ("msgctxt", "msgid")
            if goes_on and bool(obsolete) != was_obsolete:
                hint = "start every line of the message with `#~`, or none"
                return broken("only a part of this message is marked with `#~`", place, hint)
            was_obsolete = bool(obsolete)
            last, last_place = keyword or last, place
            lines.append(" ".join(filter(None, (obsolete.strip(), keyword, _with_letters(string)))))
    return lines if not last or last.startswith("msgstr") else _unfinished(last, last_place)


def broken(message: str, place: Place, hint: str | None = None) -> Diagnostic:
    return error("invalid-catalogue", message, place, hint)


def comment_text(numbered: str) -> str:
    """A translator's comment as it was before `checked_lines`."""
    return numbered.partition(" ")[2]


def _comment(line: str, number: int) -> str:
    """Babel drops a comment that repeats an earlier line, so each gets its line's number."""
    if line.startswith(("#,", "#.")):
        return line
    if line.startswith("#|"):
        line = _with_letters(line)
    return "#:" if line.startswith("#:") else f"# {number} {line[1:].strip()}"


def _with_letters(line: str) -> str:
    """`msgcat --escape` writes a letter as the numbers of its bytes, which Babel does not read."""

    def unescaped(found: re.Match[str]) -> str:
        letters = found["bytes"] and _letters(found["bytes"])
        return escape(letters)[1:-1] if letters else found[0]

    return unicodedata.normalize("NFC", _ESCAPES.sub(unescaped, line))


def _letters(escapes: str) -> str | None:
    """None unless the bytes are text in UTF-8."""
    numbers = [int(n[1:], 16) if n[0] == "x" else int(n, 8) for n in escapes.split("\\")[1:]]
    try:
        return None if 0 in numbers else bytes(numbers).decode()
    except ValueError:
        return None


def _unfinished(keyword: str, place: Place) -> Diagnostic:
    return broken(f"this `{keyword}` has no `{_FOLLOWERS[keyword][0]}` after it", place)


def _string_problem(string: str, line: Place, keyword: str) -> Diagnostic | None:
    found = _STRING.match(string)
    if found is None:
        if string.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            return broken("a merge has left a conflict here", line, "keep one of the two versions")
        if keyword:
            return broken(f"`{keyword}` needs text in straight double quotes", line)
        hint = "put each line of a text in double quotes, and write `\\n` for a new line"
        return broken("this line is neither a comment nor part of a message", line, hint)
    rest = string[found.end() :]
    at = Place(line.source, line.end - len(rest), line.end - len(rest) + 1)
    if not rest:
        return broken("this text has no closing quotation mark", line)
    if rest.startswith("\\"):
        return broken(f"`{rest[:2]}` has no meaning here", at, "write `\\\\` for a backslash")
    if rest != '"':
        return broken("the text ends here, but the line goes on", at, 'write `\\"` within a text')
    for each in _ESCAPES.finditer(string):
        if each["bytes"] and _letters(each["bytes"]) is None:
            at = Place(line.source, *(line.end - len(string) + end for end in each.span()))
            return broken(f"`{each[0]}` is not text in UTF-8", at, "write the letter itself")
    return None
