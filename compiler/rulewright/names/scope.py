"""The entries that a pack can name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..model.packs import Pack
from ..model.values import Key
from ..runtime.spelling import fold
from ..runtime.types import Member
from ..source import Place, Source
from ..syntax import tree


@dataclass(slots=True, eq=False)
class Declared:
    """An entry as far as it is known before any value is resolved."""

    key: Key
    name: str
    source: Source
    id: tree.Word
    definition: tree.Definition | None
    """None if it has a syntax error: references to it are then accepted as they are."""
    aliases: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    abstract: bool = False
    parameters: tuple[Member, ...] = ()
    parent: Key | None = None
    sound: bool = True
    """False if its parameters or ancestry are in error."""

    @property
    def place(self) -> Place:
        return Place(self.source, self.id.start, self.id.end)

    def fields_given(self) -> frozenset[str]:
        return self.definition.body.fields_given() if self.definition else frozenset()

    def signature(self) -> object:
        """All that resolving a reference to it depends on."""
        names = (self.name, self.aliases) if self.formerly else None
        header = (self.key, self.parameters, self.abstract, self.sound, self.formerly, names)
        return header, self.fields_given()


Spellings: TypeAlias = dict[str, list[Declared]]
"""Entries by folded id, name and alias; a former id is filed under `FORMER` plus that id."""
FORMER = "\0"
Query: TypeAlias = tuple[tuple[str, ...], str, str | None]
"""The arguments of `Scope.find`: the kinds, the name, and the pack that qualifies it."""


class Scope:
    """One pack's view: its own entries and those of all that it requires."""

    def __init__(
        self, pack: Pack, spellings: Spellings, declared: Sequence[Declared], below: list[Scope]
    ) -> None:
        self.pack = pack
        self.spellings = spellings
        self.declared = declared
        self.visible: Mapping[str, Scope] = {
            name: scope for each in below for name, scope in each.visible.items()
        } | {pack.name: self}

    def sees(self, pack: str) -> bool:
        return pack in self.visible

    def qualifier(self, written: str) -> Scope | None:
        return self.visible.get(fold(written.replace("-", " ")).replace(" ", "-"))

    def find(self, kinds: tuple[str, ...], name: str, pack: str | None = None) -> list[Declared]:
        """The entries of these kinds (any, if empty) that a name may mean; ideally just one."""
        scope = self.qualifier(pack) if pack else self
        if scope is None:
            return []
        spelling = fold(name)
        found = scope._unshadowed(kinds, spelling) or scope._unshadowed(kinds, FORMER + spelling)
        if len(found) > 1 and pack:
            found = [each for each in found if each.key.pack == scope.pack.name] or found
        if len(found) > 1:
            exact = {each.key.kind for each in found if each.key.id == name}
            found = [each for each in found if each.key.id == name or each.key.kind not in exact]
        return found

    def entries(self, kinds: tuple[str, ...] = ()) -> Iterator[Declared]:
        for scope in self.visible.values():
            yield from (each for each in scope.declared if not kinds or each.key.kind in kinds)

    def _unshadowed(self, kinds: tuple[str, ...], spelling: str) -> list[Declared]:
        found = {
            each.key: each
            for scope in self.visible.values()
            for each in scope.spellings.get(spelling, ())
            if not kinds or each.key.kind in kinds
        }
        if len(found) < 2:
            return list(found.values())
        return [found[key] for key in sorted(found) if not self._shadowed(key, found)]

    def _shadowed(self, key: Key, among: Mapping[Key, Declared]) -> bool:
        return any(
            name != key.pack and scope.sees(key.pack) and key._replace(pack=name) in among
            for name, scope in self.visible.items()
        )
