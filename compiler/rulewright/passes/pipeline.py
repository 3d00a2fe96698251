"""Runs the passes in order: read schemas, index names, resolve, merge, validate and check."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple, TypeVar

from ..code.check.context import Vocabulary
from ..diagnostics import Diagnostic, has_errors, in_reading_order
from ..frozen import Frozen
from ..model.entries import Entry
from ..model.lint import Lint
from ..model.packs import Pack, required_packs
from ..model.procedures import Definition
from ..model.ruleset import Removed, Ruleset
from ..model.system import Function, System
from ..model.values import Key
from ..names.headers import Headers, read_headers
from ..names.index import NameIndex
from ..names.scope import Scope
from ..names.signatures import definitions_in, read_signatures
from ..source import Place, Source
from ..syntax.tree import Document
from ..syntax.yaml.data_file import DataFile
from .checks.check_blocks import failed_checks
from .checks.integrity import grant_cycles, uses_of_removed
from .checks.lints import lint
from .checks.procedures import call_cycles, effects_never_borne, events_never_fired
from .checks.quotes import broken_quotes
from .memo import Memo
from .merge.assemble import Assembly
from .merge.automation import with_procedures_counted
from .merge.unlinking import unlinked
from .players import is_gm_only, links_to_secrets
from .resolve.declarations import PackResolver

__all__ = ["Compilation", "Extensions", "Memo", "compile_ruleset"]

D = TypeVar("D", bound=Definition)


class Extensions(NamedTuple):
    """What the system and the active plugins add to the language."""

    system: System
    schemas: Sequence[DataFile]
    """The core's, the system's and plugins'; packs carry their own."""
    functions: Sequence[Function] = ()
    lints: Sequence[Lint] = ()


class Compilation(Frozen):
    """A ruleset, with its problems and what an editor needs to know of its names."""

    ruleset: Ruleset
    """If there are errors it is partial, and good only for an editor."""
    diagnostics: tuple[Diagnostic, ...]
    index: NameIndex
    resolvers: Mapping[str, PackResolver]
    abstract: Sequence[Entry] = ()
    """The entries that exist only to be extended, and so are not in the ruleset."""
    removed_secrets: frozenset[Key] = frozenset()
    """The GM-only entries among those that a pack removed."""

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)

    @property
    def scope(self) -> Scope:
        """Names as the pack being built sees them."""
        return self.index.scopes[self.ruleset.pack.name]

    @cached_property
    def definitions(self) -> Mapping[Key, Place]:
        """Where each entry's id is declared, abstract and removed ones too."""
        return {key: declared.place for key, declared in self.index.declared.items()}

    def mentions(self, document: Document) -> list[tuple[Place, Key]]:
        """Every place in a file that names an entry, other than to define it."""
        return _mentions(self.index, self.resolvers, document.source)


def compile_ruleset(
    packs: Sequence[Pack], extensions: Extensions, memo: Memo | None = None
) -> Compilation:
    """Compile the last of `packs`, each of which comes after those that it requires.

    With the same `memo` again, only what depends on a new `Document` or `DataFile` is redone.
    """
    packs = _in_fixed_order(packs)
    memo = Memo(enabled=False) if memo is None else memo
    memo.begin()
    vocabulary, found = _vocabulary(packs, extensions, memo)
    problems = [*found, *(d for pack in packs for doc in pack.documents for d in doc.diagnostics)]

    def headers(pack: Pack, document: Document) -> Headers:
        read = partial(read_headers, pack.name, document, vocabulary.kinds)
        return memo.get((pack.name, document.source), (document, vocabulary), read, owner=pack.name)

    index = NameIndex(packs, headers)
    if has_errors(found):
        # Every use of a kind whose schema is broken would be one more error.
        ruleset = Ruleset(packs, extensions.system, vocabulary.kinds, {})
        return Compilation(ruleset, in_reading_order(problems), index, {})
    vocabularies = _with_declarations(vocabulary, packs, memo, problems)
    resolvers = {
        name: PackResolver(vocabularies[name], scope, with_tests=scope.pack is packs[-1])
        for name, scope in index.scopes.items()
    }
    files = [file for resolver in resolvers.values() for file in resolver.resolve_all(index, memo)]
    assembly = Assembly(files, index, vocabulary.kinds, memo)
    removed = _removed(assembly.removals, index, packs)
    ruleset = Ruleset(
        packs=packs,
        system=extensions.system,
        kinds=vocabulary.kinds,
        entries=unlinked(assembly.entries, removed),
        qualified=index.qualified(assembly.entries, index.scopes[packs[-1].name]),
        removed=removed,
        tests=tuple(test for file in files for test in file.tests),
        events=_by_id(each for file in files for each in file.events),
        procedures=_by_id(each for file in files for each in file.procedures),
    )
    sound = [ruleset.entries[entry.key] for entry in assembly.entries_without_errors()]
    checks = [check for file in files for check in file.checks]
    problems += index.diagnostics + assembly.diagnostics
    problems += (problem for file in files for problem in file.diagnostics)
    problems += uses_of_removed(
        ruleset, assembly.removals, cache(partial(_mentions, index, resolvers))
    )
    problems += grant_cycles(ruleset)
    problems += call_cycles(ruleset)
    problems += broken_quotes(ruleset, sound)
    problems += failed_checks(ruleset, sound, checks, index.scopes, assembly.evaluator)
    problems += assembly.evaluator.diagnostics
    problems += lint(ruleset, sound)
    problems += links_to_secrets(ruleset)
    if not has_errors(problems):
        ruleset = with_procedures_counted(ruleset).with_declarations_in_system()
        problems += events_never_fired(ruleset)
        problems += effects_never_borne(ruleset)
        problems += (problem for each in extensions.lints for problem in each.run(ruleset))
    removed_secrets = frozenset(
        key
        for key in assembly.removals
        if is_gm_only(vocabulary.kinds[key.kind], assembly.written(key, "gm_only"))
    )
    abstract = assembly.abstract_entries()
    return Compilation(
        ruleset, in_reading_order(problems), index, resolvers, abstract, removed_secrets
    )


