"""Finding the entries of a generated package by kind and by name."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from .entries import Entry
from .errors import InputError, RenamedWarning, RuleError, UnknownEntryError
from .spelling import did_you_mean, fold, listing, loose_spellings, loosely
from .values import FrozenMap

E = TypeVar("E", bound=Entry)

DECLARED = "_declared"
"""The module of a generated package that holds what its packs define."""


class Index(Generic[E]):
    """The entries of one kind, by id, name, alias or former id."""

    def __init__(self, kind: str, entries: Callable[[], Iterable[E]], rules: "Rulebook") -> None:
        self._rules = rules
        self._kind = kind.replace("_", " ")
        self._entries = entries

    @cached_property
    def _by_spelling(self) -> dict[str, list[E]]:
        found: dict[str, list[E]] = {}
        for entry in self._entries():
            for spelling in {fold(name) for name in (entry.id, entry.name, *entry.aliases)}:
                found.setdefault(spelling, []).append(entry)
        return found

    @cached_property
    def _by_loose_spelling(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for spelling in self._by_spelling:
            for loose in loose_spellings(spelling):
                found.setdefault(loose, []).append(spelling)
        return found

    def find(self, name: str) -> E | None:
        """The entry that the name means, if any. `pack::name` reads it as that pack does."""
        qualifier, _, bare = str(name).rpartition("::")
        if qualifier and fold(name) in self._by_spelling:
            qualifier, bare = "", name
        found = self._by_spelling.get(fold(bare), [])
        requires = self._rules.requires
        if qualifier:
            pack = fold(qualifier.replace("-", " ")).replace(" ", "-")
            own = [entry for entry in found if entry.pack == pack]
            found = own or [entry for entry in found if entry.pack in requires.get(pack, ())]
        if len(found) > 1:
            shadowed = {(older, e.id) for e in found for older in requires.get(e.pack, ())}
            found = [entry for entry in found if (entry.pack, entry.id) not in shadowed]
            found = [entry for entry in found if entry.id == bare] or found
            found = found if qualifier else self._rules.own_among(found)
        if len(found) > 1:
            raise InputError(
                f"`{name}` could mean more than one {self._kind}",
                f"write {listing(entry.label for entry in found)}",
            )
        return found[0] if found else self._renamed(bare)

    def find_loosely(self, name: str) -> E | None:
        """The entry whose name differs only in its accents, if there is just one."""
        found = {self.find(each) for each in self._by_loose_spelling.get(loosely(str(name)), ())}
        return found.pop() if len(found) == 1 else None

    def get(self, name: str) -> E:
        """The entry with this id, name or alias, in any letter case, with or without accents."""
        entry = self.find(name) or self.find_loosely(name)
        if entry is None:
            names = (spelling for e in self._entries() for spelling in (e.name, *e.aliases))
            raise UnknownEntryError(
                f"there is no {self._kind} called `{name}`", did_you_mean(str(name), names)
            )
        return entry

    def _renamed(self, name: str) -> E | None:
        former = fold(name).replace(" ", "_")
        entry = next((entry for entry in self._entries() if former in entry.formerly), None)
        if entry is not None:
            # Up through `find`, `get` and the generated module's `get`, to whoever asked.
            warnings.warn(f"`{former}` is now `{entry.id}`", RenamedWarning, stacklevel=5)
        return entry


class Rulebook:
    """A generated package as an engine sees it. Each kind's module loads when first needed."""

    def __init__(
        self,
        package: str,
        pack: str,
        version: str,
        modules: Mapping[str, str],
        requires: Mapping[str, Sequence[str]] = FrozenMap(),
    ) -> None:
        self.requires = requires
        """For each pack in it, all that it requires, directly or not."""
        self.package = package
        self.pack = pack
        self.version = version
        self.kinds = tuple(modules)
        self._modules = modules
        self._loaded: dict[str, Any] = {}

    def all(self, kind: str) -> Sequence[Any]:
        """Every entry of a kind, ordered by id."""
        entries: Sequence[Any] = self._module(kind).ALL
        return entries

    def only(self, kind: str) -> Any:
        """The entry of a kind of which a game has just one, such as its core numbers."""
        entries = [entry for entry in self.all(kind) if not entry.qualified]
        if len(entries) != 1:
            raise RuleError(
                f"{self.pack} needs exactly one `{kind}` entry, and has {len(entries)}",
                "change the existing one with `patch`" if entries else None,
            )
        return entries[0]

    def own_among(self, entries: list[E]) -> list[E]:
        """Of entries that share a name, those of the pack itself, if it has any; otherwise all."""
        return [entry for entry in entries if entry.pack == self.pack] or entries

    def index(self, kind: str) -> Index[Any]:
        index: Index[Any] = self._module(kind)._INDEX
        return index

    def get(self, kind: str, name: str) -> Any:
        return self.index(kind).get(name)

    def declared_procedures(self) -> Mapping[str, Any]:
        """All procedures by name, in a package whose packs declare some or name no system."""
        procedures: Mapping[str, Any] = import_module(f"{self.package}.{DECLARED}").PROCEDURES
        return procedures

    def _module(self, kind: str) -> Any:
        if kind not in self._loaded:
            self._loaded[kind] = import_module(f"{self.package}.{self._modules[kind]}")
        return self._loaded[kind]
