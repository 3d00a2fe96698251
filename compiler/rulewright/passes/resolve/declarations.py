"""Resolving every declaration of a file against its pack's scope."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...code.check.context import Vocabulary
from ...diagnostics import Diagnostic
from ...model.procedures import DeclaredEvent, DeclaredProcedure
from ...model.ruleset import RuleTest
from ...model.values import Key
from ...names.finder import Finder
from ...names.headers import unknown_kind
from ...names.index import NameIndex, target_of
from ...names.scope import Declared, Query, Scope
from ...source import Place
from ...syntax import tree
from ..memo import Memo
from .bodies import BodyReader, ResolvedBody, SharedValues
from .definitions import read_event, read_procedure
from .tests_and_checks import Check, read_check, read_test


@dataclass(eq=False, repr=False)
class Resolved:
    """The resolved declarations of one file."""

    definitions: list[ResolvedBody] = field(default_factory=list)
    patches: list[ResolvedBody] = field(default_factory=list)
    removals: list[tuple[Key, Place]] = field(default_factory=list)
    tests: list[RuleTest] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    events: list[DeclaredEvent] = field(default_factory=list)
    procedures: list[DeclaredProcedure] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


class _ResolvedFile(NamedTuple):
    resolved: Resolved
    lookups: dict[Query, list[Declared]]
    """What each name in the file meant when it was resolved."""
    names: object
    """What `_visible_names` gave then. While that is unchanged, so are the `lookups`."""


class PackResolver:
    """Resolves one pack's files."""

    def __init__(self, vocabulary: Vocabulary, scope: Scope, *, with_tests: bool) -> None:
        self.vocabulary = vocabulary
        self._scope = scope
        self._with_tests = with_tests
        self._lookups: dict[Query, list[Declared]] = {}
        self._shared: SharedValues = {}

    def resolve_all(self, index: NameIndex, memo: Memo) -> list[Resolved]:
        """A file is resolved again only if it changed, or if a name in it changed its meaning."""
        faulty = {each.place.source for each in index.diagnostics if each.place}

        names = self._visible_names(memo)

        def resolve(document: tree.Document) -> _ResolvedFile:
            finder = Finder(self._scope, document.source, self._lookups)
            resolved = self._resolve(document, index, finder)
            asked = set(finder.asked) if memo.enabled else ()
            lookups = {query: self._lookups[query] for query in asked}
            return _ResolvedFile(resolved, lookups, names)

        def still_valid(file: _ResolvedFile) -> bool:
            if file.resolved.diagnostics:  # Their hints depend on every name.
                return False
            return file.names is names or self._mean_the_same(file.lookups)

        def kept(document: tree.Document) -> _ResolvedFile:
            pack = self._scope.pack.name
            name = ("resolved", pack, document.source, self._with_tests)
            inputs = (document, self.vocabulary)
            return memo.get(name, inputs, resolve, document, still_valid=still_valid, owner=pack)

        return [
            (resolve if document.source in faulty else kept)(document).resolved
            for document in self._scope.pack.documents
        ]

    def _visible_names(self, memo: Memo) -> object:
        """The same object for as long as nothing changes in the pack or in those below it."""
        packs = [scope.pack for scope in self._scope.visible.values()]
        name = ("names", *((pack.name, pack.requires, len(pack.documents)) for pack in packs))
        inputs = (self.vocabulary, *(document for pack in packs for document in pack.documents))
        return memo.get(name, inputs, object, owner=self._scope.pack.name)

    def _mean_the_same(self, lookups: dict[Query, list[Declared]]) -> bool:
        for query, before in lookups.items():
            if (now := self._lookups.get(query)) is None:
                now = self._lookups[query] = self._scope.find(*query)
            if now != before and [d.signature() for d in now] != [d.signature() for d in before]:
                return False
        return True

    def mentions(self, document: tree.Document, index: NameIndex) -> list[tuple[Place, Key]]:
        finder = Finder(self._scope, document.source)
        finder.mentions = []
        self._resolve(document, index, finder)
        return list(dict.fromkeys(finder.mentions))

    def _resolve(self, document: tree.Document, index: NameIndex, finder: Finder) -> Resolved:
        resolved = Resolved(diagnostics=finder.diagnostics)
        bodies = BodyReader(self.vocabulary, finder, self._shared)
        for node in document.declarations:
            if isinstance(node, tree.Definition):
                entry = index.declared.get(Key(self._scope.pack.name, node.kind.text, node.id.text))
                if entry and entry.definition is node:
                    resolved.definitions.append(bodies.read(entry, node))
                    if node.parent:
                        self._depend_on_parent(finder, entry, node.parent)
            elif isinstance(node, tree.Patch | tree.Removal):
                target = self._target(finder, node)
                if target and isinstance(node, tree.Patch):
                    resolved.patches.append(bodies.read(target, node))
                elif target:
                    resolved.removals.append((target.key, finder.at(node.target)))
            elif isinstance(node, tree.EventDefinition):
                resolved.events += filter(None, [read_event(self.vocabulary, finder, node)])
            elif isinstance(node, tree.ProcedureDefinition):
                resolved.procedures += filter(None, [read_procedure(self.vocabulary, finder, node)])
            elif isinstance(node, tree.Check):
                if check := read_check(self.vocabulary, finder, node):
                    resolved.checks.append(check)
            elif isinstance(node, tree.Test) and (self._with_tests or finder.mentions is not None):
                test = read_test(self.vocabulary, finder, node)
                resolved.tests += [test] if test else []
        return resolved

    def _target(self, finder: Finder, node: tree.Patch | tree.Removal) -> Declared | None:
        if node.kind.text not in self.vocabulary.kinds:
            finder.report(unknown_kind(node.kind, finder.source, self.vocabulary.kinds))
            return None
        return target_of(finder, node.kind.text, node.target)

    def _depend_on_parent(self, finder: Finder, entry: Declared, parent: tree.Phrase) -> None:
        """Its effects were checked against parameters that it may have inherited."""
        if entry.parent:
            finder.candidates((entry.parent.kind,), parent.whole, parent.pack)
            finder.candidates((entry.parent.kind,), entry.parent.id, entry.parent.pack)
            if finder.mentions is not None:
                finder.mentions.append(
                    (Place(finder.source, parent.name_start, parent.end), entry.parent)
                )