def _in_fixed_order(packs: Sequence[Pack]) -> tuple[Pack, ...]:
    """By depth and then name, so that the order of `requires` never matters."""
    depth: dict[str, int] = {}
    for pack in packs:
        depth[pack.name] = 1 + max((depth[name] for name in pack.requires), default=0)
    return (*sorted(packs[:-1], key=lambda pack: (depth[pack.name], pack.name)), packs[-1])


def _vocabulary(
    packs: Sequence[Pack], extensions: Extensions, memo: Memo
) -> tuple[Vocabulary, list[Diagnostic]]:
    files: list[tuple[DataFile, str | None]] = [(file, None) for file in extensions.schemas]
    files += [(file, pack.name) for pack in packs for file in pack.schemas]
    below = required_packs(packs)
    not_in_english = tuple(pack.name for pack in packs if pack.language.split("-")[0] != "en")

    def read() -> tuple[Vocabulary, list[Diagnostic]]:
        from .schemas.kinds import read_kinds  # Few edits change a schema.

        kinds, problems = read_kinds(files, below, not_in_english)
        functions = {function.name: function for function in extensions.functions}
        return Vocabulary(extensions.system, kinds, functions), problems

    inputs = (extensions.system, *extensions.functions, *(file for file, _ in files))
    key = ("vocabulary", not_in_english, *(pack for _, pack in files), *below.items())
    return memo.get(key, inputs, read)


def _with_declarations(
    vocabulary: Vocabulary, packs: Sequence[Pack], memo: Memo, problems: list[Diagnostic]
) -> dict[str, Vocabulary]:
    """Each pack's vocabulary, with the events and procedures that the pack can see."""
    written = [
        each
        for pack in packs
        for document in pack.documents
        for each in memo.get(
            ("defined", pack.name, document.source),
            (document,),
            definitions_in,
            pack,
            document,
            owner=pack.name,
        )
    ]
    signatures, found = read_signatures(written, packs, vocabulary.system, vocabulary.kinds)
    problems += found
    vocabularies = {}
    for name, below in required_packs(packs).items():
        seen = signatures.seen_from({name, *below})
        # Signatures hold places, and an edited file may keep the nodes that did not change.
        own = [each for each in written if each.pack == name or each.pack in below]
        nodes = [part for each in own for part in (each.source, each.node)]
        key = ("declared", name, tuple(seen.events), tuple(seen.procedures), *sorted(seen.in_error))
        extend = partial(replace, vocabulary, declared=seen)
        vocabularies[name] = memo.get(key, (vocabulary, *nodes), extend) if nodes else vocabulary
    return vocabularies


def _by_id(definitions: Iterable[D]) -> dict[str, D]:
    return {each.id: each for each in sorted(definitions, key=lambda each: each.id)}


def _removed(
    removals: Mapping[Key, Place], index: NameIndex, packs: Sequence[Pack]
) -> tuple[Removed, ...]:
    pack_of = {document.source: pack.name for pack in packs for document in pack.documents}
    return tuple(
        Removed(key, index.declared[key].name, pack_of[place.source])
        for key, place in sorted(removals.items())
    )


def _mentions(
    index: NameIndex, resolvers: Mapping[str, PackResolver], source: Source
) -> list[tuple[Place, Key]]:
    for name, resolver in resolvers.items():
        for document in index.scopes[name].pack.documents:
            if document.source is source:
                return resolver.mentions(document, index)
    return []
