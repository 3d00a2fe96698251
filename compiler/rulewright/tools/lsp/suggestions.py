"""Something that could be written at the cursor. Completion lists them and hover looks one up."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Icon

from ...model.values import Key
from ...names.scope import Scope
from ...runtime import types
from ...syntax.literals import bare_value
from ...syntax.tree import Phrase


class Suggestion(NamedTuple):
    label: str
    icon: Icon
    detail: str = ""
    description: str = ""
    insert: str | None = None
    entry: Key | None = None


class Completions(NamedTuple):
    typed: str
    """What stands before the cursor already, and is to be replaced."""
    suggestions: Iterable[Suggestion]


NOTHING = Completions("", ())


def keywords(*words: str) -> Iterator[Suggestion]:
    return (Suggestion(word, Icon.Keyword) for word in words)


def member(member: types.Member, after: str = "") -> Suggestion:
    detail = types.describe(types.present(member.type))
    return Suggestion(member.name, Icon.Field, detail, member.description, member.name + after)


def entries(
    scope: Scope, kinds: tuple[str, ...], *, by_id: bool = False, abstract: bool = False
) -> Iterator[Suggestion]:
    for entry in scope.entries(kinds):
        if abstract or not entry.abstract:
            key = entry.key
            label = key.id if by_id else entry.name
            insert = label if by_id else as_reference(label)
            yield Suggestion(label, Icon.Reference, f"{key.kind} of {key.pack}", "", insert, key)


def as_reference(name: str) -> str:
    """The name as a value: bare if that can mean nothing else, or else in quotes."""
    # A long run of digits would be refused as a number.
    node = bare_value(name, 0) if name and not any(map(str.isdigit, name)) else None
    return name if isinstance(node, Phrase) else json.dumps(name, ensure_ascii=False)


def alternatives(type: types.Type) -> Iterator[types.Type]:
    """What one value of the type, or one item of it, can be."""
    match type:
        case types.Maybe(inner) | types.ListOf(inner):
            yield from alternatives(inner)
        case types.OneOf(options):
            for option in options:
                yield from alternatives(option)
        case _:
            yield type


def values(scope: Scope, type: types.Type, *, by_id: bool = False) -> Iterator[Suggestion]:
    for option in alternatives(type):
        if isinstance(option, types.Reference):
            yield from entries(scope, option.kinds, by_id=by_id)
        elif isinstance(option, types.Choice):
            for word in option.options:
                yield Suggestion(word, Icon.EnumMember, insert=as_reference(word))
        elif option == types.BOOL:
            yield from keywords("true", "false")
