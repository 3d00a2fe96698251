"""Combining the declarations of all files into entries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...diagnostics import Diagnostic
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.values import Key
from ...names.index import NameIndex
from ...names.scope import Declared
from ...source import Place
from ..memo import Memo
from ..resolve.bodies import ResolvedBody
from ..resolve.declarations import Resolved
from .build_entry import EntryBuilder
from .drafts import Draft, merge
from .entry_validation import Verdicts
from .formulas import Evaluator


class Assembly:
    def __init__(
        self,
        files: Sequence[Resolved],
        index: NameIndex,
        kinds: Mapping[str, Kind],
        memo: Memo,
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.removals: dict[Key, Place] = dict(each for file in files for each in file.removals)
        self.entries: dict[Key, Entry] = {}
        self._index = index
        self._kinds = kinds
        self._memo = memo
        self._definitions = {body.by.entry: body for file in files for body in file.definitions}
        self._patches: dict[Key, list[ResolvedBody]] = {}
        order = {name: position for position, name in enumerate(index.scopes)}
        patches = (patch for file in files for patch in file.patches)
        # By their text within a pack, so that the names of files do not matter.
        for patch in sorted(patches, key=lambda patch: (order[patch.by.pack], _text(patch))):
            self._patches.setdefault(patch.by.entry, []).append(patch)
        self._drafts: dict[Key, Draft] = {}
        self._faulty: set[Key] = set()
        for key in self._definitions:
            self._draft(key)
        remaining = {key: draft for key, draft in self._drafts.items() if key not in self.removals}
        entries = (self._drafts, index.declared, remaining)
        self.evaluator = memo.get(
            "evaluator", (kinds,), Evaluator, kinds, still_valid=lambda old: old.move_to(*entries)
        )
        self.evaluator.move_to(*entries)
        self._build_entries(remaining)

    def entries_without_errors(self) -> list[Entry]:
        """The entries to lint. A warning about an entry with errors would only be noise."""
        return [
            entry
            for key, entry in self.entries.items()
            if not self._drafts[key].in_error
            and key not in self._faulty
            and key not in self._index.misdeclared
        ]

    def abstract_entries(self) -> list[Entry]:
        """They have no `fields`, since their formulas may need what only a child gives."""
        drafts = ((self._index.declared[key], draft) for key, draft in self._drafts.items())
        return [
            Entry(
                each.key, each.name, each.parameters, {}, draft.effects, "table-ruled",
                each.parent, each.place, draft.contributions,
            )
            for each, draft in drafts
            if each.abstract and each.key not in self.removals
        ]  # fmt: skip

    def written(self, key: Key, field: str) -> object:
        """A field as it stands before formulas and defaults, even if its entry is removed."""
        return self._drafts[key].fields.get(field) if key in self._drafts else None

    def _draft(self, key: Key) -> Draft | None:
        draft = self._drafts.get(key)
        if draft is None and key in self._definitions:
            parent_key = self._index.declared[key].parent
            parent = self._draft(parent_key) if parent_key else None
            definition, patches = self._definitions[key], self._patches.get(key, ())
            scopes = self._index.scopes
            # Which patches clash depends on who requires whom.
            name = (key, *(tuple(scopes[p.by.pack].visible) for p in patches)) if patches else key
            inputs = (parent, definition, *patches)
            draft = self._memo.get(
                name, inputs, merge, parent, definition, patches, scopes, owner=key.pack
            )
            self._drafts[key] = draft
            self.diagnostics += draft.diagnostics
        return draft

    def _build_entries(self, drafts: Mapping[Key, Draft]) -> None:
        builders: dict[str, EntryBuilder] = {}
        verdicts: dict[str, Verdicts] = self._memo.get(
            "verdicts", (self._kinds,), defaultdict, dict
        )

        def build(declared: Declared, draft: Draft) -> tuple[Entry, tuple[Diagnostic, ...]]:
            kind = declared.key.kind
            if kind not in builders:
                builders[kind] = EntryBuilder(self._kinds[kind], verdicts[kind])
            return builders[kind].build(declared, draft, self.evaluator)

        for key in sorted(drafts, key=lambda key: (key.kind, key.id, key.pack)):
            declared, draft = self._index.declared[key], drafts[key]
            if declared.abstract:
                continue
            inputs = (draft, declared.sound, draft.has_formulas and self.evaluator)
            self.entries[key], problems = self._memo.get(
                ("entry", key), inputs, build, declared, draft, owner=key.pack
            )
            if problems or not declared.sound or key in self.evaluator.entries_in_error:
                self.diagnostics += problems
                self._faulty.add(key)


def _text(patch: ResolvedBody) -> list[str]:
    node = patch.by.declaration
    return patch.by.source.text[node.start : node.end].split()
