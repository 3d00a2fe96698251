"""Values without quotes or brackets. Tables repeat themselves, so each text is read only once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from .literals import bare_value
from .tokens import PastLimit, new_node
from .tree import ListLiteral, Phrase, Value

Template: TypeAlias = Callable[[int, Sequence[int]], Value]
"""Makes a value's node, given where the value starts and the `offsets` of its file."""


@lru_cache(maxsize=4096)
def template(written: str) -> Template | None:
    """For one bare value, or a list of them. None if the text is neither."""
    if "," in written:
        return _list(written)
    try:
        node = bare_value(written, 0)
    except PastLimit:
        # The slower way raises it again, at the right place.
        return None
    return node and (_phrase(node) if isinstance(node, Phrase) else _scalar(node))


def _scalar(node: Value) -> Template:
    sort, meaning, first, last = type(node), node[:-2], node.start, node.end
    return lambda start, at: new_node(sort, (*meaning, at[start + first], at[start + last]))


def _phrase(node: Phrase) -> Template:
    pack, name, arguments, whole, _, name_length, _, length = node
    argument = _scalar(arguments[0]) if arguments else None

    def make(start: int, at: Sequence[int]) -> Phrase:
        start, name_end, end = at[start], at[start + name_length], at[start + length]
        given = (argument(start, at),) if argument else ()
        return new_node(Phrase, (pack, name, given, whole, start, name_end, start, end))

    return make


def _list(written: str) -> Template | None:
    parts, position = [], 0
    for part in written.split(","):
        item = template(part.strip())
        if item is None:
            return None
        parts.append((item, position + len(part) - len(part.lstrip())))
        position += len(part) + 1

    def make(start: int, at: Sequence[int]) -> ListLiteral:
        items = tuple([item(start + offset, at) for item, offset in parts])
        return new_node(ListLiteral, (items, items[0].start, items[-1].end))

    return make
