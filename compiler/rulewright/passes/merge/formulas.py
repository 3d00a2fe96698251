"""Evaluating formulas, by running the Python that they compiled to."""

import sys
from collections.abc import Collection, Mapping
from functools import lru_cache
from importlib import import_module
from types import CodeType
from typing import Any

from ...code.compile import CompiledFormula
from ...code.python import link
from ...diagnostics import Diagnostic, Related, error
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.shapes import with_defaults
from ...model.values import DiceValue, Key
from ...names.scope import Declared
from ...runtime import limits
from ...runtime.errors import RuleError
from ...runtime.expressions import Steps, bounded
from ...runtime.types import Member, Type
from ...runtime.values import FrozenMap
from ..resolve.bodies import PendingFormula
from .drafts import Draft
from .formula_objects import DraftView, RecordView, UnavailableError, from_runtime, to_runtime

_LONGEST_CHAIN = 2 * limits.NESTING


class Evaluator:
    """Evaluates formulas on demand, and keeps each result until something that it read changes."""

    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.entries_in_error: set[Key] = set()
        self._kinds = kinds
        self._drafts: Mapping[Key, Draft] = {}
        self._declared: Mapping[Key, Declared] = {}
        self._remaining: Collection[Key] = ()
        self._consulted: dict[Key, Draft | None] = {}
        self._names: dict[Key, str] = {}
        """Those that were read from an entry's heading, which its draft does not hold."""
        self._values: dict[tuple[Key, str], Any] = {}
        self._read: dict[tuple[Key, str], Any] = {}
        self._answers: dict[tuple[object, ...], tuple[object, Any]] = {}
        self._failed: set[tuple[Key, str]] = set()
        self._in_progress: list[tuple[Key, str]] = []
        self._views: dict[Key, DraftView] = {}
        self._of_kind: dict[str, tuple[Key, ...]] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Views hold closures and answers hold ids, so they are remade. `move_to` sets the rest."""
        unsaved = ("_read", "_answers", "_views", "_drafts", "_declared", "_remaining")
        return vars(self) | {name: {} for name in unsaved}

    def move_to(
        self,
        drafts: Mapping[Key, Draft],
        declared: Mapping[Key, Declared],
        remaining: Collection[Key],
    ) -> bool:
        """Switch to these entries. Return whether all earlier results are still correct."""
        self._drafts, self._declared, self._remaining = drafts, declared, remaining
        return (
            not (self.diagnostics or self._failed)
            and all(_reads_alike(drafts.get(key), old) for key, old in self._consulted.items())
            and all(declared[key].name == name for key, name in self._names.items())
            and all(keys == self._listed(kind) for kind, keys in self._of_kind.items())
        )

    def ask(self, formula: CompiledFormula, entry: Entry) -> Any:
        """A check's formula on a finished entry. Entries with the same values share the answer."""
        names = formula.own_fields
        held = [entry] if names is None else [entry.fields.get(name) for name in names]
        slot = (formula.code, entry.key.kind, *map(id, held))
        if slot not in self._answers:
            fields = self._kinds[entry.kind].all_fields
            converted: dict[str, Any] = {}  # A loop may read a field at each turn.

            def read(key: Key, attribute: str) -> Any:
                field = fields.get(attribute) or fields.get(attribute.removesuffix("_"))
                if field is None or field.name not in entry.fields:
                    return self._absent(key, attribute, field)
                if field.name not in converted:
                    value = entry.fields[field.name]
                    converted[field.name] = to_runtime(value, field.type, self._view)
                return converted[field.name]

            own = DraftView(self._view(entry.key)._key, read)
            self._answers[slot] = (held, self._run(formula, own))
        return self._answers[slot][1]

    def _absent(self, key: Key, attribute: str, field: Member | None) -> Any:
        if field is None or field.name == "name":
            return self._attribute(key, attribute)
        return to_runtime(None, field.type, self._view)

    def field(self, key: Key, name: str) -> Any:
        """A field's value with formulas evaluated, or None if it has none."""
        slot, draft = (key, name), self._drafts.get(key)
        if slot in self._values:
            return self._values[slot]
        self._consulted[key] = draft
        if draft is None or name in draft.in_error or slot in self._failed:
            raise UnavailableError
        member = self._kinds[key.kind].all_fields[name]
        value = draft.fields.get(name, member.default)
        if value is None and member.required:
            raise UnavailableError
        self._in_progress.append(slot)
        try:
            value = self._evaluated(value, key) if draft.has_formulas else value
        except UnavailableError:
            self._failed.add(slot)
            self.entries_in_error.add(key)
            raise
        finally:
            self._in_progress.pop()
        self._values[slot] = value = None if value is None else with_defaults(value, member.type)
        return value

    def _run(self, formula: CompiledFormula, own: DraftView, stored_as: Type | None = None) -> Any:
        """The formula's result. With `stored_as`, it is given as the value of such a field."""
        key = own._key
        self._refuse_cycle(formula)
        names: dict[str, Any] = {
            "self": own,
            "steps": Steps(),
            "_entry": lambda *parts: self._view(Key(*parts)),
            "_entries": self._entries,
            "_record": RecordView,
            **_imported(formula.imports),
        }
        try:
            result = bounded(eval(_compiled(formula.code), names))
            return result if stored_as is None else from_runtime(result, stored_as)
        except (RuleError, ArithmeticError) as problem:
            why = problem.message if isinstance(problem, RuleError) else "it divides by zero"
            self.diagnostics.append(
                error(
                    "formula-failed",
                    f"this formula has no result for {self._declared[key].name}: {why}",
                    formula.place,
                    problem.hint if isinstance(problem, RuleError) else None,
                    [Related("worked out for this entry", self._declared[key].place)],
                )
            )
            raise UnavailableError from None

    def _evaluated(self, value: Any, key: Key) -> Any:
        if isinstance(value, PendingFormula):
            result = self._run(value.formula, self._view(key), value.type)
            if isinstance(result, DiceValue) and not 0 <= result.count <= limits.POOL_DICE:
                message = f"this formula gives {result}; a pool holds 0 to {limits.POOL_DICE} dice"
                entry = Related("worked out for this entry", self._declared[key].place)
                self.diagnostics.append(
                    error("too-many-dice", message, value.formula.place, None, [entry])
                )
                raise UnavailableError
            return result
        if isinstance(value, tuple):
            return tuple(self._evaluated(item, key) for item in value)
        if isinstance(value, FrozenMap):
            rows = ((name, self._evaluated(item, key)) for name, item in value.items())
            return FrozenMap((name, item) for name, item in rows if item is not None)
        return value

    def _refuse_cycle(self, formula: CompiledFormula) -> None:
        chain = self._in_progress
        if chain and chain[-1] in chain[:-1]:
            circle = chain[chain.index(chain[-1]) :]
            alone = len({key for key, _ in circle}) == 1
            steps = " needs ".join(
                f"`{name if alone else f'{key.id}.{name}'}`" for key, name in circle
            )
            message = f"formulas depend on each other in a circle: {steps}"
        elif len(chain) > _LONGEST_CHAIN:
            message = f"this formula waits on a chain of more than {_LONGEST_CHAIN} others"
        else:
            return
        self.diagnostics.append(error("formula-cycle", message, formula.place))
        raise UnavailableError

    def _view(self, key: Key) -> DraftView:
        if key not in self._views:
            self._views[key] = DraftView(key, self._attribute)
        return self._views[key]

    def _attribute(self, key: Key, attribute: str) -> Any:
        if (key, attribute) not in self._read:
            fields = self._kinds[key.kind].all_fields
            name = attribute if attribute in fields else attribute.removesuffix("_")
            if name not in fields:
                raise AttributeError(attribute)
            value = to_runtime(self.field(key, name), fields[name].type, self._view)
            if name == "name" and not value:
                value = self._names[key] = self._declared[key].name
            self._read[key, attribute] = value
        return self._read[key, attribute]

    def _entries(self, kind: str) -> tuple[DraftView, ...]:
        if kind not in self._of_kind:
            self._of_kind[kind] = self._listed(kind)
        return tuple(map(self._view, self._of_kind[kind]))

    def _listed(self, kind: str) -> tuple[Key, ...]:
        keys = (
            key for key in self._remaining if key.kind == kind and not self._declared[key].abstract
        )
        return tuple(sorted(keys, key=lambda key: (key.id, key.pack)))


def _reads_alike(one: Draft | None, other: Draft | None) -> bool:
    """Whether a formula would read the same values from both.

    An edit gives a new draft to each entry that the file defines or patches, changed or not.
    """
    if one is other or one is None or other is None:
        return one is other
    # To `==`, 1 is 1.0 and a table has no order. The `repr` of a formula gives its identity.
    return one.in_error == other.in_error and repr(one.fields) == repr(other.fields)


def _imported(imports: frozenset[tuple[str, str]]) -> dict[str, Any]:
    names = {}
    for module, imported in imports:
        name, _, alias = imported.partition(" as ")
        names[alias or name] = getattr(sys.modules.get(module) or import_module(module), name)
    return names


@lru_cache(maxsize=4096)
def _compiled(code: str) -> CodeType:
    return compile(link(code, lambda key: f"_entry{tuple(key)!r}"), "<formula>", "eval")
