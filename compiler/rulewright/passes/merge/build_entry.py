"""From a draft to an entry: formulas, defaults and validation."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ...diagnostics import Diagnostic, error
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.shapes import has_type, holds_records, with_defaults
from ...model.values import Placeholder, Prose
from ...names.scope import Declared
from ...runtime.entries import Automation
from .drafts import Draft
from .entry_validation import KindValidator, Verdicts
from .formula_objects import UnavailableError
from .formulas import Evaluator


class EntryBuilder:
    """Builds the entries of one kind from their drafts."""

    def __init__(self, kind: Kind, verdicts: Verdicts) -> None:
        self._validator = KindValidator(kind, verdicts)
        self._own_fields = kind.fields
        members = [
            (member.name, member.default, member.type, holds_records(member.type))
            for member in kind.all_fields.values()
            if member.name not in ("name", "abstract")
        ]
        # Most entries of a kind give the same few fields.
        self._members_with_values = cache(
            lambda given: [each for each in members if each[0] in given or each[1] is not None]
        )
        self._engine_reads_all = kind.schema.get("x-engine") is True
        self._engine_reads = [
            name for name in kind.fields if kind.field_schema(name).get("x-engine")
        ]

    def build(
        self, declared: Declared, draft: Draft, evaluator: Evaluator
    ) -> tuple[Entry, tuple[Diagnostic, ...]]:
        fields: dict[str, Any] = {}
        in_error = draft.in_error
        mistyped: list[str] = []
        for name, default, type, nested in self._members_with_values(tuple(draft.fields)):
            if (value := draft.fields.get(name, default)) is None:
                continue
            if draft.has_formulas:
                try:
                    value = evaluator.field(declared.key, name)
                except UnavailableError:
                    value, in_error = None, in_error | {name}
                # A branch of the wrong type is only a warning, until a formula takes it.
                if name in self._own_fields and not has_type(value, type):
                    mistyped.append(name)
            elif nested:
                value = with_defaults(value, type)
            if value is not None:
                fields[name] = value
        entry = Entry(
            key=declared.key,
            name=draft.fields.get("name", declared.name),
            parameters=declared.parameters,
            fields=fields,
            effects=draft.effects,
            automation=self._automation(draft),
            parent=declared.parent,
            place=declared.place,
            contributions=draft.contributions,
            earlier=draft.earlier,
        )
        if not declared.sound:
            return entry, ()
        invalid = self._validator.problems(entry, in_error, mistyped)
        return entry, (*invalid, *_other_errors(entry, in_error))

    def _automation(self, draft: Draft) -> Automation:
        runs = (
            self._engine_reads_all
            or any(draft.fields.get(name) for name in self._engine_reads)
            or any(e.code.changes or e.code.verbs or e.code.settles for e in draft.effects)
        )
        if not runs:
            return "table-ruled"
        left = draft.fields.get("at_table")
        return "partly automated" if left and getattr(left, "written", True) else "automated"


def _other_errors(entry: Entry, in_error: frozenset[str]) -> Iterator[Diagnostic]:
    """The errors that a schema cannot express."""
    if not entry.name.strip():
        yield error("invalid-value", "a name cannot be empty", entry.place)
    for name, value in entry.fields.items():
        if type(value) is Prose and (len(value.parts) != 1 or type(value.parts[0]) is not str):
            known = {"name", *entry.fields, *in_error, *(p.name for p in entry.parameters)}
            for part in value.parts:
                if isinstance(part, Placeholder) and part.name not in known:
                    message = (
                        f"`{name}` shows `{{{part.name}}}`, but `{entry.id}` has no `{part.name}`"
                    )
                    yield error("empty-placeholder", message, entry.place_of(name))
    if entry.key.kind == "die":
        fields: Mapping[str, Any] = entry.fields
        faces = len(fields.get("faces", ()))
        if faces and max(fields.get("effect_on", ()), default=0) > faces:
            message = f"`effect_on` counts faces, and this die has only {faces}"
            yield error("invalid-value", message, entry.place_of("effect_on"))
