"""The commonest forms, read in one step. Most of a large pack passes through here.

These are only short cuts: the grammar gives the same nodes, and explains every mistake.
"""

import re
from sys import intern

from .bare_values import template
from .literals import string
from .tokens import Mistake, new_node, offsets
from .tree import Body, Definition, Field, RecordLiteral, Test, Text, Value, Word

_HEADING = re.compile(
    r"(?!(?:patch|remove|test|check) )([a-z_]++) ([a-z_0-9]++) "
    r'(?>"([^"\\\n]*+)" )?+\{'
)
_TEST = re.compile(r'test "([^"\\\n]*+)" \{')
# `[^"]` and plain ranges are matched several times as fast as other sets and `\w`.
_FIELD = re.compile(
    r"[ \t\n;]*+([A-Za-z_][A-Za-z_0-9]*+): ++"
    r'(?:(?:"([^"]*+)"|([-+., A-Za-z0-9\w]{1,200}(?<=\w)))(?= *+[\n;}])|(?="""|\{))'
)
_FIELD_END = re.compile(r" *+[\n;}]")
_BARE = re.compile(r"\w[-+.,\w ]{0,199}(?<=\w)")
_CLOSE = re.compile(r"[ \t\n;]*+\}")


def declaration(text: str, start: int) -> Definition | Test | None:
    return _definition(text, start) or _test(text, start)


def _definition(text: str, start: int) -> Definition | None:
    """`kind id "Name" { … }`, if it holds nothing but simple fields."""
    heading = _HEADING.match(text, start)
    if heading is None:
        return None
    lines, position = fields(text, heading.end(), with_records=True)
    close = _CLOSE.match(text, position)
    if close is None:
        return None
    at = offsets(text)
    kind = new_node(Word, (intern(heading[1]), at[start], at[heading.end(1)]))
    id = new_node(Word, (heading[2], at[heading.start(2)], at[heading.end(2)]))
    name = None
    if heading[3] is not None:
        name = new_node(Text, (heading[3], at[heading.start(3) - 1], at[heading.end(3) + 1]))
    body = new_node(Body, (tuple(lines), (), ()))
    return new_node(Definition, (kind, id, (), name, None, body, at[start], at[close.end()]))


def _test(text: str, start: int) -> Test | None:
    heading = _TEST.match(text, start)
    if heading is None or (body := _record(text, heading.end() - 1, with_records=True)) is None:
        return None
    name = Text(heading[1], heading.start(1) - 1, heading.end(1) + 1)
    return Test(name, body.fields, start, body.end)


def lone_value(text: str) -> Value | None:
    """A bare value or a list of them, such as the `Vicious 1` in a link."""
    make = template(text) if _BARE.fullmatch(text) else None
    return make and make(0, range(len(text) + 1))


def fields(text: str, position: int, *, with_records: bool = False) -> tuple[list[Field], int]:
    """A run of lines such as `range: Close` or `text: "…"`, and where it ends.

    `with_records` also allows a record of such lines. That is for the outermost braces only,
    since nothing here counts how deep brackets go.
    """
    found, at = [], offsets(text)
    node: Value | None
    while match := _FIELD.match(text, position):
        name, quoted, bare = match.groups()
        end = match.end()
        if bare:
            make = template(bare)
            node = make and make(end - len(bare), at)
        elif quoted is not None:
            if "\\" in quoted or "\n" in quoted:
                break
            node = new_node(Text, (quoted, at[match.start(2) - 1], at[end]))
        elif (node := _longer_value(text, end, with_records)) is not None:
            end = node.end
        if node is None:
            break
        start, name_end = match.span(1)
        key = new_node(Word, (intern(name), at[start], at[name_end]))
        found.append(new_node(Field, (key, ":", node)))
        position = end
    return found, position


def _record(text: str, start: int, *, with_records: bool = False) -> RecordLiteral | None:
    lines, position = fields(text, start + 1, with_records=with_records)
    close = _CLOSE.match(text, position)
    return close and new_node(RecordLiteral, (tuple(lines), start, close.end()))


def _longer_value(text: str, start: int, with_records: bool) -> RecordLiteral | Text | None:
    """A record, or text in triple quotes, if the field ends with it."""
    node: RecordLiteral | Text | None
    if text[start] == "{":
        node = _record(text, start) if with_records else None
    else:
        try:
            node = string(text, start)
        except Mistake:
            return None
    return node if node and _FIELD_END.match(text, node.end) else None
