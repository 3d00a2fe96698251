"""Preparing an entry's prose: quoted values, ratings inside their links, and quoted tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from ....model.entries import Entry
from ....model.quoting import NO_VALUE, Filled, FilledLink, Parameter, Quoted, filled
from ....model.values import Link, Placeholder, Prose, Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap, Span
from . import prose
from .fields import Field, key_heading, title_of, used_members, value_heading
from .prose import Cell, Node
from .site import Site
from .values import has_rating, is_strip, parameter_letters, spell_modifier, spell_span, spell_value

_RATING = re.compile(r" ([0-9]{1,4})(?![\w%+–-]|[.,][0-9])")


def blocks_of(site: Site, text: Prose, entry: Entry, args: Sequence[Value] = ()) -> list[Node]:
    """`args` are the entry's ratings, where a reference gave them."""
    parts = [_with_value(site, p, entry, args) for p in filled(site.ruleset.entries, text, entry)]
    blocks = prose.parse(list(_with_letters_apart(_with_ratings_in_links(site, parts))))
    return [_quoted_table(site, block) or block for block in blocks]


def field_of(site: Site, quoted: Quoted) -> Field | None:
    """The field, member or table row that a quoted value came from. None for a rating."""
    if not quoted.path or quoted.entry.kind not in site.schema_fields:
        return None
    field = site.schema_fields[quoted.entry.kind][str(quoted.path[0])]
    for step in quoted.path[1:]:
        field = next((each for each in field.members() if each.name == step), field.items())
    return field


def plain(site: Site, slot: prose.Slot) -> str:
    """The words that stand for a link or a value, without markup."""
    match slot:
        case Link():
            return slot.words or site.ruleset.spell(slot.ref)
        case Parameter():
            return parameter_letters(site.ruleset[slot.entry])[slot.name]
        case Quoted(Span() as span):
            return spell_span(span, site.language)
        case Quoted(int() | Decimal() as number) if not isinstance(number, bool):
            spelt = spell_modifier(number) if slot.signed else str(number).replace("-", "−")
            return site.language.number(spelt)
        case Quoted():
            return _quoted_choices(site, slot) or site.ruleset.spell_quoted(slot)
        case Cell(value, field):
            return NO_VALUE if value is None else spell_value(site.ruleset, value, field)
    return slot.name


def _quoted_choices(site: Site, quoted: Quoted) -> str | None:
    """None unless the value is a choice, or a list of them."""
    if (field := field_of(site, quoted)) is None:
        return None
    field, values = field.holding(quoted.value), quoted.value
    field, values = (field.items(), values) if isinstance(values, tuple) else (field, (values,))
    if not isinstance(field.type, types.Choice):
        return None
    return ", ".join(_choice_in_a_sentence(str(each), field) for each in values)


def _choice_in_a_sentence(choice: str, field: Field) -> str:
    word = field.word(choice)
    if word == title_of(choice):
        return choice.replace("_", " ")
    # German nouns keep their capitals, as initials do.
    return word if field.language.is_like("de") or not word[1:].islower() else word.lower()


def _with_value(site: Site, part: Filled, entry: Entry, args: Sequence[Value]) -> str | prose.Slot:
    if isinstance(part, FilledLink):
        words = [_with_value(site, each, entry, args) for each in part.parts]
        return Link(part.ref, prose.plain(words, partial(plain, site)))
    if not isinstance(part, Placeholder):
        return part
    for index, parameter in enumerate(entry.parameters):
        if parameter.name == part.name:
            return Quoted(args[index], entry.key, ()) if args else Parameter(entry.key, part.name)
    value = entry.name if part.name == "name" else entry.fields.get(part.name, "")
    return Quoted(value, entry.key, (part.name,))


def _with_ratings_in_links(site: Site, parts: list[str | prose.Slot]) -> Iterator[str | prose.Slot]:
    """`[[Vicious]] 2` and `[[Vicious]] {x}` become one link, whose preview has the rating."""
    waiting = parts[::-1]
    while waiting:
        part = waiting.pop()
        is_open = isinstance(part, Link) and not part.ref.args and bool(waiting)
        if not (isinstance(part, Link) and is_open and has_rating(site.ruleset[part.ref])):
            yield part
            continue
        words, after = part.words or site.ruleset[part.ref].name, waiting[-1]
        slot = waiting[-2] if after == " " and len(waiting) > 1 else None
        if isinstance(slot, Parameter):
            del waiting[-2:]
            letter = parameter_letters(site.ruleset[slot.entry])[slot.name]
            yield Link(part.ref, f"{words} {letter}")
        elif isinstance(slot, Quoted) and type(slot.value) is int and not slot.signed:
            del waiting[-2:]
            yield Link(Ref(part.ref.key, (slot.value,)), f"{words} {slot.value}")
        elif isinstance(after, str) and (rating := _RATING.match(after)):
            waiting[-1] = after[rating.end() :]
            yield Link(Ref(part.ref.key, (int(rating[1]),)), words + rating[0])
        else:
            yield part


def _with_letters_apart(parts: Iterable[str | prose.Slot]) -> Iterator[str | prose.Slot]:
    """`{x}CD` reads "3CD" with a rating, and "X CD" without one."""
    after_letter = False
    for part in parts:
        runs_on = after_letter and isinstance(part, str) and part[:1].isupper()
        yield f"\N{NO-BREAK SPACE}{part}" if runs_on else part
        after_letter = isinstance(part, Parameter)


def _quoted_table(site: Site, block: Node) -> Node | None:
    """A paragraph that is only a quoted table, or list of records, drawn as a table."""
    quoted = block.children[0] if block.tag == "p" and len(block.children) == 1 else None
    if not isinstance(quoted, Quoted) or (field := field_of(site, quoted)) is None:
        return None
    value, entry, kinds = quoted.value, site.ruleset[quoted.entry], site.ruleset.kinds
    field = field.holding(value)
    held = field.items()

    def cells(record: Any, columns: Sequence[Field]) -> list[prose.Part]:
        return [Cell(column.of(record), column, entry) for column in columns]

    if isinstance(value, tuple) and (columns := used_members(held, value)):
        return _table([each.label for each in columns], [cells(item, columns) for item in value])
    if not isinstance(value, FrozenMap) or is_strip(value, field):
        return None
    if columns := used_members(field, [value]):
        return _table([each.label for each in columns], [cells(value, columns)])
    columns = used_members(held, value.values())
    labels = [each.label for each in columns] or [value_heading(kinds, held)]
    rows = [
        [Cell(key, field.keys(), entry), *(cells(row, columns) or [Cell(row, held, entry)])]
        for key, row in value.items()
    ]
    return _table([key_heading(kinds, field), *labels], rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[prose.Part]]) -> Node:
    head = Node("tr", tuple(Node("th", (heading,)) for heading in headings))
    body = (Node("tr", tuple(Node("td", (cell,)) for cell in row)) for row in rows)
    return Node("table", (Node("thead", (head,)), Node("tbody", tuple(body))))
