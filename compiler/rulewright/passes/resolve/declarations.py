"""Resolving every declaration of a file against its pack's scope."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...code.check.context import Vocabulary
from ...diagnostics import Diagnostic
from ...model.ruleset import RuleTest
from ...model.values import Key
from ...names.finder import Finder
from ...names.headers import unknown_kind
from ...names.index import NameIndex, target_of
from ...names.scope import Declared, Query, Scope
from ...source import Place
from ...syntax import tree
from .bodies import BodyReader, ResolvedBody, SharedValues
from .tests_and_checks import Check, read_check, read_test


@dataclass
class Resolved:
    """The resolved declarations of one file."""

    definitions: list[ResolvedBody] = field(default_factory=list)
    patches: list[ResolvedBody] = field(default_factory=list)
    removals: list[tuple[Key, Place]] = field(default_factory=list)
    tests: list[RuleTest] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


class _Kept(NamedTuple):
    document: tree.Document
    resolved: Resolved
    asked: frozenset[Query]


class PackResolver:
    """Resolves one pack's files, and keeps the results until a name changes its meaning."""

    def __init__(self, vocabulary: Vocabulary, scope: Scope, *, with_tests: bool) -> None:
        self.vocabulary = vocabulary
        self._scope = scope
        self._with_tests = with_tests
        self._lookups: dict[Query, list[Declared]] = {}
        self._shared = SharedValues()
        self._files: dict[int, _Kept] = {}

    def move_to(self, scope: Scope) -> None:
        """Switch to a newer scope. Forget each file that used a name whose meaning changed."""
        lookups = {query: scope.find(*query) for query in self._lookups}
        changed = {
            query
            for query, found in lookups.items()
            if [d.signature() for d in found] != [d.signature() for d in self._lookups[query]]
        }
        self._scope, self._lookups = scope, lookups
        if not changed.isdisjoint(self._shared.asked):
            self._shared, self._files = SharedValues(), {}
        self._files = {
            key: kept for key, kept in self._files.items() if changed.isdisjoint(kept.asked)
        }

    def resolve_all(self, index: NameIndex) -> list[Resolved]:
        kept, self._files = self._files, {}
        faulty = {each.place.source for each in index.diagnostics if each.place}
        results = []
        for document in self._scope.pack.documents:
            # What a file with faults resolves to, its hints included, depends on every name.
            sound = document.source not in faulty
            known = kept.get(id(document)) if sound else None
            finder = Finder(self._scope, document.source, self._lookups)
            resolved = known.resolved if known else self._resolve(document, index, finder)
            if sound and not resolved.diagnostics:
                self._files[id(document)] = known or _Kept(
                    document, resolved, frozenset(finder.asked)
                )
            results.append(resolved)
        return results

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
