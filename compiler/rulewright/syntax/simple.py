"""The commonest forms, read in one step. Most of a large pack passes through here.

These are only short cuts: the grammar gives the same nodes, and explains every mistake.
"""

import re
from sys import intern

from .literals import bare_items
from .tokens import made
from .tree import Body, Definition, Field, Text, Value, Word

_HEADING = re.compile(
    r"(?!(?:patch|remove|test|check) )([a-z_]++) ([a-z_0-9]++) "
    r'(?:"([^"\\\n]*+)" )?+\{'
)
_FIELD = re.compile(
    r'[ \t\n;]*+([a-z_][a-z_0-9]*+): ++(?:"([^"\\\n]*+)"|([-+.,\w ]{1,200}(?<=\w)))(?= *+[\n;}])'
)
_CLOSE = re.compile(r"[ \t\n;]*+\}")


def definition(text: str, start: int) -> Definition | None:
    """`kind id "Name" { … }`, if it holds nothing but simple fields."""
    heading = _HEADING.match(text, start)
    if heading is None:
        return None
    lines, position = fields(text, heading.end())
    close = _CLOSE.match(text, position)
    if close is None:
        return None
    kind = made(Word, (intern(heading[1]), start, heading.end(1)))
    id = made(Word, (heading[2], *heading.span(2)))
    name = None
    if heading[3] is not None:
        name = made(Text, (heading[3], heading.start(3) - 1, heading.end(3) + 1))
    body = made(Body, (tuple(lines), (), ()))
    return made(Definition, (kind, id, (), name, None, body, start, close.end()))


def fields(text: str, position: int) -> tuple[list[Field], int]:
    """A run of lines such as `range: Close` or `text: "…"`, and where it ends."""
    found = []
    while match := _FIELD.match(text, position):
        name, quoted, bare = match.groups()
        start, end = match.start(1), match.end()
        if bare is None:
            node: Value | None = made(Text, (quoted, match.start(2) - 1, end))
        elif (node := bare_items(bare, end - len(bare))) is None:
            break
        key = made(Word, (intern(name), start, start + len(name)))
        found.append(made(Field, (key, ":", node)))
        position = end
    return found, position
