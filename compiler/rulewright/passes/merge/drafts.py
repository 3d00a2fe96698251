"""Applying an entry's parent, definition and patches, in that order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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

_SHAPES: dict[type, str] = {PendingFormula: "a formula", FrozenMap: "a table"}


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


class _Addition(NamedTuple):
    """An item that `+=` has put into a list."""

    bodies: list[ResolvedBody]
    """All that asked for it. They are unrelated to each other."""
    path: tuple[Any, ...]
    item: Any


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
    additions: list[_Addition] = []
    _apply(draft, definition, (), additions)
    for patch in patches:
        _keep_earlier_values(draft, patch)
        unrelated = [other for other in patches if are_unrelated(patch, other, scopes)]
        _apply(draft, patch, unrelated, additions)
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


def _apply(
    draft: Draft, body: ResolvedBody, unrelated: Sequence[ResolvedBody], additions: list[_Addition]
) -> None:
    """Apply one body. It cannot know of `unrelated` patches, so they cause it no errors."""
    draft.contributions += (body.by,)
    draft.has_formulas |= body.has_formulas
    if body.in_error:
        draft.in_error |= body.in_error
    editor = None
    for setting in body.settings:
        if len(setting.path) == 1 and setting.operator == ":":
            draft.fields[setting.path[0]] = setting.value
        elif setting.path[0] not in draft.in_error:
            name = setting.path[0]
            editor = editor or _Editor(draft, body, unrelated, additions)
            draft.fields[name] = editor.applied(setting, draft.fields.get(name), setting.path[1:])
    if body.effects or body.by.declaration.body.dropped:
        _apply_effects(draft, body, unrelated)


class _Editor:
    """Applies those lines of one body that change only part of a field."""

    def __init__(
        self,
        draft: Draft,
        body: ResolvedBody,
        unrelated: Sequence[ResolvedBody],
        additions: list[_Addition],
    ) -> None:
        self._draft = draft
        self._body = body
        self._source = body.by.source
        self._contested = {setting.path[0] for other in unrelated for setting in other.settings}
        self._additions = additions
        self._unrelated = set(map(id, unrelated))

    def applied(self, setting: FieldChange, current: Any, path: tuple[Any, ...]) -> Any:
        """`path` is the part of the setting's path that lies within `current`."""
        _, operator, value, line, default = setting
        if not path and operator == ":":
            return value
        if not path and value and isinstance(value[0], Amount):
            return self._adjusted(setting, default if current is None else current)
        if not path and current is None and default not in (None, ()):
            self._warn_of_lost_default(setting)
        fits = FrozenMap if path else tuple if operator == "+=" else tuple | FrozenMap
        if current is not None and not isinstance(current, fits):
            what = _SHAPES.get(type(current), "a single value")
            place = Place(self._source, line.key.start, line.key.end)
            message = f"`{setting.path[0]}` is {what} here, so part of it cannot be changed"
            self._report(error("not-a-list", message, place, "write `:` and the whole new value"))
            return current
        if path:
            rows = dict(current or {})
            rows[path[0]] = self.applied(setting, rows.get(path[0]), path[1:])
            return FrozenMap(rows)
        if operator == "+=":
            return self._added(setting, current or ())
        return self._removed(setting, current)

    def _warn_of_lost_default(self, setting: FieldChange) -> None:
        """Release 1.0 dropped the default too, and keeping it could break a limit on the list."""
        place = Place(self._source, setting.line.key.start, setting.line.key.end)
        message = f"`{setting.operator}` starts from an empty list here, and not from the default"
        hint = "write `:` and the whole list, with any of the default's items that it should keep"
        self._report(warning("ignored-operator", message, place, hint))

    def _adjusted(self, setting: FieldChange, current: Any) -> Any:
        path, operator, (amount,), line, _ = setting
        why = "it has no value yet" if current is None else "it is a formula here"
        hint = "write `:` and the whole new value"
        if isinstance(current, int | DiceValue):
            try:
                return added(current, amount.value, 1 if operator == "+=" else -1)
            except AmountError as problem:
                why = str(problem)
                hint += f"; it is now `{current}`"
                # Formulas that add to the field would fail on a whole new value of other dice.
                if problem.instead:
                    hint = f"use the dice that it has, as in `{operator} {problem.instead}`"
        place = Place(self._source, line.key.start, line.value.end)
        message = f"`{operator}` cannot change `{path[0]}`: {why}"
        self._report(error("cannot-add", message, place, hint))
        self._draft.in_error |= {path[0]}
        return current

    def _added(self, setting: FieldChange, current: Any) -> Any:
        items = []
        for item in setting.value:
            # Unrelated packs that add the same thing mean it once. Ratings still add.
            is_rated = isinstance(item, Ref) and item.args
            may_share = self._unrelated and not is_rated and item in current
            if may_share and (shared := self._added_by_unrelated(setting.path, item)):
                shared.bodies.append(self._body)
            else:
                items.append(item)
        if len(current) + len(items) <= limits.LIST_ITEMS:
            self._additions += (_Addition([self._body], setting.path, item) for item in items)
            return (*current, *items)
        node = setting.line.value
        message = f"this makes a list of more than {limits.LIST_ITEMS:,} items"
        self._report(error("list-too-long", message, Place(self._source, node.start, node.end)))
        return current

    def _added_by_unrelated(self, path: tuple[Any, ...], item: Any) -> _Addition | None:
        alike = (each for each in self._additions if (each.path, each.item) == (path, item))
        return next((e for e in alike if self._unrelated.issuperset(map(id, e.bodies))), None)

    def _removed(self, setting: FieldChange, current: Any) -> Any:
        name, unwanted, node = setting.path[0], setting.value, setting.line.value
        written = node.items if isinstance(node, tree.ListLiteral) else (node,)
        for index, item in enumerate(() if name in self._contested else unwanted):
            if not any(matches(held, item) for held in current or ()):
                at = written[index] if len(written) == len(unwanted) else node
                place = Place(self._source, at.start, at.end)
                message = f"`{name}` does not hold `{place.text}`"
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
    # An effect that an unrelated patch adds has its event's name too, but cannot be the one meant.
    out_of_reach = {id(e) for other in unrelated for e, label in other.effects if label is None}
    existing = sorted({effect.label for effect in draft.effects if id(effect) not in out_of_reach})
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
    kept = (e for e in draft.effects if e.label not in gone or id(e) in out_of_reach)
    draft.effects = (*kept, *(effect for effect, _ in body.effects))


def _defined(draft: Draft) -> list[Related]:
    """Where the entry, or else its nearest ancestor, is defined."""
    for by in reversed(draft.contributions[:-1]):
        if isinstance(by.declaration, tree.Definition):
            id = by.declaration.id
            return [Related(f"`{id.text}` is defined here", Place(by.source, id.start, id.end))]
    return []
