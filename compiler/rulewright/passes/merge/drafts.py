"""Applying an entry's parent, definition and patches, in that order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Contribution, Earlier, Effect
from ...model.kinds import NOT_INHERITED
from ...model.values import DiceValue, Ref
from ...names.scope import Scope
from ...runtime import limits
from ...runtime.spelling import closest, did_you_mean, listing
from ...runtime.values import FrozenMap
from ...source import Place
from ...syntax import tree
from ..resolve.bodies import Amount, FieldChange, PendingFormula, ResolvedBody
from .amounts import AmountError, added
from .clashes import are_unrelated, find_clashes, matches


@dataclass(slots=True)
class Draft:
    """An entry with everything applied, before formulas, defaults and validation."""

    fields: dict[str, Any] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    contributions: tuple[Contribution, ...] = ()
    in_error: frozenset[str] = frozenset()
    has_formulas: bool = False
    diagnostics: tuple[Diagnostic, ...] = ()
    earlier: tuple[Earlier, ...] = ()


def merge(
    parent: Draft | None,
    definition: ResolvedBody,
    patches: Sequence[ResolvedBody],
    scopes: Mapping[str, Scope],
) -> Draft:
    draft = Draft()
    if parent:
        inherited = {k: v for k, v in parent.fields.items() if k not in NOT_INHERITED}
        draft = Draft(
            inherited, parent.effects, parent.contributions, parent.in_error, parent.has_formulas
        )
        if parent.earlier:
            own = NOT_INHERITED | {
                s.path[0] for s in definition.settings if len(s.path) == 1 and s.operator == ":"
            }
            draft.earlier = tuple(each for each in parent.earlier if each.field not in own)
    if len(patches) > 1:
        draft.diagnostics = tuple(find_clashes(patches, scopes))
    _apply(draft, definition, ())
    for patch in patches:
        _keep_earlier_values(draft, patch)
        _apply(draft, patch, [other for other in patches if are_unrelated(patch, other, scopes)])
    return draft


def _keep_earlier_values(draft: Draft, patch: ResolvedBody) -> None:
    kept = {each.field for each in draft.earlier if each.pack == patch.by.pack}
    for name in dict.fromkeys(s.path[0] for s in patch.settings if s.path[0] not in kept):
        value = draft.fields.get(name)
        is_formula = draft.has_formulas and _holds_formula(value)
        draft.earlier += (Earlier(patch.by.pack, name, None if is_formula else value, is_formula),)


def _holds_formula(value: object) -> bool:
    if isinstance(value, PendingFormula):
        return True
    items = tuple(value.values()) if isinstance(value, FrozenMap) else value
    return isinstance(items, tuple) and any(map(_holds_formula, items))


def _apply(draft: Draft, body: ResolvedBody, unrelated: Sequence[ResolvedBody]) -> None:
    """Apply one body. It cannot know of `unrelated` patches, so they cause it no errors."""
    draft.contributions += (body.by,)
    draft.has_formulas |= body.has_formulas
    if body.in_error:
        draft.in_error |= body.in_error
    for setting in body.settings:
        if len(setting.path) == 1 and setting.operator == ":":
            draft.fields[setting.path[0]] = setting.value
        elif setting.path[0] not in draft.in_error:
            name = setting.path[0]
            contested = any(s.path[0] == name for other in unrelated for s in other.settings)
            edit = _Edit(draft, body, setting, contested)
            draft.fields[name] = edit.applied(draft.fields.get(name), setting.path[1:])
    if body.effects or body.by.declaration.body.dropped:
        _apply_effects(draft, body, unrelated)


class _Edit:
    def __init__(
        self, draft: Draft, body: ResolvedBody, setting: FieldChange, contested: bool
    ) -> None:
        self._draft = draft
        self._source = body.by.source
        self._setting = setting
        self._contested = contested

    def applied(self, current: Any, path: tuple[Any, ...]) -> Any:
        _, operator, value, line = self._setting
        if not path and operator == ":":
            return value
        if not path and value and isinstance(value[0], Amount):
            return self._adjusted(current, value[0])
        if current is not None and not isinstance(
            current, FrozenMap if path else tuple | FrozenMap
        ):
            what = "a formula" if isinstance(current, PendingFormula) else "a single value"
            place = Place(self._source, line.key.start, line.key.end)
            message = f"`{self._setting.path[0]}` is {what} here, so part of it cannot be changed"
            self._report(error("not-a-list", message, place, "write `:` and the whole new value"))
            return current
        if path:
            rows = dict(current or {})
            rows[path[0]] = self.applied(rows.get(path[0]), path[1:])
            return FrozenMap(rows)
        return (
            self._added(current or (), value) if operator == "+=" else self._removed(current, value)
        )

    def _adjusted(self, current: Any, amount: Amount) -> Any:
        _, operator, _, line = self._setting
        start = amount.default if current is None else current
        why = "it has no value yet" if start is None else "it is a formula here"
        if isinstance(start, int | DiceValue):
            try:
                return added(start, amount.value, 1 if operator == "+=" else -1)
            except AmountError as problem:
                why = str(problem)
        place = Place(self._source, line.key.start, line.value.end)
        message = f"`{operator}` cannot change `{self._setting.path[0]}`: {why}"
        self._report(error("cannot-add", message, place, "write `:` and the whole new value"))
        self._draft.in_error |= {self._setting.path[0]}
        return current

    def _added(self, current: Any, items: tuple[Any, ...]) -> Any:
        if self._contested:
            # Unrelated packs that add the same thing mean it once. Ratings still add.
            items = tuple(
                item
                for item in items
                if item not in current or (isinstance(item, Ref) and item.args)
            )
        if len(current) + len(items) <= limits.LIST_ITEMS:
            return current + items
        node = self._setting.line.value
        message = f"this makes a list of more than {limits.LIST_ITEMS:,} items"
        self._report(error("list-too-long", message, Place(self._source, node.start, node.end)))
        return current

    def _removed(self, current: Any, unwanted: tuple[Any, ...]) -> Any:
        node = self._setting.line.value
        written = node.items if isinstance(node, tree.ListLiteral) else (node,)
        for index, item in enumerate(unwanted):
            if not self._contested and not any(matches(held, item) for held in current or ()):
                at = written[index] if len(written) == len(unwanted) else node
                place = Place(self._source, at.start, at.end)
                message = f"`{self._setting.path[0]}` does not hold `{place.text}`"
                self._report(
                    error("nothing-to-remove", message, place, related=_defined(self._draft))
                )
        kept = [held for held in current or () if not any(matches(held, u) for u in unwanted)]
        if isinstance(current, FrozenMap):
            return FrozenMap((key, current[key]) for key in kept)
        return tuple(kept)

    def _report(self, problem: Diagnostic) -> None:
        self._draft.diagnostics += (problem,)


def _apply_effects(draft: Draft, body: ResolvedBody, unrelated: Sequence[ResolvedBody]) -> None:
    existing = sorted({effect.label for effect in draft.effects})
    dropped_by_unrelated = {
        w.text for other in unrelated for w in other.by.declaration.body.dropped
    }
    gone = {label.text for _, label in body.effects if label}
    for word in body.by.declaration.body.dropped:
        gone.add(word.text)
        if (
            word.text not in (*existing, *dropped_by_unrelated)
            and f"on {word.text}" not in draft.in_error
        ):
            hint = did_you_mean(word.text, existing)
            draft.diagnostics += (
                error(
                    "unknown-label",
                    f"this entry has no effect named `{word.text}`",
                    Place(body.by.source, word.start, word.end),
                    hint or (f"it has {listing(existing, 'and')}" if existing else None),
                    _defined(draft),
                ),
            )
    for effect, label in body.effects:
        alike = [e.label for e in draft.effects if e.event == effect.event and e.label not in gone]
        if label and label.text not in existing and (match := closest(label.text, alike)):
            draft.diagnostics += (
                warning(
                    "similar-label",
                    f"this adds an effect beside `{match}`, and does not replace it",
                    Place(body.by.source, label.start, label.end),
                    f"did you mean `{match}`?",
                    replacement=match,
                ),
            )
    kept = (effect for effect in draft.effects if effect.label not in gone)
    draft.effects = (*kept, *(effect for effect, _ in body.effects))


def _defined(draft: Draft) -> list[Related]:
    """Where the entry, or else its nearest ancestor, is defined."""
    for by in reversed(draft.contributions[:-1]):
        if isinstance(by.declaration, tree.Definition):
            id = by.declaration.id
            return [Related(f"`{id.text}` is defined here", Place(by.source, id.start, id.end))]
    return []
