"""Which entry the cursor is on, and everywhere that it is named."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...model.procedures import Definition
from ...model.values import Key
from ...passes.pipeline import Compilation
from ...runtime.spelling import fold
from ...source import Place
from ...syntax import tree
from .completion import offer_at
from .session import File, Session, file_of
from .suggestions import Suggestion

_LOOK_BACK = 200
_REST_OF_WORD = re.compile(r"\w*+")
_REST_OF_NAME = re.compile(r"(?>[\w'-]| (?=[^\W\d]))*+")


class Mention(NamedTuple):
    place: Place
    key: Key


def entry_at(file: File, offset: int) -> Mention | None:
    if file.compilation is None:
        return None
    around = [
        Mention(place, key)
        for place, key in (*_headings(file, file.compilation), *file.mentions)
        if place.start <= offset <= place.end
    ]
    if around:
        return min(around, key=lambda each: each.place.end - each.place.start)
    # What is half typed has no mentions, but what stands there may be what would be suggested.
    found = suggestion_at(file, offset)
    return Mention(found[0], found[1].entry) if found and found[1].entry else None


def definition_at(file: File, offset: int) -> Place | None:
    """Where the declared event or procedure under the cursor is defined."""
    if file.compilation is None:
        return None
    ruleset, rest = file.compilation.ruleset, _REST_OF_WORD.match(file.text, offset)
    end = rest.end() if rest else offset
    *_, before, name = ["", "", *re.findall(r"\w+", file.text[max(end - _LOOK_BACK, 0) : end])]
    found: Definition | None = None
    if before in ("on", "fire", "event"):
        found = ruleset.events.get(name)
    elif before in ("run", "procedure") or file.text.startswith("(", end):
        found = ruleset.procedures.get(name)
    return found.place if found else None


def _headings(file: File, compilation: Compilation) -> Iterator[tuple[Place, Key]]:
    for node in file.document.declarations:
        if isinstance(node, tree.Definition | tree.Broken) and node.kind and node.id:
            key = Key(compilation.ruleset.pack.name, node.kind.text, node.id.text)
            for part in (node.id, node.name) if key in compilation.index.declared else ():
                if isinstance(part, tuple):
                    yield Place(file.document.source, part.start, part.end), key


def suggestion_at(file: File, offset: int) -> tuple[Place, Suggestion] | None:
    """The suggestion that the word or name at the cursor spells out in full."""
    for rest in (_REST_OF_NAME, _REST_OF_WORD):
        match = rest.match(file.text, offset)
        end = match.end() if match else offset
        typed, suggestions = offer_at(file, end)
        spelling = fold(typed.lstrip('"'))
        for each in suggestions if spelling and end - len(typed) <= offset else ():
            if spelling in (fold(each.label), each.entry and fold(each.entry.id)):
                return Place(file.document.source, end - len(typed), end), each
    return None


def home_of(compilation: Compilation, key: Key) -> Path:
    """The folder of the pack that defines the entry."""
    pack = compilation.index.scopes[key.pack].pack
    return file_of(pack.place.source).parent


def uses(session: Session, file: File, key: Key) -> list[tuple[tree.Document, Place]]:
    """In the file's pack and all that it requires, and in the workspace's packs that can see it."""
    assert file.compilation is not None
    home = home_of(file.compilation, key)
    others = (session.project(folder).compilation for folder in session.packs_using(home))
    searched: set[Path] = set()
    found = []
    for compilation in filter(None, (file.compilation, *others)):
        documents = [
            document
            for pack in compilation.ruleset.packs
            for document in pack.documents
            if file_of(document.source) not in searched
        ]
        searched.update(file_of(document.source) for document in documents)
        for document in may_mention(compilation, key, documents):
            places = (place for place, each in compilation.mentions(document) if each == key)
            found += [(document, place) for place in sorted(places, key=lambda p: p[1:])]
    return found


def may_mention(
    compilation: Compilation, key: Key, documents: Iterable[tree.Document]
) -> Iterator[tree.Document]:
    spellings = _spellings(compilation, key)
    for document in documents:
        text = fold(document.source.text)
        if any(spelling in text for spelling in spellings):
            yield document


def _spellings(compilation: Compilation, key: Key) -> list[str]:
    """A word of each of its names. A file with none of them need not be resolved again."""
    return [
        max(re.findall(r"\w*", spelling), key=len)
        for scope in compilation.index.scopes.values()
        for spelling, declared in scope.spellings.items()
        if any(each.key == key for each in declared)
    ]
