"""Indexing every pack's names, and finding each entry's parent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ..diagnostics import Diagnostic, Related, error, warning
from ..model.packs import Pack
from ..model.values import Key
from ..runtime import limits
from ..runtime.spelling import fold
from ..source import Place
from ..syntax import tree
from .finder import Finder
from .headers import Headers, spellings, words_of
from .scope import FORMER, Declared, Scope, Spellings


def target_of(finder: Finder, kind: str, phrase: tree.Phrase) -> Declared | None:
    """The entry that `extends`, `patch` or `remove` names."""
    place = Place(finder.source, phrase.name_start, phrase.end)
    query = ((kind,), phrase.whole, phrase.pack)
    return finder.choose(finder.candidates(*query), query, place, by_id=True, abstract=True)


class NameIndex:
    def __init__(
        self, packs: Sequence[Pack], headers: Callable[[Pack, tree.Document], Headers]
    ) -> None:
        self.scopes: dict[str, Scope] = {}
        self.declared: dict[Key, Declared] = {}
        self.diagnostics: list[Diagnostic] = []
        self.colliding: set[Key] = set()
        """Entries whose kind and id another pack uses too."""
        self.misdeclared: set[Key] = set()
        """Entries whose id is in error."""
        self._first_with_id: dict[tuple[str, str], Key] = {}
        for pack in packs:
            self._add(pack, [headers(pack, document) for document in pack.documents])

    def _add(self, pack: Pack, files: list[Headers]) -> None:
        table: Spellings = {}
        own: list[Declared] = []
        for file in files:
            self.diagnostics += file.diagnostics
            at_fault = {each.place for each in file.diagnostics}
            for entry, spelt in file.declared:
                if at_fault and entry.place in at_fault:
                    self.misdeclared.add(entry.key)
                if entry.key in self.declared:
                    self._duplicate(entry, self.declared[entry.key])
                    continue
                if entry.definition and entry.definition.parent:
                    entry = replace(entry)  # Its ancestry is filled in; headers are reused.
                self.declared[entry.key] = entry
                own.append(entry)
                for spelling in spelt:
                    table.setdefault(spelling, []).append(entry)
        scope = Scope(pack, table, own, [self.scopes[name] for name in pack.requires])
        self.scopes[pack.name] = scope
        self._warn_of_shared_names(scope)
        self._add_patched_names(scope)
        for entry in own:
            first = self._first_with_id.setdefault(entry.key[1:], entry.key)
            if first.pack != pack.name:
                self.colliding.update((first, entry.key))
                self._warn_of_reuse(scope, entry)
            if entry.formerly:
                self._check_former_ids(scope, entry)
        self._settle_ancestry(scope)

    def _duplicate(self, entry: Declared, first: Declared) -> None:
        if entry.definition and first.definition:
            self.diagnostics.append(
                error(
                    "duplicate-entry",
                    f"{entry.key.kind} `{entry.key.id}` is defined twice",
                    entry.place,
                    "give one of them another id",
                    [Related("first defined here", first.place)],
                )
            )

    def _warn_of_shared_names(self, scope: Scope) -> None:
        below = [each.spellings for each in scope.visible.values() if each is not scope]
        older_names = {spelling for table in below for spelling in table}
        for spelling, own in scope.spellings.items():
            if (len(own) > 1 or spelling in older_names) and not spelling.startswith(FORMER):
                first: dict[str, Declared] = {}
                older = (each for table in below for each in table.get(spelling, ()))
                for entry in (*older, *sorted(own, key=lambda each: each.key)):
                    other = first.setdefault(entry.key.kind, entry)
                    if entry.key.pack == scope.pack.name and _are_namesakes(entry, other):
                        self.diagnostics.append(_shared_name(spelling, entry, other))

    def _add_patched_names(self, scope: Scope) -> None:
        additions = []
        for document in scope.pack.documents:
            for node in document.declarations:
                if isinstance(node, tree.Patch):
                    names = words_of(node.body, "name") + words_of(node.body, "aliases")
                    found = scope.find((node.kind.text,), node.target.whole, node.target.pack)
                    if len(found) == 1:
                        additions.append(
                            (found[0], spellings(names, words_of(node.body, "formerly")))
                        )
        for entry, spelt in additions:
            for spelling in spelt:
                scope.spellings.setdefault(spelling, []).append(entry)

    def _warn_of_reuse(self, scope: Scope, entry: Declared) -> None:
        _, kind, id = entry.key
        for pack in scope.visible:
            older = self.declared.get(Key(pack, kind, id))
            if older and older is not entry and entry.definition:
                self.diagnostics.append(
                    warning(
                        "reused-id",
                        f"{pack} already has the {kind} `{id}`; from this pack on, the id means "
                        "the new one",
                        entry.place,
                        f"to change the existing one, write `patch {kind} {id} {{ … }}`",
                        [Related("the existing one", older.place)],
                    )
                )

    def _check_former_ids(self, scope: Scope, entry: Declared) -> None:
        for old in entry.formerly:
            rivals = [
                other
                for other in scope.spellings[FORMER + fold(old)]
                if other.key.kind == entry.key.kind and other.key < entry.key
            ]
            holder = self.declared.get(entry.key._replace(id=old))
            for other in [holder] if holder else rivals[:1]:
                self.diagnostics.append(
                    error(
                        "former-id-in-use",
                        f"`{old}` cannot be a former id of `{entry.key.id}`: it is in use",
                        entry.place,
                        related=[Related("by this entry", other.place)],
                    )
                )

    def _settle_ancestry(self, scope: Scope) -> None:
        children = []
        for entry in scope.declared:
            if entry.definition and entry.definition.parent:
                parent = self._find_parent(scope, entry, entry.definition.parent)
                entry.parent = parent.key if parent else None
                entry.sound &= parent is not None
                children.append(entry)
        lines = [(entry, self._ancestors(entry)) for entry in children]
        for entry, ancestors in sorted(lines, key=lambda line: len(line[1] or ())):
            if ancestors is None:
                entry.parent, entry.sound = None, False
            elif ancestors:
                self._inherit_parameters(entry, ancestors[0])

    def _find_parent(self, scope: Scope, entry: Declared, phrase: tree.Phrase) -> Declared | None:
        finder = Finder(scope, entry.source)
        if not phrase.pack and finder.candidates((entry.key.kind,), phrase.whole) == [entry]:
            # A reused id may extend the entry that it shadows.
            below = [self.scopes[name] for name in scope.pack.requires]
            older = Scope(scope.pack, {}, (), below).find((entry.key.kind,), phrase.whole)
            if len(older) == 1:
                return older[0]
        parent = target_of(finder, entry.key.kind, phrase)
        self.diagnostics += finder.diagnostics
        return parent

    def _ancestors(self, entry: Declared) -> list[Declared] | None:
        """Its ancestors, parent first; None if they form a circle or are too many."""
        line = [entry]
        while line[-1].parent is not None:
            parent = self.declared[line[-1].parent]
            if parent in line:
                if parent is entry and entry.key == min(each.key for each in line):
                    self.diagnostics.append(_cycle(line))
                return None
            if len(line) > limits.EXTENDS_DEPTH:
                if all(each.code != "extends-too-deep" for each in self.diagnostics):
                    message = f"`extends` goes more than {limits.EXTENDS_DEPTH} entries deep"
                    self.diagnostics.append(error("extends-too-deep", message, entry.place))
                return None
            line.append(parent)
        return line[1:]

    def _inherit_parameters(self, entry: Declared, parent: Declared) -> None:
        entry.sound &= parent.sound
        if not entry.parameters:
            entry.parameters = parent.parameters
        elif entry.sound and parent.parameters and parent.parameters != entry.parameters:
            entry.sound = False
            self.diagnostics.append(
                error(
                    "parameters-differ",
                    f"`{entry.key.id}` has other parameters than the entry that it extends",
                    entry.place,
                    "leave them out: they are inherited",
                    [Related("extends this", parent.place)],
                )
            )

    def qualified(self, living: Mapping[Key, object], root: Scope) -> frozenset[Key]:
        """The colliding entries that do not keep their bare id in the root pack."""
        groups: dict[tuple[str, str], list[Key]] = {}
        for key in self.colliding:
            if key in living:
                groups.setdefault(key[1:], []).append(key)
        return frozenset(
            key
            for keys in groups.values()
            for key in keys
            if not all(root.visible[key.pack].sees(other.pack) for other in keys)
        )


def _are_namesakes(entry: Declared, other: Declared) -> bool:
    """Whether to warn that the two share a name. Sharing an id has a different warning."""
    usable = all(each.definition and not each.abstract for each in (entry, other))
    return usable and entry.key.id != other.key.id


def _shared_name(spelling: str, entry: Declared, other: Declared) -> Diagnostic:
    name = next((n for n in (entry.name, *entry.aliases) if fold(n) == spelling), entry.key.id)
    return warning(
        "shared-name",
        f"`{name}` also names the {other.key.kind} `{other.key.id}`, so it could mean either",
        entry.place,
        "give one of them another name",
        [Related("the other", other.place)],
    )


def _cycle(line: list[Declared]) -> Diagnostic:
    circle = " extends ".join(f"`{each.key.id}`" for each in [*line, line[0]])
    return error(
        "extends-cycle",
        f"entries extend each other in a circle: {circle}",
        line[0].place,
        "remove one `extends`",
        [Related("part of the circle", each.place) for each in line[1:]],
    )
