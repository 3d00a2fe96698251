"""Finds where a broken declaration ends, and what it seems to define."""

import re

from . import literals
from .tokens import KEY_WORDS, OPERATOR, QUOTED, SEPARATORS, WORD, Mistake, skip
from .tree import Broken, Declaration, Definition, Word

_NOT_A_KIND = r"(?!(?:on|if|else|for|repeat|let|fire)\b|remove[ \t]++effect\b)"
_HEADING = re.compile(
    rf'[ \t]*+{_NOT_A_KIND}(?:remove[ \t]++\w++[ \t]++[\w"]'
    rf'|\w++[ \t]++(?>[^\n{{}}:="(#]|::|{QUOTED}|\([^\n()]*+\))++\s*+\{{)'
)
_MEMBER = re.compile(
    rf"[a-z_0-9]++(?>\.{KEY_WORDS})?+[ \t]*+{OPERATOR}|\}}|(?:on|if|else|remove[ \t]++effect)\b"
)
_LANDMARK = re.compile(r'[{}"\n]|#[^\n]*+')
_REST_OF_LINE = re.compile(r".*+")
_MARGIN = re.compile(r"[ \t]*+")
_EVENT_OR_PROCEDURE = re.compile(r"define[ \t]++(event|procedure)[ \t]++(?!extends\b)(\w++)")
_DEFINES = re.compile(
    rf"(?!(?:patch|remove)\b)({WORD})[ \t]++"
    rf"(?>((?=\w){WORD}(?>[ \t]++(?!extends\b)(?=\w){WORD})*+))?+"
    r"[^\n\"“„‘'{]*+(?>[\"“„‘']([^\"“”‘’{\n]*+))?+"
)


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def margin(text: str, position: int) -> int:
    """How far the line that holds this position is indented."""
    start = line_start(text, position)
    return len(text[start : skip(_MARGIN, text, start)].expandtabs(4))


def starts_declaration(text: str, line: int, outer_margin: int) -> bool:
    return _HEADING.match(text, line) is not None and margin(text, line) <= outer_margin


def is_member(text: str, position: int) -> bool:
    """Whether what stands here belongs between an entry's braces."""
    return _MEMBER.match(text, position) is not None


def broken(text: str, start: int, reached: int) -> Broken:
    """The declaration that starts at `start`, which made sense as far as `reached`."""
    end = _end(text, start, reached)
    if defined := _EVENT_OR_PROCEDURE.match(text, start, end):
        kind = Word(f"define {defined[1]}", start, defined.end(1))
        return Broken(kind, Word(defined[2], *defined.span(2)), None, start, end)
    match = _DEFINES.match(text, start, end)
    if match is None:
        return Broken(None, None, None, start, end)
    name = match[3] and match[3].strip(" '")
    written = match[2] or name
    id = Word(id_for(written), *match.span(2 if match[2] else 3)) if written else None
    return Broken(Word(match[1], *match.span(1)), id, name or match[2], start, end)


def cut_short(declaration: Declaration, end: int) -> Broken:
    """A declaration whose `}` came too early, so that it may lack what followed."""
    if isinstance(declaration, Definition):
        name = declaration.name and declaration.name.value
        return Broken(declaration.kind, declaration.id, name, declaration.start, end)
    if isinstance(declaration, Broken):
        return declaration._replace(end=end)
    return Broken(None, None, None, declaration.start, end)


def id_for(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.lower()))


def _end(text: str, start: int, reached: int) -> int:
    """Where it ends. Braces may be wrong here, so indentation and headings are used too."""
    outer_margin = margin(text, start)
    stopped_line = line_start(text, reached)
    depth, position = 0, start
    while landmark := _LANDMARK.search(text, position):
        position = landmark.end()
        if landmark[0] == '"':
            position = _after_string(text, landmark.start())
        elif landmark[0] == "{":
            depth += 1
        elif landmark[0] == "}":
            depth -= 1
            if position > reached and _closes(text, landmark.start(), depth):
                return position
        elif position >= stopped_line and starts_declaration(text, position, outer_margin):
            return position
    return len(text)


def _closes(text: str, brace: int, depth: int) -> bool:
    if depth > 0 and text[brace - 1] != "\n":
        return False
    following = skip(SEPARATORS, text, brace + 1)
    if _HEADING.match(text, following):
        return True
    if "\n" not in text[brace:following]:
        return False
    return text[following - 1] == "\n" and not is_member(text, following)


def _after_string(text: str, quote: int) -> int:
    try:
        return literals.string(text, quote).end
    except Mistake:
        return skip(_REST_OF_LINE, text, quote)
