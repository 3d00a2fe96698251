"""Working formulas out, by running the Python that they compiled to."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from importlib import import_module
from types import CodeType
from typing import Any

from ..diagnostics import Diagnostic, Related, error
from ..effects.code import link
from ..effects.compile import CompiledFormula
from ..model.kinds import Kind
from ..model.shapes import with_defaults
from ..model.values import DiceValue, Key
from ..names.scope import Declared
from ..runtime import limits
from ..runtime.errors import RuleError
from ..runtime.expressions import Steps, bounded
from ..runtime.values import FrozenMap
from .bodies import Pending
from .merge import Draft
from .views import EntryView, RecordView, UnavailableError, from_view, to_view

_LONGEST_CHAIN = 2 * limits.NESTING


class Evaluator:
    def __init__(
        self,
        drafts: Mapping[Key, Draft],
        declared: Mapping[Key, Declared],
        kinds: Mapping[str, Kind],
        living: Collection[Key],
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.entries_in_error: set[Key] = set()
        self._drafts = drafts
        self._declared = declared
        self._kinds = kinds
        self._living = living
        self._values: dict[tuple[Key, str], Any] = {}
        self._read: dict[tuple[Key, str], Any] = {}
        self._failed: set[tuple[Key, str]] = set()
        self._working: list[tuple[Key, str]] = []
        self._views: dict[Key, EntryView] = {}
        self._of_kind: dict[str, tuple[EntryView, ...]] = {}

    def field(self, key: Key, name: str) -> Any:
        """A field's value with formulas worked out, or None if it has none."""
        slot, draft = (key, name), self._drafts.get(key)
        if slot in self._values:
            return self._values[slot]
        if draft is None or name in draft.in_error or slot in self._failed:
            raise UnavailableError
        member = self._kinds[key.kind].all_fields[name]
        value = draft.fields.get(name, member.default)
        if value is None and member.required:
            raise UnavailableError
        self._working.append(slot)
        try:
            value = self._worked_out(value, key) if draft.has_formulas else value
        except UnavailableError:
            self._failed.add(slot)
            self.entries_in_error.add(key)
            raise
        finally:
            self._working.pop()
        self._values[slot] = value = None if value is None else with_defaults(value, member.type)
        return value

    def run(self, formula: CompiledFormula, key: Key) -> Any:
        self._refuse_cycle(formula)
        names: dict[str, Any] = {
            "self": self._view(key),
            "steps": Steps(),
            "_entry": lambda *parts: self._view(Key(*parts)),
            "_entries": self._entries,
            "_record": RecordView,
        }
        for module, imported in formula.imports:
            name, _, alias = imported.partition(" as ")
            names[alias or name] = getattr(import_module(module), name)
        try:
            return bounded(eval(_compiled(formula.code), names))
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

    def _worked_out(self, value: Any, key: Key) -> Any:
        if isinstance(value, Pending):
            result = from_view(self.run(value.formula, key), value.type)
            if isinstance(result, DiceValue) and not 0 <= result.count <= limits.POOL_DICE:
                message = f"this formula gives {result}; a pool holds 0 to {limits.POOL_DICE} dice"
                entry = Related("worked out for this entry", self._declared[key].place)
                self.diagnostics.append(
                    error("too-many-dice", message, value.formula.place, None, [entry])
                )
                raise UnavailableError
            return result
        if isinstance(value, tuple):
            return tuple(self._worked_out(item, key) for item in value)
        if isinstance(value, FrozenMap):
            rows = ((name, self._worked_out(item, key)) for name, item in value.items())
            return FrozenMap((name, item) for name, item in rows if item is not None)
        return value

    def _refuse_cycle(self, formula: CompiledFormula) -> None:
        chain = self._working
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

    def _view(self, key: Key) -> EntryView:
        if key not in self._views:
            self._views[key] = EntryView(key, self._attribute)
        return self._views[key]

    def _attribute(self, key: Key, attribute: str) -> Any:
        if (key, attribute) not in self._read:
            fields = self._kinds[key.kind].all_fields
            name = attribute if attribute in fields else attribute.removesuffix("_")
            if name not in fields:
                raise AttributeError(attribute)
            value = to_view(self.field(key, name), fields[name].type, self._view)
            self._read[key, attribute] = (
                (value or self._declared[key].name) if name == "name" else value
            )
        return self._read[key, attribute]

    def _entries(self, kind: str) -> tuple[EntryView, ...]:
        if kind not in self._of_kind:
            keys = (k for k in self._living if k.kind == kind and not self._declared[k].abstract)
            self._of_kind[kind] = tuple(map(self._view, sorted(keys, key=lambda k: (k.id, k.pack))))
        return self._of_kind[kind]


@lru_cache(maxsize=4096)
def _compiled(code: str) -> CodeType:
    return compile(link(code, lambda key: f"_entry{tuple(key)!r}"), "<formula>", "eval")
