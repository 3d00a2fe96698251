"""Finds where a broken declaration ends, and what it seems to define."""

import re

from .tokens import QUOTED, WORD
from .tree import Broken, Word

_NOT_A_KIND = r"(?!(?:on|if|else|for|repeat|let)\b|remove[ \t]++effect\b)"
_HEADING = (
    rf'{_NOT_A_KIND}(?:remove[ \t]++\w++[ \t]++[\w"]'
    rf'|\w++[ \t]++(?:[^\n{{}}:="(#]|::|{QUOTED}|\([^\n()]*+\))++\s*+\{{)'
)
HEADING = re.compile(_HEADING)
_LANDMARK = re.compile(
    rf'^[ \t]*+(?P<heading>(?={_HEADING}))|(?P<close>^\}})|""".*?"""|{QUOTED}|#[^\n]*+',
    re.MULTILINE | re.DOTALL,
)
_DEFINES = re.compile(
    rf'(?!(?:patch|remove)\b)({WORD})[ \t]++({WORD})?+[^\n"{{]*+(?:"([^"\n]*+)")?+'
)


def broken(text: str, start: int, mistake: int) -> Broken:
    end = _end(text, start, mistake)
    match = _DEFINES.match(text, start, end)
    if match is None:
        return Broken(None, None, None, start, end)
    id = Word(match[2], *match.span(2)) if match[2] else None
    return Broken(Word(match[1], *match.span(1)), id, match[3], start, end)


def _end(text: str, start: int, mistake: int) -> int:
    line = max(text.rfind("\n", start, mistake) + 1, start + 1)
    for landmark in _LANDMARK.finditer(text, line):
        if landmark.lastgroup == "heading":
            return landmark.end()
    return len(text)
